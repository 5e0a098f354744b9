"""The statements with which a form adds, changes or removes rows, whatever values it sends."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from simdom.recreate.entities.actions import ROW_FIELD, Action
from simdom.recreate.entities.effects import holds
from simdom.recreate.entities.families import NUMBERED, split_at_key
from simdom.recreate.entities.formats import AS_IT_IS, SLUG, Format, formats_for
from simdom.recreate.entities.seeding import as_stored, column_of, stored_fields
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import CONTENT, IS_NEW, OWNER, PAGES, Column, Row, Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.forms import TICKS, Field
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.datafiles import stored
from simdom.recreate.output.routes import literal
from simdom.recreate.output.transitions import field_code
from simdom.recreate.templates.patterns import fit, readings, squashed
from simdom.recreate.templates.slots import Scope, Slot, Term, expression
from simdom.recreate.templates.terms import key_terms

SHORT_TEXT = 12  # in which even a digit is taken to be what was typed
ROW = f"form.{ROW_FIELD}"


class Writer:
    def __init__(self, site: Site, scopes: list[Scope], action: Action) -> None:
        self._site, self._action = site, action
        self._slots = [s for scope in scopes if scope.table is action.table for s in scope.slots]
        self._lines: list[str] = []

    def write(self) -> None:
        action, table = self._action, self._action.table
        is_kept = table in self._site.tables
        is_about_row = bool(action.group.table and is_kept and action.group.table is table)
        exists = f"{table.name}.get(key={ROW})" if table and is_about_row else ""
        if action.effect == "refused":
            action.redirect = self._landing(ROW) if exists else []
            return
        if table and is_kept and action.effect == "insert":
            self._insert(table, exists)
        elif table and exists:
            action.conditions = [f"{exists} is not None"]
            action.reads.add(ROW_FIELD)
            self._lines += [f"written = {ROW}", f"{table.variable} = {exists}"]
            self._lines += self._update(table) if action.effect == "update" else []
        appended = [line for other in self._site.tables for line in self._append(other, is_kept)]
        if appended and action.effect == "replay":
            action.effect = "append"
        if action.effect == "append" or (action.effect != "replay" and self._lines):
            deletes = (
                [f"{table.name}.delete({table.variable})"]
                if table and action.effect == "delete"
                else []
            )
            action.statements = [*self._lines, *appended, *deletes, *self._landing("written")]

    def _landing(self, key: str) -> list[str]:
        """Where it went in the recording, with this row in place of that one."""
        post, own = next(iter(self._action.keys.items()))
        address = linked(post.lands, "")
        assert address and post.source
        bare = address.without(self._site.timeline.passengers).href(post.source.address.host)
        code = literal(bare)
        if self._site.families.row_key(address) == (self._action.table, own):
            if around := split_at_key(bare, own):
                code = expression(tuple(filter(None, (around[0], Term(key, str), around[1]))))
        return ["if not exact:", f"    lands = {code}"]

    def _value_code(self, each: Field, column: Column) -> str:
        self._action.reads.add(each.name)
        code, options = field_code(each.name), column.options
        if not options:
            return f"{code}.strip()"
        is_same = all(value == label for value, label in options.items())
        if each.kind not in TICKS:
            return code if is_same else f'{options!r}.get({code}, "")'
        if list(options.values()) == ["yes"]:
            return f'"yes" if {literal(next(iter(options)))} in {code} else ""'
        return f'", ".join({options!r}[v] for v in {code} if v in {list(options)})'

    def _fields(self, table: Table) -> Iterator[tuple[Field, Column]]:
        for each in stored_fields(self._action):
            if (column := column_of(table, each.name)) and not re.search(
                r"\d.*\d|-\d+-", each.name
            ):
                self._action.columns[each.name] = column
                yield each, column

    def _row_terms(self, table: Table, everything: bool = False) -> list[Term]:
        """The written row as it stands after each post."""

        def cell(column: Column, format: Format, post: Post) -> str:
            return format.show(column.at(table.row(self._action.keys[post]), post.id) or "")

        return [
            *key_terms(table, Term(f"{table.variable}.key", self._action.keys.get, "key", True)),
            *(
                Term(
                    f.code.format(f"{table.variable}.{c.member}"),
                    partial(cell, c, f),
                    column=c,
                    is_telling=True,
                )
                for c in table.columns
                if c.fields or (everything and c.is_shown)
                for f in (
                    formats_for(list(c.cells.values()), c.options) if c.fields else [AS_IT_IS]
                )
            ),
        ]

    def _code(
        self, column: Column, seen: dict[Post, Any], terms: list[Term]
    ) -> tuple[str, list[Term]]:
        """A cell as these posts left it, in terms of what they sent."""
        post, value = next(iter(seen.items()), (None, None))
        if column.type.startswith("list["):
            ids = stored(column, value)
            return (f"[{column.type[5:-1]}[n] for n in {ids}]" if ids else "[]"), []
        if column.type != "text" or not value:
            return repr(stored(column, value)) if column.type != "text" else literal(
                stored(column, value)
            ), []
        is_marked = value.startswith(("/", "#", "http")) or "#" in value
        clear = [
            t
            for t in terms
            if len(t.value(post) or "") > 2
            or (t.name == "key" and is_marked)
            or (t.name != "key" and len(value) < SHORT_TEXT)
            or t.value(post) == value
        ]
        fits = ((p, fit(p, seen, len(seen))) for p in readings(value, post, clear))
        best = min(fits, key=lambda pair: len(pair[1].wrong) if pair[1] else 0, default=None)
        pattern = best[0] if best else (value,)
        return expression(pattern), [piece for piece in pattern if isinstance(piece, Term)]

    def _insert(self, table: Table, exists: str) -> None:
        action = self._action
        is_named = bool(exists) and all(action.group.key_of(p) == k for p, k in action.keys.items())
        key = ROW if is_named else self._new_key(table)
        if not key.startswith("written"):
            action.conditions = [key, f"{table.name}.get(key={key}) is None"]
        given = {column: self._value_code(each, column) for each, column in self._fields(table)}
        terms, later = self._row_terms(table), []
        cells: dict[Column, str] = {}
        for column in table.columns:
            values = {post: column.first(table.row(own)) for post, own in action.keys.items()}
            seen = {post: value for post, value in values.items() if value is not None}
            if column.name in (IS_NEW, PAGES):
                kinds = [
                    k.name
                    for k in self._site.kinds
                    if k.family and k.family.table is table and k.template
                ]
                cells[column] = "True" if column.name == IS_NEW else repr(kinds)
                continue
            code, used = (given[column], []) if column in given else self._code(column, seen, terms)
            cells[column] = '""' if used else code
            later += [f"{table.variable}.{column.member} = {code}"] * bool(used)
        self._lines += [f"written = {key}", *_insertion(table, cells, ["key=written"]), *later]

    def _new_key(self, table: Table) -> str:
        post, key = next(iter(self._action.keys.items()))
        for each in post.form.typed if post.form else ():
            for format in (AS_IT_IS, SLUG):
                if all(
                    format.show(p.value(each.name).strip()) == k
                    for p, k in self._action.keys.items()
                ):
                    self._action.reads.add(each.name)
                    return format.code.format(f"{field_code(each.name)}.strip()")
        fresh = f'f"{{max([0] + [r.id for r in {table.name}]) + 1:032d}}"'
        if found := NUMBERED.fullmatch(key):
            digits = key_terms(table, Term("r.key", str))[-1].code
            highest = f"max([int({digits}) or 0 for r in {table.name}] + [{int(found[2]) - 1}])"
            fresh = expression(
                tuple(
                    filter(None, (found[1], Term(f"{highest} + 1", str, is_count=True), found[3]))
                )
            )
        return f"written if exact and {table.name}.get(key=written) is None else {fresh}"

    def _update(self, table: Table) -> list[str]:
        action, row = self._action, table.variable
        assigned, typed = [], []
        for each, column in self._fields(table):
            code, is_always = (
                self._value_code(each, column),
                all(each.name in f.fields for f in action.group.forms),
            )
            keeps = (
                f"({code}) or {row}.{column.member}"
                if " if " in code
                else f"{code} or {row}.{column.member}"
            )
            assigned.append(f"{row}.{column.member} = {code if is_always else keeps}")
            if each.is_typed and any(
                p.changes(each.name) for p in action.posts if each.name in p.opened
            ):
                typed.append(
                    f"{code} != {row}.{column.member}" if column.is_sticky else f'{code} != ""'
                )
        areas = [
            c for c in action.columns.values() if c.is_sticky and c.fields[0].kind == "textarea"
        ]
        if areas and any(column.name == CONTENT for column in table.columns):
            assigned.append(f'{row}.{CONTENT} = "" if {row}.{areas[0].member} else {row}.{CONTENT}')
        terms, follows = self._row_terms(table), dict[Column, str]()
        rows = {post: table.row(key) for post, key in action.keys.items()}
        for slot in self._slots:
            self._follow(slot, rows, terms, follows)
        if not follows:
            return assigned
        lines = [f"    {row}.{column.member} = {code}" for column, code in follows.items()]
        return [f"rewritten = {' or '.join(typed) or 'True'}", *assigned, "if rewritten:", *lines]

    def _follow(
        self, slot: Slot, rows: dict[Post, Row], terms: list[Term], follows: dict[Column, str]
    ) -> None:
        """Note what an edit did to a slot's column, and to the guards of a slot that shows it."""
        column = slot.column
        for post, row in rows.items():
            places = [
                p
                for p in slot.values
                if p.row is row and row.version(p.visit.step) == row.version(post.id)
            ]
            if not places:
                continue
            value = slot.values[places[0]]
            sent = [
                v
                for t in terms
                if t.column
                and t.column.at(row, post.id) != t.column.at(row, post.id - 1)
                and len(v := squashed(t.value(post) or "")) > 2
            ]
            is_new = slot.is_text and holds(squashed(value), sent)
            before = column.at(row, post.id - 1) if column else None
            is_revealed = any(guard.column in follows for guard, _ in slot.guards)
            if (
                column
                and not column.type.startswith("list")
                and (
                    is_new
                    or (before is None and is_revealed)
                    or before not in (None, column.at(row, post.id))
                )
            ):
                follows.setdefault(
                    column, self._code(column, {post: column.at(row, post.id)}, terms)[0]
                )
            for guard, wanted in slot.guards if is_new else ():
                if guard.column:
                    follows.setdefault(guard.column, repr(wanted))

    def _append(self, table: Table, has_row: bool) -> list[str]:
        """Add the item that these posts were seen to add to a list."""
        action = self._action
        born = {p: row for p in action.posts for row in table.rows.values() if row.born == p.id}
        if table.keyed or not born:
            return []
        terms = (
            self._row_terms(action.table, True) if action.table and has_row and self._lines else []
        )
        field_codes: dict[str, str] = {}
        for each in stored_fields(action):
            column = Column(each.name, fields=[each])
            samples = {post: as_stored(column, post.fields.get(each.name, [])) for post in born}
            code = field_codes[each.name] = self._value_code(each, column)
            terms += [
                Term(
                    f.code.format(code),
                    {post: f.show(text) for post, text in samples.items()}.get,
                    is_telling=True,
                )
                for f in formats_for(list(samples.values()), column.options)
            ]
        cells = {IS_NEW: "True", OWNER: "written"}
        table.column(IS_NEW, "bool")
        if action.group.table and self._lines:
            table.column(OWNER)
        values = {
            c: {p: v for p, row in born.items() if (v := c.first(row)) is not None}
            for c in table.columns
        }
        codes = {
            c: cells.get(c.name) or self._code(c, seen, terms)[0] for c, seen in values.items()
        }
        action.lists.append(table)
        if action.effect == "replay" and not action.columns:
            by_code = {code: column for column, code in codes.items()}
            action.columns = {
                n: by_code[code] for n, code in field_codes.items() if code in by_code
            }
        return _insertion(table, codes, [])


def _insertion(table: Table, cells: dict[Column, str], first: list[str]) -> list[str]:
    given = [
        f"{name}=[{', '.join(code)}]" if isinstance(code, list) else f"{name}={code}"
        for name, code in table.record(cells).items()
        if code not in ('""', "False", "0", "[]")
    ]
    head = f"{table.variable} = " * table.keyed + f"{table.name}.insert("
    return [head, *(f"    {argument}," for argument in (*first, *given)), ")"]
