"""The arguments of an action in each syntax. Every reader returns the place where it stopped."""

from simdom.actions.action_table import Syntax
from simdom.actions.characters import (
    Char,
    Stop,
    between,
    is_blank,
    is_end_tag,
    is_fence,
    is_letter,
    peek,
    run_end,
    skip_blanks,
    skip_spaces,
    word_end,
)
from simdom.actions.literals import is_broken, read_strings, read_value, skip_gap
from simdom.actions.parser_memory import MAX_ARGUMENTS, Argument, Dialect, Fault, Reader, ValueKind
from simdom.actions.strings import emit, opens_string
from simdom.actions.vocabulary import Word, find_word
from simdom.engine.numba_support.intrinsics import find_byte
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes

BY_POSITION = -1


@kernel
def begin(reader: Reader, syntax: int, word: int) -> None:
    draft = reader.draft
    draft.syntax, draft.word = syntax, word
    draft.arguments = draft.fault = draft.forgiven = draft.tight = 0
    wrapper = syntax == Syntax.OBJECT and reader.dialect != Dialect.JSON
    draft.forgiving = reader.dialect == Dialect.AUTO or wrapper


@kernel
def add_argument(reader: Reader, keyword: int) -> Argument:
    """The next argument. Too many for any action overwrite each other, and fail to bind."""
    draft = reader.draft
    draft.arguments = min(draft.arguments + 1, MAX_ARGUMENTS)
    argument = reader.arguments[draft.arguments - 1]
    argument.keyword = keyword
    return argument


@kernel
def add_text(reader: Reader, text: Bytes) -> None:
    argument = add_argument(reader, BY_POSITION)
    argument.kind, argument.start = ValueKind.STRING, reader.tally.text
    emit(reader, text)
    argument.end = reader.tally.text


@kernel
def _next_item(reader: Reader, source: Bytes, at: int, closer: int) -> int:
    """Pass the comma after an item, unless it was the last."""
    if peek(source, at) == Char.COMMA:
        return skip_gap(reader, source, at + 1)
    if peek(source, at) != closer and not is_broken(reader):
        reader.draft.fault = Fault.SYNTAX
    return at


@kernel
def _keep_as_written(reader: Reader, value: Argument, written: Bytes) -> None:
    reader.tally.text = value.start
    emit(reader, written)
    value.end = reader.tally.text


@kernel
def read_call(reader: Reader, source: Bytes, at: int) -> int:
    """Read Python's arguments, from the parenthesis on."""
    keyword = BY_POSITION
    at = skip_gap(reader, source, at + 1)
    while peek(source, at) != Char.CLOSE_PAREN:
        end = word_end(source, at) if is_letter(peek(source, at)) else at
        equals = skip_blanks(source, end)
        if end > at and peek(source, equals) == Char.EQUALS:
            keyword = find_word(reader, between(source, at, end), False)
            at = skip_gap(reader, source, equals + 1)
        elif keyword != BY_POSITION:
            keyword = Word.OTHER  # no position after a keyword
        start, value = at, add_argument(reader, keyword)
        at = read_value(reader, source, at, value, 0)
        if reader.dialect == Dialect.PLAYWRIGHT and value.kind == ValueKind.OTHER:
            _keep_as_written(reader, value, between(source, start, min(at, len(source))))
        at = _next_item(reader, source, at, Char.CLOSE_PAREN)
        if is_broken(reader):
            return at
    return at + 1


@kernel
def _read_member(reader: Reader, source: Bytes, at: int, key: int) -> int:
    """Read a member's value. One that no action could use, such as a thought, is dropped."""
    draft, tally = reader.draft, reader.tally
    arguments, fault, size = draft.arguments, draft.fault, tally.text
    value = add_argument(reader, key)
    end = read_value(reader, source, at, value, 0)
    if is_broken(reader):
        return end
    if key == Word.OTHER or Word.THINK <= key <= Word.MEMORY or value.kind == ValueKind.NULL:
        draft.arguments, draft.fault, tally.text = arguments, fault, size
    elif value.kind == ValueKind.OTHER:  # left as JSON, for a wrapper's contents to be read in turn
        draft.fault = fault
        _keep_as_written(reader, value, between(source, at, end))
    if draft.arguments == MAX_ARGUMENTS:
        draft.fault = Fault.ARGUMENTS
    return end


