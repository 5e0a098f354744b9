"""Recreating a live site: going round exploring, inferring and comparing, within a time limit."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from simdom.browser.live.access import Plan
from simdom.browser.live.compare import LiveComparison, Trip
from simdom.browser.live.explore import PHASES_START, READING
from simdom.browser.live.findings import Findings
from simdom.browser.live.inferring import Inference
from simdom.browser.live.leads import Lead, Phase
from simdom.browser.live.record import Recorder
from simdom.browser.live.session import BrowserFailed
from simdom.pack.problems import PackError
from simdom.recreate.grading.report import LiveGrade, RecreationReport
from simdom.recreate.output.folder import check_unedited, read_pack, write_pack
from simdom.recreate.tasks.files import drop_tasks

EXPLORING, COMPARING, PROVING = 0.46, 0.06, 0.14  # shares of the whole time
SHORTEST_VISIT = 0.04  # the share that another round must have for exploring
GROWTH = 1.3  # by which the next inference is expected to be slower than the last
LEAST_GAIN = 0.01  # in agreement, from one round to the next
MOST_STEPS = 400  # of a comparison
NOT_TRIED = "not tried on the live site, for lack of time or of --write"


@dataclass
class Round:
    """Its inference took `seconds` over `steps`. `differing` is what the next one tries first."""

    inference: Inference
    report: RecreationReport
    seconds: float
    steps: int
    findings: Findings
    differing: list[Lead]


class Rounds:
    """Each pack is graded by walks made after it, so by none that it learnt from."""

    def __init__(self, plan: Plan, keep_passwords: bool, tell: Callable[[str], object]) -> None:
        self.recorder, self.tell = Recorder(plan, tell), tell
        self.plan, self.access = plan, self.recorder.access
        self._keep_passwords, self._seconds = keep_passwords, 60 * (plan.minutes or 0)
        self._rounds: list[Round] = []
        self._is_dirty = True  # the site's data may not be as a reset leaves it

    def run(self, folder: Path, har: Path | None) -> RecreationReport:
        """Write the best pack, and keep the recording as `har`. The site is left reset."""
        check_unedited(folder)
        self._end = time.monotonic() + self._seconds
        with ExitStack() as self._stack:
            self._scratch = Path(self._stack.enter_context(TemporaryDirectory()))
            self._har, self._name = har or self._scratch / "site.har", folder.resolve().name
            self._reset()
            self._stack.callback(self._reset)
            self._explore(EXPLORING * self._seconds, [], PHASES_START)
            if not self.recorder.requests:
                raise ValueError(f"nothing was recorded from {self.access.start.origin}")
            while self._infer_and_compare(folder) and self._explore_more():
                pass
            if not self._rounds:
                kept = f"; make one from {har}" if har else ""
                raise ValueError(f"it was stopped before there was a pack{kept}")
            return self._finish(self._best(), folder)

    @property
    def _left(self) -> float:
        return self._end - time.monotonic()

    def _say(self, text: str) -> None:
        spent = round(self._seconds - self._left)
        self.tell(f"{spent // 60}:{spent % 60:02} {text}")

    def _reset(self) -> None:
        if self._is_dirty:
            self._is_dirty = False
            self.access.reset()

    def _explore(
        self,
        seconds: float,
        first: list[Lead],
        starts: tuple[float, ...],
        until: Callable[[], bool] = lambda: False,
    ) -> None:
        self._reset()
        self._is_dirty = True
        began = time.monotonic()
        try:
            self.recorder.visit(self._har, seconds, first, starts, until)
        except ValueError as error:
            if not self.recorder.tries:
                raise
            self._say(f"Exploring ended early: {error}")
            left = began + seconds - time.monotonic()
            if (
                isinstance(error, BrowserFailed)
                and left > self.recorder.writing_seconds + seconds / 4
            ):
                return self._explore(left, [], starts, until)
        self._say(f"The recording has {len(self.recorder.steps)} steps.")

    def _await(self, inference: Inference, deadline: float) -> RecreationReport | None:
        found = list[RecreationReport | None]()
        closed = self.access.gate.closed
        self.access.wait_for(lambda: found.append(inference.report(deadline, closed)))
        return next(iter(found), None)

    def _infer_and_compare(self, folder: Path) -> bool:
        """The first pack is waited for however long it takes, since there is no other."""
        began, number, steps = time.monotonic(), len(self._rounds) + 1, len(self.recorder.steps)
        inference = Inference(
            self._har, self._scratch / str(number) / self._name, self._keep_passwords
        )
        self._stack.callback(inference.end)
        self._reset()
        if number == 1 and self.plan.reset and self.recorder.untried:
            self._read_meanwhile(inference)
        deadline = self._end - PROVING * self._seconds if self._rounds else float("inf")
        try:
            report = self._await(inference, deadline)
        except ValueError as error:
            if not self._rounds:
                raise
            self._say(f"Round {number} gave no pack: {error}.")
            report = None
        if not report:
            inference.end()
            return False
        this = Round(inference, report, time.monotonic() - began, steps, Findings(), [])
        self._rounds.append(this)
        if number == 1:
            write_pack(folder, read_pack(inference.folder))
        seconds = min(COMPARING * self._seconds, self._left * COMPARING / (COMPARING + PROVING))
        # Without a reset, what a comparison wrote would be in no recording.
        trip = Trip(bool(self.plan.reset), MOST_STEPS, seconds, number, tasks=())
        if comparison := self._compare(inference.folder, trip):
            this.findings, this.differing = comparison.findings, comparison.differing
        found = this.findings
        self._say(
            f"Pack {number} shows {found.acting - found.dead} of {found.acting} live changes."
        )
        return True

    def _read_meanwhile(self, inference: Inference) -> None:
        """For the next round, and so no longer than would leave time for one."""
        seconds = (self._left - (2 * COMPARING + PROVING) * self._seconds) / (1 + GROWTH)
        if seconds > SHORTEST_VISIT * self._seconds:
            self._explore(seconds, [], READING, inference.has_report)

    def _compare(self, pack: Path, trip: Trip) -> LiveComparison | None:
        """None if there is no time, the pack does not build, or a read seemed to write."""
        if trip.seconds <= 0 or self.access.stopped or self.recorder.sign:
            return None
        self._reset()
        try:
            comparison = LiveComparison(pack, self.access, trip, lambda _: None)
        except PackError:
            return None
        self._is_dirty = True
        try:
            comparison.run()
        except ValueError as error:
            self._say(f"The comparison ended early: {error}")
        self._is_dirty, self.recorder.sign = comparison.has_written, comparison.sign
        return comparison

    def _explore_more(self) -> bool:
        """Gives False if agreement has levelled off, or there is no time for another round."""
        *earlier, last = self._rounds
        gain = last.findings.agreement - (earlier[-1].findings.agreement if earlier else 0)
        seconds = self._left - GROWTH * last.seconds - (COMPARING + PROVING) * self._seconds
        has_more = last.differing or self.recorder.untried or len(self.recorder.steps) > last.steps
        is_level = not has_more or (earlier and gain < LEAST_GAIN)
        if is_level or seconds < 0 or self.access.stopped or self.recorder.sign:
            return False
        if seconds < SHORTEST_VISIT * self._seconds:
            return len(self.recorder.steps) > last.steps
        seconds, writing = min(seconds, EXPLORING * self._seconds), self.recorder.writing_seconds
        starts: tuple[float, ...] = PHASES_START
        if self.plan.reset and (1 - PHASES_START[Phase.WRITE]) * seconds < writing:
            starts = READING  # its writes would replace more than they are
        self._explore(seconds, last.differing, starts)
        return not self.access.stopped

    def _best(self) -> Round:
        """The latest, which has learnt the most, unless it did much worse than another."""
        rounds = [each for each in self._rounds if each.report.tasks] or self._rounds
        most = max((each.findings for each in rounds), key=lambda found: found.agreement)
        return [each for each in rounds if not each.findings.is_worse_than(most)][-1]

    def _prove(self, pack: Path) -> dict[str, str]:
        """A task that failed after others had written is played again on the first data."""
        # Only proven tasks are kept, so a first pack that came late must not cost them their time.
        self._end = max(self._end, time.monotonic() + PROVING * self._seconds)
        trip = Trip(self.plan.write, seconds=0.92 * self._left, experts_share=1)
        played = comparison.findings.experts if (comparison := self._compare(pack, trip)) else {}
        failed = [task for task, failure in played.items() if failure]
        if failed and self.plan.reset and self._is_dirty:
            trip = Trip(True, seconds=0.7 * self._left, seed=7, tasks=failed, experts_share=1)
            played |= again.findings.experts if (again := self._compare(pack, trip)) else {}
        return played

    def _finish(self, best: Round, folder: Path) -> RecreationReport:
        for other in (each for each in self._rounds if each is not best):
            other.inference.end()
        pack, found = best.inference.folder, best.findings
        written = {*best.report.tasks}
        played = self._prove(pack) if written else {}
        report = self._await(best.inference, self._end) or best.report
        failures = dict.fromkeys(report.tasks, NOT_TRIED) | played
        dropped = {task: failure for task, failure in failures.items() if failure}
        others = found.acting - found.clicks, found.dead - found.dead_clicks
        counts = found.clicks, found.dead_clicks, *others, found.live_lines, found.shown
        report.judge_live(LiveGrade(len(self._rounds), *counts), dropped)
        write_pack(folder, read_pack(pack))
        drop_tasks(folder, written - {*report.tasks})
        if self.recorder.sign:
            report.failures.append(f"the run stopped at a sign of a write: {self.recorder.sign}")
        return report
