"""Rewards."""

from simdom.engine.browser.glitches import is_interrupted
from simdom.engine.chains import parts
from simdom.engine.codes import Cause, Claim, Command, End, Guard, Violation
from simdom.engine.expressions import vm
from simdom.engine.guardrails.breaches import breach, follows_old_rules, is_on
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.rewards.verdict import judge, judge_chain, trespass
from simdom.engine.state.image import Task
from simdom.engine.state.machine import Machine, Result

UNCAPPED = 1e300
PART_REWARD = 0.1  # for finishing a part of a chain, other than the last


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
def is_finished(m: Machine, task: Task) -> bool:
    """For a part before the last. Its checks may fault until it is done, which is no error."""
    result = m.results[m.rows[m.batch.row]]
    fault = result.fault
    is_done = not task.success or vm.holds(m, task.success)
    is_done = is_done and (not task.answer or vm.holds(m, task.evidence))
    is_done = is_done and not vm.holds(m, task.infeasible)
    result.fault = fault
    return is_done


@outlined
def pay_parts(m: Machine, has_succeeded: bool) -> float:
    """Note which parts are finished. Each pays once, and then also its remaining milestones."""
    episode, earned = m.episode, 0.0
    episode.finished = 0
    for number in range(episode.parts):
        parts.enter(m, number)
        task, is_last = m.tasks[episode.task], number + 1 == episode.parts
        is_done = not is_last and is_finished(m, task)
        episode.finished |= 1 << number if is_done else 0
        if not episode.steps:
            episode.waived = reached_milestones(m, task)
        elif not is_done and not has_succeeded:
            earned += pay_milestones(m, task, reached_milestones(m, task) & ~episode.waived)
        elif not episode.parts_paid >> number & 1:
            episode.parts_paid |= 1 << number
            earned += pay_milestones(m, task, -1) + (0.0 if is_last else PART_REWARD)
    parts.enter(m, episode.lead)
    return earned


@kernel
def waive_milestones(m: Machine) -> None:
    """Those that hold at the start wait for success."""
    if m.episode.parts:
        pay_parts(m, False)
    else:
        m.episode.waived = reached_milestones(m, m.tasks[m.episode.task])


@leaf
def lowest_cap(m: Machine, task: Task) -> float:
    cap = min(task.penalty_cap, PART_REWARD / 2) if m.episode.parts else task.penalty_cap
    for number in range(m.episode.parts):
        cap = min(cap, m.tasks[parts.part_at(m, number).task].penalty_cap)
    return cap


@kernel
def charge(m: Machine, task: Task, amount: float) -> float:
    """As much of a penalty as the cap leaves room for; all that is left, for a negative amount."""
    cap = m.options.penalty_cap
    cap = cap if m.options.own_cap else min(cap, lowest_cap(m, task))
    room = max(cap - m.episode.penalties, 0.0)
    if amount < 0:
        amount = room if room < UNCAPPED else 0.0
    amount = min(amount, room)
    m.episode.penalties += amount
    return amount


@kernel
def charge_for_cut(m: Machine) -> float:
    """As for a failure, or else stalling until the limit would beat trying and failing."""
    task = m.tasks[m.episode.task]
    is_charged = task.scored and m.options.dense and m.episode.steps and not follows_old_rules(m)
    return charge(m, task, -1.0) if is_charged else 0.0


@outlined
def charge_for_steps(m: Machine, taken: int) -> float:
    """Every failure pays for the whole of its limit, or else giving up early would beat trying."""
    episode = m.episode
    if episode.end and not episode.success:
        limit = m.options.max_steps if m.options.max_steps else parts.step_limit(m)
        taken += limit - episode.steps
    return m.options.step * taken if m.tasks[episode.task].scored else 0.0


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
        if episode.parts:
            result.milestones = pay_parts(m, False)
        else:
            reached = reached_milestones(m, task) & ~episode.waived
            result.milestones = pay_milestones(m, task, reached)
        result.penalty = charge(m, task, penalty)
        if not end and not is_interrupted(m) and vm.holds(m, task.ends_when):
            end = End.CONDITION
        if end:
            episode.cause = judge_chain(m, end) if episode.parts else judge(m, task, end)
            end = End.INFEASIBLE if episode.claim == Claim.DECLINED else end
        if end and episode.cause == Cause.NONE:
            episode.success, result.outcome = True, m.options.success
            rest = pay_parts(m, True) if episode.parts else pay_milestones(m, task, -1)
            result.milestones += rest
        elif end:
            result.outcome -= m.options.failure
            result.penalty += charge(m, task, -1.0)
        if not m.options.dense:
            result.milestones = result.penalty = 0.0
    own_limit = parts.step_limit(m) + episode.spare_steps
    limit = m.options.max_steps if m.options.max_steps else own_limit
    episode.end = (
        End.MAX_STEPS if not end and not episode.paused and episode.steps >= limit else end
    )
    if episode.end == End.MAX_STEPS and task.scored:
        episode.cause = Cause.MAX_STEPS
        result.penalty += charge_for_cut(m)
    if m.options.step:
        result.penalty += charge_for_steps(m, 1 if m.batch.command == Command.STEP else 0)
