"""Text as Playwright tidies it, and as it quotes it for YAML."""

from simdom.engine.drawing.aria.tokens import MARK
from simdom.engine.expressions.text import (
    APOSTROPHE,
    BACKSLASH,
    POINT,
    QUOTE,
    SPACE,
    ZERO,
    decode,
)
from simdom.engine.expressions.urls import HASH, hex_digit
from simdom.engine.numba_support.intrinsics import (
    copy,
    load_word,
    part,
    splice,
    store_word,
    trusted,
)
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.lanes import LANES, yaml_lanes
from simdom.engine.numba_support.spans import Bytes


def word(text: bytes) -> int:
    return int.from_bytes(text, "little")


COLON, PLUS, MINUS, TILDE, BACKTICK, OPEN_BRACE, CLOSE_BRACE = b":+-~`{}"
LETTER_B, LETTER_E, LETTER_O, LETTER_U, LETTER_X = b"beoux"
ZERO_WIDTH_SPACE, SOFT_HYPHEN, NEXT_LINE = 0x200B, 0xAD, 0x85
SHORT_ESCAPES = word(b"btn\0fr")  # from backspace on
RESERVED = sum(1 << byte - SPACE for byte in b" -&*],?!>@\"'#%[")  # at the start of a value
BAR = ord("|")
LOWER = word(b" " * 7)
INFINITY = word(b"Infinity")
Y, N, YES, NO, ON, OFF = map(word, (b"y", b"n", b"yes", b"no", b"on", b"off"))
TRUE, FALSE, NULL, INF, NAN = map(word, (b"true", b"false", b"null", b".inf", b".nan"))


@leaf
def is_space(point: int) -> bool:
    """As JavaScript has it."""
    if point < 0x1680:
        return point == SPACE or 9 <= point <= 13 or point == 0xA0
    is_wide = point == 0x1680 or 0x2000 <= point <= 0x200A or point == 0x3000
    return is_wide or point >> 1 == 0x1014 or point == 0x202F or point == 0x205F or point == 0xFEFF


@leaf
def tidy(out: Bytes, read: int, write: int, start: int) -> tuple[int, int, bool]:
    """Move the text at `read` back to `write`, the end of one that begins at `start`.

    White space is collapsed. Gives where both end, and whether it has a special sign.
    """
    is_special = False
    while True:
        is_spaced = write == start or out[write - 1] == SPACE
        count = 0 if is_spaced and out[read] == SPACE else yaml_lanes(out, read)
        if write != read:
            copy(out, write, part(out, read, count))
        read, write = read + count, write + count
        if out[read] == MARK:
            return read, write, is_special
        point, after = decode(out, read)
        if is_space(point):
            if write > start and out[write - 1] != SPACE:
                out[write] = SPACE
                write += 1
        elif point != ZERO_WIDTH_SPACE and point != SOFT_HYPHEN:
            is_special |= point < 0xA0
            for at in range(read, after):
                out[write] = out[at]
                write += 1
        read = after


@kernel
def has_syntax(text: Bytes, is_name: bool) -> bool:
    """Whether YAML would misread something in it. A name is already in JSON's quotes."""
    at, previous = 0, 0
    while at < len(text):
        point, after = decode(text, at)
        if point == BACKTICK or point == OPEN_BRACE or point == CLOSE_BRACE or 0x7F <= point < 0xA0:
            return True
        if (previous == COLON and is_space(point)) or (point == HASH and is_space(previous)):
            return True
        is_control = (point < SPACE and point != 9) or point >> 1 == 0x1014
        if not is_name and (is_control or (at == 0 and is_space(point))):
            return True
        at, previous = after, point
    return not is_name and (previous == COLON or is_space(previous))


@leaf
def past_digits(text: Bytes, at: int, base: int) -> int:
    while at < len(text):
        digit = text[at] - ZERO
        if not (0 <= digit < min(base, 10) or (base == 16 and 0 <= (text[at] | 32) - 97 < 6)):
            break
        at += 1
    return at


