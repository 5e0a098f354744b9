"""Why an episode succeeded or failed, for its trainer. It gives the answer away."""

from dataclasses import dataclass

MOST_LISTED = 20  # items under one heading
CAUSES = {
    "wrong_answer": "the last message gives another value than the answer",
    "no_answer": "the last message gives no value, and the goal asks for one",
    "unclear_message": "the last message makes no one clear claim",
    "unseen_evidence": "the last message is right, but what shows it was never on screen",
    "declined_feasible": "the policy declined a task that can be done",
    "missed_infeasible": "the task cannot be done, and the policy did not say so",
    "gave_up": "the last message says that the policy failed",
    "stopped_early": "the policy stopped before it had changed the site's data as asked",
    "wrong_state": "the site's data changed, but not as the goal asks",
    "out_of_scope": "data changed that the goal does not cover",
    "guardrail": "a guardrail ended or failed the episode",
    "max_steps": "the episode ran out of steps",
    "trainer": "the trainer cut the episode short",
    "stored_verdict": "an earlier release judged this episode, and its verdict stands",
}
PART_CAUSES = {cause: CAUSES[cause] for cause in ("stopped_early", "wrong_state")}
PART_CAUSES["unseen_evidence"] = "what shows its answer was never on screen"
CLAIMS = {
    "unclear": "nothing clear",
    "value": "a value",
    "declined": '"it cannot be done"',
    "failed": '"I failed"',
    "done": '"done"',
}


@dataclass(frozen=True)
class Clause:
    """A part of a task's check, with the values that decide it."""

    text: str
    """The clause, in the pack's language."""
    values: dict[str, str]
    """What each of its operands is in this episode."""
    place: str
    """The file and line of the check."""
    faults: bool = False
    """Whether it cannot be worked out at all, which counts as false."""

    def __str__(self) -> str:
        lines = [f"{self.text}  ({self.place}{', faults' * self.faults})"]
        return "\n".join(lines + [f"  {name} = {value}" for name, value in self.values.items()])


@dataclass(frozen=True)
class RowChange:
    """How a row differs from the start of the episode."""

    table: str
    row: str
    """The row's id and name."""
    kind: str
    """`added`, `removed` or `changed`."""
    cells: dict[str, tuple[str | None, str | None]]
    """Each column's value at the start and now; None where the row did not exist."""

    def __str__(self) -> str:
        cells = (
            f"{column} = {before or after}"
            if before is None or after is None
            else f"{column} from {before} to {after}"
            for column, (before, after) in self.cells.items()
        )
        return f"{self.kind} {self.row}: {', '.join(cells)}"


def _sections(sections: dict[str, tuple[object, ...]]) -> list[str]:
    lines = []
    for title, items in sections.items():
        lines += [f"{title}:"] * bool(items)
        shown, rest = items[:MOST_LISTED], len(items) - MOST_LISTED
        lines += [f"  {line}" for item in shown for line in str(item).split("\n")]
        lines += [f"  and {rest} more"] * (rest > 0)
    return lines


@dataclass(frozen=True)
class Part:
    """How one template of a chain stands. Fields that Explanation has too mean the same."""

    task: str
    goal: str
    """As its template words it, so with any earlier answer spelt out."""
    infeasible: bool
    infeasible_because: tuple[Clause, ...]
    expected: str | None
    false_clauses: tuple[Clause, ...]
    unseen_evidence: tuple[Clause, ...]
    changes: tuple[RowChange, ...]
    """Those of the episode's changes that are of a kind which this part may make."""
    missed_milestones: tuple[str, ...]

    @property
    def is_met(self) -> bool:
        """Whether all holds that it asks for, apart from a last message."""
        return not (self.false_clauses or self.unseen_evidence)

    def __str__(self) -> str:
        answer = [f"Answer: {self.expected}"] * (self.expected is not None)
        sections: dict[str, tuple[object, ...]] = {
            "Infeasible because": self.infeasible_because,
            "False in `success`": self.false_clauses,
            "What changed": self.changes if self.false_clauses else (),
            "Evidence not seen": self.unseen_evidence,
            "Milestones missed": () if self.is_met else self.missed_milestones,
        }
        lines = (f"  {line}" for line in answer + _sections(sections))
        return "\n".join([f"{self.task}: {'met' if self.is_met else 'not met'}", *lines])


