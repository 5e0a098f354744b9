"""Folding the pages of one kind into one template, whose slots hold all that differs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.forms import kind_of, option_value
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.templates.alignment import OPTIONAL, SWITCHES, Aligner, Line, Run, Unit
from simdom.recreate.templates.highlights import unmarked
from simdom.recreate.templates.runs import Items, Runs, are_results
from simdom.recreate.templates.slots import Choice, Fixed, Loop, Part, Piece, Place, Scope, Slot
from simdom.recreate.widgets.marks import is_added
from simdom.views.markup import URL_ATTRIBUTES, VOID

_NOTICE = re.compile(r"flash|alert|notice|message|toast|snackbar|success|status-?m|\bmsg\b", re.I)
_PROSE = (
    "p",
    "h1",
    "h2",
    "h3",
    "h4",
    "pre",
    "ul",
    "ol",
    "blockquote",
    "",
    "br",
    "em",
    "strong",
    "a",
)
_LABELS = ("th", "dt", "label", "b", "strong")
_SPOKEN = ("aria-label", "title", "alt", "placeholder", "value")


@dataclass(frozen=True)
class Around:
    """What a slot takes from its place in the template."""

    scope: Scope
    guards: tuple[tuple[Slot, Any], ...] = ()
    tags: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    label: str = ""
    headings: tuple[str, ...] = ()  # of the columns of the table that it is in
    field: str = ""
    is_notice: bool = False
    is_added: bool = False  # by a script, and so a copy of one moment


class Folder:
    def __init__(self, site: Site, only_needed: bool) -> None:
        self._aligner = Aligner(site.timeline.styles.telling)
        self._runs = Runs(site, only_needed)
        self._marks: dict[Node, Node] = {}
        self.scopes: list[Scope] = []

    def fold(self, scope: Scope, bodies: dict[Place, Node]) -> Part:
        self.scopes.append(scope)
        for place, body in bodies.items():
            if words := scope.kind.words(place.visit).casefold().split():
                bodies[place] = unmarked(body, words, self._marks)
        return self._part(bodies, Around(scope))

    def slot(self, role: Any, values: dict[Place, Any], around: Around, **given: Any) -> Slot:
        hints = " ".join(around.hints[::-1][:3])
        slot = Slot(role, values, hints, around.label, around.tags, guards=around.guards, **given)
        slot.is_notice = around.is_notice
        around.scope.slots.append(slot)
        return slot

    def _part(self, nodes: dict[Place, Node], around: Around) -> Part:
        model = next(iter(nodes.values()))
        part = Part(model.holding([]))
        part.model.spaced = any(node.spaced for node in nodes.values())
        part.model.padded = any(node.padded for node in nodes.values())
        if not model.tag:
            part.text = self.slot("text", {p: node.text for p, node in nodes.items()}, around)
            part.text.mark = self._mark(nodes.values())
            return part
        around = self._inside(model, nodes, around)
        for name in dict.fromkeys(name for node in nodes.values() for name in node.attributes):
            self._attribute(part, name, nodes, around)
        if model.get("type").lower() in ("checkbox", "radio") or model.tag == "option":
            self._attribute(part, "selected" if model.tag == "option" else "checked", nodes, around)
        elif model.tag == "input" and kind_of(model) not in (
            "submit",
            "button",
            "password",
            "file",
        ):
            self._attribute(part, "value", nodes, around)
        children = {place: node.children for place, node in nodes.items()}
        is_leaf = all(len(c) < 2 and not (c and c[0].tag) for c in children.values())
        if (
            is_leaf
            and model.tag not in VOID
            and (any(children.values()) or model.tag in ("textarea", "td"))
        ):
            texts = {place: inner[0].text if inner else "" for place, inner in children.items()}
            control = (around.field, "") if model.tag == "textarea" else None
            lone = Node("", spaced=any(inner[0].spaced for inner in children.values() if inner))
            mark = self._mark(inner[0] for inner in children.values() if inner)
            slot = self.slot("text", texts, around, control=control, mark=mark)
            part.children = [Part(lone, slot)]
        elif not is_leaf:
            part.children = self._children(children, around)
        return part

    def _mark(self, texts: Iterable[Node]) -> Node | None:
        return next(filter(None, map(self._marks.get, texts)), None) if self._marks else None

    @staticmethod
    def _inside(model: Node, nodes: dict[Place, Node], around: Around) -> Around:
        said = " ".join(
            filter(None, map(model.get, ("name", "itemprop", "headers", "class", "id")))
        )
        headings = around.headings
        if model.tag == "table":
            cells = next((row.children for row in model.find("tr")), [])
            is_head = sum(cell.tag == "th" for cell in cells) > 1
            headings = tuple(cell.words() for cell in cells if cell.tag) if is_head else ()
        is_control = model.tag in ("input", "select", "textarea")
        return replace(
            around,
            tags=(*around.tags, model.tag),
            hints=(*around.hints, said) if said else around.hints,
            headings=headings,
            field=model.get("name") if is_control else around.field,
            is_notice=around.is_notice or _is_notice(nodes),
            is_added=around.is_added or is_added(model),
        )

    def _attribute(self, part: Part, name: str, nodes: dict[Place, Node], around: Around) -> None:
        model = next(iter(nodes.values()))
        if name in part.attributes:
            return
        if name in SWITCHES:
            flags = {place: name in node.attributes for place, node in nodes.items()}
            control = (
                (around.field, option_value(model)) if name in ("checked", "selected") else None
            )
            if control or len(set(flags.values())) > 1:
                part.attributes[name] = self.slot(
                    "flag", flags, around, attribute=name, control=control
                )
            return
        values = {place: node.get(name) for place, node in nodes.items()}
        is_field = (
            name == "value" and model.tag == "input" and kind_of(model) not in ("radio", "submit")
        )
        is_open = name in URL_ATTRIBUTES or is_field or (name in _SPOKEN and name != "value")
        if is_open or len(set(values.values())) > 1:
            role = "url" if name in URL_ATTRIBUTES else "attribute"
            control = (around.field, "") if is_field and kind_of(model) != "checkbox" else None
            part.attributes[name] = self.slot(role, values, around, attribute=name, control=control)
        elif name in OPTIONAL:
            part.model.attributes[name] = next(iter(values.values()))

    def _children(self, children: dict[Place, list[Node]], around: Around) -> list[Piece]:
        scope = around.scope
        is_flat = around.is_notice or around.field or (scope.table and not scope.table.keyed)
        is_flat = is_flat or around.is_added
        sequences: dict[Place, list[Unit]] = (
            {place: list(nodes) for place, nodes in children.items()}
            if is_flat
            else self._runs.split(children, around.scope, bool(around.headings))
        )
        return self._sequence(sequences, around)

    def _sequence(self, sequences: dict[Place, list[Unit]], around: Around) -> list[Piece]:
        lines = self._aligner.align(sequences)
        if lines is None or _is_tangled(lines, sequences, around):
            return self._alternatives(sequences, around)
        pieces: list[Piece] = []
        label, everywhere = around.label, frozenset(sequences)
        is_row = around.tags[-1:] == ("tr",) and len(lines) == len(around.headings)
        numbered = groupby(
            enumerate(lines), lambda pair: everywhere if _is_run(pair[1]) else frozenset(pair[1])
        )
        for places, stretch in numbered:
            inner, inside, own = around, pieces, list(stretch)
            is_notice = all(_is_notice(line) for _, line in own) and not around.is_notice
            if places != everywhere or is_notice:
                flags = {place: place in places for place in sequences}
                flag = self.slot(
                    "flag", flags, replace(around, is_notice=around.is_notice or is_notice)
                )
                inner = replace(around, guards=(*around.guards, (flag, True)))
                pieces.append(Choice(flag, {True: (inside := [])}))
            for number, line in own:
                here = replace(inner, label=around.headings[number] if is_row else label)
                inside.append(self._piece(line, sequences, here))
                label = _label_in(line) or around.label
        return pieces

    def _piece(self, line: Line, sequences: dict[Place, list[Unit]], around: Around) -> Piece:
        if _is_run(line):
            items = {place: run.items for place, run in line.items() if isinstance(run, Run)}
            return self._loop(items, list(sequences), around)
        nodes = {place: node for place, node in line.items() if isinstance(node, Node)}
        first = next(iter(nodes.values()))
        return Fixed(first) if first.tag == "template" else self._part(nodes, around)

    def _alternatives(self, sequences: dict[Place, list[Unit]], around: Around) -> list[Piece]:
        """Contents that are too unlike to share a template each get a branch."""
        sorts: dict[object, dict[Place, list[Unit]]] = defaultdict(dict)
        for place, units in sequences.items():
            sorts[tuple(map(self._aligner.signature, units))][place] = units
        numbers = {place: n for n, sort in enumerate(sorts.values(), 1) for place in sort}
        slot = self.slot("choice", numbers, around)
        branches = {
            number: self._sequence(sort, replace(around, guards=(*around.guards, (slot, number))))
            for number, sort in enumerate(sorts.values(), 1)
        }
        return [Choice(slot, branches)]

    def _loop(self, items: Items, places: list[Place], around: Around) -> Loop:
        outer = around.scope
        is_search = are_results(items, outer)
        hint = f"{outer.kind.name} item"
        table, rows = self._runs.bind(items, outer, hint, is_search)
        is_nested = any(scope and scope.table is table for scope in (outer, outer.outer))
        variable = f"other_{outer.variable}" if is_nested else table.variable
        scope = Scope(outer.kind, table, variable, outer)
        scope.places = [
            Place(p.visit, row, p, item) for p, own in rows.items() for row, item in own
        ]
        values = {place: tuple(row for row, _ in rows.get(place, ())) for place in places}
        loop = Loop(self.slot("rows", values, around), scope, is_search=is_search)
        outer.loops.append(loop)
        self.scopes.append(scope)
        inside = Around(scope, tags=around.tags[-1:], headings=around.headings)
        loop.children = self._sequence({place: list(place.nodes) for place in scope.places}, inside)
        return loop


def _is_run(line: Line) -> bool:
    return isinstance(next(iter(line.values())), Run)


def _is_notice(line: Line | dict[Place, Node]) -> bool:
    """Whether it is a message that only answers a post."""
    return all(
        isinstance(node, Node)
        and place.visit.landing
        and not place.outer
        and _NOTICE.search(f"{node.get('class')} {node.get('id')} {node.get('role')}")
        and node.tag != "body"
        and len(node.words()) < 400
        for place, node in line.items()
    )


def _label_in(line: Line) -> str:
    texts = {
        node.words() if isinstance(node, Node) else "" for node in line.values() if _is_label(node)
    }
    return texts.pop().strip(" :") if len(texts) == 1 and len(next(iter(texts))) < 40 else ""


def _is_label(unit: Unit) -> bool:
    return isinstance(unit, Node) and (unit.tag in _LABELS or unit.text.endswith(":"))


def _is_tangled(lines: list[Line], sequences: dict[Place, list[Unit]], around: Around) -> bool:
    partial = [line for line in lines if len(line) < len(sequences) and not _is_run(line)]
    if len(lines) > 2 * max(map(len, sequences.values())) + 4:
        return True
    prose = [line for line in partial if getattr(next(iter(line.values())), "tag", None) in _PROSE]
    is_row_page = bool(around.scope.table) and not around.scope.outer and "form" not in around.tags
    return is_row_page and len(prose) >= 2 and len(partial) * 2 > len(lines)
