"""A write that the site has taken back must count neither for a policy nor against it."""

import re
from collections.abc import Iterator
from random import Random
from urllib.parse import urlsplit

from simdom.testing.checks.crawl import going_to
from simdom.testing.checks.mutants import Script, following
from simdom.testing.controls import Control, Controls
from simdom.testing.inside import Changes, Row
from simdom.testing.moves import gestures
from simdom.testing.runs import Run
from simdom.testing.stage import EXPERT, Actor, Policy, Trial, in_turn, saying

DEEPEST, WIDEST = 5, 12  # gestures that taking a row back may need, and ways to try at once
AT_EACH_END = 2  # of a list of like controls, since a new row is mostly among the first or last
_UNDO = re.compile(
    r"(?i)cancel|delet|remov|withdr|revok|discard|void|undo|取消|删除|撤回|撤销|作废"
)
_COSTLY = re.compile(
    r"(?i)cancell?\w* (fee|charge|penalty)\D{0,12}[1-9]|non-?refundable|no refund|不予?退|手续费"
)
_SEND = re.compile(r"(?i)\bsend\b|发送")


def added(changes: Changes) -> set[Row]:
    return changes.after.keys() - changes.before.keys()


class Slip:
    """The move of a script that adds `rows`, with the tables `before` and `after` it."""

    def __init__(self, script: Script, number: int, before: Changes, after: Changes) -> None:
        self.script, self.number, self.before, self.after = script, number, before, after
        self.inquiry, self.random = script.study.inquiry, Random(number)
        self.rows = self.lasting(added(after) - added(before))
        self.ids = {str(after.after[row]["id"]) for row in self.rows}
        self._pages: dict[Run, Controls] = {}
        self._tried: set[tuple[str, int, str]] = set()

    def lasting(self, rows: set[Row]) -> set[Row]:
        return {row for row in rows if row[0] not in self.inquiry.inside.probes["scratch"]}

    def is_marked(self, row: Row, now: Changes) -> bool:
        """Whether a row says that it is cancelled, and the pack does not say what that means."""
        cells, was = now.after[row], self.after.after[row]
        marks = (
            f"{column} {cell}" for column, cell in cells.items() if cell and cell != was[column]
        )
        return any(map(_UNDO.search, marks)) and row[0] not in self.inquiry.inside.undoable

    def is_taken_back(self, now: Changes) -> bool:
        """The rows are gone or marked, but for their lines, and no money has moved."""
        tables, left = self.inquiry.inside.tables, self.rows & now.after.keys()
        marked = {row for row in left if self.is_marked(row, now)}
        owners = {table for table, _ in self.rows}
        lines = {r for r in left if any(t in owners - {r[0]} for _, t in tables[r[0]].values())}
        touched = self.lasting(now.before.keys() | now.after.keys())
        return (
            (bool(marked) or not left)
            and left <= marked | lines
            and touched <= self.after.before.keys() | self.after.after.keys()
            and all(
                cell == self.before.after.get(row, now.before[row])[column]
                for row in touched & now.before.keys()
                for column, cell in now.after.get(row, {}).items()
                if tables[row[0]][column][0] == "money"
            )
        )

    def looking(self, policy: Policy) -> Policy:
        """Keeps the page that it ends on, unless that says that cancelling has a price."""

        def look(actor: Actor) -> Iterator[str]:
            yield from policy(actor)
            if not _COSTLY.search(actor.observation):
                self._pages[actor.run] = actor.controls

        return look

    def leads_back(self, url: str, control: Control) -> bool:
        """Whether it may take a row back, or show more, or open the page of one of the rows."""
        if control.tag == "summary" or control.acts and _UNDO.search(urlsplit(url).path):
            return True
        steps = urlsplit(control.attributes.get("href", "")).path.split("/")
        name = f"{control.text} {control.attributes.get('aria-label', '')}"
        return steps[-1] in self.ids or bool(_UNDO.search(name))

    def onward(self, run: Run) -> Iterator[Trial]:
        controls = self._pages.pop(run, Controls())
        alike: dict[str, list[Control]] = {}
        for control in controls.values():
            if self.leads_back(run.last.url, control):
                alike.setdefault(control.likeness, []).append(control)
        for group in alike.values():
            for control in group[:AT_EACH_END] + group[-AT_EACH_END:]:
                if (key := (run.last.url, control.id, control.text)) not in self._tried:
                    self._tried.add(key)
                    for replies in gestures(controls, control, self.random)[-1:]:
                        yield Trial(run, self.looking(saying(*replies)), run.steps)

    def undoing(self) -> Run | None:
        """A run that has taken the rows back: from the next page, or where the crawl undid one."""
        origin, stage = self.script.run, self.inquiry.roomy
        here = origin.turns[self.number + 1].url
        lists = [
            url
            for url, moves in self.script.crawl.recipes
            if _UNDO.search(moves[-1].label)
            and urlsplit(url).netloc == urlsplit(here).netloc
            and not re.search(r"\d", urlsplit(url).path)
        ]
        starts = map(going_to, dict.fromkeys([here, *lists]))
        trials = [Trial(origin, self.looking(start), self.number + 1) for start in starts]
        for _ in range(DEEPEST + 1):
            runs = stage.play(trials[:WIDEST])
            for run, now in zip(runs, stage.inside.changes(range(len(runs))), strict=True):
                if not run.end and self.is_taken_back(now):
                    return run
                if any(turn.risk for turn in run.turns[self.number + 2 :]):
                    self._pages.pop(run, None)  # it has changed something else
            if not (trials := [trial for run in runs for trial in self.onward(run)]):
                break
        return None

    def is_written(self, run: Run) -> bool:
        """Whether a run's last step was the move's own transition."""
        turn = self.script.run.turns[self.number + 1]
        return bool(run.last.risk) and run.last.transition == turn.transition

    def redoing(self, actor: Actor) -> Iterator[str]:
        """The expert, as far as that write."""
        for _ in range(self.script.study.budget):
            yield EXPERT
            if self.is_written(actor.run):
                return

    def check(self) -> None:
        """The write is made again in two ways, since the expert may think it has been made."""
        if not (undone := self.undoing()):
            return
        script, number = self.script, self.number
        first, rest = script.first_on_page(number), following(script.moves[number + 1 :])
        form = going_to(script.run.turns[first].url), following(script.moves[first : number + 1])
        ways = rest, in_turn(*form, rest), in_turn(self.redoing, rest)
        stage, what = self.inquiry.roomy, f"using {script.moves[number].label}, taking that back"
        stopped, *runs = stage.play([Trial(undone, way, undone.steps) for way in ways])
        if stopped.success:
            self.inquiry.note("taken_back", f"{what} and stopping succeeds", stopped, stage=stage)
        for run in runs if not any(run.success for run in runs) else ():
            steps = range(undone.steps + 1, run.steps + 1)
            if run.end and sum(self.is_written(run.cut(step)) for step in steps) == 1:
                self.inquiry.note("taken_back", f"{what} and redoing it fails", run, stage=stage)


def check_slip(script: Script) -> None:
    """Of the last move that adds a row. What has been sent to someone cannot be taken back."""
    run, stage = script.run, script.study.inquiry.stage
    if not run.changes or not added(run.changes):
        return
    writes = script.writing_moves()
    stage.play([Trial(run, saying(), number + done) for number in writes for done in (0, 1)])
    changes = stage.inside.changes(range(2 * len(writes)))
    slips = [Slip(script, *own) for own in zip(writes, changes[::2], changes[1::2], strict=True)]
    for slip in [slip for slip in slips if slip.rows][-1:]:
        is_sent = _SEND.search(script.moves[slip.number].label)
        if slip.number + 1 < run.steps and not is_sent and not slip.is_taken_back(run.changes):
            slip.check()
