"""An element's name, and the elements that give to it."""

from dataclasses import dataclass, field, replace

from simdom.dom.accessibility.values import Values
from simdom.dom.aria.roles import PRESENTATIONAL, role_of
from simdom.dom.aria.styles import generated_text
from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Boundary, Element, Text, edge_mark, text_content
from simdom.dom.marks import without_edges

_FROM_CONTENT = frozenset(
    """button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
    menuitemradio option radio row rowheader switch tab tooltip treeitem""".split()
)
_NAMELESS = frozenset(
    """caption code definition deletion emphasis generic insertion mark paragraph presentation
    strong subscript superscript term time""".split()
)
_LENDING = _NAMELESS - {"generic"} | {
    *("", "contentinfo", "list", "listitem", "none", "region", "rowgroup", "table")
}
_RANGES = ("meter", "progressbar", "scrollbar", "slider", "spinbutton")
_IGNORED = ("noscript", "script", "style", "template")
_HINTED = ("email", "number", "password", "search", "tel", "text", "url")
_CAPTIONS = {"fieldset": "legend", "figure": "figcaption", "table": "caption"}


@dataclass
class Name:
    text: str = ""
    sources: set[Element] = field(default_factory=set)


@dataclass(frozen=True)
class _Route:
    """How the search for a name came to an element."""

    target: Element
    visited: set[Element]
    is_inside: bool = False  # through the target's own content
    is_referred: bool = False  # through a label, a caption or `aria-labelledby`
    by_id: bool = False
    shows_hidden: bool = False


def _is_worded(text: str) -> bool:
    return bool(without_edges(text).strip())


def _own(element: Element, *texts: str) -> Name:
    """The first of these texts that is not blank."""
    text = next(filter(_is_worded, texts), "")
    return Name(text, {element} if text else set())


def _joined(names: list[Name], gap: str = " ") -> Name:
    sources = set[Element]().union(*(name.sources for name in names))
    return Name(gap.join(name.text for name in names), sources)


