"""Rewards."""

from simdom.engine.browser.glitches import is_interrupted
from simdom.engine.codes import Cause, Claim, End, Guard, Violation
from simdom.engine.expressions import vm
from simdom.engine.guardrails.breaches import breach, is_on
from simdom.engine.numba_support.jit import kernel
from simdom.engine.rewards.verdict import judge, trespass
from simdom.engine.state.image import Task
from simdom.engine.state.machine import Machine, Result

UNCAPPED = 1e300


@kernel
def reached_milestones(m: Machine, task: Task) -> int:
    """The mask of those that are paid or waived, or hold now."""
    mask = m.episode.paid | m.episode.waived
    for i in range(task.end_milestone - task.first_milestone):
        if not mask >> i & 1:
            milestone = m.milestones[task.first_milestone + i]
            below = milestone.descendants
            if vm.holds(m, milestone.reached) if milestone.reached else mask & below == below:
                mask |= 1 << i | below
    return mask


@kernel
def pay_milestones(m: Machine, task: Task, mask: int) -> float:
    """Pay each milestone once."""
    earned, due = 0.0, mask & ~m.episode.paid
    for i in range(task.end_milestone - task.first_milestone if due else 0):
        if due >> i & 1:
            earned += m.milestones[task.first_milestone + i].reward
    m.episode.paid |= due
    return earned


@kernel
def charge(m: Machine, task: Task, amount: float) -> float:
    """As much of a penalty as the cap leaves room for; all that is left, for a negative amount."""
    cap = m.options.penalty_cap
    cap = cap if m.options.own_cap else min(cap, task.penalty_cap)
    room = max(cap - m.episode.penalties, 0.0)
    if amount < 0:
        amount = room if room < UNCAPPED else 0.0
    amount = min(amount, room)
    m.episode.penalties += amount
    return amount


@kernel
def score(m: Machine, result: Result, penalty: float) -> None:
    """Settle a step that has been done and drawn, and end the episode if it is over."""
    episode, task = m.episode, m.tasks[m.episode.task]
    end = m.effects.ending
    if task.scored:
        if (
            m.effects.wrote
            and is_on(m, Violation.SCOPE)
            and trespass(m, task.permits) == episode.steps
        ):
            breach(m, Guard.SCOPE, 0)
        result.milestones = pay_milestones(m, task, reached_milestones(m, task) & ~episode.waived)
        result.penalty = charge(m, task, penalty)
        if not end and not is_interrupted(m) and vm.holds(m, task.ends_when):
            end = End.CONDITION
        if end:
            episode.cause = judge(m, task, end)
            end = End.INFEASIBLE if episode.claim == Claim.DECLINED else end
        if end and episode.cause == Cause.NONE:
            episode.success, result.outcome = True, m.options.success
            result.milestones += pay_milestones(m, task, -1)
        elif end:
            result.outcome -= m.options.failure
            result.penalty += charge(m, task, -1.0)
        if not m.options.dense:
            result.milestones = result.penalty = 0.0
    limit = m.options.max_steps if m.options.max_steps else task.max_steps + episode.spare_steps
    episode.end = (
        End.MAX_STEPS if not end and not episode.paused and episode.steps >= limit else end
    )
    if episode.end == End.MAX_STEPS and task.scored:
        episode.cause = Cause.MAX_STEPS
