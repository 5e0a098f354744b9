"""Messages for the policy. The host gives each one's words, once, and kernels fill in its gaps."""

from simdom.engine.codes import Fault, Phrase, Question, Refusal
from simdom.engine.drawing.aria.lines import write_ref
from simdom.engine.drawing.output import write_id
from simdom.engine.drawing.quoting import need, write_repr
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import number_text, skip
from simdom.engine.numba_support.intrinsics import copy, find_byte, part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.state.machine import Machine, fail
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    EMPTY_LIST,
    NONE,
    REFERENCE,
    bytes_of,
    is_text,
    items_of,
    length_of,
    new_text,
    subtext,
    text_from,
)

MOST_LISTED = 12
LONGEST_QUOTE = 80  # characters
LONGEST_ESCAPE = 4  # bytes that `repr` writes for one
BRACE = ord("{")


@outlined
def filled(m: Machine, words: int, first: int, second: int, third: int) -> int:
    """With these texts, in turn, for each `{}`."""
    result = new_text(m, length_of(words) + length_of(first) + length_of(second) + length_of(third))
    source, target, start, length = bytes_of(m, words), bytes_of(m, result), 0, 0
    while start < len(source):
        end = find_byte(source, BRACE, start, len(source))
        copy(target, length, part(source, start, end - start))
        length, start = length + end - start, end + 2
        if end < len(source):
            copy(target, length, bytes_of(m, first))
            length, first, second = length + length_of(first), second, third
    return subtext(result, 0, length)


@outlined
def say(m: Machine, phrase: int, first: int, second: int, third: int) -> int:
    """A Phrase or a Refusal, filled in. Give None for the gaps that it lacks."""
    return filled(m, ask(m, Question.WORDS, phrase, NONE), first, second, third)


@outlined
def quote_within(m: Machine, text: int, longest: int) -> int:
    """As Python's `repr` writes it, cut after so many characters."""
    end = skip(bytes_of(m, text), 0, longest) if length_of(text) > longest else length_of(text)
    if end < length_of(text):
        text = say(m, Phrase.CUT, subtext(text, 0, end), NONE, NONE)
    need(m, 0, LONGEST_ESCAPE * length_of(text))
    return text_from(m, part(m.output, 0, write_repr(m, 0, bytes_of(m, text))))


@leaf
def quote(m: Machine, text: int) -> int:
    return quote_within(m, text, LONGEST_QUOTE)


@outlined
def id_text(m: Machine, element: int) -> int:
    need(m, 0, 0)
    end = write_id(m, 0, element)
    start = end if m.options.has_refs else 0
    end = write_ref(m.output, start, 0, end) if m.options.has_refs else end
    return text_from(m, part(m.output, start, end - start))


@outlined
def listing(m: Machine, texts: int, total: int) -> int:
    """The first few of `total` items, and how many more there are."""
    items = items_of(m, texts)
    result = items[0]
    for i in range(1, len(items)):
        result = say(m, Phrase.BOTH, result, items[i], NONE)
    if total == len(items):
        return result
    return say(m, Phrase.AND_MORE, result, number_text(m, total - len(items), 0, False), NONE)


@kernel
def quoted_choices(m: Machine, texts: int) -> int:
    """A listing of those that are not None, or None if all are."""
    items, quoted, total = items_of(m, texts), EMPTY_LIST, 0
    for i in range(len(items)):
        total += items[i] != NONE
        if items[i] != NONE and total <= MOST_LISTED:
            quoted = append(m, quoted, quote(m, items[i]))
    return listing(m, quoted, total) if total else NONE


@outlined
def explained(m: Machine, refusal: int, detail: int) -> int:
    """`detail` is an id or a text, perhaps paired with its choices or the words' variant."""
    variant = choices = NONE
    if detail >= REFERENCE and not is_text(detail):
        detail, variant = items_of(m, detail)[0], items_of(m, detail)[1]
    if refusal == Refusal.NO_OPTION or refusal == Refusal.NO_FILE:
        choices = quoted_choices(m, variant)
        variant = int(choices != NONE)
    if refusal == Refusal.NO_TAB or refusal == Refusal.TOO_MANY_TABS:
        subject = number_text(m, detail, 0, False)
    else:
        subject = quote(m, detail) if is_text(detail) else id_text(m, detail)
    return filled(m, ask(m, Question.WORDS, refusal, variant), subject, choices, NONE)


@kernel
def refuse(m: Machine, refusal: int, detail: int) -> None:
    """Undo the step, and tell the policy why."""
    m.interpreter.refusal = explained(m, refusal, detail)
    fail(m, Fault.REFUSED)
