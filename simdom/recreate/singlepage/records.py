"""The tables that an application's JSON implies, with each row's cells over time."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import combinations
from math import inf
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from simdom.recreate.evidence.likeness import overlap
from simdom.recreate.evidence.names import Names, plural, singular, slug
from simdom.recreate.evidence.secrets import PASSWORD_NAME, SCRUBBED
from simdom.recreate.singlepage.answers import (
    DEEPEST,
    LONGEST_CELL,
    MOST_FIELDS,
    MOST_ROWS,
    VARYING,
    WRAPPERS,
    as_rows,
    flattened,
    is_id,
    key_names,
    noun_of,
    path_of,
)
from simdom.recreate.singlepage.tables import LETTERS, OWNERS, Cells, Record, Row, Source, Table
from simdom.recreate.sources import Exchange

_DESCRIBES = re.compile(
    r"(?i)schema|translat|i18n|locale|^(lang|languages|meta|columns|fields|menus?|nav\w*)$"
)


class Records:
    """`scrub` takes the secrets out of a cell. `tables` are named once `name` has been called."""

    def __init__(
        self,
        answers: Iterable[tuple[int, Exchange]],
        writes: list[tuple[int, Exchange]],
        scrub: Callable[[str], str],
    ) -> None:
        self._scrub, self._scrubbed = scrub, dict[str, str]()
        self._sources: dict[object, Source] = {}
        self.tables: list[Table] = []
        self._written = {path_of(exchange) for _, exchange in writes}
        self._first_write = min((moment for moment, _ in writes), default=inf)
        for moment, exchange in answers:
            with suppress(ValueError, RecursionError):
                self._read(moment, exchange)
        by_size = sorted(self._sources.values(), key=lambda s: -max(map(len, s.lists)) - s.is_list)
        for source in by_size:
            self._file(source)
        for table in self.tables:
            self._fill(table)
        self.tables = list(filter(self._holds_data, self.tables))

    def _holds_data(self, table: Table) -> bool:
        """Schemas, menus and translations are JSON too, but only say how the pages look."""
        first, rows = table.sources[0], table.rows.values()
        if not table.key_field:
            is_one = len({source.path for source in table.sources}) == 1
            return is_one and any(
                moment >= self._first_write for moment in table.rows["only"].moments[1:]
            )
        is_written = any(
            path[: len(first.path)] == first.path or table.noun in map(singular, path)
            for path in self._written
        )
        if any(map(_DESCRIBES.search, (*first.path[-1:], *first.place))):
            return False
        has_ids = is_id(table.key_field) and any(VARYING.fullmatch(row.key) for row in rows)
        unsteady = sum(
            any(moment < self._first_write for moment in row.moments[1:]) for row in rows
        )
        if not has_ids and 4 * unsteady > len(rows):
            return False  # its key does not tell its rows apart
        is_rich = len(first.fields) > 3 and len(first.place) < 3
        return has_ids or is_rich or (is_written and len(first.place) < 3)

    def _read(self, moment: int, exchange: Exchange) -> None:
        url = urlsplit(exchange.url)
        self._moment, self._path = moment, path_of(exchange)
        asked = (value for name, value in (*parse_qsl(url.query), *exchange.form) if _owns(name))
        self._asked = [*self._path[1:-1], *asked]
        if _DESCRIBES.search("/".join(self._path[-2:])) or _DESCRIBES.search(self._path[-1]):
            return
        answer = json.loads(exchange.body or b"")
        is_receipt = isinstance(answer, dict) and exchange.method != "GET" and not exchange.read
        if not is_receipt or any(is_id(n) or isinstance(v, dict | list) for n, v in answer.items()):
            self._walk(answer, (), "")

    def _walk(self, value: Any, place: tuple[str, ...], parent: str) -> None:
        rows = as_rows(value)[:MOST_ROWS]
        is_list = bool(rows) or not isinstance(value, dict)
        rows = rows if is_list else [value]
        if not rows or len(place) > DEEPEST + 2:
            return
        records = [Record(self._moment, self._cells(row, parent), parent) for row in rows]
        source = Source(self._path, place, is_list)
        wrapped = (n for n, item in rows[0].items() if isinstance(item, dict | list))
        is_envelope = not is_list and any(map(WRAPPERS.fullmatch, wrapped))
        if not is_envelope or any(map(is_id, rows[0])):
            self._sources.setdefault((self._path, place, is_list), source).lists.append(records)
        for row, record in zip(rows, records, strict=True):
            ids = filter(is_id, key_names(tuple(row), noun_of(self._path, place)))
            key = record.cells.get(next(ids, ""), "")
            for name, item in row.items():
                has_words = isinstance(item, list) and not any(isinstance(x, dict) for x in item)
                is_own = isinstance(item, dict) and bool(is_list or key) and not as_rows(item)
                if isinstance(item, dict | list) and not (is_own or (has_words and key)):
                    self._walk(item, (*place, name), key or parent)

    def _cells(self, row: dict[str, Any], parent: str) -> Cells:
        cells: Cells = {}
        for name, text in flattened(row):
            if text not in self._scrubbed:
                self._scrubbed[text] = self._scrub(text.encode(errors="replace").decode())
            if len(cells) < MOST_FIELDS and len(text) <= LONGEST_CELL:
                is_secret = text and PASSWORD_NAME.search(name)
                cells[self._scrub(name)] = SCRUBBED if is_secret else self._scrubbed[text]
        return cells | {OWNERS: self._scrub("|".join([parent] if parent else self._asked))}

    def _file(self, source: Source) -> None:
        if table := next((each for each in self.tables if _belongs(source, each)), None):
            table.sources.append(source)
            return
        if not source.is_list and any(_adds_to_row(source, table) for table in self.tables):
            return
        noun = noun_of(source.path, source.place)
        for name in key_names(tuple(source.lists[0][0].cells), noun):
            keys = [[record.cells.get(name) for record in records] for records in source.lists]
            if all(all(some) and len(set(some)) == len(some) for some in keys):
                is_keyed = source.is_list or is_id(name)
                self.tables.append(Table(name * is_keyed, noun, [source]))
                return

    def _fill(self, table: Table) -> None:
        records = (record for source in table.sources for record in source.records)
        keyed = [(_key(table, r), r) for r in sorted(records, key=lambda each: each.moment)]
        aliases = _aliases(keyed, table.key_field)
        for key, record in keyed:
            cells = {aliases.get(name, name): value for name, value in record.cells.items()}
            if key:
                table.rows.setdefault(key, Row(table, key)).note(record.moment, cells)

    def name(self, tables: list[Table], names: Names) -> None:
        """Keep only these tables, and find the references among them."""
        self.tables = tables
        for table in tables:
            stem = table.noun if table.noun not in names else f"{table.noun}_row"
            table.variable, table.name = names.new(stem), names.new(plural(stem))
            for name in dict.fromkeys(n for row in table.rows.values() for n in row.versions[-1]):
                said = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)
                for version in (each for row in table.rows.values() for each in row.versions):
                    version.setdefault(name, "")
                table.columns[name] = table.names.new("code" if said in ("id", "key") else said)
                values = {row.versions[0].get(name, "") for row in table.rows.values()} - {""}
                others = (t for t in tables if t is not table and name != table.key_field)
                if other := next((t for t in others if _refers(name, values, t)), None):
                    table.references[name] = other


def _owns(name: str) -> bool:
    return not re.search("(?i)page|limit|offset|start|end|size|sort|order|max|^([qv_]|ids?)$", name)


def _key(table: Table, record: Record) -> str:
    """A name or a number may be a row's own only within the object that it stands in."""
    key = record.cells.get(table.key_field, "") if table.key_field else "only"
    is_local = key and record.parent and table.key_field and not is_id(table.key_field)
    return f"{record.parent}-{key}" if is_local else key


