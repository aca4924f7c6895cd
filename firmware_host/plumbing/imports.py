"""Imports of large parts, which then stay for as long as the process does."""

import gc
import sys
from importlib import import_module
from types import ModuleType


def import_for_good(name: str) -> ModuleType:
    """Import a module, and tell the garbage collector to pass over all that is loaded by then.

    A full collection stops every thread. Looking through our code, it would outlast a step.
    The collector also rests during the import, where it would find next to nothing.
    """
    if name in sys.modules:
        return import_module(name)
    gc.disable()
    try:
        return import_module(name)
    finally:
        gc.freeze()
        gc.enable()
