"""What a policy is told of a name that is not on the page: the controls with the closest names.

Closeness is the ratio of Python's `difflib`. Most names are ruled out first, a word at a time.
"""

from simdom.engine.codes import Phrase
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import characters, decode, skip
from simdom.engine.lookup.names import NAMED, Named, described
from simdom.engine.lookup.tree import zeros
from simdom.engine.numba_support.intrinsics import part, wrapping_multiply
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes, Words
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import (
    EMPTY_LIST,
    NONE,
    bytes_of,
    compare,
    equal,
    items_of,
    length_of,
    new_float,
    new_list,
    pair,
    subtext,
)
from simdom.engine.wording import quote, say

LONGEST_SOUGHT, LONGEST_SUGGESTED = 100, 199  # characters
MOST_COMPARED, MOST_SUGGESTED = 20, 3
PADDING = 20  # added to a name's length, so that sharing a few pairs does not favour a short one
SPAN = 50  # a word has a bit for each of so many sought characters, and for the one after
ASCII = 128
SYMBOLS = ASCII + LONGEST_SOUGHT + 1


@leaf
def count_bits(word: int) -> int:
    word -= word >> 1 & 0x5555555555555555
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333)
    return wrapping_multiply(word + (word >> 4) & 0x0F0F0F0F0F0F0F0F, 0x0101010101010101) >> 56


@outlined
def points_of(m: Machine, text: int) -> Words:
    source, position = bytes_of(m, text), 0
    points = items_of(m, new_list(m, characters(source)))
    for i in range(len(points)):
        points[i], position = decode(source, position)
    return points


@leaf
def symbol(sought: Words, point: int) -> int:
    """A small number for a character. Those outside ASCII that are not sought share one."""
    if point < ASCII:
        return point
    i = 0
    while i < len(sought) and sought[i] != point:
        i += 1
    return ASCII + i


