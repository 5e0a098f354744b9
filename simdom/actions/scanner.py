"""The walk through a batch of replies. It never goes back, so its cost is linear."""

from simdom.actions.action_table import Syntax
from simdom.actions.arguments import begin, read_bare, read_brackets, read_call, read_object
from simdom.actions.binding import bind, clear, is_lenient, text_of
from simdom.actions.characters import (
    Char,
    between,
    is_letter,
    is_quote,
    peek,
    skip_blanks,
    word_end,
)
from simdom.actions.families import Role
from simdom.actions.marks import find_text, length_of, mark_at, without_end
from simdom.actions.markup import (
    find_reasoning_end,
    offer_fault,
    pass_mark,
    pass_markup,
    pass_prose,
    restart,
)
from simdom.actions.native_calls import read_native_call
from simdom.actions.parser_memory import (
    MAX_REPLY_BYTES,
    MAX_WRAPPERS,
    Context,
    Dialect,
    Fault,
    Lead,
    Mark,
    Rank,
    Reader,
)
from simdom.actions.placement import (
    broken_call_end,
    ends_cleanly,
    is_last,
    is_where_webarena_looks,
    is_whole,
    opener_after,
    rank_of,
)
from simdom.actions.playwright.handover import hand_over_message, is_message
from simdom.actions.repeats import forget_repeats, note_reply, repeat
from simdom.actions.strings import opens_curly
from simdom.actions.verdicts import offer, settle, start_afresh
from simdom.actions.vocabulary import Word, find_word
from simdom.engine.numba_support.intrinsics import find_byte
from simdom.engine.numba_support.jit import entry, kernel
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.verbs import Target, Verb


@kernel
def _is_for_tools(reader: Reader) -> bool:
    return reader.dialect == Dialect.PLAYWRIGHT


@kernel
def _pass_action(context: Context, rank: int) -> None:
    context.lead, context.prose_end, context.acted = Lead.PROSE, 0, 1
    context.chained = context.near = rank if rank >= Rank.ALONE else Rank.NONE


@kernel
def _pass_torn(reader: Reader, context: Context, source: Bytes, start: int) -> int:
    """Refuse an action whose text never ends, and the rest of the reply, which may be that text."""
    reader.draft.fault = Fault.TORN
    offer(reader, max(context.granted, Rank.ANNOUNCED), False, between(source, start, len(source)))
    if context.lead == Lead.PROSE and not (reader.verdict.reasoned or context.depth):
        return find_reasoning_end(reader, source, start)
    return len(source)


@kernel
def _demote(reader: Reader, context: Context, rank: int) -> int:
    """The draft's rank, lowered where it is more likely prose or a line of the page."""
    draft, verdict = reader.draft, reader.verdict
    is_marked = context.granted or context.fences % 2 or rank == Rank.ANNOUNCED
    if draft.fault == Fault.UNKNOWN and draft.syntax == Syntax.BRACKETS and not is_marked:
        return Rank.MENTIONED
    is_outside = context.fences % 2 == 0 and context.lead != Lead.FENCE
    if draft.fault == Fault.FENCE and is_outside and context.fences and verdict.count:
        return rank if verdict.fault or verdict.rank < Rank.ALONE else Rank.MENTIONED
    return rank


