"""Reading an `axtree` observation: its controls, each with the text that stands around it."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

FIELDS = ("textbox", "searchbox", "spinbutton", "slider", "Date")
BOXES, SELECTS = ("checkbox", "radio", "switch"), ("combobox", "listbox")
ROLES = (
    *(*FIELDS, *BOXES, *SELECTS),
    *("button", "link", "option", "tab", "menuitem", "treeitem", "DisclosureTriangle"),
)
ROWS, UNLABELLED = ("row", "listitem"), ("cell", "heading")  # the last are named by their content
REGIONS = (
    *("main", "form", "dialog", "alertdialog", "banner", "navigation", "contentinfo"),
    *("complementary", "region", "tablist", "tabpanel", "menu", "listitem", "row", "group"),
    *("search", "MenuListPopup"),
)
STATES = (
    *("focused", "checked='true'", "selected=True", "expanded=True", "expanded=False"),
    *("pressed='true'", "required", "invalid='true'", "hasPopup", "autocomplete"),
)
_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_LINE = re.compile(rf"(\t*)(?:\[(\w+)\] )?([\w-]+) ({_STRING})(?: value=({_STRING}|[^,]*))?(.*)")
_STATE = re.compile(rf", (\w+)(=(?:{_STRING}|[^,]*))?")


class Line(NamedTuple):
    depth: int
    id: str
    role: str
    name: str
    value: str
    states: frozenset[str]


class Control(NamedTuple):
    line: Line
    label: str  # its name or, failing that, the text beside it
    near: str  # the text of its row or list item, or else the text just before it
    holder: str  # the label of the nearest thing that holds it and has one
    regions: frozenset[str]
    select: str  # for an option, the id of its select or list box


# The page itself, which takes the verbs that have no element.
PAGE = Control(Line(-1, "", "", "", "", frozenset()), "", "", "", frozenset(), "")


@dataclass
class _Node:
    line: Line
    label: str
    near: list[str] | None = None
    row: list[str] | None = None
    holder: str = ""
    select: str = ""
    regions: frozenset[str] = frozenset()


def _text(written: str) -> str:
    if not written.startswith(("'", '"')):
        return written
    return (ast.literal_eval(written) if "\\" in written else written[1:-1]).strip()


@lru_cache(1 << 16)
def _line(text: str) -> Line | None:
    if not (found := _LINE.fullmatch(text)):
        return None
    indent, id, role, name, value, rest = found.groups("")
    states = frozenset(form for key, to in _STATE.findall(rest) for form in (key, key + to))
    return Line(len(indent), id, role, _text(name), _text(value), states)


def _inside(parent: _Node, line: Line) -> _Node:
    role = parent.line.role
    return _Node(
        line,
        line.name,
        row=[] if line.role in ROWS else parent.row,
        holder=parent.holder if role in UNLABELLED else parent.label or parent.holder,
        select=parent.line.id if role in SELECTS else parent.select,
        regions=parent.regions | {role} if role in REGIONS else parent.regions,
    )


@lru_cache(1 << 12)
def controls(observation: str) -> tuple[Control, ...]:
    """Those that are enabled, in the page's order."""
    path, found = [_Node(PAGE.line, "")], list[_Node]()
    before, unnamed_box = "", None
    for line in filter(None, map(_line, observation.split("\n"))):
        while path[-1].line.depth >= line.depth:
            path.pop()
        if path[-1].line.role in FIELDS or not line.depth:  # a value shown again, or the title
            continue
        path.append(node := _inside(path[-1], line))
        if line.id and line.role in ROLES:
            unnamed_box = node if line.role in BOXES and not line.name else None
            node.label = line.name or before
            node.near = [before] * (before != node.label) if node.row is None else node.row
            found.append(node)
            before = ""
        elif line.name:
            if node.row is not None:
                node.row.append(line.name)
            if unnamed_box:  # a box is labelled by what follows it
                unnamed_box.label, unnamed_box = line.name, None
            else:
                before = "" if found and line.name == found[-1].label else line.name
    return tuple(
        Control(n.line, n.label, " ".join(n.near or ()), n.holder, n.regions, n.select)
        for n in found
        if "disabled=True" not in n.line.states
    )
