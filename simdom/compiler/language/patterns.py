"""Regular expressions on RE2, whose time is linear in whatever a policy types."""

import re
from functools import lru_cache
from typing import Any

import re2

from simdom.engine.expressions.characters import RUN_SHIFT

_OPTIONS = re2.Options()
_OPTIONS.log_errors = False
_LOOKAHEAD = re.compile(r"\^?\(\?([=!])((?:\\.|\[(?:\\.|[^\]\\])*\]|[^()\\\[])*)\)")
_TOKEN = re.compile(
    r"""(?P<atom> \[\^?+\]?+(?:\\.|[^\[\]\\])*\] | \\[dDsSwWnt] | \\[^\w] | [^\\\[(){}|^$*+?] )
    | (?P<repeat> [*+] | \{(?P<least>\d+)(?:,(?P<most>\d*))?\} )
    | \((?:\?[:=!]|(?!\?)) | [)|^$?]""",
    re.VERBOSE | re.DOTALL,
)
_ASCII = range(128)


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> tuple[list[tuple[Any, bool]], Any]:
    """RE2 has no lookahead, so those that open a pattern, as in password rules, are taken apart."""
    lookaheads = []
    while found := _LOOKAHEAD.match(pattern):
        lookaheads.append((re2.compile(found[2], _OPTIONS), found[1] == "="))
        pattern = pattern[found.end() :]
    return lookaheads, re2.compile(pattern, _OPTIONS)


def pattern_problem(pattern: str) -> str:
    try:
        _compiled(pattern)
    except re2.error as error:
        return str(error.args[0], "utf-8", "replace")
    return ""


def matches(pattern: str, text: str) -> bool:
    lookaheads, rest = _compiled(pattern)
    data = text.encode()  # RE2 is twice as quick when it need not count characters
    looks_right = all(bool(ahead.match(data)) == wanted for ahead, wanted in lookaheads)
    return looks_right and bool(rest.fullmatch(data))


def verdict(pattern: str, text: str) -> bool | None:
    """None if the pattern cannot be used."""
    return None if pattern_problem(pattern) else matches(pattern, text)


def _atoms(pattern: str) -> tuple[list[tuple[str, int]], bool] | None:
    """What matches one character, with its largest count, and whether any group repeats.

    None for a pattern with flags or rare escapes.
    """
    tokens, atoms, repeats_group = list(_TOKEN.finditer(pattern)), list[tuple[str, int]](), False
    if "".join(token[0] for token in tokens) != pattern:
        return None
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token["atom"]:
            atoms.append((token[0], 1))
        elif token["repeat"] and before and before["atom"]:
            atoms[-1] = before[0], max(1, int(token["most"] or token["least"] or 1))
        elif token["repeat"]:
            repeats_group = True
    return atoms, repeats_group


@lru_cache(maxsize=1024)
def classes(pattern: str) -> list[int]:
    """For each character of ASCII, the stand-in for all that the pattern treats alike.

    Above it is a length past which it treats all runs of them alike too, or 0. In a run that is
    longer than its atoms' counts added up, some atom repeats freely, and can take more or fewer.
    """
    found = None if pattern_problem(pattern) else _atoms(pattern)
    if not found:
        return []
    atoms, repeats_group = found
    fits = [tuple(matches(atom, chr(point)) for atom, _ in atoms) for point in _ASCII]
    stand_ins = dict(zip(fits, _ASCII, strict=True))
    longest = (1 + sum(n for (_, n), fit in zip(atoms, own, strict=True) if fit) for own in fits)
    runs = [0 if repeats_group else run for run in longest]
    return [run << RUN_SHIFT | stand_ins[own] for run, own in zip(runs, fits, strict=True)]
