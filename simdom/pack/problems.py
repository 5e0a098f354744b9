"""Mistakes in a pack: where each is, its cause and a way out."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pydantic import ValidationError


class Problem(NamedTuple):
    """`line` is 0 where the file has no lines, or the problem is with all of it."""

    file: str
    line: int
    cause: str
    suggestion: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.cause}; {self.suggestion}"


class Mistake(Exception):
    """A problem whose place only the caller knows."""

    def __init__(self, cause: str, suggestion: str) -> None:
        super().__init__(cause, suggestion)
        self.cause = cause
        self.suggestion = suggestion

    def __str__(self) -> str:
        return f"{self.cause}; {self.suggestion}"

    def at(self, file: str, line: int) -> Problem:
        return Problem(file, line, self.cause, self.suggestion)


class PackError(ValueError):
    """A pack cannot be used. `problems` holds every mistake found, in file order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def first_problem(error: "ValidationError") -> str:
    """One line, without the input, which may be huge."""
    first = error.errors()[0]
    place, cause = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    return f"{place}: {cause}" if place else cause


def suggest(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Name the choice nearest to a misspelt word, or else give `otherwise` or list the choices."""
    known = sorted(choices)
    if close := get_close_matches(word, known, n=1):
        return f"did you mean {close[0]!r}?"
    if otherwise or not known:
        return otherwise or "none is defined"
    return "use one of " + ", ".join(known[:12]) + (", ..." if len(known) > 12 else "")
