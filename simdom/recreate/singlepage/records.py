"""The tables that an application's JSON implies, with each row's cells over time."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from html import unescape
from itertools import combinations, product
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from simdom.recreate.evidence.likeness import overlap
from simdom.recreate.evidence.names import Names, plural, singular, slug
from simdom.recreate.evidence.secrets import PASSWORD_NAME, SCRUBBED
from simdom.recreate.sources import Exchange

OWNERS = "\0owners"  # the keys that stood above a row, in its JSON or in its request's address
DEEPEST, MOST_FIELDS, MOST_ROWS, LONGEST_CELL = 3, 80, 2000, 5000
MOST_OWN = 12
_IDS = ("id", "uuid", "pk", "_id", "uid", "guid")
_NAMES = ("slug", "key", "name", "title")
_WRAPPERS = re.compile(
    r"data|items?|results?|rows?|records?|list|values?|objects|entries|nodes?|edges|content|hits"
    r"|search|filter|query|find|all|get|index|json|api|v\d+|paginate|graphql|create|php"
)
_DESCRIBES = re.compile(
    r"(?i)schema|translat|i18n|locale|^(lang|languages|meta|columns|fields|menus?|nav\w*)$"
)
_MARKUP = re.compile(r"</(p|div|span|h\d|li|b|i|em|strong)>")
_WORDS = re.compile(r"[^\W\d_]{3}")
_TIME = re.compile(r"\d{4}-\d\d-\d\d|1\d{9}")
_VARYING = re.compile(r".*\d.*")

Cells = dict[str, str]


@dataclass(eq=False)
class Row:
    """A moment is a step's number. `versions` are its cells from each of `moments` on."""

    table: Table = field(repr=False)
    key: str
    moments: list[int] = field(default_factory=list)
    versions: list[Cells] = field(default_factory=list)
    known: dict[str, int] = field(default_factory=dict)  # when each field was first seen
    last_seen: int = -1
    born: int | None = None
    died: int | None = None
    own: dict[str, Any] = field(default_factory=dict)  # columns that only the pages gave

    def note(self, moment: int, cells: Cells) -> None:
        self.last_seen = moment
        for name in cells.keys() - self.known.keys():
            self.known[name] = moment
            for version in self.versions:
                version[name] = cells[name]
        last = self.versions[-1] if self.versions else {}
        owners = {*last.get(OWNERS, "").split("|"), *cells[OWNERS].split("|")} - {""}
        cells = last | cells | {OWNERS: ""}
        if not self.versions or cells != last | {OWNERS: ""}:
            self.moments.append(moment)
            self.versions.append(cells)
        for version in self.versions:
            version[OWNERS] = f"|{'|'.join(sorted(owners))}|"

    def rewrite(self, moment: int, cells: Cells) -> None:
        """Give it cells that a request sent, from then until the next answer about it."""
        place = bisect_right(self.moments, moment)
        self.versions.insert(place, self.at(moment) | cells)
        self.moments.insert(place, moment)
        for version in self.versions:
            version |= dict.fromkeys(cells.keys() - version.keys(), "")
        self.known = dict.fromkeys(cells, -1) | self.known

    def at(self, moment: int) -> Cells:
        return self.versions[max(bisect_right(self.moments, moment) - 1, 0)]

    def is_alive(self, moment: int) -> bool:
        is_born = self.born is None or self.born <= moment
        return is_born and (self.died is None or moment < self.died)


