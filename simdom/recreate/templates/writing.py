"""The statements with which a form adds, changes or removes rows, whatever values it sends."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from textwrap import indent

from simdom.recreate.entities.actions import ROW_FIELD, Action
from simdom.recreate.entities.formats import AS_IT_IS, Format, formats_for
from simdom.recreate.entities.seeding import as_stored, stored_fields
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import CONTENT, PAGES, Column, Row, Table
from simdom.recreate.evidence.forms import TICKS, Field
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.codes import SUBJECT, field_code, literal
from simdom.recreate.templates.cells import Code, code_for
from simdom.recreate.templates.following import Follower, read_by, rewritten
from simdom.recreate.templates.landings import landing
from simdom.recreate.templates.newkeys import new_key
from simdom.recreate.templates.relations import Relation
from simdom.recreate.templates.slots import Scope, Term
from simdom.recreate.templates.terms import key_terms, told

BLANK = '""'

Rows = dict[Post, Row]


class Writer:
    """The buttons of one form that do the same are evidence for each other."""

    def __init__(
        self, site: Site, scopes: list[Scope], relations: dict[Column, Relation], action: Action
    ) -> None:
        self._site, self._scopes, self._relations, self._action = site, scopes, relations, action
        peers = (
            a for a in action.group.actions if (a.effect, a.table) == (action.effect, action.table)
        )
        is_own = action.effect != "insert" and not action.columns
        self._keys = action.keys if is_own else {p: k for a in peers for p, k in a.keys.items()}
        self._lines: list[str] = []
        self._terms: list[Term] = []

    def write(self, asked_for: str) -> None:
        """`asked_for` is the code of the site's messages, which may name cells of the row."""
        action, group = self._action, self._action.group
        table = action.table if action.table in self._site.tables else None
        parent = group.table if group.table in self._site.tables else None
        is_named = action.effect == "insert" and parent is table and self._is_named()
        if action.effect == "refused":
            action.redirect = [landing(self._site, action)]
            return
        if parent and action.effect == "insert" and not any(map(group.key_of, self._keys)):
            parent, action.conditions = None, [f'{SUBJECT} == ""']  # the same form also edits
        if parent and not is_named:
            self._open(parent)
        if table and action.effect == "insert":
            self._insert(table, is_named)
        elif table:
            self._lines += [
                f"written = {SUBJECT}" if parent else f"{table.variable} = {table.name}[1]"
            ]
            self._update(
                table, self._rows(table), action.columns if action.effect == "update" else {}
            )
        self._terms += self._field_terms()
        if table and parent and parent is not table:
            self._follow(parent, {p: parent.row(group.key_of(p)) for p in self._keys}, set())
        for other in self._site.tables:
            self._append(other)
        if not table and not action.lists:
            action.conditions = []
            return
        names = [c for c in table.columns if literal(told(table, c)) in asked_for] if table else []
        cells = (
            f"({literal(told(table, c))}, {table.variable}.{c.member})" for c in names if table
        )
        self._lines += [f"sent += [{', '.join(cells)}]"] * bool(names)
        if table and action.effect == "delete":
            self._lines += self._cascade(table)
            self._lines.append(f"{table.name}.delete({table.variable})")
        is_kept = any(column.is_sticky for column in action.columns.values())
        if action.lists and action.effect in ("replay", "update") and not is_kept:
            action.effect = "append"
        action.statements = [*self._for_each(self._lines), landing(self._site, action)]

    def _cascade(self, table: Table) -> list[str]:
        """Remove the rows that belong to it, where such rows were seen to go with theirs."""
        lines, site = [], self._site
        for other, column in ((t, c) for t in site.tables if t.keyed for c in t.columns):
            name = column.refers[1] if column.refers and column.refers[0] is table else None
            if not name and (column.parent is not table or column.type != "text"):
                continue
            owned = [
                site.mentions.is_gone((other, row.key), post)
                for post, own in self._rows(table).items()
                for row in other.alive(post.step)
                if column.near(row, post.step) == (name.near(own, post.step) if name else own.key)
            ]
            if owned and all(owned):
                test = f"r.{column.member} == {table.variable}.{name.member if name else 'key'}"
                lines += [f"for owned_{other.variable} in [r for r in {other.name} if {test}]:"]
                lines += [f"    {other.name}.delete(owned_{other.variable})"]
        return lines

    def _for_each(self, lines: list[str]) -> list[str]:
        """A form with a box to tick in each row does the same to all that were ticked."""
        table = self._action.group.table
        if not (self._action.group.ticks and table):
            return lines
        head = f"for {SUBJECT} in [k for k in chosen if {table.name}.get(key=k) is not None]:"
        return [head, indent("\n".join(lines), "    ")]

    def _rows(self, table: Table) -> Rows:
        return {post: table.row(key) for post, key in self._keys.items()}

    def _is_named(self) -> bool:
        """Whether the form is about the row that it makes, as a wiki's editor is."""
        return all(self._action.group.key_of(post) == key for post, key in self._keys.items())

    def _open(self, table: Table) -> None:
        action, found = self._action, f"{table.name}.get(key={SUBJECT})"
        action.conditions = [f"{found} is not None"]
        action.reads.add(action.group.ticks or ROW_FIELD)
        variable = "other_" * (action.effect == "insert" and table is action.table) + table.variable
        self._lines.append(f"{variable} = {found}")
        if table is not action.table or action.effect == "insert":
            rows = {post: table.row(action.group.key_of(post)) for post in self._keys}
            self._terms += _row_terms(table, variable, rows, lambda column: column.is_shown)

    def _value_code(self, each: Field, column: Column) -> str:
        self._action.reads.add(each.name)
        code, options = field_code(each.name), column.options
        if not options:
            return f"{code}.strip()"
        if column.refers and column.refers[0] in self._site.tables:
            other, name = column.refers
            chosen = f"r.key in {code}" if each.kind in TICKS else f"r.key == {code}"
            labels = f"[r.{name.member} for r in {other.name} if {chosen}]"
            rest = {value: label for value, label in options.items() if value not in other.rows}
            is_one = each.kind not in TICKS and any(rest.values())
            return f'(", ".join({labels}){f" or {rest!r}.get({code}, {BLANK})" * is_one})'
        if each.kind not in TICKS:
            is_same = all(value == label for value, label in options.items())
            return code if is_same else f'{options!r}.get({code}, "")'
        if list(options.values()) == ["yes"]:
            return f'("yes" if {literal(next(iter(options)))} in {code} else "")'
        return f'", ".join({options!r}[v] for v in {code} if v in {list(options)})'

    def _field_terms(self) -> Iterator[Term]:
        """What was sent and has no column: in fields that add to a list, and in hidden ones."""
        group = self._action.group
        for each in (f for f in stored_fields(group) if f.name not in self._action.columns):
            column = Column(each.name, fields=[each])
            sent = {p: as_stored(column, p.fields.get(each.name, [])).strip() for p in self._keys}
            code = self._value_code(each, column)
            for form in formats_for(list(sent.values()), column.options):
                values = {post: form.show(text) for post, text in sent.items()}
                yield Term(form.code.format(code), values.get, is_telling=not column.options)
        for name, each in group.fields.items():
            sent = {post: post.value(name) for post in self._keys}
            if each.kind == "hidden" and name != ROW_FIELD and 1 < len({*sent.values()}):
                if all(len(value) < 20 for value in sent.values()):
                    yield Term(field_code(name), sent.get, name)

    def _insert(self, table: Table, is_named: bool) -> None:
        action, rows = self._action, self._rows(table)
        key, is_typed = (SUBJECT, True) if is_named else new_key(self._site, action, table, rows)
        if is_typed:
            action.conditions += [key, f"{table.name}.get(key={key}) is None"]
        fields = action.group.fields
        given = {
            column: self._value_code(fields[name], column)
            for name, column in action.columns.items()
        }
        self._lines += [f"written = {key}", *_insertion(table, given, "key=written")]
        self._terms[:0] = _row_terms(table, table.variable, rows, given.__contains__)
        terms = [*self._terms, *self._field_terms()]
        for column in (column for column in table.columns if column not in given):
            code = self._cell(table, column, rows, terms).text
            self._lines += [f"{table.variable}.{column.member} = {code}"] * (
                code not in _BLANKS or column.spare is not None
            )
        self._lines += [self._changes(given, is_new=True)] * bool(given)

    def _cell(self, table: Table, column: Column, rows: Rows, terms: list[Term]) -> Code:
        """Of a new row."""
        group = self._action.group
        if column.name == PAGES:
            kinds = (k for k in self._site.kinds if k.family and k.family.table is table)
            return Code(repr([kind.name for kind in kinds if kind.template]))
        seen = {p: v for p, row in rows.items() if (v := column.cells.get((row, 0))) is not None}
        if column.parent and column.type == "text":
            if column.parent is group.table and all(group.key_of(p) == v for p, v in seen.items()):
                return Code(SUBJECT)
            if column.parent is self._action.table and table is not column.parent:
                return Code("written")
        if not seen and column.formula and table is self._action.table:
            return Code(column.formula[0])
        code = code_for(column, seen, terms)
        source, values = self._relations.get(column, (None, {}))
        if source and source in self._action.columns.values() and table is self._action.table:
            return Code(f"{values!r}.get({table.variable}.{source.member}, {code.text})")
        return code

    def _changes(self, given: dict[Column, str], is_new: bool) -> str:
        assert self._action.table
        row = self._action.table.variable
        olds = {c: f"{row}.{c.member}" if c.is_sticky and not is_new else '""' for c in given}
        tests = (f"({literal(c.name)}, {code} != {olds[c]})" for c, code in given.items())
        return f"rewritten = [name for name, is_new in [{', '.join(tests)}] if is_new]"

    def _update(self, table: Table, rows: Rows, columns: dict[str, Column]) -> None:
        group, row = self._action.group, table.variable
        given = {}
        for name, column in columns.items():
            code = self._value_code(group.fields[name], column)
            is_always = all(name in form.fields for form in group.forms)
            given[column] = code if is_always else f"({code} or {row}.{column.member})"
        self._lines += [self._changes(given, is_new=False)] * bool(given)
        for column in (column for column in given if column.is_sticky):
            self._lines.append(f"was_{column.name} = {row}.{column.member}")
        self._lines += [f"{row}.{column.member} = {code}" for column, code in given.items()]
        self._terms += _row_terms(table, row, rows, lambda c: bool(c.fields) or c.is_shown)
        self._terms += [
            Term(f"was_{c.name}", partial(_cell_before, c, rows), column=c, is_telling=True)
            for c in given
            if c.is_sticky
        ]
        areas = [c for c in given if c.is_sticky and c.fields[0].kind == "textarea"]
        if areas and any(column.name == CONTENT for column in table.columns):
            self._lines += [f"if {rewritten(frozenset(areas))}:", f'    {row}.{CONTENT} = ""']
        if self._action.effect == "update":
            self._follow(table, rows, set(given))
        for other in self._site.tables:
            for column in (c for c in other.columns if c.refers and c.refers[1] in given):
                self._lines += _renaming(other, column, row)

    def _follow(self, table: Table, rows: Rows, written: set[Column]) -> None:
        group = self._action.group
        slots = [slot for scope in self._scopes if scope.table is table for slot in scope.slots]
        own = set(table.columns)
        terms = [t for t in self._terms if t.column not in own or (t.column and t.column.fields)]
        terms = [t for t in terms if not t.code.startswith("was_")]
        labels = {str([b.words() or b.get("value") for b in form.buttons]) for form in group.forms}
        toggles = len(labels) == 2 and len(group.actions) == 1 and not written
        follower = Follower(table, rows, written, [*terms, *self._field_terms()])
        self._lines += follower.statements(slots, self._relations, toggles)

    def _append(self, table: Table) -> None:
        """Add the further rows that these posts were seen to make: comments, and lines of logs."""
        action, made = self._action, defaultdict[Post, list[Row]](list)
        by_id = {post.id: post for post in self._keys}
        for row in (row for row in table.rows.values() if row.born in by_id):
            post = by_id[row.born]
            made[post] += [row] * (table is not action.table)
        shapes: dict[frozenset[Column], list[str]] = {}
        for post in sorted((p for p in made if made[p]), key=lambda post: -len(made[post])):
            lines, causes = list[str](), frozenset[Column]()
            for number in range(len(made[post])):
                peers = {p: rows[number] for p, rows in made.items() if _is_like(p, post, made)}
                own, read = self._addition(table, {post: made[post][number]} | peers)
                lines += [f"if {rewritten(read)}:", indent("\n".join(own), "    ")] if read else own
                causes |= read
            shapes.setdefault(causes, lines)
        if not shapes:
            return
        action.lists.append(table)
        *smaller, largest = sorted(shapes, key=len)
        for number, causes in enumerate(smaller := [each for each in smaller if each]):
            test = f"all(name in {sorted(c.name for c in causes)} for name in rewritten)"
            self._lines += [
                f"{'el' * bool(number)}if {test}:",
                indent("\n".join(shapes[causes]), "    "),
            ]
        rest = "\n".join(shapes[largest])
        self._lines += ["else:", indent(rest, "    ")] if smaller else [rest]

    def _addition(self, table: Table, rows: Rows) -> tuple[list[str], frozenset[Column]]:
        """The insertion of one such row, and the fields of the form that it tells of."""
        lines, terms = [], list(self._terms)
        if table.keyed:
            lines = [f"made = {new_key(self._site, self._action, table, rows)[0]}"]
            terms += key_terms(
                table, Term("made", lambda p: rows[p].key if p in rows else None, "key")
            )
        codes = {column: self._cell(table, column, rows, terms) for column in table.columns}
        read = frozenset().union(*map(read_by, codes.values())) & {*self._action.columns.values()}
        texts = {column: code.text for column, code in codes.items()}
        return [*lines, *_insertion(table, texts, "key=made" * table.keyed, "")], read


