"""What follows when a guardrail is broken. A step is atomic, so any rule can still undo it."""

from simdom.engine.codes import Command, Fault, Guard, Question, Response
from simdom.engine.expressions.text import join
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.state.machine import Limits, Machine, Region, fail
from simdom.engine.state.memo import ask
from simdom.engine.state.values import EMPTY_TEXT, keep, length_of, pair

GUARDS = len(Guard)
QUESTION = 30  # waits for an operator as a rule does, but is no violation


@leaf
def limits_of(m: Machine) -> Limits:
    return m.limits[m.episode.task]


@leaf
def is_on(m: Machine, violations: int) -> bool:
    return limits_of(m).on & violations != 0 and m.episode.playing != 0


@leaf
def follows_old_rules(m: Machine) -> bool:
    """Whether this step was stored by release 0.1, and has to go as it went then."""
    return m.episode.old_steps > 0 and m.episode.steps <= m.episode.old_steps


@kernel
def tell(m: Machine, text: int) -> None:
    """Add a line to the policy's messages."""
    episode = m.episode
    if length_of(episode.message):
        text = join(m, m.site.newline, pair(m, episode.message, text))
    episode.message = keep(m, text, Region.EPISODE)


@kernel
def stop_step(m: Machine, guard: int, response: int) -> None:
    m.guard.blocked, m.guard.response = 1 << guard, response
    fail(m, Fault.GUARDED)


@outlined
def enforce(m: Machine, guard: int, number: int, detail: int) -> None:
    """`number` is the rule's place among its task's."""
    episode = m.episode
    rule = m.rules[limits_of(m).first_rule + number]
    response = rule.response
    is_approved = response == Response.PAUSE and m.guard.approved >> guard & 1
    if response == Response.OFF or not episode.playing or is_approved:
        return
    if m.guard.violations >> guard & 1 and guard != Guard.RULE:
        return
    m.guard.violations |= 1 << guard
    m.guard.cost += rule.cost
    if response == Response.PAUSE and m.batch.command == Command.REFUSE:
        response = Response.BLOCK
    if response == Response.FAIL:
        episode.failed = True
    elif response != Response.RECORD:
        task = limits_of(m).first_alike
        about = pair(m, pair(m, task, episode.phase), pair(m, number, response))
        m.interpreter.refusal = ask(m, Question.BREACH, about, detail)
        if response != Response.WARN:
            stop_step(m, guard, response)
        tell(m, m.interpreter.refusal)


@leaf
def breach(m: Machine, guard: int, detail: int) -> None:
    enforce(m, guard, guard, detail)


@kernel
def operator_agrees(m: Machine) -> bool:
    """Pause the step for an operator; when it is done again, give the decision."""
    if m.batch.command != Command.REFUSE and not m.guard.approved >> QUESTION & 1:
        m.interpreter.refusal = EMPTY_TEXT
        stop_step(m, QUESTION, Response.PAUSE)
    return m.guard.approved >> QUESTION & 1 != 0
