"""Reading a last message: what the reader is told of a pack, and then the comparison."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from simdom import claims
from simdom.compiler.image import Image
from simdom.host.tables import Tables


def texts_in(cells: Iterable[Any]) -> Iterator[str]:
    for cell in cells:
        if isinstance(cell, list):
            yield from texts_in(cell)
        elif isinstance(cell, str) and cell:
            yield cell


class MessageReader:
    """One pack's, shared by its threads. A column is indexed when a message first needs it."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self._known: dict[tuple, claims.KnownValues] = {}

    @cached_property
    def currencies(self) -> frozenset[str]:
        return claims.currencies_in(self.image.settings["printed_values"])

    def _known_values(self, task: int) -> list[claims.KnownValues]:
        info = self.image.tasks[task]
        key = (*map(tuple, info.answer_columns), *info.answer_literals)
        if key and key not in self._known:
            tables = Tables(self.image)
            cells = [cell for column in info.answer_columns for cell in tables.distinct(*column)]
            self._known[key] = claims.KnownValues(texts_in([*cells, *info.answer_literals]))
        return [self._known[key]] if key else []

    def context(self, task: int, goal: str, own: list | None) -> claims.Context:
        """`own` is what the task's `context` program gave."""
        unit, written = own or ("", [])
        known = self._known_values(task)
        known += [claims.KnownValues(texts_in(written))] if written else []
        answer_type = self.image.tasks[task].answer_type
        return claims.Context(goal, answer_type, unit, self.currencies, known)

    def judge(self, asked: list, given: list) -> tuple[int, bool]:
        """The message's Claim, which is read blind, and then whether it is the right answer."""
        (((task, parts), goal), own), ((message, declining), expected) = asked, given
        context = self.context(task, goal, own)
        claim = claims.read_report(message, parts, context, bool(declining))
        has_both = claim.stance == claims.Stance.VALUE and expected is not None
        return claim.stance, has_both and claims.agrees(claim, context, expected)
