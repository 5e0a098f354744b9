"""Tool calls in a model family's own syntax. Each reader returns the place where it stopped."""

from simdom.actions.action_table import Syntax
from simdom.actions.arguments import add_argument, begin, read_object
from simdom.actions.characters import (
    Char,
    between,
    is_letter,
    is_quote,
    peek,
    skip_blanks,
    word_end,
)
from simdom.actions.literals import read_value
from simdom.actions.marks import LONGEST_MARKUP, find_text, is_at, length_of
from simdom.actions.parser_memory import (
    MAX_ARGUMENTS,
    Argument,
    Fault,
    Mark,
    Reader,
    ValueKind,
)
from simdom.actions.strings import emit, emit_byte
from simdom.actions.vocabulary import Word, find_word
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes


@kernel
def _torn(reader: Reader, source: Bytes) -> int:
    reader.draft.fault = Fault.TORN
    return len(source)


@kernel
def _keyed(reader: Reader, source: Bytes, at: int) -> Argument:
    """A new argument, whose key starts here."""
    key = find_word(reader, between(source, at, word_end(source, at)), True)
    if reader.draft.arguments == MAX_ARGUMENTS - 1:
        reader.draft.fault = Fault.ARGUMENTS
    argument = add_argument(reader, key)
    argument.kind, argument.start = ValueKind.STRING, reader.tally.text
    return argument


@kernel
def _is_typed_as_text(reader: Reader, heading: Bytes) -> bool:
    """As by `string="true">` and `type="string"`. Elsewhere only the tool's schema tells."""
    end = len(heading) - 1
    start = end
    while start > 0 and not is_quote(heading[start - 1]):
        start -= 1
    word = find_word(reader, between(heading, start, max(start, end)), False)
    return word == Word.TRUE or word == Word.STRING


@kernel
def _set_raw(reader: Reader, argument: Argument, text: Bytes, may_be_list: bool) -> None:
    start, fault = argument.start, reader.draft.fault
    if may_be_list and peek(text, 0) == Char.OPEN_BRACKET:
        reader.draft.fault = Fault.NONE
        is_whole = read_value(reader, text, 0, argument, 0) == len(text) and not reader.draft.fault
        reader.draft.fault = fault
        if is_whole and argument.kind == ValueKind.STRINGS:
            return
    argument.kind, argument.start, reader.tally.text = ValueKind.STRING, start, start
    emit(reader, text)
    argument.end = reader.tally.text


@kernel
def _raw_value_end(reader: Reader, mark: Mark, source: Bytes, at: int) -> int:
    """Nothing in a value is escaped, so its closer counts only where the call goes on after it."""
    at = find_text(reader, source, at, len(source), mark.value_end)
    while at >= 0:
        after = skip_blanks(source, at + length_of(mark.value_end))
        if not length_of(mark.key):
            byte = peek(source, after)
            if byte == Char.COMMA or byte == Char.CLOSE_BRACE or byte == Char.CLOSE_BRACKET:
                break
        elif is_at(reader, source, after, mark.key) or is_at(reader, source, after, mark.end):
            break
        at = find_text(reader, source, at + 1, len(source), mark.value_end)
    return at


@kernel
def _read_raw_arguments(reader: Reader, mark: Mark, source: Bytes, at: int) -> int:
    while is_at(reader, source, at, mark.key):
        at += length_of(mark.key)
        argument = _keyed(reader, source, at)
        opening = find_text(reader, source, at, at + LONGEST_MARKUP, mark.value)
        start = opening + length_of(mark.value)
        end = _raw_value_end(reader, mark, source, start) if opening >= 0 else -1
        if end < 0:
            return _torn(reader, source)
        takes_list = reader.terms[argument.keyword].takes_list != 0
        may_be_list = takes_list and not _is_typed_as_text(reader, between(source, at, opening))
        at = skip_blanks(source, end + length_of(mark.value_end))
        if mark.pads:
            start += start < end and source[start] == Char.NEWLINE
            end -= start < end and source[end - 1] == Char.NEWLINE
        _set_raw(reader, argument, between(source, start, end), may_be_list)
    return at if is_at(reader, source, at, mark.end) else _torn(reader, source)


