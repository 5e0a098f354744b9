"""Folding the pages of one kind into one template, whose slots hold all that differs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.forms import CONTROLS, kind_of, option_value
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.templates.alignment import OPTIONAL, SWITCHES, Aligner, Line, Run, Unit
from simdom.recreate.templates.entries import Entries, are_results
from simdom.recreate.templates.highlights import unmarked
from simdom.recreate.templates.runs import Runs
from simdom.recreate.templates.slots import (
    Alternatives,
    Fixed,
    Loop,
    Part,
    Piece,
    Place,
    Scope,
    Slot,
)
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
_REFERS = ("for", "form", "list", "aria-labelledby", "aria-describedby", "commandfor")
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
    beside: str = ""
    is_notice: bool = False
    is_added: bool = False  # by a script, and so a copy of one moment


class Folder:
    def __init__(self, site: Site) -> None:
        self._aligner, self._runs = Aligner(site.timeline.styles.telling), Runs(site)
        self._entries = Entries(site, self._runs)
        self._prose = {  # what was typed to be kept as a row's own long text
            " ".join(post.value(name).split())
            for post, action in site.actions.items()
            for name, column in action.columns.items()
            if column.fields[0].kind == "textarea"
            and (column.is_sticky or action.effect == "insert")
        } - {""}
        self._marks: dict[Node, Node] = {}
        self._referred_to: set[str] = set()  # the ids that matter
        self.scopes: list[Scope] = []
        self.is_exact = True  # whether the template will be styled as each of its pages was

    def fold(self, scope: Scope, bodies: dict[Place, Node]) -> Part:
        self.scopes.append(scope)
        nodes = (node for body in set(bodies.values()) for node in body.walk() if node.attributes)
        self._referred_to = {w for n in nodes for name in _REFERS for w in n.get(name).split()}
        for place, body in bodies.items():
            if words := scope.kind.words(place.visit).casefold().split():
                bodies[place] = unmarked(body, words, self._marks)
        return self._part(bodies, Around(scope))

    def slot(self, role: Any, values: dict[Place, Any], around: Around, **given: Any) -> Slot:
        hints = " ".join(around.hints[::-1][:3])
        slot = Slot(role, values, hints, around.label, around.tags, guards=around.guards, **given)
        slot.is_notice, slot.beside = around.is_notice, around.beside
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
        elif not is_leaf and self._is_prose(nodes, around):
            part.children = self._alternatives({p: list(c) for p, c in children.items()}, around)
        elif not is_leaf:
            part.children = self._children(children, around)
        return part

    def _is_prose(self, nodes: dict[Place, Node], around: Around) -> bool:
        """Whether it holds a row's long text, which an edit replaces as a whole."""
        written = (n for p, n in nodes.items() if p.row and (p.row.born or p.row.writes))
        if not (around.scope.table and self._prose) or around.is_notice:
            return False
        sorts = {tuple(map(self._aligner.signature, node.children)) for node in nodes.values()}
        return len(sorts) > 1 and any(node.words() in self._prose for node in written)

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
        is_control, beside = model.tag in ("input", "select", "textarea"), around.beside
        if not beside and "form" in around.tags and around.scope.kind.stays:
            names = {c.get("name") for c in model.find(*CONTROLS) if c.get("type") != "hidden"}
            beside = "".join(names) if len(names - {""}) == 1 else ""
        return replace(
            around,
            tags=(*around.tags, model.tag),
            hints=(*around.hints, said) if said else around.hints,
            headings=headings,
            beside=beside,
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
        if name == "id" and self._referred_to.isdisjoint(values.values()):
            return
        is_field = (
            name == "value" and model.tag == "input" and kind_of(model) not in ("radio", "submit")
        )
        is_open = name in URL_ATTRIBUTES or is_field or (name in _SPOKEN and name != "value")
        if is_open or len(set(values.values())) > 1:
            role = "url" if name in URL_ATTRIBUTES else "attribute"
            control = (around.field, "") if is_field and kind_of(model) != "checkbox" else None
            part.attributes[name] = self.slot(role, values, around, attribute=name, control=control)
            part.attributes[name].is_hidden = is_field and kind_of(model) == "hidden"
        elif name in OPTIONAL:
            part.model.attributes[name] = next(iter(values.values()))

    def _children(self, children: dict[Place, list[Node]], around: Around) -> list[Piece]:
        scope, sequences = around.scope, {p: list[Unit](nodes) for p, nodes in children.items()}
        is_flat = around.is_notice or around.field or (scope.table and not scope.table.keyed)
        if around.field and not around.is_added:
            sequences = self._runs.options(children)
        elif not (is_flat or around.is_added):
            sequences = self._runs.split(children, scope)
            sequences = self._entries.split(sequences, scope, bool(around.headings))
        return self._sequence(sequences, around)

    def _sequence(self, sequences: dict[Place, list[Unit]], around: Around) -> list[Piece]:
        lines = self._aligner.align(sequences)
        if lines is None or _is_tangled(lines, sequences, around):
            return self._alternatives(sequences, around)
        self.is_exact = self.is_exact and not self._shifts(lines, sequences)
        pieces: list[Piece] = []
        label, everywhere = around.label, frozenset(sequences)
        is_row = around.tags[-1:] == ("tr",) and len(lines) == len(around.headings)
        numbered = groupby(
            enumerate(lines), lambda pair: everywhere if _is_run(pair[1]) else frozenset(pair[1])
        )
        rivals: frozenset[Place] = everywhere  # the places of the choices that stand just before
        for places, stretch in numbered:
            inner, inside, own = around, pieces, list(stretch)
            is_notice = all(_is_notice(line) for _, line in own) or _only_answer(places, sequences)
            is_notice = is_notice and not around.is_notice
            if places != everywhere or is_notice:
                flags = {place: place in places for place in sequences}
                flag = self.slot(
                    "flag", flags, replace(around, is_notice=around.is_notice or is_notice)
                )
                guards = (*around.guards, (flag, True))
                inner = replace(around, guards=guards, is_notice=flag.is_notice)
                is_rival = rivals.isdisjoint(places)
                pieces.append(Alternatives(flag, {True: (inside := [])}, is_rival))
                rivals = places | rivals if is_rival else places
            else:
                rivals = everywhere
            for number, line in own:
                here = replace(inner, label=around.headings[number] if is_row else label)
                inside.append(self._piece(line, sequences, here))
                label = _label_in(line) or around.label
        return pieces

    def _shifts(self, lines: list[Line], sequences: dict[Place, list[Unit]]) -> bool:
        """Whether a list's first item is not always there, though its style depends on that."""
        place, first = next(iter(lines[0].items())) if lines else (None, None)
        if not (place and isinstance(first, Node) and first.tag == "li"):
            return False
        if len(lines[0]) == len(sequences) or any(map(_is_run, lines)):
            return False
        return self._entries.is_styled_by_place(first, place)

    def _piece(self, line: Line, sequences: dict[Place, list[Unit]], around: Around) -> Piece:
        if _is_run(line):
            runs = {place: run for place, run in line.items() if isinstance(run, Run)}
            return self._loop(runs, list(sequences), around)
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
        return [Alternatives(slot, branches)]

    def _loop(self, runs: dict[Place, Run], places: list[Place], around: Around) -> Loop:
        outer, table = around.scope, next(iter(runs.values())).table
        items = {place: run.items for place, run in runs.items()}
        if table:
            rows = {place: list(map(table.row, run.keys)) for place, run in runs.items()}
        else:
            table, rows = self._entries.bind(items, outer, f"{outer.kind.name} item")
        is_nested = any(each.table is table for each in outer.chain)
        scope = Scope(
            outer.kind, table, "other_" * is_nested + table.variable, outer, select=around.field
        )
        scope.places = [
            Place(place.visit, place.address, row, place, item)
            for place in runs
            for row, item in zip(rows[place], items[place], strict=True)
        ]
        values = {place: tuple(rows.get(place, ())) for place in places}
        is_search = not around.field and are_results(items, outer)
        loop = Loop(self.slot("rows", values, around), scope, is_search=is_search)
        outer.loops.append(loop)
        self.scopes.append(scope)
        inside = Around(scope, tags=around.tags[-1:], headings=around.headings, field=around.field)
        if around.field:  # options differ in their values, which would set them apart
            loop.children = [self._part({place: place.nodes[0] for place in scope.places}, inside)]
            return loop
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


def _only_answer(places: frozenset[Place], sequences: dict[Place, list[Unit]]) -> bool:
    """Whether all these answer posts, and their pages are known to be otherwise at other times."""
    if not all(place.visit.landing and not place.outer for place in places):
        return False
    plain = [place for place in sequences if place not in places and not place.visit.landing]
    return any(
        _state(other) == _state(place)
        and (other.visit.step >= place.visit.step or place.visit.exchange.method != "GET")
        for place in places
        for other in plain
    )


def _state(place: Place) -> object:
    return place.row and (place.row, place.row.version(place.visit.step))


def _label_in(line: Line) -> str:
    texts = {
        node.words() if isinstance(node, Node) else "" for node in line.values() if _is_label(node)
    }
    return texts.pop().strip(" :") if len(texts) == 1 and len(next(iter(texts))) < 40 else ""


def _is_label(unit: Unit) -> bool:
    return isinstance(unit, Node) and (unit.tag in _LABELS or unit.text.endswith(":"))


def _is_tangled(lines: list[Line], sequences: dict[Place, list[Unit]], around: Around) -> bool:
    if any(isinstance(unit, Run) and unit.table for units in sequences.values() for unit in units):
        return False
    partial = [line for line in lines if len(line) < len(sequences) and not _is_run(line)]
    if len(lines) > 2 * max(map(len, sequences.values())) + 4:
        return True
    prose = [line for line in partial if getattr(next(iter(line.values())), "tag", None) in _PROSE]
    is_row_page = bool(around.scope.table) and not around.scope.outer and "form" not in around.tags
    return is_row_page and len(prose) >= 2 and len(partial) * 2 > len(lines)
