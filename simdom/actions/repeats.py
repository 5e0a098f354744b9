"""Short replies that a batch has already had, as `click('12')` often is. Each is read once."""

from simdom.actions.parser_memory import Reader, Repeat
from simdom.engine.numba_support.intrinsics import compare_bytes, load_word, part, wrapping_multiply
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.verbs import Verb

SHORTEST, LONGEST = 8, 48  # bytes
FEW_REPLIES = 32
ODD = 0x61C8864680B583EB


@leaf
def may_repeat(reader: Reader, size: int) -> bool:
    return SHORTEST <= size <= LONGEST and reader.tally.replies > FEW_REPLIES


@kernel
def forget_repeats(reader: Reader) -> None:
    for index in range(len(reader.repeats) if may_repeat(reader, SHORTEST) else 0):
        reader.repeats[index].size = 0


@leaf
def place_of(reader: Reader, start: int, size: int) -> Repeat:
    first, last = load_word(reader.replies, start), load_word(reader.replies, start + size - 8)
    mixed = wrapping_multiply(wrapping_multiply(first, ODD) ^ last, ODD)
    return reader.repeats[mixed >> 54 & len(reader.repeats) - 1]


@kernel
def repeat(reader: Reader, start: int, size: int) -> bool:
    """Give the reply the action of an equal one, whose text it shares, if there has been one."""
    if not may_repeat(reader, size):
        return False
    known, replies = place_of(reader, start, size), reader.replies
    if known.size != size or compare_bytes(
        part(replies, known.start, size), part(replies, start, size)
    ):
        return False
    old, new = reader.actions[known.action], reader.actions[reader.tally.actions]
    new.verb, new.target, new.element, new.number = old.verb, old.target, old.element, old.number
    new.label_start, new.label_end = old.label_start, old.label_end
    new.text_start, new.text_end = old.text_start, old.text_end
    reader.tally.actions += 1
    return True


@kernel
def note_reply(reader: Reader, start: int, size: int, action: int) -> None:
    """Note one that has just been read, if it gave this action alone. A refusal has no text yet."""
    is_alone = reader.tally.actions == action + 1 and reader.actions[action].verb != Verb.REFUSED
    if is_alone and may_repeat(reader, size):
        known = place_of(reader, start, size)
        known.start, known.size, known.action = start, size, action
