"""Telling an action that a reply takes from one that it only speaks of, by what is around it."""

from simdom.actions.characters import (
    Char,
    between,
    is_blank,
    is_end_tag,
    is_fence,
    peek,
    skip_blanks,
    word_end,
)
from simdom.actions.layout import Context, Lead, Rank, Reader
from simdom.actions.vocabulary import Cue, cue_before, find_word
from simdom.engine.jit import kernel
from simdom.engine.spans import Bytes

_TRAILERS = tuple(b" \t\r`*.,;]")
_ENDERS = tuple(b"\0\n\x1f#{")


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
    if context.near or context.chained:
        return max(context.near, context.chained)
    cue = cue_before(reader, source, context.prose_end) if context.prose_end else Cue.NONE
    if cue == Cue.RECALLS:
        return Rank.MENTIONED
    if context.granted:
        return context.granted if cue or context.lead != Lead.PROSE else Rank.MENTIONED
    if cue == Cue.ANNOUNCES:
        return Rank.ANNOUNCED
    if context.lead != Lead.PROSE:
        return Rank.STANDING if clean else Rank.MENTIONED
    closes_reply = _follows_sentence(source, context.prose_end) and is_last(source, end)
    return Rank.STANDING if closes_reply else Rank.MENTIONED


@kernel
def is_where_webarena_looks(context: Context, source: Bytes, end: int) -> bool:
    """First in the first fence; or, with no fence, all that the reply or its wrapper holds."""
    if context.fences:
        return context.fences == 1 and (context.lead == Lead.FENCE or context.chained != Rank.NONE)
    return context.granted != Rank.NONE or (context.prose_end == 0 and is_last(source, end))
