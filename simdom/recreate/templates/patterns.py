"""Explaining a text by the values that are known where it shows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product
from os.path import commonprefix
from typing import Any, NamedTuple

from simdom.recreate.evidence.names import plural, singular
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.slots import Pattern, Term

MOST_READINGS = 12
LONGEST_SEARCHED = 2000  # a longer text is explained only as a whole
_NOUN = re.compile(r" ([a-z]{3,})\b")


class Fit(NamedTuple):
    """`learnt` holds values of terms that were unknown until the pattern was laid on a text."""

    right: list[Any]
    wrong: list[Any]
    learnt: list[tuple[Term, Any, str]]


def squashed(text: str) -> str:
    return " ".join(text.split())


def _spans(text: str, value: str) -> Iterator[tuple[int, int]]:
    """Where the value stands as whole words, and not as a piece of a number or a date."""
    if squashed(text) == value:
        yield 0, len(text)
    elif len(text) < LONGEST_SEARCHED and value in text:
        start = r"(?<!\d)" if value.isdigit() else r"(?<![^\W_])"
        pattern = start + rf"(?<!\d[.:/,-](?=\d)){re.escape(value)}(?![^\W_])(?!(?<=\d)[.:/,-]\d)"
        yield from (found.span() for found in re.finditer(pattern, text))


def readings(text: str, place: Any, terms: Iterable[Term]) -> list[Pattern]:
    """Ways to write a text with terms, from the fullest to those with only one."""
    found: dict[tuple[int, int], list[Term]] = {}
    for term in terms:
        if value := squashed(term.value(place) or ""):
            for span in _spans(text, value):
                found.setdefault(span, []).append(term)
    chosen: list[tuple[int, int]] = []
    for start, end in sorted(found, key=lambda span: span[0] - span[1]):
        if all(end <= other[0] or start >= other[1] for other in chosen):
            chosen.append((start, end))
    chosen.sort()
    telling = [span for span in chosen if any(term.is_telling for term in found[span])]
    patterns = []
    for spans in (chosen, telling, *([span] for span in chosen[:4] if len(chosen) > 1)):
        for picked in (
            islice(product(*(found[span] for span in spans)), MOST_READINGS) if spans else ()
        ):
            pieces: list[str | Term] = []
            done = 0
            for (start, end), term in zip(spans, picked, strict=True):
                pieces += [text[done:start], term]
                done = end
            patterns.append(tuple(piece for piece in (*pieces, text[done:]) if piece))
    return list(dict.fromkeys(each for p in patterns for each in (_with_plurals(p, place), p)))


def _with_plurals(pattern: Pattern, place: Any) -> Pattern:
    """A noun after a count agrees with it."""
    pieces: list[str | Term] = []
    for before, piece in zip((None, *pattern), pattern, strict=False):
        found = _NOUN.match(piece) if isinstance(piece, str) else None
        if found and isinstance(before, Term) and before.is_count:
            is_one = before.value(place) == "1"
            one, many = (found[1], plural(found[1])) if is_one else (singular(found[1]), found[1])
            if one != many:
                pieces += [" ", _agreeing(before, one, many), found.string[found.end() :]]
                continue
        pieces.append(piece)
    return tuple(piece for piece in pieces if piece)


def _agreeing(count: Term, one: str, many: str) -> Term:
    code = f"{literal(one)} if {count.code} == 1 else {literal(many)}"
    return Term(code, lambda place: one if count.value(place) == "1" else many, "noun")


def fit(pattern: Pattern, texts: Mapping[Any, str], most_wrong: int) -> Fit | None:
    result = Fit([], [], [])
    for place, text in texts.items():
        values = [piece if isinstance(piece, str) else piece.value(place) for piece in pattern]
        if None not in values:
            is_right = squashed("".join(map(str, values))) == squashed(text)
            (result.right if is_right else result.wrong).append(place)
        elif (learnt := _solve(pattern, values, text)) is not None:
            result.learnt.extend((term, place, value) for term, value in learnt)
        else:
            result.wrong.append(place)
        if len(result.wrong) > most_wrong:
            return None
    return result


def _solve(pattern: Pattern, values: list[str | None], text: str) -> list[tuple[Term, str]] | None:
    unknown = [
        p for p, value in zip(pattern, values, strict=True) if value is None and isinstance(p, Term)
    ]
    if len(unknown) > 3 or not all(term.learn for term in unknown):
        return None
    expression = "".join("(.*?)" if value is None else re.escape(value) for value in values)
    found = (
        re.fullmatch(expression, text, re.DOTALL)
        if len(text) < LONGEST_SEARCHED or len(unknown) < 2
        else None
    )
    if not found:
        return None
    read = [
        term.format.read(shown) if shown else ""
        for term, shown in zip(unknown, found.groups(), strict=True)
    ]
    return None if None in read else list(zip(unknown, map(str, read), strict=True))


def affixes(texts: Iterable[str]) -> tuple[str, str]:
    """The whole words that all these texts start with, and those that they end with."""
    distinct = list(set(texts))
    if len(distinct) < 3 or not all(distinct):
        return "", ""
    start = commonprefix(distinct)
    start = start[: start.rfind(" ") + 1]
    end = commonprefix([text[len(start) :][::-1] for text in distinct])
    return start, end[: end.rfind(" ") + 1][::-1]
