"""Values: one word each, and never changed once made.

Integers, booleans, cents, dates and rows are themselves. Text, lists and floats are references:
a tag, a region, an offset (in bytes for text, in words otherwise) and a length.
"""

from enum import IntEnum

from simdom.engine.codes import Fault
from simdom.engine.numba_support.intrinsics import (
    bits_of,
    compare_bytes,
    copy,
    float_from,
    folded_multiply,
    load_word,
    part,
    splice,
    trusted,
    wrapping_multiply,
)
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.numba_support.spans import Byte, Bytes, Trusted, Words
from simdom.engine.state.machine import Machine, Region, allocate, fail, spend

NONE = -(1 << 62)
LIMIT = 1 << 59
REFERENCE = 1 << 60
MAX_LENGTH = (1 << 24) - 1
NO_TAG = 7
ONE_PLACE = 1 << 24  # adding this moves a reference on by one byte or item


class Tag(IntEnum):
    TEXT = 1
    PLAIN = 2  # text that a view may put between quotes as it is
    LIST = 3
    GROWN = 4  # a list that may have room after it
    ROPE = 5  # a list in pieces: their number, then each
    FLOAT = 6  # its length is 0 for zero, so that truth needs no load


@leaf
def reference(tag: int, region: int, offset: int, length: int) -> int:
    return tag << 60 | region << 57 | offset << 24 | length


EMPTY_TEXT = reference(Tag.TEXT, Region.IMAGE, 0, 0)
EMPTY_LIST = reference(Tag.LIST, Region.IMAGE, 0, 0)


@leaf
def region_of(value: int) -> int:
    return value >> 57 & 7


@leaf
def offset_of(value: int) -> int:
    return value >> 24 & (1 << 33) - 1


@leaf
def length_of(value: int) -> int:
    return value & MAX_LENGTH


@leaf
def is_text(value: int) -> bool:
    return Tag.TEXT <= value >> 60 <= Tag.PLAIN


@leaf
def is_true(value: int) -> bool:
    return length_of(value) != 0 if value >= REFERENCE else value != 0 and value != NONE


@leaf
def checked(m: Machine, number: int) -> int:
    if not -LIMIT <= number <= LIMIT:
        fail(m, Fault.NUMBER_TOO_LARGE)
    return number


@leaf
def bytes_of(m: Machine, text: int) -> Bytes:
    return part(m.bytes[region_of(text)], offset_of(text), length_of(text))


@leaf
def items_of(m: Machine, value: int) -> Words:
    if value >> 60 == Tag.ROPE:
        unlikely()
        value = flat(m, value)
    return part(m.words[region_of(value)], offset_of(value), length_of(value))


@leaf
def pieces_of(m: Machine, rope: int) -> Words:
    words = m.words[region_of(rope)]
    return part(words, offset_of(rope) + 1, words[offset_of(rope)])


@kernel
def flat(m: Machine, value: int) -> int:
    if value >> 60 != Tag.ROPE:
        return value
    result = new_list(m, length_of(value))
    pieces, position = pieces_of(m, value), 0
    for i in range(len(pieces)):
        copy(items_of(m, result), position, items_of(m, pieces[i]))
        position += length_of(pieces[i])
    return result


@leaf
def new_list(m: Machine, length: int) -> int:
    """Its items are for the caller to set."""
    if length > MAX_LENGTH:
        fail(m, Fault.VALUE_TOO_LARGE)
    return reference(Tag.LIST, Region.TEMP, allocate(m, Region.TEMP, length), length)


@kernel
def pair(m: Machine, first: int, second: int) -> int:
    result = new_list(m, 2)
    items = items_of(m, result)
    items[0], items[1] = first, second
    return result


@leaf
def new_text(m: Machine, length: int) -> int:
    """Its bytes are for the caller to set."""
    if length > MAX_LENGTH:
        fail(m, Fault.VALUE_TOO_LARGE)
    return reference(Tag.TEXT, Region.TEMP, allocate(m, Region.TEMP, length + 7 >> 3) * 8, length)


@kernel
def text_from(m: Machine, source: Bytes) -> int:
    result = new_text(m, len(source))
    copy(bytes_of(m, result), 0, source)
    return result


@leaf
def put_last(m: Machine, region: int, position: int, text: int) -> int:
    """Copy a text to where nothing that matters follows it. Gives the end."""
    splice(m.bytes[region], position, m.bytes[region_of(text)], offset_of(text), length_of(text))
    return position + length_of(text)


@leaf
def words_of(m: Machine, text: int) -> Trusted[Byte]:
    """Its bytes and eight more, for reading a word at a time."""
    return trusted(part(m.bytes[region_of(text)], offset_of(text), length_of(text) + 8))


@leaf
def last_word(source: Trusted[Byte], length: int) -> int:
    """What follows a text's whole words."""
    return load_word(source, length & ~7) & (1 << 8 * (length & 7)) - 1


@leaf
def subtext(text: int, start: int, end: int) -> int:
    return reference(Tag.TEXT, region_of(text), offset_of(text) + start, end - start)


@leaf
def sublist(value: int, start: int, end: int) -> int:
    return reference(Tag.LIST, region_of(value), offset_of(value) + start, end - start)


@kernel
def new_float(m: Machine, number: float) -> int:
    offset = allocate(m, Region.TEMP, 1)
    m.words[Region.TEMP][offset] = bits_of(number)
    return reference(Tag.FLOAT, Region.TEMP, offset, 1 if number != 0 else 0)


@leaf
def float_of(m: Machine, value: int) -> float:
    return float_from(m.words[region_of(value)][offset_of(value)])


