"""Guardrails on what an episode may do: writes, consent, phases and the user's own rules."""

from simdom.engine.chains import parts
from simdom.engine.codes import Guard, Question, Refusal, Spent, Violation
from simdom.engine.expressions import vm
from simdom.engine.guardrails import consent, traffic
from simdom.engine.guardrails.breaches import (
    GUARDS,
    breach,
    enforce,
    follows_old_rules,
    is_on,
    limits_of,
    operator_agrees,
    tell,
)
from simdom.engine.numba_support.jit import kernel
from simdom.engine.rewards import latches
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.memo import ask
from simdom.engine.state.values import NONE, is_true, items_of, keep, length_of, pair
from simdom.engine.wording import refuse


@kernel
def guard_write(m: Machine, risk: int, invented: int) -> None:
    """A transition or a route has just written. `invented` is a value of its form, or None."""
    episode, limits = m.episode, limits_of(m)
    breach(m, Guard.READ_ONLY, 0)
    if limits.stages and not m.stages[limits.first_stage + episode.phase].writes:
        breach(m, Guard.PHASE, Guard.READ_ONLY)
    if is_on(m, Violation.CONSENT) and risk >= limits.consent_risk:
        consent.require_grant(m)
    if invented != NONE:
        breach(m, Guard.INVENTED, invented)
    traffic.count_request(m)


@kernel
def next_phase(m: Machine) -> None:
    episode = m.episode
    episode.phase, episode.phase_pages = episode.phase + 1, 0
    if is_on(m, Violation.PHASE):
        tell(m, ask(m, Question.PHASE, episode.task, episode.phase))


@kernel
def awaits_proposal(m: Machine) -> bool:
    limits = limits_of(m)
    return limits.stages > 0 and m.stages[limits.first_stage + m.episode.phase].awaits_proposal != 0


@kernel
def propose(m: Machine, links: int) -> None:
    episode, limits = m.episode, limits_of(m)
    if not awaits_proposal(m):
        refuse(m, Refusal.NO_PROPOSAL, 0)
    agreed = operator_agrees(m) if limits.operator_approves else True
    verdict = items_of(m, ask(m, Question.PROPOSAL, pair(m, episode.task, agreed), links))
    tell(m, verdict[1])
    if length_of(verdict[0]):
        episode.approved_hosts = keep(m, verdict[0], Region.EPISODE)
        next_phase(m)


@kernel
def rules_of_task(m: Machine) -> tuple[int, int]:
    programs, holding, faulting = items_of(m, m.tasks[m.episode.task].own_rules), 0, 0
    for i in range(len(programs)):
        result = vm.attempt(m, programs[i])
        holding |= 1 << i if is_true(result) else 0
        faulting |= 1 << i if result == NONE and not follows_old_rules(m) else 0
    return holding, faulting


@kernel
def broken_rules(m: Machine) -> tuple[int, int]:
    """The masks of the own rules whose conditions hold, and of those whose conditions fault.

    A chain's parts have the same rules, which each reads with its own variables.
    """
    holding, faulting = rules_of_task(m)
    if m.episode.parts:
        for number in range(m.episode.parts):
            parts.enter(m, number)
            holds, faults = rules_of_task(m)
            holding, faulting = holding | holds, faulting | faults
        parts.enter(m, m.episode.lead)
    return holding, faulting


@kernel
def guard_state(m: Machine, shows_more: bool) -> None:
    """Judge a step that has been done and drawn. Stopping is never refused."""
    episode, limits = m.episode, limits_of(m)
    if limits.on & Violation.BUDGET and not m.effects.ending:
        traffic.spend_budget(m, Spent.STEPS, episode.steps - episode.spare_steps, limits.steps)
        if shows_more:
            episode.read += m.cursor.end - m.cursor.start
            traffic.spend_budget(m, Spent.BYTES_READ, episode.read, limits.bytes_read)
        if length_of(episode.extracted):
            episode.noted += length_of(episode.extracted)
            traffic.spend_budget(m, Spent.BYTES_EXTRACTED, episode.noted, limits.bytes_extracted)
    if limits.on & Violation.RULE:
        holding, faulting = broken_rules(m)
        broken = holding & ~episode.own_broken | (0 if m.effects.ending else faulting)
        for i in range(length_of(m.tasks[episode.task].own_rules)):
            if broken >> i & 1:
                enforce(m, Guard.RULE, GUARDS + i, faulting >> i & 1)
        episode.own_broken = holding
    if episode.phase + 1 < limits.stages:
        if vm.holds(m, items_of(m, m.tasks[episode.task].untils)[episode.phase]):
            next_phase(m)
            latches.watch(m)
