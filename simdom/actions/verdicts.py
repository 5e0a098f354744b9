"""Weighing the actions found in a reply against each other: which run, or why none does."""

from simdom.actions.binding import clear
from simdom.actions.characters import between
from simdom.actions.parser_memory import MAX_QUOTE_BYTES, MAX_QUOTES, Dialect, Fault, Rank, Reader
from simdom.engine.numba_support.intrinsics import compare_bytes, copy, part
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.verbs import Action, Verb


@kernel
def forget(reader: Reader) -> None:
    """Drop the actions found so far."""
    verdict = reader.verdict
    verdict.rank = verdict.count = verdict.fault = verdict.scattered = verdict.word = 0
    reader.tally.quotes = verdict.quotes_start


@kernel
def start_afresh(reader: Reader) -> None:
    """Drop all that was found so far, at the start of a reply or the end of its reasoning."""
    verdict = reader.verdict
    verdict.mentions = verdict.open_tag = verdict.has_unknown_token = 0
    verdict.taken_before = verdict.taken
    forget(reader)


@kernel
def encloses_action(reader: Reader, slot: int) -> bool:
    """Whether one was taken since an unknown tag opened, or since the start if it never did."""
    return reader.verdict.taken > max(reader.tags[slot], reader.verdict.taken_before)


@kernel
def _quote(reader: Reader, piece: Bytes) -> None:
    tally, size = reader.tally, min(len(piece), MAX_QUOTE_BYTES)
    copy(reader.quotes, tally.quotes, part(piece, 0, size))
    reader.quotes[tally.quotes + size] = 0
    tally.quotes += size + 1


@kernel
def _is_same(text: Bytes, one: Action, other: Action) -> bool:
    if one.verb != other.verb or one.target != other.target:
        return False
    if one.element != other.element or one.number != other.number:
        return False
    label = between(text, one.label_start, one.label_end)
    if compare_bytes(label, between(text, other.label_start, other.label_end)):
        return False
    typed = between(text, one.text_start, one.text_end)
    return compare_bytes(typed, between(text, other.text_start, other.text_end)) == 0


@kernel
def _keep(action: Action, kept: Action) -> None:
    kept.verb, kept.number = action.verb, action.number
    kept.target, kept.element = action.target, action.element
    kept.label_start, kept.label_end = action.label_start, action.label_end
    kept.text_start, kept.text_end = action.text_start, action.text_end


@kernel
def offer(reader: Reader, rank: int, chained: bool, piece: Bytes) -> None:
    """Weigh the draft, which was read from `piece` and is `chained` if no prose came before it.

    A better-marked action displaces earlier ones. A later action that stands alone is a rival to
    any but a tagged one, since the model may have changed its mind.
    """
    verdict, tally, fault = reader.verdict, reader.tally, reader.draft.fault
    if rank > verdict.rank:
        forget(reader)
        verdict.rank = rank
    elif rank < verdict.rank and (rank < Rank.ALONE or verdict.rank == Rank.TAGGED):
        return
    elif rank == Rank.THOUGHT or verdict.fault:
        return
    elif not chained:
        first = reader.actions[tally.actions]
        if verdict.count == 1 and not fault and _is_same(reader.text, reader.action, first):
            return
        verdict.scattered = 1
    if fault:
        verdict.fault, verdict.word = fault, reader.draft.word
        tally.quotes = verdict.quotes_start
    elif verdict.count < reader.max_actions:
        _keep(reader.action, reader.actions[tally.actions + verdict.count])
    verdict.count += 1
    verdict.taken += rank > Rank.MENTIONED
    if fault or verdict.count <= MAX_QUOTES:
        _quote(reader, piece)


@kernel
def _objection(reader: Reader) -> int:
    verdict = reader.verdict
    if verdict.fault:
        return verdict.fault
    if verdict.rank <= Rank.MENTIONED:
        return Fault.MENTIONED if verdict.rank else Fault.NO_ACTION
    is_enclosed = verdict.open_tag > 0 and encloses_action(reader, verdict.open_tag - 1)
    if verdict.has_unknown_token or is_enclosed:
        return Fault.MARKUP
    if verdict.scattered:
        return Fault.AMBIGUOUS
    if verdict.count > reader.max_actions:
        return Fault.TOO_MANY
    if reader.dialect == Dialect.BROWSERGYM and verdict.mentions:
        # Given the whole reply, BrowserGym would run the calls in its prose too.
        return Fault.NONE if verdict.rank == Rank.TAGGED or verdict.wrapped else Fault.MENTIONED
    return Fault.NONE


@kernel
def settle(reader: Reader, text_start: int) -> None:
    """End a reply with its actions, or with one refusal for Python to put into words."""
    verdict, tally, fault = reader.verdict, reader.tally, _objection(reader)
    if not fault:
        tally.actions += verdict.count
        tally.quotes = verdict.quotes_start
        return
    refusal = reader.refusals[tally.refusals]
    refusal.action, refusal.fault = tally.actions, fault
    refusal.word, refusal.count = verdict.word, verdict.count
    refusal.quotes_start, refusal.quotes_end = verdict.quotes_start, tally.quotes
    clear(reader.actions[tally.actions], Verb.REFUSED)
    tally.actions += 1
    tally.refusals += 1
    tally.text = text_start
