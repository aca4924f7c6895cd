#!/usr/bin/env bash
# Renders the wiring diagram and every printed part into a folder, and checks that the parts fit.
# Needs openscad, graphviz, the DejaVu fonts and wireviz; --pictures needs xvfb-run too.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
model=$here/enclosure/tablepop.scad

fail() {
    echo "render.sh: $1" >&2
    exit "${2:-1}"
}

# produce FILE COMMAND...: both tools can warn, or write nothing, and still report success.
produce() {
    local file=$1 said
    shift
    rm -f "$file"
    said=$("$@" 2>&1) || fail "could not make $file: $said"
    if grep -E '^(WARNING|ERROR|DEPRECATED)|Warning' <<<"$said" >&2; then
        fail "warnings while making $file"
    fi
    [[ -s $file ]] || fail "$file is empty"
    echo "$file"
}

wiring() {
    produce "$out/wiring.svg" wireviz --format s --output-dir "$out" "$here/wiring.yml"
}

parts() {
    local part
    for part in case base popper_shell popper_base popper_dome grip grip_cap; do
        produce "$out/$part.stl" openscad -D "part=\"$part\"" -o "$out/$part.stl" "$model"
    done
}

fit() {
    local pi file
    for pi in zero full; do
        file=$out/clashes-$pi.stl
        # The marker cube alone has twelve facets. A clash can itself cause a warning.
        if ! (produce "$file" openscad -D 'part="clashes"' -D "pi=\"$pi\"" -D labels=false \
            -o "$file" "$model" >/dev/null) || [[ $(grep -c endfacet "$file") != 12 ]]; then
            fail "the fit check failed; $file shows any parts that overlap"
        fi
        rm "$file"
    done
}

picture() {
    produce "$out/$1.png" xvfb-run -a openscad -D "part=\"$1\"" --camera "$2" --imgsize "$3" \
        --colorscheme Tomorrow -o "$out/$1.png" "$model"
}

[[ ${1:--} != -* && ${2:---pictures} == --pictures && $# -le 2 ]] ||
    fail "usage: render.sh FOLDER [--pictures]" 2
for tool in openscad dot wireviz ${2:+xvfb-run}; do
    command -v "$tool" >/dev/null || fail "$tool is not installed" 2
done
mkdir -p "$1"
out=$(cd "$1" && pwd)

fit &
fitting=$!
trap wait EXIT
wiring
parts
wait "$fitting"
if [[ $# == 2 ]]; then
    picture together 105,78,30,52,0,20,500 1200,800
    picture apart 66,80,30,32,0,0,690 1500,750
fi
