"""Keeps programs written against a release working. Nothing else here imports this.

`table.py` says where each old name has gone, `adapters.py` stands in where a constructor has
changed shape, and `members.py` gives today's classes their old attributes.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from firmware_host.released import members
from firmware_host.released.table import KEYWORDS, MODULES, NAMES

__all__ = ["old_module", "old_name"]

HOST = "firmware_host."
members.restore()


class _OldModule(ModuleType):
    """It holds nothing itself, so a program that sets a name here sets today's."""

    def __getattr__(self, name: str) -> Any:
        return old_name(self.__name__, name)

    def __setattr__(self, name: str, value: object) -> None:
        if place := _place(self.__name__, name):
            setattr(*place, value)
        else:
            super().__setattr__(name, value)


class _Loader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def old_module(name: str) -> ModuleSpec | None:
    short = name.removeprefix(HOST)
    if short not in MODULES:
        return None
    is_package = any(other.startswith(f"{short}.") for other in MODULES)
    return ModuleSpec(name, _Loader(), is_package=is_package)


def old_name(module: str, name: str) -> Any:
    if place := _place(module, name):
        return _taking_old_keywords(getattr(*place))
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _place(module: str, name: str) -> tuple[ModuleType, str] | None:
    short = module.removeprefix(HOST)
    if name in NAMES.get(short, ()):
        today, _, name = NAMES[short][name].partition(":")
        return import_module(HOST + today), name
    if not MODULES.get(short) or name.startswith("__") or f"{short}.{name}" in MODULES:
        return None
    return import_module(HOST + MODULES[short]), name


def _taking_old_keywords(thing: Any) -> Any:
    """A class is changed in place, so that it stays the class of what the daemon makes."""
    if inspect.isclass(thing) and thing.__module__.startswith(HOST):
        for name, member in list(vars(thing).items()):
            if inspect.isfunction(member) and _has_renamed_argument(member):
                setattr(thing, name, _translated(member))
    elif inspect.isfunction(thing) and _has_renamed_argument(thing):
        return _translated(thing)
    return thing


def _has_renamed_argument(function: Callable[..., Any]) -> bool:
    arguments = inspect.signature(function, follow_wrapped=False).parameters
    return not set(arguments).isdisjoint(KEYWORDS.values())


def _translated(function: Callable[..., Any]) -> Callable[..., Any]:
    today = inspect.signature(function).parameters

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        renamed = {k if k in today else KEYWORDS.get(k, k): v for k, v in keywords.items()}
        return function(*arguments, **renamed)

    return call
