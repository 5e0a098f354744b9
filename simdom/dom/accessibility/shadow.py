"""The lines that the browser's own controls show inside themselves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from simdom.dom.accessibility.moments import LAYOUTS, PARTS
from simdom.dom.accessibility.states import EMPTY, FILLED, disabled_states
from simdom.dom.accessibility.values import Values, is_text_field
from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Element
from simdom.dom.html.numbers import leading_integer
from simdom.dom.lines import AxLine, State
from simdom.dom.marks import Marks, has_marks

_SPANS = {"year": (0, 4), "bare_year": (0, 4), "month": (5, 7), "day": (8, 10)}
_ICON_SIZE = 18


@dataclass
class DateLimit:
    """The meaning of a mark: `own[span]`, where `own` and `other` agree up to there."""

    own: str
    other: str
    span: tuple[int, int]
    default: int


def shadow_lines(
    element: Element, name: str, depth: int, values: Values, document: Document
) -> Iterator[AxLine]:
    """`name` is the control's own, and `depth` that of a line directly inside it."""
    kind = element.input_type
    if is_text_field(element):
        text = values.shown(element, "bullets" if kind == "password" else "text")
        each_line = element.tag == "textarea"
        yield AxLine(
            element, depth, "StaticText", text, when=FILLED, verbatim=True, each_line=each_line
        )
    elif kind in LAYOUTS:
        yield from _date_and_time(element, bool(name), depth, values, document.marks)
    elif kind == "image":
        yield from _broken_image(element, depth, document.quirks)
    elif element.is_html("audio", "video") and "controls" in element.attributes:
        yield from _player(element, depth)


def _date_and_time(
    element: Element, named: bool, depth: int, values: Values, marks: Marks
) -> Iterator[AxLine]:
    picker, layout = LAYOUTS[element.input_type]
    disabled = list(disabled_states(element))

    def label(text: str) -> str:
        return f"{text} {text}" if named else text

    stops = (State("focused", when={"focused": True, f"part {n}": True}) for n in count())
    for part in layout:
        if part not in PARTS:
            yield AxLine(
                element, depth, "StaticText", part, part="printed" if part.strip() else "blank"
            )
            continue
        title, placeholder, low, high = PARTS[part]
        number, text = values.shown(element, part + "_number"), values.shown(element, part)
        cases = [(FILLED, number, title if part == "half" else text), (EMPTY, "0", placeholder)]
        earliest, latest = element.get("min"), element.get("max")
        states = [State("value", number, when=when) for when, number, _ in cases]
        states += [*disabled, next(stops)]
        states.append(State("valuemin", _limit(part, earliest, latest, low, marks)))
        states.append(State("valuemax", _limit(part, latest, earliest, high, marks)))
        states.append(State("valuetext", "", True))
        yield AxLine(element, depth, "spinbutton", label(title), True, states)
        for when, _, text in cases:
            if text not in title:
                yield AxLine(element, depth + 1, "StaticText", text, when=when)
    if not {"disabled", "readonly"} & element.attributes.keys() and all(s.when for s in disabled):
        when = {name: False for name in ("disabled", "readonly") if name in element.switches}
        popup = [next(stops), State("hasPopup", "menu", True)]
        yield AxLine(element, depth, "button", label(f"Show {picker} picker"), True, popup, when)


def _limit(part: str, own: str, other: str, default: int, marks: Marks) -> str:
    """A part is limited only while `min` and `max` agree on all the larger parts."""
    if part not in _SPANS:
        return str(default)
    start, end = _SPANS[part]
    if own and (other or not start) and has_marks(own + other):
        return marks.text(DateLimit(own, other, (start, end), default))
    limited = re.fullmatch("[0-9]+", own[start:end]) and own[:start] == other[:start]
    return own[start:end].lstrip("0") if limited else str(default)


def _broken_image(element: Element, depth: int, quirks: bool) -> Iterator[AxLine]:
    """An image button's picture never loads, so it shows an icon, where one fits, and text."""
    given = (element.attributes.get(source) for source in ("alt", "title", "value"))
    text = next((text for text in given if text is not None), None)
    written = (leading_integer(element.get(side)) for side in ("width", "height"))
    sizes = [size for size in written if size is not None]
    sized = len(sizes) == 2 or (quirks and sizes)
    if min(sizes) >= _ICON_SIZE if sized and (quirks or not element.get("alt")) else text:
        yield AxLine(element, depth, "image")
    if text is None or text.strip():
        yield AxLine(element, depth, "StaticText", text or "Submit")


def _player(element: Element, depth: int) -> Iterator[AxLine]:
    """The controls of a player that has nothing to play."""
    off = State("disabled", "True")
    video = element.tag == "video"
    limits = [State("valuemin", "0"), State("valuemax", "100"), State("valuetext", "0", True)]
    states = [State("value", "0"), off, State("orientation", "horizontal", True), *limits]
    scrubber = AxLine(element, depth, "slider", f"{element.tag} time scrubber", False, states)
    yield AxLine(element, depth, "button", "play", False, [off])
    if not video:
        yield scrubber
    yield AxLine(element, depth, "button", "mute", False, [off])
    if video:
        yield AxLine(element, depth, "button", "enter full screen", False, [off])
    menu = [*([off] if video else []), State("hasPopup", "menu", True)]
    yield AxLine(element, depth, "button", "show more media controls", False, menu)
    if video:
        yield scrubber
