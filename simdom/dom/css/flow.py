"""Text as it is laid out: white space collapsed across elements, and case transformed."""

import re
from dataclasses import dataclass, field

from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Boundary, Element, Text
from simdom.dom.marks import Marks, collapse, has_marks

_REPLACED = frozenset(
    "audio button canvas embed iframe img input meter object progress select svg textarea video "
    "::image".split()
)
_TEXTLESS = ("audio", "embed", "iframe", "meter", "progress", "textarea", "video")
_AROUND_NEWLINE = re.compile(r"[ \t]*\n[ \t]*")
_WORD_START = re.compile(r"(?<!\w)(?<!\w['’])[^\W\d_]")


@dataclass
class _Run:
    """A line of inline content, as far as it has been read."""

    after_space: bool = True
    last: Text | None = None  # loses its trailing space if the line ends here
    letter: str = " "
    saved: list[bool] = field(default_factory=list)

    def end(self) -> None:
        if self.last and self.last.shown:
            self.last.shown = self.last.shown.removesuffix(" ")
        self.after_space, self.last, self.letter = True, None, " "

    def cross(self, boundary: Boundary) -> None:
        """Keep a space unless it collapses whichever way the template goes."""
        if boundary.block.kind == "plain":
            return
        self.last = None
        if boundary.edge == "open":
            self.saved.append(self.after_space)
            self.after_space = self.after_space and boundary.block.kind == "branch"
        elif boundary.edge == "otherwise":
            self.after_space, self.saved[-1] = self.saved[-1], self.after_space
        else:
            self.after_space = self.saved.pop() and self.after_space


def lay_out(document: Document) -> None:
    """Set `shown` on every text that has a box."""
    _place(document.root, _Run(), document)


def is_atomic(element: Element) -> bool:
    """Whether it sits in a line as one box."""
    style = element.style
    return style.is_inline and (element.tag in _REPLACED or style.display.startswith("inline-"))


def keeps_spaces(element: Element) -> bool:
    return element.style.values.get("white-space", "normal") not in ("normal", "nowrap")


def _place(element: Element, run: _Run, document: Document) -> None:
    style = element.style
    if not element.boxed or element.tag == "::marker":
        return
    if element.is_html("br"):
        run.end()
    elif style.display == "contents" or (style.is_inline and not is_atomic(element)):
        _fill(element, run, document)
    else:
        if style.is_inline:
            run.after_space, run.last, run.letter = False, None, " "
        elif not style.out_of_flow:
            run.end()
        inner = _Run()
        _fill(element, inner, document)
        inner.end()


def _fill(element: Element, run: _Run, document: Document) -> None:
    shows_text = not (
        element.style.skips_content
        or element.is_html(*_TEXTLESS)
        or (element.is_html("details") and not document.is_open(element))
        or (element.namespace == "svg" and element.tag not in ("text", "tspan", "textPath", "a"))
    ) or element.tag == "foreignObject"  # fmt: skip
    for child in element.with_generated():
        if isinstance(child, Boundary):
            run.cross(child)
        elif isinstance(child, Element):
            if child.guard:
                run.cross(Boundary(child.guard, "open"))
            _place(child, run, document)
            if child.guard:
                run.cross(Boundary(child.guard, "close"))
        elif shows_text and isinstance(child, Text):
            _write(child, element, run, document.marks)


def _write(text: Text, parent: Element, run: _Run, marks: Marks) -> None:
    values = parent.style.values
    mode = values.get("white-space", "normal")
    shown = transformed(text.data, parent, run.letter, marks)
    collapses = mode in ("normal", "nowrap", "pre-line")
    if mode == "pre-line":
        shown = "\n".join(map(collapse, _AROUND_NEWLINE.split(shown)))
    elif collapses:
        shown = collapse(shown)
    if collapses and run.after_space:
        shown = shown.removeprefix(" ")
    text.shown = shown
    if shown:
        run.letter = shown[-1]
        run.after_space = run.letter == "\n" or (collapses and run.letter == " ")
        run.last = text if collapses else None


def transformed(text: str, element: Element, before: str, marks: Marks) -> str:
    """As the element's `text-transform` shows it, after the letter `before`."""
    transform = element.style.values.get("text-transform", "none")
    shown = _transform(text, transform, before)
    return marks.recase(shown, transform) if transform != "none" and has_marks(shown) else shown


def _transform(text: str, transform: str | None, before: str) -> str:
    if transform == "uppercase":
        return text.upper()
    if transform == "lowercase":
        return text.lower()
    if transform == "capitalize":
        return _WORD_START.sub(
            lambda found: found[0].title() if found.start() else found[0], before + text
        )[1:]
    return text
