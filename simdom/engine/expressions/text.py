"""Text as UTF-8: measuring, joining, trimming and writing numbers."""

from enum import IntEnum

from simdom.engine.expressions.lists import bounds
from simdom.engine.numba_support.intrinsics import (
    compare_bytes,
    copy,
    count_ones,
    padded,
    part,
    store_word,
    trailing_zeros,
)
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.lanes import (
    LANES,
    find_pairs,
    lanes_between,
    lower_lanes,
    ordinary_lanes,
)
from simdom.engine.numba_support.spans import Bytes, Words
from simdom.engine.state.image import NUMERALS
from simdom.engine.state.machine import Machine, Region, spend
from simdom.engine.state.values import (
    NONE,
    Tag,
    bytes_of,
    items_of,
    length_of,
    new_text,
    offset_of,
    put_last,
    region_of,
    subtext,
    text_from,
)

SPACE, NEWLINE, ZERO, MINUS, POINT, COMMA = b" \n0-.,"
APOSTROPHE, QUOTE, BACKSLASH = b"'\"\\"
OPENER, CLOSER, BAR, EQUALS, NUMBER_SIGN, PARENTHESIS = b"[]|=#("
LETTER_A, LETTER_Z = b"az"
NUMBER_ROOM = 32
EACH_BYTE = 0x0101010101010101
FOLDED_BITS = 21


class Letter(IntEnum):
    """In the table of letters, these lie above the one or two code points that each folds to."""

    PRINTABLE = 1 << 42
    SPACE = 1 << 43
    WORD = 1 << 44
    IDEOGRAPH = 1 << 45
    IGNORED = 1 << 46
    CASELESS = 1 << 47


@leaf
def letter(letters: Words, point: int) -> int:
    return letters[point] if point < len(letters) else 0


@leaf
def starts_character(byte: int) -> bool:
    return byte & 0xC0 != 0x80


@leaf
def is_html_space(byte: int) -> bool:
    return byte == SPACE or (9 <= byte <= 13 and byte != 11)


@leaf
def decode(source: Bytes, position: int) -> tuple[int, int]:
    """The code point at `position`, and where the next starts."""
    lead = source[position]
    if lead < 0x80:
        return lead, position + 1
    size = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    point = lead & 0x7F >> size
    for i in range(1, size):
        point = point << 6 | source[position + i] & 0x3F
    return point, position + size


@kernel
def characters(source: Bytes) -> int:
    count, lanes = len(source), padded(source)
    for start in range(0, len(source), LANES):
        within = (1 << min(len(source) - start, LANES)) - 1
        count -= count_ones(lanes_between(lanes, start, 0x80, 0xBF) & within)
    return count


@kernel
def skip(source: Bytes, position: int, count: int) -> int:
    """Where the text is `count` characters on from `position`, or its end."""
    while count > 0 and position < len(source):
        position, count = decode(source, position)[1], count - 1
    return position


@kernel
def substring(m: Machine, text: int, start: int, end: int) -> int:
    source = bytes_of(m, text)
    spend(m, len(source) >> 4)
    count = characters(source)
    start, end = bounds(start, end, count)
    if count == len(source):
        return subtext(text, start, end)
    first = skip(source, 0, start)
    return subtext(text, first, skip(source, first, end - start))


@kernel
def find_text(m: Machine, text: int, piece: int, start: int) -> int:
    """Where a piece that is not empty next begins, from `start` on, or -1."""
    source, sought, first = m.bytes[region_of(text)], bytes_of(m, piece), offset_of(text)
    gap = len(sought) - 1
    position, end = first + start, first + length_of(text) - gap
    while position < end:
        found = find_pairs(source, position, sought[0], gap, sought[gap])
        position += trailing_zeros(found | 1 << LANES)
        if found and position < end:
            if gap < 2 or not compare_bytes(part(source, position, len(sought)), sought):
                return position - first
            spend(m, 1 + (len(sought) >> 6))
            position += 1
    return -1


@leaf
def has_text(m: Machine, text: int, piece: int) -> bool:
    return length_of(piece) == 0 or find_text(m, text, piece, 0) >= 0


@kernel
def join(m: Machine, separator: int, texts: int) -> int:
    items = items_of(m, texts)
    if len(items) == 1:
        return items[0]
    spend(m, len(items))
    total = length_of(separator) * max(len(items) - 1, 0)
    for i in range(len(items)):
        total += length_of(items[i])
    result = new_text(m, total)
    position = offset_of(result)
    for i in range(len(items)):
        if i and length_of(separator):
            position = put_last(m, Region.TEMP, position, separator)
        position = put_last(m, Region.TEMP, position, items[i])
    return result


@kernel
def collapse(source: Bytes) -> int:
    """Make each run of white space one space, in place. Gives the new length."""
    length = i = 0
    while i < len(source):
        end = ordinary_run(source, i) if source[i] != SPACE else i
        if end > i:
            if length < i:
                copy(source, length, part(source, i, end - i))
            length, i = length + end - i, end
            continue
        byte = SPACE if is_html_space(source[i]) else source[i]
        if byte != SPACE or length == 0 or source[length - 1] != SPACE:
            source[length] = byte
            length += 1
        i += 1
    return length


