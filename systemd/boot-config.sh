# shellcheck shell=bash disable=SC2154 # install.sh sets the variables
# Part of install.sh: Tablepop's lines in config.txt.

# /boot/config.txt exists too, but holds only a notice that the file has moved.
BOOT_CONFIG=/boot/firmware/config.txt
MARK="# I2C at 400 kHz, added by Tablepop's installer"
RESET_MARK="# The panel's reset line rests high, added by Tablepop's installer"

# Passes file $1 through a filter. Half a config.txt may not boot, so it is swapped in whole.
rewrite() {
    "$2" "$1" >"$1.new"
    sync "$1.new"
    mv "$1.new" "$1"
}

has_line() {
    grep -qs "^$1" "$root$BOOT_CONFIG"
}

has_our_lines() {
    has_line "$MARK" && has_line "$RESET_MARK"
}

with_our_lines() {
    # shellcheck disable=SC1003 # sed's way to end the last line if it is unfinished
    sed '$a\' "$1"
    # Lines under [pi5] and the like reach only that model.
    [[ $(grep '^[[:space:]]*\[' "$1" | tail -n 1) == '[all]'* ]] || echo '[all]'
    has_line "$MARK" || printf '%s\n' "$MARK" dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000
    # GPIO15 powers up pulled down, which would keep the panel dark just when it has to say
    # that the pins cannot be driven.
    has_line "$RESET_MARK" || printf '%s\n' "$RESET_MARK" gpio=15=pu
}

without_our_lines() {
    sed -e "/^$MARK/,+2 { /^$MARK/d; /^dtparam=i2c_arm/d }" \
        -e "/^$RESET_MARK/,+1 { /^$RESET_MARK/d; /^gpio=15=/d }" "$1"
}
