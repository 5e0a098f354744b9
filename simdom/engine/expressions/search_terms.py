"""Text to search terms, the same way for an index and for a query.

A term is a hash. Case and accents are folded and English plurals dropped. Chinese, Japanese and
Korean give each character, and each pair as a term that adds to the score but is not required.
"""

from enum import IntEnum

from simdom.engine.expressions.text import FOLDED_BITS, Letter, decode, letter
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import entry, kernel, leaf
from simdom.engine.numba_support.spans import Bytes, Struct, Words
from simdom.engine.state.values import LIMIT, mix

OPTIONAL = 1  # the low bit of a term
UNSOUGHT, ANY_INITIAL = -1, -1
LONGEST_WORD = 40
POINT_MASK = (1 << FOLDED_BITS) - 1
C, E, H, I, S, X, Y = b"cehisxy"  # noqa: E741
VOICED, SEMI_VOICED, KATAKANA_U, KATAKANA_VU = map(ord, "\u3099\u309aウヴ")
HALF_WIDTH = 0xFF9E - VOICED

K1, B = 1.2, 0.75  # BM25's usual constants
FIRST_COLUMN_WEIGHT = 3
IMPACT_SCALE = 1 << 10


class Form(IntEnum):
    STEM = 0
    WHOLE = 1
    PREFIXES = 2


@leaf
def impact(frequency: float, length: float, mean_length: float) -> float:
    """BM25's weight for a term in one row, before the term's rarity."""
    return (
        IMPACT_SCALE * frequency * (K1 + 1) / (frequency + K1 * (1 - B + B * length / mean_length))
    )


@leaf
def term_of(state: int) -> int:
    return state & LIMIT - 2


@leaf
def voiced(point: int, following: int) -> int:
    """A kana with a voicing mark after it is the voiced kana, which is one or two places on."""
    if following == VOICED or following == VOICED + HALF_WIDTH:
        return KATAKANA_VU if point == KATAKANA_U else point + 1
    if following == SEMI_VOICED or following == SEMI_VOICED + HALF_WIDTH:
        return point + 2
    return point


@kernel
def singular(word: Words, n: int) -> int:
    """Drop a plural ending from the first `n` letters, and give how many remain."""
    if n > 3 and word[n - 1] == S and word[n - 2] != S:
        n -= 1
        last, before = word[n - 2], word[n - 3]
        hisses = last == X or (last == S and before == S)
        if word[n - 1] == E and (hisses or (last == H and (before == C or before == S))):
            n -= 1
    if n > 3 and word[n - 1] == E and word[n - 2] == I:
        word[n - 2] = Y
        n -= 1
    return n


@leaf
def initial_bit(point: int) -> int:
    return 1 << (point & 31)


@kernel
def initials_of(letters: Words, source: Bytes) -> int:
    """A bit for each letter that may start one of its words."""
    initials = position = info = 0
    while position < len(source):
        point, position = decode(source, position)
        previous, info = info, letter(letters, point)
        initials |= 0 if previous & Letter.WORD else initial_bit(info)
    return initials


@leaf
def end_word(word: Words, form: int, initials: int, terms: Words, count: int) -> int:
    if not initials & initial_bit(word[0]):
        end = count + (len(word) if form == Form.PREFIXES else 1)
        for i in range(count, end):
            terms[i] = UNSOUGHT
        return end
    state, length = 0, singular(word, len(word)) if form == Form.STEM else len(word)
    for i in range(length):
        state = mix(state, word[i])
        if form == Form.PREFIXES or i == length - 1:
            terms[count] = term_of(state)
            count += 1
    return count


@kernel
def find_terms(letters: Words, source: Bytes, form: int, initials: int, terms: Words) -> int:
    """Put the terms first in `terms`, which needs 2 * len(source) + LONGEST_WORD words.

    Words that start with none of the `initials` are only counted: their terms are UNSOUGHT.
    """
    word = part(terms, len(terms) - LONGEST_WORD, LONGEST_WORD)
    count = length = position = previous = 0
    while position < len(source):
        point, position = decode(source, position)
        info = letter(letters, point)
        first, second = info & POINT_MASK, info >> FOLDED_BITS & POINT_MASK
        if info & Letter.WORD:
            if length < LONGEST_WORD - 1:
                word[length], word[length + 1] = first, second
                length += 2 if second else 1
            previous = 0
        elif not info & Letter.IGNORED:
            if length:
                count, length = end_word(part(word, 0, length), form, initials, terms, count), 0
            if info & Letter.IDEOGRAPH:
                first = voiced(first, decode(source, position)[0] if position < len(source) else 0)
                terms[count] = term_of(mix(0, first))
                terms[count + 1] = term_of(mix(mix(0, previous), first)) | OPTIONAL
                count += 2 if previous else 1
            previous = first if info & Letter.IDEOGRAPH else 0
    return end_word(part(word, 0, length), form, initials, terms, count) if length else count


class Corpus(Struct):
    letters: Words
    text: Bytes
    offsets: Words
    form: int
    terms: Words
    counts: Words


@entry
def index_terms(corpus: Corpus) -> int:
    """The terms of many texts, one after another. Gives their number."""
    total = 0
    for i in range(len(corpus.counts)):
        size = corpus.offsets[i + 1] - corpus.offsets[i]
        source = part(corpus.text, corpus.offsets[i], size)
        room = part(corpus.terms, total, 2 * size + LONGEST_WORD)
        corpus.counts[i] = find_terms(corpus.letters, source, corpus.form, ANY_INITIAL, room)
        total += corpus.counts[i]
    return total
