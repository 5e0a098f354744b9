"""What `format` gives for each kind of value. The compiler checks a format; the host applies it."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from typing import Any

MONTHS = """January February March April May June July August September October November
December""".split()
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
WIDEST_FORMAT = 1000
EXACT = Context(prec=60, rounding=ROUND_HALF_UP)  # the caller's own context must not matter
_DIRECTIVE = re.compile(r"%(-?.?)", re.DOTALL)

day_of = datetime.date.fromordinal


def format_date(day: datetime.date, spec: str) -> str:
    """As strftime, but the same on every platform and in every locale."""
    month, weekday = MONTHS[day.month - 1], DAYS[day.weekday()]
    parts = {
        "Y": f"{day.year:04}", "y": f"{day.year % 100:02}", "m": f"{day.month:02}",
        "d": f"{day.day:02}", "-m": str(day.month), "-d": str(day.day), "b": month[:3],
        "B": month, "a": weekday[:3], "A": weekday, "%": "%",
    }  # fmt: skip
    return _DIRECTIVE.sub(lambda found: parts[found[1]], spec or "%Y-%m-%d")


def format_value(value: Any, kind: str, spec: str) -> str:
    if kind == "date":
        return format_date(day_of(value), spec)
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
        format_value({"text": "", "float": 1.0}.get(kind, 1), kind, spec)
    except KeyError as error:
        return f"%{error.args[0]} is not supported"
    except ValueError as error:
        return str(error)
    return ""
