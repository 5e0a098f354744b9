"""What a key does inside a control, as in Chromium on Linux."""

import math
import re
from decimal import Decimal

from simdom.dom.accessibility.moments import LAYOUTS, PARTS
from simdom.engine.browser.fields import EVERYTHING
from simdom.engine.codes import Key
from simdom.host.browser.validity import NUMBER, read_decimal

PAGE_OF_OPTIONS = 3
_MOVES = {Key.UP: -1, Key.LEFT: -1, Key.DOWN: 1, Key.RIGHT: 1}


def edit(constraints: list, key_press: list) -> list | None:
    """A field's text and caret after a key. None if that would leave half a number or date.

    A caret counts the characters after it.
    """
    kind, minimum, maximum, step, *_, longest = constraints
    key, typed, text, caret = key_press
    is_typing = key in (Key.CHARACTER, Key.SPACE, Key.ENTER)
    if kind in ("number", "range") and key in (Key.UP, Key.DOWN):
        stepped = _step(text, minimum, maximum, step, -_MOVES[key])
        return [text, caret] if stepped == text else [stepped, 0]
    if kind in LAYOUTS or kind in ("range", "color", "file"):
        changes = is_typing or key in (Key.BACKSPACE, Key.DELETE, Key.UP, Key.DOWN)
        return None if changes else [text, caret]
    if key == Key.SELECT_ALL:
        return [text, EVERYTHING]
    start = end = max(len(text) - caret, 0)
    if caret == EVERYTHING:
        start, end = 0, len(text)
    if is_typing and kind == "number" and typed not in "0123456789eE+-.":
        return [text, caret]
    if not is_typing and key not in (Key.BACKSPACE, Key.DELETE):
        place = _moved(text, start, end, key)
        return [text, caret if place is None else len(text) - place]
    if start == end:
        start, end = max(start - (key == Key.BACKSPACE), 0), end + (key == Key.DELETE)
    before, after = text[:start], text[end:]
    has_room = not longest or len(before + after) < int(longest)
    text = before + typed * (is_typing and has_room) + after
    is_half = (
        kind == "number"
        and text
        and not NUMBER.fullmatch(re.sub(r"(?<=^\d)\.$|(?<=\d\d)\.$", "", text))
    )
    return None if is_half else [text, len(after)]


def _moved(text: str, start: int, end: int, key: int) -> int | None:
    """Lines are taken not to wrap, and their characters to be of one width."""
    first, last = text.rfind("\n", 0, start) + 1, (text + "\n").find("\n", end)
    above, below = text.rfind("\n", 0, max(first - 1, 0)) + 1, (text + "\n\n").find("\n", last + 1)
    places: dict[int, int] = {
        Key.LEFT: start if start < end else max(start - 1, 0),
        Key.RIGHT: end if start < end else min(end + 1, len(text)),
        Key.HOME: first,
        Key.END: last,
        Key.UP: min(above + start - first, first - 1) if first else 0,
        Key.DOWN: min(last + 1 + end - first, below, len(text)),
    }
    return places.get(key)


def _step(text: str, minimum: str | None, maximum: str | None, step: str | None, way: int) -> str:
    value, low, high, size = map(read_decimal, (text, minimum, maximum, step))
    size, base = size if size and size > 0 else Decimal(1), low or Decimal(0)
    count = ((value or 0) - base) / size
    moved = base + size * (math.floor(count) + 1 if way > 0 else math.ceil(count) - 1)
    if high is not None:
        moved = min(moved, base + size * math.floor((high - base) / size))
    moved = moved if low is None else max(moved, low)
    return text if value is not None and (moved - value) * way <= 0 else f"{moved.normalize():f}"


def last_part(kind: str, has_picker: bool) -> int:
    """The number of a control's last stop for Tab."""
    layout = LAYOUTS[kind][1] if kind in LAYOUTS else ()
    return max(sum(part in PARTS for part in layout) - (not has_picker), 0)


def next_option(labels: list[str | None], key_press: list) -> int | None:
    """The option that a key moves to, or None. A disabled option's label is None."""
    key, typed, current = key_press
    usable = [number for number, label in enumerate(labels) if label is not None]
    before = [number for number in reversed(usable) if number < current]
    after = [number for number in usable if number > current]
    if key == Key.CHARACTER:
        around = after + [number for number in usable if number <= current]
        return next(
            (n for n in around if str(labels[n]).casefold().startswith(typed.casefold())), None
        )
    if key in (Key.PAGE_UP, Key.PAGE_DOWN):
        ahead = after if key == Key.PAGE_DOWN else before
        far = [number for number in ahead if abs(number - current) >= PAGE_OF_OPTIONS]
        return next(iter(far or ahead[::-1]), None)
    choices: dict[int, list[int]] = {Key.HOME: usable, Key.END: usable[::-1]}
    choices |= {arrow: after if way > 0 else before for arrow, way in _MOVES.items()}
    return next(iter(choices.get(key, ())), None)
