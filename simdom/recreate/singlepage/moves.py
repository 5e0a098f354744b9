"""What each act changed, as assignments that do the same from any state."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from simdom.recreate.evidence.addresses import linked
from simdom.recreate.singlepage.model import Act, Effect, Event, Part, Scene, Variable
from simdom.recreate.singlepage.tables import Row, Table
from simdom.recreate.singlepage.using import is_typed

_COMPLAINS = re.compile(
    r"(?i)is required|^\W*required|invalid|must (be|not)|(not be|is) (empty|blank)"
)

State = dict[tuple[Variable, Row | None], int]


class Use(NamedTuple):
    """The circumstances in which a move was made, and the state that it left."""

    before: Scene
    context: dict[Table, Row]
    value: str
    after: State


@dataclass(eq=False)
class Move:
    """`sets` are for the page, and `row_sets` for the subject's row or, if in `spread`, for all.

    `changed` are those that had another value, and `forgets` the fields that lose their entries.
    A move that was guessed has no `act`, and may say `when` it applies and what else it `does`.
    """

    control: Part
    event: Event
    uses: list[Use]
    act: Act | None = None
    sets: dict[Variable, int] = field(default_factory=dict)
    row_sets: dict[Variable, int] = field(default_factory=dict)
    spread: set[Variable] = field(default_factory=set)
    changed: dict[Variable, int] = field(default_factory=dict)  # with what they were
    forgets: list[Part] = field(default_factory=list)
    chooses: Part | None = None
    lands: Scene | None = None
    when: str = ""
    does: list[str] = field(default_factory=list)
    goes: str = ""
    effects: list[Effect] = field(default_factory=list)

    @property
    def writes(self) -> bool:
        act = self.act
        is_sent = act and (act.signs_in or (act.write and act.write.status < 400))
        return bool(is_sent or self.effects)

    @property
    def purpose(self) -> object:
        """Equal for two writes that do the same to the same tables."""
        return {(effect.verb, effect.row.table, effect.scope) for effect in self.effects[:1]}

    @property
    def is_idle(self) -> bool:
        return not (self.changed or self.chooses or self.lands or self.writes or self.forgets)

    @property
    def opened(self) -> list[Part]:
        """The outermost parts that it brings."""
        now = self.sets | self.row_sets
        return [v.part for v in self.changed if v.aspect == "shown" and now.get(v) and v.part.tag]


def is_refusal(move: Move) -> bool:
    """Whether it only complained of a form, and so says nothing of one that is in order."""
    is_invalid = any(v.aspect == "aria-invalid" and n for v, n in move.sets.items())
    said = (node.text for part in move.opened for node in part.model.walk())
    is_invalid |= (move.event == "submit" or move.control.tag == "button") and bool(
        _COMPLAINS.search(" ".join(said)[:90])
    )
    has_failed = bool(move.act and move.act.write and not move.writes)
    return move.event in ("submit", "click") and not move.writes and (is_invalid or has_failed)


@cache
def structure(part: Part) -> object:
    """Equal for the tabs of one strip, the options of one list, and the like."""
    return hash((part.parent and structure(part.parent), part.tag, part.model.get("role")))


def find_moves(acts: list[Act], scenes: list[Scene]) -> list[Move]:
    """Less those of links, which need no transition."""
    standing: dict[Scene, State] = {}
    for scene in scenes:
        covered = {v.part for (v, _), n in scene.state.items() if n and v.aspect == "covered"}
        last = standing[scene.previous] if scene.previous and covered else {}
        behind = {key: n for key, n in last.items() if not covered.isdisjoint(key[0].part.above())}
        standing[scene] = behind | scene.state
    moves = [_move(act, standing) for act in acts if not _follows_link(act)]
    _widen(moves)
    return [move for move in moves if not move.is_idle]


def _follows_link(act: Act) -> bool:
    links = (part.seen for part in act.control.above() if part.tag == "a")
    nodes = (node for seen in links for view, node in seen.items() if view.scene is act.before)
    is_link = bool(act.step.href) and any(linked(node.get("href"), "") for node in nodes)
    is_there = act.step.href.partition("#")[0] == act.step.url
    has_left = act.after.is_loaded or (
        is_there and act.control.tag == "a" and act.before.tree is act.after.tree
    )
    return is_link and has_left and act.event == "click" and not act.effects and not act.signs_in


def _move(act: Act, standing: dict[Scene, State]) -> Move:
    before, after = standing[act.before], act.after.state
    move = Move(act.control, act.event, [Use(act.before, act.context, act.value, after)], act)
    move.chooses, move.effects = act.chooses.part if act.chooses else None, act.effects
    if act.after.is_arrival:
        move.lands = act.after
        return move
    rows: dict[Variable, dict[Row, tuple[int | None, int]]] = defaultdict(dict)
    for (variable, row), value in after.items():
        old = before.get((variable, row))
        if row:
            rows[variable][row] = old, value
        elif old != value:
            move.sets[variable] = value
            move.changed |= {} if old is None else {variable: old}
    listed = {row for _, row in before}
    for variable, values in rows.items():
        _note_rows(move, act, variable, {row: v for row, v in values.items() if row in listed})
    is_kept = act.control.model.get("role") == "tab"
    brought = [each for part in move.opened for each in part.walk() if each.name and not is_kept]
    had = [each.part for each in (act.after.sent if act.write else act.before.entries)]
    has = {each.part for each in act.after.entries}
    move.forgets = [part for part in dict.fromkeys([*had, *brought]) if part not in has]
    return move


def _note_rows(
    move: Move, act: Act, variable: Variable, values: dict[Row, tuple[int | None, int]]
) -> None:
    assert variable.table
    subject = act.context.get(variable.table)
    changed = {row: (old, new) for row, (old, new) in values.items() if old not in (None, new)}
    if act.effects and (variable.follows_cell or subject not in changed):
        is_reset = variable.base.isdigit() and {n for _, n in changed.values()} == {
            int(variable.base)
        }
        if not is_reset:
            return
    old, new = values.get(subject, (None, -1)) if subject else (None, -1)
    others = [pair for row, pair in changed.items() if row is not subject]
    if others and len({value for _, value in values.values()}) == 1:
        old, new = others[0]
        move.spread.add(variable)
    elif (
        new < 0
        or old == new
        or (old is None and (variable.base == str(new) or not variable.base.isdigit()))
    ):
        return
    move.row_sets[variable] = new
    move.changed |= {} if old is None else {variable: old}


def _widen(moves: list[Move]) -> None:
    """A tab also undoes what the other tabs do, though it was never seen to follow them."""
    groups: dict[object, list[Move]] = defaultdict(list)
    for move in moves:
        if move.event in ("click", "change") and not (move.lands or move.writes or move.chooses):
            holder = move.control.above()[:4][-1]
            groups[move.uses[0].before.place, holder, structure(move.control)].append(move)
    for group in groups.values():
        changes = [
            {v for v in move.changed if v.aspect != "covered" and not v.table} for move in group
        ]
        for move, own in zip(group, changes, strict=True):
            is_tab = (
                move.control.model.get("role") == "tab" or move.control.model.get("type") == "radio"
            )
            shared = {v for other in changes if is_tab or other & own for v in other}
            after = move.uses[0].after
            is_idle = move.is_idle
            for variable in sorted(shared - own, key=lambda each: each.name):
                if (
                    (variable, None) in after
                    and not is_typed(variable.part.model)
                    and variable.aspect != "checked"
                ):
                    move.sets[variable] = after[variable, None]
                    move.changed |= {variable: 1 - after[variable, None]} if is_idle else {}