@dataclass(eq=False)
class Table:
    """`columns` name its fields in the pack. `references` are the fields that hold others' keys."""

    key_field: str
    noun: str
    sources: list[Source] = field(default_factory=list)
    rows: dict[str, Row] = field(default_factory=dict)
    name: str = ""
    variable: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    references: dict[str, Table] = field(default_factory=dict)
    labels: dict[str, dict[str, str]] = field(default_factory=dict)  # for a field's values
    is_written: bool = False
    names: Names = field(
        default_factory=lambda: Names(["id", "key", "is_new", "more_texts", "more_numbers"])
    )

    @property
    def subject(self) -> str:
        """The variable for the row that a page, a menu or a dialog is about."""
        return f"current_{self.variable}"

    @cached_property
    def constants(self) -> set[str]:
        """The fields that never had more than one value, though there are rows to compare."""
        versions = [version for row in self.rows.values() for version in row.versions]
        values = {name: {each[name] for each in versions} - {""} for name in self.columns}
        filled = {name: sum(bool(each[name]) for each in versions) for name in self.columns}
        return {name for name in values if len(values[name]) < 2 and filled[name] > 1}

    @cached_property
    def copies(self) -> set[str]:
        """The fields that repeat a cell of a row that another field refers to."""
        found = set()
        for name, other in self.references.items():
            firsts = (row.versions[0] for row in self.rows.values() if row.born is None)
            pairs = [(c, other.rows[c[name]].versions[0]) for c in firsts if c[name] in other.rows]
            for ours, theirs in product(self.columns.keys() - {name, OWNERS}, other.columns):
                same = {cells[ours] for cells, its in pairs if cells[ours] == its[theirs]}
                agreeing = sum(cells[ours] == its[theirs] for cells, its in pairs)
                found |= (
                    {ours}
                    if any(map(_WORDS.search, same))
                    and len(same) > 1
                    and 4 * agreeing >= 3 * len(pairs)
                    else set()
                )
        return found

    def is_time(self, name: str) -> bool:
        return all(_TIME.match(row.versions[0][name]) for row in self.rows.values())

    def cell(self, name: str, row: str = "") -> str:
        return f"{row or self.variable}.{self.columns[name]}"

    def add_own(self, hint: str, values: dict[Row, Any], otherwise: str | int) -> str:
        """Add a column that the pages gave, and give its member. Many share one list."""
        first, name = next(iter(self.rows.values())), self.names.new(hint)
        if len(first.own) < MOST_OWN:
            for row in self.rows.values():
                row.own[name] = values.get(row, otherwise)
            return name
        name = "more_texts" if isinstance(otherwise, str) else "more_numbers"
        for row in self.rows.values():
            row.own.setdefault(name, []).append(values.get(row, otherwise))
        return f"{name}[{len(first.own[name]) - 1}]"

    def alive(self, moment: int) -> list[Row]:
        return [row for row in self.rows.values() if row.is_alive(moment)]


class Record(NamedTuple):
    moment: int
    cells: Cells
    parent: str  # the key of the object that it stood in


@dataclass(eq=False)
class Source:
    """The objects at one place in the answers from one path. `lists` has those of each answer."""

    path: tuple[str, ...]
    place: tuple[str, ...]
    is_list: bool
    lists: list[list[Record]] = field(default_factory=list)

    @property
    def records(self) -> list[Record]:
        return [record for records in self.lists for record in records]

    @property
    def fields(self) -> frozenset[str]:
        return frozenset(name for records in self.lists for r in records[:3] for name in r.cells)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return unescape(re.sub(r"<[^<>]*>", " ", value)).strip() if _MARKUP.search(value) else value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else json.dumps(value)


