"""Telling an action that a reply takes from one that it only speaks of, by what is around it."""

from simdom.actions.action_table import Syntax
from simdom.actions.characters import (
    Char,
    between,
    is_blank,
    is_end_tag,
    is_fence,
    is_quote,
    peek,
    skip_blanks,
    word_end,
)
from simdom.actions.marks import mark_at
from simdom.actions.parser_memory import Context, Lead, Rank, Reader
from simdom.actions.vocabulary import Cue, cue_before, find_word
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes

_TRAILERS = tuple(b" \t\r`*.,;]")
_ENDERS = tuple(b"\0\n\x1f#{")
_CALL_ENDERS = tuple(b"\0\n()")


@kernel
def opener_after(source: Bytes, name_end: int) -> int:
    """The place of the parenthesis or bracket that follows a name, or else -1."""
    at = name_end + 1 if peek(source, name_end) == Char.SPACE else name_end
    return (
        at if peek(source, at) == Char.OPEN_PAREN or peek(source, at) == Char.OPEN_BRACKET else -1
    )


@kernel
def ends_cleanly(reader: Reader, source: Bytes, at: int) -> bool:
    """Whether no prose lies between `at` and the end of the line, a closer or the next action."""
    while at < len(source) and source[at] in _TRAILERS and not is_fence(source, at):
        at += 1
    if peek(source, at) in _ENDERS or is_fence(source, at) or is_end_tag(source, at):
        return True
    if source[at] == Char.LESS:
        return mark_at(reader, source, at, 0) >= 0
    end = word_end(source, at)
    word = find_word(reader, between(source, at, end), False)
    return reader.terms[word].is_action != 0 and opener_after(source, end) >= 0


@kernel
def is_last(source: Bytes, end: int) -> bool:
    return skip_blanks(source, end + (peek(source, end) == Char.BACKTICK)) == len(source)


@kernel
def _follows_sentence(source: Bytes, prose_end: int) -> bool:
    if peek(source, prose_end - 3) == 0xE3:  # the full stop of Chinese and Japanese
        return source[prose_end - 2] == 0x80 and source[prose_end - 1] == 0x82
    stop = peek(source, prose_end - 2)
    return is_blank(peek(source, prose_end - 1)) and (stop == Char.DOT or stop == Char.EXCLAMATION)


@kernel
def rank_of(reader: Reader, context: Context, source: Bytes, end: int, clean: bool) -> int:
    """The rank of the action that ends at `end`, which is `clean` if no prose follows it."""
    has_left_tags = context.chained == Rank.TAGGED and not context.granted
    if (context.near or context.chained) and not has_left_tags:
        return max(context.near, context.chained)
    cue = cue_before(reader, source, context.prose_end) if context.prose_end else Cue.NONE
    if cue == Cue.RECALLS:
        return Rank.MENTIONED
    if context.granted:
        return context.granted if cue or context.lead != Lead.PROSE else Rank.MENTIONED
    if cue == Cue.ANNOUNCES:
        return Rank.ANNOUNCED
    if context.lead != Lead.PROSE:
        return Rank.ALONE if clean else Rank.MENTIONED
    closes_reply = _follows_sentence(source, context.prose_end) and is_last(source, end)
    return Rank.ALONE if closes_reply else Rank.MENTIONED


@kernel
def is_whole(reader: Reader, source: Bytes, end: int) -> bool:
    """Whether an action that prose follows really ended there, and not at a quote in its text."""
    if reader.draft.forgiven:
        return False
    if reader.draft.syntax != Syntax.CALL:
        return True
    while peek(source, end) not in _CALL_ENDERS:
        end += 1
    return peek(source, end) != Char.CLOSE_PAREN or not is_quote(source[end - 1])


@kernel
def broken_call_end(source: Bytes, at: int) -> int:
    """The end of a call that stopped making sense at `at`, if its line shows it; or else -1."""
    depth, quotes = 1, 0
    while depth and at < len(source) and source[at] != Char.NEWLINE:
        depth += int(source[at] == Char.OPEN_PAREN) - int(source[at] == Char.CLOSE_PAREN)
        quotes += is_quote(source[at])
        at += 1
    return -1 if depth or quotes % 2 else at


@kernel
def is_where_webarena_looks(reader: Reader, context: Context, source: Bytes, end: int) -> bool:
    """Alone in the first fence; or, with no fence, all that the reply or its wrapper holds."""
    if not context.fences:
        return context.granted != Rank.NONE or (context.prose_end == 0 and is_last(source, end))
    after = skip_blanks(source, end)
    word = find_word(reader, between(source, after, word_end(source, after)), False)
    is_next = reader.terms[word].is_action and ends_cleanly(reader, source, end)
    is_first = context.lead == Lead.FENCE or context.chained != Rank.NONE
    return context.fences == 1 and is_first and (is_fence(source, after) or bool(is_next))
