"""A cell as recorded posts left it, in terms of what those posts sent."""

import re
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from simdom.recreate.entities.parameters import IDENTIFIER
from simdom.recreate.entities.tables import Column
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.codes import literal
from simdom.recreate.output.datafiles import stored
from simdom.recreate.templates.patterns import fit, readings
from simdom.recreate.templates.slots import Term, constant, expression, operand

SHORT_TEXT = 12  # in which even a digit is taken to be what was typed
_NUMBER = re.compile(r"\d{1,9}")


class Code(NamedTuple):
    """An expression, and the terms that it reads."""

    text: str
    terms: tuple[Term, ...] = ()


def _pattern(seen: dict[Post, str], terms: list[Term]) -> Code | None:
    """The one that fits most of them, unless it is only one of several that do as well."""
    fits = []
    for post, value in list(seen.items())[:3]:
        is_marked = value.startswith(("/", "#", "http")) or "#" in value
        clear = [
            term
            for term in terms
            if len(own := term.value(post) or "") > 2
            or own == value
            or (is_marked if term.name == "key" else term.is_telling and len(value) < SHORT_TEXT)
        ]
        for pattern in readings(value, post, clear):
            found = fit(pattern, seen, len(seen))
            fits.append((len(found.right) if found else 0, pattern))
    right, best = max(fits, key=lambda pair: pair[0], default=(0, ()))
    if not right or right < max(Counter(seen.values()).values()):
        return None
    return Code(expression(best), tuple(piece for piece in best if isinstance(piece, Term)))


def by_post(codes: dict[Post, str], terms: list[Term]) -> str:
    """Where posts differed, the choice or the empty field that tells them apart decides."""
    usual = Counter(codes.values()).most_common(1)[0][0]
    for term in terms if len(set(codes.values())) > 1 else ():
        if IDENTIFIER.fullmatch(term.name):
            continue
        is_choice = not term.is_telling and term.name != "key"
        seen: dict[Any, set[str]] = defaultdict(set)
        for post, code in codes.items():
            seen[term.value(post) if is_choice else bool(term.value(post))].add(code)
        if all(len(own) == 1 for own in seen.values()):
            cases = {value: own.pop() for value, own in seen.items()}
            if not is_choice:
                return f"{operand(cases[True])} if {term.code} else {cases[False]}"
            others = ((value, code) for value, code in cases.items() if code != usual)
            return (
                "".join(
                    f"{operand(c)} if {term.code} == {literal(v or '')} else " for v, c in others
                )
                + usual
            )
    return usual


def code_for(column: Column, seen: dict[Post, Any], terms: list[Term]) -> Code:
    if not seen:
        return Code(constant(stored(column, None)))
    if column.type.startswith("list["):
        post, items = next(iter(seen.items()))
        codes = (_pattern({post: item}, terms) or Code(literal(item)) for item in items)
        return Code(f"[{', '.join(code.text for code in codes)}]")
    if column.type == "text" and (code := _pattern(seen, terms)):
        return code
    return Code(by_post({post: constant(value) for post, value in seen.items()}, terms))


def step_between(changes: dict[Post, tuple[Any, Any]], terms: list[Term]) -> str:
    """What each post added to a count, if that is all it did: one, or a number that it sent."""
    steps = {}
    for post, pair in changes.items():
        found = [_NUMBER.search(text) if isinstance(text, str) else None for text in pair]
        if not (found[0] and found[1]) or re.search(r"\d[:/.-]\d|\bago\b", pair[0]):
            return ""
        if pair[0][: found[0].start()] != pair[1][: found[1].start()]:
            return ""
        steps[post] = int(found[1][0]) - int(found[0][0])
    if set(steps.values()) in ({1}, {-1}):
        return str(steps.popitem()[1])
    for term, sign in ((term, sign) for term in terms for sign in (1, -1)):
        if all(term.value(post) == str(step * sign) for post, step in steps.items()):
            return f"{'-' * (sign < 0)}(int({term.code}) or 0)"
    return ""
