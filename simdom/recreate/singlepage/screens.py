"""One route: the state that it loads in, the moves that work there, and each variable's code."""

from __future__ import annotations

from collections import Counter, defaultdict

from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.deciding import table_round
from simdom.recreate.singlepage.model import (
    OPENER,
    Event,
    Part,
    Place,
    Scene,
    Variable,
    View,
    Wording,
)
from simdom.recreate.singlepage.moves import Move
from simdom.recreate.singlepage.queries import ASPECTS, Listing
from simdom.recreate.singlepage.readings import expression
from simdom.recreate.singlepage.tables import Table
from simdom.recreate.singlepage.using import entry_name
from simdom.recreate.singlepage.variables import by_cell

USUAL = 0.8  # the share of the scenes with rows in which a sign of an empty list must be absent


def page_state(scene: Scene) -> dict[Variable, int]:
    return {variable: value for (variable, row), value in scene.state.items() if not row}


class Screen:
    """`arrivals` are the first loads of its addresses, the usual one first, whose state is `rest`.

    `decided` has the code of the variables that follow the subject's cells, and `if_empty` the
    value of those that follow an empty list. `landings` are the scenes at which moves arrive.
    """

    def __init__(self, place: Place, listings: list[Listing]) -> None:
        self.place, self.listings = (
            place,
            [x for x in listings if any(v.scene.place is place for v in x.queries)],
        )
        self.if_empty: dict[Variable, tuple[Listing, int]] = {}
        for listing in self.listings:
            self._note_emptiness(listing)
        seen: dict[Variable, dict[View, int]] = defaultdict(dict)
        for scene in place.scenes:
            for variable, value in page_state(scene).items():
                seen[variable][View(scene)] = value
        self.values = {variable: set(own.values()) for variable, own in seen.items()}
        self.decided = {v: code for v, own in seen.items() if (code := self._by_subject(v, own))}
        loads = sorted(place.scenes, key=_unusualness)
        firsts = {(s.is_guest, s.address.plain(())): s for s in loads[::-1] if _is_plain_load(s)}
        self.arrivals = list(dict.fromkeys([loads[0], *sorted(firsts.values(), key=loads.index)]))
        self.rest = {v: next(iter(own.values())) for v, own in seen.items()} | page_state(loads[0])
        self.moves: dict[tuple[Part, Event], list[Move]] = defaultdict(list)
        self.assigned: set[Variable] = set()  # in rows
        self.landings: list[Scene] = []
        self.tables = {t for t, _ in place.keys.values()} | {x.table for x in self.listings}

    def _note_emptiness(self, listing: Listing) -> None:
        """What shows only while a list is empty is then no part of any state."""
        empty = [scene for scene in self.place.scenes if scene in listing.empty]
        full = [scene for scene in self.place.scenes if View(scene) in listing.part.seen]
        for key, value in list(empty[0].state.items()) if empty and full else ():
            counts = Counter(scene.state[key] for scene in full if key in scene.state)
            is_sure = all(scene.state.get(key, value) == value for scene in empty)
            is_own = (
                key[0].aspect not in (*ASPECTS, "covered", OPENER) and key[0] not in self.if_empty
            )
            if is_sure and is_own and not key[1] and counts[value] < (1 - USUAL) * counts.total():
                self.if_empty[key[0]] = listing, value
                for scene in empty:
                    scene.state[key] = counts.most_common(1)[0][0]

    def _by_subject(self, variable: Variable, values: dict[View, int]) -> str:
        if len(set(values.values())) < 2 or variable.aspect in (*ASPECTS, "covered", OPENER):
            return ""
        table = table_round(variable.part, list(values))
        return by_cell(variable, table, values) if table else ""

    def take(self, moves: list[Move], root: Part) -> None:
        """Its own moves, and those from other routes whose controls it has but never tried."""
        others: dict[Part, list[Move]] = defaultdict(list)
        for move in moves:
            if move.uses[0].before.place is self.place:
                self._add(move)
            else:
                others[move.control].append(move)
        for part in (part for listing in self.listings for part in listing.part.walk()):
            if (variable := part.variables.get("checked")) and variable.base == "0":
                self.assigned.add(variable)
        own = {part for scene in self.place.scenes for part in scene.parts.values()}
        while found := [part for part in self.parts(root) if part in others]:
            for part in found:
                tried = {event for control, event in self.moves if control is part}
                usable = [
                    m for m in others.pop(part) if m.event not in tried or m.event == "escape"
                ]
                usable = [move for move in usable if self._may_borrow(move, part in own)]
                for move in usable:
                    if (
                        move.event == "escape"
                        or move.uses[0].before.place is usable[0].uses[0].before.place
                    ):
                        self._add(move)

    def _may_borrow(self, move: Move, is_on_page: bool) -> bool:
        if move.event == "escape":
            return not move.lands and not move.writes
        if move.act and move.act.signs_in:
            return False
        needs = {e.row.table for e in move.effects if e.verb != "insert" and e.row.table.key_field}
        is_foreign = is_on_page and move.writes and not needs and not move.control.is_in_row
        is_frame = len({view.scene.place for view in move.control.seen}) > 3
        return needs <= self.tables and (not is_foreign or (is_frame and move.event != "submit"))

    def _add(self, move: Move) -> None:
        self.moves[move.control, move.event].append(move)
        if move.event == "escape" and move.uses[0].before.place is not self.place:
            return
        self.assigned |= move.row_sets.keys()
        is_own = move.uses[0].before.place is self.place
        for variable, value in move.sets.items():
            if is_own or variable.aspect not in ASPECTS:
                self.values.setdefault(variable, set()).add(value)
                self.rest.setdefault(variable, move.changed.get(variable, value))
                self.values[variable].add(self.rest[variable])
        for listing in self.listings if move.does else ():
            if (offset := listing.part.variables["offset"]) in move.changed:
                self.values[offset] |= {0, 1}

    def parts(self, part: Part) -> list[Part]:
        """Those in and below it that can show here."""
        if self.test(part) == "False":
            return []
        return [part, *(each for child in part.children for each in self.parts(child))]

    def is_stored(self, variable: Variable) -> bool:
        """Whether the page keeps it in a variable of its own."""
        return len(self.values.get(variable, ())) > 1 and variable not in self.decided

    def choices(self, variable: Variable) -> set[int]:
        if variable.table:
            is_fixed = variable.base.isdigit() and variable not in self.assigned
            return {int(variable.base)} if is_fixed else {*variable.values.values()}
        values = self.values.get(variable) or {next(iter(variable.values.values()))}
        return values | {self.if_empty[variable][1]} if variable in self.if_empty else values

    def code(self, variable: Variable) -> str:
        if table := variable.table:
            changed = f"in_row({quoted(variable.name)}, {table.variable}.key, {variable.base})"
            return changed if variable in self.assigned else variable.base
        usual = min(self.values.get(variable) or self.choices(variable))
        code = self.decided.get(variable) or (
            variable.name if self.is_stored(variable) else str(usual)
        )
        if variable in self.if_empty:
            listing, value = self.if_empty[variable]
            return f"({code} if {listing.found} else {value})"
        return code

    def test(self, part: Part) -> str:
        """The condition on which a part shows."""
        shown, covered = (
            self.code(part.variables[a]) if a in part.variables else d
            for a, d in (("shown", "1"), ("covered", "0"))
        )
        if shown == "0" or covered == "1":
            return "False"
        tests = [shown] * (shown != "1") + [f"not {covered}"] * (covered != "0")
        return " and ".join(tests) or "True"

    def wordings(self, part: Part, aspect: str) -> dict[int, Wording]:
        wordings, variable = part.wordings.get(aspect, [()]), part.variables.get(aspect)
        return {n: wordings[n] for n in sorted(self.choices(variable) if variable else [0])}

    def said(self, part: Part, aspect: str) -> str:
        """What a text or an attribute says, as an expression."""
        *others, (_, last) = self.wordings(part, aspect).items()
        test = self.code(part.variables[aspect]) if others else ""
        code = "".join(f"{expression(w)} if {test} == {n} else " for n, w in others) + expression(
            last
        )
        return (
            f"entry({entry_name(part.echoes[aspect])}, {code})" if aspect in part.echoes else code
        )

    def ticked(self, table: Table) -> str:
        """The condition that a row of a list is ticked."""
        boxes = (v for v in self.assigned if v.table is table and v.aspect == "checked")
        tests = sorted(f"{self.code(variable)} == 1" for variable in boxes if variable.base == "0")
        return " or ".join(tests) or f"{table.variable} == {table.subject}"

    def arrival_for(self, scene: Scene) -> dict[Variable, int]:
        """The state in which the page loads for that scene's rows."""
        like = (a for a in self.by_row() if (a.is_guest, a.bound) == (scene.is_guest, scene.bound))
        return self.rest | next(map(page_state, like), {})

    def by_row(self) -> list[Scene]:
        """The usual arrival of a guest, and that of each row."""
        return list({(a.is_guest, *a.bound.values()): a for a in self.arrivals[::-1]}.values())[
            ::-1
        ]


def _is_plain_load(scene: Scene) -> bool:
    is_new = any(row.born is not None for row in scene.bound.values())
    return scene.is_loaded and not is_new and not (scene.cause and scene.cause.effects)


def _unusualness(scene: Scene) -> tuple[bool, ...]:
    is_view = bool(scene.cause) and not scene.is_arrival
    is_asked = bool(scene.address.without(k for k in scene.place.keys if isinstance(k, str)).query)
    is_entered = bool(scene.entries)
    return (
        scene.is_guest,
        not _is_plain_load(scene),
        is_view,
        is_entered,
        is_asked and scene.moment > scene.place.scenes[0].moment,
    )
