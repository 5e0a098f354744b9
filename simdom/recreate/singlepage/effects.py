"""Which rows each write made, changed or removed, judged by the JSON and the lists round it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from simdom.recreate.singlepage.answers import members, path_of
from simdom.recreate.singlepage.mentions import is_telling, place_of, squeezed
from simdom.recreate.singlepage.model import Act, Effect, Scene
from simdom.recreate.singlepage.tables import OWNERS, Row, Table
from simdom.recreate.singlepage.using import is_ticked, is_typed, stay_of

REMOVES = re.compile(r"delete|remove|destroy|trash|discard|purge", re.IGNORECASE)


def changes(row: Row, start: int, end: int) -> dict[str, str]:
    """The cells that it got from the moment `start` until before `end`."""
    before, after = row.at(start - 1), row.at(end - 1)
    return {
        name: value for name, value in after.items() if before[name] != value and name != OWNERS
    }


def holds(cell: str, typed: str) -> bool:
    cell, typed = squeezed(cell).lower(), squeezed(typed).lower()
    return bool(typed) and (cell == typed or (is_telling(typed) and place_of(typed, cell) >= 0))


def ticked_rows(act: Act) -> list[Row]:
    """Those that were ticked on its page before it, unless one row was clicked on since."""

    def ticks(scene: Scene) -> Counter[Row]:
        boxes = (node for node in scene.parts if is_ticked(node) and "checked" in node.attributes)
        return Counter(row for node in boxes for row in scene.rows[node][-1:])

    rows: list[Row] = []
    for earlier in [act, *(scene.cause for scene in stay_of(act.before) if not scene.is_arrival)]:
        if earlier and earlier.event == "change" and not earlier.write:
            rows += ticks(earlier.after) - ticks(earlier.before)
        elif earlier and (earlier.rows or (earlier.write and earlier is not act)):
            break
    return rows


class Effects:
    """Gives each write its effects, and each row the moments at which it was born and died.

    `ends` has, for each write, the moment until which what is read shows that write's work.
    """

    def __init__(
        self, acts: list[Act], scenes: list[Scene], tables: list[Table], scrub: Callable[[str], str]
    ) -> None:
        self._tables, self._scrub = tables, scrub
        self._listed = {row: scene.moment for scene in scenes for row in scene.tree.rows.values()}
        writes = [a for a in acts if a.write and a.write.status < 400 and not a.before.is_guest]
        moments = [act.moment for act in writes] + [scenes[-1].moment + 1]
        self.ends = dict(zip(writes, moments[1:], strict=True))
        self._typed: set[str] = set()
        for act in writes:
            self._judge(act)
        for row in (row for table in tables for row in table.rows.values() if row.born is None):
            if writes and row.moments[0] >= writes[0].moment and row.table.key_field:
                is_typed_in = not self._typed.isdisjoint(row.versions[0].values())
                row.born = row.moments[0] if is_typed_in else None

    def _judge(self, act: Act) -> None:
        assert act.write
        sent = act.after.sent.items()
        typed = [v for field, v in sent if is_typed(field.part.model) and is_telling(v)]
        request = f"{unquote(act.write.url.partition('://')[2].partition('/')[2])} "
        request += act.write.posted.decode(errors="replace") + str(act.write.form)
        self._typed.update(typed)
        removed = list(self._removed(act, request))
        made = [row for table in self._tables for row in self._made(act, table, typed, removed)]
        for row in made:
            row.born = act.moment
            old = act.context.get(row.table)
            if old and self._is_gone(old, act) and place_of(old.key, request) >= 0:
                old.died = act.moment  # it was renamed, and got a new key with that
                act.effects.append(Effect("update", row))
            else:
                act.effects.append(Effect("insert", row))
        changed = [] if removed else self._changed(act, typed)
        gone = [row for row in act.rows[-1:] if self._has_left(row, act) and row not in changed]
        removed = removed or gone * (not made)
        updates = _scoped("update", [row for row in changed if row not in made], act)
        own = [effect for effect in updates if effect.scope in ("subject", "ticked")]
        act.effects += own if own or made else updates
        act.effects += _scoped("delete", removed, act)
        for row in removed:
            row.died = act.moment
        if not act.effects:
            act.effects += self._by_request(act, typed, request)
        for effect in act.effects:
            effect.row.table.is_written = True

    def _by_request(self, act: Act, typed: list[str], request: str) -> list[Effect]:
        """Where no later answer shows the row, the members of the request say what was set."""
        assert act.write
        path = path_of(act.write)
        posted = {name.rpartition(".")[2]: value for name, value in act.write.form}
        posted |= {name.rpartition(".")[2]: v for name, v in members(act.write.posted).items()}
        for table in self._tables if typed else ():
            cells = {n: self._scrub(v) for n, v in posted.items() if n in table.columns}
            if not any(holds(cell, value) for cell in cells.values() for value in typed):
                continue
            row = act.context.get(table)
            if row and table.key_field and place_of(row.key, request) >= 0:
                row.rewrite(act.moment, {n: v for n, v in cells.items() if n != table.key_field})
                return [Effect("update", row)]
            if table.key_field and any(source.path == path for source in table.sources):
                model = [*table.rows.values()][-1]
                key = (
                    str(max(map(int, table.rows)) + 1) if all(map(str.isdigit, table.rows)) else ""
                )
                row = Row(table, key or f"new-{act.moment}", born=act.moment)
                shared = (r.versions[0].items() for r in table.rows.values())
                usual = dict(set(model.versions[0].items()).intersection(*shared))
                row.note(act.moment, {OWNERS: ""} | usual | cells | {table.key_field: row.key})
                row.died, table.rows[row.key] = act.moment, row  # no page showed it
                return [Effect("insert", row)]
        return []

    def _is_gone(self, row: Row, act: Act) -> bool:
        return row.last_seen <= act.moment and self._listed.get(row, -1) < act.moment

    def _has_left(self, row: Row, act: Act) -> bool:
        return self._is_gone(row, act) and not act.after.is_arrival and row.last_seen < act.moment

    def _removed(self, act: Act, request: str) -> Iterator[Row]:
        """The rows that a request to delete names or, if it names none, those that have gone."""
        assert act.write
        labels = [each.cause.step.label for each in stay_of(act.before) if each.cause][:1]
        says = REMOVES.search(f"{act.write.method} {request[:200]} {act.step.label[:40]}")
        if not (says or any(REMOVES.match(label) for label in labels)):
            return
        shown = [row for scene in stay_of(act.before) for row in scene.tree.rows.values()]
        ticked = ticked_rows(act)
        near = [*act.rows[::-1], *list(act.context.values())[::-1]]
        near = [row for row in near if row.table.key_field and row.died is None]
        named = [row for row in near if place_of(row.key, request) >= 0]
        gone = [row for row in dict.fromkeys(ticked) if self._is_gone(row, act)] * (not act.rows)
        gone = gone or [row for row in named if row.last_seen <= act.moment][:1]
        gone = gone or [row for row in near if self._is_gone(row, act)][:1]
        gone = gone or [row for row in named if row not in act.after.tree.rows.values()][:1] * (
            act.write.method == "DELETE" and not act.after.bound.keys() & {r.table for r in named}
        )
        lost = [row for row in dict.fromkeys(shown) if self._is_gone(row, act) and row.died is None]
        yield from gone or [row for row in lost if place_of(row.key, request) >= 0] or lost

    def _made(self, act: Act, table: Table, typed: list[str], removed: list[Row]) -> list[Row]:
        """The first new row that holds what was typed or, if nothing was, that joined a list."""
        new = [r for r in table.rows.values() if r.moments[0] >= act.moment and r.born is None]
        new = [row for row in new if table.key_field and row is not act.context.get(table)]
        holding = [
            r for r in new if any(holds(c, v) for c in r.versions[0].values() for v in typed)
        ]
        if holding or typed or removed:
            return holding[:1]
        assert act.write
        if act.write.method == "POST" and table.sources[0].path == path_of(act.write):
            return [row for row in new if row.moments[0] < self.ends[act]][:1]
        before = {row for scene in stay_of(act.before) for row in scene.tree.rows.values()}
        joined = [
            r for r in new if r.moments[0] == act.moment and r in act.after.tree.rows.values()
        ]
        is_known = not act.after.is_arrival and any(row.table is table for row in before)
        opened = [row for row in new if act.after.bound.get(table) is row]
        return joined * (is_known and len(joined) == 1) or opened

    def _changed(self, act: Act, typed: list[str]) -> list[Row]:
        """A cell that was first read after it was written had some other value before."""
        found = []
        for row in (row for table in self._tables for row in table.rows.values()):
            if not row.is_alive(act.moment) or row.born == act.moment:
                continue
            is_subject = act.context.get(row.table) is row
            for name, value in row.versions[-1].items() if is_subject else ():
                if row.known.get(name, -1) >= act.moment and any(holds(value, v) for v in typed):
                    _blank_before(row, name, act.moment)
            if cells := changes(row, act.moment, self.ends[act]):
                is_typed_in = any(holds(cell, v) for cell in cells.values() for v in typed)
                is_plain = not (typed or act.rows or act.before.bound)
                if is_typed_in or ((is_subject or is_plain) and row.table.key_field):
                    found.append(row)
        return found


def _blank_before(row: Row, name: str, moment: int) -> None:
    if row.moments[0] >= moment:
        row.moments.insert(0, -1)
        row.versions.insert(0, dict(row.versions[0]))
    if row.known[name] not in row.moments:
        place = sum(each < row.known[name] for each in row.moments)
        row.versions.insert(place, dict(row.versions[place - 1]))
        row.moments.insert(place, row.known[name])
    for since, version in zip(row.moments, row.versions, strict=True):
        version[name] = "" if since < moment else version[name]


def _scoped(verb: str, rows: list[Row], act: Act) -> list[Effect]:
    """One effect for each table, on the rows that the like of this act would concern."""
    ticked = set(ticked_rows(act))
    effects = []
    for table in dict.fromkeys(row.table for row in rows):
        own = [row for row in rows if row.table is table]
        effect = Effect("update" if verb == "update" else "delete", own[0])
        if ticked.issuperset(own) and not act.rows and table not in act.before.bound:
            effect.scope = "ticked"
        elif (subject := act.context.get(table)) in own and subject:
            effect.row = subject
        else:
            effect.scope = "all" if len(own) > 1 else "this"
        effects.append(effect)
    return effects
