"""The actions that a page offers, as the engine lists them."""

from itertools import repeat
from typing import NamedTuple

from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Verb

_VERBS = {str(verb.value): verb.name.lower() for verb in Verb}


class AvailableAction(NamedTuple):
    verb: str
    element: int
    selector: str
    description: str


def read_offers(text: str) -> list[AvailableAction]:
    lines = text.split("\n") if text else []
    verbs, elements = map(_VERBS.get, lines[::4]), map(ElementId, lines[1::4])
    rows = zip(verbs, elements, lines[2::4], lines[3::4], strict=True)
    return list(map(tuple.__new__, repeat(AvailableAction), rows))  # type: ignore[arg-type]
