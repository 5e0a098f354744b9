"""One number, in digits or in words, with the signs and the unit round it."""

from decimal import Context as Arithmetic
from decimal import Decimal

from simdom.claims.language.vocabulary import MONEY, Unit, vocabulary
from simdom.claims.language.words import NUMBER, Word, figure_of
from simdom.claims.values.mentions import Mention

EXACT = Arithmetic(prec=60, traps=[])  # the caller's decimal context must not change a verdict
_LONGEST_SPELLED = 12  # words
_POWERS = {"k": 3, "m": 6, "bn": 9}


def _spelled(words: list[Word], start: int) -> tuple[Decimal, int]:
    """The value and the end of a number in words."""
    total, group, digits, at = 0, 0, 0, start
    while at < start + _LONGEST_SPELLED:
        at += words[at].lower == "and" and not digits and "numeral" in words[at + 1].cues
        if "numeral" not in words[at].cues:
            break
        number, is_english = vocabulary().numbers[words[at].lower], words[at].text.isascii()
        if number >= (1000 if is_english else 10_000):
            total, group, digits = total + ((group + digits) or 1) * number, 0, 0
        elif number >= (100 if is_english else 10):
            group, digits = group + (digits or 1) * number, 0
        elif digits and (digits % 10 or digits < 20 or number >= 10):
            break  # "one two" is two numbers, unlike "twenty two"
        else:
            digits += number
        at += 1
    return Decimal(total + group + digits), at


def _is_currency_sign(word: Word) -> bool:
    return word.unit is not None and word.unit.dimension == MONEY and "prefix" in word.cues


def _in_digits(words: list[Word], at: int) -> tuple[Decimal, Unit | None, int]:
    """The value, the unit that clings to it, and the end of a number in digits."""
    lists, (value, suffix) = vocabulary(), figure_of(words[at])
    if suffix in _POWERS and (suffix != "m" or _is_currency_sign(words[at - 1])):
        return EXACT.scaleb(value, _POWERS[suffix]), None, at + 1
    end = at + 1
    while end < at + 3 and lists.numbers.get(words[end].lower, 0) >= 100:
        value, end = EXACT.multiply(value, lists.numbers[words[end].lower]), end + 1
    return value, lists.units.get(suffix), end


def _unit_after(words: list[Word], end: int, unit: Unit | None) -> tuple[Unit | None, int]:
    """The unit and the end, given the word after a number. "$5 CAD" is in Canadian dollars."""
    end += "classifier" in words[end].cues and words[end + 1].unit is not None
    word = words[end]
    if word.unit is None or ("prefix" in word.cues and words[end + 1].form == NUMBER):
        return unit, end
    if "ambiguous" in word.cues and words[end + 1].stem:
        return unit, end
    if unit is None or (word.unit.dimension == MONEY and word.unit.name != "$"):
        return word.unit, end + 1
    return unit, end + (word.unit.dimension == unit.dimension)


def _simple_quantity(words: list[Word], at: int) -> tuple[Mention, Unit | None]:
    unit, start = None, at
    if words[at].form == NUMBER:
        value, unit, end = _in_digits(words, at)
    else:
        value, end = _spelled(words, at)
    for _ in range(3):
        sign = words[start - 1]
        if _is_currency_sign(sign):
            unit, start = unit or sign.unit, start - 1
        elif "minus" in sign.cues and words[start - 2].form != NUMBER:
            value, start = value.copy_negate(), start - 1
        else:
            break
    if "minus_after" in words[end].cues:
        value, end = value.copy_negate(), end + 1
    unit, end = _unit_after(words, end, unit)
    return Mention(start, end, value, value), unit


def quantity_at(words: list[Word], at: int, limit: int) -> tuple[Mention, Unit | None]:
    """The number at this position. "1 hour 5 minutes" is one, if it ends before `limit`."""
    mention, unit = _simple_quantity(words, at)
    at = mention.end + (words[mention.end].lower == "and")
    if unit and at + 1 < limit and (words[at].form == NUMBER or "numeral" in words[at].cues):
        part, smaller = _simple_quantity(words, at)
        if smaller and smaller.dimension == unit.dimension and smaller.size < unit.size:
            mention.value = EXACT.add(mention.value, converted(part.value, smaller, unit))
            mention.end = part.end
    return mention, unit


def converted(value: Decimal, unit: Unit, other: Unit) -> Decimal:
    """The value in another unit of its dimension."""
    return EXACT.divide(EXACT.multiply(value, unit.size), other.size)
