"""What a policy is told of a name that is not on the page: the controls with the closest names.

Closeness is the ratio of Python's `difflib`. Most names are ruled out first, a word at a time.
"""

from simdom.engine.codes import Phrase
from simdom.engine.expressions.lists import append, include
from simdom.engine.expressions.text import characters, decode, skip
from simdom.engine.lookup.names import NAMED, Named, described
from simdom.engine.lookup.tree import zeros
from simdom.engine.numba_support.intrinsics import part, trailing_zeros, wrapping_multiply
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes, Words
from simdom.engine.state.machine import Machine, spend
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
def in_matching_blocks(name: Words, sought: Words, places: Words, low: int, high: int) -> int:
    """The characters of the earliest longest run that both have, and so on to each side of it.

    Only the sought characters from `low` to `high` count.
    """
    first = second = longest = 0
    for i in range(len(name)):
        for span in range(len(places) // SYMBOLS):
            starts = places[span * SYMBOLS + symbol(sought, name[i])] & (1 << SPAN) - 1
            while starts and i + longest < len(name):
                j, starts, size = span * SPAN + trailing_zeros(starts), starts & starts - 1, 1
                if low <= j < high - longest and name[i + longest] == sought[j + longest]:
                    while (
                        size < min(len(name) - i, high - j) and name[i + size] == sought[j + size]
                    ):
                        size += 1
                    if size > longest:
                        first, second, longest = i, j, size
    if not longest:
        return 0
    before = in_matching_blocks(part(name, 0, first), sought, places, low, second)
    rest = part(name, first + longest, len(name) - first - longest)
    return before + longest + in_matching_blocks(rest, sought, places, second + longest, high)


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
def shared_pairs(name: Bytes, sought: Words, places: Words, firsts: Words) -> int:
    """How many of the different pairs of characters that are sought it has."""
    count = 0
    for span in range(len(places) // SYMBOLS):
        own = part(places, span * SYMBOLS, SYMBOLS)
        last = 1 << min(len(sought) - 1 - span * SPAN, SPAN) if len(sought) else 0
        position = previous = found = 0
        while position < len(name):
            point, position = decode(name, position)
            here = own[symbol(sought, point)]
            found, previous = found | previous & here >> 1 | here & last, here
        count += count_bits(found & firsts[span])
    return count


@kernel
def is_likely(m: Machine, names: Words, own: int, sought: Words, places: Words) -> bool:
    """Whether it is among the different names that share the most pairs for their length."""
    firsts = items_of(m, pair(m, first_pairs(sought, 0), first_pairs(sought, SPAN)))
    name, most = bytes_of(m, Named(names, own).name), count_bits(firsts[0]) + count_bits(firsts[1])
    mine, padded = shared_pairs(name, sought, places, firsts), characters(name) + PADDING
    rivals, ahead = EMPTY_LIST, EMPTY_LIST
    spend(m, 16 * len(names))
    for at in range(0, len(names), NAMED):
        size = characters(bytes_of(m, Named(names, at).name))
        if min(size, most) * padded >= mine * (size + PADDING):
            rivals = append(m, rivals, at)
    for i in range(length_of(rivals) if length_of(rivals) > MOST_COMPARED else 0):
        at = items_of(m, rivals)[i]
        name = bytes_of(m, Named(names, at).name)
        lead = shared_pairs(name, sought, places, firsts) * padded
        lead -= mine * (characters(name) + PADDING)
        if lead > 0 or (lead == 0 and at < own):
            ahead = include(m, ahead, Named(names, at).name)
        if length_of(ahead) == MOST_COMPARED:
            return False
    return True


@kernel
def close_names(m: Machine, names: Words, sought: Words, places: Words) -> Words:
    """For each name that is close: its ratio and its text, and then where it is."""
    close = EMPTY_LIST
    for at in range(0, len(names), NAMED):
        name = Named(names, at).name
        if may_be_close(bytes_of(m, name), sought, places):
            points = points_of(m, name)
            shared = in_matching_blocks(points, sought, places, 0, len(sought))
            total = len(points) + len(sought)
            if is_close(shared, total):
                ratio = new_float(m, shared / total if total else 1.0)
                close = append(m, close, pair(m, pair(m, ratio, name), at))
    return items_of(m, close)


@outlined
def not_found(m: Machine, controls: Words, label: int) -> int:
    sought = points_of(m, subtext(label, 0, skip(bytes_of(m, label), 0, LONGEST_SOUGHT)))
    places, advice, suggested = places_in(m, sought), NONE, 0
    close = close_names(m, controls, sought, places)
    left = len(close)
    while left and suggested < MOST_SUGGESTED:
        best = NONE
        for i in range(len(close)):
            best = close[i] if compare(m, close[i], best) > 0 else best
        first = last = items_of(m, best)[1]
        for i in range(len(close)):  # several controls may have this name
            if close[i] != NONE and equal(m, items_of(m, close[i])[0], items_of(m, best)[0]):
                first, close[i], left = min(first, items_of(m, close[i])[1]), NONE, left - 1
        if is_likely(m, controls, first, sought, places):
            choice, suggested = described(m, Named(controls, last)), suggested + 1
            advice = choice if advice == NONE else say(m, Phrase.EITHER, advice, choice, NONE)
    phrase = Phrase.NOT_NAMED if advice == NONE else Phrase.NEARLY_NAMED
    return say(m, phrase, quote(m, label), advice, NONE)
