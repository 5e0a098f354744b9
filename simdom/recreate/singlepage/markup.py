"""A route's template: the parts of the merged tree that can show there, under their conditions."""

import re
from collections.abc import Callable

from simdom.recreate.evidence.forms import CONTROLS, kind_of
from simdom.recreate.evidence.nodes import Node, Source, as_text
from simdom.recreate.singlepage.model import COVERED, ITEM, LOOP, STATES, SWITCHES, Part, View
from simdom.recreate.singlepage.queries import UNLIMITED, Listing
from simdom.recreate.singlepage.screens import Screen
from simdom.recreate.singlepage.using import default_button, entry_name, is_switch
from simdom.recreate.widgets.marks import is_mark

_REFERENCES = ("for", "aria-labelledby", "list", "aria-describedby", "aria-controls")
_DROPPED = ("action", "method", "form", "formmethod", "aria-owns", "aria-activedescendant", "id")
_TEXT_ONLY = ("option", "title", "text")
_HIDING = re.compile(
    r"(?i)\b(display\s*:\s*none|visibility\s*:\s*(hidden|collapse))\s*(!\s*important)?"
)


def without_hiding(css: str) -> str:
    """Only what showed is in a template, so no rule need hide any of it."""
    lines = (
        line if re.search(":(before|after)", line) else _HIDING.sub("", line)
        for line in css.split("\n")
    )
    return "\n".join(lines)


