"""Hashes by which a lookup passes over most of a page without reading its text.

An element's *signature* has a bit for its tag, for each attribute's name and for each class. A
label's *initials* have a bit for its first character. The compiler and the kernels both make them.
"""

from simdom.engine.expressions.characters import is_digit, is_letter
from simdom.engine.expressions.text import LETTER_A
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.values import LIMIT, stir

ELEMENT = 1  # in every element's signature
BITS = 31  # of a signature for tags and attributes, and as many again for classes
ANY_CLASS = (1 << BITS) - 1 << BITS + 1
DIGIT, OTHER = 1 << 26, 1 << 27  # the initials below these are letters
ANY_INITIAL = 2 * OTHER - 1


@kernel
def key_of(name: Bytes) -> int:
    """Of a tag or an attribute's name, in any letter case."""
    key = 1
    for i in range(len(name)):
        key = stir(key, name[i] | 32 * is_letter(name[i]))
    return key & LIMIT - 1


@leaf
def name_bit(key: int) -> int:
    return 2 << key % BITS


@leaf
def class_bit(key: int) -> int:
    return name_bit(key) << BITS


@leaf
def initial_of(folded: Bytes) -> int:
    first = folded[0] if len(folded) else 0
    return 1 << (first | 32) - LETTER_A if is_letter(first) else DIGIT if is_digit(first) else OTHER


@leaf
def initials_of(start: Bytes) -> int:
    """What a text that starts so may start with once folded. An accent may follow a letter."""
    if len(start) < 2 or start[1] >= 0x80:
        return ANY_INITIAL
    initial = initial_of(start)
    return ANY_INITIAL if initial == OTHER else initial


ARIA_LABEL, CLASS, DISABLED, NAME, READONLY, VALUE = (
    key_of(name)  # type: ignore[arg-type]
    for name in b"aria-label class disabled name readonly value".split()
)
