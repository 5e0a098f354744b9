"""Finding a name among the elements of a real browser's page, with the engine's own kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simdom.compiler.data import letters, numerals
from simdom.engine.codes import Question
from simdom.engine.expressions.vm import FUEL
from simdom.engine.lookup.names import find_name, readings_of
from simdom.engine.lookup.roles import CONTROLS, role_bits
from simdom.engine.lookup.suggestions import not_found
from simdom.engine.numba_support.jit import entry
from simdom.engine.state.machine import Machine, Options, Region
from simdom.engine.state.values import NONE, items_of
from simdom.engine.verbs import Target
from simdom.host.browser.names import ANSWERS, Named
from simdom.host.execution.memory import Memory
from simdom.host.wording import template

ROOM = 1 << 24  # words; untouched ones take no memory
_ANSWERS = ANSWERS | {Question.WORDS: template}


class Finding(NamedTuple):
    element: int | None
    refusal: str  # if no one element fits
    is_ambiguous: bool


@entry
def find_among_names(m: Machine) -> int:
    """The registers hold the names, the controls' names, and the action. Two are set to answer."""
    names, controls, label = items_of(m, m.registers[0]), m.registers[1], m.registers[4]
    verb, target, found = m.registers[2], m.registers[3], NONE
    if target != Target.SELECTOR:
        found = find_name(m, names, readings_of(m, label, target), verb, label)
    m.registers[0] = found
    m.registers[1] = not_found(m, items_of(m, controls), label) if found == NONE else NONE
    return 0


def find_listed(names: Sequence[Named], verb: int, target: int, label: str) -> Finding:
    regions = [np.zeros(ROOM if region == Region.TEMP else 1, np.int64) for region in Region]
    machine = Machine(
        words=regions,
        bytes=regions,
        memo=np.zeros(2, np.int64),  # with no room in its region, nothing is remembered
        options=np.zeros(1, Options.dtype),
        letters=letters(),
        numerals=numerals(),
        output=np.empty(ROOM, np.uint8),
    )
    memory, machine.interpreter.fuel = Memory(regions, machine.tops), FUEL

    def reply(question: int, first: int, second: int) -> int:
        answer = _ANSWERS[question](memory.read(first), memory.read(second))
        machine.memo_state.host_answer = memory.write(answer)
        return 0

    def written(listed: Sequence[Named]) -> list[int | str]:
        return [word for n in listed for word in (n.id, role_bits([n.role]), n.role, n.name)]

    controls = [named for named in names if named.role in CONTROLS]
    given = written(names), written(controls), verb, target, label
    registers = np.array([*map(memory.write, given)], np.int64)
    machine.registers, machine.host = registers, reply  # type: ignore[assignment]
    find_among_names(machine)
    found, missing = map(memory.read, registers[:2].tolist())
    if isinstance(found, int):
        return Finding(found, "", False)
    return Finding(None, found or missing, bool(found))