class Names:
    def __init__(self, document: Document, values: Values) -> None:
        self._document, self._values = document, values
        self._cut_off: set[Element] = set()  # by `display: none` or `aria-hidden`
        for element in document.elements:
            is_off = element.style.display == "none" or element.token("aria-hidden") == "true"
            if is_off or element.parent in self._cut_off:
                self._cut_off.add(element)

    def is_hidden(self, element: Element) -> bool:
        """From assistive technology, though it may be on screen."""
        if element.tag in _IGNORED or element in self._cut_off:
            return True
        if element.tag == "option" and (select := element.closest("select")):
            return self.is_hidden(select)
        return not (element.boxed and element.style.visible)

    def shows_text(self, parent: Element) -> bool:
        if parent.is_html("details"):
            return self._document.is_open(parent)
        return not (parent.tag == "option" and _is_worded(parent.get("label")))

    def of(self, element: Element) -> Name:
        if role_of(element, self._document) in _NAMELESS:
            return Name()
        name = self._text(element, _Route(element, set()))
        return name if _is_worded(name.text) else Name()

    def _referred(self, element: Element, route: _Route, by_id: bool = False) -> Name:
        shows_hidden = self.is_hidden(element)
        onward = _Route(route.target, route.visited, False, True, by_id, shows_hidden)
        return self._text(element, onward)

    def _elsewhere(self, others: list[Element], at: Element, route: _Route, by_id: bool) -> Name:
        names = [self._referred(other, route, by_id) for other in others]
        for name, other in zip(names, others, strict=True):
            name.text = self._document.rescope(name.text, other, at.scope)
        return _joined([name for name in names if name.text])

    def _text(self, element: Element, route: _Route) -> Name:
        if element in route.visited or element.tag in _IGNORED:
            return Name()
        if not route.shows_hidden and self.is_hidden(element):
            return Name()
        titles = self._document.referenced(element, "aria-labelledby")
        if not route.by_id and (name := self._elsewhere(titles, element, route, True)).text:
            return name
        route.visited.add(element)
        role = role_of(element, self._document)
        if (route.is_inside or route.is_referred) and element not in titles:
            if (held := self._held(element, role)) is not None:
                return held
        if _is_worded(element.get("aria-label")):
            return _own(element, element.get("aria-label"))
        is_real = role not in PRESENTATIONAL
        if is_real and (native := self._native(element, route, bool(titles))) is not None:
            return native
        lends = role in _FROM_CONTENT or (route.is_inside and role in _LENDING)
        if lends or route.is_referred or (is_real and element.tag == "summary"):
            name = self._content(element, replace(route, is_inside=not route.is_referred))
            if _is_worded(name.text):
                return Name(name.text, name.sources | {element})
            if without_edges(name.text) and element is not route.target:
                return name
        return _own(element, element.get("title") * (is_real or element.tag == "iframe"))

    def _held(self, control: Element, role: str) -> Name | None:
        """What a control inside a name gives to it."""
        if role in ("textbox", "searchbox", "combobox") and control.is_html("input", "textarea"):
            return _own(control, self._values.shown(control))
        if role in ("textbox", "searchbox"):
            return _own(control, text_content(control, self._document.marks))
        if role in ("combobox", "listbox") and control.is_html("select"):
            return Name(self._values.shown(control, "label"))
        if role in ("combobox", "listbox"):
            chosen = (e for e in control.descendants() if e.token("aria-selected") == "true")
            return _joined([self.of(option) for option in chosen])
        if role in _RANGES:
            return _own(control, *map(control.get, ("aria-valuetext", "aria-valuenow", "value")))
        return Name() if role == "menu" else None

    def _native(self, element: Element, route: _Route, is_titled: bool) -> Name | None:
        """What HTML's own markup says, if that settles it."""
        tag, kind, title = element.tag, element.input_type, element.get("title")
        if kind in ("button", "reset", "submit"):
            return _own(element, element.get("value"), title if kind == "button" else kind.title())
        is_button = kind in ("file", "image")
        if (labels := self._document.labels(element)) and not (
            route.by_id if is_button else is_titled
        ):
            return self._elsewhere(labels, element, route, False)
        if kind == "file":
            return _own(element, "Choose File")
        if kind == "image" or tag in ("img", "area"):
            return _own(element, element.get("alt"), title, "Submit" * is_button)
        if not is_titled and tag in ("input", "meter", "output", "progress", "select", "textarea"):
            is_hinted = tag == "textarea" or kind in _HINTED
            return _own(element, title, element.get("placeholder") * is_hinted)
        if tag in ("option", "optgroup") and _is_worded(element.get("label")):
            return _own(element, element.get("label"))
        if element.namespace == "svg" and (titles := element.elements("title")):
            return self._elsewhere(titles[:1], element, route, True)
        if tag in _CAPTIONS and (tag == "table" or not is_titled):
            if captions := self._document.first_of_each_branch(element.elements(_CAPTIONS[tag])):
                return self._elsewhere(captions, element, route, route.by_id)
            if tag != "table" or element.get("summary"):
                return _own(element, element.get("summary") if tag == "table" else title)
        return None

    def _content(self, element: Element, route: _Route) -> Name:
        marks, names = self._document.marks, [Name(generated_text(element.before))]
        for child in element.children:
            if isinstance(child, Boundary):
                names.append(Name(edge_mark(marks, child.block, child.edge)))
            elif isinstance(child, Text) and (route.shows_hidden or self.shows_text(element)):
                names.append(Name(child.data))
            elif isinstance(child, Element):
                names.append(name := self._text(child, route))
                if child.guard and name.text and not route.shows_hidden:
                    start, middle, end = (
                        edge_mark(marks, child.guard, edge)
                        for edge in ("open", "otherwise", "close")
                    )
                    name.text = f"{start} {middle}{name.text}{end}"
                if child.style.display != "inline" or child.tag == "br":
                    name.text = f" {name.text} "
        return _joined([*names, Name(generated_text(element.after))], "")
