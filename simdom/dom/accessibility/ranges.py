"""The limits and value of sliders, meters, progress bars and the like, as they are printed."""

from typing import NamedTuple

from simdom.dom.accessibility.focus import is_focusable
from simdom.dom.accessibility.values import range_limits
from simdom.dom.html.nodes import Element
from simdom.dom.html.numbers import print_float32, read_float
from simdom.dom.marks import has_marks

RANGE_ROLES = ("meter", "progressbar", "scrollbar", "separator", "slider", "spinbutton")


class Range(NamedTuple):
    low: str
    high: str
    value: str | None


def range_of(element: Element, role: str) -> Range | None:
    """An input's value is not given here, since it can change."""
    if role == "separator" and not is_focusable(element):
        return None

    def read(name: str) -> str:
        native = element.is_html("input", "meter", "progress")
        plain = element.get(name.replace("now", "value")) if native else ""
        return (element.get("aria-value" + name) or plain).strip()

    low, high, now = (read_float(read(name)) for name in ("min", "max", "now"))
    if element.input_type == "range":
        low, high = range_limits(element)
    if high is None and role != "spinbutton":
        high = 1.0 if element.is_html("meter", "progress") else 100.0
    if now is None and role in ("slider", "scrollbar", "separator"):
        now = ((low or 0) + (high or 0)) / 2
    if now is None and (role != "progressbar" or element.tag == "progress"):
        now = low or 0
    if now is not None:
        floor = 0 if low is None and role != "spinbutton" else low
        now = now if floor is None else max(now, floor)
        now = now if high is None else min(now, high)

    def printed(name: str, number: float | None) -> str:
        return read(name) if has_marks(read(name)) else print_float32(number or 0)

    known = now is not None or has_marks(read("now"))
    return Range(printed("min", low), printed("max", high), printed("now", now) if known else None)
