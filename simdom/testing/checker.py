"""All the checks of a pack, in order."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis.errors import Unsatisfiable
from hypothesis.stateful import run_state_machine_as_test

from simdom.simulation.arguments import Pack, whole
from simdom.testing import study
from simdom.testing.checks import draws, fixed_targets, leaks, messages, shortcuts, telltale_goals
from simdom.testing.checks.chains import check_chains
from simdom.testing.checks.crawl import Crawl, check_coverage
from simdom.testing.checks.fairness import check_fairness
from simdom.testing.checks.links import check_links
from simdom.testing.checks.mutants import check_mutants
from simdom.testing.checks.returns import check_returns
from simdom.testing.checks.unseen import check_unseen
from simdom.testing.findings import Finding, Report, Template
from simdom.testing.inquiry import Inquiry
from simdom.testing.state_machine import Broken, machine_for

SEEDS = 64

Part = tuple[str, Callable[[], list[Finding]]]


class Checker:
    """Each method runs one part and gives its findings. `report` holds those of all so far."""

    def __init__(self, pack: Pack, seeds: int = SEEDS, **options: Any) -> None:
        self.inquiry = Inquiry(pack, whole("seeds", seeds, 1), **options)
        self.report, self.tasks = self.inquiry.report, self.inquiry.stage.sim.tasks

    @cached_property
    def _crawled(self) -> tuple[Crawl, list[Finding]]:
        crawl = Crawl(self.inquiry)

        def walk() -> None:
            crawl.walk()
            check_links(self.inquiry)

        return crawl, self._findings_of(walk)

    def site(self) -> list[Finding]:
        return self._crawled[1]

    def template(self, task: str) -> list[Finding]:
        crawl = self._crawled[0]
        return self._findings_of(lambda: self._study(self.tasks[task], crawl))

    def chains(self) -> list[Finding]:
        return self._findings_of(lambda: check_chains(self.inquiry))

    def contract(self) -> list[Finding]:
        return self._findings_of(self._run_machine)

    def coverage(self) -> list[Finding]:
        return self._findings_of(lambda: check_coverage(self.inquiry))

    def parts(self, tasks: Sequence[str] = ()) -> list[Part]:
        """By name, in order: all of them, or those for some templates."""
        names = dict.fromkeys([self.tasks[task] for task in tasks] or self.tasks)
        templates: list[Part] = [(str(name), partial(self.template, name)) for name in names]
        last: list[Part] = [
            ("chains", self.chains),
            ("contract", self.contract),
            ("coverage", self.coverage),
        ]
        return [("site", self.site), *templates, *([] if tasks else last)]

    def _run_machine(self) -> None:
        inquiry = self.inquiry
        chosen = settings(
            max_examples=inquiry.seeds,
            stateful_step_count=12,
            derandomize=True,
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
            phases=[Phase.generate, Phase.shrink],
        )
        known = {(finding.kind, finding.place) for finding in self.report.findings}
        machine = machine_for(inquiry.pack, **inquiry.options)
        machine.known = known
        try:
            run_state_machine_as_test(machine, settings=chosen)
        except Broken as broken:
            inquiry.add(broken.finding)
        except Unsatisfiable:
            pass  # no episode can start, which has been reported

    def _findings_of(self, part: Callable[[], None]) -> list[Finding]:
        known = len(self.report.findings)
        part()
        self.inquiry.note_suspects()
        self.inquiry.runs.clear()
        return self.report.findings[known:]

    def _study(self, task: str, crawl: Crawl) -> None:
        inquiry, played = self.inquiry, self.report.episodes
        splits = draws.survey(inquiry, task)
        self.report.templates.append(
            row := draws.summary(task, splits[0]) if splits else Template(task)
        )
        if not splits:
            return
        own = study.run_expert(inquiry, task, splits)
        draws.check_unsolved(inquiry, own.draws)
        draws.check_secrecy(inquiry, own.draws)
        telltale_goals.check_wording(inquiry, splits[0])
        leaks.check_splits(inquiry, splits)
        if own.solved:
            row.expert_steps = round(sum(run.steps for run in own.solved) / len(own.solved), 1)
            study.check_commitments(own)
            shortcuts.check_shortcuts(own)
            shortcuts.check_listing(own)
            shortcuts.check_evidence(own)
            messages.check_messages(own)
            scripts = check_mutants(own, crawl)
            check_returns(own)
            study.check_detours(own)
            fixed_targets.check_habits(own)
            check_fairness(own, crawl, scripts)
            check_unseen(own)
        row.episodes = self.report.episodes - played


def check(
    pack: Pack,
    seeds: int = SEEDS,
    *,
    tasks: Sequence[str] = (),
    track: Callable[[list[Part]], Iterable[Part]] = iter,
    **options: Any,
) -> Report:
    """Check a pack, or only some of its templates. Equal arguments give equal reports.

    `options` are the Simulator's `guardrails`, `rewards`, `max_steps`, `variety`, `clutter` and
    `glitches`. `track` may show progress through the named parts. Raises PackError if the pack does
    not build.
    """
    checker = Checker(pack, seeds, **options)
    for _, part in track(checker.parts(tasks)):
        part()
    return checker.report
