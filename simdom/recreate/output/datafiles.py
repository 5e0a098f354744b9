"""Tables as data files, and declarations as YAML."""

import csv
import io
import json
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import LiteralScalarString

from simdom.recreate.entities.tables import KEY, Column, Table

_WORD = re.compile(r"[\w.]+")
_BLANKS = {"text": "", "int": 0, "bool": False}

Records = list[dict[str, Any]]


def as_yaml(value: Any, inline_from: int = 0) -> str:
    """With `inline_from`, each mapping in a list at that depth or below takes one line."""
    yaml, out = YAML(), io.StringIO()
    yaml.width = 1 << 20
    yaml.representer.ignore_aliases = lambda _: True
    yaml.dump(_styled(value, inline_from or 1 << 20), out)
    return out.getvalue()


def _styled(value: Any, depth_left: int, in_list: bool = False) -> Any:
    if isinstance(value, dict):
        mapping = CommentedMap((str(n), _styled(item, depth_left - 1)) for n, item in value.items())
        if in_list and depth_left <= 0 and "\\n" not in repr(value):
            mapping.fa.set_flow_style()
        return mapping
    if isinstance(value, list):
        items = CommentedSeq(_styled(item, depth_left - 1, True) for item in value)
        if value and all(isinstance(item, str) and _WORD.fullmatch(item) for item in value):
            items.fa.set_flow_style()
        return items
    if isinstance(value, str):
        return LiteralScalarString(value.rstrip() + "\n") if "\n" in value else str(value)
    return value


def data_file(name: str, columns: dict[str, str], records: Records) -> tuple[str, str]:
    """A file's name and text: CSV, unless a reader of that would trim or skip something."""
    cells = [cell for record in records for cell in record.values()]
    is_flat = all(
        not isinstance(cell, list) and str(cell) == str(cell).strip() and "\r" not in str(cell)
        for cell in cells
    )
    if not is_flat or len(columns) < 2:
        lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        return f"data/{name}.jsonl", "".join(lines)
    out = io.StringIO()
    writer = csv.DictWriter(out, list(records[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return f"data/{name}.csv", out.getvalue()


def stored(column: Column, value: Any) -> Any:
    value = column.default if value is None else value
    if column.type.startswith("list"):
        return list(value or ())
    return _BLANKS[column.type] if value is None else value


def columns_of(table: Table) -> dict[str, str]:
    types = table.record({column: column.type for column in table.columns})
    own = {name: f"list[{t[0]}]" if isinstance(t, list) else t for name, t in types.items()}
    return {KEY: "text"} | own if table.keyed or not own else own


def records_of(table: Table, step: int) -> Records:
    """Its rows as they stood at that moment."""
    has_key = KEY in columns_of(table)
    return [
        {"id": row.id}
        | ({KEY: row.key} if has_key else {})
        | table.record({column: stored(column, column.near(row, step)) for column in table.columns})
        for row in table.alive(step)
    ]
