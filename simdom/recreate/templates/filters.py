"""The parameters that keep a list to the rows with one value in a column."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from simdom.recreate.entities.formats import AMOUNT, amount_in
from simdom.recreate.entities.kinds import PageKind, path_of
from simdom.recreate.entities.parameters import asked, is_viewing
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Column, Row, Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.names import slug
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.looks import Look

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_BOUNDS = {
    ">=": re.compile(r"(^|_)(min|from|after|since|start|gte?)($|_)"),
    "<=": re.compile(r"(^|_)(max|to|before|until|end|lte?)($|_)"),
}
_COUNT = re.compile(r"\s*\(\d+\)$|\s+\d+$")


@dataclass
class Offers:
    """What a kind's links and forms offer: each parameter's values with their labels."""

    labels: dict[str, dict[str, str]]
    typed: set[str]
    chosen: set[str]  # those of selects, checkboxes and hidden fields
    headings: list[tuple[str, dict[str, str]]]  # of columns, each with what its link asks


def offers_of(site: Site, kind: PageKind) -> Offers:
    offers = Offers(defaultdict(dict), set(), set(), [])
    paths = {path_of(kind.address(visit)) for visit in kind.visits}
    for visit in {visit.page: visit for visit in site.timeline.visits if visit.page}.values():
        assert visit.page
        for form in site.timeline.forms[visit.page]:
            if not form.is_post and path_of(form.target or visit.address) in paths:
                for name, each in form.fields.items():
                    (offers.typed if each.is_typed else offers.chosen).add(name)
                    offers.labels[name] |= each.options if each.is_shown else {}
    for visit in {visit.page: visit for visit in kind.shown}.values():
        assert visit.page
        here = asked(site.timeline.plain(kind.address(visit)))
        headed = {link for cell in visit.page.body.find("th") for link in cell.find("a")}
        for link in visit.page.body.find("a"):
            to = linked(link.get("href"), visit.page.host)
            family = (site.families.locate(to) or [None])[0]
            if to and to.query and path_of(to) in paths and family is kind.family:
                there = asked(site.timeline.plain(to))
                offers.headings += [(link.words(), there)] * (link in headed)
                for name in (name for name in there if there[name] != here.get(name)):
                    offers.labels[name].setdefault(there[name], link.words())
    return offers


@dataclass
class Filter:
    """`cells` has what each value of the parameter stands for. With none, it is itself the text."""

    name: str
    column: Column
    cells: dict[str, str]
    test: str = "=="  # or `in`, where the cell need only hold it, or a bound: `>=` or `<=`

    def wanted(self, look: Look) -> str | None:
        value = look.asked.get(self.name)
        return self.cells.get(value) if self.cells and value else value

    def passes(self, row: Row, look: Look) -> bool | None:
        wanted, cell = self.wanted(look), self.column.near(row, look.step)
        if wanted is None or cell is None:
            return wanted is None or None
        if self.test == "in":
            return wanted.lower() in cell.lower()
        if self.test != "==":
            read: Callable[[str], Any] = str if _is_date(self.column) else amount_in
            low, high = (wanted, cell) if self.test == ">=" else (cell, wanted)
            return bool(read(low) <= read(high))
        return wanted in cell.split(", ") if _is_many(self.column) else wanted == cell

    def code(self, variable: str) -> tuple[str, str]:
        """A statement that reads the parameter into the variable, and the test of a row `r`."""
        given, cell = f"parameter({literal(self.name)})", f"r.{self.column.member}"
        if self.test == "in":
            return f"{variable} = {given}.strip().lower()", f"{variable} in {cell}.lower()"
        if self.test != "==":
            read = "{}" if _is_date(self.column) else "number_in({})"
            test = f"{read.format(cell)} {self.test} {read.format(variable)}"
            return f"{variable} = {given}.strip()", f'({variable} == "" or {test})'
        value = f"{self.cells!r}.get({given}, None)" if self.cells else f"{given} or None"
        test = (
            f'{variable} in {cell}.split(", ")'
            if _is_many(self.column)
            else f"{cell} == {variable}"
        )
        return f"{variable} = {value}", f"({variable} is None or {test})"


def _is_date(column: Column) -> bool:
    return all(_DATE.match(cell) for cell in column.cells.values() if cell)


def _is_many(column: Column) -> bool:
    return len(column.options) > 1 and column.fields[0].kind in ("checkbox", "multiple")


def _is_named(name: str, column: Column) -> bool:
    return any(f"_{own}_" in f"_{slug(name)}_" for own in (column.name, slug(column.label)))


def _by_labels(name: str, column: Column, labels: dict[str, str]) -> dict[str, str]:
    """The cell that each value stands for, going by its label, or by the column's own choices."""
    known = {cell.casefold(): cell for cell in (*column.cells.values(), *column.options.values())}
    known |= {"no": ""} if list(column.options.values()) == ["yes"] else {}
    known.pop("", None)
    cells = {}
    for value, label in labels.items():
        said = (text.casefold() for text in (label, _COUNT.sub("", label), value))
        if (cell := next((known[text] for text in said if text in known), None)) is not None:
            cells[value] = cell
    own = {value: cell for value, cell in column.options.items() if cell and value}
    agrees = all(own.get(value, cell) == cell for value, cell in cells.items())
    is_same = bool(own.keys() & cells.keys()) or _is_named(name, column)
    return own | cells if agrees and is_same else cells


