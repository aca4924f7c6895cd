#!/bin/sh
# An mmdebstrap hook. Downloads, from the mirror that made the root in $1, the packages named
# after it, which the installer will ask apt for.
set -eu
export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG"
archive=$1/fetched
shift
mkdir -p "$archive/partial"
apt-get install --yes --download-only --no-install-recommends -o Dir::Cache::Archives="$archive" "$@"
rm -r "$archive/partial" "$archive/lock"
