"""The numbers, amounts, dates and times in a text."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from simdom.claims.language.dates import date_pattern, day_of

TELLING_DIGITS = 4
ANY_YEAR = 2001  # for dates with none, where only their differences matter
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve".split()
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "万": 1e4, "亿": 1e8}
_FIGURE = re.compile(
    rf"(?P<date>{date_pattern()})"
    r"|(?<![\w:.])(?P<hour>\d\d?)(?::(?P<minute>[0-5]\d)|(?= ?[ap]m\b))(?: ?(?P<half>[ap])m\b)?"
    r"|(?<![A-Za-z\d.!#/])(?<![A-Za-z]-)(?P<sign>[-−](?<!\w-))?(?P<currency>[$€£¥])?"
    r"(?P<digits>\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)(?![\d@])"
    rf"(?P<percent> ?%| percent\b| per cent\b)?(?: ?(?P<scale>{'|'.join(_SCALES)}))?"
    rf"|\b(?P<word>(?i:{'|'.join(_SMALL)}))\b"
)


class Kind(Enum):
    NUMBER = auto()
    MONEY = auto()
    PERCENT = auto()
    DATE = auto()  # its value is its ordinal
    TIME = auto()  # in minutes
    DAYS = auto()
    MINUTES = auto()


_SPANS = {"day": (Kind.DAYS, 1), "week": (Kind.DAYS, 7), "night": (Kind.DAYS, 1)}
_SPANS |= {"minute": (Kind.MINUTES, 1), "hour": (Kind.MINUTES, 60)}
_SPANS |= {"天": (Kind.DAYS, 1), "分钟": (Kind.MINUTES, 1), "小时": (Kind.MINUTES, 60)}
_SPAN = re.compile(rf"[ -]?({'|'.join(_SPANS)})s?")


class Figure(NamedTuple):
    """`text` is as it was written. A negative one has its sign there, and not in its value."""

    kind: Kind
    value: float
    text: str
    start: int

    @property
    def is_negative(self) -> bool:
        return self.text[0] in "-−"

    @property
    def is_telling(self) -> bool:
        """Whether it has so many digits that it is unlikely to be met by chance."""
        digits = re.sub(r"\D", "", self.text).strip("0")
        return self.kind in (Kind.NUMBER, Kind.MONEY) and len(digits) >= TELLING_DIGITS

    def equals(self, other: "Figure") -> bool:
        moments = {self.kind, other.kind} & {Kind.DATE, Kind.TIME, Kind.DAYS, Kind.MINUTES}
        return round(self.value - other.value, 6) == 0 and (self.kind == other.kind or not moments)


def _read(match: re.Match[str], year: int) -> tuple[Kind, float | None]:
    if match["date"]:
        day = day_of(match["date"].lower())
        return Kind.DATE, day and day._replace(year=day.year or year).ordinal()
    if match["hour"]:
        hour = int(match["hour"])
        hour = hour % 12 + 12 * (match["half"] == "p") if match["half"] else hour
        return Kind.TIME, 60 * hour + int(match["minute"] or 0)
    if match["word"]:
        return Kind.NUMBER, _SMALL.index(match["word"].lower())
    value = float(match["digits"].replace(",", "")) * _SCALES.get(match["scale"], 1)
    is_money = match["currency"] or match["digits"][-3:-2] == "."
    return Kind.PERCENT if match["percent"] else Kind.MONEY if is_money else Kind.NUMBER, value


def figures_in(text: str, year: int = 0) -> Iterator[Figure]:
    """A date with no year is taken to be in `year`. "4 days" is a number, and a span too."""
    for match in _FIGURE.finditer(text):
        kind, value = _read(match, year)
        if value is not None:
            yield Figure(kind, value, match[0], match.start())
        if value and kind == Kind.NUMBER and (span := _SPAN.match(text, match.end())):
            kind, scale = _SPANS[span[1]]
            yield Figure(kind, value * scale, match[0] + span[0], match.start())


def as_figure(text: str) -> Figure | None:
    """The figure that is the whole of a typed text. A code such as 007 is none."""
    found = next(figures_in(text), None)
    is_code = re.fullmatch(r"0\d+|\d{13,}|[A-Za-z]+", text)
    return found if found and found.text == text and not is_code else None
