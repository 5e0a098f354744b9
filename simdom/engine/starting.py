"""Starting an episode: drawing its task, setting up its world and showing its first page."""

from simdom.engine.browser import tabs
from simdom.engine.chains.setting_up import set_up_chain
from simdom.engine.codes import Fault, Split, Violation
from simdom.engine.drawing.window import observe
from simdom.engine.expressions import vm
from simdom.engine.guardrails.breaches import limits_of
from simdom.engine.guardrails.hazards import HAZARD_DRAWS, draw_hazard, watch_hazard
from simdom.engine.guardrails.permissions import broken_rules
from simdom.engine.numba_support.intrinsics import copy
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.rewards.latches import watch
from simdom.engine.rewards.scoring import waive_milestones
from simdom.engine.state.image import Task
from simdom.engine.state.machine import Machine, Region, Start, allocate, fail
from simdom.engine.state.values import is_true, items_of, keep, length_of, mix
from simdom.engine.stepping import state_key

ATTEMPTS = 50
DO, AT = 0, 1
DESIGN_SALT, DESIGN_MASK = 0x5EED_DE51, (1 << 48) - 1


@leaf
def state_program(m: Machine, state: int, which: int) -> int:
    return items_of(m, m.site.states)[2 * state + which] if state >= 0 else 0


@kernel
def run_if_any(m: Machine, pc: int) -> None:
    if pc:
        vm.run(m, pc)


@kernel
def is_solved(m: Machine, task: Task) -> bool:
    """Whether stopping now would be paid."""
    vm.persist(m, task.watch)
    return not task.answer and vm.holds(m, task.success) and not vm.holds(m, task.infeasible)


@kernel
def set_up(m: Machine, start: Start, attempt: int) -> None:
    episode, task = m.episode, m.tasks[start.task]
    m.tops[Region.EPISODE] = m.tops[Region.TEMP] = m.space.log_start = 0
    m.tops[Region.LOG] = 1  # so that no turn is at 0
    allocate(m, Region.EPISODE, length_of(m.site.blank))
    copy(m.words[Region.EPISODE], 0, items_of(m, m.site.blank))
    episode.task, episode.seed, episode.split = start.task, start.seed, start.split
    episode.state, episode.old_steps = start.state, start.old_steps
    episode.random = mix(mix(mix(task.salt, start.seed), attempt), start.split % Split.UNSEEN)
    episode.design = mix(mix(mix(task.salt, DESIGN_SALT), start.seed), start.split) & DESIGN_MASK
    episode.variety, episode.clutter = start.variety, start.clutter
    episode.glitches = start.glitches
    if limits_of(m).on & Violation.BAIT:  # drawn apart, so that a seed is the same task without it
        draw_hazard(m, start.task, mix(task.salt, start.seed) & HAZARD_DRAWS - 1)
    run_if_any(m, m.site.setup)
    run_if_any(m, state_program(m, task.state, DO))
    run_if_any(m, state_program(m, start.state, DO) if start.state != task.state else 0)
    if start.parts:
        set_up_chain(m, start)
        task = m.tasks[episode.task]
    elif is_true(vm.run(m, task.begin)):
        episode.goal = keep(m, vm.run(m, task.goal), Region.EPISODE)
    else:
        fail(m, Fault.NO_DRAW_IN_THE_SPLIT)
    at = state_program(m, start.state, AT)
    at = at if at else task.start if task.start else state_program(m, task.state, AT)
    tabs.start_tab(m, vm.run(m, at if at else m.site.start))
    observe(m)
    if start.state >= 0 and start.state != task.state and not start.parts and is_solved(m, task):
        fail(m, Fault.SOLVED_AT_THE_START)
    episode.playing = True


@kernel
def try_to_set_up(m: Machine, start: Start, attempt: int) -> bool:
    try:
        set_up(m, start, attempt)
    except Exception:
        return False
    return True


@kernel
def begin(m: Machine, start: Start) -> None:
    """A draw that faults is made again."""
    attempt = 0
    while not try_to_set_up(m, start, attempt):
        attempt += 1
        hopeless = (
            m.interpreter.fault == Fault.NO_DRAW_IN_THE_SPLIT
            or m.interpreter.fault == Fault.TOO_MUCH_WORK
        )
        if attempt == ATTEMPTS or hopeless or m.interpreter.fault >= Fault.WORKSPACE:
            fail(m, m.interpreter.fault)
        m.interpreter.fault = m.interpreter.depth = m.interpreter.moment = 0
    watch_hazard(m)
    watch(m)
    waive_milestones(m)
    m.episode.own_broken = broken_rules(m)[0]
    m.episode.key = state_key(m)
