"""Designs that keep every element in its place, and give some another role.

Landmarks become bare containers, lists become cards or bare, and links and buttons swap.
"""

from collections import defaultdict
from typing import NamedTuple

from simdom.compiler.designs import choices
from simdom.compiler.designs.drafts import (
    Draft,
    ancestors,
    clone,
    fixed,
    inner_flow,
    inside,
    is_blank,
    is_own,
    lines_in,
    near,
    salt_of,
)
from simdom.compiler.designs.styles import BY_ROLE
from simdom.compiler.pages.segments import walk
from simdom.dom.places import CELLS, Flow, Place
from simdom.pack.trees import tree
from simdom.pack.trees.blocks import flattened
from simdom.pack.trees.designed import DesignedElement as Element
from simdom.pack.trees.designed import LineChange, Pick, VariedLine
from simdom.pack.trees.tree import Line, Node

BARE = "generic"
LANDMARKS = {  # each with the words by which a goal might point to it
    "banner": ("header", "banner"),
    "contentinfo": ("footer",),
    "navigation": ("navigation", "nav"),
    "complementary": ("sidebar", "side bar"),
    "search": (),
    "region": (),
    "form": (),
}
ITEM_ROLES = {"list": "listitem", "group": "article", BARE: BARE}
SWAPS = {"link": ("link", "button"), "button": ("button", "button", "button", "link")}
NAMING = ("aria-label", "aria-labelledby")
BY_SECTION = ("header", "footer", "aside")  # their roles depend on those of their ancestors

Roles = tuple[str, ...]  # one for each value of a choice


class Above(NamedTuple):
    """What ancestors hand down. They all follow one choice, and the tuples go by its value."""

    choice: int | None = None
    flow: Flow = "lines"
    flows: tuple[Flow, ...] = (Place().flow,) * choices.VALUES
    dropped: tuple[int, ...] = (0,) * choices.VALUES


def top_elements(nodes: list[Node]) -> list[Node]:
    """The elements and text among these nodes, through any blocks."""
    return [node for node in flattened(nodes) if not is_blank(node)]


def has_simple_line(element: Element) -> bool:
    own = [line for line in element.lines if line.numbered]
    return len(element.lines) == len(own) == 1 and not own[0].properties and not own[0].when


def words_of(element: Element) -> str:
    """Its name as it is written."""
    pieces = (getattr(piece, "code", piece) for piece in walk(element.name))
    return "".join(
        p.text if isinstance(p, tree.Code) else p for p in pieces if isinstance(p, str | tree.Code)
    )


