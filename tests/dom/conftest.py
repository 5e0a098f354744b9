from collections.abc import Callable
from pathlib import Path

import pytest

from simdom.dom.ids import frame_id
from simdom.pack import tree
from simdom.pack.pages import elements, static_page


def _printed(line: tree.Line, element_id: str) -> str:
    name = "".join(line.name)
    text = "\t" * line.depth + (f"[{element_id}] " if line.numbered else "") + line.role
    text += f" {name!r}" if name or line.role != "generic" else ""
    for state in line.properties:
        text += (" " if state.name == "value" else ", ") + state.name
        if state.value is not None:
            value = "".join(state.value)
            text += "=" + (repr(value) if state.quoted else value)
    return text


def _observe(html: bytes | str) -> str:
    page = static_page(html)
    rows, counts = [(page.title, "")], dict.fromkeys(("number", "frame", "none"), 0)
    for element in elements(page):
        count = counts[element.id_kind]
        counts[element.id_kind] += 1
        element_id = frame_id(count) if element.id_kind == "frame" else str(count)
        texts = [child for child in element.children if isinstance(child, tree.Text)]
        lines = element.lines + element.closing + [line for text in texts for line in text.lines]
        rows += [(line, element_id) for line in lines]
    return "\n".join(_printed(*row) for row in sorted(rows, key=lambda row: row[0].order))


@pytest.fixture
def observe() -> Callable[[bytes | str], str]:
    return _observe


@pytest.fixture
def shared() -> Path:
    folder = Path(__file__).parents[2].parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder
