"""A page as a semantic tree: its elements, its control flow and its accessibility lines.

Layouts and partials are already put in place. Expressions are still source text.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from simdom.dom.accessibility.moments import FORMS
from simdom.dom.places import Flow, Part

_FORMS = ("text", "masked", "bullets", "label", "number", *FORMS)


@dataclass(frozen=True)
class Code:
    """Text that an author wrote, with the place where its first line stands."""

    text: str
    file: str
    line: int


@dataclass
class Hole:
    """`{{ expression }}`."""

    code: Code
    kind: Literal["hole"] = "hole"

    def recased(self, transform: str) -> Hole:
        """As `text-transform` shows it. `capitalize` reaches only its first word."""
        text = f"str({self.code.text})"
        first = f"{text}[:1].upper() + {text}[1:]"
        changed = {"uppercase": f"{text}.upper()", "lowercase": f"{text}.lower()"}
        return Hole(Code(changed.get(transform, first), self.code.file, self.code.line))


@dataclass
class Live:
    """What a control holds now, in one of the forms in which a browser shows it.

    `text` is the value itself. `bullets` has one for each of its characters, and `masked` one for
    each UTF-16 unit. `label` is the text of a select's chosen option. `number` is the value as
    Python prints Chromium's float32. The rest are the parts of a date or time. `otherwise` stands
    in while the control is empty.
    """

    element: int
    form: Literal[*_FORMS] = "text"  # type: ignore[valid-type]
    kind: Literal["live"] = "live"
    otherwise: list[Node] = field(default_factory=list)


@dataclass
class Property:
    """One state on a line: `required`, `checked='true'`, or (named `value`) the line's value.

    `value` is None for a bare word. `quoted` asks for Python's `repr` of the joined pieces, with
    no change to their white space. It is shown only while all of `when` hold.
    """

    name: str
    value: list[Node] | None = None
    quoted: bool = False
    when: dict[str, bool] = field(default_factory=dict)
    needs: list[Node] | None = None  # and while this text is not empty


@dataclass
class Line:
    """One line of the accessibility tree.

    A key of `when`, here and on a property, is a switch of the element that the line hangs on: a
    key of its `switches`, or `focused`, `filled` (its value is not empty), `checked`, `selected`,
    `open` (details, dialog; on a summary, that of its details) `expanded` (a select's list is
    open), `alerted` (the browser complains of the focused field) or `part N` (of a date or time).

    A name's white space is collapsed and stripped once its pieces are joined, unless `verbatim`
    (then it is only stripped). A StaticText line is left out when its name comes out empty, or is
    part of `unless_in`; text that is always part of its parent's name has no line at all, unless
    it is `spelled`. `flow`, `echo` and `spelled` are as in `dom.places`.
    """

    order: int  # its place among the page's lines, which is not always document order
    depth: int  # the root's is 0; inside a modal dialog, the depth while it is open
    role: str
    name: list[Node] = field(default_factory=list)
    numbered: bool = False  # shows the id of the element that it hangs on
    properties: list[Property] = field(default_factory=list)
    when: dict[str, bool] = field(default_factory=dict)
    unless_in: list[Node] | None = None
    verbatim: bool = False
    each_line: bool = False  # a textarea's text: one such line for each line of the name
    part: Part = "printed"
    flow: Flow = "lines"
    echo: list[Node] = field(default_factory=list)
    spelled: bool = False  # a name that other lines give, or text directly inside one
    before: str = ""  # the white space that was stripped from the name's start
    after: str = ""


@dataclass
class Element:
    """`lines` come before those of the children, and `closing` after them.

    Lines are given as if every `hidden` switch were off and every details and dialog open.
    """

    index: int  # counts the page's elements in document order, from 0
    tag: str
    file: str  # the page, layout or partial that it was written in
    line: int
    attributes: dict[str, list[Node]] = field(default_factory=dict)  # str and Hole only
    switches: dict[str, Code] = field(default_factory=dict)  # attributes that are on or off
    children: list[Node] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    closing: list[Line] = field(default_factory=list)
    id_kind: Literal["number", "frame", "none"] = "number"
    role: str = ""  # empty where it has no line of its own
    name: list[Node] = field(default_factory=list)
    depth: int = 0  # the depth of a line that stands directly inside it
    rendered: bool = True  # False under static `hidden`, `display: none` or `visibility: hidden`
    focusable: bool = False  # leaving aside a `disabled` switch
    disabled: bool = False  # always: by its own attribute, or a fieldset's
    modal: bool = False  # a dialog that opens as a modal
    covers: bool = False  # `s-covers`
    shows: Code | None = None  # `s-shows`
    plain: bool = False  # `s-plain`: no design changes it, or anything inside it
    has_comment: bool = False  # among its children, in a page that is no template
    open_before: bool = False  # a `gap` before it may have a line
    open_after: bool = False
    target: int | None = None  # a label's control, a summary's details, or a `commandfor` dialog
    form: int | None = None  # a control's form owner
    kind: Literal["element"] = "element"


@dataclass
class Text:
    """One DOM text node, as written: pieces are str and Hole."""

    pieces: list[Node]
    lines: list[Line] = field(default_factory=list)
    kind: Literal["text"] = "text"


@dataclass
class Branch:
    """`s-if`. An `s-elif` is a Branch alone in `otherwise`."""

    test: Code
    children: list[Node]
    otherwise: list[Node] = field(default_factory=list)
    kind: Literal["branch"] = "branch"


@dataclass
class Loop:
    """`s-for`: `head` is `target in items`; `otherwise` is an `s-else` that follows it."""

    head: Code
    children: list[Node]
    key: Code | None = None
    otherwise: list[Node] = field(default_factory=list)
    kind: Literal["loop"] = "loop"


@dataclass
class Let:
    """`s-let`: assignments that hold for the children."""

    code: Code
    children: list[Node]
    kind: Literal["let"] = "let"


@dataclass
class Include:
    """A layout or partial put in place. `depth` is that of a line at its top level."""

    file: str
    children: list[Node]
    depth: int = 0
    kind: Literal["include"] = "include"


@dataclass
class Slot:
    """What the includer put in `<slot>`: it sees the variables from outside the nearest Include."""

    children: list[Node]
    kind: Literal["slot"] = "slot"


@dataclass
class Recur:
    """An include of a file that is already open: the enclosing Include of `file.text`, again."""

    file: Code
    depth: int = 0
    kind: Literal["recur"] = "recur"


# Names hold str, Hole and Live, and where they are made from content also Branch, Loop and Let.
# Children hold everything but str, Hole and Live.
Node = str | Hole | Live | Element | Text | Branch | Loop | Let | Include | Slot | Recur


@dataclass
class Page:
    """`root` is the html element. `title` is the root's line (RootWebArea), which hangs on none."""

    file: str
    root: list[Node]  # the html element, inside any Let and Include that enclose it
    title: Line
    doctype: str = ""  # as it should be sent, such as `<!DOCTYPE html>`
    is_live: bool = True  # or else it is only shown as it is at load
