import re
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[2]
ARROWS = set(re.findall(r"(\w+) --> (\w+)", (ROOT / "docs/architecture.md").read_text("utf-8")))
BOXES = {box for arrow in ARROWS for box in arrow}


def implied(arrows):
    longer = arrows | {(a, d) for a, b in arrows for c, d in arrows if b == c}
    return arrows if longer == arrows else implied(longer)


def part(module):
    return module.removeprefix("firmware_host.").partition(".")[0]


def test_the_diagram_matches_the_imports():
    graph = grimp.build_graph("firmware_host", "games", "drivers", cache_dir=None)
    imports = {
        (part(module), part(imported))
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module)
        if part(module) != part(imported)
    }
    assert {arrow for arrow in implied(imports) if set(arrow) <= BOXES} == implied(ARROWS)
    assert imports >= ARROWS


def test_every_folder_of_the_host_is_in_the_diagram():
    folders = {path.parent.name for path in ROOT.glob("firmware_host/*/__init__.py")}
    assert folders - BOXES == {"settings_file"}  # the slow half of settings.py
