"""The ways to read a text as fixed words and the values of terms."""

import re
from collections import defaultdict
from collections.abc import Iterator, MutableMapping
from itertools import islice, product
from typing import NamedTuple
from urllib.parse import quote

from simdom.recreate.entities.formats import formats_for
from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.mentions import is_telling, place_of, squeezed
from simdom.recreate.singlepage.model import Hole, Wording

MOST_READ, MOST_READINGS = 10, 24  # texts of one part that are read, and ways to read each
LONGEST_FORMATTED = 60
_DAY = re.compile(r"\d{4}-\d\d-\d\d[T ]")
_CASES = {"{}.title()": str.title, "{}.capitalize()": str.capitalize}


class Term(NamedTuple):
    """Of two terms with one value, that of the lower `rank` is the likelier."""

    value: str
    rank: float


Terms = MutableMapping[str, Term]


def expression(wording: Wording) -> str:
    codes = (
        quoted(piece)
        if isinstance(piece, str)
        else f"str({piece.code})"
        if _is_count(piece)
        else piece.code
        for piece in wording
    )
    return " + ".join(codes) or '""'


def _is_count(hole: Hole) -> bool:
    return (
        hole.code.startswith("len(")
        or hole.code.endswith(("_start", "_end", "_ticked"))
        and "." not in hole.code
    )


def readings(text: str, terms: Terms, is_url: bool = False) -> Iterator[Wording]:
    """Ways to put the text together from terms: the longest values first, and then with fewer."""
    found: dict[str, list[str]] = defaultdict(list)
    for code, term in terms.items():
        value = quote(term.value, "") if is_url and term.value != text else term.value
        if place_of(value, text) >= 0:
            found[value].append(code)
    cuts = []
    for values in (found, filter(is_telling, found)):
        pieces: list[str | tuple[str, ...]] = [text]
        for value in sorted(values, key=len, reverse=True):
            codes = tuple(sorted(found[value], key=lambda code: terms[code].rank)[:4])
            pieces = [new for piece in pieces for new in _cut(piece, value, codes)]
        cuts.append(tuple(pieces))
    for cut in dict.fromkeys(cuts):
        choices: list[list[str | Hole]] = [
            [p] if isinstance(p, str) else [*map(Hole, p[1:]), p[0]] for p in cut
        ]
        yield from map(_joined, islice(product(*choices), MOST_READINGS))


def _cut(
    piece: str | tuple[str, ...], value: str, codes: tuple[str, ...]
) -> list[str | tuple[str, ...]]:
    if not isinstance(piece, str) or (at := place_of(value, piece)) < 0:
        return [piece] if piece else []
    rest = _cut(piece[at + len(value) :], value, codes)
    return [*[piece[:at]] * bool(at), (value, *codes), *rest]


def _joined(pieces: tuple[str | Hole, ...]) -> Wording:
    result: list[str | Hole] = []
    for piece in pieces:
        if isinstance(piece, str) and result and isinstance(result[-1], str):
            result[-1] += piece
        else:
            result.append(piece)
    return tuple(result)


def spelt_out(wording: Wording, terms: Terms, is_url: bool) -> str | None:
    values = []
    for number, piece in enumerate(wording):
        try:
            value = terms[piece.code].value if isinstance(piece, Hole) else piece
        except KeyError:
            return None
        values.append(quote(value, "") if is_url and number and isinstance(piece, Hole) else value)
    return squeezed("".join(values))


def formatted(code: str, value: str, rank: float) -> Terms:
    value = squeezed(value)
    terms = {code: Term(value, rank)}
    if not value or len(value) > LONGEST_FORMATTED:
        return terms
    code, value = (f"{code}[:10]", value[:10]) if _DAY.match(value) else (code, value)
    formats = {each.code: each.show for each in formats_for([value], {})} | _CASES
    for spelt, show in formats.items():
        terms.setdefault(spelt.replace("{}", code), Term(show(value), rank + 0.5))
    return terms
