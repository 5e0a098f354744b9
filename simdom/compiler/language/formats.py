"""What `format` gives for each kind of value."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from typing import Any

from simdom.engine.expressions.dates import DatePart

MONTHS = """January February March April May June July August September October November
December""".split()
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
WIDEST_FORMAT = 1000
EXACT = Context(prec=60, rounding=ROUND_HALF_UP)  # the caller's own context must not matter
_DIRECTIVE = re.compile(r"%(-?.?)", re.DOTALL)
_PARTS = {  # as `dates.date_text` takes them
    "Y": (DatePart.YEAR, 4),
    "y": (DatePart.YEAR, 2),
    "m": (DatePart.MONTH, 2),
    "-m": (DatePart.MONTH, 0),
    "b": (DatePart.MONTH, [month[:3] for month in MONTHS]),
    "B": (DatePart.MONTH, MONTHS),
    "d": (DatePart.DAY, 2),
    "-d": (DatePart.DAY, 0),
    "a": (DatePart.WEEKDAY, [day[:3] for day in DAYS]),
    "A": (DatePart.WEEKDAY, DAYS),
    "%": "%",
}


def date_pieces(spec: str) -> list[Any]:
    """A format as strftime reads it, but the same on every platform and in every locale."""
    pieces = _DIRECTIVE.split(spec or "%Y-%m-%d")
    return [_PARTS[piece] if number % 2 else piece for number, piece in enumerate(pieces)]


def format_value(value: Any, kind: str, spec: str) -> str:
    """Of any kind but a date."""
    if kind == "money":
        with localcontext(EXACT):
            return format(Decimal(value).scaleb(-2), spec)
    return format(bool(value) if kind == "bool" else value, spec)


def check_format(kind: str, spec: str) -> str:
    """What is wrong with a format, if anything."""
    if kind != "date" and any(float(n) > WIDEST_FORMAT for n in re.findall(r"\d+", spec)):
        return f"it is wider than {WIDEST_FORMAT}"
    if kind != "date" and spec.endswith(("c", "n")):
        return "that letter is not supported"
    try:
        if kind == "date":
            date_pieces(spec)
        else:
            format_value({"text": "", "float": 1.0}.get(kind, 1), kind, spec)
    except KeyError as error:
        return f"%{error.args[0]} is not supported"
    except ValueError as error:
        return str(error)
    return ""
