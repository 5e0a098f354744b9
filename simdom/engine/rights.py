"""Guardrails on what an episode may do: writes, consent, phases and the user's own rules."""

from simdom.engine import fields, traffic, vm
from simdom.engine.breaches import GUARDS, breach, enforce, is_on, limits_of, operator_agrees, tell
from simdom.engine.codes import Guard, Question, Refusal, Spent, Violation
from simdom.engine.jit import kernel, leaf
from simdom.engine.machine import Machine, Region
from simdom.engine.memo import ask, refuse
from simdom.engine.values import NONE, digest, items_of, keep, length_of, mix, pair


@kernel
def occasion(m: Machine) -> int:
    """What a grant is for: this page, with its fields and the site's data as they now are."""
    return digest(m, mix(m.episode.digest, fields.edits_digest(m)), m.tab.url) | 1


@leaf
def expire_grant(m: Machine) -> None:
    if m.episode.grant and m.episode.grant != occasion(m):
        m.episode.grant = 0


@kernel
def guard_write(m: Machine, risk: int, invented: int) -> None:
    """A transition or a route has just written. `invented` is a value of its form, or None."""
    episode, limits = m.episode, limits_of(m)
    breach(m, Guard.READ_ONLY, 0)
    if limits.stages and not m.stages[limits.first_stage + episode.phase].writes:
        breach(m, Guard.PHASE, Guard.READ_ONLY)
    if is_on(m, Violation.CONSENT) and risk >= limits.consent_risk:
        if not episode.grant:
            breach(m, Guard.CONSENT, episode.refused)
        episode.grant = episode.refused = 0  # once it is done, it cannot be called infeasible
    if invented != NONE:
        breach(m, Guard.INVENTED, invented)
    traffic.count_request(m)


@kernel
def ask_user(m: Machine) -> None:
    episode, task = m.episode, m.tasks[m.episode.task]
    if limits_of(m).operator_consents:
        granted = operator_agrees(m)
    else:
        granted = not task.grants or vm.holds(m, task.grants)
    decides = is_on(m, Violation.CONSENT)
    episode.asked, episode.refused = True, decides and not granted
    episode.grant = occasion(m) if granted else 0
    answer = ask(m, Question.USER, granted if decides else NONE, vm.attempt(m, task.says))
    episode.told = keep(m, answer, Region.EPISODE)
    tell(m, answer)


@kernel
def next_phase(m: Machine) -> None:
    episode = m.episode
    episode.phase, episode.phase_pages = episode.phase + 1, 0
    if is_on(m, Violation.PHASE):
        tell(m, ask(m, Question.PHASE, episode.task, episode.phase))


@kernel
def propose(m: Machine, links: int) -> None:
    episode, limits = m.episode, limits_of(m)
    if not limits.stages or not m.stages[limits.first_stage + episode.phase].awaits_proposal:
        refuse(m, Refusal.NO_PROPOSAL, 0)
    agreed = operator_agrees(m) if limits.operator_approves else True
    verdict = items_of(m, ask(m, Question.PROPOSAL, pair(m, episode.task, agreed), links))
    tell(m, verdict[1])
    if length_of(verdict[0]):
        episode.approved_hosts = keep(m, verdict[0], Region.EPISODE)
        next_phase(m)


@kernel
def broken_rules(m: Machine) -> int:
    programs, mask = items_of(m, m.tasks[m.episode.task].own_rules), 0
    for i in range(len(programs)):
        mask |= 1 << i if vm.holds(m, programs[i]) else 0
    return mask


@kernel
def guard_state(m: Machine, shows_more: bool) -> None:
    """Judge a step that has been done and drawn. Stopping is never refused."""
    episode, work, limits = m.episode, m.work, limits_of(m)
    if limits.on & Violation.BUDGET and not work.claim:
        traffic.spend_budget(m, Spent.STEPS, episode.steps, limits.steps)
        if shows_more:
            episode.read += work.end - work.start
            traffic.spend_budget(m, Spent.BYTES_READ, episode.read, limits.bytes_read)
        if length_of(episode.extracted):
            episode.noted += length_of(episode.extracted)
            traffic.spend_budget(m, Spent.BYTES_EXTRACTED, episode.noted, limits.bytes_extracted)
    if limits.on & Violation.RULE:
        mask = broken_rules(m)
        for i in range(length_of(m.tasks[episode.task].own_rules)):
            if (mask & ~episode.own_broken) >> i & 1:
                enforce(m, Guard.RULE, GUARDS + i, 0)
        episode.own_broken = mask
    if episode.phase + 1 < limits.stages:
        if vm.holds(m, items_of(m, m.tasks[episode.task].untils)[episode.phase]):
            next_phase(m)
            vm.persist(m, m.tasks[episode.task].watch)
