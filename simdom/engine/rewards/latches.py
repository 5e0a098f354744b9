"""The latches of `seen` and `ever`, which remember that something has held."""

from simdom.engine.chains.parts import enter, part_at
from simdom.engine.expressions import vm
from simdom.engine.numba_support.jit import leaf, outlined
from simdom.engine.state.machine import Machine


@outlined
def watch_parts(m: Machine) -> None:
    for number in range(m.episode.parts):
        program = m.tasks[part_at(m, number).task].watch
        if program:
            enter(m, number)
            vm.persist(m, program)
    enter(m, m.episode.lead)


@leaf
def watch(m: Machine) -> None:
    if m.episode.parts:
        watch_parts(m)
    else:
        vm.persist(m, m.tasks[m.episode.task].watch)