@kernel
def tidy(m: Machine, text: int) -> int:
    """The text as a browser shows it."""
    if text >> 60 == Tag.PLAIN:
        return text
    result, target, end = text, bytes_of(m, text), length_of(text)
    if ordinary_run(target, 0) < end:
        result = text_from(m, target)
        target = bytes_of(m, result)
        end = collapse(target)
    start = int(end > 0 and target[0] == SPACE)
    return subtext(result, start, end - (end > start and target[end - 1] == SPACE))


@leaf
def is_reserved(point: int, previous: int, starts_line: bool, in_run: bool) -> bool:
    """Whether bare text needs a backslash before it. `in_run` text shares its line with marks."""
    if starts_line and (point == NUMBER_SIGN or point == PARENTHESIS or point == BAR):
        return True
    if in_run and (point == BAR or (point == EQUALS and previous == SPACE)):
        return True
    return point == OPENER or point == CLOSER or point == BACKSLASH


@leaf
def next_special(source: Bytes, position: int, end: int) -> int:
    """Pass what `ordinary_lanes` does, up to `end`. The source must go on for a little past it."""
    count = LANES
    while count == LANES and position < end:
        count = ordinary_lanes(source, position)
        position += count
    return min(position, end)


@leaf
def ordinary_run(source: Bytes, position: int) -> int:
    """As `next_special`, for a text's own bytes."""
    return next_special(padded(source), position, len(source))


@kernel
def is_plain(m: Machine, text: int) -> bool:
    """Whether tidying and quoting leave it as it is, whatever stands beside it."""
    source, start = m.bytes[region_of(text)], offset_of(text)
    position, end = start, start + length_of(text)
    if start == end or source[start] == SPACE or source[end - 1] == SPACE:
        return False
    if not is_reserved(source[start], SPACE, True, False):
        position = next_special(source, start, end)
    while position < end:
        previous = source[position - 1] if position > start else SPACE
        point, after = decode(source, position)
        if point == APOSTROPHE or point == QUOTE or not letter(m.letters, point) & Letter.PRINTABLE:
            return False
        if is_reserved(point, previous, position == start, True):
            return False
        if point == SPACE and source[after] == SPACE:
            return False
        position = after if source[after] >= 0x80 else next_special(source, after, end)
    return True


@leaf
def classified(m: Machine, text: int) -> int:
    """The text, marked if it is plain, so that no drawing of it need look again."""
    if text >> 60 == Tag.TEXT and is_plain(m, text):
        return text + (Tag.PLAIN - Tag.TEXT << 60)
    return text


@kernel
def lowered(m: Machine, source: Bytes) -> int:
    """A copy with its ASCII letters in lower case."""
    text = text_from(m, source)
    for start in range(0, len(source), LANES):  # the last lanes run on into the region's spare room
        lower_lanes(m.bytes[Region.TEMP], offset_of(text) + start)
    return text


@kernel
def parse_digits(source: Bytes) -> int:
    """None unless the text is 1 to 17 ASCII digits."""
    if not 0 < len(source) < 18:
        return NONE
    number = 0
    for i in range(len(source)):
        if not 0 <= source[i] - ZERO <= 9:
            return NONE
        number = number * 10 + source[i] - ZERO
    return number


@kernel
def parse_cents(source: Bytes) -> int:
    """None unless the text is up to 15 digits, and perhaps a point and two more."""
    has_cents = len(source) > 3 and source[len(source) - 3] == POINT
    size = len(source) - 3 * has_cents
    whole = parse_digits(part(source, 0, size)) if size <= 15 else NONE
    cents = parse_digits(part(source, size + 1, 2)) if has_cents else 0
    return NONE if whole == NONE or cents == NONE else whole * 100 + cents


@kernel
def write_number(target: Bytes, position: int, number: int, decimals: int, grouped: bool) -> int:
    """Write `number` with a point before its last `decimals` digits. Gives the end."""
    if number < 0:
        target[position] = MINUS
        position, number = position + 1, -number
    digits, power = 1, 10
    while number >= power or digits <= decimals:
        digits, power = digits + 1, power * 10
    end = position + digits + (decimals > 0) + ((digits - decimals - 1) // 3 if grouped else 0)
    position = end
    for digit in range(digits):
        if digit == decimals and decimals:
            position -= 1
            target[position] = POINT
        elif grouped and digit > decimals and (digit - decimals) % 3 == 0:
            position -= 1
            target[position] = COMMA
        position -= 1
        target[position] = ZERO + number % 10
        number //= 10
    return end


@kernel
def number_text(m: Machine, number: int, decimals: int, grouped: bool) -> int:
    result = new_text(m, NUMBER_ROOM)
    if not decimals and 0 <= number < (1000 if grouped else NUMERALS):
        store_word(bytes_of(m, result), 0, m.numerals[number])
        length = m.numerals[number] >> 56
    else:
        length = write_number(bytes_of(m, result), 0, number, decimals, grouped)
    return subtext(result, 0, length) + (Tag.PLAIN - Tag.TEXT << 60)
