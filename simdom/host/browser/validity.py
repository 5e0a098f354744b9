"""What a field makes of typed text, and Chromium's message when it breaks a constraint."""

import datetime
import math
import re
from decimal import Decimal

import numpy as np
from ada_url import check_url

from simdom.compiler.language.patterns import matches, pattern_problem
from simdom.engine.browser.plain_input import LONGEST_SHOWN
from simdom.engine.codes import Phrase
from simdom.host.wording import template

NUMBER = re.compile(r"-?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_TIME = r"([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?"
SHAPES = {
    "date": r"\d{4}-\d\d-\d\d",
    "time": _TIME,
    "month": r"\d{4}-(0[1-9]|1[0-2])",
    "week": r"\d{4}-W(0[1-9]|[1-4]\d|5[0-3])",
    "datetime-local": r"\d{4}-\d\d-\d\dT" + _TIME,
    "color": "#[0-9a-f]{6}",
}
MISSING = {
    "checkbox": "Please check this box if you want to proceed.",
    "radio": "Please select one of these options.",
    "file": "Please select a file.",
    "select": "Please select an item in the list.",
}
LONGEST_NUMBER = 300


def sanitise(kind: str, text: str) -> str | None:
    """The field's value after typing, or None if a driver would refuse the text."""
    text = re.sub("\r\n?", "\n", text)
    if kind == "textarea":
        return text
    if kind in ("number", "range"):
        text = text.strip().removeprefix("+").removesuffix(".")
        is_number = (
            len(text) <= LONGEST_NUMBER and NUMBER.fullmatch(text) and math.isfinite(float(text))
        )
        return text if is_number or not text else None
    if kind not in SHAPES:
        return None if kind == "file" else text.rstrip("\n").replace("\n", " ")
    text = text.strip()
    try:
        if text and kind.startswith("date"):
            datetime.date.fromisoformat(text[:10])
    except ValueError:
        return None
    return text if not text or re.fullmatch(SHAPES[kind], text, re.ASCII) else None


def as_sent(text: str) -> str:
    return re.sub("\r\n?|\n", "\r\n", text)


def float32(text: str) -> str:
    """A number as BrowserGym prints it from Chromium's tree."""
    number = (
        float(text)
        if NUMBER.fullmatch(text[:LONGEST_NUMBER]) and len(text) <= LONGEST_NUMBER
        else 0.0
    )
    number = float(np.float32(number)) if abs(number) < 3e38 else 0.0
    return str(int(number)) if number.is_integer() and abs(number) < 1e21 else repr(number)


def _email(text: str) -> str | None:
    local, at, domain = text.partition("@")
    shown = text[:LONGEST_SHOWN]
    if not at:
        return template(Phrase.NO_AT_SIGN).format(shown)
    if not local or not domain:
        side = "following" if local else "followed by"
        return f"Please enter a part {side} '@'. '{shown}' is incomplete."
    if bad := re.search(r"[^a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]", local):
        return f"A part followed by '@' should not contain the symbol '{bad[0]}'."
    if bad := re.search(r"[^\w.-]|_", domain):
        return f"A part following '@' should not contain the symbol '{bad[0]}'."
    labels = domain.split(".")
    if "" in labels:
        return f"'.' is used at a wrong position in '{domain[:LONGEST_SHOWN]}'."
    if any("-" in (label[0], label[-1]) or len(label) > 63 for label in labels):
        return "Please enter an email address."
    return None


def read_decimal(text: str | None) -> Decimal | None:
    return Decimal(text) if text and NUMBER.fullmatch(text) else None


def _number(text: str, minimum: str | None, maximum: str | None, step: str | None) -> str | None:
    value, low, high, size = map(read_decimal, (text, minimum, maximum, step))
    if value is None:
        return None
    if low is not None and low == high != value:
        return f"Value must be {minimum}."
    if low is not None and value < low:
        return f"Value must be greater than or equal to {minimum}."
    if high is not None and value > high:
        return f"Value must be less than or equal to {maximum}."
    size = size if size and size > 0 else Decimal(1)
    below = (low or 0) + math.floor((value - (low or 0)) / size) * size
    if step == "any" or below == value or abs(value) > size * 2**53:
        return None
    first, second = (f"{number.normalize():f}" for number in (below, below + size))
    if high is not None and below + size > high:
        return f"Please enter a valid value. The nearest valid value is {first}."
    return f"Please enter a valid value. The two nearest valid values are {first} and {second}."


def _moment(kind: str, text: str) -> str:
    if kind == "date":
        return f"{text[5:7]}/{text[8:]}/{text[:4]}"
    if kind == "time":
        return f"{(int(text[:2]) - 1) % 12 + 1}{text[2:]}\u202f{'AM' if text < '12' else 'PM'}"
    return text


def complaint(constraints: list, text: str) -> str | None:
    """Empty text stands for a required field with no value."""
    kind, minimum, maximum, step, shortest, pattern = constraints
    if not text:
        return MISSING.get(kind, "Please fill out this field.")
    if kind in ("number", "range"):
        return _number(text, minimum, maximum, step)
    if kind in SHAPES:
        if minimum and sanitise(kind, minimum) and text < minimum:
            return f"Value must be {_moment(kind, minimum)} or later."
        if maximum and sanitise(kind, maximum) and text > maximum:
            return f"Value must be {_moment(kind, maximum)} or earlier."
        return None
    if kind == "email" and (message := _email(text)):
        return message
    if kind == "url" and not check_url(text):
        return "Please enter a URL."
    if (
        pattern
        and kind != "textarea"
        and not pattern_problem(pattern)
        and not matches(pattern, text)
    ):
        return "Please match the requested format."
    units = len(text.encode("utf-16-le")) // 2
    if units < (read_decimal(shortest) or 0):
        using = f"{units} character{'s' * (units > 1)}"
        wanted = f"{shortest} characters or more"
        return f"Please lengthen this text to {wanted} (you are currently using {using})."
    return None
