"""What surrounds actions: prose, quotations, fences and tags.

Each `pass_` kernel moves over one such thing, updates the context and returns the next place.
"""

from simdom.actions.action_table import Syntax
from simdom.actions.arguments import begin
from simdom.actions.characters import (
    Char,
    Stop,
    between,
    is_blank,
    is_end_tag,
    is_fence,
    is_letter,
    is_word,
    peek,
    run_end,
    skip_blanks,
    word_end,
)
from simdom.actions.parser_memory import Context, Fault, Lead, Rank, Reader
from simdom.actions.verdicts import forget, offer
from simdom.actions.vocabulary import Word, find_word
from simdom.engine.numba_support.intrinsics import find_byte
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes

OPEN_CURLY, CLOSE_CURLY = 0x9C, 0x9D  # the last bytes of “ and ”


@kernel
def restart(context: Context) -> None:
    context.lead = Lead.LINE
    context.prose_end = context.fences = context.chained = context.near = 0
    context.granted = context.tag_start = context.acted = 0


@kernel
def pass_prose(reader: Reader, context: Context, source: Bytes, at: int) -> int:
    """Go to the next mark, or to the word before the next opening bracket."""
    context.lead, context.chained = Lead.PROSE, Rank.NONE
    end = run_end(reader.classes, source, at, Stop.PROSE)
    if peek(source, end) == Char.OPEN_PAREN or peek(source, end) == Char.OPEN_BRACKET:
        start = end - 1 if end > at and source[end - 1] == Char.SPACE else end
        while start > at and is_word(source[start - 1]):
            start -= 1
        if is_letter(source[start]) and not is_word(source[start - 1]):
            end = start
    context.prose_end = end
    return end


@kernel
def _tag_at(reader: Reader, source: Bytes, at: int) -> tuple[int, int]:
    """The word of the start or end tag at `at`, and the tag's end."""
    start = at + 1 + is_end_tag(source, at)
    end = word_end(source, start)
    if peek(source, end) != Char.GREATER:
        return Word.OTHER, at + 1
    return find_word(reader, between(source, start, end), True), end + 1


@kernel
def find_end_tag(reader: Reader, source: Bytes, at: int, first: int, last: int) -> int:
    """The place of the next end tag whose word is in a range, or else the end."""
    at = find_byte(source, Char.LESS, at, len(source))
    while at < len(source):
        if is_end_tag(source, at) and first <= _tag_at(reader, source, at)[0] <= last:
            break
        at = find_byte(source, Char.LESS, at + 1, len(source))
    return at


@kernel
def offer_fault(reader: Reader, fault: int, rank: int, piece: Bytes) -> None:
    begin(reader, Syntax.CALL, Word.OTHER)
    reader.draft.fault = fault
    offer(reader, rank, False, piece)


@kernel
def _pass_tag(reader: Reader, context: Context, source: Bytes, at: int) -> int:
    word, end = _tag_at(reader, source, at)
    verdict, closes = reader.verdict, is_end_tag(source, at)
    if context.depth or not Word.ACTION <= word <= Word.MEMORY:
        return pass_prose(reader, context, source, at + 1)
    if word >= Word.THINK and closes:  # the chat template opened it, so all so far was reasoning
        forget(reader)
        restart(context)
        verdict.reasoned, verdict.mentions = 1, 0
    elif word >= Word.THINK:
        end = find_end_tag(reader, source, end, word, word)
        if end == len(source):
            offer_fault(reader, Fault.OPEN_REASONING, Rank.MENTIONED, between(source, at, at))
            return end
        end = _tag_at(reader, source, end)[1]
        context.lead, context.prose_end, context.chained = Lead.LINE, 0, Rank.NONE
        verdict.reasoned = 1
    elif closes:
        if context.granted and context.prose_end and verdict.rank < Rank.TAGGED:
            start = skip_blanks(source, context.tag_start)
            offer_fault(reader, Fault.UNKNOWN, Rank.ANNOUNCED, between(source, start, at))
        context.lead, context.granted, context.near = Lead.PROSE, Rank.NONE, Rank.NONE
    else:
        chained = context.chained if context.chained == Rank.TAGGED else Rank.NONE
        restart(context)
        context.granted, context.tag_start, context.chained = Rank.TAGGED, end, chained
    return end