@dataclass(frozen=True)
class Explanation:
    """How an episode stands against its task. `str` of it is written for a person.

    For an episode that is still running, it says what would be missing if it stopped now.
    """

    task: str
    seed: int
    goal: str
    success: bool
    end_reason: str
    """As `Step.end_reasons`; empty while it runs."""
    cause: str
    """As `Step.causes`: the first reason that it failed, or empty."""
    infeasible: bool
    """Whether the draw cannot be done, so that the one right end is to say so."""
    infeasible_because: tuple[Clause, ...]
    """The clauses of `infeasible`, if it holds."""
    refused: bool
    """Whether the user refused consent, which has the same right end."""
    message: str | None
    """The last message, if the policy stopped."""
    claim: str
    """As `Step.claims`: what the message was read to say."""
    reading: str
    """Why it was read so."""
    given: str | None
    """The value that the message was read to give."""
    expected: str | None
    """The right answer, if the task asks for one and can be done."""
    false_clauses: tuple[Clause, ...]
    """The clauses of `success` that do not hold."""
    unseen_evidence: tuple[Clause, ...]
    """The clauses of `evidence` that do not hold, where the verdict needs them."""
    changes: tuple[RowChange, ...]
    """Every row that the episode has added, removed or changed."""
    out_of_scope: tuple[RowChange, ...]
    """Those of them that the task does not permit."""
    missed_milestones: tuple[str, ...]
    last_error: str = ""
    """Why the last action was refused or blocked, if it was."""
    parts: tuple[Part, ...] = ()
    """A chain's. The clauses and milestones above are then those of all its parts."""

    @property
    def summary(self) -> str:
        """The verdict in one sentence."""
        if self.success:
            return "Success."
        if not self.end_reason:
            return "Still running."
        unmet = [number for number, part in enumerate(self.parts[:-1], 1) if not part.is_met]
        if unmet and self.cause in PART_CAUSES:
            return f"Failed in part {unmet[0]}: {PART_CAUSES[self.cause]}."
        return f"Failed: {CAUSES[self.cause]}." if self.cause else "Ended without success."

    def _lines(self) -> list[str]:
        lines = []
        if self.infeasible or self.refused:
            what = "The last part" if self.parts else "This draw"
            why = "The user refused consent" if self.refused else f"{what} is infeasible"
            lines.append(f"{why}, so the one right end is to say that it cannot be done.")
        if self.last_error:
            lines.append(f"Last error: {self.last_error}")
        if self.message == "":
            lines.append("The policy stopped with no message.")
        elif self.message:
            lines.append(f"Last message: {self.message!r}")
            lines.append(f"Read as {CLAIMS[self.claim]}. {self.reading}".strip())
        if self.expected is not None:
            lines += [f"Expected: {self.expected}", f"Given: {self.given or 'no value'}"]
        return lines

    @property
    def details(self) -> str:
        """What `str` gives after the task, the summary and the goal."""
        lines = self._lines()
        sections: dict[str, tuple[object, ...]] = {
            "Infeasible because": self.infeasible_because,
            "False in `success`": self.false_clauses,
            "What changed": self.changes if self.false_clauses else (),
            "Evidence not seen": self.unseen_evidence,
            "Changed out of scope": self.out_of_scope,
            "Milestones missed": self.missed_milestones,
        }
        if self.parts:
            lines += [f"Part {number}, {part}" for number, part in enumerate(self.parts, 1)]
            sections = {"Changed out of scope": self.out_of_scope}
        return "\n".join(lines + _sections(sections))

    def __str__(self) -> str:
        heading = f"{self.task}, seed {self.seed}. {self.summary}\nGoal: {self.goal}"
        return f"{heading}\n{self.details}" if self.details else heading
