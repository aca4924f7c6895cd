# shellcheck shell=bash disable=SC2154 # install.sh sets the variables
# Part of install.sh: keeping the old version until the new one runs.

# The games too: a new version may store them in a way that the old one cannot read.
keep_the_old() {
    local target
    # A first install that failed half way left a program, but perhaps no unit to stop.
    [[ ! -e $root${FILES[tablepop.service]} ]] || system systemctl stop tablepop.service
    edit mkdir -p "$root$BEFORE.part"
    for target in "${FILES[@]}" "$SETTINGS" "$DATA"; do
        [[ ! -e $root$target ]] || edit cp -a "$root$target" "$root$BEFORE.part/${target//\//_}"
    done
    system sync
    edit mv "$root$BEFORE.part" "$root$BEFORE"
    edit mv "$root$VENV" "$root$BEFORE/venv"
}

put_back_the_old() {
    local target kept
    system systemctl stop tablepop.service || true
    for target in "${FILES[@]}" "$SETTINGS"; do
        kept=$root$BEFORE/${target//\//_}
        rm -rf "$root$target" 2>/dev/null || true
        [[ ! -e $kept ]] || cp -a "$kept" "$root$target"
    done
    kept=$root$BEFORE/${DATA//\//_}
    if [[ -d $kept ]]; then # its content only: the folder may be a partition of its own
        find "$root$DATA" -mindepth 1 -delete
        cp -a "$kept/." "$root$DATA"
    fi
    if [[ -d $root$BEFORE/venv ]]; then
        rm -rf "$root$VENV"
        mv "$root$BEFORE/venv" "$root$VENV"
    fi
    forget_the_old
    system systemctl daemon-reload
    system systemctl start tablepop.service
    echo "install.sh: the update failed, so the version from before is back, with its games." >&2
}

forget_the_old() {
    edit rm -rf "$root$BEFORE.part"
    [[ ! -e $root$BEFORE ]] || edit mv "$root$BEFORE" "$root$BEFORE.part" # all gone, or none
    edit rm -rf "$root$BEFORE.part"
}

# After a power cut in mid-update. Games may have been played since, so they stay as they are.
tidy_up() {
    if [[ -d $root$BEFORE/venv && ! -e $root$VENV ]]; then
        edit mv "$root$BEFORE/venv" "$root$VENV"
    fi
    forget_the_old
}
