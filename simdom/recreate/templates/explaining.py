"""Giving each slot an expression: from what is known if that fits, or else from a new column.

Whatever is tried, a slot ends up showing what was recorded, so a wrong guess costs only itself.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial

from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.forms import TICKS
from simdom.recreate.evidence.names import slug
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.patterns import Fit, fit, squashed
from simdom.recreate.templates.slots import (
    Pattern,
    Place,
    Scope,
    Slot,
    Term,
    Test,
    constant,
    expression,
)
from simdom.recreate.templates.terms import Terms, column_term

SAMPLES, MOST_WEIGHED = 4, 12


class Explainer:
    def __init__(self, site: Site, terms: Terms) -> None:
        self._site, self._terms = site, terms

    def by_terms(
        self, scope: Scope, slot: Slot, extra: Sequence[Term] = (), tests: Sequence[Test] = ()
    ) -> bool:
        """Try the terms on a text. `extra` are terms beside the scope's.

        One of `tests` may pick out the places with another text, as "None" stands for "0 rows".
        """
        texts = slot.values
        if ("option" in slot.tags and not scope.select) or _is_fixed(slot):
            return False
        patterns = []
        for at, known in self._samples(scope, texts).items():
            text = squashed(texts[at])
            terms = [t for t, value in known if value and (value in text or t.name == "key")]
            patterns += self._terms.readings(slot, texts[at], at, [*terms, *extra])
        name = slot.control[0] if slot.control else ""
        own = [term for term in self._terms.of(scope) if _names_field(term, name)] if name else []
        fits = [
            (pattern, found)
            for pattern in dict.fromkeys([*((term,) for term in own), *patterns])
            if (found := fit(pattern, texts, len(texts) // 2))
            and _is_proven(pattern, found, slot, own, tests)
        ]
        if not fits:
            return False
        pattern, found = max(fits, key=lambda pair: _merit(pair[0], pair[1], slot, own))
        code = _with_exception(pattern, found, slot, tests)
        learn(found, except_for={texts[place] for place in found.wrong} if code else set())
        is_wrong = not code and any(map(self._matters, found.wrong))
        if is_wrong and not (own and slot.control):
            slot.guess = pattern
            return False
        slot.pattern = pattern
        if code:
            slot.guess = pattern
            slot.say(code)
        return True

    def _samples(
        self, scope: Scope, texts: dict[Place, str]
    ) -> dict[Place, list[tuple[Term, str]]]:
        """A few places with different texts, those of which most is known first."""
        places = [place for place, text in texts.items() if text]
        places.sort(key=lambda place: not (place.row and (place.row.born or place.row.writes)))
        places = list({(texts[p], p.row): p for p in places[::-1]}.values())[::-1]
        known = self._terms.values(scope, places[:MOST_WEIGHED])
        best = {texts[place]: place for place in sorted(known, key=lambda p: len(known[p]))}
        ranked = sorted(best.values(), key=lambda place: -len(known[place]))
        return {place: known[place] for place in ranked[:SAMPLES]}

    def _matters(self, place: Place) -> bool:
        """Whether an episode starts with it as it was seen there."""
        row, visit, moment = place.row, place.visit, self._site.moment
        is_then = not row or (
            row.is_alive(moment) and row.version(moment) == row.version(visit.step)
        )
        return is_then and visit in self._site.current and (visit.step == moment or bool(row))

    def is_cell(self, scope: Scope, slot: Slot) -> bool:
        """Explain it as one whole column, if that fits everywhere."""
        for term in (term for term in self._terms.of(scope) if term.column):
            if (found := fit((term,), slot.values, 0)) and found.right:
                slot.pattern = (term,)
                learn(found)
                return True
        return False

    def by_test(self, scope: Scope, slot: Slot, tests: Sequence[Test] = ()) -> bool:
        """Try conditions on a slot of any role that has two values."""
        if (
            slot.role == "flag"
            and not scope.select
            and (_as_choice(scope, slot) or _as_filled(scope, slot))
        ):
            return True
        own: list[Test] = [("account > 0", lambda place: place.visit.account > 0)]
        if scope.kind.search:
            own.insert(0, ('words != ""', lambda place: bool(scope.kind.words(place.visit))))
        values = {p: v for p, v in slot.values.items() if p.row or p.visit in self._site.current}
        values = values if len(set(values.values())) == 2 else slot.values
        is_binary = len(set(values.values())) == 2
        for code, test in (*tests[:1], *own, *tests[1:]) if is_binary else ():
            sides = {(test(place), value) for place, value in values.items()}
            if len(sides) == 2 and {side for side, _ in sides} == {True, False}:
                slot.say(_either(code, dict(sides)))
                return True
        return False


def _is_fixed(slot: Slot) -> bool:
    """Whether it is the same for several rows, and so is none of their own."""
    is_same = not slot.control and len(set(slot.values.values())) == 1
    return is_same and slot.role != "url" and len({place.row for place in slot.values}) > 2


def learn(found: Fit, except_for: Container[str] = ()) -> None:
    for term, place, value in found.learnt:
        assert term.learn
        term.learn(place, "" if value in except_for else value)


def _exception(pattern: Pattern, found: Fit, slot: Slot, tests: Sequence[Test]) -> str:
    """The condition under which a pattern holds, where elsewhere there is one other text."""
    if len({slot.values[place] for place in found.wrong}) != 1:
        return ""
    terms = (piece for piece in pattern if isinstance(piece, Term) and not piece.is_count)
    filled: list[Test] = [(term.code, partial(_is_filled, term)) for term in terms]
    for code, test in (*filled, *tests):
        if all(test(p) is False for p in found.wrong) and all(map(test, found.right)):
            return code
    return ""


def _with_exception(pattern: Pattern, found: Fit, slot: Slot, tests: Sequence[Test]) -> str:
    if not (test := _exception(pattern, found, slot, tests)):
        return ""
    return f"{expression(pattern)} if {test} else {literal(slot.values[found.wrong[0]])}"


def _as_choice(scope: Scope, slot: Slot) -> bool:
    """An option, a radio button or a checkbox that shows a column's value."""
    name, value = slot.control or ("", "")
    columns = ((each, c) for each in scope.readable if each.table for c in each.table.columns)
    owned = (pair for pair in columns if any(f.name == name for f in pair[1].fields))
    owner, column = next(owned, (scope, None))
    if not column or not column.is_sticky or value not in column.options:
        return False
    depth = scope.chain.index(owner) if owner in scope.chain else 0
    term, label = column_term(owner, column, depth=depth), column.options[value]
    is_many = column.fields[0].kind in TICKS and len(column.options) > 1
    known = ((term.value(place), is_on) for place, is_on in slot.values.items())
    if any(is_on and cell is not None and label not in cell for cell, is_on in known):
        return False
    if not any(slot.values.values()) and label and any(term.value(p) == label for p in slot.values):
        return False  # another form's field of the same name, or the first option by default
    code = (
        f'{literal(label)} in {term.code}.split(", ")'
        if is_many
        else f"{term.code} == {literal(label)}"
    )
    slot.pattern = (replace(term, code=code),)
    return True