@kernel
def _weigh(reader: Reader, context: Context, source: Bytes, start: int, end: int) -> int:
    """Bind, rank and offer the draft, which was read from `start` to `end`."""
    draft, term = reader.draft, reader.terms[reader.draft.word]
    if draft.fault == Fault.SYNTAX and draft.syntax == Syntax.CALL:
        if not term.is_action and not context.granted:
            return pass_prose(reader, context, source, end)
        end = broken_call_end(source, end)
        if end < 0:
            return _pass_torn(reader, context, source, start)
    clean = ends_cleanly(reader, source, end)
    rank = rank_of(reader, context, source, end, clean)
    is_thought = draft.word == Word.THINK and term.signature >= 0
    if is_thought and draft.syntax == Syntax.BRACKETS and rank >= Rank.ALONE:
        draft.fault, draft.arguments, rank = Fault.NONE, 0, Rank.THOUGHT
    if draft.fault == Fault.TORN or not (clean or is_whole(reader, source, end)):
        return _pass_torn(reader, context, source, start)
    if term.signature < 0:
        draft.fault = Fault.UNKNOWN
    elif not draft.fault:
        draft.fault = bind(reader)
    if rank == Rank.MENTIONED and (draft.fault or is_thought):
        return pass_prose(reader, context, source, end)
    if reader.dialect == Dialect.WEBARENA and rank >= Rank.ALONE and not draft.fault:
        if not is_where_webarena_looks(reader, context, source, end):
            draft.fault = Fault.FENCE
    if draft.fault:
        rank = _demote(reader, context, rank)
    chained = context.chained != Rank.NONE and (clean or context.granted != Rank.NONE)
    offer(reader, rank, chained, between(source, start, end))
    if rank == Rank.MENTIONED:
        reader.verdict.mentions += not draft.fault
        return pass_prose(reader, context, source, end)
    _pass_action(context, rank)
    return end


@kernel
def _read_bare_action(reader: Reader, context: Context, source: Bytes, name_end: int) -> int:
    """Read `go_back`, `scroll down` or `click 12`, and return its end; or else -1.

    These are also English, so only a few shapes count, and only where an action is expected.
    """
    end = name_end
    if not (ends_cleanly(reader, source, end) or peek(source, end) == Char.BACKTICK):
        if peek(source, end) != Char.SPACE:
            return -1
        end = read_bare(reader, source, end + 1)
        if not (ends_cleanly(reader, source, end) or peek(source, end) == Char.BACKTICK):
            return -1
    if bind(reader) or reader.draft.word == Word.THINK:
        return -1
    action, rest = reader.action, between(source, name_end, end)
    is_url = action.verb == Verb.GOTO and find_byte(rest, Char.SLASH, 0, len(rest)) < len(rest)
    is_plain = is_lenient(reader) and (is_url or action.target == Target.ID)
    if len(rest) and not (is_plain or action.verb == Verb.SCROLL):
        return -1
    rank = rank_of(reader, context, source, end, True)
    is_expected = rank >= Rank.ANNOUNCED or context.granted or context.fences % 2
    return end if is_expected or (rank == Rank.ALONE and is_last(source, end)) else -1


@kernel
def _read_word(reader: Reader, context: Context, source: Bytes, start: int) -> int:
    """Read the action that a word begins, or else pass it as prose."""
    name_end = word_end(source, start)
    opener = opener_after(source, name_end)
    any_case = opener >= 0 and reader.dialect == Dialect.AUTO
    word = find_word(reader, between(source, start, name_end), any_case)
    is_known, is_call = reader.terms[word].is_action != 0, peek(source, opener) == Char.OPEN_PAREN
    begin(reader, Syntax.CALL if is_call else Syntax.BRACKETS, word)
    in_prose = context.lead == Lead.PROSE
    end = -1
    brace = skip_blanks(source, name_end) if is_known and not in_prose else -1
    if peek(source, brace) == Char.OPEN_BRACE and (
        reader.dialect == Dialect.AUTO or _is_for_tools(reader)
    ):
        begin(reader, Syntax.OBJECT, word)  # GLM-4's call, or Mistral's without its marks
        end = read_object(reader, source, brace, False)
        if reader.draft.fault == Fault.SYNTAX:
            return _pass_torn(reader, context, source, start)
    elif opener < 0:
        size = reader.tally.text
        end = _read_bare_action(reader, context, source, name_end) if is_known else -1
        reader.tally.text = size if end < 0 else reader.tally.text
    elif is_call:
        if opener == name_end or (is_known and not in_prose and source[start] >= Char.A):
            end = read_call(reader, source, opener)
    elif is_known or not in_prose or rank_of(reader, context, source, start, False) > Rank.ALONE:
        enclosed = context.lead == Lead.FENCE or context.fences % 2 or context.tag_start
        end = read_brackets(reader, source, opener, enclosed != 0)
    if end < 0:
        return pass_prose(reader, context, source, name_end)
    return _weigh(reader, context, source, start, end)


