"""Dates as people write them, whole or without a year."""

import datetime
import re
from functools import cache
from typing import NamedTuple

_MONTHS = """january february march april may june july august september october november
december""".split()
_NAME = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in _MONTHS) + "|sept"
_NUMBERS = {month[:3]: number for number, month in enumerate(_MONTHS, 1)}
_MONTH, _DAY, _YEAR = rf"({_NAME})\.?", r"(\d{1,2})(?:st|nd|rd|th)?", r"(\d{4})"
_WHOLE = (
    (rf"(?<!\d){_YEAR} ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)", "ymd"),
    (rf"\b{_MONTH} (?:the )?{_DAY}(?:, ?| ){_YEAR}\b", "mdy"),
    (rf"\b{_DAY}[- ](?:of )?{_MONTH},?[- ]{_YEAR}\b", "dmy"),
    (rf"(?<![\d/])(\d\d?)/(\d\d?)/{_YEAR}\b", "mdy"),
    (rf"(?<![\d.])(\d\d?)\.(\d\d?)\.{_YEAR}\b", "dmy"),
)
_PARTIAL = (
    (rf"\b{_MONTH} (?:the )?{_DAY}\b(?![.,:]\d| ?mm)", "md"),
    (rf"\b{_DAY} (?:of )?({_NAME})\b(?! \d)", "dm"),
    (r"(\d\d?) ?月 ?(\d\d?)(?= ?[日号])", "md"),
)


class Day(NamedTuple):
    """A date as written, which may not exist. The year is 0 if it was left out."""

    year: int
    month: int
    day: int

    def ordinal(self) -> int | None:
        """None if there is no such date."""
        try:
            return datetime.date(*self).toordinal()
        except ValueError:
            return None


def date_pattern() -> str:
    """A regular expression with no groups, for any date that `day_of` reads."""
    forms = "|".join(re.sub(r"\((?!\?)", "(?:", form) for form, _ in _WHOLE + _PARTIAL)
    return rf"(?i:(?=\d|(?:{'|'.join(_NUMBERS)}))(?:{forms})(?: ?[日号]|t\d[\d:.]*z?)?)"


@cache
def _compiled(forms: tuple[tuple[str, str], ...]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(form), order) for form, order in forms]


def _day(match: re.Match[str], order: str) -> Day:
    parts = dict(zip(order, match.groups(), strict=True))
    name, day = parts["m"], int(parts["d"])
    month = int(name) if name.isdigit() else _NUMBERS[name[:3]]
    if month > 12 >= day and order == "mdy":  # only the day can come first
        month, day = day, month
    return Day(int(parts.get("y", 0)), month, day)


def day_of(token: str) -> Day | None:
    """The date that a lower-case token starts with."""
    for pattern, order in _compiled(_WHOLE + _PARTIAL):
        if match := pattern.match(token):
            return _day(match, order)
    return None


def dates_in(text: str) -> list[int | None]:
    """The ordinals of the dates in lower-case text. None is one that is impossible or not whole."""
    found: dict[int, int | None] = {}
    for pattern, order in _compiled(_WHOLE):
        for match in pattern.finditer(text):
            found[match.start()] = _day(match, order).ordinal()
        text = pattern.sub(lambda match: "\0" * len(match[0]), text)
    partial = re.search(rf"\b{_MONTH} {_DAY}\b|\b{_DAY} ?({_MONTH}\b|(to|and|[-–]) ?\0)", text)
    return [found[start] for start in sorted(found)] + [None] * bool(partial)
