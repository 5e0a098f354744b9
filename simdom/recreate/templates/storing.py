"""Keeping what nothing explains: as it is, by a parameter, in its row, or by the nearest visit."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from simdom.recreate.entities.parameters import asked
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Row, Table
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.explaining import Explainer
from simdom.recreate.templates.patterns import affixes
from simdom.recreate.templates.slots import Place, Scope, Slot, Term, Test, constant, expression
from simdom.recreate.templates.terms import Terms, column_term

MOST_WORDINGS = 12
MOST_PARAMETERS = 16
LONGEST_INLINE = 600  # characters in a choice by a parameter
_TYPES = {"flag": "bool", "choice": "int"}
_UNSEEN = (
    "class",
    "colspan",
    "rowspan",
    "datetime",
    "width",
    "height",
    "headers",
    "aria-controls",
    "data-testid",
)
_INCIDENTAL = re.compile(r".*(\d{9}|[/=]).*", re.DOTALL)
_DIGITS = re.compile(r"\d+")

Cells = dict[tuple[Row, int], Any]


class Keeper:
    """`views` has a table for each kind that shows something which only its visits explain."""

    def __init__(self, site: Site, terms: Terms, explainer: Explainer) -> None:
        self._site, self._terms, self._explainer = site, terms, explainer
        self.views: dict[Scope, Table] = {}

    def _in_order(self, slot: Slot) -> list[tuple[Place, Any]]:
        return sorted(slot.values.items(), key=lambda pair: self._site.distance(pair[0].visit))

    def is_of_row(self, slot: Slot) -> bool:
        """Whether each row has one value until it is written, wherever and whenever it shows."""
        return not self._cells(slot, list(slot.values.items()))[1]

    @staticmethod
    def _cells(slot: Slot, values: list[tuple[Place, Any]]) -> tuple[Cells, list[tuple[Any, Any]]]:
        """Each row's first value, and the pairs of values that clash."""
        cells: Cells = {}
        clashes = []
        for place, value in values:
            at = place.row and (place.row, place.row.version(place.visit.step))
            if not at or cells.setdefault(at, value) != value:
                clashes.append((cells.get(at) if at else None, value))
        return cells, clashes

    def keep(
        self, scope: Scope, slot: Slot, extra: Sequence[Term] = (), tests: Sequence[Test] = ()
    ) -> None:
        values = self._in_order(slot)
        current = [(p, v) for p, v in values if p.visit in self._site.current] or values
        if self._is_unseen(slot) or self._is_constant(scope, slot, values, current):
            usual = Counter(value for _, value in current).most_common(1)[0][0]
            slot.pattern = (usual,) if slot.is_text else (Term(str(usual), lambda _: None),)
            return
        clashes = self._cells(slot, current)[1]
        is_clock = slot.is_text and all(
            first is not None and _DIGITS.sub("", first) == _DIGITS.sub("", second)
            for first, second in clashes
        )
        is_of_row = not clashes or (is_clock and not any(p.address.query for p, _ in current))
        by_page = {(place.visit, value) for place, value in current}
        is_of_page = len(by_page) == len({visit for visit, _ in by_page})
        if scope.table and not scope.kind.is_answer and (is_of_row or not is_of_page):
            self._add_column(scope.table, scope, slot, self._cells(slot, values)[0])
        elif scope.table and scope.outer and scope.kind.is_answer:
            self._add_column(scope.table, scope, slot, self._cells(slot, values)[0])
        else:
            own = replace(slot, values=dict(current))
            if not (slot.is_text and self._by_wording(scope, own, extra, tests)):
                self._by_page(scope, own)
            slot.pattern = own.pattern

    @staticmethod
    def _is_unseen(slot: Slot) -> bool:
        is_hidden = slot.is_hidden and any(map(_INCIDENTAL.fullmatch, slot.values.values()))
        is_blank = slot.role == "text" and not any(map(str.strip, slot.values.values()))
        is_form_name = slot.attribute == "name" and slot.tags[-1:] == ("form",)
        return slot.attribute in _UNSEEN or is_hidden or is_blank or is_form_name

    @staticmethod
    def _is_constant(
        scope: Scope, slot: Slot, values: list[tuple[Place, Any]], current: list[tuple[Place, Any]]
    ) -> bool:
        """The text of the only item of a list, if a post made it, is a sample and no constant."""
        rows = {place.row for place, _ in values}
        is_sample = len(rows) == 1 and all(row and row.born and not row.key for row in rows)
        seen = {value for _, value in (values if scope.table else current)}
        return len(seen) == 1 and not (is_sample and slot.is_text)

    def _by_page(self, scope: Scope, slot: Slot) -> None:
        if not self._by_parameter(slot):
            self._add_view_column(scope.chain[-1], slot)

    @staticmethod
    def _by_parameter(slot: Slot) -> bool:
        """Where one parameter decides it, or two do, whatever the others are."""
        names = sorted({name for place in slot.values for name in asked(place.address)})
        for size in (1, 2):
            tries = (
                (own, _by_values(slot, own)) for own in combinations(names[:MOST_PARAMETERS], size)
            )
            if fitting := [(own, values) for own, values in tries if values]:
                own, values = min(fitting, key=lambda pair: len(pair[1]))
                code = _lookup(own, values, slot)
                if len(code) <= LONGEST_INLINE:
                    slot.say(code)
                    return True
        return False

    def _add_view_column(self, scope: Scope, slot: Slot) -> None:
        if scope not in self.views:
            self.views[scope] = table = Table.named(self._site.names, f"{scope.kind.name} view")
            places = [p for p in scope.places if p.visit in self._site.current] or scope.places
            for place in places:
                table.row(place.visit).id = place.visit.id
        table = self.views[scope]
        known = ((table.rows.get(place.visit), value) for place, value in slot.values.items())
        cells = {(row, 0): value for row, value in known if row}
        cells = cells or {(row, 0): next(iter(slot.values.values())) for row in table.rows.values()}
        self._add_column(table, replace(scope, variable=table.variable), slot, cells)
        slot.column = None

    @staticmethod
    def _add_column(table: Table, scope: Scope, slot: Slot, cells: Cells) -> None:
        start, end = affixes(cells.values()) if slot.role in ("text", "attribute") else ("", "")
        type_ = _TYPES.get(slot.role, "text")
        if slot.is_text:
            cells = {key: text[len(start) : len(text) - len(end)] for key, text in cells.items()}
        twins = (c for c in table.columns if c.type == type_ and not c.fields and c.cells == cells)
        column = next(twins, None) or table.add_column(
            _column_name(slot), type_, slot.role != "text"
        )
        column.cells, column.label = cells, column.label or slot.label
        column.is_shown |= slot.role == "text" or slot.attribute in ("value", "title", "alt")
        terms = [piece for piece in slot.guess or () if isinstance(piece, Term)]
        read = frozenset(term.column for term in terms if term.column in table.columns)
        is_own = all(f"{table.variable}." in term.code for term in terms) and not start + end
        if slot.guess and read and is_own and scope.variable == table.variable:
            column.formula = expression(slot.guess), read  # type: ignore[assignment]
        slot.column = column
        slot.pattern = tuple(p for p in (start, column_term(scope, column), end) if p)

    def _by_wording(
        self, scope: Scope, slot: Slot, extra: Sequence[Term], tests: Sequence[Test]
    ) -> bool:
        """A text with a few wordings, some of which hold what was typed, searched or counted."""
        wording = partial(self._terms.wording, slot, terms=[*self._terms.of(scope), *extra])
        wordings = {place: expression(wording(text, place)) for place, text in slot.values.items()}
        codes = list(dict.fromkeys(wordings.values()))
        is_literal = all(wordings[place] == literal(text) for place, text in slot.values.items())
        if len(codes) > MOST_WORDINGS or is_literal:
            return False
        numbers = {place: codes.index(code) for place, code in wordings.items()}
        index = replace(slot, role="choice", values=numbers, attribute="", control=None)
        if len(codes) > 1 and not self._explainer.by_test(scope, index, tests):
            self._by_page(scope, index)
        slot.say(f"[{', '.join(codes)}][{index.code}]" if len(codes) > 1 else codes[0])
        return True