_BLANKS = ('""', "False", "0", "[]")


def _renaming(table: Table, column: Column, variable: str) -> list[str]:
    """A choice is kept as its label, and so follows the name of the row that it stands for."""
    assert column.refers
    name, other = column.refers[1], f"other_{table.variable}"
    return [
        f"for {other} in [r for r in {table.name} if r.{column.member} == was_{name.name}]:",
        f"    {other}.{column.member} = {variable}.{name.member}",
    ] * name.is_sticky


def _is_like(post: Post, model: Post, made: dict[Post, list[Row]]) -> bool:
    """Whether both changed the same fields, and made as many rows."""
    changed = [{name for name in each.opened if each.changes(name)} for each in (post, model)]
    return changed[0] == changed[1] and len(made[post]) == len(made[model])


def _cell_at(column: Column, format: Format, rows: Rows, post: Post) -> str:
    return format.show(column.near(rows[post], post.id) or "") if post in rows else ""


def _cell_before(column: Column, rows: Rows, post: Post) -> str:
    return (column.near(rows[post], post.id - 1) or "") if post in rows else ""


def _row_terms(
    table: Table, variable: str, rows: Rows, wanted: Callable[[Column], bool]
) -> list[Term]:
    """A row as it stands after each post."""
    key = Term(f"{variable}.key", lambda post: rows[post].key, "key", True)
    columns = [c for c in table.columns if c.type == "text" and wanted(c)]
    return [
        *(key_terms(table, key) if table.keyed else ()),
        *(
            Term(
                form.code.format(f"{variable}.{column.member}"),
                partial(_cell_at, column, form, rows),
                column=column,
                is_telling=not column.options,
            )
            for column in sorted(columns, key=lambda column: not column.fields)
            for form in (
                formats_for([*column.cells.values()], column.options)
                if column.fields
                else [AS_IT_IS]
            )
        ),
    ]


def _insertion(
    table: Table, cells: dict[Column, str], key: str, variable: str | None = None
) -> list[str]:
    """Spare columns are items of a list, which must have them all."""
    blanks = {"text": '""', "bool": "False", "int": "0"}
    cells = {
        c: cells.get(c) or blanks[c.type]
        for c in table.columns
        if c in cells or c.spare is not None
    }
    given = [
        f"{name}=[{', '.join(code)}]" if isinstance(code, list) else f"{name}={code}"
        for name, code in table.record(cells).items()
        if code not in _BLANKS
    ]
    head = f"{table.variable} = " * (variable is None) + f"{table.name}.insert("
    return [head, *(f"    {argument}," for argument in filter(None, (key, *given))), ")"]
