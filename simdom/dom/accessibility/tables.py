"""Whether a table holds data or only arranges the page, and what its header cells head."""

from collections import Counter

from simdom.dom.css.declarations import SIDES
from simdom.dom.html.nodes import Element, Node

_MANY_ROWS = 20
_ENOUGH_CELLS = 10


def is_data_table(table: Element) -> bool:
    if not table.boxed or "role" in table.attributes or table.get("summary") or table.get("rules"):
        return True
    if table.elements("caption", "thead", "tfoot", "colgroup", "col"):
        return True
    rows = [row for part in (table, *table.elements("tbody")) for row in part.elements("tr")]
    if len(rows) >= _MANY_ROWS:
        return True
    cells = [cell for row in rows for cell in row.elements("td", "th")]
    if len(rows) == 1 and len(cells) == 1:
        return False
    for cell in cells:
        if cell.tag == "th" or any(map(cell.get, ("headers", "abbr", "axis", "scope"))):
            return True
    drawn = [cell for cell in cells if cell.boxed and cell.style.display != "inline"]
    return len(drawn) > 1 and (_cells_stand_out(table, drawn) or _is_striped(rows))


def header_role(cell: Element) -> str:
    if (scope := cell.token("scope")) in ("row", "rowgroup", "col", "colgroup"):
        return "rowheader" if scope.startswith("row") else "columnheader"
    assert cell.parent
    siblings = cell.parent.children
    place = siblings.index(cell)
    beside = siblings[max(place - 1, 0) : place] + siblings[place + 1 : place + 2]
    if len(beside) == 2 and all(isinstance(n, Element) and n.tag == "th" for n in beside):
        return "columnheader"
    cells = cell.parent.elements()
    return "rowheader" if any(map(_holds_data, beside + cells[:2] + cells[-2:])) else "columnheader"


def _holds_data(node: Node) -> bool:
    return isinstance(node, Element) and node.tag == "td" and bool(node.children)


def _cells_stand_out(table: Element, cells: list[Element]) -> bool:
    spaced = table.style.values.get("border-spacing")
    background = table.style.values.get("background-color")
    collapsed = table.style.values.get("border-collapse") == "collapse"
    counts: Counter[str] = Counter()
    for cell in cells:
        if cell.style.values.get("empty-cells") == "hide":
            return True
        sides = _bordered_sides(cell)
        if collapsed and cell.parent:
            sides |= _bordered_sides(cell.parent) & {"top", "bottom"}
        counts.update(sides)
        counts["boxed"] += {"top", "bottom"} <= sides or {"left", "right"} <= sides
        colour = cell.style.values.get("background-color")
        counts["coloured"] += bool(spaced and colour and colour != background)
    plenty = max(counts["boxed"], counts["coloured"]) >= _ENOUGH_CELLS
    return plenty or max(counts.values()) >= len(cells) // 2


def _bordered_sides(element: Element) -> set[str]:
    values = element.style.values
    return {
        side
        for side in SIDES
        if values.get(f"border-{side}-style") and values.get(f"border-{side}-width", True)
    }


def _is_striped(rows: list[Element]) -> bool:
    colours = [row.style.values.get("background-color") for row in rows[:5]]
    return len(colours) > 2 and all(
        (colour == colours[0]) == (place % 2 == 0) for place, colour in enumerate(colours)
    )