def _by_values(slot: Slot, names: tuple[str, ...]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for place, value in slot.values.items():
        given = " ".join(asked(place.address).get(name, "") for name in names)
        if values.setdefault(given, value) != value:
            return {}
    return values


def _lookup(names: tuple[str, ...], values: dict[str, Any], slot: Slot) -> str:
    """A value that was not recorded does what most did, or else what none does."""
    counts = Counter(value for given, value in values.items() if given.strip())
    usual, count = counts.most_common(1)[0]
    if count == 1 and (len(counts) > 1 or slot.control or len(names) > 1):
        usual = values.get(" " * (len(names) - 1), usual)
    others = {given: value for given, value in values.items() if value != usual}
    given = ' + " " + '.join(f"parameter({literal(name)})" for name in names)
    if isinstance(usual, bool):
        return f"{given} {'not ' * usual}in {list(others)}"
    return f"{others!r}.get({given}, {constant(usual)})"


def _column_name(slot: Slot) -> str:
    if slot.control:
        return slot.control[0]
    if slot.role == "text" and not slot.label and set(slot.tags) & {"h1", "title"}:
        return "title" if "title" in slot.tags else "name"
    said = (
        slot.label
        or next((w for w in slot.hints.split() if not _DIGITS.search(w)), "")
        or ("name" if "a" in slot.tags else "")
    )
    ending = {"flag": "shows", "choice": "variant"}.get(slot.role, slot.attribute)
    return f"{said} {ending}"
