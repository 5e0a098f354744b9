"""A table's data as it stands in CSV, JSON Lines, Parquet or `rows`, before it is given types."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from simdom.pack.files import decode
from simdom.pack.problems import Mistake, PackError, Problem
from simdom.pack.yaml.written import Scalar, Unreadable, is_null

TEXT = pa.large_string()
TEXTS = pa.large_list(TEXT)
LARGEST = 2 << 30
MOST_CELLS = 200_000_000
MOST_REPEATS = 5  # of one kind of mistake in one column
HEADER_WITHIN = 30  # rows
MISSPELT = 0.7  # how alike a key and a column must be
_BATCH = 1 << 16


@dataclass
class Sheet:
    """Columns of text, or of lists of text, by their headings. An empty cell is "".

    Null is a key that a record leaves out. `lines` has each row's line; in Parquet, its number.
    """

    file: str
    lines: Sequence[int]
    heading_line: int = 0
    columns: list[tuple[str, pa.Array]] = field(default_factory=list)
    exact: set[str] = field(default_factory=set)  # headings whose numbers a program wrote
    semicolons: bool = False
    broken: bool = False

    def report(self, problems: list[Problem], line: int, cause: str, suggestion: str) -> None:
        self.broken = True
        problems.append(Problem(self.file, line, cause, suggestion))


def fold(heading: str) -> str:
    """What is left of a heading once letter case, spaces and punctuation are set aside."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


def read_sheet(data: bytes, file: str, wanted: Collection[str], problems: list[Problem]) -> Sheet:
    """Read a data file by its extension. Raises Mistake or PackError if none of it can be read."""
    match file.rpartition(".")[2].lower():
        case "csv" | "tsv" | "txt":
            with _long_cells():
                return _read_csv(decode(data, file), file, wanted, problems)
        case "jsonl" | "ndjson":
            return _read_json_lines(decode(data, file), file, wanted, problems)
        case "parquet":
            return _read_parquet(data, file, wanted)
    raise Mistake(f"{file} is not a kind of data file", "save it as .csv, .jsonl or .parquet")


def read_records(
    sheet: Sheet, records: list[dict[str, Any]], wanted: Collection[str], problems: list[Problem]
) -> Sheet:
    """Fill a sheet from mappings, one for each of its lines."""
    folded = set(map(fold, wanted))
    for heading in {key: None for record in records for key in record}:
        if fold(heading) not in folded:
            sheet.columns.append((heading, pa.array([], TEXT)))
            continue
        cells = [record.get(heading, ...) for record in records]
        listed = any(isinstance(cell, list) for cell in cells)
        reported = 0
        for row, cell in enumerate(cells):
            try:
                cells[row] = _texts(cell) if listed else _text(cell)
            except Mistake as mistake:
                cells[row] = None
                if (reported := reported + 1) <= MOST_REPEATS:
                    cause = f"{heading}: {mistake.cause}"
                    sheet.report(problems, sheet.lines[row], cause, mistake.suggestion)
        sheet.columns.append((heading, pa.array(cells, TEXTS if listed else TEXT)))
    return sheet


def _text(cell: object) -> str | None:
    if cell is ...:
        return None
    if type(cell) is str:
        if "\0" in cell or not cell.isascii() and re.search("[\ud800-\udfff]", cell):
            raise Mistake("text cannot hold a NUL or half of a surrogate pair", "remove it")
        return cell
    if is_null(cell):
        return ""
    if isinstance(cell, Scalar):
        return cell.whole()
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, Unreadable):
        raise cell.mistake
    raise Mistake("a cell holds one value or a list of values", "move the rest to another table")


def _texts(cell: object) -> list[str | None] | None:
    if isinstance(cell, list):
        return [_text(item) for item in cell]
    return [*text.split("|")] if (text := _text(cell)) else None


