"""What a template shows for a row that the recording never showed in that way."""

from collections import Counter, defaultdict

from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import PAGES, Row, Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.templates.slots import Scope

UNKNOWN = "not recorded"
NOTICE = "This page was not recorded. It is pieced together from others, and may lack details."


def add_linked_rows(site: Site) -> None:
    """Where a missing row has a page of its own, one that is merely unrecorded must not get it.

    A link that is styled only as those to missing rows were leads to another missing row.
    """
    tables = {kind.family.table for kind in site.kinds if kind.family and kind.is_absent}
    styles: dict[tuple[Table, str], set[str]] = defaultdict(set)
    for visit in site.timeline.visits if tables else ():
        for link in visit.page.body.find("a") if visit.page and not visit.step else ():
            named = site.families.row_key(linked(link.get("href"), visit.address.host))
            if named and named[0] in tables:
                styles[named].add(link.get("class"))
    known = {named: row for named in styles if (row := named[0].rows.get(named[1]))}
    missing = {style for named, row in known.items() if row.born for style in styles[named]}
    missing -= {style for named, row in known.items() if not row.born for style in styles[named]}
    for (table, key), own in styles.items():
        if own.isdisjoint(missing):
            table.row(key)


def choose_defaults(table: Table, is_view: bool) -> None:
    """The usual value, if there is one. A required field needs something to be sent at all."""
    for column in table.columns:
        usual = Counter(column.cells.values()).most_common(1) if column.name != PAGES else []
        is_required = any("required" in f.controls[0].attributes for f in column.fields)
        if (
            not usual
            or column.type.startswith("list")
            or column.parent
            or column.default is not None
        ):
            continue
        value, count = usual[0]
        if is_view or column.type == "bool" or column.options or count * 2 > len(column.cells) > 1:
            column.default = value if column.is_sticky or not column.fields else None
        elif is_required:
            column.default = UNKNOWN if column.fields[0].kind in ("text", "textarea") else value


def unshown_rows(scope: Scope) -> list[Row]:
    """Those that have no recorded page of this kind, and whose cells cannot stand in for one."""
    assert scope.table
    visited = {place.row for place in scope.places}
    columns = {c for slot in scope.slots for c in slot.columns if c in scope.table.columns}
    has_own_list = any(not each.scope.table or not each.scope.table.keyed for each in scope.loops)
    return [
        row
        for row in scope.table.first_rows
        if row not in visited
        and (len(visited) < 2 or has_own_list or any(c and c.first(row) is None for c in columns))
    ]


def mark_pages(scope: Scope, unshown: list[Row]) -> None:
    assert scope.table
    column, skipped = scope.table.column(PAGES, "list[text]"), set(unshown)
    for row in scope.table.rows.values():
        column.cells[row, 0] = (
            *column.cells.get((row, 0), ()),
            *[scope.kind.name] * (row not in skipped),
        )


def notice(scope: Scope) -> Node:
    test = f'"{scope.kind.name}" not in {scope.variable}.{PAGES}'
    return Node("p", {"s-if": test, "role": "note"}, [Node("", text=NOTICE)], spaced=True)
