"""The fields beside a list that are named as its columns are, and so narrow it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.model import Field, Part, Scene
from simdom.recreate.singlepage.tables import OWNERS, Cells, Table
from simdom.recreate.singlepage.using import entry_name, is_named, is_typed

_SAVES = re.compile(r"(?i)\W*(save|create|add|update|rename|send|post|submit|ok)\b")
_FILTERS = re.compile(r"(?i)filter|search|apply|find|query")
_RELATIONS = {
    "<": r"lt|less.?than|<",
    "<=": r"lte|le|less.*equal.*|<=",
    ">": r"gt|greater.?than|>",
    ">=": r"gte|ge|greater.*equal.*|>=",
    "!=": r"ne|neq|not.?equals?|!=",
    "==": r"e|eq|equals?|exact|==?",
    "starts": r"starts.*|begins.*",
    "ends": r"ends.*",
}
_ANY = ("", "all", "any")

FUNCTION = """
def meets(cell: text, wanted: text, relation: text) -> bool:
    if wanted.strip().lower() in ["", "all", "any"]:
        return True
    ours, theirs = cell.lower(), wanted.strip().lower()
    a, b = float(ours), float(theirs)
    is_same = ours == theirs or (a is not None and a == b)
    is_less = a < b if a is not None and b is not None else ours < theirs
    return {
        "<": is_less, "<=": is_less or is_same, ">": not (is_less or is_same), ">=": not is_less,
        "==": is_same, "!=": not is_same, "starts": ours.startswith(theirs),
        "ends": ours.endswith(theirs),
    }.get(relation, theirs in ours)
"""


class Criterion(NamedTuple):
    """`relation` holds unless the select `operator`, with its `relations`, says otherwise."""

    box: Part
    field: str
    relation: str
    operator: Part | None
    relations: dict[str, str]

    def code(self, table: Table) -> str:
        relation = f'"{self.relation}"'
        if self.operator:
            pairs = ", ".join(f'{quoted(value)}: "{own}"' for value, own in self.relations.items())
            relation = f'{{{pairs}}}.get(entry({entry_name(self.operator)}, ""), {relation})'
        return f'meets({table.cell(self.field)}, entry({entry_name(self.box)}, ""), {relation})'

    def holds(self, cells: Cells, scene: Scene) -> bool:
        """As `meets` does in the pack."""
        ours = cells[self.field].lower()
        theirs = scene.entries.get(Field(self.box), "").strip().lower()
        chosen = scene.entries.get(Field(self.operator), "") if self.operator else ""
        try:
            order = (float(ours) > float(theirs)) - (float(ours) < float(theirs))
        except ValueError:
            order = (ours > theirs) - (ours < theirs)
        results = {"<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}
        results |= {"==": not order, "!=": bool(order)}
        results |= {"starts": ours.startswith(theirs), "ends": ours.endswith(theirs)}
        relation = self.relations.get(chosen, self.relation)
        return theirs in _ANY or results.get(relation, theirs in ours)


def find_criteria(table: Table, scenes: list[Scene], numeric: set[str]) -> list[Criterion]:
    """In a form or a panel that says it filters, and that no write was sent from."""
    written = {f.part for s in scenes if s.cause and s.cause.effects for f in s.sent}
    parts = dict.fromkeys(part for scene in scenes for part in scene.parts.values() if part.name)
    boxes = [p for p in parts if not p.table and (is_typed(p.model) or p.tag == "select")]
    found = []
    for box in (box for box in boxes if box not in written and not _relations(box)):
        names = (
            n for n in table.columns if n != OWNERS and is_named(box, table.columns[n], table.noun)
        )
        if (name := next(names, "")) and _is_for_filtering(box):
            before = boxes[: boxes.index(box)][-1:]
            near = [p for p in before if _relations(p) and p in box.above()[:3][-1].walk()]
            relation = "==" if box.tag == "select" or name in numeric else "holds"
            operator = near[0] if near else None
            found.append(Criterion(box, name, relation, operator, _relations(operator or box)))
    return found


def _relations(part: Part) -> dict[str, str]:
    """What each option of a select compares by, if that is what the select is for."""
    options = part.model.find("option") if part.tag == "select" else []
    found = {
        option.get("value"): relation
        for option in options
        for relation, words in _RELATIONS.items()
        if any(re.fullmatch(words, said, re.I) for said in (option.get("value"), option.words()))
    }
    return found if len(found) > 1 else {}


def buttons_near(box: Part) -> Iterator[Part]:
    """Those of the nearest element round it that has any."""
    for holder in box.above()[1:8]:
        if buttons := [part for part in holder.walk() if part.tag == "button"]:
            yield from buttons
            return


def _is_for_filtering(box: Part) -> bool:
    labels = [button.model.words() for button in buttons_near(box)]
    around = " ".join(f"{p.model.get('class')} {p.model.get('id')}" for p in box.above()[:6])
    return not any(map(_SAVES.match, labels)) and bool(_FILTERS.search(f"{labels} {around}"))
