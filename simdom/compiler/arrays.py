"""The arrays of an image that are made from its compiled pages, tables and variables."""

from typing import Any

import numpy as np

from simdom.compiler.assembly import Label, records
from simdom.compiler.pages.draw_ops import Drawings
from simdom.compiler.pages.routes import Pages
from simdom.compiler.pages.segments import Node
from simdom.compiler.unit import Unit, tab_word
from simdom.engine.browser.elements import ElementKind
from simdom.engine.state import image
from simdom.engine.state.machine import Episode, TableState
from simdom.engine.state.values import EMPTY_LIST, EMPTY_TEXT


def pcs(items: Any) -> list[int]:
    return [item.pc if isinstance(item, Label) else item for item in items]


def blank_episode(unit: Unit) -> list[int]:
    """Before its first page, a tab stands at the default host, so that paths can be read."""
    words, host = unit.blank, unit.pack.site.hosts[0]
    texts = ("goal", "error", "message", "extracted", "hazard", "hazard_text", "told")
    for name in (*texts, "question", "last_message"):
        words[Episode.fields[name][1] // 8] = EMPTY_TEXT
    for name in ("tabs", "approved_hosts"):
        words[Episode.fields[name][1] // 8] = EMPTY_LIST
    origin = f"https://{host}"
    tab = {"host": host, "address": "/", "path": "/"}
    tab |= {f"shown_{name}": tab[name] for name in tab} | {"url": origin + "/", "origin": origin}
    for name, value in (tab | {"ours": 1, "barred": -1}).items():
        words[tab_word(name)] = unit.heap.value(value)
    states = []
    for table in unit.tables.values():
        numbered = table.columns["id"].type.kind == "int"
        last_id = table.cells[:, 0].max(initial=0) if numbered else 0
        states.append({"rows": len(table.data), "alive": len(table.data), "last_id": last_id})
    return words + records(TableState, states).view(np.int64).tolist()


def node_records(unit: Unit, pages: Pages) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The nodes, their handlers and the segments."""
    nodes: list[dict[str, Any]] = []
    handlers: list[dict[str, Any]] = []
    for layout in pages.layouts:
        for node in layout.nodes:
            form = node.element.form
            nodes.append(
                vars(node)
                | {
                    "segment": node.segment.number,
                    "form": -1 if form is None else layout.base + form,
                    "first_handler": len(handlers),
                    "end_handler": len(handlers) + len(node.handlers),
                    "attributes": unit.heap.words(pcs(node.attributes)),
                    "captures": unit.heap.words(n for pair in node.captures.items() for n in pair),
                }
            )
            handlers += node.handlers
    segments = []
    for segment in pages.segments:
        control = -1
        for number in reversed(range(segment.first_node, segment.end_node)):
            nodes[number]["next_control"] = control
            control = number if is_control(pages.nodes[number]) else control
        segments.append(vars(segment) | {"first_control": control})
    return (
        records(image.Node, nodes),
        records(image.Handler, handlers),
        records(image.Segment, segments),
    )


def is_control(node: Node) -> bool:
    return node.kind >= ElementKind.LINE


def drawn(unit: Unit, pages: Pages) -> dict[str, np.ndarray]:
    drawings = Drawings(unit)
    for page in pages.layouts:
        for segment in page.own_segments:
            drawings.add(segment, page.nodes)
    return drawings.arrays()


def table_records(unit: Unit) -> tuple[np.ndarray, np.ndarray]:
    tables, columns = [], []
    for table in unit.tables.values():
        shape = {"width": len(table.columns), "rows": len(table.data)}
        tables.append(shape | {"start": table.start})
        state = len(unit.blank) + table.number * TableState.words
        shape["written"] = state + TableState.fields["written"][1] // 8
        columns += [
            shape
            | {"start": table.start + column.offset, "table": table.number, "offset": column.offset}
            for column in table.columns.values()
        ]
    return records(image.Table, tables), records(image.Column, columns)
