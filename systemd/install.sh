#!/bin/bash
# Turns Raspberry Pi OS Lite into a Tablepop that boots to the game. Run it again to upgrade.
set -euo pipefail
umask 022 # the service's user must be able to read what root installs

HERE=$(dirname "$(readlink -f "$0")")
PROJECT=$(dirname "$HERE")
VENV=/opt/tablepop
COMMAND=/usr/local/bin/tablepop
SETTINGS=/etc/tablepop/settings.toml
DATA=/var/lib/tablepop
# /boot/config.txt exists too, but holds only a notice that the file has moved.
BOOT_CONFIG=/boot/firmware/config.txt
MARK="# I2C at 400 kHz, added by Tablepop's installer"

# lgpio comes from apt because pip has no build of it for Python 3.13, and takes an empty one.
PACKAGES=(python3-venv python3-lgpio python3-spidev i2c-tools)
declare -A FILES=(
    [tablepop.service]=/etc/systemd/system/tablepop.service
    [tablepop-power-off.path]=/etc/systemd/system/tablepop-power-off.path
    [tablepop-power-off.service]=/etc/systemd/system/tablepop-power-off.service
    [70-tablepop.rules]=/etc/udev/rules.d/70-tablepop.rules
    [sysusers.conf]=/etc/sysusers.d/tablepop.conf
    [modules-load.conf]=/etc/modules-load.d/tablepop.conf
)

root=""
dry_run=false
job=install_all
needs_reboot=false

usage() {
    cat <<END
Usage: sudo systemd/install.sh [--dry-run] [--uninstall] [--root DIR]

  --dry-run    list the changes and make none
  --uninstall  remove Tablepop, but keep its settings and saved games
  --root DIR   edit the files under DIR instead of /, and run no system command
END
}

refuse() {
    echo "install.sh: $*" >&2
    exit 2
}

# Every change goes through one of these two, which is what keeps --dry-run and --root honest.

edit() {
    if $dry_run; then echo "would run: $*"; else "$@"; fi
}

system() {
    if [[ $root ]]; then echo "skipped under --root: $*"; else edit "$@"; fi
}

read_options() {
    while (($#)); do
        case $1 in
        --dry-run) dry_run=true ;;
        --uninstall) job=uninstall_all ;;
        --root)
            [[ -d ${2-} ]] || refuse "--root needs a folder that exists"
            root=$(readlink -f "$2")
            [[ $root != / ]] || refuse "--root is for a scratch folder; leave it out to change /"
            shift
            ;;
        -h | --help) usage && exit ;;
        *) refuse "no such option: $1 (see --help)" ;;
        esac
        shift
    done
}

check_system() {
    if [[ $root ]] || $dry_run; then return; fi
    ((EUID == 0)) || refuse "this needs root: run it with sudo"
    [[ $(findmnt --noheadings --output FSTYPE /) != overlay ]] ||
        refuse "the root is an overlay, so a reboot would undo this: turn it off in raspi-config"
}

# config.txt

back_up() {
    local number=1
    while [[ -e $1.tablepop-$number ]]; do ((number += 1)); done
    edit cp "$1" "$1.tablepop-$number"
}

# Passes file $1 through the filter $2. Half a config.txt may not boot, so it is swapped in whole.
rewrite() {
    "$2" "$1" >"$1.new"
    sync "$1.new"
    mv "$1.new" "$1"
}

with_i2c() {
    # shellcheck disable=SC1003 # sed's way to end the last line if it is unfinished
    sed '$a\' "$1"
    # Lines under [pi5] and the like reach only that model.
    [[ $(grep '^[[:space:]]*\[' "$1" | tail -n 1) == '[all]'* ]] || echo '[all]'
    printf '%s\n' "$MARK" dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000
}

without_i2c() {
    sed "/^$MARK/,+2 { /^$MARK/d; /^dtparam=i2c_arm/d }" "$1"
}

has_our_lines() {
    grep -qs "^$MARK" "$root$BOOT_CONFIG"
}

# Installing

