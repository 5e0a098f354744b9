"""A site's tables, from their declarations and their data."""

import ast
from collections.abc import Callable
from difflib import get_close_matches

import msgpack
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_128_hexdigest

from simdom.pack.data.arrow import read_table, write_table
from simdom.pack.data.cells import Habits, stored_type
from simdom.pack.data.columns import Column, check_storable
from simdom.pack.data.sheets import (
    LARGEST,
    MOST_REPEATS,
    TEXT,
    Sheet,
    fold,
    read_records,
    read_sheet,
)
from simdom.pack.files import Files, tidy_name
from simdom.pack.model import Site, Table
from simdom.pack.problems import Mistake, PackError, Problem, suggest
from simdom.pack.stages import Stages
from simdom.pack.trees.tree import Code
from simdom.pack.types import CONTAINERS, SCALARS, Type, read_declaration
from simdom.pack.yaml.reading import CUT_BY_COMMA, ProblemSink, misfit
from simdom.pack.yaml.stored import as_data
from simdom.pack.yaml.written import Section


def read_tables(
    site: Site, files: Files, problems: list[Problem], stages: Stages
) -> dict[str, pa.Table]:
    """Give every table's data. One with a mistake is empty, as are those that refer to it."""

    def inputs() -> object:
        return (
            "tables",
            site.format,
            site.today,
            [
                (name, table.model_dump(exclude={"rows"}), [*map(as_data, table.rows)])
                + ((_digest_of(files, table.file.text),) if table.file else ())
                for name, table in site.tables.items()
            ],
        )

    def write(data: dict[str, pa.Table]) -> bytes:
        return bytes(msgpack.packb([stages.note(t, write_table(t)) for t in data.values()]))

    def read(kept: bytes) -> dict[str, pa.Table]:
        data = {}
        for name, stream in zip(site.tables, msgpack.unpackb(kept), strict=True):
            data[name] = read_table(stream)
            stages.note(data[name], stream)
        return data

    data = stages.result(inputs, lambda: _load(site, files, problems), problems, write, read)
    for name, table in site.tables.items():
        site.tables[name] = Table(
            columns=table.columns, search=table.search, unique=table.unique, undone=table.undone
        )
    return data


def _digest_of(files: Files, name: str) -> str:
    try:
        return xxh3_128_hexdigest(files.read(name, LARGEST))
    except Mistake:
        return ""  # loading reports it


def _load(site: Site, files: Files, problems: list[Problem]) -> dict[str, pa.Table]:
    ids: dict[str, pa.Array] = {}
    loaders = {name: _Loader(name, site, ids, problems) for name in site.tables}
    for loader in loaders.values():
        loader.open(files)
    for loader in loaders.values():
        loader.read_columns()
    broken: set[str] = set()
    while spreading := {
        name
        for name, loader in loaders.items()
        if name not in broken and (loader.sheet.broken or loader.refers_to() & broken)
    }:
        broken |= spreading
    return {
        name: loader.schema().empty_table()
        if name in broken
        else pa.table(loader.arrays, loader.schema())
        for name, loader in loaders.items()
    }


