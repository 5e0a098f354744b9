"""simdom's views of any page that BrowserGym observes. It needs BrowserGym, and not Numba."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from browsergym.utils.obs import IGNORED_AXTREE_PROPERTIES, flatten_axtree_to_str

from simdom.dom.places import ALWAYS, BLOCKS, TITLED, Place
from simdom.pack.trees.tree import Element, Line, Property
from simdom.views.compact import FIELDS, Compact
from simdom.views.spelling import finished, spell

IGNORED_ROLES = ["LineBreak", "InlineTextBox"]
IGNORED_PROPERTIES = [*IGNORED_AXTREE_PROPERTIES, "url"]
_ONLY_IF_TRUE = ("required", "focused", "atomic")
_LABELS = ("label", "labelfor", "labelwrapped")

Node = Mapping[str, Any]


class Shown(NamedTuple):
    """A line of the tree. `id` is empty where it shows none."""

    id: str
    line: Line
    element: Element | None = None  # the little that a view reads of it


def axtree_text(observation: Mapping[str, Any]) -> str:
    """BrowserGym's text, less what varies with layout or with Chromium's version."""

    def without_blank_name(node: dict[str, Any]) -> dict[str, Any]:
        is_text = node["role"]["value"] == "StaticText"
        is_blank = is_text and not node.get("name", {}).get("value", "").strip()
        return {key: value for key, value in node.items() if not (is_blank and key == "name")}

    return flatten_axtree_to_str(
        {"nodes": [*map(without_blank_name, observation["axtree_object"]["nodes"])]},
        ignored_roles=IGNORED_ROLES,
        ignored_properties=IGNORED_PROPERTIES,
    )


def _name_source(node: Node) -> Node:
    sources = node.get("name", {}).get("sources", ())
    return next((s for s in sources if "value" in s and not s.get("superseded")), {})


def _is_titled(node: Node) -> bool:
    source = _name_source(node)
    is_native = source.get("nativeSource") in ("legend", "tablecaption")
    return is_native or source.get("attribute") in ("aria-labelledby", "aria-labeledby")


def _states(node: Node) -> dict[str, Any]:
    found = ((state["name"], state.get("value", {})) for state in node.get("properties", ()))
    return {name: held["value"] for name, held in found if "value" in held}


def _properties(node: Node) -> list[Property]:
    """Those that BrowserGym prints, and then the value."""
    states = _states(node)
    if "value" in node.get("value", {}):
        states["value"] = node["value"]["value"]
    return [
        Property(name, [str(held)], isinstance(held, str))
        for name, held in states.items()
        if name not in IGNORED_PROPERTIES and (held or name not in _ONLY_IF_TRUE)
    ]


class _Walk:
    def __init__(self, observation: Mapping[str, Any]) -> None:
        nodes, dom = observation["axtree_object"]["nodes"], observation["dom_object"]
        self.root, self.nodes = nodes[0], {node["nodeId"]: node for node in nodes}
        self.tags: dict[int, str] = {}
        self.labels: dict[int, int | None] = {}  # the nearest to each node of the DOM
        for found in (document["nodes"] for document in dom["documents"]):
            numbers = found["backendNodeId"]
            for number, name, up in zip(
                numbers, found["nodeName"], found["parentIndex"], strict=True
            ):
                tag = self.tags[number] = dom["strings"][name].lower()
                above = self.labels.get(numbers[up]) if up >= 0 else None
                self.labels[number] = number if tag == "label" else above
        self.naming = {
            label["backendDOMNodeId"]
            for source in map(_name_source, nodes)
            if source.get("nativeSource") in _LABELS
            for label in source.get("nativeSourceValue", {}).get("relatedNodes", ())
        }

    def lines(self) -> Iterator[Shown]:
        """No recursion, since real pages nest deeply."""
        pending: list[Shown | tuple[Node, int, str, Place]] = [(self.root, 0, "", Place())]
        while pending:
            if isinstance(waiting := pending.pop(), Shown):
                yield waiting
                continue
            node, depth, parent_name, place = waiting
            label = self.labels.get(node.get("backendDOMNodeId", 0), place.label)
            if label != place.label:
                place = place.in_label(label, ALWAYS * (label in self.naming))
            role, name = "none", ""
            if "name" in node and node["role"]["value"] not in IGNORED_ROLES:
                role, name = node["role"]["value"], node["name"].get("value", "")
            by_content = name and role != "generic" and _name_source(node).get("type") == "contents"
            inner = place.inside(role, bool(by_content))
            if line := self.line(node, role, name, parent_name, place):
                line.depth, line.spelled = depth, line.spelled or inner.spelled
                line.spelled |= role in TITLED and _is_titled(node)
                yield Shown(node.get("browsergym_id", "") * line.numbered, line, self.element(node))
                if role in BLOCKS:
                    end = replace(line, name=[], numbered=False, properties=[], part="end")
                    pending.append(Shown("", end))
            children = (self.nodes.get(key) for key in reversed(node["childIds"]))
            pending += [
                (c, depth + bool(line), name, inner) for c in children if c and c is not node
            ]

    def line(self, node: Node, role: str, name: str, parent_name: str, at: Place) -> Line | None:
        properties, is_text = _properties(node), role == "StaticText"
        repeats = is_text and name in parent_name
        if role == "none" or (is_text and not name.strip()) or (repeats and not at.spelled):
            return None
        if role == "generic" and all(state.name == "value" for state in properties):
            return None
        line = Line(0, 0, role, [name.strip()] * bool(name.strip()), verbatim=True)
        line.numbered, line.properties = "browsergym_id" in node and not is_text, properties
        line.part, line.spelled = "repeated" if repeats else "printed", is_text and at.spelled
        line.flow, line.echo = at.flow, [ALWAYS] * bool(at.echo_of(role))
        return line

    def element(self, node: Node) -> Element | None:
        if not (tag := self.tags.get(node.get("backendDOMNodeId", 0))) or tag == "#text":
            return None
        return Element(
            0, tag, "", 0, focusable=_states(node).get("focusable") is True and tag != "dialog"
        )


def lines(observation: Mapping[str, Any]) -> Iterator[Shown]:
    return _Walk(observation).lines()


def compact_text(observation: Mapping[str, Any]) -> str:
    view, field_depth = Compact(), None
    text = [*spell(view.start(None), None, "")]
    for bid, line, element in lines(observation):
        if field_depth is not None and line.depth > field_depth:
            continue
        if element:
            element.lines = [line]
        field_depth = line.depth if element and element.tag in FIELDS else None
        text += spell(view.line(line, element), element, bid)
    return finished(text)


TEXTS = {"axtree": axtree_text, "compact": compact_text}
