"""A page's controls, with enough of their markup to tell which are of one kind."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from simdom.compiler.extras.markup import BLOCK_CLASS
from simdom.engine.state.element_ids import ElementId
from simdom.host.browser import outline
from simdom.views.markup import CLICKED

TICKS = ("checkbox", "radio")
_DIGITS = re.compile(r"\d+")


class Control(NamedTuple):
    """Controls with one `likeness` differ only in their item, such as the links of a list."""

    id: int
    tag: str
    type: str
    likeness: str
    events: list[str]
    attributes: dict[str, str]
    text: str
    form: int  # its id, or -1
    is_query: bool  # in a form that only makes a URL
    options: list[str]  # a select's labels, but for those that are chosen or have no value
    is_clutter: bool

    @property
    def is_field(self) -> bool:
        """Whether it takes typed text."""
        is_line = self.tag == "input" and self.type not in CLICKED
        return (is_line or self.tag == "textarea") and "readonly" not in self.attributes

    @property
    def submits(self) -> bool:
        is_button = self.tag == "button" and self.type in ("", "submit")
        return self.form >= 0 and (is_button or self.type in ("submit", "image"))

    @property
    def acts(self) -> bool:
        """Whether using it may fire a transition."""
        return not self.is_clutter and (bool(self.events) or (self.submits and not self.is_query))

    @property
    def is_link(self) -> bool:
        return "href" in self.attributes


def _markup(element: Any) -> str:
    marks = (element.get(name, "") for name in ("type", "name", "class"))
    return _DIGITS.sub("", " ".join((element.tag, *marks)))


def _control(element: Any) -> Control:
    form, parent = next(element.iterancestors("form"), None), element.getparent()
    around = "" if form is None else _markup(form)
    if form is None and element.tag == "a" and not element.get("class"):
        around = _markup(parent)
    is_clutter = any(BLOCK_CLASS in div.get("class", "") for div in element.iterancestors("div"))
    around = f"{BLOCK_CLASS} {around}" if is_clutter else around
    options = [
        outline.text_of(option) or (option.text or "").strip()
        for option in (element.iter("option") if element.tag == "select" else ())
        if option.get("value") != "" and not {"selected", "disabled"} & {*option.attrib}
    ]
    return Control(
        ElementId.read(element.get("_id")),
        element.tag,
        element.get("type", "").lower(),
        f"{around} {_markup(element)}",
        element.get("_on", "").split(),
        dict(element.attrib),
        " ".join("".join(element.itertext()).split()),
        -1 if form is None else ElementId.read(form.get("_id", "")),
        form is not None and not form.get("_on"),
        options,
        is_clutter,
    )


class Controls(dict[int, Control]):
    """By id, in document order: those that show, are enabled and lie under no overlay."""

    @staticmethod
    @lru_cache(maxsize=512)
    def of(markup: str) -> "Controls":
        root = outline.parse(markup)
        covers = root.xpath("//*[@_covers and @_shown]") or [root]
        path = (
            "descendant-or-self::*[@_shown and @_id][@href or self::input or self::button or "
            "self::select or self::textarea or self::summary or (@_on and not(self::form))]"
            "[not(@disabled or @_disabled)]"
        )
        found = (_control(element) for cover in covers for element in cover.xpath(path))
        return Controls({control.id: control for control in found})

    def like(self, control: Control) -> list[Control]:
        return [other for other in self.values() if other.likeness == control.likeness]

    def beside(self, control: Control) -> list[Control]:
        """The other controls of its form."""
        return [c for c in self.values() if c.form == control.form >= 0 and c.id != control.id]
