"""Designs that show a table with its columns in another order, or as a list, or as cards."""

from typing import NamedTuple

from simdom.compiler.designs import choices
from simdom.compiler.designs.drafts import (
    Draft,
    clone,
    inside,
    is_blank,
    move,
    near,
    salt_of,
)
from simdom.compiler.designs.orders import is_order_free
from simdom.compiler.designs.roles import BY_SECTION, has_simple_line, top_elements
from simdom.compiler.designs.styles import BY_PLACE, BY_ROLE, by_name
from simdom.pack.trees import tree
from simdom.pack.trees.blocks import flattened
from simdom.pack.trees.designed import DesignedElement as Element
from simdom.pack.trees.designed import Wording
from simdom.pack.trees.tree import Line

PARTS = ("table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th")
NAMING = ("aria-label", "aria-labelledby", "title", "role")


class Grid(NamedTuple):
    """`rows` has the cells of each. A row of one cell spans the table."""

    table: Element
    head: list[Element]
    rows: list[list[Element]]

    @property
    def full_rows(self) -> list[list[Element]]:
        return [row for row in (self.head, *self.rows) if len(row) > 1]


def grid_of(table: Element) -> Grid | None:
    """None unless every row has the same plain cells."""
    rows = []
    for part in top_elements(table.children):
        if not isinstance(part, Element) or part.tag not in ("caption", "thead", "tbody"):
            return None
        for row in top_elements(part.children) if part.tag != "caption" else ():
            if not isinstance(row, Element) or row.role != "row":
                return None
            cells = [node for node in row.children if not is_blank(node)]
            rows.append([c for c in cells if isinstance(c, Element) and c.tag in ("td", "th")])
            if len(rows[-1]) < len(cells) or not all(c.role and c.rendered for c in rows[-1]):
                return None
    has_head = bool(rows) and all(cell.role == "columnheader" for cell in rows[0])
    grid = Grid(table, rows[0] if has_head else [], rows[has_head:])
    spans = any({"colspan", "rowspan"} & {*c.attributes} for row in grid.full_rows for c in row)
    is_even = len({len(row) for row in grid.full_rows}) == 1 and not spans and len(grid.head) != 1
    has_late_heads = any(cell.tag == "th" for row in grid.rows for cell in row[1:])
    is_headed = has_head or all(len(row) == 2 and row[0].tag == "th" for row in grid.rows)
    return grid if is_even and is_headed and grid.rows and not has_late_heads else None


def can_reorder(draft: Draft, grid: Grid) -> bool:
    columns = [list(inside(list(cells))) for cells in zip(*grid.full_rows, strict=True)]
    is_free = len(grid.head) > 2 and is_order_free(draft, columns[1:])
    return is_free and not draft.styles.depend(BY_PLACE, near(grid.table))


def reorder(grid: Grid) -> None:
    """The first column names its row, so it stays."""
    turn = 1 + choices.hash_of(*salt_of(grid.table)) % (len(grid.head) - 2)
    for first, *rest in grid.full_rows:
        first.siblings[:] = [first, *rest[turn:], *rest[:turn]]


def can_list(draft: Draft, grid: Grid) -> bool:
    table, found = grid.table, list(inside([grid.table]))
    parts = [element for element in found if element.tag in PARTS]
    heads = list(inside(list(grid.head)))
    if any(e.focusable or not has_simple_line(e) for e in parts) or table.lines[0].flow != "lines":
        return False
    if any(key in element.attributes for element in parts[1:] for key in NAMING):
        return False
    if sum(e.tag == "table" for e in parts) > 1 or any(e.tag in BY_SECTION for e in found):
        return False
    if any(
        element.focusable or element.shows or element.loop is not table.loop for element in heads
    ):
        return False
    if draft.uses([*heads, *(cell.parent for cell in grid.head if cell.parent)]):
        return False
    if not all(isinstance(piece, str | Wording) for cell in grid.head for piece in cell.name):
        return False
    pattern = "|".join((by_name(*PARTS, "div", "article"), BY_ROLE, BY_PLACE))
    return not draft.styles.depend(pattern, near(table), ("div", "article", "[role"), drastic=True)


def retag(element: Element, tag: str, role: str = "") -> None:
    element.tag, element.role = tag, role
    dropped = ("role", "scope", "colspan", "headers", "summary")
    element.attributes = {k: v for k, v in element.attributes.items() if k not in dropped}
    element.attributes |= {"role": [role]} if role and role != tag else {}
    element.lines, element.closing = (
        [clone(line, role=role, flow="lines") for line in lines if role]
        for lines in (element.lines, element.closing)
    )


def free_text(cell: Element) -> None:
    """Text that only spelled its cell's name now has lines of its own."""
    for node in top_elements(cell.children):
        if isinstance(node, tree.Text):
            plain = {"part": "printed", "spelled": False, "unless_in": None}
            node.lines = [clone(line, **plain) for line in node.lines]
    for space in filter(is_blank, flattened(cell.children)):
        assert isinstance(space, tree.Text)
        space.lines = [clone(line, spelled=False) for line in space.lines]


def make_list(grid: Grid, is_cards: bool) -> None:
    """Each value comes after its column's name, since nothing else would say what it is."""
    table, own = grid.table, grid.table.lines[0]
    is_named = {"aria-label", "aria-labelledby", "title"} & {*table.attributes}
    for cells in grid.rows:
        row = cells[0].parent
        assert row
        for number, cell in enumerate(cells):
            free_text(cell)
            move(cell.children, own.depth + 2 - cell.depth, own.order, "run", "lines")
            if len(cells) == len(grid.head) and (name := grid.head[number].name):
                line = Line(own.order, own.depth + 2, "StaticText", [*name, ":"], after=" ")
                cell.children.insert(0, tree.Text([*name, ": "], [line]))
            retag(cell, "div")
        row.lines, row.closing = (
            [clone(line, depth=own.depth + 1) for line in lines]
            for lines in (row.lines, row.closing)
        )
        retag(row, *(("article", "article") if is_cards else ("div", "listitem")))
    if grid.head and (row := grid.head[0].parent):
        row.siblings[:] = [node for node in row.siblings if node is not row]
    for part in top_elements(table.children):
        assert isinstance(part, Element)
        move(part.children, -1, own.order) if part.tag == "caption" else None
        retag(part, "div")
    table.name = table.name if is_named else []
    table.lines = [clone(own, name=table.name, spelled=own.spelled and bool(is_named))]
    retag(table, "div", "group" if is_cards else "list")


def vary_tables(draft: Draft) -> None:
    for table in draft.written:
        if (table.tag, table.role) != ("table", "table") or "role" in table.attributes:
            continue
        if (
            not draft.is_free(table)
            or not (grid := grid_of(table))
            or not draft.is_copyable([table])
        ):
            continue
        others, reorders = [], can_reorder(draft, grid)
        for is_list in [False] * reorders + [True] * can_list(draft, grid):
            (copy,) = nodes = draft.copy([table], table)
            assert isinstance(copy, Element) and (own := grid_of(copy))
            move(nodes, 0, table.lines[0].order)
            if is_list:
                make_list(own, is_cards=bool(grid.head and choices.hash_of(*salt_of(table)) % 3))
            else:
                reorder(own)
            others.append(nodes)
        if others:
            draft.offer(table, table, others)
