"""Segments' marks to draw ops, with literals joined and equal drawings shared."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np

from simdom.compiler.assembly import is_plain, records
from simdom.compiler.designs.choices import VALUES
from simdom.compiler.pages.segments import (
    Conditional,
    LiveSlot,
    Mark,
    Node,
    Picked,
    Quotation,
    Segment,
    Shown,
)
from simdom.compiler.unit import Cell, Unit
from simdom.engine.browser.elements import Quoting, Show, Spacing, Variant
from simdom.engine.drawing.stencils import NARROWEST, WIDTHS
from simdom.engine.state.image import DrawOp
from simdom.engine.state.values import offset_of
from simdom.views.spelling import as_drawn, bare, collapse

FEWEST_PICKS = 2  # by one choice, for a drawing to be made for each of its values
COLLAPSE, STRIP, DROP = map(int, (Quoting.COLLAPSE, Quoting.STRIP, Quoting.DROP))
BY_SLOT = (Show.IF, Show.IF_PICKED)
BY_CHOICE = (Show.PICK, Show.IF_PICKED)
NEGATED = {
    Show.IF: Show.UNLESS,
    Show.IF_FOCUSED: Show.UNLESS_FOCUSED,
    Show.IF_EXPANDED: Show.UNLESS_EXPANDED,
}


def cell_fields(unit: Unit, segment: Segment, cells: tuple[Cell, ...]) -> list[dict[str, int]]:
    found: dict[tuple[int, int], int] = {}
    for cell in cells:
        table = unit.tables[cell.table]
        unit.shown.add((cell.table, cell.column))
        if table.watched is not None:
            names = [column.name for column in table.watched]
            number = names.index(cell.column) + 1 if cell.column in names else 0
            found[cell.register, number] = (table.number + 1) << 8 | number
    return [
        {"cell_tag": cell_tag, "row_slot": segment.slot(register)}
        for (register, number), cell_tag in found.items()
        if number or sum(other == register for other, _ in found) == 1
    ]


def reserve_cells(unit: Unit, segment: Segment, marks: list[Mark]) -> None:
    """Give a slot to each row whose cells these marks show, and note that they are shown."""
    for mark in marks:
        if isinstance(mark, Shown) and mark.cells:
            cell_fields(unit, segment, mark.cells)
        elif isinstance(mark, Quotation | Conditional):
            reserve_cells(unit, segment, mark.marks)


class Drawing:
    def __init__(
        self, unit: Unit, segment: Segment, nodes: list[Node], variant: Variant, sees: bool
    ) -> None:
        self.unit, self.segment, self.nodes, self.variant, self.sees = (
            unit,
            segment,
            nodes,
            variant,
            sees,
        )
        self.draw_ops: list[dict[str, Any]] = []
        self.literal = b""
        self.literals: list[bytes] = []  # of the draw ops so far
        self.pending: dict[str, int] = {}  # what the next draw op opens or closes
        self.opened = -1
        self.picked: tuple[dict[str, Any], list[bytes]] | None = None  # which may yet be added to
        self.is_focus_read = self.is_visibility_read = False

    def placed(self, slot: Any) -> Any:
        if isinstance(slot, LiveSlot):
            return self.nodes[slot.element].live + slot.offset if slot.element >= 0 else 0
        return slot

    def draw_op(self, show: Show, slot: Any = 0, **more: int) -> dict[str, Any]:
        slot = self.placed(slot)
        if self.opened >= 0:
            self.pending["opens"], self.opened = len(self.literal) - self.opened + 1, -1
        literal = self.unit.heap.offset_of(self.literal) * 8 if self.literal else 0
        place = {"literal": literal, "length": len(self.literal), "show": show, "slot": slot}
        self.draw_ops.append(place | more | self.pending)
        self.literals.append(self.literal)
        self.literal, self.pending = b"", {}
        return self.draw_ops[-1]

    def add(self, marks: list[Mark]) -> None:
        for mark in marks:
            match mark:
                case str():
                    self.literal += as_drawn(mark)
                case Picked():
                    self.pick(Show.PICK, *mark)
                case Shown():
                    if not mark.cells:
                        if mark.show != Show.NOTHING:
                            self.draw_op(mark.show, mark.slot, jump=mark.jump)
                        continue
                    cells = mark.cells if self.sees else ()
                    self.is_visibility_read |= bool(cells)
                    *others, last = cell_fields(self.unit, self.segment, cells) or [{}]
                    for cell_tag in others:
                        self.draw_op(Show.NOTHING, **cell_tag)
                    if last or mark.show != Show.NOTHING:
                        self.draw_op(mark.show, mark.slot, jump=mark.jump, **last)
                case Quotation():
                    self.quote(mark)
                case Conditional():
                    self.choose(mark)

    def pick(self, show: Show, slot: int, options: Iterable[str]) -> None:
        """Picks by one slot that have only fixed text between them are one draw op."""
        texts = [*map(as_drawn, options)]
        is_open = self.opened >= 0 or self.pending
        if self.picked and self.picked[0] is self.draw_ops[-1] and not is_open:
            if (draw_op := self.picked[0])["slot"] == slot and draw_op["show"] == show:
                texts = [a + self.literal + b for a, b in zip(self.picked[1], texts, strict=True)]
                draw_op["jump"], self.literal = self.unit.heap.texts(tuple(texts)), b""
                self.picked = draw_op, texts
                return
        jump = self.unit.heap.texts(tuple(texts))
        self.picked = self.draw_op(show, slot, jump=jump), texts

    def choose(self, choice: Conditional) -> None:
        self.is_focus_read |= choice.test not in (None, *BY_SLOT)
        self.is_visibility_read |= choice.test is None
        if choice.test is None or (choice.test not in BY_SLOT and self.variant != Variant.FOCUSED):
            holds = choice.test is None and self.variant != Variant.UNSHOWN
            self.add(choice.marks if holds == choice.wanted else [])
            return
        if choice.test == Show.IF and all(isinstance(mark, str) for mark in choice.marks):
            text = "".join(map(str, choice.marks))
            self.pick(
                Show.EITHER, self.placed(choice.slot), ("", text) if choice.wanted else (text, "")
            )
            return
        test = self.draw_op(choice.test if choice.wanted else NEGATED[choice.test], choice.slot)
        test |= {"row_slot": choice.values} if choice.values else {}
        first = len(self.draw_ops)
        self.add(choice.marks)
        if self.literal or "closes" in self.pending:
            self.draw_op(Show.NOTHING)
        self.picked = None
        test["jump"] = len(self.draw_ops) - first

    def quote(self, quotation: Quotation) -> None:
        marks, quoting, lead = tidied(quotation), quotation.quoting, quotation.lead
        if lead == "\n" and self.literal.endswith(b"\n"):  # this leaves the engine no gap to close
            self.literal, quoting = self.literal[:-1], quoting & ~DROP
        if all(isinstance(mark, str) for mark in marks):
            text = "".join(map(str, marks))
            if text or not quoting & DROP:
                self.literal += (lead + bare(text, lead) if lead else repr(text)).encode()
            if text or lead or not quoting & DROP:
                return
        samples = [sample(marks, value) for value in range(most_texts(marks))]
        are_plain = all(is_plain(text, lead or "'") for text in samples)
        if are_plain and all(isinstance(mark, str | Picked) for mark in marks):
            self.add([lead or "'", *marks, "" if lead else "'"])
            return
        is_unknown = any(isinstance(mark, Conditional) or mark == Shown(Show.URL) for mark in marks)
        force = Quoting.FORCE * (is_unknown or not are_plain)
        self.literal += (lead or "'").encode()
        self.opened = len(self.literal)
        self.pending["quoting"] = self.pending.get("quoting", 0) | force
        self.add(marks)
        if self.opened >= 0:
            self.draw_op(Show.NOTHING)
        self.pending = {"closes": len(self.literal) + 1, "quoting": quoting << 8}
        self.literal += b"" if lead else b"'"


def settled(marks: list[Mark], slot: int, value: int) -> list[Mark]:
    """The marks, where the choice in a slot has this value."""
    result: list[Mark] = []
    for mark in marks:
        if isinstance(mark, Picked) and mark.slot == slot:
            result.append(mark.texts[value])
        elif isinstance(mark, Conditional) and (mark.test, mark.slot) == (Show.IF_PICKED, slot):
            result += settled(mark.marks, slot, value) if mark.values >> value & 1 else ()
        elif isinstance(mark, Conditional | Quotation):
            result.append(mark._replace(marks=settled(mark.marks, slot, value)))
        else:
            result.append(mark)
    return result


def most_texts(marks: list[Mark]) -> int:
    return max((len(mark.texts) for mark in marks if isinstance(mark, Picked)), default=1)


def sample(marks: list[Mark], value: int) -> str:
    """The text, with this value for each pick and a letter for whatever else varies."""
    return "".join(
        mark.texts[value] if isinstance(mark, Picked) else mark if isinstance(mark, str) else "x"
        for mark in marks
    )


def tidied(quotation: Quotation) -> list[Mark]:
    """The marks, with as much white space gone as can go before their values are known."""
    marks: list[Mark] = []
    for mark in quotation.marks:
        if isinstance(mark, str) and marks and isinstance(marks[-1], str):
            marks[-1] += mark
        else:
            marks.append(mark)
    if quotation.quoting & COLLAPSE:
        marks = [collapse(mark) if isinstance(mark, str) else mark for mark in marks]
    if quotation.quoting & STRIP and marks:
        marks[0] = marks[0].lstrip() if isinstance(marks[0], str) else marks[0]
        marks[-1] = marks[-1].rstrip() if isinstance(marks[-1], str) else marks[-1]
    return marks


def in_order(entries: list[tuple[int | None, list[Mark]]]) -> list[Mark]:
    """Lines in their own order. What is not a line stays with the line before it."""
    keyed, last = [], -1
    for order, marks in entries:
        last = last if order is None else order
        keyed.append((last, marks))
    return [mark for _, marks in sorted(keyed, key=lambda entry: entry[0]) for mark in marks]


def when_hidden(marks: list[Mark]) -> list[Mark]:
    """What is hidden still indents what follows, and keeps its neighbours apart."""
    shows = [mark for mark in marks if isinstance(mark, Shown)]
    is_spaced = any(mark.show == Show.SPACING for mark in shows)
    closing = [Shown(Show.SPACING, jump=Spacing.CLOSED)] * is_spaced
    return [*(mark for mark in shows if mark.show == Show.SHIFT), *closing]


def is_fixed(draw_ops: list[dict[str, Any]]) -> bool:
    """Whether they draw only ids, and enough of those for a stencil to pay."""
    *inner, _ = draw_ops
    return len(inner) > 2 and all(draw_op["show"] == Show.ID for draw_op in inner)


class Drawings:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.draw_ops: list[dict[str, Any]] = [{}]
        self.known: dict[object, int] = {}
        self.choosers: dict[int, int] = {}  # by the drawing that makes its own picks
        self.firsts: dict[str, list[int]] = {name: [] for name in unit.bound}

    def add(self, segment: Segment, nodes: list[Node]) -> None:
        """Segments must come in order. `nodes` are those of its page."""
        for name, firsts in self.firsts.items():
            is_drawn = name in self.unit.views and name in segment.marks
            firsts += self.variants(segment, nodes, name) if is_drawn else [0] * len(Variant)

    def variants(self, segment: Segment, nodes: list[Node], name: str) -> tuple[int, int, int]:
        """In the order of Variant. One that would be drawn as the plain one is, is that one."""
        view, marks = self.unit.bound[name], in_order(segment.marks[name])

        def drawn(variant: Variant, marks: list[Mark]) -> Drawing:
            sees = variant != Variant.UNSHOWN and view.is_observation
            drawing = Drawing(self.unit, segment, nodes, variant, sees)
            drawing.add(marks)
            return drawing

        plain = drawn(Variant.PLAIN, marks)
        first = focused = unshown = self.store(plain)
        picks = Counter(op["slot"] for op in plain.draw_ops if op["show"] in BY_CHOICE)
        for slot, count in picks.most_common(1):
            if count >= FEWEST_PICKS and first not in self.choosers:
                each = (drawn(Variant.PLAIN, settled(marks, slot, n)) for n in range(VALUES))
                self.choosers[first] = self.chooser(slot, each)
            first = self.choosers.get(first, first)
        if plain.is_focus_read:
            focused = self.store(drawn(Variant.FOCUSED, marks))
        if not view.shows_hidden:
            unshown = self.store(drawn(Variant.UNSHOWN, when_hidden(marks)))
        elif plain.is_visibility_read:
            unshown = self.store(drawn(Variant.UNSHOWN, marks))
        return first, focused, unshown

    def chooser(self, slot: int, drawings: Iterable[Drawing]) -> int:
        """A draw op that leads to the drawing for the slot's value, which has no picks to make."""
        firsts = offset_of(self.unit.heap.words(map(self.store, drawings)))
        self.draw_ops.append({"show": Show.CHOOSE, "slot": slot, "jump": firsts})
        return len(self.draw_ops) - 1

    def store(self, drawing: Drawing) -> int:
        if not drawing.draw_ops and not drawing.literal:
            return 0
        drawing.draw_op(Show.END)
        key = tuple(tuple(draw_op.items()) for draw_op in drawing.draw_ops)
        if key not in self.known:
            self.known[key] = len(self.draw_ops)
            if is_fixed(drawing.draw_ops):
                self.draw_ops.append(self.stencil(drawing))
            self.draw_ops += drawing.draw_ops
        return self.known[key]

    def stencil(self, drawing: Drawing) -> dict[str, Any]:
        heap, literals = self.unit.heap, drawing.literals
        ordinals = [draw_op["slot"] for draw_op in drawing.draw_ops[:-1]]
        words = [min(ordinals), max(ordinals)]
        words += (heap.copied((b"0" * width).join(literals)) for width in WIDTHS)
        befores = accumulate(map(len, literals))
        for before, ordinal, after in zip(befores, ordinals, literals[1:], strict=False):
            words += before, ordinal, int.from_bytes(after[: 8 - NARROWEST], "little")
        return {"show": Show.STENCIL, "slot": offset_of(heap.words(words)), "jump": len(ordinals)}

    def arrays(self) -> dict[str, np.ndarray]:
        """Call once the labels are fixed."""
        return {
            "draw_ops": records(DrawOp, self.draw_ops),
            "drawings": np.array([*self.firsts.values()], np.int32).ravel(),
        }
