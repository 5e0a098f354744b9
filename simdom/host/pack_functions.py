"""The functions of the pack language that are rare enough to leave to Python. All are pure."""

import datetime
import math
import operator
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from typing import Any

from simdom.engine.state.values import LIMIT, MAX_LENGTH
from simdom.host.browser.addresses import absolute
from simdom.host.patterns import matches

MONTHS = """January February March April May June July August September October November
December""".split()
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
WIDEST_FORMAT = 1000
_EXACT = Context(prec=60, rounding=ROUND_HALF_UP)  # the caller's own context must not matter
_DIRECTIVE = re.compile(r"%(-?.?)", re.DOTALL)
_AMOUNT = re.compile(r"[-+]?(\d{1,3}(,\d{3})+|\d*)(\.\d{0,2})?", re.ASCII)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_TRUTHS = dict.fromkeys(("1", "on", "true", "yes"), True) | dict.fromkeys(
    ("0", "off", "false", "no"), False
)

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
        with localcontext(_EXACT):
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


def _reader(read: Callable[[str], Any]) -> Callable[[str], Any]:
    def or_none(text: str) -> Any:
        try:
            value = read(text)
        except (ValueError, ArithmeticError):
            return None
        within = math.isfinite(value) if isinstance(value, float) else abs(value or 0) <= LIMIT
        return value if within else None

    return or_none


def _money(text: str) -> int | None:
    text = text.strip().lstrip("$€£¥").strip()
    if not _AMOUNT.fullmatch(text):
        return None
    with localcontext(_EXACT):
        return int(Decimal(text.replace(",", "")) * 100)


def _date(text: str) -> int | None:
    text = text.strip()
    return datetime.date.fromisoformat(text).toordinal() if _ISO_DATE.fullmatch(text) else None


def _sized(function: Callable[..., Any], size: Callable[..., int]) -> Callable[..., Any]:
    def within_limit(*arguments: Any) -> Any:
        if size(*arguments) > MAX_LENGTH:
            raise OverflowError
        return function(*arguments)

    return within_limit


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and (exponent < 0 or (exponent > 64 and abs(base) > 1)):
        raise OverflowError
    return base**exponent if isinstance(base, int) else math.pow(base, exponent)


TEXT_METHODS = "lower upper title capitalize isdigit isalpha isalnum find count".split()
LIBRARY: dict[str, Callable[..., Any]] = {
    **{name: getattr(str, name) for name in TEXT_METHODS},
    "zfill": _sized(str.zfill, lambda text, width: width),
    "repeat": _sized(operator.mul, lambda text, count: len(text) * count),
    "slice": lambda text, *bounds: text[slice(*bounds)],
    "indices": lambda length, *bounds: slice(*bounds).indices(length),
    "list": list,
    "matches": matches,
    "absolute": absolute,
    "format": format_value,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
    "round": lambda number, *digits: round(number, *(max(-400, d) for d in digits)),
    "date": lambda *parts: datetime.date(*parts).toordinal(),
    "year": lambda day: day_of(day).year,
    "month": lambda day: day_of(day).month,
    "day": lambda day: day_of(day).day,
    "weekday": lambda day: day_of(day).weekday(),
    "read_int": _reader(int),
    "read_float": _reader(float),
    "read_money": _reader(lambda text: _money(text) if len(text) <= 40 else None),
    "read_date": _reader(_date),
    "read_bool": lambda text: _TRUTHS.get(text.strip().lower()),
}