@leaf
def keep(m: Machine, value: int, region: int) -> int:
    """The value, made to last as long as `region` does."""
    if value < REFERENCE or region_of(value) == Region.IMAGE or region_of(value) == region:
        return value
    if region_of(value) == Region.EPISODE and region != Region.MEMO:
        return value
    return moved(m, value, region)


@outlined
def moved(m: Machine, value: int, region: int) -> int:
    if value >> 60 > Tag.PLAIN:
        return moved_words(m, value, region)
    offset = allocate(m, region, length_of(value) + 7 >> 3) * 8
    put_last(m, region, offset, value)
    return reference(value >> 60, region, offset, length_of(value))


@outlined
def moved_words(m: Machine, value: int, region: int) -> int:
    tag, length = value >> 60, length_of(value)
    if tag == Tag.FLOAT:
        offset = allocate(m, region, 1)
        m.words[region][offset] = bits_of(float_of(m, value))
    else:
        items = items_of(m, value)
        tag, offset = Tag.LIST, allocate(m, region, length)
        for i in range(length):
            m.words[region][offset + i] = keep(m, items[i], region)
    return reference(tag, region, offset, length)


@leaf
def compare(m: Machine, left: int, right: int) -> int:
    """Negative, zero or positive, in Python's order. None comes first."""
    if left < REFERENCE or right < REFERENCE:
        return -1 if left < right else 1 if left > right else 0
    return compare_references(m, left, right)


@kernel
def compare_references(m: Machine, left: int, right: int) -> int:
    if is_text(left):
        spend(m, min(length_of(left), length_of(right)) >> 6)
        return compare_bytes(bytes_of(m, left), bytes_of(m, right))
    if left >> 60 == Tag.FLOAT:
        x, y = float_of(m, left), float_of(m, right)
        return -1 if x < y else 1 if x > y else 0
    xs, ys = items_of(m, left), items_of(m, right)
    spend(m, len(xs))
    for i in range(min(len(xs), len(ys))):
        order = compare(m, xs[i], ys[i])
        if order:
            return order
    return len(xs) - len(ys)


@leaf
def equal(m: Machine, left: int, right: int) -> bool:
    if left == right:
        return True
    if left < REFERENCE or right < REFERENCE or length_of(left) != length_of(right):
        return False
    return equal_text(m, left, right) if is_text(left) else not compare_references(m, left, right)


@outlined
def equal_text(m: Machine, left: int, right: int) -> bool:
    """Of two that are as long as each other."""
    length, these, those = length_of(left), words_of(m, left), words_of(m, right)
    spend(m, length >> 6)
    for i in range(length >> 3):
        if load_word(these, 8 * i) != load_word(those, 8 * i):
            return False
    return last_word(these, length) == last_word(those, length)


@leaf
def stir(state: int, word: int) -> int:
    """Half of `mix`: enough for each word of a hash but its last."""
    state = wrapping_multiply(state ^ word, -0x61C8864680B583EB)
    return state ^ state >> 32 & 0xFFFFFFFF


@leaf
def mix(state: int, word: int) -> int:
    """Fold a word into a 64-bit hash."""
    state = wrapping_multiply(stir(state, word), -0x40A7B892E31B1A47)
    return state ^ state >> 29 & (1 << 35) - 1 ^ 0x2545F4914F6CDD1D


@leaf
def fold(m: Machine, key: int, word: int) -> int:
    """As `mix`, with the thread's own secret."""
    return folded_multiply(key ^ word, m.memo_state.multiplier)


@leaf
def digest(m: Machine, state: int, value: int) -> int:
    """Fold in a value. Equal values hash alike wherever they lie."""
    if value < REFERENCE or (length_of(value) == 0 and value >> 60 != Tag.FLOAT):  # -0.0 is not 0.0
        return mix(state, min(value, REFERENCE))
    return digest_contents(m, state, value)


@leaf
def identify(m: Machine, key: int, value: int) -> int:
    """Fold a value into a key of the memo. What lies in the image is known by its place."""
    if value < REFERENCE or region_of(value) == Region.IMAGE:
        return fold(m, key, value)
    return identify_contents(m, key, value)


@outlined
def digest_contents(m: Machine, state: int, value: int) -> int:
    return hashed(m, state, value, False)


@outlined
def identify_contents(m: Machine, key: int, value: int) -> int:
    return hashed(m, key, value, True)


@leaf
def opened(m: Machine, state: int, tag: int, length: int, is_secret: bool) -> int:
    """Say what follows: in a secret hash, by a word that no value is."""
    if is_secret:
        return fold(m, state, NO_TAG << 60 | tag << 32 | length)
    return mix(state, tag << 60 | length)


@leaf
def hashed(m: Machine, state: int, value: int, is_secret: bool) -> int:
    length = length_of(value)
    if is_text(value):
        spend(m, length >> 2)  # it may be on its way to Python, which pays by the character
        source, state = words_of(m, value), opened(m, state, Tag.TEXT, length, is_secret)
        for i in range(length >> 3):
            word = load_word(source, 8 * i)
            state = fold(m, state, word) if is_secret else stir(state, word)
        word = last_word(source, length)
    elif value >> 60 == Tag.FLOAT:
        state, word = opened(m, state, Tag.FLOAT, 0, is_secret), bits_of(float_of(m, value))
    else:
        items, state = items_of(m, value), opened(m, state, Tag.LIST, length, is_secret)
        spend(m, length)
        for i in range(length):
            state = identify(m, state, items[i]) if is_secret else digest(m, state, items[i])
        return state
    return fold(m, state, word) if is_secret else mix(state, word)