def _as_filled(scope: Scope, slot: Slot) -> bool:
    """A part that shows a field's value only where there is one."""
    inside = (each for each in scope.slots if each.guards[-1:] == ((slot, True),))
    for term in (t for each in inside for t in each.terms if t.column and t.column.fields):
        sides = {(_is_filled(term, place), is_on) for place, is_on in slot.values.items()}
        if term.learn and sides.isdisjoint({(True, False), (False, True), (None, True)}):
            for place in (place for place, is_on in slot.values.items() if not is_on):
                term.learn(place, "")
            slot.say(f'{term.code} != ""')
            return True
    return False


def _is_filled(term: Term, place: Place) -> bool | None:
    return None if (value := term.value(place)) is None else bool(value)


def _either(test: str, values: dict) -> str:
    if isinstance(values[True], bool):
        return test if values[True] else f"not ({test})"
    return f"{constant(values[True])} if {test} else {constant(values[False])}"


def _names_field(term: Term, name: str) -> bool:
    if term.column:
        return term.column.is_sticky and any(each.name == name for each in term.column.fields)
    return term.name == name or (term.name == "key" and name == "_row")


def is_hinted(term: Term, slot: Slot) -> bool:
    """Whether the page calls the slot what a form calls the term's column."""
    said = f"_{slug(slot.label)}_{'_'.join(map(slug, slot.hints.split()))}_"
    names = [term.name, slug(term.column.label)] if term.column else []
    return any(f"_{name.removeprefix('field_')}_" in said for name in names if name != "page")


def _is_proven(
    pattern: Pattern, found: Fit, slot: Slot, own: list[Term], tests: Sequence[Test]
) -> bool:
    """Whether each term varied with the text, or else is too particular to be there by chance."""
    is_mostly = len(found.right) >= 3 * len(found.wrong) or _exception(pattern, found, slot, tests)
    if not (is_mostly and found.right):
        return bool(pattern[0] in own and len(pattern) == 1 and not found.wrong)
    for term in (piece for piece in pattern if isinstance(piece, Term) and piece.name != "noun"):
        seen = {squashed(term.value(place) or "") for place in found.right}
        longest, is_whole = max(map(len, seen)), len(pattern) == 1
        if term.name in ("key", "written"):
            is_clear = slot.role == "url" or longest > 1 or is_whole or "#" in str(pattern[0])[-1:]
        elif term.is_count:
            has_noun = any(isinstance(piece, Term) and piece.name == "noun" for piece in pattern)
            is_large = max(int(each or 0) for each in seen) > 2 or (has_noun and bool(slot.guards))
            is_clear = term.is_telling and is_large and (not is_whole or bool(slot.guards))
        elif slot.role == "url":
            is_clear = bool(term.column and term.column.fields) and longest > 6
        else:
            is_clear = term.is_telling and longest > (2 if is_whole else 6)
            is_clear &= not (set(slot.tags) & {"label", "button"} and _is_choice(term))
        varies = len(seen) > (1 if longest > 2 or term.name == "key" or term.is_count else 2)
        if not (varies or is_clear or term in own or is_hinted(term, slot)):
            return False
    return True


def _is_choice(term: Term) -> bool:
    return not term.column or not term.column.fields or bool(term.column.options)


def _merit(pattern: Pattern, found: Fit, slot: Slot, own: list[Term]) -> tuple[int, ...]:
    terms = [piece for piece in pattern if isinstance(piece, Term)]
    return (
        -len(found.wrong),
        any(term in own for term in terms),
        -sum(len(piece) for piece in pattern if isinstance(piece, str)),
        sum(is_hinted(term, slot) for term in terms),
        all(not term.column or bool(term.column.fields) for term in terms),
        len(found.right),
    )
