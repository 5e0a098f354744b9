"""Drawing a chain's parts into one world, each after the one before.

A part's plan is its header, and then what its setup must leave as it is: a mask of columns for
each table, and a flag for each of the site's variables.
"""

from simdom.engine.browser.tabs import keep_variables
from simdom.engine.chains.parts import (
    HEADER,
    LINK_PIN,
    TASK_BITS,
    TASKS_A_WORD,
    USER_PIN,
    Pin,
    enter,
    part_at,
    place_of,
    variable_words,
)
from simdom.engine.chains.pins import is_met, pinned_value
from simdom.engine.codes import Fault, Question, Split
from simdom.engine.expressions import vm
from simdom.engine.expressions.lists import append
from simdom.engine.numba_support.intrinsics import copy, part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Words
from simdom.engine.state import tables
from simdom.engine.state.image import EXISTS
from simdom.engine.state.machine import Machine, Region, Start, allocate, fail
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    EMPTY_LIST,
    NONE,
    equal,
    is_text,
    is_true,
    items_of,
    keep,
    mix,
    pair,
)

DRAWS = 18  # of one part
LONG_DRAW = 6  # how many of them a draw counts for that searched in vain


@leaf
def plan_of(m: Machine, start: Start, number: int) -> Words:
    size = HEADER + len(m.tables) + m.site.template_variables - m.site.page_variables
    return part(m.plans, start.plan + number * size, size)


@kernel
def rewritten_columns(m: Machine, before: Words, table: int, offset: int) -> int:
    """What has been written of an overlay's row since the block was `before`, if it was there."""
    written, words = tables.written_at(m, offset), m.words[Region.EPISODE]
    if offset >= len(before):
        return written.columns if written.row <= m.tables[table].rows else 0
    mask = EXISTS if tables.Written(before, offset).alive != written.alive else 0
    for i in range(m.tables[table].width):
        if not equal(m, before[offset + tables.HEADER + i], words[offset + tables.HEADER + i]):
            mask |= 1 << i
    return mask


@kernel
def has_disturbed(m: Machine, before: Words, plan: Words) -> bool:
    """Whether a setup has changed what an earlier part rests on."""
    for table in range(len(m.tables)):
        offset = tables.state_of(m, table).latest if plan[HEADER + table] else 0
        while offset:
            if rewritten_columns(m, before, table, offset) & plan[HEADER + table]:
                return True
            offset = tables.written_at(m, offset).earlier
    first, flags = m.site.page_variables, HEADER + len(m.tables)
    for i in range(len(plan) - flags):
        if plan[flags + i] and not equal(m, before[first + i], m.words[Region.EPISODE][first + i]):
            return True
    return False


@kernel
def draw_once(m: Machine, before: Words, plan: Words) -> bool:
    """Whether the draw can stand in the chain. The user never refuses in one."""
    episode, task = m.episode, m.tasks[m.episode.task]
    own, place = part_at(m, episode.part), place_of(m, episode.part)
    episode.random = mix(mix(mix(task.salt, episode.seed), own.draw), episode.split % Split.UNSEEN)
    if not is_true(vm.run(m, task.begin)):
        fail(m, Fault.NO_DRAW_IN_THE_SPLIT)
    if not (is_met(m, place + USER_PIN) and is_met(m, place + LINK_PIN)):
        return False
    if has_disturbed(m, before, plan) or (task.grants and not is_true(vm.run(m, task.grants))):
        return False
    if episode.part + 1 < episode.parts:
        if task.infeasible and is_true(vm.quietly(m, task.infeasible)):
            return False
        if task.answer:
            own.answer = keep(m, vm.run(m, task.answer), Region.EPISODE)
            if own.answer == NONE:
                return False
    own.goal = keep(m, vm.run(m, task.goal), Region.EPISODE)
    keep_variables(m)
    return True


