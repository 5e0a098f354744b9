"""A date or a time as keys, typed into the first part of its field in Chromium (en-US)."""

import re

_DATE = r"(?P<month>\d\d|[2-9](?=[/-]))[/-]?(?P<day>\d\d|[4-9](?=[/-]))[/-]?"
_TIME = r"(?P<hours>0[1-9]|1[0-2]|[2-9](?=:)):?(?P<minutes>[0-5]\d)(?P<half>[AP])M?"
# A part takes the focus once the one before it is full, which for a year needs six digits.
_KEYS = {
    "date": _DATE + r"(?P<year>\d{4})",
    "time": _TIME,
    "week": r"(?P<week>\d\d)(?P<year>\d{4})",
    "datetime-local": _DATE + r"00(?P<year>\d{4})" + _TIME,
}
EXAMPLES = {
    "date": "03/31/2026",
    "time": "09:30AM",
    "week": "142026",
    "datetime-local": "03/31/00202609:30AM",
}
_UNTYPED = ("month", "range", "color", "file")
_VALUE = re.compile(r"(?:(\d{4})-(?:W(\d\d)|(\d\d)-(\d\d)))?(?:T?(\d\d):(\d\d))?")


def value_of(kind: str | None, keys: str) -> str | None:
    """What typing leaves in an input of this type. None unless that is a whole value."""
    if kind not in _KEYS:
        return None if kind in _UNTYPED else keys
    if not (found := re.fullmatch(_KEYS[kind], keys.upper(), re.ASCII)):
        return None
    parts = found.groupdict()
    if kind == "week":
        return f"{parts['year']}-W{parts['week']}"
    written = [f"{parts['year']}-{parts['month']:0>2}-{parts['day']:0>2}"] if "day" in parts else []
    if "half" in parts:
        hours = int(parts["hours"]) % 12 + 12 * (parts["half"] == "P")
        written.append(f"{hours:02d}:{parts['minutes']}")
    return "T".join(written)


def keys_for(value: str) -> str:
    """The keys that give a field this value. Raises ValueError if there are none."""
    if not (value and (found := _VALUE.fullmatch(value))):
        raise ValueError(f"{value!r} cannot be typed")
    year, week, month, day, hours, minutes = found.groups()
    date = week + year if week else f"{month}/{day}/{'00' * bool(hours)}{year}" if year else ""
    if not hours:
        return date
    return f"{date}{int(hours) % 12 or 12:02d}:{minutes}{'AM' if int(hours) < 12 else 'PM'}"
