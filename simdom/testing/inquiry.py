"""One check of one pack: its stages, what every run is watched for, and shrinking what is found."""

from collections.abc import Callable
from typing import Any

from simdom.simulation.arguments import Pack
from simdom.testing.findings import Finding, Report, replay_of
from simdom.testing.runs import Run
from simdom.testing.stage import Policy, Stage, Trial, in_turn, saying

LONG_RUN = 1_000_000  # steps
WINDOW = 4000  # characters
WIDEST_CUT = 6  # replies that shrinking drops at once, other than at the start

Test = Callable[[Run], object]


def shrink(
    stage: Stage, run: Run, shows: Test, steps: int | None = None, then: Policy | None = None
) -> Run:
    """Drop stretches of a run's first `steps` replies while the rest, and `then`, show the same."""
    replies, then = run.replies[:steps], then or saying()
    while True:
        count = len(replies)
        cuts = [
            (i, j) for j in range(1, count + 1) for i in range(j) if j - i <= WIDEST_CUT or not i
        ]
        cuts += [(i, count) for i in range(count)]
        shorter = sorted((replies[:i] + replies[j:] for i, j in cuts), key=len)
        runs = stage.play(
            [Trial(run.start, in_turn(saying(*candidate), then)) for candidate in shorter]
        )
        best = next((pair for pair in zip(shorter, runs, strict=True) if shows(pair[1])), None)
        if not best:
            return run
        replies, run = best


class Inquiry:
    """`roomy` has no step budget, and nor has `windowed`, which cuts long pages. In `tireless`, the
    expert goes on after the task is done.
    """

    def __init__(self, pack: Pack, seeds: int, **options: Any) -> None:
        self.pack, self.seeds, self.options = pack, seeds, options
        cut: dict[str, Any] = options | {"max_steps": LONG_RUN, "max_chars": WINDOW}
        self.stage = Stage(pack, self._watch, **options)
        self.roomy = Stage(pack, self._watch, **options | {"max_steps": LONG_RUN})
        self.windowed = Stage(pack, **cut)
        self.tireless = Stage(pack, **options)
        self.tireless.inside.make_expert_tireless()
        self.inside = self.stage.inside
        self.report = Report(self.inside.image.name)
        self.routes: set[int] = set()
        self.transitions: set[int] = set()
        self.runs: list[Run] = []  # since it was last cleared
        self._known: set[tuple[str, str | None]] = set()
        self._suspects: dict[str | int, Run] = {}

    def note(
        self,
        kind: str,
        message: str,
        run: Run | None = None,
        shows: Test | None = None,
        *,
        task: str | None = None,
        place: str | None = None,
        stage: Stage | None = None,
    ) -> None:
        """Keep the first finding of a kind for each place, which by default is the run's task.

        With no place, keep one for each message. The run is shrunk to the fewest replies that
        pass `shows`.
        """
        stage, task = stage or self.stage, task or (run.start.task if run else None)
        task = None if task and task.endswith("/explore") else task
        if place is None and task:
            last = (stage.sim.tasks[task].parts or [task])[-1]
            place = self.inside.facts(last)["place"]
        finding = Finding(kind, message, task, place or None)
        if self.add(finding) and run:
            run = self.shrink(stage, run, shows) if shows else run
            finding.replay = replay_of(self.pack, stage.options, run.start, run.replies)

    def add(self, finding: Finding) -> bool:
        """Gives whether it is new."""
        key = finding.kind, finding.place or finding.message
        if key in self._known:
            return False
        self._known.add(key)
        self.report.findings.append(finding)
        return True

    def shrink(self, stage: Stage, run: Run, shows: Test, *rest: Any) -> Run:
        watch, stage.watch = stage.watch, lambda _: None
        try:
            return shrink(stage, run, shows, *rest)
        finally:
            stage.watch = watch

    def note_suspects(self) -> None:
        """Report the faults and broken invariants of all runs so far."""
        for mark, run in self._suspects.items():

            def shows(run: Run, mark: str | int = mark) -> bool:
                return mark in (run.last.fault, run.last.invariant)

            kind, message, place = self.inside.explain(mark)
            is_long = run.steps > self.stage.sim.tasks[run.start.task].max_steps > 0
            self.note(kind, message, run, shows, place=place, stage=self.roomy if is_long else None)
        self._suspects.clear()

    def _watch(self, run: Run) -> None:
        self.report.episodes += 1
        self.runs.append(run)
        for number, turn in enumerate(run.turns):
            self.routes.add(turn.route)
            self.transitions.add(turn.transition)
            if mark := turn.fault or turn.invariant:
                if mark not in self._suspects or number < self._suspects[mark].steps:
                    self._suspects[mark] = run.cut(number)
                break
