"""A report's tables and plots, as lxml elements. lxml does all of the escaping."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from lxml.html.builder import E

WIDTH, LABELS, VALUES, ROW = 760, 270, 70, 20
LONGEST_LABEL = 40
SCALE, DOT = 120, 4
BINS = 24
_NOT_HTML = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_NUMBER = re.compile(r"[-+–\d.,% ]*")


class Bar(NamedTuple):
    label: str
    length: float  # from 0 to 1
    value: str


class Cell(NamedTuple):
    """A table's cell that holds an element, or sorts by a `key` and not by its text."""

    content: Any
    key: float | None = None


def text(value: object) -> str:
    return _NOT_HTML.sub("\ufffd", str(value))


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def _cell(value: object, side: dict[str, str]) -> Any:
    content, key = value if isinstance(value, Cell) else (text(value), None)
    return E.td(content, side, {} if key is None else {"data-key": repr(float(key))})


def _is_number(value: object) -> bool:
    content = value.content if isinstance(value, Cell) else str(value)
    return isinstance(content, str) and bool(_NUMBER.fullmatch(content))


def table(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    sorted_by: tuple[str, str] | None = None,
    total: Sequence[object] = (),
) -> Any:
    """With `sorted_by`, the heading and direction that the rows come in, a reader can sort it."""
    cells = list(rows)
    sides = [
        {"class": "number"} if all(_is_number(row[n]) for row in cells) else {}
        for n in range(len(headings))
    ]
    head = E.tr(*map(E.th, map(E.button, headings) if sorted_by else headings, sides))
    if sorted_by:
        head[headings.index(sorted_by[0])].set("aria-sort", sorted_by[1])
    body = (E.tr(*map(_cell, row, sides)) for row in cells)
    foot = [E.tfoot(E.tr(*map(_cell, total, sides)))] if total else []
    return E.div({"class": "wide"}, E.table(E.thead(head), E.tbody(*body), *foot))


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
    return _plot(title, ROW * len(rows), shapes)


def estimate(share: float, interval: tuple[float, float]) -> Any:
    """A dot on a scale from 0 to 1, with a hairline between two ticks for its interval."""
    at, low, high = (DOT + SCALE * value for value in (share, *interval))
    label = " to ".join(map(percent, interval))
    return E.svg(
        {"class": "estimate", "viewBox": f"0 0 {SCALE + 2 * DOT} 14"},
        {"role": "img", "aria-label": label},
        E.title(label),
        _shape("rect", "track", x=DOT, y=0, width=SCALE, height=14),
        _shape("line", "interval", x1=low, x2=high, y1=7, y2=7),
        *(_shape("line", "interval", x1=end, x2=end, y1=3, y2=11) for end in (low, high)),
        _shape("circle", "bar", cx=at, cy=7, r=DOT),
    )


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