class _Loader:
    """Reads one table in two passes, since references need the ids of all tables."""

    def __init__(
        self, name: str, site: Site, ids: dict[str, pa.Array], problems: list[Problem]
    ) -> None:
        self.name, self.format = name, site.format
        self.table: Table = site.tables[name]
        self.ids = ids
        self.problems = problems
        self.sheet = Sheet("", [])
        self.headings: dict[str, int] = {}  # where each declared column is in the sheet
        self.arrays: dict[str, pa.Array] = {}
        self.columns: dict[str, Column] = {}
        for column, declaration in self.table.columns.items():
            type_, default = self.declare(column, declaration, site)
            self.columns[column] = Column(type_, default, site.today, ids)
        if name in SCALARS or name in CONTAINERS:
            mistake = Mistake(f"{name!r} is the name of a type", "call the table something else")
            self.blame(self.table.columns["id"], mistake)

    def declare(self, column: str, declaration: Code, site: Site) -> tuple[Type, ast.expr | None]:
        try:
            type_, default = read_declaration(declaration.text, site.tables)
            check_storable(type_)
            if column == "id" and (type_ not in (Type("int"), Type("text")) or default):
                raise Mistake(f"an id cannot be `{declaration.text}`", "declare it int or text")
        except Mistake as mistake:
            self.blame(declaration, mistake)
            return Type("text", optional=True), None
        return type_, default

    def blame(self, code: Code, mistake: Mistake) -> None:
        self.sheet.broken = True
        self.problems.append(mistake.at(code.file, code.line))

    def schema(self) -> pa.Schema:
        return pa.schema((name, stored_type(column.type)) for name, column in self.columns.items())

    def refers_to(self) -> set[str]:
        types = [column.type for column in self.columns.values()]
        return {item.table for type_ in types for item in (type_, *type_.items)}

    def open(self, files: Files) -> None:
        """Read the data as text, and the ids."""
        misdeclared, file = self.sheet.broken, self.table.file
        try:
            if file and self.table.rows:
                raise Mistake(f"{self.name} has both `file` and `rows`", "keep one")
            if file:
                data = files.read(file.text, LARGEST)
                self.sheet = read_sheet(data, tidy_name(file.text), self.columns, self.problems)
            else:
                self.sheet = self.read_rows()
        except Mistake as mistake:
            self.blame(file or self.table.columns["id"], mistake)
        except PackError as error:
            self.sheet.broken = True
            self.problems += error.problems
        self.find_headings()
        if "id" in self.headings or self.columns["id"].type.kind == "text":
            self.read_column("id")
        else:
            self.arrays["id"] = pa.array(np.arange(1, len(self.sheet.lines) + 1, dtype=np.int64))
        if not self.sheet.broken:
            self.ids[self.name] = self.arrays["id"]
        self.sheet.broken |= misdeclared

    def read_rows(self) -> Sheet:
        place = self.table.columns["id"]
        rows = [row for row in self.table.rows if isinstance(row, Section)]
        sheet = Sheet(place.file, [row.line for row in rows], place.line)
        report = ProblemSink(self.problems, place.file, place.line)
        before, known = len(self.problems), set(map(fold, self.columns))
        for row in self.table.rows:
            if not isinstance(row, Section):
                report.add(row, *misfit(row, "a row", "{column: value, ...}"))
                continue
            for key in row:
                if fold(key) not in known:
                    cut = getattr(key, "alone", False)
                    advice = CUT_BY_COMMA if cut else suggest(key, self.columns)
                    report.add(key, f"{self.name} has no column {str(key)!r}", advice)
        sheet.broken = len(self.problems) > before
        return read_records(sheet, list(rows), self.columns, self.problems)

    def find_headings(self) -> None:
        headings = [heading for heading, _ in self.sheet.columns]
        for name in self.columns:
            found = [place for place, heading in enumerate(headings) if fold(heading) == fold(name)]
            if any(fold(other) == fold(name) for other in self.columns if other != name):
                found = [place for place in found if headings[place] == name]
            if len(found) > 1:
                both = " and ".join(repr(str(headings[place])) for place in found[:2])
                self.report(self.sheet.heading_line, f"{both} both give {name}", "keep one")
            if found:
                self.headings[name] = found[0]

    def report(self, line: int, cause: str, suggestion: str) -> None:
        self.sheet.report(self.problems, line, cause, suggestion)

    def read_columns(self) -> None:
        for name in self.columns:
            if name != "id":
                self.read_column(name)
        for code in self.table.search:
            if self.has_column(code) and self.arrays[code.text].type not in (
                TEXT,
                pa.large_list(TEXT),
            ):
                mistake = Mistake(f"{code.text} is not text", "search only columns of text")
                self.blame(code, mistake)
        keys = [key for key in self.table.unique if all([self.has_column(code) for code in key])]
        for key in keys:
            for code in key:
                if self.columns[code.text].listed:
                    self.blame(code, Mistake(f"{code.text} holds several values", "leave it out"))
        if not self.sheet.broken and self.refers_to() - {""} <= self.ids.keys():
            for names in [["id"], *([code.text for code in key] for key in keys if key)]:
                self.check_unique(names)

    def has_column(self, code: Code) -> bool:
        if code.text not in self.columns:
            cause = f"{self.name} has no column {code.text!r}"
            self.blame(code, Mistake(cause, suggest(code.text, self.columns)))
        return code.text in self.columns

    def read_column(self, name: str) -> None:
        column, sheet = self.columns[name], self.sheet
        self.arrays[name] = pa.nulls(len(sheet.lines), stored_type(column.type))
        if name in self.headings:
            heading, cells = sheet.columns[self.headings[name]]
        elif sheet.lines and self.may_be_left_out(name):
            heading, cells = name, pa.nulls(len(sheet.lines), TEXT)
        else:
            return
        decimal = "." if heading in sheet.exact else self.table.decimal

        def complain(bad: pa.Array, explain: Callable[[int], Mistake]) -> None:
            self.complain(name, np.flatnonzero(np.asarray(pc.fill_null(bad, False))), explain)

        if name == "id" and cells.type == TEXT:
            empty = pc.equal(pc.fill_null(cells, ""), "")
            complain(empty, lambda _: Mistake("this cell is empty", "give every row an id"))
            cells = pc.if_else(empty, "0", cells)
        try:
            habits = Habits(self.table.dates, decimal, sheet.semicolons, self.format)
            self.arrays[name] = column.read(cells, habits, not self.table.file, complain)
        except Mistake as mistake:
            self.blame(self.table.columns[name], mistake)

    def may_be_left_out(self, name: str) -> bool:
        """Whether a column that the data lacks can take its default. If not, say so."""
        if not self.table.file:
            return True
        column, taken = self.columns[name], self.headings.values()
        spare = {fold(h): h for n, (h, _) in enumerate(self.sheet.columns) if n not in taken}
        near = get_close_matches(fold(name), spare, n=1, cutoff=0.8)
        if not near and (column.type.optional or column.default):
            return True
        advice = f"add it, or give it a default in {self.table.file.file}"
        advice = f"did you mean it by {spare[near[0]]!r}?" if near else advice
        self.report(self.sheet.heading_line, f"there is no column {name!r}", advice)
        return False

    def complain(self, about: str, rows: np.ndarray, explain: Callable[[int], Mistake]) -> None:
        for count, row in enumerate(rows[:MOST_REPEATS].tolist(), 1):
            mistake, more = explain(row), len(rows) - count
            others = f" (and {more:,} more below)" if count == MOST_REPEATS and more else ""
            cause = f"{about}: {mistake.cause}{others}"
            self.report(self.sheet.lines[row], cause, mistake.suggestion)

    def check_unique(self, names: list[str]) -> None:
        codes = [
            np.asarray(self.arrays[name].dictionary_encode(null_encoding="encode").indices)
            for name in names
        ]
        order = np.lexsort(codes)
        same = np.logical_and.reduce([np.diff(code[order]) == 0 for code in codes])
        earlier = np.full(len(order), -1)
        earlier[order[1:][same]] = order[:-1][same]
        self.complain(
            ", ".join(names),
            np.flatnonzero(earlier >= 0),
            lambda row: Mistake(
                f"this repeats line {self.sheet.lines[earlier[row]]}, but must be unique",
                "change or remove one of the two rows",
            ),
        )