@kernel
def read_object(reader: Reader, source: Bytes, at: int, outermost: bool) -> int:
    """Read the members of a JSON object as keyword arguments, from the brace on."""
    at, first, last = skip_blanks(source, at + 1), -1, -1
    while peek(source, at) != Char.CLOSE_BRACE:
        size = reader.tally.text
        if opens_string(reader, source, at):
            at = read_strings(reader, source, at)
        if is_broken(reader) or peek(source, at) != Char.COLON:
            reader.draft.fault = Fault.TORN if reader.draft.fault == Fault.TORN else Fault.SYNTAX
            return at
        key = find_word(reader, between(reader.text, size, reader.tally.text), True)
        reader.tally.text = size
        at = skip_blanks(source, at + 1)
        is_group = Word.ARGUMENTS <= key <= Word.PARAMETERS and peek(source, at) == Char.OPEN_BRACE
        if is_group and outermost:
            first = reader.draft.arguments
            at = skip_blanks(source, read_object(reader, source, at, False))
            last = reader.draft.arguments
        else:
            at = _read_member(reader, source, at, key)
        at = _next_item(reader, source, at, Char.CLOSE_BRACE)
        if is_broken(reader):
            return at
    for index in range(reader.draft.arguments if first >= 0 else 0):
        if reader.arguments[index].keyword == Word.ID and not first <= index < last:
            reader.arguments[index].keyword = Word.OTHER  # the call's own id, and not an element's
    return at + 1


@kernel
def _closing_bracket(reader: Reader, source: Bytes, at: int, enclosed: bool) -> int:
    """The bracket that ends the argument opened at `at`, or else -1.

    WebArena and WebShop take the last one on the line. Other dialects let brackets nest and go on
    over lines. A fence or an end tag stops the search if one `enclosed` the action.
    """
    greedy = reader.dialect == Dialect.WEBARENA or reader.dialect == Dialect.WEBSHOP
    depth, close = 0, -1
    while at < len(source):
        byte = source[at]
        if byte == Char.OPEN_BRACKET:
            if depth <= 0 and close >= 0 and not greedy:
                break
            depth += 1
        elif byte == Char.CLOSE_BRACKET:
            depth, close = depth - 1, at
        elif byte == Char.NEWLINE:
            if depth <= 0 or greedy:
                break
        elif enclosed and (is_fence(source, at) or _ends_action_tag(reader, source, at)):
            break
        at = run_end(reader.classes, source, at + 1, Stop.BRACKETS)
    return close if depth <= 0 or greedy or skip_blanks(source, close + 1) == at else -1


@kernel
def _ends_action_tag(reader: Reader, source: Bytes, at: int) -> bool:
    if not is_end_tag(source, at):
        return False
    word = find_word(reader, between(source, at + 2, word_end(source, at + 2)), True)
    return Word.ACTION <= word <= Word.TOOL_CALL


@kernel
def _add_typed(reader: Reader, groups: Bytes) -> None:
    """Split `id] [text] [flag` as WebArena does: a last [0] or [1] is always the flag."""
    id_end = find_byte(groups, Char.CLOSE_BRACKET, 0, len(groups))
    opening = id_end + 1 + (peek(groups, id_end + 1) == Char.SPACE)
    end = last = len(groups)
    if peek(groups, last - 2) == Char.OPEN_BRACKET and 0 <= groups[last - 1] - Char.ZERO < 2:
        end = last - 3 - (peek(groups, last - 3) == Char.SPACE)
    closed = end == last or peek(groups, end) == Char.CLOSE_BRACKET
    if peek(groups, opening) == Char.OPEN_BRACKET and closed and end > opening + 1:
        add_text(reader, between(groups, 0, id_end))
        add_text(reader, between(groups, opening + 1, end))
        if end < last:
            add_text(reader, between(groups, last - 1, last))


@kernel
def read_brackets(reader: Reader, source: Bytes, at: int, enclosed: bool) -> int:
    """Read arguments in square brackets, from the first bracket on."""
    signature = reader.terms[reader.draft.word].signature
    reader.draft.tight = source[at - 1] != Char.SPACE
    while True:
        close = _closing_bracket(reader, source, at, enclosed)
        if close < 0:
            reader.draft.fault = Fault.TORN
            return len(source)
        text = between(source, at + 1, close)
        if reader.dialect == Dialect.WEBARENA and signature >= 0:
            if reader.signatures[signature].parameters > 1:
                _add_typed(reader, text)
                return close + 1
        if len(text) or reader.draft.arguments:  # `stop []` has no argument
            add_text(reader, text)
        at = skip_spaces(source, close + 1)
        if peek(source, at) != Char.OPEN_BRACKET:
            return close + 1


@kernel
def read_bare(reader: Reader, source: Bytes, at: int) -> int:
    """Read one argument with nothing around it, as in `scroll down`."""
    start = end = at
    while end < len(source) and not is_blank(source[end]):
        if source[end] == Char.BACKTICK or source[end] == Char.LESS:
            break
        end += 1
    while end > start and source[end - 1] == Char.DOT:
        end -= 1
    add_text(reader, between(source, start, end))
    return end
