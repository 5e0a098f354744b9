"""Writes for the forms and the confirmations that were opened, but never sent."""

import re
from collections.abc import Callable, Iterator

from simdom.recreate.evidence.nodes import Node
from simdom.recreate.singlepage.cells import Filling
from simdom.recreate.singlepage.effects import REMOVES
from simdom.recreate.singlepage.filters import name_field
from simdom.recreate.singlepage.guesses import Guesses
from simdom.recreate.singlepage.leaving import said_by
from simdom.recreate.singlepage.model import Effect, Event, Part, Scene
from simdom.recreate.singlepage.moves import Move, Use, is_refusal
from simdom.recreate.singlepage.tables import Table
from simdom.recreate.singlepage.using import default_button, is_typed, opener_of

_SENDS = re.compile(
    r"\W*(save|create|add|update|submit|rename|apply|ok|confirm|yes|delete|remove)\b"
)


class Unsent:
    """`list_of` gives the address of a table's list, where a form that is a page leads."""

    def __init__(
        self,
        recorded: list[Move],
        guesses: Guesses,
        cells: Filling,
        buttons: dict[Part, Part],
        list_of: Callable[[Table], str],
    ) -> None:
        self._guesses, self._cells, self._list_of = guesses, cells, list_of
        self._forms = {button: form for form, button in buttons.items()}
        self._of_act = {move.act: move for move in recorded}
        self._tried = {
            (move.uses[0].before.place, move.control, _opener(move.control, move.uses[0].before))
            for move in recorded
            if not is_refusal(move)
        }
        self._sent = {move.control for move in recorded if move.writes}

    def moves(self, scenes: list[Scene]) -> Iterator[Move]:
        for scene in (scene for scene in scenes if not scene.is_guest):
            for node in scene.tree.body.find("button"):
                if _SENDS.match(said_by(node).lower()) and (move := self._move(scene, node)):
                    yield move

    def _move(self, scene: Scene, node: Node) -> Move | None:
        button = scene.parts[node]
        near = (p for p in button.above()[:4] if any(is_typed(each.model) for each in p.walk()))
        sent = self._forms.get(button)
        holder = next(filter(_holds_form, button.above()), None) or next(near, None)
        nodes = {part: each for each, part in scene.parts.items()} if holder else {}
        if not holder or holder not in nodes:
            return None
        is_submit = holder.tag == "form" and default_button(nodes[holder]) is node
        control = sent or (holder if is_submit else button)
        event: Event = "click" if control is button else "submit"
        use = scene.place, control, _opener(control, scene)
        is_known = any(part in self._sent for part in holder.walk()) and not _holds_form(holder)
        if is_known or use in self._tried:
            return None
        opener = self._of_act.get(opener_of(holder, scene))
        fields = [scene.parts[n] for n in nodes[holder].walk() if scene.parts[n].name]
        label = said_by(node)
        if any(is_typed(part.model) for part in fields):
            effect = None if REMOVES.search(label) else self._saving(scene, fields)
        else:
            effect = _removal(scene, opener, label)
        if not effect:
            return None
        self._tried.add(use)
        move = Move(control, event, [Use(scene, scene.subjects, "", {})])
        if opener:
            move = self._guesses.undoing(opener, control, event)
        table = effect.row.table
        is_beside = table in scene.tree.tables.values()
        if (
            table in scene.bound
            and effect.verb == "delete"
            or not (opener or scene.bound or is_beside)
        ):
            move.goes = self._list_of(table)
        move.effects, move.forgets = [effect], [part for part in fields if not part.table]
        table.is_written = True
        return move

    def _saving(self, scene: Scene, fields: list[Part]) -> Effect | None:
        """An edit if it opens with the subject's cells, or else a new row where it fits."""
        for row in scene.subjects.values():
            if self._cells.opens_with(fields, row, scene):
                return self._cells.guessed(Effect("update", row), fields)
        fitting = {table: self._cells.linked(fields, table) for table in self._cells.tables}
        named = [t for t, names in fitting.items() if t.key_field and name_field(t) in names]
        said = f"{scene.address.path} {scene.cause.step.label if scene.cause else ''}".lower()
        table = max(named, key=lambda t: (t.noun in said, len(fitting[t])), default=None)
        if not table or not (table.noun in said or len(fitting[table]) > 1):
            return None
        return self._cells.guessed(Effect("insert", [*table.rows.values()][-1]), fields)


def _opener(control: Part, scene: Scene) -> Part | None:
    act = opener_of(control, scene)
    return act.control if act else None


def _holds_form(part: Part) -> bool:
    return part.tag in ("form", "dialog") or "dialog" in part.model.get("role")


def _removal(scene: Scene, opener: Move | None, label: str) -> Effect | None:
    if not (opener and opener.act and REMOVES.search(f"{opener.act.step.label[:30]} {label}")):
        return None
    rows = [row for row in scene.subjects.values() if row.table.key_field]
    is_bulk = re.search(r"(?i)\b(all|selected)\b", opener.act.step.label)
    return Effect("delete", (opener.act.rows or rows)[-1]) if rows and not is_bulk else None
