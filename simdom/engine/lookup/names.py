"""Finding an element by its accessible name, with or without a word for its role."""

from simdom.engine.browser import page
from simdom.engine.codes import Phrase, Question
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import SPACE, characters, decode, lowered, starts_character
from simdom.engine.lookup.contents import labels_on_page, name_in
from simdom.engine.lookup.folding import COLON, folded_name, may_open, squeezed
from simdom.engine.lookup.keys import initial_of
from simdom.engine.lookup.roles import ANY_ROLE, CONTROL_BITS, FIELD_BITS, SELECT_BITS, TICK_BITS
from simdom.engine.numba_support.intrinsics import compare_bytes, part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes, Record, Words
from simdom.engine.state.machine import Machine
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    EMPTY_LIST,
    NONE,
    bytes_of,
    equal,
    items_of,
    length_of,
    new_list,
    subtext,
)
from simdom.engine.verbs import Target, Verb
from simdom.engine.wording import MOST_LISTED, id_text, listing, quote, say

LONGEST_NAME = 1000
APOSTROPHE, DOUBLE_QUOTE, BACKTICK = b"'\"`"
LETTER_T, LETTER_H, LETTER_E = b"the"


class Named(Record):
    element: int
    role_bit: int
    role: int
    name: int


class Reading(Record):
    """A name that a label may mean."""

    name: int
    folded: int
    roles: int  # those that its role word allows, or 0 if it has none


class RoleWord(Record):
    """The host lists them, the longest first."""

    roles: int
    word: int  # in lower case


NAMED, READING, ROLE_WORD = Named.words, Reading.words, RoleWord.words


@outlined
def names_on_page(m: Machine, initials: int, roles: int) -> Words:
    """A Named for each element on show that has one of the roles, and may have such a name."""
    labels = items_of(m, labels_on_page(m, False, initials, roles))
    names = items_of(m, new_list(m, NAMED * len(labels)))
    for i in range(len(labels)):
        offset, label = labels[i] >> page.NODE_BITS, m.dom_labels[page.index_of(labels[i])]
        named = Named(names, NAMED * i)
        named.element = page.instance_at(m, offset).base + label.ordinal
        named.role_bit, named.role = label.role_bit, label.role
        named.name = name_in(m, offset, label.content)
    return names


@leaf
def is_gap(point: int) -> bool:
    """Whether it can part a role word in ASCII from a name."""
    is_curly = point | 1 == 0x2019 or point | 1 == 0x201D
    is_straight = point == APOSTROPHE or point == DOUBLE_QUOTE or point == BACKTICK
    return point == SPACE or point == COLON or is_straight or is_curly


@leaf
def is_stripped(point: int, strips_colons: bool) -> bool:
    is_corner = 0x300C <= point <= 0x3011
    return strips_colons if point == COLON else is_corner or is_gap(point)


@leaf
def start_before(source: Bytes, end: int) -> int:
    """Where the character that ends here starts."""
    start = end - 1
    while not starts_character(source[start]):
        start -= 1
    return start


@outlined
def unquoted(m: Machine, text: int, strips_colons: bool) -> int:
    source, start, end = bytes_of(m, text), 0, length_of(text)
    while start < end and is_stripped(decode(source, start)[0], strips_colons):
        start = decode(source, start)[1]
    while start < end and is_stripped(decode(source, start_before(source, end))[0], strips_colons):
        end = start_before(source, end)
    return subtext(text, start, end)


@outlined
def with_reading(m: Machine, readings: int, name: int, roles: int) -> int:
    is_new = length_of(name) > 0
    for at in range(0, length_of(readings), READING):
        other = Reading(items_of(m, readings), at)
        is_new = is_new and not (other.roles == roles and equal(m, other.name, name))
    if not is_new:
        return readings
    return append(m, append(m, append(m, readings, name), folded_name(m, name)), roles)


@leaf
def has_word(source: Bytes, start: int, word: Bytes) -> bool:
    return source[start] == word[0] and not compare_bytes(part(source, start, len(word)), word)


