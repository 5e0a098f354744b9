"""BM25 search over an index and the rows that the episode wrote.

A posting or a hit is one word: the row above its score.
"""

import math

from simdom.engine.expressions.instructions import Moment
from simdom.engine.expressions.lists import append, bisect
from simdom.engine.expressions.queries import indexed, merged, written_rows
from simdom.engine.expressions.search_terms import (
    ANY_INITIAL,
    FIRST_COLUMN_WEIGHT,
    LONGEST_WORD,
    OPTIONAL,
    UNSOUGHT,
    Form,
    find_terms,
    impact,
    initials_of,
)
from simdom.engine.expressions.sorting import distinct, sort_by
from simdom.engine.expressions.text import substring
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.image import Index
from simdom.engine.state.machine import Machine, Region, spend
from simdom.engine.state.memo import MISSING, Purpose, fold, identify, new_key, recall, remember
from simdom.engine.state.tables import state_of, values_of
from simdom.engine.state.values import (
    EMPTY_LIST,
    MAX_LENGTH,
    NONE,
    bytes_of,
    items_of,
    length_of,
    new_list,
    region_of,
    sublist,
)

SCORE_BITS = 34
SCORE_MASK = (1 << SCORE_BITS) - 1
LONGEST_QUERY = 500


@kernel
def terms_in(m: Machine, text: int, form: int, initials: int) -> int:
    room = new_list(m, 2 * length_of(text) + LONGEST_WORD)
    count = find_terms(m.letters, bytes_of(m, text), form, initials, items_of(m, room))
    return sublist(room, 0, count)


@leaf
def rarity(m: Machine, index: Index, postings: int) -> int:
    rows = m.tables[index.table].rows
    return 1 + int(256 * math.log(1 + (rows - postings + 0.5) / (postings + 0.5)))


@kernel
def narrowed(m: Machine, hits: int, postings: Words, weight: int, required: bool) -> int:
    """Add a term's score to the hits that have it; if it is required, drop the others."""
    old, result = items_of(m, hits), new_list(m, length_of(hits))
    new, count = items_of(m, result), 0
    for i in range(len(old)):
        place = bisect(m, postings, old[i] & ~SCORE_MASK)
        found = place < len(postings) and postings[place] >> SCORE_BITS == old[i] >> SCORE_BITS
        new[count] = old[i] + (weight * (postings[place] & SCORE_MASK) if found else 0)
        count += found or not required
    return sublist(result, 0, count)


@kernel
def widened(m: Machine, hits: int, postings: Words, weight: int) -> int:
    old = items_of(m, hits)
    result = new_list(m, min(len(old) + len(postings), MAX_LENGTH))
    new, count, i = items_of(m, result), 0, 0
    for j in range(len(postings)):
        hit = (postings[j] & ~SCORE_MASK) + weight * (postings[j] & SCORE_MASK)
        while i < len(old) and old[i] >> SCORE_BITS <= hit >> SCORE_BITS:
            if old[i] >> SCORE_BITS == hit >> SCORE_BITS:
                hit += old[i] & SCORE_MASK
            else:
                new[count] = old[i]
                count += 1
            i += 1
        new[count] = hit
        count += 1
    for rest in range(i, len(old)):
        new[count + rest - i] = old[rest]
    return sublist(result, 0, count + len(old) - i)


@kernel
def indexed_hits(m: Machine, index: Index, terms: Words, every: bool) -> int:
    rarest, fewest = 0, MAX_LENGTH + 1
    for i in range(len(terms)):
        count = length_of(indexed(m, index, terms[i]))
        if count < fewest and not terms[i] & OPTIONAL:
            rarest, fewest = i, count
    hits = EMPTY_LIST
    for turn in range(len(terms)):
        term = terms[(rarest + turn) % len(terms)]
        postings = items_of(m, indexed(m, index, term))
        weight = rarity(m, index, len(postings))
        if turn and every:
            hits = narrowed(m, hits, postings, weight, not term & OPTIONAL)
        else:
            hits = widened(m, hits, postings, weight)
    return hits


