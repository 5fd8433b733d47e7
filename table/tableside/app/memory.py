"""Keeping a table's memory flat under glibc, whose heaps otherwise only grow."""

import ctypes
import platform
import threading
from contextlib import AbstractContextManager, nullcontext

from tableside.common.background import in_background

_M_ARENA_MAX = -8  # from malloc.h
_HEAPS = 2
_TRIM_SECONDS = 5.0


def trimming_heaps() -> AbstractContextManager[None]:
    """Give freed memory back to the system now and then. Enter it before threads start."""
    if platform.libc_ver()[0] != "glibc":
        return nullcontext()
    libc = ctypes.CDLL(None)
    # Left alone, threads get up to eight heaps a core, and each keeps the frames it once held.
    libc.mallopt(_M_ARENA_MAX, _HEAPS)

    def trim(stop: threading.Event) -> None:
        # One small block above a freed frame is enough to keep it from going back to the system.
        while not stop.wait(_TRIM_SECONDS):
            libc.malloc_trim(0)

    return in_background("heaps", trim)
