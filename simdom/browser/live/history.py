"""Joining what several browsers saw into one recording, in the order of the site's data."""

import os
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from simdom.browser.live.harfile import write_har
from simdom.browser.live.settled import settled
from simdom.browser.live.steps import Step
from simdom.browser.live.traffic import Entry


@dataclass
class Take:
    """A stretch of one browser's work. `held` are the scripts' requests that were held back."""

    steps: list[Step] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    held: list[Entry] = field(default_factory=list)

    def copy(self, delay: float = 0) -> "Take":
        """As if it had happened that many seconds later."""

        def later(entry: Entry) -> Entry:
            started, ended = entry.started + delay, entry.ended and entry.ended + delay
            return replace(entry, started=started, ended=ended, asked_at=entry.asked_at + delay)

        steps = [replace(step, started=step.started + delay) for step in list(self.steps)]
        return Take(steps, [*map(later, list(self.entries))], [*map(later, list(self.held))])

    def split(self, moment: float) -> tuple["Take", "Take"]:
        def part(is_early: bool) -> Take:
            return Take(
                [step for step in self.steps if (step.started < moment) == is_early],
                [entry for entry in self.entries if (entry.asked_at < moment) == is_early],
                [entry for entry in self.held if (entry.asked_at < moment) == is_early],
            )

        return part(True), part(False)

    @property
    def accepted(self) -> int:
        """How many of its requests wrote, and got no error."""
        return sum(entry.writes and 0 < entry.status < 400 for entry in self.entries)

    @property
    def times(self) -> list[float]:
        asked = (time for entry in self.entries for time in (entry.asked_at, entry.started))
        return [*(step.started for step in self.steps), *asked]


def write_history(takes: list[Take], reset_at: str, output: Path) -> list[dict[str, Any]]:
    """Gives the entries as written. With none, no file is made.

    `reset_at` is the site's address, if its data was put back at the end.
    """
    whole, end = Take(), 0.0
    for take in (take for take in takes if take.times):
        take = take.copy(max(end + 0.001 - min(take.times), 0))
        whole = Take(whole.steps + take.steps, whole.entries + take.entries, whole.held + take.held)
        end = max(take.times)
    entries = settled(whole.steps, whole.entries, whole.held)
    steps = whole.steps + [Step("reset", end + 1, address=reset_at)] * bool(reset_at)
    handle, draft = tempfile.mkstemp(".part", f".{output.name}.", output.parent)
    with open(handle, "w", encoding="utf-8") as file:
        written = write_har(entries, steps, file)
    os.replace(draft, output) if written else os.remove(draft)
    return written
