"""BM25 search over an index and the rows that the episode wrote.

A posting or a hit is one word: the row above its score.
"""

import math

from simdom.engine.expressions.instructions import Moment
from simdom.engine.expressions.lists import append, bisect
from simdom.engine.expressions.queries import indexed, written_rows
from simdom.engine.expressions.search_terms import (
    FIRST_COLUMN_WEIGHT,
    LONGEST_WORD,
    OPTIONAL,
    Form,
    find_terms,
    impact,
)
from simdom.engine.expressions.sorting import distinct, sort_by
from simdom.engine.expressions.text import substring
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.image import Index
from simdom.engine.state.machine import Machine, spend
from simdom.engine.state.memo import MISSING, Purpose, fold, identify, new_key, recall, remember
from simdom.engine.state.tables import overlay_of, state_of, values_of, written_at
from simdom.engine.state.values import (
    EMPTY_LIST,
    MAX_LENGTH,
    NONE,
    bytes_of,
    items_of,
    length_of,
    new_list,
    sublist,
)

SCORE_BITS = 34
SCORE_MASK = (1 << SCORE_BITS) - 1
LONGEST_QUERY = 500


@kernel
def terms_in(m: Machine, text: int, form: int) -> int:
    room = new_list(m, 2 * length_of(text) + LONGEST_WORD)
    return sublist(room, 0, find_terms(m.letters, bytes_of(m, text), form, items_of(m, room)))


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
def written_score(m: Machine, index: Index, row: int, terms: Words, every: bool) -> int:
    """The score of a row that the index does not know as it now is, or 0."""
    values, columns = values_of(m, index.table, row), items_of(m, index.columns)
    frequencies, length = items_of(m, new_list(m, len(terms))), 0
    for i in range(len(terms)):
        frequencies[i] = 0
    for c in range(len(columns)):
        if values[columns[c]] != NONE:
            form = Form.PREFIXES if index.prefixes else Form.STEM
            found = items_of(m, terms_in(m, values[columns[c]], form))
            length += len(found)
            spend(m, len(found))
            for j in range(len(found)):
                i = bisect(m, terms, found[j])
                if i < len(terms) and terms[i] == found[j]:
                    frequencies[i] += 1 if c else FIRST_COLUMN_WEIGHT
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


@outlined
def search(m: Machine, number: int, query: int, every: bool) -> int:
    index, query = m.indexes[number], substring(m, query, 0, LONGEST_QUERY)
    pristine = (
        m.interpreter.moment == Moment.BASE or not state_of(m, index.table).columns & index.mask
    )
    key = identify(m, fold(m, new_key(m, Purpose.SEARCH), number * 2 + every), query)
    if pristine and recall(m, key) != MISSING:
        return recall(m, key)
    terms = items_of(
        m, distinct(m, terms_in(m, query, Form.WHOLE if index.prefixes else Form.STEM))
    )
    hits, ranks = items_of(m, indexed_hits(m, index, terms, every)), EMPTY_LIST
    for i in range(len(hits)):
        row = hits[i] >> SCORE_BITS
        offset = overlay_of(m, index.table, row)
        if not offset or not written_at(m, offset).columns & index.mask:
            ranks = append(m, ranks, rank(row, hits[i] & SCORE_MASK))
    written = items_of(m, EMPTY_LIST if pristine else written_rows(m, index.table, index.mask))
    for i in range(len(written)):
        score = written_score(m, index, written[i], terms, every)
        if score:
            ranks = append(m, ranks, rank(written[i], score))
    result = sort_by(m, ranks, ranks, 1)
    rows = items_of(m, result)
    for i in range(len(rows)):
        rows[i] &= MAX_LENGTH
    return remember(m, key, result) if pristine else result
