"""Giving each slot an expression: from what is known if that fits, or else from a new column."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from simdom.recreate.entities.families import split_at_key
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Row, Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.forms import TICKS
from simdom.recreate.evidence.names import slug
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.output.routes import literal
from simdom.recreate.templates.patterns import Fit, affixes, fit, readings, squashed
from simdom.recreate.templates.slots import Pattern, Place, Scope, Slot, Term, expression
from simdom.recreate.templates.terms import Terms, column_term

SAMPLES, MOST_WEIGHED = 4, 100
MOST_WORDINGS = 12
_TYPES = {"flag": "bool", "choice": "int"}
_SILENT = ("class", "id", "for", "headers", "name", "datetime", "src", "data-testid")

Test = tuple[str, Callable[[Place], bool | None]]


class Explainer:
    """`inexact` gathers the visits that an explanation is known to get wrong."""

    def __init__(self, site: Site) -> None:
        self._site, self.terms = site, Terms(site)
        self.views: dict[Scope, Table] = {}
        self.inexact: set[Visit] = set()

    def text(
        self, scope: Scope, slot: Slot, extra: Sequence[Term] = (), tests: Sequence[Test] = ()
    ) -> bool:
        """Try the terms on a text. `extra` are terms beside the scope's.

        One of `tests` may pick out the places with another text, as "None" stands for "0 rows".
        """
        texts = self._comparable(scope, slot)
        terms = self._allowed(scope, slot, [*self.terms.of(scope), *extra])
        samples = _samples(texts, terms)
        patterns = [
            p for place in samples for p in self._readings(slot, texts[place], place, terms)
        ]
        own = [t for t in terms if slot.control and _names_field(t, slot.control[0])]
        most_wrong = len(texts) // 5
        fits = [
            (pattern, found)
            for pattern in dict.fromkeys([*((term,) for term in own), *patterns])
            if (found := fit(pattern, texts, most_wrong)) and _is_proven(pattern, found, slot, own)
        ]
        if not fits:
            return False
        slot.pattern, found = max(fits, key=lambda pair: _merit(pair[0], pair[1], slot, own))
        _learn(found)
        others = {texts[place] for place in found.wrong}
        fitting = (c for c, test in tests if all(test(p) != (p in found.wrong) for p in texts))
        if len(others) == 1 and (code := next(fitting, None)):
            slot.say(f"{slot.code} if {code} else {literal(others.pop())}")
        else:
            self._blame(slot, found.wrong)
        return True

    def is_cell(self, scope: Scope, slot: Slot) -> bool:
        """Explain it as one whole column, if that fits everywhere."""
        for term in (term for term in self.terms.of(scope) if term.column):
            if (found := fit((term,), slot.values, 0)) and found.right:
                slot.pattern = (term,)
                _learn(found)
                return True
        return False

    def _comparable(self, scope: Scope, slot: Slot) -> dict[Place, str]:
        """A link to a row loses its passengers, which belong to the visit and not to the row."""
        if slot.role != "url" or not scope.table:
            return slot.values
        for place, href in slot.values.items():
            address = linked(href, place.visit.address.host)
            if address and address.query and self._site.families.locate(address):
                bare = address.without(self._site.timeline.passengers)
                slot.values[place] = href.replace(address.local, bare.local, 1)
        return slot.values

    def _allowed(self, scope: Scope, slot: Slot, terms: list[Term]) -> list[Term]:
        if "option" in slot.tags:
            return []
        is_answer = slot.is_notice or scope.kind.is_answer
        return [t for t in terms if is_answer or not t.code.startswith(("typed(", "written"))]

    def _readings(self, slot: Slot, text: str, place: Place, terms: list[Term]) -> list[Pattern]:
        address = linked(text, place.visit.address.host) if slot.role == "url" else None
        named = self._site.families.row_key(address)
        if not named:
            return readings(text, place, terms)
        keys = [t for t in terms if t.name in ("key", "written") and t.value(place) == named[1]]
        others = [term for term in terms if term.column]
        return [
            tuple(piece for piece in (start, key, *rest) if piece)
            for start, end in filter(None, [split_at_key(text, named[1])])
            for key in keys
            for rest in [(end,), *readings(end, place, [key, *others])]
        ]

    def switch(self, scope: Scope, slot: Slot, tests: Sequence[Test]) -> bool:
        """Try conditions on a slot of any role that has at most two values.

        `tests` come in pairs: a list has items, and, less often the cause, it has several.
        """
        values = set(slot.values.values())
        if slot.role == "flag" and slot.is_notice and not any(g.is_notice for g, _ in slot.guards):
            landings = {
                p.visit.landing.id for p, on in slot.values.items() if on and p.visit.landing
            }
            slot.say(f"landed in {sorted(landings)}")
            return True
        if slot.control and slot.role == "flag" and self._option(scope, slot):
            return True
        for code, test in (
            [*tests[::2], *self._tests(scope, slot), *tests[1::2]] if len(values) == 2 else ()
        ):
            sides = {(test(place), value) for place, value in slot.values.items()}
            if len(sides) == 2 and {side for side, _ in sides} == {True, False}:
                slot.say(_either(code, dict(sides)))
                return True
        return len(values) <= 2 and self._tick(scope, slot)

    def _tests(self, scope: Scope, slot: Slot) -> list[Test]:
        tests: list[Test] = [("account", lambda place: place.visit.account > 0)]
        if scope.kind.search:
            tests.insert(0, ("words", lambda place: bool(scope.kind.words(place.visit))))
        for term in self.terms.of(scope) if slot.role == "flag" else ():
            if term.column and term.column.fields and term.learn and _is_hinted(term, slot):
                tests.append((term.code, partial(_is_filled, term)))
        return tests

    def _option(self, scope: Scope, slot: Slot) -> bool:
        """An option, a radio button or a checkbox that shows a column's value."""
        assert slot.control
        name, value = slot.control
        if scope.kind.is_answer and not scope.outer:
            slot.say(f'{literal(value)} in typed({literal(name)}).split(",")')
            posts = {place: place.visit.landing for place in slot.values}
            return all(
                p and slot.values[at] == (value in p.fields.get(name, ()))
                for at, p in posts.items()
            )
        columns = scope.table.columns if scope.table else []
        column = next((c for c in columns if any(f.name == name for f in c.fields)), None)
        if not column or not column.is_sticky or value not in column.options:
            return False
        term, label = column_term(scope, column), column.options[value]
        is_many = column.fields[0].kind in TICKS and len(column.options) > 1
        slot.pattern = (
            replace(
                term,
                code=f'{literal(label)} in {term.code}.split(", ")'
                if is_many
                else f"{term.code} == {literal(label)}",
            ),
        )
        return True

    def _tick(self, scope: Scope, slot: Slot) -> bool:
        """A slot, such as an icon, that the markup names after a checkbox."""
        for column in scope.table.columns if scope.table else ():
            term = column_term(scope, column)
            if (
                not term.learn
                or list(column.options.values()) != ["yes"]
                or not _is_hinted(term, slot)
            ):
                continue
            known = {
                (bool(v), slot.values[p]) for p in slot.values if (v := term.value(p)) is not None
            }
            rest = set(slot.values.values()) - {value for _, value in known}
            known |= {(not side, value) for side, _ in known for value in rest}
            if len(dict(known)) == len(known) == len({value for _, value in known}) == 2:
                for place, value in slot.values.items():
                    term.learn(place, "yes" * (value == dict(known)[True]))
                slot.pattern = (replace(term, code=_either(term.code, dict(known))),)
                return True
        return False

    def store(
        self, scope: Scope, slot: Slot, extra: Sequence[Term] = (), tests: Sequence[Test] = ()
    ) -> None:
        """Keep what nothing explains: as it is, in a column of the row, or in one of the visit."""
        values = slot.values
        rows = {place.row for place in values}
        is_sample = (
            slot.is_text and len(rows) == 1 and all(r and r.born and not r.key for r in rows)
        )
        if slot.role != "rows" and len(set(values.values())) == 1 and not is_sample:
            value = next(iter(values.values()))
            slot.pattern = (value,) if slot.is_text else (Term(str(value), lambda _: None),)
            return
        cells: dict[tuple[Row, int], Any] = {}
        wrong = [
            place
            for place, value in values.items()
            if not place.row
            or cells.setdefault((place.row, place.row.version(place.visit.step)), value) != value
        ]
        if scope.table and (scope.outer or not (wrong or slot.is_notice or scope.kind.is_answer)):
            self._blame(slot, wrong)
            self._add_column(scope.table, scope, slot, cells)
        elif not (slot.is_text and self._wordings(scope, slot, extra, tests)):
            self._add_view_column(scope, slot)

    def _add_view_column(self, scope: Scope, slot: Slot) -> None:
        if scope not in self.views:
            self.views[scope] = Table.named(self._site.names, f"{scope.kind.name} view")
        table = self.views[scope]
        for place in scope.places:
            table.row(place.visit).id = place.visit.id
        cells = {(table.row(place.visit), 0): value for place, value in slot.values.items()}
        self._add_column(table, replace(scope, variable=table.variable), slot, cells)
        slot.column = None

    def _add_column(self, table: Table, scope: Scope, slot: Slot, cells: dict[Any, Any]) -> None:
        start, end = affixes(cells.values()) if slot.role in ("text", "attribute") else ("", "")
        type_ = _TYPES.get(slot.role, slot.attribute if slot.role == "rows" else "text")
        if slot.is_text:
            cells = {key: text[len(start) : len(text) - len(end)] for key, text in cells.items()}
        twins = (c for c in table.columns if c.type == type_ and not c.fields and c.cells == cells)
        column = next(twins, None) or table.add_column(_column_name(slot), type_)
        column.cells = cells
        column.is_shown |= slot.role == "text" or slot.attribute in ("value", "title", "alt")
        slot.column = column
        slot.pattern = tuple(p for p in (start, column_term(scope, column), end) if p)

    def _wordings(
        self, scope: Scope, slot: Slot, extra: Sequence[Term], tests: Sequence[Test]
    ) -> bool:
        """A text with a few wordings, some of which hold what was typed, searched or counted."""
        terms = [
            t
            for t in self._allowed(scope, slot, [*self.terms.of(scope), *extra])
            if t.is_telling or t.is_count or t.name in ("written", "key")
        ]
        wordings = {
            place: expression(
                next(iter(self._readings(slot, text, place, _clear(terms, place, slot))), (text,))
            )
            for place, text in slot.values.items()
        }
        codes = list(dict.fromkeys(wordings.values()))
        if len(codes) > MOST_WORDINGS or all(
            wordings[p] == literal(t) for p, t in slot.values.items()
        ):
            return False
        index = replace(
            slot, role="choice", values={p: codes.index(c) for p, c in wordings.items()}
        )
        if len(codes) > 1 and not self.switch(scope, index, tests):
            self._add_view_column(scope, index)
        slot.say(f"[{', '.join(codes)}][{index.code}]" if len(codes) > 1 else codes[0])
        return True

    def _blame(self, slot: Slot, places: list[Place]) -> None:
        if slot.attribute not in _SILENT:
            self.inexact.update(place.visit for place in places)


