"""Results that all episodes share, and questions for Python.

Only pure functions of their keys are remembered, so a hit and a miss give the same episode.
Keys are hashes with a thread's own random secrets, so no policy can make two of them collide.
"""

from enum import IntEnum

from simdom.engine.codes import Fault, Question
from simdom.engine.expressions.text import classified
from simdom.engine.numba_support.intrinsics import (
    invoke,
)
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.state.machine import SPARE, Machine, Region, fail
from simdom.engine.state.values import (
    NONE,
    REFERENCE,
    Tag,
    fold,
    identify,
    is_text,
    items_of,
    keep,
    length_of,
)

MISSING = NONE + 1  # no value is this; the host gives MISSING + a Fault when it has no answer


class Purpose(IntEnum):
    """Keeps apart the keys of different results. A drawing's key starts from its own place."""

    CALLBACK = -1
    FUNCTION = -2
    SEARCH = -3
    DATE = -4
    TERMS = -5


@leaf
def slot_for(m: Machine, key: int) -> int:
    mask = len(m.memo) - 2
    slot = key >> 40 & mask
    while m.memo[slot] and m.memo[slot] != key:
        slot = slot + 2 & mask
    return slot


@leaf
def recall(m: Machine, key: int) -> int:
    slot = slot_for(m, key | 1)
    return m.memo[slot + 1] if m.memo[slot] else MISSING


@kernel
def words_needed(m: Machine, value: int) -> int:
    if value < REFERENCE:
        return 0
    if is_text(value) or value >> 60 == Tag.FLOAT:
        return length_of(value) // 8 + 1
    items = items_of(m, value)
    total = len(items)
    for i in range(len(items)):
        if items[i] >= REFERENCE:
            total += words_needed(m, items[i])
    return total


@kernel
def remember(m: Machine, key: int, value: int) -> int:
    room = len(m.words[Region.MEMO]) - SPARE - m.tops[Region.MEMO]
    if m.memo_state.entries * 3 < len(m.memo) and words_needed(m, value) <= room:
        value = keep(m, classified(m, value), Region.MEMO)
        slot = slot_for(m, key | 1)
        m.memo[slot], m.memo[slot + 1] = key | 1, value
        m.memo_state.entries += 1
    return value


@leaf
def forget_if_full(m: Machine) -> None:
    """Only between turns, when nothing refers to what is remembered."""
    crowded = m.memo_state.entries * 4 >= len(m.memo)
    if crowded or m.tops[Region.MEMO] * 8 > len(m.words[Region.MEMO]) * 7:
        for i in range(len(m.memo)):
            m.memo[i] = 0
        m.memo_state.entries = 0
        m.tops[Region.MEMO] = 0


@leaf
def new_key(m: Machine, purpose: int) -> int:
    return fold(m, m.memo_state.seed, purpose)


@kernel
def ask(m: Machine, question: int, first: int, second: int) -> int:
    key = 0
    if question < Question.PROBED:
        key = identify(
            m, identify(m, fold(m, new_key(m, Purpose.CALLBACK), question), first), second
        )
        known = recall(m, key)
        if known != MISSING:
            return known
    unlikely()
    m.memo_state.host_answer = (
        MISSING + Fault.INTERRUPTED
    )  # a signal can end a callback before its first line
    invoke(m.host, question, first, second)
    answer = m.memo_state.host_answer
    if MISSING < answer <= MISSING + Fault.INTERRUPTED:
        fail(m, answer - MISSING)
    return remember(m, key, answer) if key else answer