@outlined
def try_draw(m: Machine, before: Words, plan: Words) -> int:
    """Gives 0 if the draw stands, and otherwise how many of DRAWS it has used."""
    m.interpreter.fuel, m.interpreter.choices, m.tops[Region.TEMP] = vm.FUEL, 0, 0
    try:
        return 0 if draw_once(m, before, plan) else 1
    except Exception:
        pass
    fault = m.interpreter.fault
    if fault >= Fault.WORKSPACE:
        fail(m, fault)
    m.interpreter.fault = m.interpreter.depth = m.interpreter.moment = 0
    return LONG_DRAW if fault == Fault.NO_DRAW_IN_THE_SPLIT or fault == Fault.TOO_MUCH_WORK else 1


@kernel
def draw_part(m: Machine, plan: Words) -> bool:
    """No page is on show yet, so its region holds the block to go back to."""
    words, size, spent = m.words[Region.EPISODE], m.tops[Region.EPISODE], 0
    m.tops[Region.PAGE] = 0
    before = part(m.words[Region.PAGE], allocate(m, Region.PAGE, size), size)
    copy(before, 0, part(words, 0, size))
    while spent < DRAWS:
        cost, draw = try_draw(m, before, plan), part_at(m, m.episode.part).draw
        if not cost:
            return True
        copy(words, 0, before)
        m.tops[Region.EPISODE], part_at(m, m.episode.part).draw = size, draw + 1
        spent += cost
    return False


@kernel
def add_parts(m: Machine, start: Start) -> None:
    episode, words, own = m.episode, m.words[Region.EPISODE], variable_words(m)
    keep_variables(m)
    episode.first_part = allocate(m, Region.EPISODE, start.parts * (HEADER + len(own)))
    episode.parts, episode.lead = start.parts, start.lead
    for number in range(start.parts):
        copy(words, place_of(m, number), part(plan_of(m, start, number), 0, HEADER))
        copy(words, place_of(m, number) + HEADER, own)
        task = part_at(m, number).task
        episode.chain_steps += m.tasks[task].max_steps
        episode.chain_watched |= m.tasks[task].watched
        if number < TASKS_A_WORD:
            episode.chain |= task << TASK_BITS * number
        else:
            episode.chain_rest |= task << TASK_BITS * (number - TASKS_A_WORD)
    episode.task = part_at(m, 0).task


@kernel
def word_goal(m: Machine) -> int:
    """Gives the chain's goal, or the number of a part that cannot be worded in it."""
    wordings = secrets = EMPTY_LIST
    for number in range(m.episode.parts):
        enter(m, number)
        own, task = part_at(m, number), m.tasks[m.episode.task]
        answer = NONE if own.answer == NONE else vm.attempt(m, task.answer_text)
        wordings = append(m, wordings, pair(m, own.goal, answer))
        programs = items_of(m, task.secrets)
        for i in range(len(programs)):
            secrets = append(m, secrets, vm.quietly(m, programs[i]))
    return ask(m, Question.CHAIN_GOAL, wordings, secrets)


@kernel
def draw_parts(m: Machine, start: Start) -> int:
    """Gives the number of the first part that cannot be drawn, or -1."""
    words, user, answer = m.words[Region.EPISODE], NONE, NONE
    for number in range(start.parts):
        enter(m, number)
        place = place_of(m, number)
        Pin(words, place + USER_PIN).value, Pin(words, place + LINK_PIN).value = user, answer
        if not draw_part(m, plan_of(m, start, number)):
            return number
        if Pin(words, place + USER_PIN).variable:
            user = pinned_value(m, place + USER_PIN)
        answer = part_at(m, number).answer
    goal = word_goal(m)
    if not is_text(goal):
        return goal
    m.episode.goal = keep(m, goal, Region.EPISODE)
    return -1


@outlined
def set_up_chain(m: Machine, start: Start) -> None:
    """Leaves the first part entered. One that cannot be drawn leaves an episode with no task."""
    episode = m.episode
    add_parts(m, start)
    unfit = draw_parts(m, start)
    enter(m, 0)
    if unfit >= 0:
        episode.task = episode.parts = episode.chain = episode.chain_rest = 0
        episode.finished = -1 - unfit
