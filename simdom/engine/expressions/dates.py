"""Dates, each of which is its number among the days since the year 1 began, from 1."""

from enum import IntEnum

from simdom.engine.codes import Fault
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import MINUS, join, number_text, parse_digits
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine, fail
from simdom.engine.state.memo import MISSING, Purpose, new_key, recall, remember
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    REFERENCE,
    fold,
    is_text,
    items_of,
    subtext,
)

LAST_YEAR, LAST_DAY = 9999, 3_652_059
BEFORE_FIRST_DAY = 305  # days from 1 March of the year 0; a year counted so ends in its leap day
FOUR_CENTURIES, FOUR_YEARS = 146_097, 1461
ISO_LENGTH = len("2026-03-02")


class DatePart(IntEnum):
    YEAR = 0
    MONTH = 1
    DAY = 2
    WEEKDAY = 3  # Monday is 0


@outlined
def date_part(m: Machine, date: int, which: int) -> int:
    if not 1 <= date <= LAST_DAY:
        fail(m, Fault.BAD_ARGUMENT)
    if which == DatePart.WEEKDAY:
        return (date - 1) % 7
    quarters = 4 * (date + BEFORE_FIRST_DAY) + 3
    century, quarters = quarters // FOUR_CENTURIES, quarters % FOUR_CENTURIES | 3
    year, fifths = 100 * century + quarters // FOUR_YEARS, quarters % FOUR_YEARS // 4 * 5 + 2
    month = fifths // 153  # from March; five such months always have 153 days
    if which == DatePart.YEAR:
        return year + (month >= 10)
    return (month + 2) % 12 + 1 if which == DatePart.MONTH else fifths % 153 // 5 + 1


@outlined
def date_from(m: Machine, year: int, month: int, day: int) -> int:
    """None if there is no such day."""
    if not (1 <= year <= LAST_YEAR and 1 <= month <= 12 and 1 <= day <= 31):
        return NONE
    year, month = year - (month < 3), (month + 9) % 12
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 1
    date = days - BEFORE_FIRST_DAY
    return date if date_part(m, date, DatePart.DAY) == day else NONE


@kernel
def parse_date(m: Machine, source: Bytes) -> int:
    """None unless the text is a day, written as 2026-03-02."""
    if len(source) != ISO_LENGTH or source[4] != MINUS or source[7] != MINUS:
        return NONE
    year, month = parse_digits(part(source, 0, 4)), parse_digits(part(source, 5, 2))
    return date_from(m, year, month, parse_digits(part(source, 8, 2)))


@kernel
def part_text(m: Machine, date: int, which: int, form: int) -> int:
    """`form` is a list of names, or else how many of its last digits to give, or 0 for all."""
    number = date_part(m, date, which)
    if form >= REFERENCE:
        return items_of(m, form)[number - (which == DatePart.MONTH)]
    if not form:
        return number_text(m, number, 0, False)
    return subtext(number_text(m, 10_000 + number, 0, False), 5 - form, 5)


@outlined
def date_text(m: Machine, date: int, pieces: int) -> int:
    """The pieces lie in the image. Each is a text, or a DatePart paired with its form."""
    key = fold(m, fold(m, new_key(m, Purpose.DATE), date), pieces)
    known = recall(m, key)
    if known != MISSING:
        return known
    items, texts = items_of(m, pieces), EMPTY_LIST
    date_part(m, date, DatePart.WEEKDAY)  # a fault, if it is no date
    for i in range(len(items)):
        piece = items[i]
        if not is_text(piece):
            piece = part_text(m, date, items_of(m, piece)[0], items_of(m, piece)[1])
        texts = append(m, texts, piece)
    return remember(m, key, join(m, EMPTY_TEXT, texts))
