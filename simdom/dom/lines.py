"""The lines of BrowserGym's text, with the conditions under which each shows."""

from dataclasses import dataclass, field

from simdom.dom.html.nodes import Element, Text
from simdom.dom.places import Flow, Part

When = dict[str, bool]


@dataclass
class State:
    """`value` is None for a bare word, and is otherwise printed as it is unless `quoted`."""

    name: str
    value: str | None = None
    quoted: bool = False
    when: When = field(default_factory=dict)
    needs: str | None = None  # it is shown only while this text is not empty


@dataclass
class AxLine:
    """`when` names switches of `host`. A `closing` line follows those of its host's children."""

    host: Element | Text
    depth: int
    role: str
    name: str = ""
    numbered: bool = False
    states: list[State] = field(default_factory=list)
    when: When = field(default_factory=dict)
    unless_in: str | None = None
    verbatim: bool = False
    each_line: bool = False
    closing: bool = False
    part: Part = "printed"
    flow: Flow = "lines"
    echo: str = ""
    spelled: bool = False
