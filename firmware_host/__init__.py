"""The daemon: a headless core, and the panel, pads, phones and voice as its clients."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

__all__ = ["build", "cli", "core", "shows"]

_RELEASED = "firmware_host.released"  # loaded only when a program asks for something old


class _OldModules:
    """The last finder, so it is asked only for modules that do not exist."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        ours = name.startswith("firmware_host.")
        return import_module(_RELEASED).old_module(name) if ours else None


sys.meta_path.append(_OldModules())


def old_names(module: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module that had more names in some release."""

    def look_up(name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(_RELEASED).old_name(module, name)

    return look_up


def old_member(thing: object, name: str) -> Any:
    """The `__getattr__` of a class that a program can reach without asking for any old name."""
    import_module(_RELEASED)  # it gives the classes their old members
    return object.__getattribute__(thing, name)
