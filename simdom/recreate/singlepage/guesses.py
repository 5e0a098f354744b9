"""Moves for controls that nobody tried, where those that were tried say what they must do."""

import re
from collections.abc import Iterator
from dataclasses import replace

from simdom.recreate.entities.formats import slugged
from simdom.recreate.singlepage.filters import compared
from simdom.recreate.singlepage.leaving import is_pressable, said_by
from simdom.recreate.singlepage.model import ITEM, Event, Part, Scene, Variable, View
from simdom.recreate.singlepage.moves import Move, Use, structure
from simdom.recreate.singlepage.queries import UNLIMITED, Listing, Order
from simdom.recreate.singlepage.readings import expression
from simdom.recreate.singlepage.using import OPTIONS, first_text, is_typed, opener_of

_DISMISSES = re.compile(r"cancel|close|dismiss|no|[×✕✖x]|(close|dismiss) \w+", re.IGNORECASE)
_CLEARS = re.compile(r"(?i)\W*(clear|reset)( all| filters?)*$")
_POPUP = re.compile(r"dialog|menu|listbox|modal|drawer|popover|popup|dropdown", re.IGNORECASE)


class Guesses:
    """`moves` are in addition to the recorded ones, of which it extends those that turn pages."""

    def __init__(self, recorded: list[Move], listings: list[Listing], choosers: set[Part]) -> None:
        self._recorded, self._listings, self._choosers = recorded, listings, choosers
        self._of_act = {move.act: move for move in recorded}
        self._tried = {(move.control, move.event) for move in recorded}
        self._sorting: set[Part] = set()
        self.moves: list[Move] = []
        for listing in listings:
            self._clear_criteria(listing)
        for move in recorded:
            if move.act and not (move.lands or move.writes):
                self.moves += [
                    *self._ways_out(move),
                    *self._other_tabs(move),
                    *self._other_options(move),
                ]
                for listing in listings:
                    self.moves += self._other_sorts(move, listing)
                    _turn_pages(move, listing)

    def _clear_criteria(self, listing: Listing) -> None:
        """Opening their panel leaves a list's filters as they are, and "Clear" empties them."""
        boxes = [p for each in listing.criteria for p in (each.box, each.operator) if p]
        for move in (move for move in self._recorded if move.opened):
            move.forgets = [part for part in move.forgets if part not in boxes]
        near = boxes[0].above()[:8][-1].walk() if boxes else []
        for part in (p for p in near if is_pressable(p.model) and _CLEARS.match(said_by(p.model))):
            scene = next(iter(part.seen)).scene
            own = [move for move in self._recorded if move.control is part]
            own = own or [move for move in self.moves if move.control is part]
            self.moves += [] if own else [Move(part, "click", [Use(scene, {}, "", {})])]
            for move in own or self.moves[-1:]:
                move.forgets = [*move.forgets, *boxes]

    def undoing(self, move: Move, control: Part, event: Event) -> Move:
        """Back to how the page was before a popup opened, less the menu that this came from."""
        assert move.act
        scene, old = move.act.after, dict(move.changed)
        opener = opener_of(move.control, move.act.before)
        if opener in self._of_act and move.control not in scene.parts.values():
            is_covered = any(v.aspect == "covered" and v.part in move.control.above() for v in old)
            old |= {} if is_covered else self._undoing_values(self._of_act[opener])
        result = Move(control, event, [])
        for variable, value in old.items():
            (result.row_sets if variable.table else result.sets)[variable] = value
            result.changed[variable] = (move.sets | move.row_sets).get(variable, value)
        result.spread = move.spread & old.keys()
        after = scene.state | {(variable, None): value for variable, value in result.sets.items()}
        result.uses = [Use(scene, scene.subjects, "", after)]
        return result

    def _undoing_values(self, move: Move) -> dict[Variable, int]:
        return move.changed if _popups(move) else {}

    def _ways_out(self, move: Move) -> Iterator[Move]:
        """Escape, a button that says "Cancel", a second click, an option, and the opposite tick."""
        assert move.act
        scene, popups = move.act.after, _popups(move)
        if move.event == "change" and move.control.model.get("type") == "checkbox":
            opposite = self.undoing(move, move.control, "change")
            value = "false" if move.act.value == "true" else "true"
            opposite.uses = [opposite.uses[0]._replace(value=value)]
            if not any(
                m.control is move.control and m.uses[0].value == value for m in self._recorded
            ):
                yield opposite
        if move.event == "input" and move.act.value and move.changed and not popups:
            yield replace(self.undoing(move, move.control, "input"), when="not value")
        if move.event == "input" and popups and (move.control, "click") not in self._tried:
            self._tried.add((move.control, "click"))
            yield replace(move, event="click", act=None, forgets=[])
        elif move.event != "click":
            return
        if popups and not move.chooses:
            yield self.undoing(move, scene.parts[scene.tree.body], "escape")
        toggles = [
            v
            for v in move.changed
            if v.part is move.control
            and v.aspect in ("aria-expanded", "aria-checked", "aria-pressed")
        ]
        is_repeated = any(
            m.control is move.control
            and m is not move
            and m.changed.get(v, -1) not in (-1, move.changed[v])
            for m in self._recorded
            for v in move.changed
        )
        is_repeated |= is_typed(move.control.model)
        if (toggles or popups) and not is_repeated and move.control in scene.parts.values():
            yield self.undoing(move, move.control, "click")
        inside = {each for part in move.opened for each in part.walk()}
        for node, part in scene.parts.items():
            if part in inside and (part, "click") not in self._tried:
                if is_pressable(node) and _DISMISSES.fullmatch(said_by(node)):
                    yield self.undoing(move, part, "click")
                elif _is_option(part, move.control) and not self._has_tried_like(part):
                    self._choosers.add(move.control)
                    chooser = move.control if move.control.name else None
                    yield replace(self.undoing(move, part, "click"), chooses=chooser)

    def _has_tried_like(self, part: Part) -> bool:
        return any(move.chooses and move.control.parent is part.parent for move in self._recorded)

    def _like(self, move: Move) -> list[Part]:
        """The untried controls that stand with this one."""
        assert move.act
        holder = move.control.above()[:3][-1]
        near, parts = set(holder.walk()), dict.fromkeys(move.act.before.parts.values())
        like = [p for p in parts if p in near and structure(p) == structure(move.control)]
        return [part for part in like if (part, "click") not in self._tried]

    def _other_options(self, move: Move) -> Iterator[Move]:
        for part in self._like(move) if move.chooses else ():
            self._tried.add((part, "click"))
            sets = {v: n for v, n in move.sets.items() if v.aspect != "aria-selected"}
            for listing in self._listings:
                if (variable := listing.part.variables["filter"]) in move.changed:
                    sets[variable] = _filter_for(listing, sets[variable], first_text(part.model))
            yield replace(move, control=part, act=None, sets=sets, uses=move.uses[:1])

    def _other_tabs(self, move: Move) -> Iterator[Move]:
        """The tab that was selected brings back what it showed."""
        assert move.act
        for part in self._like(move):
            if any(
                v.part is part and v.aspect == "aria-selected" and n
                for v, n in move.changed.items()
            ):
                self._tried.add((part, "click"))
                back, before = self.undoing(move, part, "click"), move.act.before.state
                back.sets |= {v: before[v, None] for v in move.sets if (v, None) in before}
                yield back

    def _other_sorts(self, move: Move, listing: Listing) -> Iterator[Move]:
        """A heading sorts by what its column shows, and a second click turns the order round."""
        assert move.act
        variable, scene = listing.part.variables["order"], move.act.before
        cell = next(
            (
                p
                for p in move.control.above()
                if "columnheader" in (p.model.get("role"), p.tag == "th" and "columnheader")
            ),
            None,
        )
        if variable not in move.changed or variable not in move.sets or not (cell and cell.parent):
            return
        headings = (
            [scene.parts[node] for node in cell.parent.seen[View(scene)].children]
            if View(scene) in cell.parent.seen
            else []
        )
        first = listing.orders[move.sets[variable]]
        for heading, name in zip(
            headings, _column_fields(listing, scene, len(headings)), strict=False
        ):
            like = (p for p in heading.walk() if structure(p) == structure(move.control))
            if not (control := next(like, None)):
                continue
            own = [m for m in self._recorded if m.control is control and variable in m.changed]
            order = listing.orders[own[0].sets[variable]] if own else first._replace(field=name)
            if (
                len({m.sets[variable] for m in own}) > 1
                or not order.field
                or control in self._sorting
            ):
                continue
            self._sorting.add(control)
            there, back = (
                _number(listing, each)
                for each in (order, order._replace(descends=not order.descends))
            )
            sets = {listing.part.variables["offset"]: 0}
            yield Move(
                control,
                "click",
                move.uses[:1],
                sets=sets | {variable: back},
                when=f"{variable.name} == {there}",
            )
            if not own:
                yield Move(control, "click", move.uses[:1], sets=sets | {variable: there})