def _flat(value: dict[str, Any], prefix: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    for name, item in value.items():
        if isinstance(item, dict):
            yield from _flat(item, f"{prefix}{name}.", depth + 1) if depth < DEEPEST else ()
        elif not isinstance(item, list):
            yield prefix + name, _text(item)
        elif not any(isinstance(each, dict | list) for each in item):
            yield prefix + name, ", ".join(map(_text, item))
        elif len(item) == 1 and isinstance(item[0], dict) and depth < DEEPEST:
            is_row = any(map(_is_id, item[0]))
            yield from () if is_row else _flat(item[0], f"{prefix}{name}.", depth + 1)


def path_of(exchange: Exchange) -> tuple[str, ...]:
    return tuple(map(unquote, urlsplit(exchange.url).path.strip("/").split("/")))


def members(body: bytes) -> Cells:
    """Those of a JSON object, at any depth."""
    with suppress(ValueError, RecursionError, AttributeError):
        return dict(_flat(json.loads(body)))
    return {}


def _as_rows(value: Any) -> list[dict[str, Any]]:
    """A list of objects, of lists or of words, or an object whose members are all alike."""
    if isinstance(value, dict):
        items = list(value.values())
        is_alike = len(items) > 1 and all(isinstance(each, dict) for each in items)
        is_alike = is_alike and len({tuple(each) for each in items}) == 1
        if not (is_alike or (value and all(map(str.isdigit, value)))):
            return []
        return [{"id": k} | (v if isinstance(v, dict) else {"name": v}) for k, v in value.items()]
    return [
        each
        if isinstance(each, dict)
        else {f"cell_{n}": cell for n, cell in enumerate(each)}
        if isinstance(each, list)
        else {"name": each}
        for each in (value if isinstance(value, list) else ())
    ]


@lru_cache(maxsize=1024)
def _key_names(names: tuple[str, ...], noun: str) -> list[str]:
    """The fields that may tell rows apart, the likeliest first."""

    def rank(name: str) -> tuple[int, int]:
        last = re.sub(r"(?<=[a-z])(?=I[dD]$)", "_", name.rpartition(".")[2]).lower()
        stem = last.rpartition("_")[0]
        ranks = [last in _IDS, last.endswith(("_id", "_uuid")) and stem in noun]
        ranks += [last in _NAMES, last.endswith(("_id", "_name")), True]
        return ranks.index(True) + 2 * ("." in name), _NAMES.index(last) if last in _NAMES else 0

    return sorted((name for name in names if name != OWNERS), key=rank)


@lru_cache(maxsize=1024)
def _noun(path: tuple[str, ...], place: tuple[str, ...]) -> str:
    said = (slug(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", word), "") for word in (*path, *place)[::-1])
    words = (word for word in said if word and not _VARYING.fullmatch(word))
    nouns = [singular(word) for word in words if not _WRAPPERS.fullmatch(word)] or ["record"]
    return min((noun for noun in nouns[:2] if nouns[0].startswith(noun)), key=len)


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
        self._first_write = min((moment for moment, _ in writes), default=0)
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
        has_ids = _is_id(table.key_field) and any(_VARYING.fullmatch(row.key) for row in rows)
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
        if not is_receipt or any(
            _is_id(n) or isinstance(v, dict | list) for n, v in answer.items()
        ):
            self._walk(answer, (), "")

    def _walk(self, value: Any, place: tuple[str, ...], parent: str) -> None:
        rows = _as_rows(value)[:MOST_ROWS]
        is_list = bool(rows) or not isinstance(value, dict)
        rows = rows if is_list else [value]
        if not rows or len(place) > DEEPEST + 2:
            return
        records = [Record(self._moment, self._cells(row, parent), parent) for row in rows]
        source = Source(self._path, place, is_list)
        wrapped = (n for n, item in rows[0].items() if isinstance(item, dict | list))
        is_envelope = not is_list and any(map(_WRAPPERS.fullmatch, wrapped))
        if not is_envelope or any(map(_is_id, rows[0])):
            self._sources.setdefault((self._path, place, is_list), source).lists.append(records)
        for row, record in zip(rows, records, strict=True):
            ids = filter(_is_id, _key_names(tuple(row), _noun(self._path, place)))
            key = record.cells.get(next(ids, ""), "")
            for name, item in row.items():
                has_words = isinstance(item, list) and not any(isinstance(x, dict) for x in item)
                is_own = isinstance(item, dict) and bool(is_list or key) and not _as_rows(item)
                if isinstance(item, dict | list) and not (is_own or (has_words and key)):
                    self._walk(item, (*place, name), key or parent)

    def _cells(self, row: dict[str, Any], parent: str) -> Cells:
        cells = {}
        for name, text in _flat(row):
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
        noun = _noun(source.path, source.place)
        for name in _key_names(tuple(source.lists[0][0].cells), noun):
            keys = [[record.cells.get(name) for record in records] for records in source.lists]
            if all(all(some) and len(set(some)) == len(some) for some in keys):
                is_keyed = source.is_list or _is_id(name)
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


def _is_id(name: str) -> bool:
    return bool(re.search(r"(?i)(^|[._])(id|uuid|pk|uid|guid)$|(?-i:[a-z]I[dD]$)", name))


def _owns(name: str) -> bool:
    return not re.search("(?i)page|limit|offset|start|end|size|sort|order|max|^([qv_]|ids?)$", name)


def _key(table: Table, record: Record) -> str:
    """A name or a number may be a row's own only within the object that it stands in."""
    key = record.cells.get(table.key_field, "") if table.key_field else "only"
    is_local = key and record.parent and table.key_field and not _is_id(table.key_field)
    return f"{record.parent}-{key}" if is_local else key


def _aliases(records: list[tuple[str, Record]], key_field: str) -> dict[str, str]:
    """Fields by which one answer calls what another, with no such field, calls otherwise."""
    values: dict[str, dict[str, str]] = {}
    together: set[frozenset[str]] = set()
    for key, record in records:
        together.add(frozenset(record.cells))
        for name, value in record.cells.items():
            values.setdefault(name, {}).setdefault(key, value)
    worded = [n for n, own in values.items() if any(map(_WORDS.search, own.values()))]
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
            if _WORDS.search(cells[name]) and cells[name] not in ("true", "false"):
                agreed += cells[name] == record.cells[name]
                differed += cells[name] != record.cells[name]
    likeness = max(overlap(source.fields, each.fields) for each in table.sources)
    is_named = _noun(source.path, source.place) == table.noun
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
    prefix = "".join(f"{word}." for word in (*rest, *source.place) if not _WRAPPERS.fullmatch(word))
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
