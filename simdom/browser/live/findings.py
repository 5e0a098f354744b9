"""What a comparison with a live site found."""

import math
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

LEAST_LOSS = 0.1  # in agreement, for one pack to count as worse than another
LONGEST_LIST = 8  # lines from each side, where a difference is told in words


@dataclass
class Difference:
    """`missing` are live lines that the pack lacks, and `extra` the reverse, if not told before.

    `moves` lead to it from the address `start`. `file` and `line` are where to look in the pack.
    It is dead if the live page changed, and the pack does not show that change.
    """

    start: str
    moves: list[str]
    url: str
    live_url: str
    is_dead: bool
    shown: int
    live_lines: int
    missing: list[str]
    extra: list[str]
    remarks: list[str]
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        step = self.moves[-1] if self.moves else f"goto {self.start}"
        head = f"{step}, to {self.url}: {self.shown} of {self.live_lines} live lines"
        said = [head, *(f"  {remark}" for remark in self.remarks)]
        for sign, lines in (("-", self.missing), ("+", self.extra)):
            said += [f"  {sign} {line[:200]}" for line in lines[:LONGEST_LIST]]
            said += [f"  {sign} and {len(lines) - LONGEST_LIST} more"] * (len(lines) > LONGEST_LIST)
        return "\n".join([*said, *[f"  see {self.file}:{self.line}"] * bool(self.file), ""])


@dataclass
class Findings:
    """`acting` steps changed the live page. `lacking` are addresses for which the pack has none.

    `clicks` are those of the acting steps that were drawn at random, on walks from the start.
    `experts` gives each task that was played why it failed on the live site, or nothing.
    """

    steps: int = 0
    acting: int = 0
    dead: int = 0
    clicks: int = 0
    dead_clicks: int = 0
    live_lines: int = 0
    shown: int = 0
    extra: int = 0
    differences: list[Difference] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)
    experts: dict[str, str] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)

    @property
    def agreement(self) -> float:
        """The share of the live site's changes that the pack shows."""
        return 1 - self.dead / self.acting if self.acting else float(bool(self.steps))

    def is_worse_than(self, other: "Findings") -> bool:
        """By more than two standard errors, since each was on walks of its own."""
        pair = [(each.agreement, max(each.acting, 1)) for each in (self, other)]
        error = math.sqrt(sum(share * (1 - share) / count for share, count in pair))
        return other.agreement - self.agreement > max(2 * error, LEAST_LOSS)

    def as_json(self) -> dict[str, Any]:
        differences = [asdict(each) for each in self.differences]
        return vars(self) | {"differences": differences, "left_out": dict(self.left_out)}
