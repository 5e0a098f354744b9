"""What a template may read in each scope, and what each reading was at each recorded visit."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from simdom.recreate.entities.families import NUMBERED
from simdom.recreate.entities.formats import AS_IT_IS, Format, formats_for
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Column, Table
from simdom.recreate.output.routes import literal
from simdom.recreate.templates.slots import Place, Scope, Term


def _out(place: Place, depth: int) -> Place:
    for _ in range(depth):
        assert place.outer
        place = place.outer
    return place


def _cell(column: Column, format: Format, depth: int, place: Place) -> str | None:
    row = _out(place, depth).row
    value = column.at(row, place.visit.step) if row else None
    return value and format.show(value)


def _learn(column: Column, place: Place, value: str) -> None:
    assert place.row
    column.cells.setdefault((place.row, column.version(place.row, place.visit.step)), value)


def column_term(scope: Scope, column: Column, format: Format = AS_IT_IS, depth: int = 0) -> Term:
    return Term(
        format.code.format(f"{scope.variable}.{column.member}"),
        partial(_cell, column, format, depth),
        column.name,
        is_telling=format is AS_IT_IS or bool(column.fields and not column.options),
        column=column,
        format=format,
        learn=None if depth else partial(_learn, column),
    )


def key_terms(table: Table, key: Term) -> list[Term]:
    """A key, and its number alone where it has one inside it, as `issue12` does."""
    found = NUMBERED.fullmatch(next(iter(table.rows), ""))
    if not found or found[0].isdigit():
        return [key]
    start, end = len(found[1]), -len(found[3]) or None
    code = f"{key.code}[{start}:{end or ''}]"
    return [key, replace(key, code=code, value=lambda at: (key.value(at) or "")[start:end])]


class Terms:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._made: dict[tuple[Scope, Column, int], list[Term]] = {}
        self._fixed: dict[Scope, list[Term]] = {}
        self.written = {p: key for g in site.groups for a in g.actions for p, key in a.keys.items()}

    def of(self, scope: Scope) -> list[Term]:
        """The likeliest first."""
        if scope not in self._fixed:
            self._fixed[scope] = list(self._beside_columns(scope))
        terms: list[Term] = []
        around: Scope | None = scope
        depth = 0
        while around:
            for column in around.table.columns if around.table else ():
                if column.type == "text" and (column.is_shown or column.fields):
                    terms += self._of_column(scope, around, column, depth)
            around, depth = around.outer, depth + 1
        keys = [term for term in self._fixed[scope] if term.name == "key"]
        return [*keys, *terms, *self._fixed[scope][len(keys) :]]

    def _of_column(self, scope: Scope, owner: Scope, column: Column, depth: int) -> list[Term]:
        if (scope, column, depth) not in self._made:
            samples = list(column.cells.values())
            formats = formats_for(samples, column.options) if column.fields else [AS_IT_IS]
            self._made[scope, column, depth] = [
                column_term(owner, column, f, depth) for f in formats
            ]
        return self._made[scope, column, depth]

    def _beside_columns(self, scope: Scope) -> Iterator[Term]:
        kind, site = scope.kind, self._site
        if scope.outer and scope.table and scope.table.keyed:
            yield from key_terms(
                scope.table, Term(f"{scope.variable}.key", lambda p: p.row.key, "key")
            )
        if kind.family:
            own = Term("key", lambda p: (site.families.row_key(p.visit.address) or "  ")[1], "key")
            yield from key_terms(kind.family.table, own)
        if any(map(kind.words, kind.shown)) or kind.search:
            yield Term("words", lambda p: kind.words(p.visit), kind.search, is_telling=True)
            yield Term(
                "words.capitalize()", lambda p: kind.words(p.visit).capitalize(), kind.search
            )
        if scope.outer:
            return
        posts = [visit.landing for visit in kind.shown if visit.landing and visit.landing.form]
        if posts:
            written = Term("written", lambda p: self.written.get(p.visit.landing, ""), "written")
            yield from key_terms(kind.family.table, written) if kind.family else [written]
        names = (f.name for post in posts if post.form for f in post.form.typed)
        for name in dict.fromkeys(names):
            yield Term(f"typed({literal(name)})", partial(_typed, name), name, is_telling=True)
        carried = {name for visit in kind.shown for name in visit.address.parameters}
        for name in sorted(carried & site.timeline.passengers - site.timeline.messages):
            value: Callable[[Place], str] = partial(_parameter, name)
            yield Term(f"parameter({literal(name)})", value, name, is_telling=True)


def _typed(name: str, place: Place) -> str:
    return place.visit.landing.value(name) if place.visit.landing else ""


def _parameter(name: str, place: Place) -> str:
    return place.visit.address.parameters.get(name, "")
