"""Chains: the expert solves them, each part is needed, and no other way through pays more."""

from collections.abc import Iterator
from random import Random
from statistics import median

from simdom.engine.verbs import Verb
from simdom.testing.checks.returns import check_order, farmer
from simdom.testing.findings import Chains
from simdom.testing.inquiry import Inquiry
from simdom.testing.moves import act_of, give_up, stop
from simdom.testing.runs import Run, Start
from simdom.testing.stage import Actor, Policy, Trial, expert, in_turn, saying

LENGTHS = (2, 5)
SEEDS_A_CHAIN = 8  # of the check's, for one chain of each length
MOST_STEPS = 1000
ENDINGS = (Verb.STOP, Verb.INFEASIBLE)


def doing(part: int, length: int) -> Policy:
    """The expert does this part alone. Gives up where it is lost, and sends no last message."""

    def policy(actor: Actor) -> Iterator[str]:
        inside, others = actor.stage.inside, (1 << length) - 1 - (1 << part)
        for _ in range(MOST_STEPS):
            reply = inside.advice_without(actor.id, others)
            is_finished = inside.words("finished", [actor.id])[0] >> part & 1
            is_lost = actor.run.last.penalty or actor.run.last.violations
            if is_finished or is_lost or act_of(reply).verb in ENDINGS:
                return
            yield reply

    return policy


def in_order(parts: list[int], solved: Run, length: int) -> Trial:
    """These parts, and then the last message that the expert sent."""
    policies = (doing(part, length) for part in parts)
    return Trial(solved.start, in_turn(*policies, saying(solved.last.reply)))


def solve(inquiry: Inquiry, length: int) -> list[Run]:
    sim, seeds = inquiry.stage.sim, range(-(-inquiry.seeds // SEEDS_A_CHAIN))
    try:
        names = [sim.reset([seed], chain=length, ids=[0]).tasks[0] for seed in seeds]
    except ValueError:  # a pack need not have chains
        return []
    starts = map(Start, names, seeds)
    runs = inquiry.stage.play([Trial(start, expert(MOST_STEPS)) for start in starts])
    for run in runs:
        if not (run.success and run.is_clean):
            ending = "breaks a guardrail" if run.success else f"fails ({run.end or 'no end'})"
            inquiry.note("chain_fails", f"in a chain, the expert {ending}", run)
    templates = {part for name in names for part in sim.tasks[name].parts}
    steps = median(run.steps for run in runs)
    inquiry.report.chains.append(Chains(length, len(runs), len(templates), steps))
    return [run for run in runs if run.success and run.is_clean]


def check_each_part_is_needed(inquiry: Inquiry, solved: list[Run], length: int) -> None:
    cases = [(run, part) for run in solved for part in range(length)]
    trials = [in_order([n for n in range(length) if n != part], run, length) for run, part in cases]
    for (_, part), run in zip(cases, inquiry.stage.play(trials), strict=True):
        task = inquiry.stage.sim.tasks[run.start.task].parts[part]
        if run.success:
            message = f"a chain succeeds without part {part + 1}, {task}"
            inquiry.note("part_not_needed", message, run, task=task)


def check_chains(inquiry: Inquiry) -> None:
    random = Random(0)
    for length in LENGTHS:
        solved = solve(inquiry, length)
        check_each_part_is_needed(inquiry, solved, length)
        trials = []
        for run in solved:
            trials.append(in_order(random.sample(range(length), length), run, length))
            trials += [Trial(run.start, saying(reply)) for reply in (stop(), give_up())]
            steps = random.randrange(run.steps)
            trials += [
                Trial(run, farmer(Random(random.random()), run.steps), steps) for _ in range(4)
            ]
        inquiry.stage.play(trials)
        check_order(inquiry, solved)
        inquiry.note_suspects()
        inquiry.runs.clear()
