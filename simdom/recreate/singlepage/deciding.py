"""What a row decides of a text or a state that none of its cells spells out."""

import re
from collections import Counter, defaultdict

from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.model import Hole, Part, View, Wording
from simdom.recreate.singlepage.tables import OWNERS, Row, Table
from simdom.recreate.widgets.differences import timeless


def table_round(part: Part, views: list[View]) -> Table | None:
    """The table of the row that it is in, or else of the one that all these views are about."""
    if part.is_in_row:
        return part.table
    tables = [
        t
        for t in views[0].scene.subjects
        if t.key_field and all(t in v.scene.subjects for v in views)
    ]
    return max(tables, key=lambda t: len({v.scene.subjects[t] for v in views}), default=None)


def deciding_field(
    table: Table, values: dict[View, object]
) -> tuple[str, dict[str, object]] | None:
    """A field with few values that decides these, and what each of its values gives."""
    cells = {
        (view.context[table], id(c := view.context[table].at(view.scene.moment)), value): c
        for view, value in values.items()
    }
    best = None
    for name in table.columns:
        found = {(row, own[name], value) for (row, _, value), own in cells.items()}
        mapping = {cell: value for _, cell, value in sorted(found, key=lambda each: each[1])}
        if any(mapping[cell] != value for _, cell, value in found) or name == OWNERS:
            continue
        rows = Counter(row for row, _ in {(row, value) for row, _, value in found})
        is_few = 2 * len({r.versions[0][name] for r in table.rows.values()}) <= len(table.rows)
        is_flag = mapping.keys() <= {"true", "false"}
        is_seen_to_change = max(rows.values()) > 1 and (is_few or is_flag)
        support = Counter(value for _, value in {(row, value) for row, _, value in found})
        is_supported = 2 * len(mapping) <= len(rows) and (
            min(support.values()) > 1 or len(rows) > 5
        )
        if len(support) > 1 and (is_seen_to_change or is_supported):
            best = (name, mapping) if not best or len(mapping) < len(best[1]) else best
    return best


def by_labels(part: Part, seen: dict[View, str]) -> Wording | None:
    table = table_round(part, list(seen))
    if not table or not (found := deciding_field(table, dict(seen))):
        return None
    name, labels = found[0], {value: str(label) for value, label in found[1].items()}
    if not part.tag:
        table.labels.setdefault(name, labels)
    pairs = ", ".join(f"{quoted(value)}: {quoted(label)}" for value, label in labels.items())
    return (Hole(f"{{{pairs}}}.get({table.cell(name)}, {table.cell(name)})"),)


def in_own_column(part: Part, rest: dict[View, str]) -> Wording | None:
    """Texts that differ from row to row, and that the JSON does not explain, are kept with them."""
    table = table_round(part, list(rest)) if len(set(rest.values())) > 1 else None
    if not table:
        return None
    texts: dict[Row, Counter[str]] = defaultdict(Counter)
    for view, text in rest.items():
        texts[view.context[table]][text] += 1
    firsts = {row: next(iter(own)) for row, own in texts.items()}
    unsteady = sum(
        len({re.sub(r"\d+", "", timeless(t)) for t in own}) > 1
        for row, own in texts.items()
        if len(row.versions) == 1
    )
    if (
        len(set(firsts.values())) < 2
        or (unsteady and len(set(firsts.values())) * 2 <= len(firsts))
        or unsteady * 2 >= len(texts)
    ):
        return None
    name = table.add_own(f"{(part if part.tag else part.above()[1]).tag} text", firsts, "")
    return (Hole(f"{table.variable}.{name}"),)
