"""Ending a browser that has stopped answering. Many of Playwright's calls would wait for ever."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Watchdog:
    """While `patience` is set, `beat` must be called within that many seconds."""

    def __init__(self) -> None:
        self.patience: float | None = None
        self.has_fired, self._last = False, time.monotonic()

    def beat(self) -> None:
        self._last = time.monotonic()

    @contextmanager
    def over(self, process: int) -> Iterator[None]:
        done = threading.Event()

        def watch() -> None:
            while not done.wait(0.5):
                if self.patience and time.monotonic() - self._last > self.patience:
                    self.has_fired = True
                    with suppress(OSError):
                        os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))
                    return

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            done.set()