def _candidates(
    name: str, column: Column, looks: list[Look], offers: Offers, everyone: set[Row]
) -> Iterator[Filter]:
    if name in offers.typed:
        bounds = [test for test, words in _BOUNDS.items() if words.search(slug(name))]
        is_ordered = _is_date(column) or all(map(AMOUNT.fullmatch, column.cells.values()))
        yield from (Filter(name, column, {}, test) for test in bounds[:1] if is_ordered)
        yield from [Filter(name, column, {}, "in")] * (not bounds)
        return
    shown: dict[str, set[str]] = defaultdict(set)
    for look in looks:
        shown[look.asked[name]] |= {column.near(row, look.step) for row in look.rows} - {None}
    labelled = _by_labels(name, column, dict.fromkeys(shown, "") | offers.labels.get(name, {}))
    cells = {value: cell for value, cell in labelled.items() if value}
    yield from [Filter(name, column, cells)] * (len(cells) > (not looks))
    values = {column.first(row) for row in everyone} - {None}
    if 1 < len(values) <= len(everyone) // 2:
        seen = {value: min(own) for value, own in shown.items() if len(own) == 1}
        is_telling = len({*seen.values()}) > 1 and seen.keys() - cells.keys()
        yield from [Filter(name, column, seen | cells)] * bool(is_telling)


def _merit(each: Filter, looks: list[Look], usual: set[Row]) -> tuple[int, ...] | None:
    """None if it would have kept out a row that showed, or if it explains nothing."""
    own = [look for look in looks if each.wanted(look) is not None]
    if any(each.passes(row, look) is False for look in own for row in look.rows):
        return None
    exact, telling = 0, 0
    for look in own:
        alive = [row for row in usual if row.is_alive(look.step)]
        passing = {row for row in alive if each.passes(row, look)}
        is_exact = passing <= set(look.rows) or (not look.is_whole and bool(look.rows))
        exact += is_exact and len(passing) < len(alive)
        telling += is_exact and len(passing) < len(alive) and bool(look.rows)
    is_named = _is_named(each.name, each.column)
    if each.test in _BOUNDS and not is_named:
        is_named = bool(re.search("date|day|time", each.name.lower())) and _is_date(each.column)
    if (looks and not exact) or not (telling or is_named):
        return None
    return telling, exact, is_named, len(each.cells), bool(each.column.fields)


def find_filters(table: Table, looks: list[Look], offers: Offers, taken: set[str]) -> list[Filter]:
    names = {name for look in looks for name in look.asked} | offers.labels.keys() | offers.typed
    columns = [
        c for c in table.columns if c.type == "text" and (c.is_shown or c.fields) and c.cells
    ]
    everyone, filters = {row for look in looks for row in look.rows}, []
    for name in sorted(name for name in names - taken if not is_viewing(name)):
        own = [look for look in looks if name in look.asked]
        contexts = {look.within for look in own}
        bare = [x for x in looks if name not in x.asked and (x.within in contexts or not own)]
        usual = set(min(bare, key=lambda look: len(look.asked)).rows) if bare else everyone
        merits = [
            (merit, each)
            for column in columns
            for each in _candidates(name, column, own, offers, everyone)
            if (merit := _merit(each, own, usual or everyone))
        ]
        if merits:
            filters.append(max(merits, key=lambda pair: pair[0])[1])
    return filters
