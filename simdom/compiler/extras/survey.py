"""What a pack's pages say, and how large they are."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from simdom.compiler.designs.thesaurus import usual_wordings
from simdom.compiler.pages.segments import walk
from simdom.compiler.pages.transitions import codes_in
from simdom.pack.model import Pack
from simdom.pack.pages import elements
from simdom.pack.trees import tree

LONGEST_NAME = 60
FEW_ROWS = 100  # a table this small is likely to be a menu
USUAL_ITEMS, USUAL_VALUE = 6, 14  # in a loop, and in a hole
LINE_MARKS, ID_MARKS = len("\n ''"), len("[123] ")
CONTROLS = frozenset("button checkbox combobox link radio searchbox spinbutton tab textbox".split())
_QUOTED = re.compile(r"""(?<=["'])[^"'\n]{1,60}(?=["'])""")


class Size(NamedTuple):
    """In the `axtree` view."""

    characters: float = 0
    controls: float = 0


def _total(sizes: list[Size], times: float = 1) -> Size:
    return Size(*(times * sum(column) for column in zip(*sizes, strict=True)))


def _line_size(line: tree.Line) -> Size:
    if line.part != "printed" or any(line.when.values()):
        return Size()
    name = sum(len(piece) if isinstance(piece, str) else USUAL_VALUE for piece in line.name)
    marks = LINE_MARKS + ID_MARKS * line.numbered + line.depth
    return Size(marks + len(line.role) + name, line.role in CONTROLS)


def size_of(nodes: list[tree.Node]) -> Size:
    """An estimate, in which either branch is as likely as the other."""
    sizes: list[Size] = []
    for node in nodes:
        if isinstance(node, tree.Element) and node.tag in ("dialog", "details"):
            continue
        sizes += map(_line_size, getattr(node, "lines", ()))
        inside = [size_of(getattr(node, "children", []))]
        if isinstance(node, tree.Branch):
            sizes.append(_total([*inside, size_of(node.otherwise)], 0.5))
        else:
            sizes.append(_total(inside, USUAL_ITEMS if isinstance(node, tree.Loop) else 1))
    return _total(sizes)


def usual_size(pack: Pack) -> Size:
    """Somewhat above the median template's, since lists are visited more than forms."""
    sizes = [size_of(page.root) for page in pack.pages.values()] or [Size()]
    return Size(*(sorted(column)[len(sizes) * 3 // 5] for column in zip(*sizes, strict=True)))


def fixed_text(pieces: list[tree.Node]) -> str:
    """Empty if it has holes."""
    is_fixed = all(isinstance(piece, str) for piece in pieces)
    return " ".join("".join(map(str, pieces)).split()) if is_fixed else ""


def control_names(page: tree.Page, roles: tuple[str, ...] = ("button", "link")) -> list[str]:
    """The fixed ones, by role."""
    found = elements(page)
    names = (fixed_text(e.name) for role in roles for e in found if e.role == role)
    return [*dict.fromkeys(name for name in names if name)]


def labels(pack: Pack) -> Iterator[str]:
    """The fixed names of its links and buttons, in every wording that a design may give them."""
    yield from (code.text for code in codes_in(pack.site.wordings))
    for name in {name for page in pack.pages.values() for name in control_names(page)}:
        yield from (name, *usual_wordings(name, {"pressed"}))


def written_texts(pack: Pack) -> Iterator[str]:
    """Every fixed name and text of its pages, and every short quoted text of its code."""
    yield from labels(pack)
    codes = [*codes_in([pack.site, pack.tasks, [each.cases for each in pack.transitions]])]
    for page in pack.pages.values():
        for node in walk(page.root):
            pieces = [*getattr(node, "name", ()), *getattr(node, "pieces", ())]
            yield from (piece for piece in pieces if isinstance(piece, str))
            holders = [node, *pieces]
            found = (getattr(holder, key, None) for holder in holders for key in ("code", "head"))
            codes += [code for code in found if code]
    for text in {code.text for code in codes}:
        yield from _QUOTED.findall(text)


def stored_texts(tables: list[pa.Table]) -> Iterator[str]:
    """Those that are short enough to be a control's name."""
    for column in (column for table in tables for column in table.columns):
        values = pc.list_flatten(column) if pa.types.is_large_list(column.type) else column
        if pa.types.is_large_string(values.type):
            short = pc.less_equal(pc.utf8_length(values), LONGEST_NAME)
            yield from pc.unique(values.filter(short)).to_pylist()


def folded(name: str) -> str:
    """The same for any two names that an action could not tell apart."""
    return re.sub(r"[\s:*'’]", "", unicodedata.normalize("NFKC", name).casefold())


def taken_names(pack: Pack) -> set[str]:
    """All that may name something of the site's own, folded."""
    return set(map(folded, {*written_texts(pack), *stored_texts([*pack.data.values()])}))


def subjects(pack: Pack) -> Iterator[str]:
    """Texts that name what a task may ask for."""
    yield from (goal.text for task in pack.tasks.values() for goal in task.goal)
    yield from labels(pack)
    yield from stored_texts([table for table in pack.data.values() if len(table) <= FEW_ROWS])
