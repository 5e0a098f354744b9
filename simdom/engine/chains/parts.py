"""The parts of a chain, which take turns in the episode's words for one task.

Between steps the lead is entered. Its guardrails and its user are the whole episode's.
"""

from simdom.engine.numba_support.intrinsics import copy, part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Record, Words
from simdom.engine.state.machine import Machine, Region

MOST_PARTS = 10
TASK_BITS, TASKS_A_WORD = 12, 5  # in `Episode.chain` and `Episode.chain_rest`


class Pin(Record):
    """A value that a part's draw must give: a variable, or a cell that is reached from it."""

    variable: int  # among the template's, counted from 1; 0 for no pin
    first: int  # the columns to follow, or -1
    second: int
    patience: int  # how many more draws may miss
    value: int  # None while any will do
    misses: int  # in a row


class Part(Record):
    """Its pins follow, on the user and on the answer before it. After those come its variables."""

    task: int
    draw: int  # the first of the seed's draws to try, and then the one that was taken
    paid: int
    waived: int
    goal: int  # as its template words it
    answer: int


USER_PIN, LINK_PIN = Part.words, Part.words + Pin.words
HEADER = Part.words + 2 * Pin.words


@leaf
def variable_words(m: Machine) -> Words:
    start = m.site.template_variables
    return part(m.words[Region.EPISODE], start, m.site.table_states - start)


@leaf
def place_of(m: Machine, number: int) -> int:
    return m.episode.first_part + number * (HEADER + len(variable_words(m)))


@leaf
def part_at(m: Machine, number: int) -> Part:
    return Part(m.words[Region.EPISODE], place_of(m, number))


@outlined
def enter(m: Machine, number: int) -> None:
    episode, words, own = m.episode, m.words[Region.EPISODE], variable_words(m)
    if number == episode.part:
        return
    left, entered = part_at(m, episode.part), part_at(m, number)
    left.paid, left.waived = episode.paid, episode.waived
    copy(words, place_of(m, episode.part) + HEADER, own)
    episode.part, episode.task = number, entered.task
    episode.paid, episode.waived = entered.paid, entered.waived
    copy(own, 0, part(words, place_of(m, number) + HEADER, len(own)))


@leaf
def own_goal(m: Machine) -> int:
    """The goal of the part that is entered."""
    return part_at(m, m.episode.part).goal if m.episode.parts else m.episode.goal


@leaf
def step_limit(m: Machine) -> int:
    """The task's own, whatever the simulator's is."""
    return m.episode.chain_steps if m.episode.parts else m.tasks[m.episode.task].max_steps


@kernel
def next_part(m: Machine, left_out: int) -> int:
    """The first that is neither finished nor in the mask, or else the last."""
    number = 0
    while number + 1 < m.episode.parts and (m.episode.finished | left_out) >> number & 1:
        number += 1
    return number