@kernel
def sorted_terms(m: Machine, text: int, form: int) -> int:
    """Of a text that lies in the image, as much that a setup writes does."""
    key = fold(m, fold(m, new_key(m, Purpose.TERMS), form), text)
    known = recall(m, key)
    if known != MISSING:
        return known
    found = terms_in(m, text, form, ANY_INITIAL)
    return remember(m, key, sort_by(m, found, found, 1))


@kernel
def count_terms(
    m: Machine, text: int, form: int, query: Words, initials: int, counts: Words, weight: int
) -> int:
    """Add `weight` to a term's count wherever the text has it. Gives the text's length in terms."""
    if region_of(text) == Region.IMAGE:
        found = items_of(m, sorted_terms(m, text, form))
        for i in range(len(query)):
            counts[i] += weight * (bisect(m, found, query[i] + 1) - bisect(m, found, query[i]))
        return len(found)
    found = items_of(m, terms_in(m, text, form, initials))
    spend(m, len(found))
    for j in range(len(found)):
        i = len(query) if found[j] == UNSOUGHT else bisect(m, query, found[j])
        if i < len(query) and query[i] == found[j]:
            counts[i] += weight
    return len(found)


@kernel
def written_score(
    m: Machine, index: Index, row: int, terms: Words, initials: int, every: bool
) -> int:
    """The score of a row that the index does not know as it now is, or 0."""
    values, columns = values_of(m, index.table, row), items_of(m, index.columns)
    frequencies, length = items_of(m, new_list(m, len(terms))), 0
    form = Form.PREFIXES if index.prefixes else Form.STEM
    for i in range(len(terms)):
        frequencies[i] = 0
    for c in range(len(columns)):
        text, weight = values[columns[c]], 1 if c else FIRST_COLUMN_WEIGHT
        if text != NONE:
            length += count_terms(m, text, form, terms, initials, frequencies, weight)
    score = 0
    for i in range(len(terms)):
        if every and not frequencies[i] and not terms[i] & OPTIONAL:
            return 0
        weight = rarity(m, index, length_of(indexed(m, index, terms[i])))
        score += weight * math.ceil(impact(frequencies[i], length, index.mean_length))
    return score


@leaf
def rank(row: int, score: int) -> int:
    """Sorts the best first, and equals by row."""
    return SCORE_MASK - score << 24 | row


@kernel
def indexed_ranks(m: Machine, index: Index, terms: Words, every: bool) -> int:
    """Of the image's rows, sorted."""
    ranks = indexed_hits(m, index, terms, every)
    hits = items_of(m, ranks)
    for i in range(len(hits)):
        hits[i] = rank(hits[i] >> SCORE_BITS, hits[i] & SCORE_MASK)
    return sort_by(m, ranks, ranks, 1)


@outlined
def search(m: Machine, number: int, query: int, every: bool) -> int:
    """Episodes share the result or, once they have written the table, the ranks of its own rows."""
    index, query = m.indexes[number], substring(m, query, 0, LONGEST_QUERY)
    pristine = (
        m.interpreter.moment == Moment.BASE or not state_of(m, index.table).columns & index.mask
    )
    key = fold(m, new_key(m, Purpose.SEARCH), number * 4 + every * 2 + pristine)
    key = identify(m, key, query)
    known = recall(m, key)
    if pristine and known != MISSING:
        return known
    form = Form.WHOLE if index.prefixes else Form.STEM
    terms = items_of(m, distinct(m, terms_in(m, query, form, ANY_INITIAL)))
    if pristine:
        ranks = indexed_ranks(m, index, terms, every)
        return remember(m, key, merged(m, ranks, EMPTY_LIST, index.table, index.mask))
    if known == MISSING:
        known = remember(m, key, indexed_ranks(m, index, terms, every))
    written, ranks = items_of(m, written_rows(m, index.table, index.mask)), EMPTY_LIST
    initials = initials_of(m.letters, bytes_of(m, query))
    for i in range(len(written)):
        score = written_score(m, index, written[i], terms, initials, every)
        if score:
            ranks = append(m, ranks, rank(written[i], score))
    return merged(m, known, sort_by(m, ranks, ranks, 1), index.table, index.mask)