@kernel
def places_in(m: Machine, sought: Words) -> Words:
    """For each span of the sought text, and then by symbol, a bit for each place that has it."""
    places = items_of(m, zeros(m, SYMBOLS * (1 + (len(sought) > SPAN))))
    for span in range(len(places) // SYMBOLS):
        for i in range(min(SPAN + 1, len(sought) - span * SPAN)):
            places[span * SYMBOLS + symbol(sought, sought[span * SPAN + i])] |= 1 << i
    return places


@leaf
def is_close(shared: int, total: int) -> bool:
    return 10 * shared >= 3 * total  # a ratio of 0.6


@leaf
def may_be_close(name: Bytes, sought: Words, places: Words) -> bool:
    """By the longest subsequence that it shares with each span, found with Hyyrö's bit vectors."""
    shared = size = 0
    if not is_close(len(name), len(name) + len(sought)) and len(name) < len(sought):
        return False
    for start in range(0, len(places), SYMBOLS):
        own, unmatched, position, size = part(places, start, SYMBOLS), (2 << SPAN) - 1, 0, 0
        while position < len(name) and size <= LONGEST_SUGGESTED:
            point, position = decode(name, position)
            matched = unmatched & own[symbol(sought, point)]
            unmatched, size = (
                (unmatched + matched | unmatched - matched) & (2 << SPAN) - 1,
                size + 1,
            )
        shared += SPAN + 1 - count_bits(unmatched)
    return size <= LONGEST_SUGGESTED and is_close(shared, size + len(sought))


@kernel
def in_matching_blocks(left: Words, right: Words) -> int:
    """The characters of the earliest longest run that both have, and so on to each side of it."""
    first = second = longest = 0
    for i in range(len(left)):
        for j in range(len(right) - longest):
            size = 0
            while (
                i + size < len(left) and j + size < len(right) and left[i + size] == right[j + size]
            ):
                size += 1
            if size > longest:
                first, second, longest = i, j, size
    if not longest:
        return 0
    before = in_matching_blocks(part(left, 0, first), part(right, 0, second))
    first, second = first + longest, second + longest
    left, right = part(left, first, len(left) - first), part(right, second, len(right) - second)
    return before + longest + in_matching_blocks(left, right)


@kernel
def first_pairs(sought: Words, start: int) -> int:
    """A bit for each place in a span where a pair of characters first occurs, or the text ends."""
    firsts = 0
    for i in range(start, min(start + SPAN, len(sought))):
        is_first = True
        for j in range(i if i + 1 < len(sought) else 0):
            is_first &= sought[j] != sought[i] or sought[j + 1] != sought[i + 1]
        firsts |= is_first << i - start
    return firsts


@outlined
def likelihoods(m: Machine, names: Words, sought: Words, places: Words) -> Words:
    """For each name, how many of the sought pairs of characters it has, and then its length."""
    result = items_of(m, zeros(m, len(names) // NAMED * 2))
    for span in range(len(places) // SYMBOLS):
        own, firsts = part(places, span * SYMBOLS, SYMBOLS), first_pairs(sought, span * SPAN)
        last = 1 << min(len(sought) - 1 - span * SPAN, SPAN) if len(sought) else 0
        for i in range(len(names) // NAMED):
            name = bytes_of(m, Named(names, i * NAMED).name)
            position = previous = found = size = 0
            while position < len(name):
                point, position = decode(name, position)
                here = own[symbol(sought, point)]
                found, previous, size = found | previous & here >> 1 | here & last, here, size + 1
            result[2 * i] += count_bits(found & firsts)
            result[2 * i + 1] = size + PADDING
    return result


@outlined
def namesake(m: Machine, names: Words, at: int, step: int) -> int:
    """The furthest in one direction that has the same name."""
    found, name = at, Named(names, at).name
    while 0 <= at + step < len(names):
        at += step
        found = at if equal(m, Named(names, at).name, name) else found
    return found


@kernel
def is_likely(m: Machine, names: Words, scores: Words, own: int) -> bool:
    """Whether it is among the different names that share the most pairs for their length."""
    ahead, mine = EMPTY_LIST, own // NAMED * 2
    for at in range(0, len(names), NAMED):
        other = at // NAMED * 2
        lead = scores[other] * scores[mine + 1] - scores[mine] * scores[other + 1]
        if lead > 0 or (lead == 0 and at < own):
            ahead = append(m, ahead, at)
    count = length_of(ahead)
    for i in range(count if count >= MOST_COMPARED else 0):
        at = items_of(m, ahead)[i]
        count -= namesake(m, names, at, -NAMED) != at
    return count < MOST_COMPARED


@kernel
def close_names(m: Machine, names: Words, label: int) -> Words:
    """For each different name that is close: its ratio and its text, and then where it is first."""
    source, close = bytes_of(m, label), EMPTY_LIST
    sought = points_of(m, subtext(label, 0, skip(source, 0, LONGEST_SOUGHT)))
    places, scores = places_in(m, sought), part(sought, 0, 0)
    for at in range(0, len(names), NAMED):
        name = Named(names, at).name
        if may_be_close(bytes_of(m, name), sought, places) and namesake(m, names, at, -NAMED) == at:
            points = points_of(m, name)
            shared, total = in_matching_blocks(points, sought), len(points) + len(sought)
            if is_close(shared, total):
                if not len(scores):
                    scores = likelihoods(m, names, sought, places)
                if is_likely(m, names, scores, at):
                    ratio = new_float(m, shared / total if total else 1.0)
                    close = append(m, close, pair(m, pair(m, ratio, name), at))
    return items_of(m, close)


@outlined
def not_found(m: Machine, controls: Words, label: int) -> int:
    close, advice = close_names(m, controls, label), NONE
    for _ in range(min(len(close), MOST_SUGGESTED)):
        best = 0
        for i in range(len(close)):
            best = i if compare(m, close[i], close[best]) > 0 else best
        last = namesake(m, controls, items_of(m, close[best])[1], NAMED)
        close[best], choice = NONE, described(m, Named(controls, last))
        advice = choice if advice == NONE else say(m, Phrase.EITHER, advice, choice, NONE)
    phrase = Phrase.NOT_NAMED if advice == NONE else Phrase.NEARLY_NAMED
    return say(m, phrase, quote(m, label), advice, NONE)
