"""Putting each widget on the controls where it was seen, and on those that are like them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from zlib import crc32

from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.forms import CONTROLS, kind_of
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.shells import copied
from simdom.recreate.widgets.declared import declared_menus, is_menu
from simdom.recreate.widgets.learning import Learner
from simdom.recreate.widgets.marks import (
    CONTROL,
    EFFECTS,
    GOES,
    INNER_LINK,
    ROW,
    UNSHOWN,
    Effect,
    add_word,
    affect,
)
from simdom.recreate.widgets.model import Edit, Reaction, Widget, reword
from simdom.recreate.widgets.sending import make_forms
from simdom.recreate.widgets.spots import FIRST_BLANK, Spot, wording

MOST_ADDED = 4000  # nodes on one page, beyond which widgets go only where they were seen
_BLANK = re.compile(f"[{chr(FIRST_BLANK)}-{chr(FIRST_BLANK + 0xFFFD)}]")
_REFERENCES = ("id", "for", "form", "list", "aria-labelledby", "aria-describedby", "aria-controls")
_HOLDERS = ("td", "th", "li", "dd", "div", "section", "article")
_CLOSED = ("a", "button", "p", "label", "summary")


@dataclass
class Placing:
    """For one page. `styled` are the ids that a stylesheet reads.

    `hidden` gives the nodes that do not show at rest, or None if that is not known.
    """

    learner: Learner
    page: Page
    address: Address
    styled: set[str]
    hidden: Callable[[], set[Node] | None]
    _made: set[tuple[Node, Edit]] = field(default_factory=set)  # what rows share is made once

    def place(self) -> None:
        learner, room = self.learner, MOST_ADDED
        layout = learner.spot(self.page.body, self.page, self.address).layout
        chosen: list[tuple[Spot, list[tuple[Node, Edit]]]] = []
        for (structure, event, value), widgets in learner.widgets.items():
            for control in layout.alike.get(structure, ()):
                spot = learner.spot(control, self.page, self.address)
                here = learner.seen.get((control, event, value))
                own = [each for each in widgets if each.edits and spot.instance in each.spots]
                # A dialog may have been opened on this page, and sent only on a later one.
                sent = [each for each in own if each.leaves and not (here and here.leaves)]
                seen = max(sent or ([here] if here else own), key=_size, default=None)
                if widget := seen or (room > 0 and _general(widgets, spot)):
                    spot = spot.with_row(widget.first.origin.row_ups)  # a list may have one row
                    chosen.append((spot, edits := self._resolved(widget, spot, bool(seen))))
                    room -= sum(1 for _, edit in edits if edit.added for _ in edit.added.walk())
        for spot, edits in chosen:
            if spot.row and edits:
                spot.row.attributes[ROW] = spot.row_variable
            for node, edit in edits:
                edit.apply(node, layout.parents.get(node))
        for control, menu in declared_menus(layout, self.hidden):
            if not any(CONTROL in node.attributes for node in _outside(control, menu)):
                self._declare(learner.spot(control, self.page, self.address), menu)
        make_forms(self.page.body)
        for node in self.page.body.find("span"):
            if node.get("role") == "link" and linked(node.get("href"), ""):
                self._link(node)

    def _declare(self, spot: Spot, menu: Node) -> None:
        """Have a click show the menu, and another hide it."""
        is_in_list = len(spot.twins) > 1 and spot.holds(menu)
        row = spot.row_variable * is_in_list
        reaction = self.learner.declared(spot, row, is_menu(menu))
        assert reaction.opens
        if spot.row and row:
            spot.row.attributes[ROW] = row
        affect(menu, Effect("reveal", reaction.opens.name, row))
        if "aria-expanded" in spot.control.attributes:
            affect(spot.control, Effect("set", reaction.opens.name, row, "aria-expanded", "true"))
        for part in _own_parts(spot.control):
            add_word(part, CONTROL, reaction.name)

    def _link(self, node: Node) -> None:
        """A link in a link was saved as a span, which needs a transition to lead anywhere."""
        self.learner.reactions.setdefault(INNER_LINK, Reaction(INNER_LINK, "click", goes=""))
        href = node.attributes.pop("href")
        node.children.append(Node("a", {GOES: INNER_LINK, "href": href, "style": UNSHOWN}))
        add_word(node, CONTROL, INNER_LINK)

    def _resolved(self, widget: Widget, spot: Spot, is_seen: bool) -> list[tuple[Node, Edit]]:
        """Its edits for this control, or none if the page lacks a node or a word that it needs."""
        found, made = list[tuple[Node, Edit]](), set[tuple[Node, Edit]]()
        for number, (way, model) in enumerate(widget.edits):
            node = spot.layout.follow(spot.control, way)
            if not node or (model.reveals and self.hidden() is None):
                if number < widget.needed and not is_seen:
                    return []
            elif (node, model) not in self._made:
                made.add((node, model))
                found += self._fitted(model, node, spot)
        said = (text for _, e in found for text in (*(e.mark or ()), *_texts(e.added)))
        if any(map(_BLANK.search, said)):
            return []
        self._made |= made
        return found

    def _fitted(self, model: Edit, node: Node, spot: Spot) -> list[tuple[Node, Edit]]:
        """An edit with this control's words, on each of the nodes that it concerns."""
        edit = replace(model, mark=model.mark and (model.mark[0], spot.filled(model.mark[1])))
        if edit.reveals and node not in (self.hidden() or ()):
            edit = edit.restoring()
        if edit.added:
            edit.added = copied(edit.added)
            for each in edit.added.walk():
                reword(each, spot.filled)
            row = spot.row.words() if spot.row and len(spot.twins) > 1 else ""
            own = edit.added.get(EFFECTS) + row
            _rename(edit.added, f"-{crc32(own.encode()):x}", self.styled)
        if edit.where in ("beside", "inside"):
            node = _holder(spot, node) if edit.where == "beside" else next(_own_parts(node))
        is_click = edit.mark and edit.mark[0] == CONTROL and node.tag not in (*CONTROLS, "a")
        return [(part, edit) for part in (_own_parts(node) if is_click else [node])]