@kernel
def with_role_words(m: Machine, readings: int, label: int) -> int:
    source = bytes_of(m, lowered(m, bytes_of(m, label)))
    if len(source) > 4 and source[3] == SPACE:
        if source[0] == LETTER_T and source[1] == LETTER_H and source[2] == LETTER_E:
            label, source = subtext(label, 4, len(source)), part(source, 4, len(source) - 4)
    readings = with_reading(m, readings, unquoted(m, label, False), 0)
    words = items_of(m, ask(m, Question.ROLE_WORDS, 0, 0))
    for at in range(0, len(words), ROLE_WORD):
        roles, word = RoleWord(words, at).roles, bytes_of(m, RoleWord(words, at).word)
        rest = len(source) - len(word)
        if rest > 0 and has_word(source, rest, word):
            if word[0] >= 0x80 or is_gap(decode(source, start_before(source, rest))[0]):
                name = unquoted(m, subtext(label, 0, rest), False)
                readings = with_reading(m, readings, name, roles)
        if rest > 0 and has_word(source, 0, word):
            if word[0] >= 0x80 or is_gap(decode(source, len(word))[0]):
                name = unquoted(m, subtext(label, len(word), len(source)), True)
                readings = with_reading(m, readings, name, roles)
    return readings


@outlined
def readings_of(m: Machine, label: int, target: int) -> Words:
    """The likeliest first."""
    readings = EMPTY_LIST
    if length_of(label) <= LONGEST_NAME or characters(bytes_of(m, label)) <= LONGEST_NAME:
        label = squeezed(m, label, True)
        readings = with_reading(m, readings, label, 0)
        readings = with_reading(m, readings, unquoted(m, label, False), 0)
        if target != Target.TEXT:
            readings = with_role_words(m, readings, label)
    return items_of(m, readings)


@kernel
def initials_among(m: Machine, readings: Words) -> int:
    initials = 0
    for at in range(0, len(readings), READING):
        initials |= initial_of(bytes_of(m, Reading(readings, at).folded))
    return initials


@kernel
def suited_roles(verb: int) -> int:
    if verb == Verb.FILL or verb == Verb.CLEAR or verb == Verb.TYPE:
        return FIELD_BITS
    if verb == Verb.CHECK or verb == Verb.UNCHECK:
        return TICK_BITS
    if verb == Verb.SELECT_OPTION:
        return SELECT_BITS
    return ANY_ROLE if verb == Verb.EXTRACT else CONTROL_BITS


@leaf
def is_near(m: Machine, name: int, folded: int) -> bool:
    if not length_of(folded) or not may_open(bytes_of(m, name), bytes_of(m, folded)):
        return False
    return equal(m, folded_name(m, name), folded)


@outlined
def first_fit(m: Machine, names: Words, readings: Words, is_exact: bool, roles: int) -> int:
    """The names of the first reading that has any. `roles` apply where it gives none."""
    found = EMPTY_LIST
    for i in range(0, len(readings), READING):
        reading = Reading(readings, i)
        for at in range(0, len(names), NAMED):
            name = Named(names, at).name
            if Named(names, at).role_bit & (reading.roles if reading.roles else roles):
                if equal(m, name, reading.name) if is_exact else is_near(m, name, reading.folded):
                    found = append(m, found, at)
        if length_of(found):
            break
    return found


@outlined
def described(m: Machine, named: Named) -> int:
    return say(m, Phrase.NAMED, id_text(m, named.element), named.role, quote(m, named.name))


@outlined
def find_name(m: Machine, names: Words, readings: Words, verb: int, label: int) -> int:
    """An id, a refusal if several elements fit, or None if none does.

    An element that suits the verb beats one that does not, and then an exact name beats a near one.
    """
    for attempt in range(4):
        roles = suited_roles(verb) if attempt < 2 else ANY_ROLE
        found = items_of(m, first_fit(m, names, readings, attempt % 2 == 0, roles))
        if len(found) == 1:
            return Named(names, found[0]).element
        if len(found):
            choices = EMPTY_LIST
            for i in range(min(len(found), MOST_LISTED)):
                choices = append(m, choices, described(m, Named(names, found[i])))
            return say(m, Phrase.COULD_BE, quote(m, label), listing(m, choices, len(found)), NONE)
    return NONE
