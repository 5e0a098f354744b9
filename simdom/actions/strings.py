"""String literals of Python and JSON, decoded onto the end of the output text."""

from simdom.actions.action_table import Syntax
from simdom.actions.characters import (
    LOWER,
    Char,
    Stop,
    between,
    is_digit,
    is_quote,
    is_word,
    peek,
    run_end,
    skip_blanks,
    word_end,
)
from simdom.actions.parser_memory import Dialect, Fault, Reader
from simdom.engine.numba_support.intrinsics import copy, find_byte
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes

# Escapes of one character: what follows the backslash, and what the pair stands for.
_JSON_ESCAPES = 7
_ESCAPE_LETTERS = tuple(b'"\\bfnrt' + b"'av")
_ESCAPE_VALUES = tuple(b'"\\\b\f\n\r\t' + b"'\a\v")
_VALUE_ENDERS = tuple(b")]}:")
CLOSE_SINGLE, OPEN_DOUBLE, CLOSE_DOUBLE = 0x99, 0x9C, 0x9D  # the last bytes of ’, “ and ”


@leaf
def emit(reader: Reader, piece: Bytes) -> None:
    copy(reader.text, reader.tally.text, piece)
    reader.tally.text += len(piece)


@kernel
def emit_byte(reader: Reader, byte: int) -> None:
    reader.text[reader.tally.text] = byte
    reader.tally.text += 1


@kernel
def _emit_character(reader: Reader, code: int) -> None:
    if code < 0 or code > 0x10FFFF:
        reader.draft.fault = Fault.ESCAPE
    elif code == 0 or 0xD800 <= code < 0xE000:
        reader.draft.fault = Fault.CHARACTER
    elif code < 0x80:
        emit_byte(reader, code)
    else:
        trailing = 1 + (code >= 0x800) + (code >= 0x10000)
        emit_byte(reader, (0xFF80 >> trailing) & 0xFF | code >> 6 * trailing)
        for shift in range(6 * trailing - 6, -1, -6):
            emit_byte(reader, 0x80 | code >> shift & 0x3F)


@kernel
def _hexadecimal(source: Bytes, at: int, digits: int) -> int:
    """The value of so many digits, or else -1."""
    code = 0
    for place in range(at, at + digits):
        byte = peek(source, place)
        if not is_digit(byte) and not 0 <= (byte | LOWER) - Char.A < 6:
            return -1
        code = code * 16 + (byte - Char.ZERO if is_digit(byte) else (byte | LOWER) - Char.A + 10)
    return code


@kernel
def _read_code(reader: Reader, source: Bytes, at: int, digits: int) -> int:
    """Decode the digits of an escape, and with them the second half of a surrogate pair."""
    code = _hexadecimal(source, at, digits)
    if code >= 0:
        at += digits
    if 0xD800 <= code < 0xDC00 and peek(source, at) == Char.BACKSLASH:
        low = _hexadecimal(source, at + 2, 4) if peek(source, at + 1) == Char.U else -1
        if 0xDC00 <= low < 0xE000:
            code, at = 0x10000 + (code - 0xD800 << 10) + low - 0xDC00, at + 6
    _emit_character(reader, code)
    return at


@leaf
def _line_break(source: Bytes, at: int) -> int:
    """The length of the line break here, or else 0."""
    if peek(source, at) == Char.RETURN:
        return 2 if peek(source, at + 1) == Char.NEWLINE else 1
    return 1 if peek(source, at) == Char.NEWLINE else 0


@kernel
def _read_escape(reader: Reader, source: Bytes, at: int, json: bool) -> int:
    """Decode what follows a backslash."""
    letter = peek(source, at)
    for index in range(_JSON_ESCAPES if json else len(_ESCAPE_LETTERS)):
        if letter == _ESCAPE_LETTERS[index]:
            emit_byte(reader, _ESCAPE_VALUES[index])
            return at + 1
    if letter == Char.U:
        return _read_code(reader, source, at + 1, 4)
    if json:
        if letter != Char.SLASH and not (letter == Char.APOSTROPHE and reader.draft.forgiving):
            reader.draft.fault = Fault.ESCAPE
        return at
    if letter == Char.X or letter == Char.CAPITAL_U:
        return _read_code(reader, source, at + 1, 2 if letter == Char.X else 8)
    code, end = 0, at
    while end < at + 3 and 0 <= peek(source, end) - Char.ZERO < 8:
        code, end = code * 8 + source[end] - Char.ZERO, end + 1
    if end > at:
        _emit_character(reader, code)
    elif letter == Char.CAPITAL_N:  # \N{...} would need the names of all Unicode
        reader.draft.fault = Fault.ESCAPE
    elif _line_break(source, at):
        end += _line_break(source, at)
    else:
        emit_byte(reader, Char.BACKSLASH)
    return end


@kernel
def _read_raw_escape(reader: Reader, source: Bytes, at: int) -> int:
    """Keep a backslash, and keep what follows it from ending the string."""
    emit_byte(reader, Char.BACKSLASH)
    if _line_break(source, at):
        emit_byte(reader, Char.NEWLINE)
        return at + _line_break(source, at)
    end = min(at + 1, len(source))
    emit(reader, between(source, at, end))
    return end


