"""The parts in which Chromium shows a date or a time."""

import calendar
import re

_DATE, _TIME = ("month", "/", "day", "/", "year"), ("hours", ":", "minutes", " ", "half")
# By input type: what its picker is called, and its parts with the text between them.
LAYOUTS = {
    "date": ("date", _DATE),
    "time": ("time", _TIME),
    "month": ("month", ("month_name", " ", "bare_year")),
    "week": ("week", ("Week", "week", ",", "bare_year")),
    "datetime-local": ("local date and time", (*_DATE, ",", *_TIME)),
}
# Each part's name, placeholder and limits.
PARTS = {
    "month": ("Month", "mm", 1, 12),
    "day": ("Day", "dd", 1, 31),
    "year": ("Year", "yyyy", 1, 275760),
    "month_name": ("Month", "---------", 1, 12),
    "bare_year": ("Year", "----", 1, 275760),
    "week": ("Week", "--", 1, 53),
    "hours": ("Hours", "--", 1, 12),
    "minutes": ("Minutes", "--", 0, 59),
    "half": ("AM/PM", "--", 1, 2),
}
FORMS = tuple(part + ending for part in PARTS for ending in ("", "_number"))
_VALUE = re.compile(
    r"((?P<year>\d{4,6})-(W(?P<week>\d\d)|(?P<month>0\d|1[0-2]))(-(?P<day>\d\d))?)?"
    r"(T?(?P<hours>\d\d):(?P<minutes>\d\d))?",
    re.ASCII,
)


def part_of(value: str, form: str) -> str:
    """One of FORMS: a part as it is shown, or as a number. Empty if the value lacks it."""
    part = form.removesuffix("_number")
    source = {"month_name": "month", "bare_year": "year", "half": "hours"}.get(part, part)
    found = _VALUE.match(value)
    if not found or not (text := found[source]):
        return ""
    number = int(text)
    if part == "hours":
        number = number % 12 or 12
        text = f"{number:02d}"
    elif part == "half":
        number, text = (1, "AM") if number < 12 else (2, "PM")
    elif part == "month_name":
        text = calendar.month_name[number]
    return text if part == form else str(number)
