"""Large imports, kept out of the garbage collector's way."""

import gc
import sys
from importlib import import_module
from types import ModuleType


def import_for_good(name: str) -> ModuleType:
    """Importing makes many objects and no garbage. Collecting meanwhile slows it, and a full
    collection that looks through them later stops every thread for longer than a step may take."""
    if name in sys.modules:
        return import_module(name)  # which waits, if another thread is still at it
    gc.disable()
    try:
        return import_module(name)
    finally:
        gc.freeze()
        gc.enable()
