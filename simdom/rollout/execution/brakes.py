"""The brake, and all that can pull it."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from time import monotonic

POLL_SECONDS = 0.02
BEAT = "beat"
Source = Callable[[], list[str]]  # the words that have come since it was last called


class Level(IntEnum):
    OFF = 0
    SOFT = 1  # calls in flight may finish, and their replies are kept as plans
    HARD = 2  # they are cancelled


class Brake:
    """Any thread or signal handler may pull it. Nothing releases it. A pull of `above` pulls it."""

    def __init__(self, above: "Brake | None" = None) -> None:
        self._above = above
        self._own: list[tuple[Level, str, bool]] = []

    @property
    def pulls(self) -> list[tuple[Level, str, bool]]:
        return self._above.pulls + self._own if self._above else self._own

    def pull(self, hard: bool = False, reason: str = "a call", was_asked: bool = True) -> None:
        if (level := Level.HARD if hard else Level.SOFT) > self.level:
            self._own.append((level, reason, was_asked))

    @property
    def level(self) -> Level:
        return max(self.pulls)[0] if self.pulls else Level.OFF


class Flags:
    """A file that stops the run while it exists, and another whose every touch is a heartbeat."""

    def __init__(self, stop: Path) -> None:
        if stop.exists():
            raise ValueError(f"the flag file {stop} would stop the run; remove it first")
        self._stop, self._beat, self._touched = stop, stop.with_suffix(".beat"), 0

    def __call__(self) -> list[str]:
        words = []
        if self._stop.exists():
            words.append(self._stop.read_text(errors="replace") if self._stop.is_file() else "")
        if self._beat.exists() and (touched := self._beat.stat().st_mtime_ns) != self._touched:
            self._touched = touched
            words.append(BEAT)
        return words


class Watcher:
    """A thread that turns what sources say into pulls. A source that fails pulls the brake too."""

    def __init__(
        self,
        brake: Brake,
        sources: Sequence[tuple[str, Source]],
        heartbeat: float | None,
        relay: Callable[[], None],
    ) -> None:
        self._brake, self._sources, self._relay = brake, list(sources), relay
        self._heartbeat, self._last_beat = heartbeat, monotonic()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="simdom-brake", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._closed.wait(POLL_SECONDS):
            for name, source in list(self._sources):
                self._hear(name, source)
            if self._heartbeat and monotonic() - self._last_beat > self._heartbeat:
                self._brake.pull(False, f"no heartbeat for {self._heartbeat:g} s", False)
            self._relay()

    def _hear(self, name: str, source: Source) -> None:
        try:
            words = [word.strip().lower() for word in source()]
        except (OSError, ValueError) as error:
            self._sources.remove((name, source))
            self._brake.pull(False, f"a brake that cannot be heard: {error}", False)
            return
        for word in words:
            if word == BEAT:
                self._last_beat = monotonic()
            else:
                self._brake.pull(word == "hard", name)


@contextmanager
def interrupts(brake: Brake) -> Iterator[None]:
    """Ctrl-C or SIGTERM is a soft stop, a second a hard one, and a third a KeyboardInterrupt."""

    def handle(number: int, _: object) -> None:
        if brake.level == Level.HARD:
            raise KeyboardInterrupt
        brake.pull(brake.level == Level.SOFT, "Ctrl-C" if number == signal.SIGINT else "SIGTERM")

    is_main = threading.current_thread() is threading.main_thread()
    before = {n: signal.signal(n, handle) for n in (signal.SIGINT, signal.SIGTERM) if is_main}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