def _learn(found: Fit) -> None:
    for term, place, value in found.learnt:
        assert term.learn
        term.learn(place, value)


def _clear(terms: list[Term], place: Place, slot: Slot) -> list[Term]:
    """Those whose value here is too long to turn up by chance."""
    is_keyed = slot.role == "url" or slot.is_notice
    return [
        t
        for t in terms
        if len(t.value(place) or "") > 2 or (is_keyed and not t.column) or t.is_count
    ]


def _is_filled(term: Term, place: Place) -> bool | None:
    return None if (value := term.value(place)) is None else bool(value)


def _either(test: str, values: dict[Any, Any]) -> str:
    if isinstance(values[True], bool):
        return test if values[True] else f"not ({test})" if " " in test else f"not {test}"
    yes, no = (literal(v) if isinstance(v, str) else v for v in (values[True], values[False]))
    return f"{yes} if {test} else {no}"


def _samples(texts: dict[Place, str], terms: list[Term]) -> list[Place]:
    """A few places with different texts, those of which most is known first."""
    places = [place for place, text in texts.items() if text]
    places.sort(key=lambda place: not (place.row and (place.row.born or place.row.writes)))
    known = Counter({p: sum(t.value(p) is not None for t in terms) for p in places[:MOST_WEIGHED]})
    best = {texts[place]: place for place, _ in known.most_common()[::-1]}
    return sorted(best.values(), key=lambda place: -known[place])[:SAMPLES]


