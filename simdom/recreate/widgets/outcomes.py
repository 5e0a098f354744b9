"""From what differs after a step to the edits that make a page able to do the same."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from simdom.recreate.evidence.nodes import Node
from simdom.recreate.widgets.differences import FLAGS, Difference, is_hidden, shown_nodes, timeless
from simdom.recreate.widgets.marks import MODAL, SEEN, UNSHOWN, Effect, add_style, affect
from simdom.recreate.widgets.model import Edit, reword
from simdom.recreate.widgets.spots import Spot, Way

Anchor = Way | Node  # from the widget's control to a node of the page, or a node that was added
HERE = Way(0, ())
LARGEST_ADDED = 3000  # nodes
_MENU = re.compile(r"\b(menu|listbox)\b")
_DISPLAYS = {"tr": "table-row", "td": "table-cell", "th": "table-cell", "li": "list-item"}
_DISPLAYS |= {"table": "table", "tbody": "table-row-group"}
_DISPLAYS |= dict.fromkeys("a b code em i img label small span strong svg".split(), "inline")
_DISPLAYS |= dict.fromkeys("button input select textarea".split(), "inline-block")


def showing(node: Node) -> str:
    """The style that shows an element whatever the classes round it, which a script had changed."""
    return f"display:{_DISPLAYS.get(node.tag, 'block')}!important;visibility:visible!important"


def anchor_of(node: Node, spot: Spot) -> Anchor:
    return spot.layout.way(spot.control, node) if node in spot.layout.children else node


@dataclass
class Plan:
    """The edits for some differences. `links` give the page's nodes for those of the older tree."""

    spot: Spot
    links: dict[Node, Node]
    differences: list[Difference]
    moves_popups: bool
    touched: list[Node] = field(init=False)

    def __post_init__(self) -> None:
        linked = [each for each in self.differences if each.old in self.links]
        added = [each for each in linked if each.adds and each.new]
        self.is_modal = bool(added) and any(each.kind == "cover" for each in linked)
        self.is_modal &= any(self._is_popup(each) for each in added)
        self.differences = [d for d in linked if not (self.is_modal and d.kind == "cover")]
        self.touched = [self.links[each.old] for each in self.differences if not each.adds]

    @property
    def added(self) -> list[Node]:
        return [each.new for each in self.differences if each.adds and each.new]

    @property
    def is_too_large(self) -> bool:
        return sum(1 for node in self.added for _ in node.walk()) > LARGEST_ADDED

    @property
    def opens_menu(self) -> bool:
        shown = (d.new for d in self.differences if d.new and (d.adds or d.kind == "reveal"))
        nodes = chain.from_iterable(map(shown_nodes, shown))
        roles = " ".join(f"{node.get('role')} {node.get('class')}" for node in nodes)
        return bool(_MENU.search(roles)) and "dialog" not in roles

    def _is_popup(self, difference: Difference) -> bool:
        """Whether it is added at the end of the page, or takes the place of a hidden element."""
        node, layout = self.links[difference.old], self.spot.layout
        parent = layout.parents.get(node) if difference.kind == "after" else node
        return parent is layout.body or (difference.kind == "after" and is_hidden(difference.old))

    def _is_own(self, difference: Difference) -> bool:
        """Whether each row has it for itself."""
        node, spot = self.links[difference.old], self.spot
        if node not in spot.layout.children:
            return True
        return spot.holds(node) and not (difference.kind == "after" and node is spot.row)

    def _is_moved(self, difference: Difference) -> bool:
        is_far = bool(self.spot.row) and not self._is_own(difference)
        return is_far and self.moves_popups and difference.adds and self._is_popup(difference)

    def _blanking(self, difference: Difference) -> Callable[[str], str]:
        by_row = self._is_own(difference) or self._is_moved(difference)
        return partial(self.spot.blanked, by_row=by_row)

    def signature(self, has_blanks: bool) -> object:
        def said(each: Difference) -> object:
            if not each.new or not each.adds:
                return each.new and _value(each) if each.kind == "set" else None
            blank = self._blanking(each) if has_blanks else str
            texts = (
                (n.text, n.get("href"), n.get("value"), "*" * any(f in n.attributes for f in FLAGS))
                for n in shown_nodes(each.new)
            )
            return tuple(timeless(blank(text)) for text in chain.from_iterable(texts) if text)

        return tuple(
            (each.kind, each.attribute, anchor_of(self.links[each.old], self.spot), said(each))
            for each in self.differences
        )

    def edits(self, name: str) -> tuple[list[tuple[Anchor, Edit]], list[dict[Node, Node]]]:
        """With the copies of each added element's nodes. Those after one node come last first."""
        edits, copies, popups = list[tuple[Anchor, Edit]](), [], list[Node]()
        for each in self.differences:
            anchor = anchor_of(self.links[each.old], self.spot)
            is_own = self._is_own(each) or self._is_moved(each)
            row = self.spot.row_variable * (is_own and self._is_in_row(each))
            if not each.adds:
                edits.append((anchor, Edit(_effect(each, name, row))))
                continue
            assert each.new
            copies.append(copy := _copied(each.new))
            for node in copy.values():
                reword(node, self._blanking(each))
            root = copy[each.new]
            if each.new.tag and each.kind == "after" and is_hidden(each.old):
                add_style(root, showing(root))
            if self.is_modal and self._is_popup(each):
                if popups:
                    popups[0].children.append(root)
                    continue
                popups.append(root := Node("dialog", {"open": "", MODAL: ""}, [root]))
            affect(root, Effect("add", name, row))
            add_style(root, UNSHOWN)
            edit = Edit(added=root, where="beside" if self._is_moved(each) else each.kind)
            place = len(edits) if edit.where in ("last", "beside") else 0
            edits.insert(place, (HERE if edit.where == "beside" else anchor, edit))
        return edits, copies

    def _is_in_row(self, difference: Difference) -> bool:
        """An added node may stand outside the row, and it shows only while its own row's does."""
        return self.links[difference.old] in self.spot.layout.children


def _value(difference: Difference) -> str | None:
    assert difference.new
    return difference.new.attributes.get(difference.attribute)


def _effect(difference: Difference, name: str, row: str) -> Effect:
    if difference.kind == "set":
        return Effect("set", name, row, difference.attribute, _value(difference))
    if difference.kind == "reveal" and difference.new:
        return Effect("reveal", name, row, value=difference.new.get(SEEN) or None)
    return Effect("hide", name, row)


def _copied(root: Node) -> dict[Node, Node]:
    """Each node's copy. What the browser hid stays hidden, whatever stylesheet did it."""
    copies = {node: node.holding([]) for node in root.walk()}
    for node, copy in copies.items():
        copy.children = [copies[child] for child in node.children]
        if copy.attributes.pop(SEEN, "") == "modal":
            copy.attributes[MODAL] = ""
        if is_hidden(node) and node.get("type") != "hidden":
            add_style(copy, "display:none")
    return copies
