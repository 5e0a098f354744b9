"""The functions of the pack language that are rare enough to leave to Python. All are pure."""

import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal, localcontext
from typing import Any

from simdom.compiler.language.formats import EXACT, format_value
from simdom.engine.state.values import LIMIT, MAX_LENGTH
from simdom.host.browser.addresses import absolute

_AMOUNT = re.compile(r"[-+]?(\d{1,3}(,\d{3})+|\d*)(\.\d{0,2})?", re.ASCII)
_TRUTHS = dict.fromkeys(("1", "on", "true", "yes"), True) | dict.fromkeys(
    ("0", "off", "false", "no"), False
)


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
    with localcontext(EXACT):
        return int(Decimal(text.replace(",", "")) * 100)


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


TEXT_METHODS = "title capitalize isdigit isalpha isalnum count".split()
LIBRARY: dict[str, Callable[..., Any]] = {
    **{name: getattr(str, name) for name in TEXT_METHODS},
    "zfill": _sized(str.zfill, lambda text, width: width),
    "repeat": _sized(operator.mul, lambda text, count: len(text) * count),
    "slice": lambda text, *bounds: text[slice(*bounds)],
    "indices": lambda length, *bounds: slice(*bounds).indices(length),
    "absolute": absolute,
    "format": format_value,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
    "round": lambda number, *digits: round(number, *(max(-400, d) for d in digits)),
    "read_int": _reader(int),
    "read_float": _reader(float),
    "read_money": _reader(lambda text: _money(text) if len(text) <= 40 else None),
    "read_bool": lambda text: _TRUTHS.get(text.strip().lower()),
}
