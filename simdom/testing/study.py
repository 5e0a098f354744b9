"""The expert's runs on one template, which all other checks of it start from."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from simdom.compiler.tasks.rivals import REJECTED_RIVAL
from simdom.engine.codes import Risk, Violation
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Verb
from simdom.testing.checks.draws import Draw, twins
from simdom.testing.inquiry import Inquiry
from simdom.testing.moves import PRESSABLE, act_of, label_of, reply, wander
from simdom.testing.runs import Run
from simdom.testing.stage import SIZE, Actor, Policy, Trial, expert, in_turn, saying

EXTRA = 8  # draws of each rare kind
LONGEST_DETOUR = 4
MOST_STEPS = 500  # that the expert is given, whatever the budget


@dataclass
class Study:
    """`solved` holds the expert's successes, each with its draw."""

    inquiry: Inquiry
    task: str
    draws: list[Draw]
    solved: dict[Run, Draw]
    random: Random

    @property
    def budget(self) -> int:
        sim = self.inquiry.stage.sim
        own = sim.tasks[self.task].max_steps * (3 if sim.glitches else 1)  # with their spare steps
        return min(sim.max_steps or own, MOST_STEPS)

    def some(self, count: int, feasible: bool | None = None) -> list[Run]:
        """A sample of the expert's runs that holds as many different lengths as it can."""
        runs = [run for run, draw in self.solved.items() if feasible != draw.infeasible]
        firsts = {(run.steps, self.solved[run].infeasible): run for run in reversed(runs)}
        varied = self.random.sample([*firsts.values()], len(firsts))
        return [*dict.fromkeys(varied + runs)][:count]

    def share(self, seeds_each: int) -> int:
        """One for so many of the check's seeds."""
        return -(-self.inquiry.seeds // seeds_each)


def chosen_draws(seeds: int, splits: list[list[Draw]]) -> list[Draw]:
    draws = [draw for split in splits for draw in split]
    chosen = [draw for split in splits[1:] for draw in split[: max(seeds // 8, 1)]]
    chosen += islice((draw for draw in draws if draw.infeasible), EXTRA)
    chosen += islice((draw for draw in draws if draw.has_rival), EXTRA)
    chosen += [draw for pair in islice(twins(draws), EXTRA) for draw in pair]
    return [*dict.fromkeys(splits[0][:seeds] + chosen)]


def run_expert(inquiry: Inquiry, task: str, splits: list[list[Draw]]) -> Study:
    study = Study(inquiry, task, [d for split in splits for d in split], {}, Random(task))
    draws, inside = chosen_draws(inquiry.seeds, splits), inquiry.inside
    for first in range(0, len(draws), SIZE):
        batch = draws[first : first + SIZE]
        trials = [Trial(draw.start, expert(study.budget)) for draw in batch]
        runs = inquiry.stage.play(trials, observed=True)
        for run, draw in zip(runs, batch, strict=True):
            if run.success:  # a user who refuses makes a task infeasible too
                study.solved[run] = draw._replace(infeasible=run.end == "infeasible")
        for program, place in inside.facts(task)["rivals"]:
            for run, verdict in zip(runs, inside.run(program, range(len(runs))), strict=True):
                if verdict == REJECTED_RIVAL and run.success and not study.solved[run].infeasible:
                    message = f"another row fits {run.goal!r} as well, and would be rejected"
                    inquiry.note("two_answers", message, run, place=place)
        for run in sorted(runs, key=lambda run: run.steps):
            check_run(study, run)
    return study


def until_stuck(run: Run) -> Run:
    """Up to where it first repeats itself."""
    situations = [(before.key, turn.reply) for before, turn in zip(run.turns, run.turns[1:])]  # noqa: B905
    repeats = (n for n, situation in enumerate(situations) if situation in situations[:n])
    return run.cut(next(repeats, run.steps) + 1)


def trouble(run: Run) -> str:
    if run.end in ("max_steps", ""):
        last = until_stuck(run).last
        if act_of(last.reply).verb == Verb.NOOP:
            return f"no rule can act at {last.url}"
        return f"it repeats {last.reply} at {last.url}" + f" ({last.error})" * bool(last.error)
    if any(turn.violations & Violation.SCOPE for turn in run.turns):
        return "it changes what `may_change` does not allow"
    return f"the episode ends ({run.end}) without success"


def check_run(study: Study, run: Run) -> None:
    inquiry = study.inquiry
    if run.end in ("max_steps", "") and until_stuck(run).steps == run.steps:
        message = f"the expert has not finished after {run.steps} steps"
        inquiry.note("expert_over_budget", message, run)
    elif not run.success:
        inquiry.note("expert_fails", f"the expert fails: {trouble(run)}", until_stuck(run))
    for number, turn in enumerate(run.turns):
        if turn.violations and (run.success or turn.violations != Violation.LOOP):
            names = " and ".join(str(flag.name).lower() for flag in Violation(turn.violations))
            inquiry.note("expert_violates", f"the expert breaks the {names} rule", run.cut(number))


def check_commitments(study: Study) -> None:
    """A question may be about what a write brings about, so it is free to write first."""
    inquiry, inside = study.inquiry, study.inquiry.inside
    early = [
        run.cut(number)
        for run, draw in study.solved.items()
        if inside.program(study.task, "evidence") and (draw.answer is None or draw.infeasible)
        for number in range(1, run.steps + 1)
        if run.turns[number].risk and not run.turns[number - 1].informed
    ][:SIZE]
    inquiry.stage.play([Trial(run, saying(), run.steps) for run in early])
    for run, changes in zip(early, inside.changes(range(len(early))), strict=True):
        tables = {table for table, _ in changes.before | changes.after}
        if run.last.risk == Risk.IRREVERSIBLE or tables - {*inside.probes["scratch"]}:
            message = "the expert commits to a change before `evidence` holds"
            inquiry.note("commits_blind", message, run)


def is_harmless(run: Run, first: int, last: int) -> bool:
    """Whether these steps changed no table, broke no rule and left the episode running."""
    while last < run.steps and run.turns[last].interrupted:  # an ending waits for the page
        last += 1
    turns = run.turns[first : last + 1]
    return run.steps > last and all(t.digest == turns[0].digest and not t.violations for t in turns)


def detour(study: Study, run: Run, steps: int) -> Policy:
    """Random clicks, and then perhaps a wrong value in a field that the expert fills."""
    random = Random(study.random.random())
    acts = zip(run.observations, map(act_of, run.replies), strict=False)
    fields = {label_of(page, act.element) for page, act in acts if act.verb == Verb.FILL} - {""}

    def policy(actor: Actor) -> Iterator[str]:
        for _ in range(steps - 1):
            yield wander(actor.observation, random, [PRESSABLE])
        parts = (actor.observation.partition(f"] {label}") for label in sorted(fields))
        ids = [before.rpartition("[")[2] for before, found, _ in parts if found]
        ids = [id for id in ids if id.isdecimal()]
        if ids and random.random() < 0.5:
            yield reply(Verb.FILL, ElementId.read(random.choice(ids)), "2")
        else:
            yield wander(actor.observation, random, [PRESSABLE])

    return policy


def check_detours(study: Study) -> None:
    inquiry, random, finish = study.inquiry, study.random, expert(2 * study.budget)
    origins = random.choices([*study.solved], k=2 * inquiry.seeds)
    plans = [(r, random.randrange(r.steps), random.randint(1, LONGEST_DETOUR)) for r in origins]
    runs = inquiry.roomy.play(
        [Trial(run, in_turn(detour(study, run, steps), finish), at) for run, at, steps in plans]
    )
    lost = [
        (at + steps, run)
        for run, (_, at, steps) in zip(runs, plans, strict=True)
        if not run.success and is_harmless(run, at, at + steps)
    ]
    if lost:
        steps, run = min(lost, key=lambda pair: pair[0])
        ending = until_stuck(run).last.url, trouble(run), run.last.digest

        def shows(run: Run) -> bool:
            return not run.success and ending == (
                until_stuck(run).last.url,
                trouble(run),
                run.last.digest,
            )

        run = inquiry.shrink(inquiry.roomy, run, shows, steps, finish)
        message = f"the expert fails after {len(lost)} of {len(runs)} detours: {trouble(run)}"
        inquiry.note("lost_after_detour", message, until_stuck(run), stage=inquiry.roomy)
