"""Matching a CSS selector against the page on show.

The host compiles a selector to a program of tests. An element is matched right to left, and what is
known of ancestors and siblings is kept, so each test costs one pass over the page at most.
"""

from enum import IntEnum, auto

from simdom.engine.codes import Question
from simdom.engine.expressions.casing import Casing, recased
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.splitting import Side, trim
from simdom.engine.expressions.text import (
    MINUS,
    characters,
    has_text,
    is_html_space,
    parse_digits,
)
from simdom.engine.lookup import keys
from simdom.engine.lookup.contents import attribute_text, find_attribute, value_of
from simdom.engine.lookup.shapes import shape_of
from simdom.engine.lookup.shown_text import all_text
from simdom.engine.lookup.tree import (
    EVERYTHING,
    ITEM,
    Item,
    gather,
    linked,
    neighbour,
    node_at,
    position,
    shown_id,
    zeros,
)
from simdom.engine.numba_support.intrinsics import compare_bytes, copy, part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes, Record, Words
from simdom.engine.state.machine import Machine
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    EMPTY_LIST,
    NONE,
    REFERENCE,
    bytes_of,
    items_of,
    length_of,
    new_list,
)

LONGEST_SELECTOR = 2000  # characters
MOST_PASSES = 24  # over the whole page
SPARE_VISITS = 50_000  # so that a small page takes a long selector
BYTES_A_VISIT = 256  # of an element's text
DEEPEST = 4000  # tests within tests
FAILS, HOLDS = 1, 2


class Check(IntEnum):
    TAG = 0
    ATTRIBUTE = auto()  # this and the next three compare a text of the element's with `value`
    INHERITED = auto()  # the attribute of the nearest element that has it, this or one around it
    TAG_NAME = auto()
    TEXT = auto()
    POSITION = auto()  # it is `step * n + offset` places from the end that lies in `direction`
    POSITION_OF_TYPE = auto()
    EITHER = auto()  # `inner` or `other`
    NOT = auto()
    NEIGHBOUR = auto()  # the next element in `direction` passes `inner`
    ALONG = auto()  # this element or any further in `direction` does


class Comparison(IntEnum):
    EXISTS = 0
    IS_KIND = auto()  # it is the value, or the value and a hyphen start it
    EQUALS = auto()
    CONTAINS = auto()
    HAS_WORD = auto()  # this and those after it never hold of an empty value
    HAS_PART = auto()
    STARTS = auto()
    ENDS = auto()


class Program(Record):
    """Its tests follow, and each is known by its offset. Test 0 holds of every element."""

    first: int
    reads_relatives: int
    reads_text: int
    visits: int  # that are left


class Test(Record):
    check: int
    rest: int  # the test that the same element must also pass
    inner: int
    other: int
    direction: int
    key: int  # of an attribute's name
    comparison: int
    value: int  # a text, the number of a placeholder, or None
    is_caseless: int
    default: int  # in place of an attribute that is missing or empty, unless None
    step: int
    offset: int
    known: int  # what has been found of each item, as a list, or 0


HEAD, TEST = Program.words, Test.words


@kernel
def bound(m: Machine, compiled: int, texts: int) -> Words:
    """A copy of the program, with the selector's own texts for its placeholders."""
    program = items_of(m, new_list(m, length_of(compiled)))
    copy(program, 0, items_of(m, compiled))
    for at in range(HEAD, len(program), TEST):
        test = Test(program, at)
        if 0 <= test.value < REFERENCE:
            test.value = items_of(m, texts)[test.value]
        if test.check == Check.TAG:
            test.key = keys.key_of(bytes_of(m, test.value))
        elif test.is_caseless:
            test.value = recased(m, test.value, Casing.LOWER)
        elif test.check >= Check.POSITION and test.value != NONE:
            test.offset = parse_digits(bytes_of(m, test.value))
    return program


@kernel
def signature(m: Machine, program: Words, at: int) -> int:
    """Bits that every element which passes a test has."""
    bits = keys.ELEMENT
    while at:
        test = Test(program, at)
        if test.check == Check.EITHER:
            bits |= signature(m, program, test.inner) & signature(m, program, test.other)
        elif test.check <= Check.ATTRIBUTE and test.default == NONE:
            bits |= keys.name_bit(test.key)
            if test.key == keys.CLASS and test.comparison == Comparison.HAS_WORD:
                bits |= (
                    0 if test.is_caseless else keys.class_bit(keys.key_of(bytes_of(m, test.value)))
                )
        at = test.rest
    return bits


@leaf
def has_at(text: Bytes, start: int, piece: Bytes) -> bool:
    fits = 0 <= start <= len(text) - len(piece)
    return fits and not compare_bytes(part(text, start, len(piece)), piece)


@kernel
def has_word(text: Bytes, word: Bytes) -> bool:
    start = 0
    for end in range(len(text) + 1):
        if end == len(text) or is_html_space(text[end]):
            if end - start == len(word) and has_at(text, start, word):
                return True
            start = end + 1
    return False