def _size(widget: Widget) -> int:
    return len(widget.edits) + len(widget.outcomes)


def _general(widgets: list[Widget], spot: Spot) -> Widget | None:
    """What held for two like controls holds for all. One is enough if it carries no data."""
    if any(spot.instance in widget.spots for widget in widgets):
        return None
    by_size = sorted(widgets, key=_size)
    uses = {
        instance: (widget, each) for widget in by_size for instance, each in widget.spots.items()
    }
    named = Counter(w for w, each in uses.values() if wording(each.label) == wording(spot.label))
    best, total = max(widgets, key=named.__getitem__), named.total()
    if not total:
        labels = {each.label for each in best.spots.values()}
        is_shared = len(labels) > 1 or (bool(spot.row) and _stays_in_row(best))
        return best if len(widgets) == 1 and is_shared else None
    if 2 * named[best] <= total:
        return None
    origin, is_in_list = best.first.origin, len(spot.twins) > 1
    if _stays_in_row(best) or (len(best.spots) > 1 and is_in_list):
        return best
    is_far = best.leaves and origin.address.path != spot.address.path
    if len(best.spots) == 1 and (is_in_list or is_far):
        return None
    texts = {n.text for _, edit in best.edits if edit.added for n in edit.added.walk()}
    ours, theirs = ({node.text for node in s.layout.children} for s in (origin, spot))
    return None if len(best.spots) == 1 and texts & (ours - theirs) else best


def _stays_in_row(widget: Widget) -> bool:
    """Whether it only shows, hides and sets what its row already has."""
    edits = (edit for _, edit in widget.edits if not (edit.mark and edit.mark[0] == CONTROL))
    is_own = all(edit.effect and edit.effect.row for edit in edits)
    return is_own and not widget.leaves and bool(widget.first.reaction.opens)


def _texts(root: Node | None) -> Iterator[str]:
    for node in root.walk() if root else ():
        yield from (node.text, *node.attributes.values())


def _own_parts(node: Node) -> Iterator[Node]:
    """Of a control with others inside it, as a row may be, the parts that are none of theirs."""
    inner = [child for child in node.children if child.tag and child.tag not in (*CONTROLS, "a")]
    inside = (each for child in node.children for each in child.find(*CONTROLS))
    if not any(kind_of(each) in ("submit", "checkbox", "radio") for each in inside):
        yield node  # the links in it get transitions of their own
        return
    parts = [part for child in inner for part in _own_parts(child)]
    yield from [part for part in parts if not part.find("a", *CONTROLS)] or [node]


def _outside(control: Node, menu: Node) -> list[Node]:
    inside = set(menu.walk())
    return [node for node in control.walk() if node not in inside]


def _holder(spot: Spot, control: Node) -> Node:
    """The element of the control's row that can best take a menu or a dialog."""
    above = [node for node in spot.layout.above(control) if spot.holds(node)]
    closed = [n for n, node in enumerate(above) if node.tag in _CLOSED]
    outside = above[max(closed, default=0) + 1 :]
    cells = [child for child in above[-1].children if child.tag in _HOLDERS] if above else []
    return next((node for node in (*outside, *cells[::-1]) if node.tag in _HOLDERS), control)


def _rename(root: Node, suffix: str, styled: set[str]) -> None:
    """Each copy needs ids of its own, or its labels would name the fields of another."""
    own = {node.get("id") for node in root.walk() if f"#{node.get('id').lower()}" not in styled}
    for node in root.walk():
        for name in _REFERENCES:
            if words := node.get(name).split():
                node.attributes[name] = " ".join(word + suffix * (word in own) for word in words)