def _read_json_lines(
    text: str, file: str, wanted: Collection[str], problems: list[Problem]
) -> Sheet:
    def record(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise ValueError("a key is given twice")
        return found

    # Numbers stay as they are written, so that money is never a float.
    parser = json.JSONDecoder(
        parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=record
    )
    if not text or text.isspace():
        raise Mistake(f"{file} is empty", "export it again, or leave out `file` for an empty table")
    lines: list[int] = []
    sheet, records, reported = Sheet(file, lines, 1), [], 0
    for number, line in enumerate(text.split("\n"), 1):
        if not line or line.isspace():
            continue
        try:
            if not isinstance(found := parser.decode(line), dict):
                raise ValueError("it is another kind of value")
        except (ValueError, RecursionError) as error:
            cause = f"this line is not a JSON object ({getattr(error, 'msg', error)})"
            sheet.report(problems, number, cause, 'write one {"column": value, ...} a line')
            if (reported := reported + 1) == MOST_REPEATS:
                break
        else:
            records.append(found)
            lines.append(number)
    _report_misspelt_keys(sheet, records, wanted, problems)
    return read_records(sheet, records, wanted, problems)


def _report_misspelt_keys(
    sheet: Sheet, records: list[dict[str, Any]], wanted: Collection[str], problems: list[Problem]
) -> None:
    """A key is misspelt if it is like a column that other records have, and is never beside it."""
    first_lines: dict[tuple[str, ...], int] = {}
    for line, record in zip(sheet.lines, records, strict=True):
        first_lines.setdefault(tuple(record), line)
    beside: dict[str, set[str]] = {}
    for keys in first_lines:
        columns = set(map(fold, wanted)).intersection(map(fold, keys))
        for key in keys:
            beside.setdefault(key, set()).update(columns)
    given = {fold(key): key for key in beside if fold(key) in beside[key]}
    for keys, line in first_lines.items():
        for key in keys:
            if (others := beside.pop(key, None)) is not None and fold(key) not in given:
                for meant in get_close_matches(fold(key), given.keys() - others, 1, MISSPELT):
                    cause = f"this record has {key!r} where others have {given[meant]!r}"
                    sheet.report(problems, line, cause, "spell it as they do")


def _read_parquet(data: bytes, file: str, wanted: Collection[str]) -> Sheet:
    import pyarrow.parquet as pq

    folded = set(map(fold, wanted))
    try:
        source = pq.ParquetFile(pa.BufferReader(data))
        headings = source.schema_arrow.names
        needed = [heading for heading in headings if fold(heading) in folded]
        if source.metadata.num_rows * max(len(needed), 1) > MOST_CELLS:
            raise Mistake(f"{file} has more than {MOST_CELLS:,} cells", "use fewer rows")
        table = source.read(needed)
        table.validate(full=True)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise Mistake(f"{file} is not whole Parquet ({error})", "export it again") from None
    sheet = Sheet(file, range(1, source.metadata.num_rows + 1))
    sheet.columns = [(name, pa.array([], TEXT)) for name in headings if name not in needed]
    for heading, column in zip(table.column_names, table.columns, strict=True):
        listed = hasattr(column.type, "value_field")
        kind = column.type.value_type if listed else column.type
        if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
            sheet.exact.add(heading)
        try:
            cells = column.cast(TEXTS if listed else TEXT).combine_chunks()
        except pa.ArrowException:
            cause = f"{heading} in {file} is {column.type}, which a cell cannot hold"
            raise Mistake(cause, "export it as text, numbers, dates or lists of them") from None
        sheet.columns.append((heading, cells if listed else pc.fill_null(cells, "")))
    return sheet


def _read_csv(text: str, file: str, wanted: Collection[str], problems: list[Problem]) -> Sheet:
    """Python splits the lines, since Arrow's reader neither counts them nor minds an open quote."""
    delimiter, heading_line, headings, last = _find_header(text, file, wanted)
    source = io.StringIO(text)
    rows = csv.reader(
        islice(source, last, None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    lines: list[int] = []
    sheet = Sheet(file, lines, heading_line, semicolons=delimiter == ";")
    width, line, reported = len(headings), last + 1, 0
    chunks: list[pa.Array] = []
    cells: list[str] = []
    try:
        for row in rows:
            may_be_merged = len(row) < width or line < last + rows.line_num
            if may_be_merged and any(
                _is_between_dittos(cell, delimiter)
                for cell in row
                if len(row) < width or "\n" in cell
            ):
                cause = 'a lone " in this row opens a quote, which the next one closes'
                sheet.report(
                    problems, line, cause, "write each value out, in place of a ditto mark"
                )
            elif "".join(row).strip() and (row != headings or width == 1):
                if len(row) == width or _fit(row, width):
                    cells += row
                    lines.append(line)
                elif (reported := reported + 1) <= MOST_REPEATS:
                    cause = f"the header has {width} cells, and this row has {len(row)}"
                    advice = f"put quotes round a cell that holds {delimiter!r}"
                    advice = advice if len(row) > width else "complete it, or remove it"
                    sheet.report(problems, line, cause, advice)
            if len(cells) > _BATCH:
                chunks.append(pa.array(cells, TEXT))
                cells.clear()
            line = last + rows.line_num + 1
    except csv.Error:
        cause = "a quote in this row is not closed, or text follows it"
        sheet.report(problems, line, cause, 'close it, and write a quote inside quotes as ""')
    grid = pa.FixedSizeListArray.from_arrays(
        pa.concat_arrays([*chunks, pa.array(cells, TEXT)]), width
    )
    for place, heading in enumerate(headings):
        column = pc.utf8_trim_whitespace(pc.list_element(grid, place))
        if heading or not pc.any(pc.not_equal(column, "")).as_py() or place == 0:
            sheet.columns.append((heading, column))
        else:
            line = lines[pc.index(pc.not_equal(column, ""), True).as_py()]
            advice = f"name the column, or put quotes round a cell that holds {delimiter!r}"
            sheet.report(problems, line, f"cell {place + 1} of this row has no heading", advice)
    return sheet


def _is_between_dittos(cell: str, delimiter: str) -> bool:
    """Whether each of the quotes round a cell stood alone in a cell of its own."""
    ends = {cell.lstrip(" ")[:1], cell.rstrip(" ")[-1:]}
    return delimiter in ends and ends <= {delimiter, "\r", "\n"}


def _fit(row: list[str], width: int) -> bool:
    """Add or drop empty cells at the end. A lone cell is more likely a note than a row."""
    if len(row) == 1 or "".join(row[width:]).strip():
        return False
    row[:] = (row + [""] * width)[:width]
    return True


def _find_header(text: str, file: str, wanted: Collection[str]) -> tuple[str, int, list[str], int]:
    """Of the first rows, split each way, the header is the one that names the most columns."""
    folded = set(map(fold, wanted))
    best, most = None, 0
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text[: 1 << 20]), delimiter=delimiter, skipinitialspace=True)
        line = 1
        for row in islice(rows, HEADER_WITHIN):
            if (named := len(folded.intersection(map(fold, row[:10_000])))) > most:
                best, most = (delimiter, line, row, rows.line_num), named
            line = rows.line_num + 1
    if best is None:
        names = ",".join(name for name in wanted if name != "id")
        cause = "no header names the table's columns"
        raise PackError([Problem(file, 1, cause, f"start the file with the line {names}")])
    return best


@contextmanager
def _long_cells() -> Iterator[None]:
    before = csv.field_size_limit(LARGEST - 1)
    try:
        yield
    finally:
        csv.field_size_limit(before)
