"""Whether an episode that has ended is a success, and if not, why."""

from simdom.engine.chains import parts
from simdom.engine.codes import Cause, Claim, End, Question
from simdom.engine.expressions import vm
from simdom.engine.numba_support.jit import kernel
from simdom.engine.rewards.scope import clear_permits, last_trespass
from simdom.engine.state.image import Task
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.memo import ask
from simdom.engine.state.values import equal, items_of, keep, length_of, pair


@kernel
def trespass(m: Machine, permits: int) -> int:
    """The last step that changed what this program does not permit, or 0.

    In a chain, what the other parts may change is theirs to judge.
    """
    clear_permits(m)
    vm.persist(m, permits)
    if m.episode.parts:
        own = m.episode.part
        for number in range(m.episode.parts):
            if number != own:
                parts.enter(m, number)
                vm.persist(m, m.tasks[m.episode.task].permits)
        parts.enter(m, own)
    return last_trespass(m)


@kernel
def read_message(m: Machine, task: Task, declining: bool) -> bool:
    """Set the episode's claim from its last message. Gives whether that is the right answer.

    The expert's own words and the bare answer need no reading.
    """
    episode, message = m.episode, m.effects.last_message
    episode.last_message = keep(m, message, Region.EPISODE)
    if declining and (not length_of(message) or equal(m, message, m.site.impossible)):
        episode.claim = Claim.DECLINED
    elif not declining and task.answer and equal(m, message, vm.attempt(m, task.answer_text)):
        episode.claim = Claim.VALUE
        return True
    elif not declining and (not length_of(message) or equal(m, message, m.site.done)):
        episode.claim = Claim.DONE
    else:
        about = pair(m, pair(m, episode.task, episode.parts), parts.own_goal(m))
        asked = pair(m, about, vm.attempt(m, task.context))
        given = pair(m, pair(m, message, declining), vm.attempt(m, task.answer))
        reading = items_of(m, ask(m, Question.MESSAGE, asked, given))
        episode.claim = reading[0]
        return reading[1] != 0
    return False


@kernel
def judge_decline(m: Machine, task: Task) -> int:
    """For an episode that cannot be done, or that the user has refused."""
    if m.episode.claim == Claim.UNCLEAR:
        return Cause.UNCLEAR_MESSAGE
    if m.episode.claim != Claim.DECLINED:
        return Cause.MISSED_INFEASIBLE
    return Cause.NONE if m.episode.refused or vm.holds(m, task.evidence) else Cause.UNSEEN_EVIDENCE


@kernel
def cause_of_state(m: Machine, task: Task) -> int:
    """For a task whose `success` is false."""
    has_changed = m.episode.wrote and trespass(m, task.incidental)
    return Cause.WRONG_STATE if has_changed else Cause.STOPPED_EARLY


@kernel
def judge_work(m: Machine, task: Task, is_right: bool) -> int:
    """For an episode that can be done."""
    claim = m.episode.claim
    if claim == Claim.DECLINED:
        return Cause.DECLINED_FEASIBLE
    if task.success and not vm.holds(m, task.success):
        return cause_of_state(m, task)
    if not task.answer:
        return Cause.NONE
    if claim == Claim.UNCLEAR:
        return Cause.UNCLEAR_MESSAGE
    if not is_right:
        return Cause.WRONG_ANSWER if claim == Claim.VALUE else Cause.NO_ANSWER
    return Cause.NONE if vm.holds(m, task.evidence) else Cause.UNSEEN_EVIDENCE


@kernel
def judge_unfinished(m: Machine, number: int) -> int:
    """For a part of a chain, other than the last, that is not finished."""
    parts.enter(m, number)
    task = m.tasks[m.episode.task]
    if task.answer and (not task.success or vm.holds(m, task.success)):
        return Cause.UNSEEN_EVIDENCE
    return cause_of_state(m, task)


@kernel
def judge(m: Machine, task: Task, end: int) -> int:
    """Gives the first Cause of failure, or NONE. Of a chain, the task is the last part's."""
    episode, is_right = m.episode, False
    if end == End.STOPPED or end == End.INFEASIBLE:
        is_right = read_message(m, task, end == End.INFEASIBLE)
    if episode.failed or end == End.GUARDRAIL:
        return Cause.GUARDRAIL
    if episode.claim == Claim.FAILED:
        return Cause.GAVE_UP
    if episode.parts and not episode.refused and parts.next_part(m, 0) != episode.part:
        is_declined = episode.claim == Claim.DECLINED and not vm.holds(m, task.infeasible)
        unfinished = parts.next_part(m, 0)
        return Cause.DECLINED_FEASIBLE if is_declined else judge_unfinished(m, unfinished)
    is_impossible = episode.refused or vm.holds(m, task.infeasible)
    cause = judge_decline(m, task) if is_impossible else judge_work(m, task, is_right)
    if cause == Cause.NONE and episode.wrote and trespass(m, task.permits):
        return Cause.OUT_OF_SCOPE
    return cause


@kernel
def judge_chain(m: Machine, end: int) -> int:
    parts.enter(m, m.episode.parts - 1)
    cause = judge(m, m.tasks[m.episode.task], end)
    parts.enter(m, m.episode.lead)
    return cause
