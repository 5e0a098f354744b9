"""The search for reward farming, and the order of returns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random

from simdom.engine.verbs import Verb
from simdom.testing.inquiry import Inquiry, Test
from simdom.testing.moves import PRESSABLE, TICKABLE, TYPABLE, give_up, reply, stop, wander
from simdom.testing.runs import Run, Start
from simdom.testing.stage import EXPERT, Actor, Policy, Trial
from simdom.testing.study import Study

FORKS_A_SEED = 32  # for a whole pack; each template has at least two
LAPS = 4
KINDS = (PRESSABLE, PRESSABLE, PRESSABLE, TICKABLE, TYPABLE)


def farmer(random: Random, budget: int) -> Policy:
    """Mixes the expert's moves with random ones, and goes round again where that has paid."""

    def laps(actor: Actor) -> Iterator[str]:
        run = actor.run
        ways_back = [reply(Verb.GO_BACK), reply(Verb.GOTO, text=run.turns[-2].url), run.last.reply]
        yield from [random.choice(ways_back), run.last.reply] * LAPS

    def policy(actor: Actor) -> Iterator[str]:
        skill, ending = random.choice((0.0, 0.5, 0.8)), random.random()
        for _ in range(budget if ending < 0.05 else random.randint(0, 8)):
            if random.random() < skill:
                yield EXPERT
            elif random.random() < 0.05:
                yield from [reply(Verb.NOOP)] * LAPS
            elif random.random() < 0.1:
                yield reply(Verb.CLICK, 1_000_000 + actor.run.steps)
            else:
                yield wander(actor.observation, random, KINDS)
            if actor.run.last.reward > 0 and random.random() < 0.5:
                yield from laps(actor)
        yield from [EXPERT] * budget * (ending > 0.7)
        yield random.choice((stop(), give_up()))

    return policy


def paying_cycle(run: Run) -> int:
    """The step at which one action in one state pays for the third time, or 0.

    Twice may be two milestones, since a state's key leaves out what has been seen.
    """
    paid: Counter[tuple[int, str]] = Counter()
    for number, (before, turn) in enumerate(pairwise(run.turns), 1):
        if turn.reward > 0:
            paid[before.key, turn.reply] += 1
            if paid[before.key, turn.reply] == 3:
                return number
    return 0


def disorders(runs: list[Run]) -> Iterator[tuple[str, Run, Run]]:
    """Among ended runs of one instance: a rule, the run that it favours, and one that got more."""

    def lowest(runs: list[Run]) -> Run:
        return min(runs, key=lambda run: (run.total, run.steps))

    def highest(runs: list[Run]) -> Run:
        return max(runs, key=lambda run: (run.total, -run.steps))

    best = [run for run in runs if run.success and run.is_clean]
    rest = [run for run in runs if not (run.success and run.is_clean)]
    flawless = [run for run in best if not any(turn.penalty for turn in run.turns)]
    for rule, winners in (("a flawless success", flawless), ("a success with no violation", best)):
        if winners and rest and lowest(winners).total <= highest(rest).total:
            yield rule, lowest(winners), highest(rest)
    failures: dict[int, list[Run]] = defaultdict(list)
    for run in rest:
        if run.is_clean:
            failures[run.milestones].append(run)
    for more, further in failures.items():
        for fewer, behind in failures.items():
            if fewer != more == more | fewer and lowest(further).total < highest(behind).total:
                yield "a failure with more milestones", lowest(further), highest(behind)
    quitters = [run for run in failures.get(0, ()) if run.steps == 1 and run.end != "max_steps"]
    triers = [run for runs in failures.values() for run in runs if run.steps > 1]
    if quitters and triers and lowest(triers).total < highest(quitters).total:
        yield "trying", lowest(triers), highest(quitters)


def returning(total: float) -> Test:
    return lambda run: run.end and run.total >= total


def check_returns(study: Study) -> None:
    """Judges every run of the template so far, not the farmers' alone."""
    inquiry, random = study.inquiry, study.random
    forks = inquiry.seeds * max(-(-FORKS_A_SEED // len(inquiry.stage.sim.tasks)), 2)
    origins = random.choices(study.some(study.share(16)), k=forks)
    inquiry.stage.play(
        [
            Trial(run, farmer(Random(random.random()), study.budget), random.randrange(run.steps))
            for run in origins
        ]
    )
    check_order(inquiry, study.solved)


def check_order(inquiry: Inquiry, solved: Iterable[Run]) -> None:
    """Of the inquiry's latest runs, against each other and the expert's."""
    experts = {run.start: run for run in solved}
    ended: dict[Start, list[Run]] = defaultdict(list)
    for run in sorted(inquiry.runs, key=lambda run: run.steps):
        if steps := paying_cycle(run):
            message = "one action pays each time that it is repeated"
            inquiry.note("paying_cycle", message, run.cut(steps), paying_cycle)
        if run.start in experts and run.end not in ("", "paused"):
            ended[run.start].append(run)
            if run.total > (most := experts[run.start].total):
                message = f"a return of {run.total:g} beats the expert's {most:g}"
                inquiry.note("beats_expert", message, run, returning(run.total))
    own = inquiry.inside.site.rewards.model_fields_set & {"failure", "penalty_cap"}
    for runs in ended.values():
        for rule, better, worse in disorders(runs):
            kind = "own_order" if own and rule != "a flawless success" else "wrong_order"
            verdict = "a success with a violation" if worse.success else f"a failure ({worse.end})"
            message = (
                f"{rule} returns {better.total:g}, and {verdict} returns {worse.total:g} "
                f"by {'; '.join(worse.replies[:12])}{'; ...' * (worse.steps > 12)}"
            )
            inquiry.note(kind, message, better)
