"""Text made safe where it lands in a view: as Python quotes it, bare, or escaped for markup."""

from simdom.engine.browser.elements import Quoting
from simdom.engine.codes import Fault
from simdom.engine.expressions.splitting import RETURN, Side, trim
from simdom.engine.expressions.text import (
    APOSTROPHE,
    BACKSLASH,
    NEWLINE,
    QUOTE,
    SPACE,
    Letter,
    collapse,
    decode,
    is_reserved,
    letter,
    next_special,
    ordinary_run,
    write_number,
)
from simdom.engine.expressions.urls import AMPERSAND, HASH, hex_digit
from simdom.engine.numba_support.intrinsics import copy, find_byte, part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine, fail
from simdom.engine.state.values import NONE, bytes_of, text_from

LESS, GREATER, SEMICOLON, TAB = b"<>;\t"
LETTER_N, LETTER_R, LETTER_T, LETTER_X, LETTER_U, CAPITAL_U = b"nrtxuU"
SLACK = 256  # bytes kept free after whatever is written
LARGEST_OUTPUT = 1 << 30


@leaf
def need(m: Machine, position: int, size: int) -> None:
    if position + size > len(m.output) - SLACK:
        too_large = position + size + SLACK > LARGEST_OUTPUT
        fail(m, Fault.VALUE_TOO_LARGE if too_large else Fault.OUTPUT)


@kernel
def write_escape(out: Bytes, position: int, point: int) -> int:
    out[position] = BACKSLASH
    if point == NEWLINE or point == RETURN or point == TAB:
        out[position + 1] = LETTER_N if point == NEWLINE else LETTER_T if point == TAB else LETTER_R
        return position + 2
    digits = 2 if point < 0x100 else 4 if point < 0x10000 else 8
    out[position + 1] = LETTER_X if digits == 2 else LETTER_U if digits == 4 else CAPITAL_U
    for i in range(digits):
        out[position + 1 + digits - i] = hex_digit(point >> 4 * i & 15) | 32
    return position + 2 + digits


@kernel
def write_repr(m: Machine, position: int, raw: Bytes) -> int:
    has_apostrophe = find_byte(raw, APOSTROPHE, 0, len(raw)) < len(raw)
    has_quote = has_apostrophe and find_byte(raw, QUOTE, 0, len(raw)) < len(raw)
    quote = QUOTE if has_apostrophe and not has_quote else APOSTROPHE
    position = write_after(m, position, quote, raw)
    m.output[position] = quote
    return position + 1


@kernel
def write_after(m: Machine, position: int, lead: int, raw: Bytes) -> int:
    """Write `lead`, and then text that is escaped as it must be after that."""
    out, is_quoted = m.output, lead == QUOTE or lead == APOSTROPHE
    out[position] = lead
    position, i, previous = position + 1, 0, SPACE
    while i < len(raw):
        after = ordinary_run(raw, i) if is_quoted else i
        if after > i:
            copy(out, position, part(raw, i, after - i))
            position, i = position + after - i, after
            continue
        point, after = decode(raw, i)
        if letter(m.letters, point) & Letter.PRINTABLE:
            out[position] = BACKSLASH
            if is_quoted:
                position += point == lead or point == BACKSLASH
            else:
                position += is_reserved(
                    point, previous, i == 0 and lead == NEWLINE, lead != NEWLINE
                )
            for j in range(i, after):
                out[position] = raw[j]
                position += 1
        else:
            position = write_escape(out, position, point)
        i, previous = after, point
    return position


@leaf
def quote_for(m: Machine, start: int, end: int, strips: bool) -> int:
    """The quote that can go around this part of the output with nothing else changed, or 0."""
    out, quotes = m.output, 0
    if start == end or (strips and (out[start] == SPACE or out[end - 1] == SPACE)):
        return 0
    position = next_special(out, start, end)
    while position < end:
        point, after = decode(out, position)
        if point == SPACE or point == BACKSLASH or not letter(m.letters, point) & Letter.PRINTABLE:
            return 0
        quotes |= (point == APOSTROPHE) + 2 * (point == QUOTE)
        position = next_special(out, after, end)
    return 0 if quotes == 3 else QUOTE if quotes == 1 else APOSTROPHE


@outlined
def requote(m: Machine, start: int, end: int, quoting: int) -> int:
    """Redo the raw text just written after a quote or other lead. Gives the end."""
    out, position, lines = m.output, start - 1, 1
    opener, is_bare = out[position], quoting & Quoting.BARE != 0
    quote = 0 if is_bare else quote_for(m, start, end, quoting & Quoting.STRIP != 0)
    if quote:
        out[position] = out[end] = quote
        return end + 1
    while quoting & Quoting.DROP and not is_bare and out[position] != NEWLINE:
        position -= 1
    for i in range(start, end if quoting & Quoting.LINES else start):
        lines += out[i] == NEWLINE
    scratch = end + 4 * (end - start) + lines * (start - position + 2)
    need(m, scratch, end - position)
    copy(out, scratch, part(out, position, end - position))
    lead = part(out, scratch, start - 1 - position)
    text, low = part(out, scratch + start - position, end - start), 0
    if quoting & Quoting.COLLAPSE:
        text = part(text, 0, collapse(text))
    for _ in range(lines):
        high = find_byte(text, NEWLINE, low, len(text)) if lines > 1 else len(text)
        raw, low = part(text, low, high - low), high + 1
        if quoting & Quoting.STRIP:
            raw = bytes_of(m, trim(m, text_from(m, raw), NONE, Side.BOTH))
        if not len(raw) and quoting & Quoting.DROP:
            continue
        if is_bare:
            position = write_after(m, position, opener, raw)
        else:
            copy(out, position, lead)
            position = write_repr(m, position + len(lead), raw)
    return position


@kernel
def write_markup(m: Machine, position: int, source: Bytes) -> int:
    """Write text with character references for markup and for anything that breaks a line."""
    need(m, position, 5 * len(source))
    out, i = m.output, 0
    while i < len(source):
        point, after = decode(source, i)
        special = point == AMPERSAND or point == LESS or point == GREATER or point == QUOTE
        if special or point == APOSTROPHE or point < 32 or point >> 1 == 0x1014:
            out[position], out[position + 1] = AMPERSAND, HASH
            position = write_number(out, position + 2, point, 0, False) + 1
            out[position - 1] = SEMICOLON
        else:
            for j in range(i, after):
                out[position] = source[j]
                position += 1
        i = after
    return position