def _is_option(part: Part, opener: Part) -> bool:
    """It says so, or it stands in a list that a field opened."""
    is_listed = part.is_in_row and is_pressable(part.model) and is_typed(opener.model)
    return is_listed or part.model.get("role") in OPTIONS


def _filter_for(listing: Listing, like: int, label: str) -> int:
    """The number of a filter that is like another, but for the value that has this label."""
    table, filters = listing.table, []
    for each in listing.filters[like]:
        if not each.equals:
            filters.append(each)
        elif not re.match(r"(?i)all\b|any\b|\W*$", label):
            name = each.equals[0]
            cells = {row.versions[0][name] for row in table.rows.values()}
            said = {slugged(table.labels.get(name, {}).get(cell, cell)): cell for cell in cells}
            filters.append(compared(table, name, said.get(slugged(label), label)))
    listing.filters += [tuple(filters)] * (tuple(filters) not in listing.filters)
    return listing.filters.index(tuple(filters))


def _number(listing: Listing, order: Order) -> int:
    listing.orders += [order] * (order not in listing.orders)
    return listing.orders.index(order)


def _column_fields(listing: Listing, scene: Scene, count: int) -> list[str]:
    """The field that each cell of the list's first row shows, or ""."""
    loop, table = listing.part.seen.get(View(scene)), listing.table
    nodes = (node for node in (loop.children[0].walk() if loop else ()) if node.tag != ITEM)
    row = next((node for node in nodes if len(node.children) == count), None)
    fields = []
    for cell in row.children if row else ():
        texts = (scene.parts[node] for node in cell.walk() if not node.tag)
        code = " ".join(expression(w) for part in texts for w in part.wordings[""])
        found = (
            name for name in table.columns if re.search(rf"\b{re.escape(table.cell(name))}\b", code)
        )
        fields.append(next(found, ""))
    return fields