def _names_field(term: Term, name: str) -> bool:
    if term.column:
        return term.column.is_sticky and any(each.name == name for each in term.column.fields)
    return term.name == name or (term.name == "key" and name == "_row")


def _is_hinted(term: Term, slot: Slot) -> bool:
    said = f"_{slug(slot.label)}_{'_'.join(map(slug, slot.hints.split()))}_"
    names = [term.name, *(slug(each.label) for each in term.column.fields)] if term.column else []
    return any(f"_{name.removeprefix('field_')}_" in said for name in names)


def _is_proven(pattern: Pattern, found: Fit, slot: Slot, own: list[Term]) -> bool:
    """Whether each term varied with the text, or else is too particular to be there by chance."""
    if len(found.right) < 3 * len(found.wrong) or not found.right:
        return bool(pattern[0] in own and len(pattern) == 1 and not found.wrong)
    for term in (piece for piece in pattern if isinstance(piece, Term) and piece.name != "noun"):
        seen = {squashed(term.value(place) or "") for place in found.right}
        longest = max(map(len, seen))
        is_whole = len(pattern) == 1
        if term.name in ("key", "written"):
            is_clear = slot.role == "url" or longest > 1 or is_whole or "#" in str(pattern[0])[-1:]
        elif term.is_count:
            has_noun = any(isinstance(piece, Term) and piece.name == "noun" for piece in pattern)
            is_large = int(max(seen)) > 2 or (has_noun and bool(slot.guards))
            is_clear = term.is_telling and is_large and (not is_whole or bool(slot.guards))
        elif slot.role == "url":
            is_clear = bool(term.column and term.column.fields) and longest > 7
        else:
            is_clear = (
                term.is_telling
                and longest > (2 if is_whole else 7)
                and not set(slot.tags) & {"label", "button"}
            )
        varies = len(seen) > (1 if longest > 2 or term.name == "key" or term.is_count else 2)
        if not (varies or is_clear or term in own or _is_hinted(term, slot)):
            return False
    return True


def _merit(pattern: Pattern, found: Fit, slot: Slot, own: list[Term]) -> tuple[int, ...]:
    terms = [piece for piece in pattern if isinstance(piece, Term)]
    return (
        -len(found.wrong),
        any(term in own for term in terms),
        -sum(len(piece) for piece in pattern if isinstance(piece, str)),
        sum(_is_hinted(term, slot) for term in terms),
        len(found.right),
    )


def _column_name(slot: Slot) -> str:
    if slot.control:
        return slot.control[0]
    if slot.role == "text" and not slot.label and set(slot.tags) & {"h1", "title"}:
        return "title" if "title" in slot.tags else "name"
    said = slot.label or next(iter(slot.hints.split()), "") or ("name" if "a" in slot.tags else "")
    ending = {"flag": "shows", "choice": "variant", "rows": "items"}.get(slot.role, slot.attribute)
    return f"{said} {ending}"