@kernel
def _member(reader: Reader, key: int) -> int:
    """The place of a member among the draft's arguments, or else -1."""
    for index in range(reader.draft.arguments):
        if reader.arguments[index].keyword == key:
            return index
    return -1


@kernel
def _take_name(reader: Reader, key: int) -> bool:
    """Take the draft's name from a member, if that holds the name of an action."""
    index = _member(reader, key)
    if index < 0 or not (is_lenient(reader) or _is_for_tools(reader)):
        return False
    member = reader.arguments[index]
    word = find_word(reader, text_of(reader, member), True)
    if key != Word.ACTION_TYPE and not reader.terms[word].is_action:
        return False
    reader.draft.word, member.keyword = word, Word.OTHER
    return True


@kernel
def _unwrap(reader: Reader, context: Context, inner: Bytes, rank: int) -> None:
    """Read the action that a wrapper holds as a string, an object or a list."""
    verdict, inside = reader.verdict, reader.contexts[context.depth + 1]
    restart(inside)
    inside.depth, inside.granted, inside.chained = context.depth + 1, rank, context.chained
    _scan(reader, inside, inner)
    if not inside.acted:
        offer_fault(reader, Fault.UNKNOWN, rank, inner)
    verdict.wrapped |= rank >= Rank.ALONE


@kernel
def _read_json(reader: Reader, context: Context, source: Bytes, start: int) -> int:
    """Read an object that is an action or wraps one, or else pass it as prose."""
    draft = reader.draft
    begin(reader, Syntax.OBJECT, Word.OTHER)
    end = read_object(reader, source, start, True)
    if draft.fault == Fault.TORN:
        return _pass_torn(reader, context, source, start)
    if _is_for_tools(reader):  # which have no wrappers, and may have an argument named `action`
        if _take_name(reader, Word.NAME):
            return _weigh(reader, context, source, start, end)
        if context.granted:
            offer_fault(reader, Fault.UNKNOWN, context.granted, between(source, start, end))
        return pass_prose(reader, context, source, end)
    if _take_name(reader, Word.ACTION_TYPE) or _take_name(reader, Word.ACTION):
        return _weigh(reader, context, source, start, end)
    index = max(_member(reader, Word.ACTION), _member(reader, Word.ACTIONS))
    if index < 0 and _take_name(reader, Word.NAME):
        return _weigh(reader, context, source, start, end)
    rank = rank_of(reader, context, source, end, ends_cleanly(reader, source, end))
    if index < 0 or draft.fault or context.depth == MAX_WRAPPERS:
        if draft.fault or rank >= Rank.ALONE:
            fault = draft.fault if draft.fault else Fault.UNKNOWN
            offer_fault(reader, fault, Rank.MENTIONED, between(source, start, end))
        return pass_prose(reader, context, source, end)
    member = reader.arguments[index]
    _unwrap(reader, context, text_of(reader, member), rank)
    if rank == Rank.MENTIONED:
        return pass_prose(reader, context, source, end)
    _pass_action(context, rank)
    return end


