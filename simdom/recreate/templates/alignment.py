"""Lining up the children that one element has on several pages."""

import re
from dataclasses import dataclass, field
from itertools import islice

from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.likeness import overlap
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.templates.slots import Place

LARGEST_TABLE = 40_000  # cells of the dynamic programme; beyond it nothing is lined up
SWITCHES = ("checked", "selected", "disabled", "readonly", "required")
OPTIONAL = (*SWITCHES, "class", "value")  # an element without one is like one with it empty
_VARIABLE = frozenset(
    """href src action formaction id class for value title alt name aria-label aria-labelledby
    aria-describedby aria-controls placeholder datetime headers form data-testid colspan rowspan
    width height min max label download content target rel lang list itemid""".split()
)
_DIGITS = re.compile(r"\d+")


@dataclass(eq=False)
class Run:
    """Repeated rows, each of one or more siblings. `sort` is equal for runs of one loop."""

    sort: int
    table: Table | None  # where they name its rows, with `keys`
    items: list[list[Node]] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)


Unit = Node | Run
Line = dict[Place, Unit]


class Aligner:
    """`telling` are the classes and ids that a stylesheet reads, which cannot be holes."""

    def __init__(self, telling: set[str]) -> None:
        self._telling = telling
        self._gists: dict[Node, frozenset[object]] = {}

    def signature(self, unit: Unit) -> object:
        """Equal for those that one element of a template can stand for."""
        if isinstance(unit, Run):
            return unit.sort
        given, telling = unit.attributes, self._telling
        if not given:
            return unit.tag
        fixed = {(n, "" if n in _VARIABLE else v) for n, v in given.items() if n not in OPTIONAL}
        fixed |= {("", word) for word in unit.get("class").split() if f".{word.lower()}" in telling}
        if "#" + unit.get("id").lower() in telling:
            fixed.add(("id", given["id"]))
        if unit.tag in ("input", "select", "textarea", "button") and "name" in given:
            fixed.add(("name", _DIGITS.sub("", given["name"])))
        if unit.tag == "option" or unit.get("type") in ("radio", "submit"):
            fixed.add(
                (
                    "value",
                    unit.get("value") * (unit.tag == "option" or not unit.get("value").isdigit()),
                )
            )
        return (unit.tag, frozenset(fixed)) if fixed else unit.tag

    def _gist(self, unit: Unit) -> frozenset[object]:
        if isinstance(unit, Run):
            unit = unit.items[0][0]
        if unit not in self._gists:
            nodes = list(islice(unit.walk(), 24))
            marks = (n.get("id") or n.get("class") or n.tag or n.text[:24] for n in nodes)
            self._gists[unit] = frozenset(_DIGITS.sub("", mark) for mark in marks)
        return self._gists[unit]

    def align(self, sequences: dict[Place, list[Unit]]) -> list[Line] | None:
        """Lines of units that belong together, in order. None where there are too many to try."""
        lines: list[Line] = []
        signatures: list[object] = []
        for place, units in sorted(sequences.items(), key=lambda item: -len(item[1])):
            own = list(map(self.signature, units))
            if own == signatures:
                for line, unit in zip(lines, units, strict=True):
                    line[place] = unit
                continue
            if len(own) * len(lines) > LARGEST_TABLE:
                return None
            pairs = self._pairs(lines, signatures, units, own)
            signatures = [own[j] if i < 0 else signatures[i] for i, j in pairs]
            lines = [{} if i < 0 else lines[i] for i, _ in pairs]
            for line, (_, j) in zip(lines, pairs, strict=True):
                if j >= 0:
                    line[place] = units[j]
        return lines

    def _pairs(
        self, lines: list[Line], theirs: list[object], units: list[Unit], ours: list[object]
    ) -> list[tuple[int, int]]:
        """The best common subsequence, with -1 opposite whatever is left out of it."""
        best = [[0.0] * (len(units) + 1) for _ in range(len(lines) + 1)]
        for i in reversed(range(len(lines))):
            model = next(iter(lines[i].values()))
            for j in reversed(range(len(units))):
                best[i][j] = max(best[i + 1][j], best[i][j + 1])
                if theirs[i] == ours[j]:
                    gain = 0.2 + overlap(self._gist(model), self._gist(units[j]))
                    best[i][j] = max(best[i][j], best[i + 1][j + 1] + gain)
        pairs, i, j = [], 0, 0
        while i < len(lines) or j < len(units):
            if (
                i < len(lines)
                and best[i][j] == best[i + 1][j]
                and not self._tie(best, i, j, theirs, ours)
            ):
                pairs.append((i, -1))
                i += 1
            elif i == len(lines) or (
                best[i][j] == best[i][j + 1] and not self._tie(best, i, j, theirs, ours)
            ):
                pairs.append((-1, j))
                j += 1
            else:
                pairs.append((i, j))
                i, j = i + 1, j + 1
        return pairs

    @staticmethod
    def _tie(
        best: list[list[float]], i: int, j: int, theirs: list[object], ours: list[object]
    ) -> bool:
        """Whether two that are alike in nothing but their signature may as well be paired now."""
        return j < len(ours) and theirs[i] == ours[j] and best[i][j] <= best[i + 1][j + 1] + 0.2
