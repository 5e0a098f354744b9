"""The episodes in a report's viewer: each action beside the page on which it was chosen."""

import json
import zlib
from base64 import b64encode
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Any

import pyarrow as pa

from simdom.explanation import Explanation
from simdom.rollout import log
from simdom.rollout.replaying import Replayer
from simdom.rollout.reports.causes import MEANINGS
from simdom.rollout.reports.narration import narrate
from simdom.rollout.stores import journal
from simdom.rollout.stores.journal import RowKind

ROOM = 16 << 20  # bytes that the steps of all episodes share, compressed
MOST_STEPS = 100  # of a longer episode, the middle is left out
LONGEST_PAGE, LONGEST_TEXT = 100_000, 4_000  # characters
SHOWN = "reply said action error message extracted violations blocked reward cost seconds".split()
HAPPENINGS = {
    RowKind.APPROVE: "An operator approved",
    RowKind.REFUSE: "An operator refused",
    RowKind.EXTEND: "An operator approved, and granted the budgets again",
    RowKind.END: "The episode was cut short",
    RowKind.PLANNED: "A reply came after the brake, and was not played",
    RowKind.HELD: "A reply was held for review",
    RowKind.DROP: "That reply was dropped",
    RowKind.FAILED: "The policy gave no reply",
}
Step = dict[str, Any]


def _clipped(value: Any, longest: int = LONGEST_TEXT) -> Any:
    if not isinstance(value, str) or len(value) <= longest:
        return value
    gap = f"\n[{len(value) - longest:,} characters are left out here]\n"
    return value[: longest // 2] + gap + value[-longest // 2 :]


def _ends(steps: list[Step], count: int) -> list[Step]:
    return steps if len(steps) <= count else steps[: count // 2] + steps[-count // 2 :]


def _packed(steps: list[Step], room: int | None) -> str:
    """JSON, compressed, in base 64. Steps go from the middle until it fits, but for four."""
    data = zlib.compress(json.dumps(steps).encode())
    if room is None or len(data) <= room or len(steps) <= 4:
        return b64encode(data).decode()
    return _packed(_ends(steps, max(len(steps) * 2 // 3, 4)), room)


class _Episode:
    """Gathers one episode as it is replayed. Its last step stands for the page at its end."""

    def __init__(self, lines: list[dict[str, Any]], is_whole: bool) -> None:
        self.goal = lines[0].get("goal", "")
        self.explanation: Explanation | None = None
        self.steps: list[Step] = []
        count = 0
        for place, line in enumerate([*lines[1:], {}]):
            count += line.get("kind") == RowKind.STEP
            step = {name: _clipped(line[name]) for name in SHOWN if name in line}
            step |= {"place": place, "words": HAPPENINGS.get(line.get("kind", ""), "The last page")}
            self.steps.append(
                step | ({"number": count} if line.get("kind") == RowKind.STEP else {})
            )
        self.steps = self.steps if is_whole else _ends(self.steps, MOST_STEPS)
        kept = {step["place"]: step for step in self.steps}
        # The steps that began on the page that a played row led to, with their whole actions.
        self.following: dict[int, list[tuple[Step, str]]] = {}
        for place, line in enumerate(lines):
            if line["kind"] in journal.PLAYED:
                following = self.following[line["entry"]] = []
            if step := kept.get(place, {}):
                following.append((step, lines[place + 1]["action"] if "number" in step else ""))


def _replayed(replayer: Replayer, rows: pa.Table, whole: Collection[int]) -> dict[int, _Episode]:
    lines = groupby(log.lines(replayer.plan, rows), lambda line: line["episode"])
    episodes = {number: _Episode(list(its), number in whole) for number, its in lines}
    for replayed in replayer.steps(rows):
        now = replayed.step
        for row, stored in enumerate(replayed.rows.select(["episode", "entry", "end"]).to_pylist()):
            episode, slot = episodes[stored["episode"]], int(now.ids[row])
            for step, action in episode.following[stored["entry"]]:
                step |= {"url": _clipped(now.urls[row])}
                step |= {"page": _clipped(now.observations[row], LONGEST_PAGE)}
                step |= narrate(replayer.sim, slot, action)._asdict() if action else {}
            if stored["end"]:
                episode.explanation = replayer.sim.explain(slot)
    return episodes


def _note(row: dict[str, Any], explanation: Explanation | None) -> str:
    if not explanation:
        return "This episode has not finished, so it has no verdict."
    if row["success"] == explanation.success:
        return ""
    then, now = ("a success", "fail") if row["success"] else ("a failure", "pass")
    return (
        f"simdom {row['judged_by']} judged this episode {then}, and that verdict stands. "
        f"Today it would {now}, and the explanation is today's."
    )


def viewed_episodes(
    replayer: Replayer, outcomes: pa.Table, rows: pa.Table, whole: Collection[int]
) -> Iterator[dict[str, Any]]:
    """What the viewer's script reads. The episodes in `whole` keep every step."""
    episodes = _replayed(replayer, rows, whole)
    about = ["episode", "task", "seed", "status", "success", "cause", "violations", "judged_by"]
    for row in outcomes.select(about).to_pylist():
        episode = episodes[row["episode"]]
        explanation = episode.explanation
        room = None if row["episode"] in whole else ROOM // len(outcomes)
        yield row | {
            "episode": str(row["episode"]),  # JavaScript's numbers are too short for these
            "seed": str(row["seed"]),
            "meaning": MEANINGS.get(row["cause"] or (explanation.cause if explanation else ""), ""),
            "goal": episode.goal,
            "note": _note(row, explanation),
            "explanation": _clipped(explanation.details if explanation else "", 4 * LONGEST_TEXT),
            "steps": _packed(episode.steps, room),
        }
