"""What an edit or a button does to the cells of its row that no field holds."""

from collections import defaultdict
from itertools import product
from typing import Any

from simdom.recreate.entities.tables import CONTENT, LISTED, PAGES, Column, Row, Table
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.cells import Code, code_for, step_between
from simdom.recreate.templates.relations import Relation
from simdom.recreate.templates.slots import Slot, Term, constant
from simdom.recreate.widgets.differences import timeless


def rewritten(columns: frozenset[Column]) -> str:
    """The test that a post changed one of them, or "" for none."""
    return " or ".join(sorted(f"{literal(column.name)} in rewritten" for column in columns))


def read_by(code: Code) -> frozenset[Column]:
    return frozenset(term.column for term in code.terms if term.column and term.column.fields)


class Follower:
    """`rows` has the row that each post wrote, and `written` are the columns of its fields."""

    def __init__(
        self, table: Table, rows: dict[Post, Row], written: set[Column], terms: list[Term]
    ) -> None:
        self._table, self._rows, self._written, self._terms = table, rows, written, terms
        self._follows: dict[Column, tuple[frozenset[Column], str]] = {}

    def statements(
        self, slots: list[Slot], relations: dict[Column, Relation], toggles: bool
    ) -> list[str]:
        row = self._table.variable
        for column in self._table.columns:
            if column in relations and (source := relations[column].source) in self._written:
                choice, cell = f"{row}.{source.member}", f"{row}.{column.member}"
                code = f"{relations[column].values!r}.get({choice}, {cell})"
                self._follows[column] = frozenset([source]), code
            elif column.name not in (CONTENT, PAGES) and column not in self._written:
                self._follow(column, toggles)
        if not self._written:
            self._spread()
        for slot in slots:
            self._reveal(slot)
        blocks: dict[frozenset[Column], list[str]] = defaultdict(list)
        for column, (causes, code) in self._follows.items():
            blocks[causes].append(f"{'    ' * bool(causes)}{row}.{column.member} = {code}")
        heads = {causes: [f"if {rewritten(causes)}:"] * bool(causes) for causes in blocks}
        return [line for causes, lines in blocks.items() for line in (*heads[causes], *lines)]

    def _spread(self) -> None:
        """A cell that was not seen again goes with the one that it has always gone with."""
        unseen = [
            column
            for column in self._table.columns
            if column not in self._follows and not (column.fields or column.type.startswith("list"))
            if all(column.at(row, post.id) is None for post, row in self._rows.items())
        ]
        for column, (leader, (_, code)) in product(unseen, list(self._follows.items())):
            rows = (row for row in self._table.first_rows if (row, 0) in column.cells)
            pairs = {
                (leader.cells[r, 0], column.cells[r, 0]) for r in rows if (r, 0) in leader.cells
            }
            values = {constant(lead): value for lead, value in pairs}
            if len(pairs) == len(values) == len({*values.values()}) == 2 and code in values:
                self._follows.setdefault(column, (frozenset(), constant(values[code])))

    def _chose(self, post: Post) -> bool:
        row = self._rows[post]
        return any(
            c.options and c.near(row, post.id - 1) != c.at(row, post.id) for c in self._written
        )

    def _follow(self, column: Column, toggles: bool) -> None:
        after = {
            p: v for p, row in self._rows.items() if (v := self._after(column, row, p)) is not None
        }
        before = {post: _before(column, self._rows[post], post) for post in after}
        changed = {post: value for post, value in after.items() if value != before[post]}
        if not changed:
            if not after and column.formula and (causes := column.formula[1] & self._written):
                self._follows[column] = causes, column.formula[0]
            return
        code, cell = (
            code_for(column, changed, self._terms),
            f"{self._table.variable}.{column.member}",
        )
        pairs = {
            post: (before[post], changed[post]) for post in changed if before[post] is not None
        }
        if causes := read_by(code) & self._written:
            self._follows[column] = causes, code.text
        elif not pairs:
            return
        elif step := step_between(pairs, self._terms):
            self._follows[column] = frozenset(), f"bumped({cell}, {step})"
        elif toggles and len(sides := set(column.cells.values())) == 2:
            first, second = map(constant, sorted(sides))
            self._follows[column] = frozenset(), f"{second} if {cell} == {first} else {first}"
        elif self._written and column.label == LISTED and not all(changed.values()):
            return  # an edit takes a row off a list only by a choice, which is a relation
        elif _is_clock(column, pairs) or (
            {*after.values()} <= {*changed.values()} and not all(map(self._chose, changed))
        ):
            self._follows[column] = frozenset(), code.text

    @staticmethod
    def _after(column: Column, row: Row, post: Post) -> Any:
        """A column of another form's field has no new version, so it is not seen to change."""
        return None if column.writers is not None else column.at(row, post.id)

    def _reveal(self, slot: Slot) -> None:
        """Where a new text shows only in one variant of a part, the row takes that variant."""
        shown = frozenset(column for column in slot.columns if column in self._written)
        causes = self._follows[slot.column][0] if slot.column in self._follows else shown
        is_seen = any(
            place.row is row and row.version(place.visit.step) == row.version(post.id)
            for post, row in self._rows.items()
            for place in (slot.values if causes and slot.guards else ())
        )
        for guard, wanted in slot.guards if is_seen else ():
            if guard.column and not any(column.options for column in causes):
                self._follows[guard.column] = causes, constant(wanted)


def _before(column: Column, row: Row, post: Post) -> Any:
    versions = range(column.version(row, post.id) - 1, -1, -1)
    return next((column.cells[row, v] for v in versions if (row, v) in column.cells), None)


def _is_clock(column: Column, pairs: dict[Post, tuple[Any, Any]]) -> bool:
    texts = [pair for pair in pairs.values() if isinstance(pair[1], str)]
    return column.name.startswith("place") or any(timeless(new) != new for _, new in texts)
