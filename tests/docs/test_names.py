"""A newcomer can trust a name: it means one thing, and its package says whether it is public."""

import ast
import importlib
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCE = [
    path for top in ("games", "drivers", "firmware_host") for path in ROOT.glob(f"{top}/**/*.py")
]
# Each game has its own Options, View and moves; a move's name is stored and cannot change.
OWN_WORDS = {path.parent for path in ROOT.glob("games/*/rules.py")} | {
    ROOT / "firmware_host/released"
}


def is_package(path):
    """Importing the old names would change the classes that other tests use."""
    return path.name == "__init__.py" and path.parent.name != "released"


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path in (path for path in SOURCE if path.parent not in OWN_WORDS):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                places[node.name].append(str(path.relative_to(ROOT)))
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


@pytest.mark.parametrize(
    "package",
    sorted(".".join(p.parent.relative_to(ROOT).parts) for p in SOURCE if is_package(p)),
)
def test_each_package_says_what_is_public(package):
    public = importlib.import_module(package).__all__
    assert public and all(hasattr(__import__(package, fromlist=public), name) for name in public)
