"""The values that an argument can have: strings, numbers, constants, lists and objects."""

from simdom.actions.action_table import Syntax
from simdom.actions.characters import LOWER, Char, between, is_blank, is_digit, peek, word_end
from simdom.actions.parser_memory import Argument, Dialect, Fault, Reader, ValueKind
from simdom.actions.strings import emit, emit_byte, opens_string, read_string
from simdom.actions.vocabulary import Word, find_word
from simdom.engine.numba_support.intrinsics import find_byte
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes

MAX_NESTING = 32


@leaf
def is_broken(reader: Reader) -> bool:
    """Whether reading has lost its way. After any other fault it can still find the end."""
    return reader.draft.fault == Fault.SYNTAX or reader.draft.fault == Fault.TORN


@kernel
def skip_gap(reader: Reader, source: Bytes, at: int) -> int:
    """Pass white space, and in a call Python's comments too."""
    while True:
        byte = peek(source, at)
        if is_blank(byte):
            at += 1
        elif byte == Char.HASH and reader.draft.syntax == Syntax.CALL:
            at = find_byte(source, Char.NEWLINE, at, len(source))
        else:
            return at


@leaf
def _is_sign(byte: int) -> bool:
    return byte == Char.MINUS or byte == Char.PLUS


@kernel
def _digits_end(source: Bytes, at: int) -> int:
    while is_digit(peek(source, at)):
        at += 1
    return at


@kernel
def number_end(source: Bytes, at: int) -> int:
    """The end of the decimal number at `at`, which is `at` itself if there is none."""
    first = at + _is_sign(peek(source, at))
    end = _digits_end(source, first)
    if peek(source, end) == Char.DOT and (end > first or is_digit(peek(source, end + 1))):
        end = _digits_end(source, end + 1)
    if end == first:
        return at
    exponent = end + 1 + _is_sign(peek(source, end + 1))
    if peek(source, end) | LOWER == Char.E and is_digit(peek(source, exponent)):
        return _digits_end(source, exponent)
    return end


@kernel
def sign_of(number: Bytes) -> int:
    for at in range(len(number)):
        if number[at] | LOWER == Char.E:
            break
        if is_digit(number[at]) and number[at] != Char.ZERO:
            return -1 if number[0] == Char.MINUS else 1
    return 0


@kernel
def read_strings(reader: Reader, source: Bytes, at: int) -> int:
    """Decode a string, and any that Python would join to it. Return the place of what follows."""
    joins = reader.dialect == Dialect.AUTO and reader.draft.syntax == Syntax.CALL
    while True:
        at = skip_gap(reader, source, read_string(reader, source, at))
        if reader.draft.fault == Fault.TORN or not (joins and opens_string(reader, source, at)):
            break
    byte = peek(source, at)
    if not (byte == Char.COMMA or byte == Char.COLON or _is_closer(byte)):
        reader.draft.fault = Fault.TORN
    return at


@leaf
def _is_closer(byte: int) -> bool:
    return byte == Char.CLOSE_PAREN or byte == Char.CLOSE_BRACKET or byte == Char.CLOSE_BRACE


@kernel
def _closer_of(byte: int) -> int:
    if byte == Char.OPEN_PAREN:
        return Char.CLOSE_PAREN
    if byte == Char.OPEN_BRACKET:
        return Char.CLOSE_BRACKET
    return Char.CLOSE_BRACE if byte == Char.OPEN_BRACE else Char.END


@kernel
def _read_constant(reader: Reader, source: Bytes, at: int, value: Argument) -> int:
    end = word_end(source, at)
    word = find_word(reader, between(source, at, end), True)
    if word == Word.TRUE or word == Word.FALSE:
        value.kind = ValueKind.TRUE if word == Word.TRUE else ValueKind.FALSE
    else:
        value.kind = ValueKind.NULL
    in_python = reader.dialect == Dialect.BROWSERGYM and reader.draft.syntax == Syntax.CALL
    if not Word.TRUE <= word <= Word.NULL or (in_python and source[at] & LOWER):
        reader.draft.fault = Fault.SYNTAX
        return at
    return end


@kernel
def _read_items(reader: Reader, source: Bytes, at: int, value: Argument, depth: int) -> int:
    """Read a list, tuple or object. Only a list of strings has a text that anything uses."""
    closer = _closer_of(source[at])
    kind = ValueKind.OTHER if closer == Char.CLOSE_BRACE else ValueKind.EMPTY_LIST
    at = skip_gap(reader, source, at + 1)
    while peek(source, at) != closer:
        if kind == ValueKind.STRINGS:
            emit_byte(reader, Char.SEPARATOR)
        at = read_value(reader, source, at, value, depth + 1)
        if is_broken(reader):
            return at
        kind = (
            ValueKind.STRINGS
            if kind != ValueKind.OTHER and value.kind == ValueKind.STRING
            else ValueKind.OTHER
        )
        byte = peek(source, at)
        if byte == Char.COMMA or (byte == Char.COLON and closer == Char.CLOSE_BRACE):
            at = skip_gap(reader, source, at + 1)
        elif byte != closer:
            reader.draft.fault = Fault.SYNTAX
            return at
    value.kind = kind
    return at + 1


@kernel
def read_value(reader: Reader, source: Bytes, at: int, value: Argument, depth: int) -> int:
    """Read one literal into `value`, and return the place of what follows it."""
    start = reader.tally.text
    if opens_string(reader, source, at):
        value.kind, at = ValueKind.STRING, read_strings(reader, source, at)
    elif _closer_of(peek(source, at)) != Char.END and depth < MAX_NESTING:
        at = _read_items(reader, source, at, value, depth)
    elif number_end(source, at) > at:
        end = number_end(source, at)
        emit(reader, between(source, at, end))
        value.kind, at = ValueKind.NUMBER, end
    else:
        at = _read_constant(reader, source, at, value)
    value.start, value.end = start, reader.tally.text
    return skip_gap(reader, source, at)
