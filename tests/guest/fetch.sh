#!/bin/sh
# An mmdebstrap hook. Downloads, from the mirror that made the root in $1, all that must match
# it: the kernel with its headers and source, and what the installer will ask apt for.
set -eu
export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG"
mkdir -p "$1/fetched/kernel" "$1/fetched/apt/partial"

apt-get install --yes --download-only --no-install-recommends \
    -o Dir::Cache::Archives="$1/fetched/apt" python3-venv python3-spidev i2c-tools
rm -r "$1/fetched/apt/partial" "$1/fetched/apt/lock"

abi=$(apt-cache depends linux-image-amd64 | sed -n 's/.*Depends: linux-image-\(.*\)-amd64/\1/p')
cd "$1/fetched/kernel"
apt-get download "linux-image-$abi-amd64" "linux-headers-$abi-amd64" "linux-headers-$abi-common" \
    linux-kbuild-6.1 linux-source-6.1 busybox-static