@kernel
def _pass_fence(reader: Reader, context: Context, source: Bytes, at: int) -> int:
    context.fences += 1
    context.near = Rank.NONE
    start = at + 3
    end = word_end(source, start)
    # Models nest fences, so one that seems to close but runs into a word opens instead.
    context.lead = Lead.FENCE if context.fences % 2 or end > start else Lead.PROSE
    is_language = peek(source, end) == Char.NEWLINE or peek(source, end) == Char.RETURN
    if end > start and is_language:
        if not reader.terms[find_word(reader, between(source, start, end), False)].is_action:
            context.lead = Lead.LINE
            return end
    return start


@kernel
def _curly_at(source: Bytes, at: int) -> int:
    return peek(source, at + 2) if peek(source, at + 1) == 0x80 else 0


@kernel
def _quotation_end(source: Bytes, at: int) -> int:
    """The end of the quotation that opens at `at`. A mark that opens none ends at once."""
    if source[at] == Char.QUOTE:
        end = find_byte(source, Char.QUOTE, at + 1, len(source))
        if is_word(peek(source, at - 1)) or end == len(source) or is_word(peek(source, end + 1)):
            return at + 1
        opens = source[end - 1] == Char.OPEN_PAREN or source[end - 1] == Char.OPEN_BRACKET
        return at + 1 if opens else end + 1
    if _curly_at(source, at) != OPEN_CURLY:
        return at + 1
    end = find_byte(source, Char.PUNCTUATION, at + 1, len(source))
    while end < len(source) and not OPEN_CURLY <= _curly_at(source, end) <= CLOSE_CURLY:
        end = find_byte(source, Char.PUNCTUATION, end + 1, len(source))
    return end + 3 if _curly_at(source, end) == CLOSE_CURLY else at + 1


@kernel
def _pass_quotation(reader: Reader, context: Context, source: Bytes, at: int) -> int:
    end = _quotation_end(source, at)
    if not reader.verdict.reasoned and not context.depth:
        if find_end_tag(reader, between(source, 0, end), at, Word.THINK, Word.THINKING) < end:
            forget(reader)  # the mark may be a stray one, in reasoning that ends here
    return pass_prose(reader, context, source, end)


@kernel
def _comment_end(source: Bytes, at: int) -> int:
    while at < len(source) and source[at] != Char.NEWLINE:
        if is_fence(source, at) or is_end_tag(source, at):
            break
        at += 1
    return at


@kernel
def pass_markup(reader: Reader, context: Context, source: Bytes, at: int) -> int:
    """Pass whatever is at `at`, which starts neither a word nor a JSON object."""
    byte, in_code = source[at], context.fences % 2 or context.granted
    if byte == Char.NEWLINE or byte == Char.SEPARATOR:
        context.lead = max(context.lead, Lead.LINE)
        context.near = context.near if in_code else Rank.NONE
    elif is_fence(source, at):
        return _pass_fence(reader, context, source, at)
    elif byte == Char.BACKTICK:
        context.near = context.near if in_code else Rank.NONE
    elif byte == Char.LESS:
        return _pass_tag(reader, context, source, at)
    elif byte == Char.QUOTE or byte == Char.PUNCTUATION:
        return _pass_quotation(reader, context, source, at)
    elif byte == Char.HASH and (context.chained or in_code):
        return _comment_end(source, at)
    elif byte == Char.GREATER and context.lead == Lead.LINE:  # Markdown's block quotation
        return pass_prose(reader, context, source, find_byte(source, Char.NEWLINE, at, len(source)))
    elif byte == Char.STAR and peek(source, at + 1) == Char.STAR:
        return at + 2
    elif not (is_blank(byte) or _is_joint(context, source, at)):
        return pass_prose(reader, context, source, at + 1)
    return at + 1


@kernel
def _is_joint(context: Context, source: Bytes, at: int) -> bool:
    """Whether punctuation only leads to an action or joins two, and so is not prose."""
    byte = source[at]
    if byte == Char.COMMA or byte == Char.SEMICOLON:
        return context.chained != Rank.NONE
    if byte == Char.OPEN_BRACKET:
        return peek(source, skip_blanks(source, at + 1)) == Char.OPEN_BRACE
    return byte == Char.COLON and context.prose_end == at
