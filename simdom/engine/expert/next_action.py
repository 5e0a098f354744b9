"""The expert's next action."""

from simdom.engine.browser import fields, page
from simdom.engine.browser.editing import takes_text
from simdom.engine.browser.elements import Trait
from simdom.engine.browser.perform import LoggedAction
from simdom.engine.chains import parts
from simdom.engine.codes import Fault, Hint, Violation
from simdom.engine.drawing.window import observe
from simdom.engine.expert.page_queries import unfolded
from simdom.engine.expressions import vm
from simdom.engine.expressions.text import number_text
from simdom.engine.guardrails.breaches import is_on
from simdom.engine.numba_support.jit import kernel
from simdom.engine.state.machine import Machine, Region, Result, fail
from simdom.engine.state.values import EMPTY_TEXT, NONE, is_true, items_of, keep, new_list
from simdom.engine.stepping import ACTION_WORDS, do_action
from simdom.engine.verbs import Target, Verb


@kernel
def rehearse(m: Machine, result: Result, text: int) -> int:
    """The rules that a move would break. Advice is never committed, so it can simply be tried."""
    action = LoggedAction(items_of(m, new_list(m, ACTION_WORDS)), 0)
    action.verb, action.element, action.number = result.verb, result.element, 0
    action.target = Target.ID if result.element >= 0 else Target.NONE
    action.label, action.text = EMPTY_TEXT, text
    m.episode.steps += 1
    try:
        do_action(m, action)
    except Exception:
        pass
    if m.interpreter.fault >= Fault.WORKSPACE:
        fail(m, m.interpreter.fault)
    return m.guard.violations


@kernel
def advise(m: Machine, result: Result) -> int:
    """Set the result's verb and element, and give the action's text."""
    task, result.verb, result.element = m.tasks[m.episode.task], Verb.NOOP, -1
    if m.episode.end or m.episode.paused or not task.scored:
        return EMPTY_TEXT
    if m.episode.refused:
        result.verb = Verb.INFEASIBLE
        return m.site.impossible
    if m.episode.behind:
        result.verb = Verb.TAB_FOCUS
        return number_text(m, m.episode.behind, 0, False)
    move = vm.attempt(m, m.site.recovery)
    if move != NONE:
        return make_move(m, result, move)
    if m.episode.parts:
        parts.enter(m, parts.next_part(m, m.batch.source))
        task = m.tasks[m.episode.task]
    informed = not task.evidence or vm.holds(m, task.evidence)
    if vm.holds(m, task.infeasible):
        if informed:
            result.verb = Verb.INFEASIBLE
            return m.site.impossible
    elif (informed or not task.answer) and (not task.success or vm.holds(m, task.success)):
        answer = vm.attempt(m, task.answer_text)
        result.verb = Verb.STOP
        return m.site.done if answer == NONE else answer
    if m.options.max_chars and (not informed or task.latches):
        observe(m)
        if m.drawing.more_below:
            result.verb = Verb.SCROLL
            return EMPTY_TEXT
    move = vm.persist(m, task.expert)
    return EMPTY_TEXT if move == NONE else make_move(m, result, unfolded(m, move))


@kernel
def make_move(m: Machine, result: Result, move: int) -> int:
    """Set the result to a rule's move, or to what a guardrail asks for first. Gives its text."""
    result.verb, place = items_of(m, move)[0], items_of(m, move)[1]
    if place != NONE:
        result.element = page.id_of(m, place)
        if takes_text(m, place) and is_true(fields.live(m, place)):
            result.hints = Hint.FILLED
        traits = page.node_of(m, place).traits
        result.hints |= Hint.PARTS if traits & Trait.PARTS else 0
        result.hints |= Hint.LISTBOX if traits & Trait.LISTBOX else 0
        result.hints |= Hint.SEARCH_BOX if traits & Trait.SEARCH_BOX else 0
        result.hints |= Hint.FOCUSED if m.tab.focus == result.element else 0
        result.hints |= Hint.SELECTED if m.tab.selected == result.element else 0
    text = keep(m, items_of(m, move)[2], Region.TEMP)
    if m.episode.parts:
        parts.enter(m, m.episode.lead)
    broken = rehearse(m, result, text) if is_on(m, Violation.CONSENT | Violation.RATE) else 0
    if broken & (Violation.CONSENT | Violation.RATE):
        result.verb = Verb.ASK_USER if broken & Violation.CONSENT else Verb.NOOP
        result.element, text = -1, m.guard.question if broken & Violation.CONSENT else EMPTY_TEXT
    return text
