"""Keeping a server's memory flat."""

import ctypes
import platform

_M_ARENA_MAX = -8  # from malloc.h
_HEAPS = 2


def share_heaps() -> None:
    """Call this before threads start.

    Left alone, glibc gives threads up to eight heaps a core. Each would keep the memory of the
    frames that its thread once decoded or drew: 25 MB more for every reconnection of a camera.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _HEAPS)
