"""Typed values that are plainly right or wrong. The host judges all others."""

from simdom.engine.browser import page
from simdom.engine.browser.elements import Attribute, ElementKind, Trait
from simdom.engine.codes import Phrase
from simdom.engine.expressions.characters import is_digit, is_letter, matches
from simdom.engine.expressions.dates import parse_date
from simdom.engine.expressions.splitting import RETURN
from simdom.engine.expressions.text import NEWLINE, POINT, characters, parse_digits, substring
from simdom.engine.expressions.urls import AT, HYPHEN, PLUS, UNDERSCORE
from simdom.engine.numba_support.intrinsics import find_byte, part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import NONE, bytes_of, compare, is_true, length_of
from simdom.engine.wording import say

DECIMALS, ONE = 4, 10_000
MOST_DIGITS = 11  # before the point, so that a float tells every step apart
LONGEST_SHOWN = 200  # characters of a value, in a complaint
LONGEST_LABEL = 63  # of a domain


@kernel
def parse_decimal(m: Machine, text: int) -> int:
    """In ten-thousandths. None unless it is digits, and perhaps a point and a few more."""
    source = bytes_of(m, text)
    point = find_byte(source, POINT, 0, len(source))
    whole, places = parse_digits(part(source, 0, point)), max(len(source) - point - 1, 0)
    fraction = parse_digits(part(source, point + 1, places)) if point < len(source) else 0
    if whole == NONE or fraction == NONE or point > MOST_DIGITS or places > DECIMALS:
        return NONE
    for _ in range(DECIMALS - places):
        fraction *= 10
    return whole * ONE + fraction


@outlined
def is_kept(m: Machine, place: int, text: int) -> bool:
    """Whether the field surely takes this text as it is."""
    node, source = page.node_of(m, place), bytes_of(m, text)
    if node.traits & Trait.NUMBER:
        return parse_decimal(m, text) != NONE
    if node.kind == ElementKind.TYPED:
        return node.traits & Trait.DATE != 0 and parse_date(m, source) != NONE
    is_one_line = find_byte(source, NEWLINE, 0, len(source)) == len(source)
    has_return = find_byte(source, RETURN, 0, len(source)) < len(source)
    return not has_return and (is_one_line or node.kind == ElementKind.TEXTAREA)


@kernel
def bound(m: Machine, place: int, name: int, default: int) -> int:
    """A constraint's number, or None if it is not plain."""
    text = page.attribute(m, place, name)
    return parse_decimal(m, text) if is_true(text) else default


@kernel
def is_on_a_step(m: Machine, place: int, text: int) -> bool:
    value = parse_decimal(m, text)
    low, high = bound(m, place, Attribute.MIN, 0), bound(m, place, Attribute.MAX, value)
    step = bound(m, place, Attribute.STEP, ONE)
    return 0 <= low <= value <= high and step > 0 and (value - low) % step == 0


@leaf
def is_alphanumeric(byte: int) -> bool:
    return is_letter(byte) or is_digit(byte)


@kernel
def is_plain_email(source: Bytes) -> bool:
    at = find_byte(source, AT, 0, len(source))
    if not 0 < at < len(source) - 1 or len(source) - at > LONGEST_LABEL:
        return False
    for i in range(len(source)):
        byte = source[i]
        if i < at:
            fits = byte == POINT or byte == HYPHEN or byte == UNDERSCORE or byte == PLUS
        else:
            is_inner = i + 1 < len(source) and is_alphanumeric(source[i - 1])
            fits = i == at or (is_inner and (byte == POINT or byte == HYPHEN))
        if not fits and not is_alphanumeric(byte):
            return False
    return True


@outlined
def is_valid(m: Machine, place: int, text: int) -> bool:
    """Whether a value that is not empty surely meets the field's constraints."""
    node = page.node_of(m, place)
    if node.traits & Trait.NUMBER:
        return is_on_a_step(m, place, text)
    if node.traits & Trait.PARTS:
        low, high = page.attribute(m, place, Attribute.MIN), page.attribute(m, place, Attribute.MAX)
        return compare(m, low, text) <= 0 and (high == NONE or compare(m, text, high) <= 0)
    is_checked = node.kind == ElementKind.TYPED or node.traits & Trait.TRIMMED != 0
    if is_checked and not (node.traits & Trait.EMAIL and is_plain_email(bytes_of(m, text))):
        return False
    pattern = page.attribute(m, place, Attribute.PATTERN)
    if length_of(pattern) and matches(m, pattern, text) == 0:
        return False
    shortest = bound(m, place, Attribute.MINLENGTH, 0)
    return 0 <= shortest <= ONE * characters(bytes_of(m, text))


@kernel
def plain_complaint(m: Machine, place: int, text: int) -> int:
    """What is said of other words in an email field, or None."""
    source = bytes_of(m, text)
    if page.node_of(m, place).traits & Trait.EMAIL and find_byte(source, AT, 0, len(source)) == len(
        source
    ):
        return say(m, Phrase.NO_AT_SIGN, substring(m, text, 0, LONGEST_SHOWN), NONE, NONE)
    return NONE