@leaf
def curly_at(source: Bytes, at: int) -> int:
    """The last byte of the typographic quotation mark here, or else 0."""
    last = peek(source, at + 2)
    is_curly = peek(source, at) == Char.PUNCTUATION and peek(source, at + 1) == 0x80
    return last if is_curly and (last | 1 == CLOSE_SINGLE or last | 1 == CLOSE_DOUBLE) else 0


@leaf
def opens_curly(reader: Reader, source: Bytes, at: int) -> bool:
    return reader.dialect == Dialect.AUTO and curly_at(source, at) != 0


@kernel
def _read_curly_string(reader: Reader, source: Bytes, at: int) -> int:
    """It has no escapes, and ends at the first mark of its kind after which a value can end."""
    kind, end = curly_at(source, at) | 1, find_byte(source, Char.PUNCTUATION, at + 3, len(source))
    while end < len(source):
        is_mark = curly_at(source, end) | 1 == kind
        if is_mark and _can_end_value(source, skip_blanks(source, end + 3)):
            emit(reader, between(source, at + 3, end))
            reader.draft.forgiven = 1
            return end + 3
        end = find_byte(source, Char.PUNCTUATION, end + 1, len(source))
    reader.draft.fault = Fault.TORN
    return end


@kernel
def _can_end_value(source: Bytes, at: int) -> bool:
    """Unlike the comma of “he said “no”, and left”, which plain words follow."""
    byte = peek(source, at)
    if byte != Char.COMMA:
        return byte in _VALUE_ENDERS
    at = skip_blanks(source, at + 1)
    end = skip_blanks(source, word_end(source, at))
    return end == at or peek(source, end) in _VALUE_ENDERS or peek(source, end) == Char.EQUALS


@kernel
def opens_string(reader: Reader, source: Bytes, at: int) -> bool:
    """Whether a quote is here, or a prefix and a quote. BrowserGym and JSON have no prefixes."""
    byte = peek(source, at)
    if reader.dialect == Dialect.JSON:
        return byte == Char.QUOTE
    if is_quote(byte) or opens_curly(reader, source, at):
        return True
    prefix = byte | LOWER == Char.R or byte | LOWER == Char.U
    return prefix and reader.dialect == Dialect.AUTO and is_quote(peek(source, at + 1))


@leaf
def _is_wordy(byte: int) -> bool:
    return is_word(byte) or byte >= 0x80


@kernel
def _is_apostrophe(reader: Reader, source: Bytes, at: int) -> bool:
    """Whether a single quote is part of the text, as in "it's", "boys' toys" or "say 'no".

    Python could read no such quote as the end of a string, so valid literals keep their meaning.
    """
    after = at + 2 if peek(source, at + 1) == Char.SPACE else at + 1
    is_prefix = opens_string(reader, source, after) and not curly_at(source, after)
    if not _is_wordy(peek(source, after)) or is_prefix:
        return False
    return _is_wordy(source[at - 1]) or (source[at - 1] == Char.SPACE and after == at + 1)


@kernel
def read_string(reader: Reader, source: Bytes, at: int) -> int:
    """Decode the literal that opens at `at`, and return its end."""
    if source[at] == Char.PUNCTUATION:
        return _read_curly_string(reader, source, at)
    draft = reader.draft
    raw = source[at] | LOWER == Char.R
    if not is_quote(source[at]):
        at += 1
    quote = source[at]
    json = draft.syntax == Syntax.OBJECT and quote == Char.QUOTE
    triple = not json and peek(source, at + 1) == quote and peek(source, at + 2) == quote
    lax = draft.forgiving != 0 and quote == Char.APOSTROPHE and not triple
    inner = False  # within a 'quotation' whose bare quotes are being forgiven
    at += 3 if triple else 1
    while True:
        stop = run_end(reader.classes, source, at, Stop.STRING)
        emit(reader, between(source, at, stop))
        byte, at = peek(source, stop), stop + 1
        if byte == Char.BACKSLASH and raw:
            at = _read_raw_escape(reader, source, at)
        elif byte == Char.BACKSLASH:
            at = _read_escape(reader, source, at, json)
        elif byte == quote and triple and peek(source, at) == peek(source, at + 1) == quote:
            return at + 2
        elif byte == quote and not triple:
            if not (lax and (inner or _is_apostrophe(reader, source, stop))):
                return at
            if inner:  # only an apostrophe within a word leaves the quotation open
                inner = _is_wordy(peek(source, at))
            else:
                inner = source[stop - 1] == Char.SPACE
            draft.forgiven = 1
            emit_byte(reader, byte)
        elif is_quote(byte):
            emit_byte(reader, byte)
        elif byte != Char.END and (triple or draft.forgiving):
            draft.forgiven |= not triple
            emit_byte(reader, Char.NEWLINE)
            at = stop + _line_break(source, stop)
        else:
            draft.fault = Fault.TORN
            return stop