install_packages() {
    local wanted=${#PACKAGES[@]} have
    have=$(dpkg-query --show --showformat='${Status}\n' "${PACKAGES[@]}" 2>/dev/null |
        grep -c 'ok installed') || true
    if [[ -z $root ]] && ((have == wanted)); then return; fi
    system apt-get update
    system env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${PACKAGES[@]}"
}

install_program() {
    # No pip there means no venv, half a venv, or one left behind by a newer Python.
    if [[ $root ]] || ! "$VENV/bin/python" -c 'import pip' 2>/dev/null; then
        system /usr/bin/python3 -m venv --clear --system-site-packages "$VENV"
    fi
    # The service cannot write byte code, so without --compile every start would be slow.
    system "$VENV/bin/python" -m pip install --compile --no-input --no-cache-dir "$PROJECT"
    edit mkdir -p "$(dirname "$root$COMMAND")"
    edit ln -sfn "$VENV/bin/tablepop" "$root$COMMAND"
}

install_files() {
    local name target
    for name in "${!FILES[@]}"; do
        target=$root${FILES[$name]}
        if cmp -s "$HERE/$name" "$target"; then continue; fi
        if [[ -e $target ]]; then back_up "$target"; fi
        edit install -D --mode=644 "$HERE/$name" "$target"
    done
    [[ -e $root$SETTINGS ]] || edit install -D --mode=644 "$HERE/settings.toml" "$root$SETTINGS"
}

# Once there, the lines are the builder's: a slower speed chosen for long wires survives an upgrade.
turn_on_i2c() {
    if has_our_lines; then return; fi
    back_up "$root$BOOT_CONFIG"
    edit rewrite "$root$BOOT_CONFIG" with_i2c
    needs_reboot=true
}

start_service() {
    system systemd-sysusers "${FILES[sysusers.conf]}"
    system udevadm control --reload
    system udevadm trigger --settle \
        --subsystem-match=gpio --subsystem-match=i2c-dev --subsystem-match=spidev
    system systemctl daemon-reload
    system systemctl enable tablepop.service
    # A start that fails is reported by the checks, with its cause.
    system systemctl restart tablepop.service || true
}

confirm() {
    local what=$1
    shift
    if "$@" >/dev/null; then echo "ok: $what"; else echo "FAILED: $what" >&2 && return 1; fi
}

service_runs() {
    systemctl is-active tablepop.service && return
    journalctl --unit=tablepop.service --lines=10 --no-pager >&2
    return 1
}

check_work() {
    local name
    for name in "${!FILES[@]}"; do
        confirm "${FILES[$name]} is in place" cmp "$HERE/$name" "$root${FILES[$name]}"
    done
    confirm "$BOOT_CONFIG has the I2C lines" has_our_lines
    if [[ $root ]]; then return; fi
    confirm "the service's user can run tablepop" runuser -u tablepop -- "$COMMAND" --version
    confirm "the service starts at boot" systemctl is-enabled tablepop.service
    confirm "the service is running" service_runs
}

install_all() {
    [[ -f $PROJECT/pyproject.toml ]] || refuse "run the copy in a clone of Tablepop, not $0"
    [[ -f $root$BOOT_CONFIG ]] ||
        refuse "no $root$BOOT_CONFIG: this needs Raspberry Pi OS, Bookworm or later"
    install_packages
    install_program
    install_files
    turn_on_i2c
    start_service
    if $dry_run; then return; fi
    check_work
    echo "Tablepop is installed. If a part misbehaves: sudo tablepop doctor"
    if [[ -z $root && ! -e /dev/i2c-1 ]]; then needs_reboot=true; fi
    if $needs_reboot; then echo "Reboot to turn the panel's bus on: sudo reboot"; fi
}

# Uninstalling

uninstall_all() {
    local target
    if [[ -e $root${FILES[tablepop.service]} ]]; then
        system systemctl disable --now tablepop.service
        system systemctl stop tablepop-power-off.path
    fi
    for target in "${FILES[@]}" "$COMMAND"; do edit rm -f "$root$target"; done
    edit rm -rf "$root$VENV"
    if has_our_lines; then
        back_up "$root$BOOT_CONFIG"
        edit rewrite "$root$BOOT_CONFIG" without_i2c
    fi
    system systemctl daemon-reload
    system udevadm control --reload
    $dry_run || echo "Tablepop is removed. Kept: $SETTINGS, $DATA and the user that owns it."
}

stopped() {
    echo "install.sh: stopped at the error above. Mend that and run it again." >&2
}

read_options "$@"
check_system
trap '(($? == 0 || $? == 2)) || stopped' EXIT
$job