def _turn_pages(move: Move, listing: Listing) -> None:
    """A control with no number that moved the list by a page does so from any page."""
    assert move.act
    offset, limit = (listing.part.variables[name] for name in ("offset", "limit"))
    size = move.act.after.state.get((limit, None), UNLIMITED)
    step = move.sets.get(offset, 0) - move.changed.get(offset, move.sets.get(offset, 0))
    label = said_by(move.act.target).lower()
    is_relative = not re.search(r"\d|first|last", label) and move.changed.keys().isdisjoint(
        listing.part.variables[n] for n in ("filter", "order", "limit")
    )
    if (
        abs(step) == size
        and is_relative
        and re.search("next|prev|older|newer|^\\W*$", label)
        and not move.when
    ):
        far = f"{offset.name} + {step}"
        move.does = [
            f"{offset.name} = {far} if 0 <= {far} < len({listing.found}) else {offset.name}"
        ]
        move.changed[offset] = move.sets.pop(offset) - step


def _popups(move: Move) -> list[Part]:
    """The menus and dialogs that it opens."""
    covers = any(v.aspect == "covered" and n for v, n in move.sets.items())
    found = []
    for part in move.opened:
        nodes = [each.model for each in part.walk()[:8]]
        said = " ".join(f"{n.tag} {n.get('role')} {n.get('class')}" for n in nodes)
        found += [part] * bool(covers or _POPUP.search(said))
    return found
