"""YAML values as their author wrote them, each with its place.

A scalar stays text until a model says what it is, so `no`, `007` and `0.10` lose nothing.
"""

from __future__ import annotations

from typing import Any, Self

from simdom.pack.problems import Mistake


class Written:
    file: str
    line: int
    source: str = ""  # the text of a collection written in brackets

    def at(self, other: Written) -> Self:
        self.file, self.line = other.file, other.line
        return self


class Scalar(Written, str):
    plain: bool = False  # with no quotes, and not a block
    comment: str = ""  # what follows on the line, if it starts like `#word`
    alone: bool = False  # a key in braces with no colon after it

    @property
    def null(self) -> bool:
        return self.plain and not self.comment and self in ("", "~", "null", "Null", "NULL")

    def whole(self) -> str:
        """Give the text, unless YAML took what looks like the rest of it for a comment."""
        if self.comment:
            meant = f"{self} {self.comment}".strip()
            raise Mistake(
                f"YAML takes {self.comment!r} for a comment",
                f"write {meant!r} in quotes, or put a space after the # of a comment",
            )
        return str(self)


class Items(Written, list[Any]):
    pass


class Section(Written, dict[str, Any]):
    """A mapping. Its keys are Scalars."""


class Unreadable(Written):
    """Stands for a value that YAML could parse, but not as its author meant."""

    def __init__(self, mistake: Mistake) -> None:
        self.mistake = mistake


def is_null(value: object) -> bool:
    return value is None or isinstance(value, Scalar) and value.null