@outlined
def compares(m: Machine, test: Test, text: int) -> bool:
    if test.default != NONE and not length_of(text):
        text = test.default
    if text == NONE:
        return False
    text = recased(m, text, Casing.LOWER) if test.is_caseless else text
    have, want, comparison = bytes_of(m, text), bytes_of(m, test.value), test.comparison
    if comparison >= Comparison.HAS_WORD and not len(want):
        return False
    if comparison == Comparison.HAS_WORD:
        return has_word(have, want)
    if comparison == Comparison.CONTAINS or comparison == Comparison.HAS_PART:
        return has_text(m, text, test.value)
    if len(have) > len(want) and comparison != Comparison.STARTS:
        if comparison == Comparison.ENDS:
            return has_at(have, len(have) - len(want), want)
        if comparison == Comparison.EQUALS or have[len(want)] != MINUS:
            return False
    return has_at(have, 0, want)


@leaf
def attribute_passes(m: Machine, test: Test, item: Item) -> bool:
    index = find_attribute(m, item.instance, m.dom_nodes[item.node], test.key)
    if test.comparison == Comparison.EXISTS:
        return index >= 0
    if index < 0:
        return compares(m, test, NONE)
    attribute = m.dom_attributes[index]
    if attribute.program and test.comparison == Comparison.EQUALS and not test.is_caseless:
        if not has_at(bytes_of(m, test.value), 0, bytes_of(m, attribute.content)):
            return False  # its fixed start says so, with no need to run its program
    return compares(m, test, value_of(m, item.instance, attribute))


@outlined
def text_to_compare(m: Machine, program: Program, test: Test, tree: Words, element: int) -> int:
    text = node_at(m, tree, element).content
    if test.check == Check.TEXT:
        text = all_text(m, tree, element)
        program.visits -= length_of(text) // BYTES_A_VISIT
    elif test.check == Check.INHERITED:
        text = NONE
        while element and text == NONE:
            item = Item(tree, element)
            text = attribute_text(m, item.instance, m.dom_nodes[item.node], test.key)
            element, program.visits = item.parent, program.visits - 1
        text = text if text == NONE else trim(m, text, NONE, Side.BOTH)
    return text


@leaf
def known_to(m: Machine, test: Test, tree: Words) -> Words:
    if not test.known:
        test.known = zeros(m, len(tree) // ITEM)
    return items_of(m, test.known)


@kernel
def is_in_position(m: Machine, test: Test, tree: Words, element: int) -> bool:
    of_type, known = test.check == Check.POSITION_OF_TYPE, known_to(m, test, tree)
    distance = position(m, tree, element, test.direction, of_type, known) - test.offset
    return distance % test.step == 0 and distance // test.step >= 0 if test.step else distance == 0


@kernel
def holds_along(
    m: Machine, program: Words, test: Test, tree: Words, start: int, depth: int
) -> bool:
    known, end = known_to(m, test, tree), start
    while end and not known[end // ITEM]:
        if holds(m, program, test.inner, tree, end, depth):
            known[end // ITEM] = HOLDS
        else:
            end = neighbour(tree, end, test.direction)
    result = known[end // ITEM] if end else FAILS
    while start != end:
        known[start // ITEM], start = result, neighbour(tree, start, test.direction)
    return result == HOLDS


@outlined
def holds(m: Machine, program: Words, at: int, tree: Words, element: int, depth: int) -> bool:
    """Whether an element passes a test. Once no visits are left, the answer means nothing."""
    head, passes = Program(program, 0), True
    if depth > DEEPEST:
        head.visits = -1
    while at and passes and head.visits >= 0:
        test = Test(program, at)
        check, at, head.visits = test.check, test.rest, head.visits - 1
        if check == Check.TAG:
            passes = node_at(m, tree, element).key == test.key
        elif check == Check.ATTRIBUTE:
            passes = attribute_passes(m, test, Item(tree, element))
        elif check <= Check.TEXT:
            passes = compares(m, test, text_to_compare(m, head, test, tree, element))
        elif check <= Check.POSITION_OF_TYPE:
            passes = is_in_position(m, test, tree, element)
        elif check == Check.ALONG:
            passes = holds_along(m, program, test, tree, element, depth + 1)
        else:
            other = (
                neighbour(tree, element, test.direction) if check == Check.NEIGHBOUR else element
            )
            passes = other != 0 and holds(m, program, test.inner, tree, other, depth + 1)
            if check == Check.EITHER and not passes:
                passes = holds(m, program, test.other, tree, element, depth + 1)
            passes = passes != (check == Check.NOT)
    return passes


@outlined
def select(m: Machine, selector: int) -> int:
    """The ids of the matches that a policy can address. None if it is no selector, or too slow."""
    if characters(bytes_of(m, selector)) > LONGEST_SELECTOR:
        return NONE
    shape, texts = shape_of(m, selector)
    compiled = ask(m, Question.SELECTOR, shape, texts != NONE)
    if compiled == NONE:
        return NONE
    program, found = bound(m, compiled, texts), EMPTY_LIST
    head = Program(program, 0)
    needed = signature(m, program, head.first)
    if head.reads_relatives or head.reads_text:
        tree = linked(m, EVERYTHING if head.reads_text else keys.ELEMENT)
    else:
        tree = gather(m, needed)
    head.visits = SPARE_VISITS + MOST_PASSES * (len(tree) // ITEM)
    for at in range(ITEM, len(tree), ITEM):
        if node_at(m, tree, at).signature & needed == needed:
            if holds(m, program, head.first, tree, at, 0) and shown_id(m, tree, at) >= 0:
                found = append(m, found, shown_id(m, tree, at))
    return found if head.visits >= 0 else NONE