class Markup:
    """`listen` gives a part's node its transitions, knowing if an element round it takes clicks.

    `lets` are what the page's lists need.
    """

    def __init__(
        self, screen: Screen, root: Part, listings: dict[Part, Listing], buttons: dict[Part, Part]
    ) -> None:
        self.screen, self._listings = screen, listings
        self._shown = set(screen.parts(root))
        self._ids: dict[Part, str] = {}
        self.nodes: dict[Part, Node] = {}
        self.senders: dict[Part, Node] = {}  # the button of each form
        self.lets: list[str] = []
        self._enabled = {
            v
            for moves in screen.moves.values()
            for m in moves
            if m.event == "input" or m.chooses
            for v, n in m.sets.items()
            if v.aspect == "disabled" and not n and v in m.changed
        }
        self.body = Node("body", None, self._children(root))
        self.title = self.screen.said(root, "title")
        self._give_ids()
        self._equip_forms(buttons)

    def _view(self, part: Part) -> View:
        views = [v for v, node in part.seen.items() if COVERED not in node.attributes] or [
            *part.seen
        ]
        return next((view for view in views if view.scene.place is self.screen.place), views[0])

    def switch_entry(self, part: Part) -> str:
        """What a scripted checkbox was set to, or else how it was shown."""
        variable = part.variables.get("aria-checked")
        code = self.screen.code(variable) if variable else part.model.get("aria-checked") == "true"
        return f'entry({entry_name(part)}, "true" if {code} else "false")'

    def _source(self, part: Part, aspect: str) -> str:
        [wording, *others] = self.screen.wordings(part, aspect).values()
        if others or aspect in part.echoes:
            return Source(f"{{{{ {self.screen.said(part, aspect)} }}}}")
        if all(isinstance(piece, str) for piece in wording):
            return "".join(map(str, wording))
        pieces = (
            as_text(p, bool(aspect)) if isinstance(p, str) else f"{{{{ {p.code} }}}}"
            for p in wording
        )
        return Source("".join(pieces))

    def _children(self, part: Part) -> list[Node]:
        return [
            node for child in part.children if child in self._shown for node in self._nodes(child)
        ]

    def _nodes(self, part: Part) -> list[Node]:
        test, model = self.screen.test(part), part.seen[self._view(part)]
        if part.tag == ITEM:
            return self._children(part)
        if part.tag == LOOP:
            nodes = self._loop(self._listings[part])
        elif part.tag:
            nodes = [self._element(part, model)]
        elif test != "True" and part.parent and part.parent.tag in _TEXT_ONLY:
            text = Source(f'{{{{ ({self.screen.said(part, "")}) if {test} else "" }}}}')
            return [Node("", text=text, spaced=model.spaced)]
        else:
            nodes = [Node("", text=self._source(part, ""), spaced=model.spaced)]
        return nodes if test == "True" else [_under("s-if", test, nodes)]

    def _element(self, part: Part, model: Node) -> Node:
        node = self.nodes[part] = model.holding(self._children(part))
        given = node.attributes = {
            name: value
            for name, value in model.attributes.items()
            if not is_mark(name) and name not in _DROPPED
        }
        if style := without_hiding(given.pop("style", "")).strip("; "):
            given["style"] = style
        for name in part.wordings:
            if (source := self._source(part, name)) or name in model.attributes:
                given[name] = source
        for name in (*SWITCHES, *STATES):
            if variable := part.variables.get(name):
                self._switch(node, name, self.screen.code(variable), variable in self._enabled)
        if is_switch(model) and part.name:
            given["aria-checked"] = Source(f'{{{{ {self.switch_entry(part)} == "true" }}}}')
        if part.tag == "textarea":
            node.children = [Node("", text=given.pop("value", ""))]
        if model.get("type") == "password":
            given.pop("value", None)
        if part.name and node.tag in CONTROLS:
            given.setdefault("name", part.name)
        return node

    def _switch(self, node: Node, name: str, code: str, is_enabled_by_entry: bool) -> None:
        if not code.isdigit():
            code = f"{code} == 1" + " and not has_entries()" * is_enabled_by_entry
            node.attributes[name] = Source(f"{{{{ {code} }}}}")
        elif name in SWITCHES:
            node.attributes.pop(name, None)
            node.attributes |= {name: ""} if code == "1" else {}
        elif code == "1" or name in node.attributes:
            node.attributes[name] = "true" if code == "1" else "false"

    def _loop(self, listing: Listing) -> list[Node]:
        lets = self.list_lets(listing)
        rows = f"{listing.table.variable} in {listing.listed}"
        nodes = [_under("s-for", rows, self._children(listing.part))]
        self.lets += [] if listing.is_nested else lets
        return [_under("s-let", "; ".join(lets), nodes)] if listing.is_nested else nodes

    def list_lets(self, listing: Listing) -> list[str]:
        table, variables, screen = listing.table, listing.part.variables, self.screen

        def by_number(aspect: str, code: Callable[[int], str]) -> str:
            *others, last = sorted(screen.choices(variables[aspect]))
            test = screen.code(variables[aspect])
            return "".join(f"{code(n)} if {test} == {n} else " for n in others) + code(last)

        filters = by_number(
            "filter", lambda n: f"({' and '.join(f.code for f in listing.filters[n]) or True})"
        )
        tests = [f"({filters})"] * (filters != "(True)")
        if listing.search:
            cells = ", ".join(map(table.cell, listing.searched))
            tests.append(f'holds_words([{cells}], entry({entry_name(listing.search.part)}, ""))')
        tests += [each.code(table) for each in listing.criteria]
        test = f" if {' and '.join(tests)}" * bool(tests)
        order = by_number("order", lambda n: listing.order_code(listing.orders[n]))
        offset, limit = (screen.code(variables[aspect]) for aspect in ("offset", "limit"))
        lets = [f"{listing.found} = [{table.variable} for {table.variable} in {table.name}{test}]"]
        start = (
            f"{offset} + 1"
            if offset.isdigit()
            else f"({offset} if {offset} < len({listing.found}) else 0) + 1"
        )
        window = f"[{listing.listed}_start - 1:{listing.listed}_end]" * (limit != str(UNLIMITED))
        lets += [f"{listing.listed}_start = {start}"]
        lets += [
            f"{listing.listed}_end = min({listing.listed}_start - 1 + {limit}, "
            f"len({listing.found}))"
        ]
        lets.append(f"{listing.listed} = ({order}){window}")
        ticked = f"[1 for {table.variable} in {listing.listed} if {screen.ticked(table)}]"
        has_boxes = any(
            v.aspect == "checked" for p in listing.part.walk() for v in p.variables.values()
        )
        return [*lets, f"{listing.listed}_ticked = {f'len({ticked})' if has_boxes else 0}"]

    def _equip_forms(self, buttons: dict[Part, Part]) -> None:
        """One button sends each form. Its others only do what their own transitions say."""
        for part, node in self.nodes.items():
            if part.tag != "form" and part not in buttons:
                continue
            sender = self.nodes.get(buttons[part]) if part in buttons else default_button(node)
            for button in node.find("button", "input"):
                if kind_of(button) == "submit" and button is not sender:
                    button.attributes["type"] = "button"
            self.senders |= {part: sender} if sender else {}
            if part.tag != "form":
                node.tag = "form"
                node.attributes.setdefault("role", "generic")
            if sender and part in buttons:
                node.attributes["novalidate"], sender.attributes["type"] = "", "submit"
                if sender not in node.walk():
                    own = node.attributes.setdefault("id", f"form-{len(self._ids)}")
                    self._ids[part] = sender.attributes["form"] = own

    def _give_ids(self) -> None:
        """A script makes its ids up anew, so each element keeps the first that it was seen with."""
        taken: set[str] = set()
        for part, node in self.nodes.items():
            if own := part.seen[self._view(part)].get("id"):
                self._ids[part] = node.attributes["id"] = own + f"-{len(taken)}" * (own in taken)
                taken.add(self._ids[part])
        for part, node in self.nodes.items():
            names = [name for name in _REFERENCES if name in node.attributes]
            view = self._view(part)
            scene = view.scene
            like = (
                n
                for n in scene.parts
                if n.get("id") and view.rows[: len(scene.rows[n])] == scene.rows[n]
            )
            by_id = {each.get("id"): scene.parts[each] for each in like} if names else {}
            for name in names:
                parts = (by_id.get(word) for word in node.get(name).split())
                if not (ids := " ".join(self._ids[p] for p in parts if p in self._ids)):
                    del node.attributes[name]
                else:
                    node.attributes[name] = ids


def _under(name: str, code: str, nodes: list[Node]) -> Node:
    """The nodes under a directive. A lone element takes it itself, and stays the same node."""
    [first, *rest] = nodes or [Node("")]
    if rest or not first.tag or any(key.startswith("s-") for key in first.attributes):
        return Node("template", {name: code}, nodes)
    first.attributes = {name: code} | first.attributes
    return first
