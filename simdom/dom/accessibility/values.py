"""What form controls hold: at load, or as marks to be filled in while an episode runs."""

import re
from dataclasses import dataclass
from datetime import date

from simdom.dom.accessibility.moments import part_of
from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Element, text_content
from simdom.dom.html.numbers import leading_integer, print_float32, read_float
from simdom.dom.marks import SPACE, collapse, has_marks, is_blank

TEXT_TYPES = ("email", "number", "password", "search", "tel", "text", "url")
NO_FILE = "No file chosen"
_DAY, _CLOCK = r"\d{4,}-\d\d-\d\d", r"\d\d:\d\d(:\d\d(\.\d{1,3})?)?"
_FORMATS = {
    **{"date": _DAY, "time": _CLOCK, "datetime-local": f"{_DAY}T{_CLOCK}"},
    **{"month": r"\d{4,}-(0[1-9]|1[0-2])", "week": r"\d{4,}-W\d\d"},
}


@dataclass
class Value:
    """The meaning of a mark: a control's value in some form, or `otherwise` while it is empty."""

    control: Element
    form: str
    otherwise: str = ""


def is_text_field(element: Element) -> bool:
    return element.is_html("textarea") or element.input_type in TEXT_TYPES


def is_dropdown(select: Element) -> bool:
    size = leading_integer(select.get("size")) or 0
    return size == 1 or (size < 1 and "multiple" not in select.attributes)


def options(select: Element) -> list[Element]:
    return [element for element in select.descendants() if element.is_html("option")]


class Values:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._chosen: dict[Element, list[Element]] = {}
        self._checked_radios = {
            self._radio_group(element): element
            for element in document.elements
            if element.input_type == "radio" and "checked" in element.attributes
        }

    def shown(self, control: Element, form: str = "text", otherwise: str = "") -> str:
        """See `Live` for the forms."""
        if self._document.live:
            return self._document.marks.text(Value(control, form, otherwise))
        if form == "label":
            return " ".join(self.label(option) for option in self.chosen(control)) or otherwise
        value = self.at_load(control)
        if not value or form == "text":
            return value or otherwise
        if form in ("masked", "bullets"):
            return "•" * (len(value) + sum(c > "\uffff" for c in value if form == "masked"))
        if form == "number":
            return print_float32(float(value))
        return part_of(value, form)

    def at_load(self, control: Element) -> str:
        """The default value, once the browser has cleaned it."""
        if control.tag == "textarea":
            return text_content(control, self._document.marks)
        kind, value = control.input_type, control.get("value")
        if has_marks(value) or kind == "file":
            return ""
        if kind == "range":
            return _range_value(control)
        if kind == "color":
            return value.lower() if re.fullmatch("#[0-9a-fA-F]{6}", value) else "#000000"
        if kind == "number":
            return "" if read_float(value) is None else value
        if kind in _FORMATS:
            valid = re.fullmatch(_FORMATS[kind], value, re.ASCII)
            return value if valid and (not kind.startswith("date") or _is_day(value)) else ""
        value = value.replace("\n", "").replace("\r", "")
        return value.strip(SPACE) if kind in ("email", "url") else value

    def label(self, option: Element) -> str:
        written = option.get("label")
        text = text_content(option, self._document.marks) if is_blank(written) else written
        return collapse(text).strip(" ")

    def chosen(self, select: Element) -> list[Element]:
        if select not in self._chosen:
            choices = options(select)
            chosen = [option for option in choices if "selected" in option.attributes]
            if "multiple" not in select.attributes:
                chosen = chosen[-1:]
            if not chosen and is_dropdown(select):
                chosen = [option for option in choices if not _is_barred(option)][:1]
            self._chosen[select] = chosen
        return self._chosen[select]

    def is_checked(self, control: Element) -> bool:
        if control.input_type == "radio" and control.get("name"):
            return self._checked_radios.get(self._radio_group(control)) is control
        return "checked" in control.attributes

    def _radio_group(self, radio: Element) -> tuple[Element | None, str]:
        return self._document.form(radio), radio.get("name")


def range_limits(control: Element) -> tuple[float, float]:
    low, high = read_float(control.get("min")) or 0.0, read_float(control.get("max"))
    return low, max(low, 100.0 if high is None else high)


def _range_value(control: Element) -> str:
    low, high = range_limits(control)
    given = read_float(control.get("value"))
    value = low / 2 + high / 2 if given is None else min(max(given, low), high)
    step = read_float(control.get("step")) or 1.0
    if control.token("step") != "any" and step > 0 and (value - low) / step < 1e15:
        value = low + int((value - low) / step + 0.5) * step
        value -= step if value > high + 1e-9 else 0
    return f"{value:.12g}"


def _is_barred(option: Element) -> bool:
    group = option.closest("optgroup")
    return "disabled" in option.attributes or bool(group and "disabled" in group.attributes)


def _is_day(value: str) -> bool:
    year, month, day = value.partition("T")[0].split("-")
    try:
        date(2000 + int(year[-4:]) % 400, int(month), int(day))
    except ValueError:
        return False
    return len(year) < 7 and int(year) > 0
