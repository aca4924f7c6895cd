"""Keeps memory flat over a long evening, and the garbage collector's pauses short."""

import ctypes
import gc
import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType

M_MMAP_THRESHOLD = -3  # from malloc.h
LARGE_BYTES = 32 * 1024  # most clips of speech are larger


def give_back_large_blocks() -> None:
    """Have each large block returned to the system as soon as it is freed.

    Left alone, glibc stops doing so once the first has been freed. Clips, and the tables that
    Python rebuilds now and then, then leave holes in each thread's heap, and memory creeps up.
    """
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)


def import_for_good(name: str) -> ModuleType:
    """Import a large part, and have the garbage collector pass over all that is loaded by then.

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