def _aliases(records: list[tuple[str, Record]], key_field: str) -> dict[str, str]:
    """Fields by which one answer calls what another, with no such field, calls otherwise."""
    values: dict[str, dict[str, str]] = {}
    together: set[frozenset[str]] = set()
    for key, record in records:
        together.add(frozenset(record.cells))
        for name, value in record.cells.items():
            values.setdefault(name, {}).setdefault(key, value)
    worded = [n for n, own in values.items() if any(map(LETTERS.search, own.values()))]
    aliases: dict[str, str] = {}
    for first, second in combinations(worded[:MOST_FIELDS], 2):
        pairs = [(v, values[second][k]) for k, v in values[first].items() if k in values[second]]
        is_same = all(ours == theirs for ours, theirs in pairs) and len(set(pairs)) > 1
        if is_same and second != key_field and not any({first, second} <= x for x in together):
            aliases.setdefault(second, aliases.get(first, first))
    return aliases


def _belongs(source: Source, table: Table) -> bool:
    """Whether it shows rows of the table again, or comes from an address of the same form."""
    if not table.key_field:
        return not source.is_list and source.fields == table.sources[0].fields
    if table.key_field not in source.fields:
        return False
    known = {_key(table, r): r.cells for each in table.sources for r in each.records[::-1]}
    agreed = differed = 0
    for record in {_key(table, r): r for r in source.records[::-1]}.values():
        cells = known.get(_key(table, record), {})
        for name in cells.keys() & record.cells.keys() - {OWNERS}:
            if LETTERS.search(cells[name]) and cells[name] not in ("true", "false"):
                agreed += cells[name] == record.cells[name]
                differed += cells[name] != record.cells[name]
    likeness = max(overlap(source.fields, each.fields) for each in table.sources)
    is_named = noun_of(source.path, source.place) == table.noun
    if agreed or differed:
        return agreed > differed or (is_named and not source.is_list and likeness > 0.5)
    if not source.place and source.path == table.sources[0].path:
        return True
    return is_named and likeness >= (0.6 if source.is_list else 0.2)


def _adds_to_row(source: Source, table: Table) -> bool:
    """An object with no key of its own, from below a row's address, is more of that row."""
    nouns = [singular(slug(part)) for part in source.path]
    key, *rest = (
        source.path[nouns.index(table.noun) + 1 :] or ("",) if table.noun in nouns else ("",)
    )
    keys = (_key(table, record) for each in table.sources for record in each.records)
    if not table.key_field or not key or key not in keys:
        return False
    prefix = "".join(f"{word}." for word in (*rest, *source.place) if not WRAPPERS.fullmatch(word))
    for record in source.records:
        cells = {prefix + name: value for name, value in record.cells.items() if name != OWNERS}
        record.cells.clear()
        record.cells.update(cells | {table.key_field: key, OWNERS: ""})
    table.sources.append(source)
    return True


def _refers(name: str, values: set[str], table: Table) -> bool:
    known = values & table.rows.keys() if table.key_field else set()
    is_named = table.noun[:4] in name.lower() or all(len(value) > 7 for value in known)
    return bool(known) and is_named and len(known) * 2 > len(values) and name != OWNERS
