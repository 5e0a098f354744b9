"""A report's tables and plots, as lxml elements. lxml does all of the escaping."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from lxml.html.builder import E

WIDTH, LABELS, VALUES, ROW = 760, 270, 70, 20
LONGEST_LABEL = 40
BINS = 24
_NOT_HTML = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_NUMBER = re.compile(r"[-+–\d.,% ]*")


class Bar(NamedTuple):
    label: str
    length: float  # from 0 to 1
    value: str
    interval: tuple[float, float] | None = None


def text(value: object) -> str:
    return _NOT_HTML.sub("\ufffd", str(value))


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Any:
    cells = [[*map(text, row)] for row in rows]
    sides = [
        {"class": "number"} if all(_NUMBER.fullmatch(row[n]) for row in cells) else {}
        for n in range(len(headings))
    ]
    head = E.tr(*map(E.th, headings, sides))
    body = (E.tr(*map(E.td, row, sides)) for row in cells)
    return E.div({"class": "wide"}, E.table(E.thead(head), E.tbody(*body)))


def _shape(tag: str, kind: str, *content: Any, **numbers: float) -> Any:
    return E(tag, {"class": kind} | {k: f"{v:.1f}" for k, v in numbers.items()}, *content)


def _plot(title: str, height: int, shapes: list[Any]) -> Any:
    about = {"viewBox": f"0 0 {WIDTH} {height}", "role": "img", "aria-label": title}
    return E.figure(E.figcaption(title), E.svg(about, *shapes))


def bars(title: str, rows: Sequence[Bar]) -> Any:
    shapes, span = [], WIDTH - LABELS - VALUES
    for n, bar in enumerate(rows):
        top, label = n * ROW, text(bar.label)
        label = label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…"
        shapes += [
            _shape("text", "label", label, x=LABELS - 8, y=top + 14),
            _shape("rect", "track", x=LABELS, y=top + 3, width=span, height=14),
            _shape("rect", "bar", x=LABELS, y=top + 3, width=span * bar.length, height=14),
            _shape("text", "value", bar.value, x=LABELS + span + 8, y=top + 14),
        ]
        if bar.interval:
            low, high = (LABELS + span * end for end in bar.interval)
            shapes.append(_shape("line", "interval", x1=low, x2=high, y1=top + 10, y2=top + 10))
    return _plot(title, ROW * len(rows), shapes)


def histogram(title: str, values: np.ndarray, marked: np.ndarray) -> Any:
    """Of whole numbers. The marked ones are drawn over the rest."""
    size = -(-(int(values.max()) + 1) // BINS)
    counts, front = (np.bincount(part // size, minlength=BINS) for part in (values, values[marked]))
    shapes, width, floor = [], WIDTH / BINS, 140
    for n in range(BINS):
        middle, heights = (n + 0.5) * width, 120 * np.array([counts[n], front[n]]) / counts.max()
        for kind, height in zip(("rest", "bar"), heights, strict=True):
            place = {"x": n * width + 2, "y": floor - height}
            shapes.append(_shape("rect", kind, **place, width=width - 4, height=height))
        shapes.append(_shape("text", "tick", f"{n * size:,}", x=middle, y=floor + 15))
        if counts[n]:
            shapes.append(
                _shape("text", "tick", f"{counts[n]}", x=middle, y=floor - heights[0] - 4)
            )
    return _plot(title, floor + 20, shapes)