@kernel
def _read_quoted(reader: Reader, mark: Mark, source: Bytes, at: int) -> int:
    start = at + length_of(mark.value_end)
    end = _raw_value_end(reader, mark, source, start)
    if end < 0:
        return _torn(reader, source)
    emit(reader, between(source, start, end))
    return skip_blanks(source, end + length_of(mark.value_end))


@kernel
def _read_bare_object(reader: Reader, mark: Mark, source: Bytes, at: int) -> int:
    """Gemma's: keys have no quotes, and `mark.value_end` stands on both sides of a string."""
    at = skip_blanks(source, at + 1)
    while peek(source, at) != Char.CLOSE_BRACE:
        argument, colon = _keyed(reader, source, at), word_end(source, at)
        if peek(source, colon) != Char.COLON:
            return _torn(reader, source)
        at = skip_blanks(source, colon + 1)
        first = skip_blanks(source, at + 1)
        if is_at(reader, source, at, mark.value_end):
            at = _read_quoted(reader, mark, source, at)
        elif peek(source, at) == Char.OPEN_BRACKET and is_at(reader, source, first, mark.value_end):
            argument.kind, at = ValueKind.STRINGS, _read_quoted(reader, mark, source, first)
            while peek(source, at) == Char.COMMA:
                emit_byte(reader, Char.SEPARATOR)
                at = skip_blanks(source, at + 1)
                if not is_at(reader, source, at, mark.value_end):
                    return _torn(reader, source)
                at = _read_quoted(reader, mark, source, at)
            at = skip_blanks(source, at + (peek(source, at) == Char.CLOSE_BRACKET))
        else:
            at = read_value(reader, source, at, argument, 0)
        argument.end = reader.tally.text
        if peek(source, at) != Char.COMMA and peek(source, at) != Char.CLOSE_BRACE:
            return _torn(reader, source)
        at = skip_blanks(source, at + (source[at] == Char.COMMA))
    at = skip_blanks(source, at + 1)
    return at if is_at(reader, source, at, mark.end) else _torn(reader, source)


@kernel
def read_native_call(reader: Reader, mark: Mark, source: Bytes, at: int) -> int:
    """Read the draft from the call that `mark` opens here. Gives -1 if it opens none."""
    start = skip_blanks(source, at + length_of(mark.text))
    at = word_end(source, start)
    while peek(source, at) == Char.DOT and is_letter(peek(source, at + 1)):  # `functions.fill`
        start, at = at + 1, word_end(source, at + 1)
    if at == start:
        return -1
    begin(reader, Syntax.OBJECT, find_word(reader, between(source, start, at), True))
    if length_of(mark.name_end):
        at = find_text(reader, source, at, at + LONGEST_MARKUP, mark.name_end)
        if at < 0:
            return _torn(reader, source)
        at += length_of(mark.name_end) * (source[at] != Char.OPEN_BRACE)
    at = skip_blanks(source, at)
    if not length_of(mark.name_end):  # its opener is also an ordinary tag
        if not is_at(reader, source, at, mark.key) and not is_at(reader, source, at, mark.end):
            return -1
    if peek(source, at) != Char.OPEN_BRACE:
        at = _read_raw_arguments(reader, mark, source, at)
    elif length_of(mark.value_end) and not length_of(mark.key):
        at = _read_bare_object(reader, mark, source, at)
    else:
        at = skip_blanks(source, read_object(reader, source, at, False))
    if reader.draft.fault == Fault.SYNTAX:
        return _torn(reader, source)
    return at + length_of(mark.end) * is_at(reader, source, at, mark.end)