class RoleChooser:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.items: dict[int, Roles] = {}
        self.roles_by_name: dict[str, set[str]] = defaultdict(set)
        for element in (element for element in draft.written if element.role in SWAPS):
            self.roles_by_name[words_of(element)].add(element.role)

    def is_regroupable(self, element: Element) -> bool:
        draft = self.draft
        if not has_simple_line(element) or element.focusable or not draft.is_free(element):
            return False
        is_sectioned = any(inner.tag in BY_SECTION for inner in inside(element.children))
        return not is_sectioned and draft.is_movable(element.children)

    def can_lose_name(self, element: Element) -> bool:
        """A name may be all that tells one part of the page from another."""
        if not element.name:
            return True
        name = fixed(element.name)
        if name is None or any(fixed(element.attributes.get(key, [])) is None for key in NAMING):
            return False
        if any(isinstance(node, tree.Text) for node in top_elements(element.children)):
            return False  # text that the name repeats has no line
        if any(fixed(line.name) == name for line in lines_in(element.children)):
            return True
        is_menu = element.role in ("navigation", "search")
        return is_menu and not self.draft.pack_usage.is_in_a_goal(name)

    def for_landmark(self, element: Element) -> Roles | None:
        if any(map(self.draft.pack_usage.is_in_a_goal, LANDMARKS[element.role])):
            return None
        is_one_of_many = element.loop and element.role != "form"
        if is_one_of_many or not self.is_regroupable(element) or not self.can_lose_name(element):
            return None
        return choices.spread((element.role, BARE), *salt_of(element))

    def for_list(self, element: Element) -> Roles | None:
        found = top_elements(element.children)
        items = [n for n in found if isinstance(n, Element) and n.tag == "li"]
        if element.tag != "ul" or len(items) < len(found) or not self.is_regroupable(element):
            return None
        if not all(item.role == "listitem" and has_simple_line(item) for item in items):
            return None
        if any(item.name or item.plain or "role" in item.attributes for item in items):
            return None
        is_menu = all(sum(n.numbered for n in lines_in(item.children)) == 1 for item in items)
        if is_menu and element.name:
            return None
        roles = choices.spread(("list", BARE if is_menu else "group"), *salt_of(element))
        self.items |= {item.index: tuple(ITEM_ROLES[role] for role in roles) for item in items}
        return roles

    def for_control(self, element: Element) -> Roles | None:
        """Chromium sets a button's text apart in a longer name, and not a link's."""
        if element.plain or element.tag not in ("a", "button") or "role" in element.attributes:
            return None
        if "aria-pressed" in element.attributes or "aria-pressed" in element.switches:
            return None
        if self.roles_by_name[words_of(element)] - {element.role}:
            return None  # only its role tells it from another
        for above in filter(self.draft.takes_text, ancestors(element)):
            if above.role not in (*CELLS, "heading") or above.name != element.name:
                return None
        menu = next((a for a in ancestors(element) if a.role == "navigation"), element)
        return choices.spread(SWAPS[element.role], "controls", *salt_of(menu))

    def roles_of(self, element: Element) -> Roles | None:
        if element.role in SWAPS:
            roles = self.for_control(element)
        elif element.role in LANDMARKS:
            roles = self.for_landmark(element)
        elif element.role == "list":
            roles = self.for_list(element)
        else:
            return self.items.get(element.index)
        if roles and self.draft.styles.depend(BY_ROLE, near(element), ["[role"]):
            for item in inside(element.children):
                self.items.pop(item.index, None)
            return None
        return roles

    def visit(self, nodes: list[Node], above: Above) -> None:
        for node in nodes:
            if isinstance(node, Element):
                self.element(node, above)
            elif isinstance(node, tree.Text):
                node.lines = [varied(line, above) for line in node.lines]
            elif not isinstance(node, tree.Recur):
                self.visit([*node.children, *getattr(node, "otherwise", ())], above)  # type: ignore[union-attr]

    def element(self, element: Element, above: Above) -> None:
        roles, flow = self.roles_of(element), inner_flow(above.flow, element.role)
        if roles is None and above.choice is None:
            self.visit(element.children, Above(None, flow, (flow,) * choices.VALUES))
            return
        if above.choice is None:
            above = above._replace(choice=self.draft.text_choice(element))
        each = roles or (element.role,) * choices.VALUES
        flows = tuple(map(inner_flow, above.flows, each))
        dropped = (
            n + (role == BARE != element.role) for n, role in zip(above.dropped, each, strict=True)
        )
        below = Above(above.choice, flow, flows, tuple(dropped))
        element.closing, element.lines = (
            [varied(n, above, roles) if is_own(n, element) else varied(n, below) for n in lines]
            for lines in (element.closing, element.lines)
        )
        if roles:
            assert above.choice is not None
            write_roles(element, above.choice, roles)
        self.visit(element.children, below)


def varied(line: Line, above: Above, roles: Roles | None = None) -> Line:
    if above.choice is None:
        return line
    plain = LineChange(line.role, line.depth, line.flow)
    changes = tuple(
        None
        if roles and role == BARE
        else LineChange(role, line.depth - dropped, flow if line.flow == above.flow else line.flow)
        for role, dropped, flow in zip(
            roles or (line.role,) * choices.VALUES, above.dropped, above.flows, strict=True
        )
    )
    if all(change == plain for change in changes):
        return line
    return clone(line, VariedLine, choice=above.choice, changes=changes)


def write_roles(element: Element, choice: int, roles: Roles) -> None:
    written = fixed(element.attributes.get("role", [])) or ""
    texts = tuple(written if role == element.role else role for role in roles)
    element.picked["role"] = Pick(choice, texts)
    for key in (key for key in NAMING if BARE in roles and key in element.attributes):
        name = fixed(element.attributes[key]) or ""
        element.picked[key] = Pick(choice, tuple(name * (role != BARE) for role in roles))


def vary_roles(draft: Draft) -> None:
    RoleChooser(draft).visit(draft.root, Above())