@kernel
def _read_native(reader: Reader, context: Context, mark: Mark, source: Bytes, start: int) -> int:
    """Read the call that a family's mark opens, and return its end; or else -1."""
    draft, end = reader.draft, read_native_call(reader, mark, source, start)
    if end < 0:
        return -1
    if reader.terms[draft.word].signature < 0 and draft.fault != Fault.TORN:
        draft.fault = Fault.UNKNOWN
    elif not draft.fault:
        draft.fault = bind(reader)
    offer(reader, Rank.TAGGED, context.chained == Rank.TAGGED, between(source, start, end))
    _pass_action(context, Rank.TAGGED)
    context.call_end = end
    context.value_end = mark.value_end if length_of(mark.value_end) else context.value_end
    return end


@kernel
def _read_marked(reader: Reader, context: Context, source: Bytes, at: int) -> int:
    """Read or pass the longest mark that applies here, and return the next place; or else -1."""
    number, end = mark_at(reader, source, at, 0), -1
    while number >= 0:
        mark = reader.marks[number]
        if mark.role == Role.CALL:
            end = _read_native(reader, context, mark, source, at)
        else:
            end = pass_mark(reader, context, mark, source, at)
        number = mark_at(reader, source, at, number + 1) if end < 0 else -1
    return end


@kernel
def _opens_object(reader: Reader, source: Bytes, at: int) -> bool:
    first = skip_blanks(source, at + 1)
    return is_quote(peek(source, first)) or opens_curly(reader, source, first)


@kernel
def _scan(reader: Reader, context: Context, source: Bytes) -> None:
    context.start = context.value_end = 0
    at = 0
    while at < len(source):
        end = _read_marked(reader, context, source, at)
        if end >= 0:
            at = end
        elif is_letter(source[at]):
            at = _read_word(reader, context, source, at)
        elif source[at] == Char.OPEN_BRACE and _opens_object(reader, source, at):
            at = _read_json(reader, context, source, at)
        else:
            at = pass_markup(reader, context, source, at)
    closer = context.value_end
    if closer and find_text(reader, source, context.call_end, len(source), closer) >= 0:
        reader.verdict.has_unknown_token = 1  # the call only seemed to end, inside an argument


@kernel
def _read_reply(reader: Reader, reply: Bytes, has_nul: bool) -> None:
    verdict, text_start = reader.verdict, reader.tally.text
    verdict.quotes_start = reader.tally.quotes
    verdict.wrapped = verdict.reasoned = 0
    start_afresh(reader)
    if len(reply) >= MAX_REPLY_BYTES:
        verdict.fault = Fault.TOO_LONG
    elif has_nul:
        verdict.fault = Fault.CHARACTER
    else:
        restart(reader.contexts[0])
        reply = without_end(reader, reply)
        _scan(reader, reader.contexts[0], reply)
        said = between(reply, min(reader.contexts[0].start, len(reply)), len(reply))
        if _is_for_tools(reader) and is_message(reader, said):
            start_afresh(reader)
            begin(reader, Syntax.CALL, Word.OTHER)
            clear(reader.action, Verb.STOP)
            reader.tally.text = text_start
            hand_over_message(reader, reader.action, said)
            offer(reader, Rank.TAGGED, False, between(said, 0, 0))
    settle(reader, text_start)


@entry
def read_replies(reader: Reader) -> int:
    """Read the batch. Return 0 if it was joined with NULs and holds more of them than joints."""
    tally = reader.tally
    tally.actions = tally.text = tally.refusals = tally.quotes = 0
    forget_repeats(reader)
    is_joined, end = tally.joined_size >= 0, -1
    for index in range(tally.replies):
        if is_joined:
            start = end + 1
            end = nul = find_byte(reader.replies, 0, start, tally.joined_size)
        else:
            start, end = reader.offsets[index], reader.offsets[index + 1]
            nul = find_byte(reader.replies, 0, start, min(end, start + MAX_REPLY_BYTES))
        if not repeat(reader, start, end - start):
            _read_reply(reader, between(reader.replies, start, end), nul < end)
            note_reply(reader, start, end - start, reader.starts[index])
        reader.starts[index + 1] = tally.actions
    return not is_joined or max(end, 0) == tally.joined_size
