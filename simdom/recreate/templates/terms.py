"""What a template may read in each scope, and what each reading was at each recorded visit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from simdom.recreate.entities.families import split_at_key
from simdom.recreate.entities.formats import AS_IT_IS, Format, formats_for
from simdom.recreate.entities.keys import NUMBERED
from simdom.recreate.entities.parameters import asked
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Column, Row, Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.patterns import readings, squashed
from simdom.recreate.templates.slots import Pattern, Place, Scope, Slot, Term


def _row(scope: Scope, depth: int, place: Place) -> Row | None:
    if scope.table and scope.table.is_single:
        return scope.table.row("")
    for _ in range(depth):
        assert place.outer
        place = place.outer
    return place.row


def _cell(scope: Scope, column: Column, format: Format, depth: int, place: Place) -> str | None:
    row = _row(scope, depth, place)
    value = column.at(row, place.visit.step) if row else None
    return value and format.show(value)


def _learn(scope: Scope, column: Column, place: Place, value: str) -> None:
    if row := _row(scope, 0, place):
        column.note(row, place.visit.step, value)


def column_term(scope: Scope, column: Column, format: Format = AS_IT_IS, depth: int = 0) -> Term:
    return Term(
        format.code.format(f"{scope.variable}.{column.member}"),
        partial(_cell, scope, column, format, depth),
        column.name,
        is_telling=format is AS_IT_IS or bool(column.fields and not column.options),
        column=column,
        format=format,
        learn=None if depth else partial(_learn, scope, column),
    )


def key_terms(table: Table, key: Term) -> list[Term]:
    """A key, and its number alone where it has one inside it, as `issue12` does."""
    first = next(iter(table.rows), "")
    if "/" in first:
        code = f'{key.code}.split("/")[-1]'
        return [key, replace(key, code=code, value=lambda at: (key.value(at) or "").split("/")[-1])]
    found = NUMBERED.fullmatch(first)
    if not found or found[0].isdigit():
        return [key]
    start, end = len(found[1]), -len(found[3]) or None
    code = f"{key.code}[{start}:{end or ''}]"
    return [key, replace(key, code=code, value=lambda at: (key.value(at) or "")[start:end])]


def told(table: Table, column: Column) -> str:
    """The name under which a post keeps a cell of its row, for the message that answers it."""
    return f"{table.variable}.{column.name}"


def _is_text(column: Column) -> bool:
    is_tick = list(column.options.values()) == ["yes"]
    return column.type == "text" and bool(column.is_shown or column.fields) and not is_tick


class Known(NamedTuple):
    size: int
    terms: list[Term]
    values: dict[Place, list[tuple[Term, str]]]


class Terms:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._made: dict[tuple[Scope, Scope, Column], list[Term]] = {}
        self._known: dict[Scope, Known] = {}
        self._fixed: dict[Scope, list[Term]] = {}

    def _memo(self, scope: Scope) -> Known:
        """It lasts until a table that the scope reads gets a column or a cell."""
        tables = (each.table for each in scope.readable if each.table)
        size = sum(len(column.cells) + 1 for table in tables for column in table.columns)
        if scope not in self._known or self._known[scope].size != size:
            self._known[scope] = Known(size, self._all(scope), {})
        return self._known[scope]

    def of(self, scope: Scope) -> list[Term]:
        return self._memo(scope).terms

    def values(self, scope: Scope, places: list[Place]) -> dict[Place, list[tuple[Term, str]]]:
        """Of the terms that are known in each of these places."""
        _, terms, values = self._memo(scope)
        for place in (place for place in places if place not in values):
            known = ((term, term.value(place)) for term in terms)
            values[place] = [(term, squashed(value)) for term, value in known if value is not None]
        return {place: values[place] for place in places}

    def _all(self, scope: Scope) -> list[Term]:
        """The likeliest first. An item with no key reads only its own cells."""
        if scope not in self._fixed:
            self._fixed[scope] = list(self._beside_columns(scope))
        keys = [term for term in self._fixed[scope] if term.name == "key"]
        terms = []
        for owner in scope.readable:
            depth = scope.chain.index(owner) if owner in scope.chain else 0
            is_apart = owner is not scope and bool(
                scope.outer and scope.table and not scope.table.keyed
            )
            for column in (
                filter(_is_text, owner.table.columns) if owner.table and not is_apart else ()
            ):
                if owner is scope or column.is_sticky or not column.fields:
                    terms += self._of_column(scope, owner, column, depth)
        sent = self._sent_terms(scope) if scope.kind.is_answer and not scope.outer else []
        return [*keys, *terms, *self._fixed[scope][len(keys) :], *sent]

    def sent(self, scope: Scope) -> list[Term]:
        """Those for a message that answers a post."""
        own = (term for term in self.of(scope) if term.column or term.name == "key")
        return [*self._sent_terms(scope), *own]

    def _of_column(self, scope: Scope, owner: Scope, column: Column, depth: int) -> list[Term]:
        if (scope, owner, column) not in self._made:
            samples = list(column.cells.values())
            formats = formats_for(samples, column.options) if column.fields else [AS_IT_IS]
            self._made[scope, owner, column] = [
                column_term(owner, column, f, depth) for f in formats
            ]
        return self._made[scope, owner, column]

    def _beside_columns(self, scope: Scope) -> Iterator[Term]:
        kind, site = scope.kind, self._site
        for depth, each in enumerate(scope.chain[:-1]):
            if each.table and each.table.keyed:
                key = partial(_key, each, depth)
                yield from key_terms(each.table, Term(f"{each.variable}.key", key, "key"))
        if kind.family:
            own = Term("key", lambda p: (site.families.row_key(p.address) or "  ")[1], "key")
            yield from key_terms(kind.family.table, own)
        if kind.search:
            yield Term("words", lambda p: kind.words(p.visit), kind.search, is_telling=True)
            for format in formats_for(["a word"], {})[1:] + [_CAPITALISED, _UNDERSCORED]:
                value = partial(_shown_words, scope, format)
                yield Term(format.code.format("words"), value, is_telling=True)
        taken = {kind.search, kind.family.mask.parameter if kind.family else ""}
        names = {name for place in scope.places for name in asked(place.address)} - taken
        for name in sorted(names) if not scope.outer else ():
            yield Term(f"parameter({literal(name)})", partial(_parameter, name), name)

    def _sent_terms(self, scope: Scope) -> list[Term]:
        posts = [v.landing for v in scope.kind.shown if v.landing and v.landing.form]
        actions = [self._site.actions[post] for post in posts if post in self._site.actions]
        terms = []
        for table in dict.fromkeys(action.table for action in actions if action.table):
            written = Term("written", partial(self._written, table), "written")
            terms += key_terms(table, written) if table.keyed else []
            for column in filter(_is_text, table.columns):
                name, value = told(table, column), partial(self._told, table, column)
                terms.append(Term(f"typed({literal(name)})", value, name, is_telling=True))
        if ticks := {action.group.ticks for action in actions} - {""}:
            count = partial(_ticked, ticks)
            terms.insert(0, Term("len(chosen)", count, is_telling=True, is_count=True))
        for name in dict.fromkeys(f.name for post in posts if post.form for f in post.form.typed):
            terms.append(
                Term(f"typed({literal(name)})", partial(_typed, name), name, is_telling=True)
            )
        return terms

    def _written(self, table: Table, place: Place) -> str:
        action = self._site.actions.get(post) if (post := place.visit.landing) else None
        return action.keys[post] if post and action and action.table is table else ""

    def _told(self, table: Table, column: Column, place: Place) -> str:
        post, row = place.visit.landing, table.rows.get(self._written(table, place))
        is_done = post and row and self._site.actions[post].effect != "refused"
        return (column.near(row, post.id) if is_done and post and row else "") or ""

    def readings(self, slot: Slot, text: str, place: Place, terms: list[Term]) -> list[Pattern]:
        """A link to a row has that row's key, and no other number is taken for it."""
        address = linked(text, place.address.host) if slot.role == "url" else None
        named = self._site.families.row_key(address)
        if not named or not (around := split_at_key(text, named[1])):
            return readings(text, place, terms)
        keys = [t for t in terms if t.name in ("key", "written") and t.value(place) == named[1]]
        others = [term for term in terms if term.column or term.name == "key"]
        return [
            tuple(piece for piece in (*start, key, *end) if piece)
            for key in keys
            for start in [around[:1], *readings(around[0], place, others)[:2]]
            for end in [around[1:], *readings(around[1], place, others)]
        ] or readings(
            text,
            place,
            [
                term
                for term in terms
                if term.column or term.format is not AS_IT_IS or term.is_telling
            ],
        )

    def wording(self, slot: Slot, text: str, place: Place, terms: list[Term]) -> Pattern:
        """The text of one place, with the terms whose values are too long to be there by chance."""
        is_keyed = slot.role == "url" or slot.is_notice
        clear = [
            term
            for term in terms
            if term.is_count
            or (term.name in ("written", "key") and is_keyed)
            or ((term.is_telling or term.name == "key") and len(term.value(place) or "") > 2)
        ]
        return next(iter(self.readings(slot, text, place, clear)), (text,))


_CAPITALISED = Format("{}.capitalize()", str.capitalize, str)
_UNDERSCORED = Format(
    '"_".join({}.lower().split())', lambda text: "_".join(text.lower().split()), str
)


def _key(scope: Scope, depth: int, place: Place) -> str:
    row = _row(scope, depth, place)
    return row.key if row else ""


def _shown_words(scope: Scope, format: Format, place: Place) -> str:
    return format.show(scope.kind.words(place.visit))


def _ticked(names: set[str], place: Place) -> str:
    sent = place.visit.landing.fields if place.visit.landing else {}
    return str(max(len(sent.get(name, ())) for name in names) or "")


def _typed(name: str, place: Place) -> str:
    return place.visit.landing.value(name) if place.visit.landing else ""


def _parameter(name: str, place: Place) -> str:
    return asked(place.address).get(name, "")
