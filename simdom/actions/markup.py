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
from simdom.actions.families import Role
from simdom.actions.marks import (
    find_mark,
    find_text,
    is_special_token,
    length_of,
    markup_end,
    tag_slot,
)
from simdom.actions.parser_memory import TAG_SLOTS, Context, Fault, Lead, Mark, Rank, Reader
from simdom.actions.strings import CLOSE_DOUBLE, OPEN_DOUBLE, curly_at
from simdom.actions.verdicts import encloses_action, forget, offer, start_afresh
from simdom.actions.vocabulary import Word, find_word
from simdom.engine.numba_support.intrinsics import find_byte
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes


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
def find_reasoning_end(reader: Reader, source: Bytes, at: int) -> int:
    """The place of the next end of reasoning that a prompt may have opened, or else the end."""
    end = find_end_tag(reader, source, at, Word.THINK, Word.THINKING)
    return find_mark(reader, between(source, 0, end), at, Role.REASONING_END)


@kernel
def offer_fault(reader: Reader, fault: int, rank: int, piece: Bytes) -> None:
    begin(reader, Syntax.CALL, Word.OTHER)
    reader.draft.fault = fault
    offer(reader, rank, False, piece)


@kernel
def _end_reasoning(reader: Reader, context: Context, was_opened: bool, end: int) -> None:
    """If it was not opened, the chat template did so, and all so far was reasoning."""
    if was_opened:
        context.lead, context.prose_end, context.chained = Lead.LINE, 0, Rank.NONE
    else:
        start_afresh(reader)
        restart(context)
    reader.verdict.reasoned, context.start = 1, end


@kernel
def _pass_open_reasoning(reader: Reader, source: Bytes) -> int:
    offer_fault(reader, Fault.OPEN_REASONING, Rank.MENTIONED, between(source, 0, 0))
    return len(source)


@kernel
def pass_mark(reader: Reader, context: Context, mark: Mark, source: Bytes, at: int) -> int:
    """Pass a family's mark that opens no call. Gives -1 if it is only text here."""
    end = at + length_of(mark.text)
    if mark.role == Role.REASONING_END:
        if context.depth:
            return -1
        _end_reasoning(reader, context, False, end)
    elif mark.role >= Role.REASONING:
        if mark.role == Role.BARE_REASONING and at:
            return -1
        if not length_of(mark.end):
            is_capital = 0 <= peek(source, end) - Char.CAPITAL_A < 26
            return _pass_open_reasoning(reader, source) if is_capital else -1
        end = find_text(reader, source, end, len(source), mark.end)
        if end < 0:
            return _pass_open_reasoning(reader, source) if mark.role == Role.REASONING else -1
        end += length_of(mark.end)
        _end_reasoning(reader, context, True, end)
    else:
        context.lead, context.prose_end = Lead.LINE, 0
        if mark.role == Role.CALLS:
            context.granted = Rank.TAGGED
    return end


@kernel
def _note_unknown_markup(reader: Reader, context: Context, source: Bytes, at: int) -> None:
    """It may hold reasoning, or an argument of a call, so no action inside it may run."""
    verdict, end, closes = reader.verdict, markup_end(source, at), is_end_tag(source, at)
    if end < 0:
        return
    if is_special_token(source, at + closes, end):
        verdict.has_unknown_token = 1
    elif is_letter(source[at + 1 + closes]) and source[end - 2] != Char.SLASH:
        slot = tag_slot(source, at + 1 + closes, TAG_SLOTS)
        if closes:
            verdict.open_tag *= verdict.open_tag != slot + 1
            if encloses_action(reader, slot) and verdict.count:
                verdict.fault, verdict.rank = Fault.MARKUP, min(verdict.rank, Rank.ANNOUNCED)
        elif verdict.open_tag != slot + 1:
            reader.tags[slot] = verdict.taken
            context.start = skip_blanks(source, context.start)
            verdict.open_tag = slot + 1 if context.start == at else verdict.open_tag


@kernel
def _pass_tag(reader: Reader, context: Context, source: Bytes, at: int) -> int:
    word, end = _tag_at(reader, source, at)
    verdict, closes = reader.verdict, is_end_tag(source, at)
    if context.depth or not Word.ACTION <= word <= Word.MEMORY:
        _note_unknown_markup(reader, context, source, at)
        return pass_prose(reader, context, source, at + 1)
    if word >= Word.THINK:
        if not closes:
            end = find_end_tag(reader, source, end, word, word)
            if end == len(source):
                return _pass_open_reasoning(reader, source)
            end = _tag_at(reader, source, end)[1]
        _end_reasoning(reader, context, not closes, end)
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
def _quotation_end(source: Bytes, at: int) -> int:
    """The end of the quotation that opens at `at`. A mark that opens none ends at once."""
    if source[at] == Char.QUOTE:
        end = find_byte(source, Char.QUOTE, at + 1, len(source))
        if is_word(peek(source, at - 1)) or end == len(source) or is_word(peek(source, end + 1)):
            return at + 1
        opens = source[end - 1] == Char.OPEN_PAREN or source[end - 1] == Char.OPEN_BRACKET
        return at + 1 if opens else end + 1
    if curly_at(source, at) != OPEN_DOUBLE:
        return at + 1
    end = find_byte(source, Char.PUNCTUATION, at + 1, len(source))
    while end < len(source) and not OPEN_DOUBLE <= curly_at(source, end) <= CLOSE_DOUBLE:
        end = find_byte(source, Char.PUNCTUATION, end + 1, len(source))
    return end + 3 if curly_at(source, end) == CLOSE_DOUBLE else at + 1


@kernel
def _pass_quotation(reader: Reader, context: Context, source: Bytes, at: int) -> int:
    end = _quotation_end(source, at)
    if not reader.verdict.reasoned and not context.depth:
        if find_reasoning_end(reader, between(source, 0, end), at) < end:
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
    elif not (is_blank(byte) or _is_joint(reader, context, source, at)):
        return pass_prose(reader, context, source, at + 1)
    return at + 1


@kernel
def _is_joint(reader: Reader, context: Context, source: Bytes, at: int) -> bool:
    """Whether punctuation only leads to an action or joins two, and so is not prose."""
    byte = source[at]
    if byte == Char.COMMA or byte == Char.SEMICOLON:
        return context.chained != Rank.NONE
    if byte == Char.OPEN_BRACKET:
        first = skip_blanks(source, at + 1)
        end = word_end(source, first)
        if context.lead != Lead.PROSE and peek(source, end) == Char.OPEN_PAREN:  # Llama's list
            word = find_word(reader, between(source, first, end), False)
            return reader.terms[word].is_action != 0
        return peek(source, first) == Char.OPEN_BRACE
    return byte == Char.COLON and context.prose_end == at