@kernel
def is_number(text: Bytes) -> bool:
    """As JavaScript reads one that has no minus."""
    letter = text[1] | 32 if len(text) > 2 and text[0] == ZERO else 0
    if letter == LETTER_X or letter == LETTER_O or letter == LETTER_B:
        base = 16 if letter == LETTER_X else 8 if letter == LETTER_O else 2
        return past_digits(text, 2, base) == len(text)
    first = 1 if text[0] == PLUS else 0
    at = past_digits(text, first, 10)
    if at < len(text) and text[at] == POINT:
        at, first = past_digits(text, at + 1, 10), first + 1
    if at == first:
        return False
    if at + 1 < len(text) and text[at] | 32 == LETTER_E:
        first = at + 1 + (text[at + 1] == PLUS or text[at + 1] == MINUS)
        return first < past_digits(text, first, 10) == len(text)
    return at == len(text)


@leaf
def is_keyword(out: Bytes, low: int, high: int) -> bool:
    is_signed = out[low] == PLUS
    letters, size = load_word(out, low + is_signed), high - low - is_signed
    if size > 5:
        return size == 8 and letters == INFINITY
    small = (letters | LOWER) & (1 << 8 * size) - 1
    if is_signed or small == INF or small == NAN:
        return small == INF or small == NAN
    if size == 1:
        return small == Y or small == N or out[low] == TILDE
    is_switch = small == YES or small == NO or small == ON or small == OFF
    return is_switch or small == TRUE or small == FALSE or small == NULL


@kernel
def write_escaped(out: Bytes, position: int, text: Bytes, is_name: bool, doubled: bool) -> int:
    """In double quotes. Unlike Playwright, it escapes whatever may be read as a line's end."""
    out[position] = QUOTE
    position, at = position + 1, 0
    while at < len(text):
        point, after = decode(text, at)
        is_break = point >> 1 == 0x1014 or point == NEXT_LINE
        if point < SPACE or is_break or (not is_name and 0x7F <= point < 0xA0):
            short = SHORT_ESCAPES >> 8 * (point - 8) & 255 if 8 <= point <= 13 else 0
            digits = 0 if short else 4 if is_name or point > 255 else 2
            out[position] = BACKSLASH
            out[position + 1] = short if short else LETTER_U if digits == 4 else LETTER_X
            for i in range(digits):
                out[position + 1 + digits - i] = hex_digit(point >> 4 * i & 15) | 32
            position += 2 + digits
        else:
            out[position] = APOSTROPHE if point == APOSTROPHE else BACKSLASH
            position += point == QUOTE or point == BACKSLASH or (doubled and point == APOSTROPHE)
            for i in range(at, after):
                out[position] = text[i]
                position += 1
        at = after
    out[position] = QUOTE
    return position + 1


@leaf
def write_range(out: Bytes, position: int, low: int, high: int) -> int:
    """This and `write_word` trust that there is room, which is checked once for each node."""
    splice(trusted(out), position, trusted(out), low, high - low)
    return position + high - low


@leaf
def write_word(out: Bytes, position: int, letters: int, size: int) -> int:
    store_word(trusted(out), position, letters)
    return position + size


@leaf
def write_value(out: Bytes, position: int, low: int, high: int, is_special: bool) -> int:
    """The text that lies earlier in the output, in quotes only if YAML needs them."""
    text, first = part(out, low, high - low), out[low]
    is_quoted = low == high or first == BAR or out[high - 1] == SPACE
    is_quoted |= SPACE <= first < 3 * SPACE - 1 and RESERVED >> first - SPACE & 1 != 0
    is_quoted = is_quoted or (high - low < 10 and is_keyword(out, low, high))
    is_quoted = is_quoted or (PLUS <= first < COLON and is_number(text))
    if is_quoted or (is_special and has_syntax(text, False)):
        return write_escaped(out, position, text, False, False)
    return write_range(out, position, low, high)


@leaf
def is_plain(out: Bytes, low: int, high: int) -> bool:
    """Whether a field that was not tidied has no special sign."""
    count = LANES
    while count == LANES and low < high:
        count = yaml_lanes(out, low)
        low += count
    return low >= high
