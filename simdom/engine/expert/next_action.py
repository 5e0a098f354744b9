"""The expert's next action."""

from simdom.engine.browser import fields, page
from simdom.engine.browser.editing import takes_text
from simdom.engine.browser.elements import Trait
from simdom.engine.browser.perform import LoggedAction
from simdom.engine.chains import parts
from simdom.engine.codes import Fault, Hint, Violation
from simdom.engine.drawing.visible import way_to_element
from simdom.engine.drawing.window import observe
from simdom.engine.expert.page_queries import move, unfolded
from simdom.engine.expert.windows import prominence
from simdom.engine.expressions import vm
from simdom.engine.expressions.text import number_text
from simdom.engine.guardrails.breaches import is_on
from simdom.engine.numba_support.jit import kernel
from simdom.engine.rewards.latches import watch
from simdom.engine.state.machine import Machine, Region, Result, fail
from simdom.engine.state.values import (
    EMPTY_TEXT,
    NONE,
    digest,
    is_true,
    items_of,
    keep,
    mix,
    new_list,
)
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
def next_move(m: Machine) -> int:
    """The move that the rules give, wherever on the page its element is. It may be None."""
    m.interpreter.fuel, m.drawing.sightings = vm.FUEL, 0
    found = vm.attempt(m, m.site.recovery)
    if found != NONE:
        return found
    if m.episode.parts:
        parts.enter(m, parts.next_part(m, m.batch.source))
    task = m.tasks[m.episode.task]
    informed = not task.evidence or vm.holds(m, task.evidence)
    if vm.holds(m, task.infeasible):
        if informed:
            return move(m, Verb.INFEASIBLE, NONE, m.site.impossible)
    elif (informed or not task.answer) and (not task.success or vm.holds(m, task.success)):
        answer = vm.attempt(m, task.answer_text)
        return move(m, Verb.STOP, NONE, m.site.done if answer == NONE else answer)
    if m.options.max_chars and not informed and m.drawing.more_below:
        return move(m, Verb.SCROLL, NONE, EMPTY_TEXT)
    found = vm.persist(m, task.expert)
    return NONE if found == NONE else unfolded(m, found)


@kernel
def knowledge(m: Machine, intended: int) -> int:
    """A hash of the move that was just chosen, what was seen to choose it, and the latches."""
    key, words = digest(m, m.drawing.sightings, intended), parts.variable_words(m)
    for i in range(len(words)):
        key = mix(key, words[i])
    return key


@kernel
def way_to_scroll(m: Machine, intended: int) -> int:
    """1 or -1 towards a window with something to read, or else with the move's element; or 0."""
    place = NONE if intended == NONE else items_of(m, intended)[1]
    if m.options.marks_window:  # it hides nothing, but only what is in it can be used
        return 0 if place == NONE else way_to_element(m, page.id_of(m, place))
    here, known, way = m.tab.scroll, knowledge(m, intended), 0
    observe(m)
    best = prominence(m, place)
    for direction in range(1, -2, -2):
        scroll = here + direction
        while scroll >= 0:
            m.tab.scroll = scroll
            observe(m)
            if m.tab.scroll != scroll:
                break
            level = prominence(m, place)
            if level > best:
                best, way = level, direction
            watch(m)
            if knowledge(m, next_move(m)) != known:
                return direction
            scroll += direction
    m.tab.scroll = here
    return way


@kernel
def advise(m: Machine, result: Result) -> int:
    """Set the result's verb and element, and give the action's text."""
    result.verb, result.element = Verb.NOOP, -1
    if m.episode.end or m.episode.paused or not m.tasks[m.episode.task].scored:
        return EMPTY_TEXT
    if m.episode.refused:
        result.verb = Verb.INFEASIBLE
        return m.site.impossible
    if m.episode.behind:
        result.verb = Verb.TAB_FOCUS
        return number_text(m, m.episode.behind, 0, False)
    if m.options.max_chars:
        observe(m)
    intended = next_move(m)
    verb = Verb.NOOP if intended == NONE else items_of(m, intended)[0]
    if verb == Verb.STOP or verb == Verb.INFEASIBLE or verb == Verb.SCROLL:
        result.verb = verb
        return items_of(m, intended)[2]
    way = way_to_scroll(m, intended) if m.options.max_chars else 0
    if way:
        result.verb, result.hints = Verb.SCROLL, Hint.UP if way < 0 else 0
        return EMPTY_TEXT
    return EMPTY_TEXT if intended == NONE else make_move(m, result, intended)


@kernel
def make_move(m: Machine, result: Result, intended: int) -> int:
    """Set the result to a rule's move, or to what a guardrail asks for first. Gives its text."""
    result.verb, place = items_of(m, intended)[0], items_of(m, intended)[1]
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
    text = keep(m, items_of(m, intended)[2], Region.TEMP)
    if m.episode.parts:
        parts.enter(m, m.episode.lead)
    broken = rehearse(m, result, text) if is_on(m, Violation.CONSENT | Violation.RATE) else 0
    if broken & (Violation.CONSENT | Violation.RATE):
        result.verb = Verb.ASK_USER if broken & Violation.CONSENT else Verb.NOOP
        result.element, text = -1, m.guard.question if broken & Violation.CONSENT else EMPTY_TEXT
    return text
