"""What threads share, kept whole for each other and for the child of a `fork`."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakSet

_locks: "WeakSet[threading.RLock]" = WeakSet()
_listing = threading.RLock()
_held: "list[threading.RLock]" = []
_depths: list[int] = []  # the program's own recursion limit, then each that is asked for
_deepening = threading.RLock()


def new_lock() -> "threading.RLock":
    """A lock that `fork` waits for, so that no child inherits a call half done by another thread.

    Make none while holding one.
    """
    lock = threading.RLock()
    with _listing:
        _locks.add(lock)
    return lock


@contextmanager
def deep_stack(frames: int) -> Iterator[None]:
    """Raise the recursion limit. All threads have the same one, so the last to leave lowers it."""
    with _deepening:
        _depths[:] = [*(_depths or [sys.getrecursionlimit()]), frames]
        sys.setrecursionlimit(max(_depths))
    try:
        yield
    finally:
        with _deepening:
            del _depths[_depths.index(frames, 1)]
            sys.setrecursionlimit(max(_depths))
            if len(_depths) == 1:
                _depths.clear()


def _hold_all() -> None:
    _listing.acquire()
    _held.append(_listing)
    for lock in [*_locks, _deepening]:
        lock.acquire()
        _held.append(lock)


def _release_all() -> None:
    for _ in range(len(_held)):
        _held.pop().release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_hold_all, after_in_parent=_release_all, after_in_child=_release_all)
