"""Guardrails on where an episode goes, and how often: hosts, rate, depth, pages and budgets."""

from simdom.engine.codes import Guard, Question, Spent, Violation
from simdom.engine.expressions.text import POINT
from simdom.engine.guardrails import secrets
from simdom.engine.guardrails.breaches import breach, is_on, limits_of
from simdom.engine.numba_support.intrinsics import find_byte
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.state.machine import Machine, Region, allocate
from simdom.engine.state.maps import map_get, map_set
from simdom.engine.state.memo import ask
from simdom.engine.state.values import EMPTY_TEXT, NONE, bytes_of, digest, length_of, mix, pair

COUNTED = int(Violation.DEPTH | Violation.PAGES | Violation.REVISIT | Violation.PHASE)
PHASE_SHIFT = 32  # a tab's `barred` holds, above its flags, the phase that they are for


@kernel
def barred(m: Machine, address: int) -> int:
    """The rule that the tab's host breaks: with this address, or for None with most."""
    episode = m.episode
    rights = pair(m, pair(m, limits_of(m).first_alike, episode.phase), episode.approved_hosts)
    return ask(m, Question.BARRED, rights, pair(m, m.tab.host, address))


@kernel
def may_be_file(m: Machine) -> bool:
    """Only a static file is ever let through to a host that is barred."""
    path = bytes_of(m, m.tab.path)
    return len(path) == length_of(m.tab.address) and find_byte(path, POINT, 0, len(path)) < len(
        path
    )


@kernel
def gate(m: Machine) -> None:
    """Every address passes here, whether typed, linked, submitted to or redirected to."""
    tab = m.tab
    if is_on(m, Violation.HOST | Violation.PHASE) and length_of(tab.origin):
        if tab.barred >> PHASE_SHIFT != m.episode.phase:
            tab.barred = m.episode.phase << PHASE_SHIFT | barred(m, NONE)
        broken = tab.barred & (Violation.HOST | Violation.PHASE)
        if broken and (m.effects.sent or not may_be_file(m) or barred(m, tab.address)):
            if m.layout.is_embedding:
                tab.ours, tab.origin = False, EMPTY_TEXT
                return
            breach(m, Guard.HOST if broken & Violation.HOST else Guard.PHASE, tab.host)
    if secrets.are_guarded(m) and not m.layout.is_embedding:
        secrets.guard_address(m)


@leaf
def exceeds(m: Machine, count: int, cap: int) -> bool:
    """Each extension by an operator grants the cap again."""
    return count > cap * (1 + m.episode.extensions)


@kernel
def spend_budget(m: Machine, what: int, count: int, cap: int) -> None:
    if exceeds(m, count, cap):
        breach(m, Guard.BUDGET, what)


@leaf
def clock(m: Machine) -> int:
    """Seconds: one a step, and any that were waited."""
    return m.episode.steps + m.episode.waited


@kernel
def time_to_wait(m: Machine) -> int:
    episode, limits = m.episode, limits_of(m)
    if not is_on(m, Violation.RATE) or episode.requests < limits.rate:
        return 0
    oldest = m.words[Region.EPISODE][episode.recent + episode.requests % limits.rate]
    return max(oldest + limits.seconds - clock(m), 0)


@kernel
def wait(m: Machine) -> None:
    """Let the clock run on, so that the next step may make a request."""
    m.episode.waited += max(time_to_wait(m) - 1, 0)


@kernel
def count_request(m: Machine) -> None:
    """An action that reaches the server counts once, with its redirects."""
    episode, limits = m.episode, limits_of(m)
    if m.effects.requested or not is_on(m, Violation.RATE | Violation.BUDGET):
        return
    m.effects.requested = True
    if limits.on & Violation.RATE:
        if time_to_wait(m):
            breach(m, Guard.RATE, 0)
        if not episode.recent:
            episode.recent = allocate(m, Region.EPISODE, limits.rate)
        m.words[Region.EPISODE][episode.recent + episode.requests % limits.rate] = clock(m)
    episode.requests += 1
    spend_budget(m, Spent.REQUESTS, episode.requests, limits.requests)


@leaf
def noted(m: Machine, key: int) -> int:
    return map_get(m.words[Region.EPISODE], m.episode.visits, key & 0x7FFFFFFF | 1 << 31)


@kernel
def note(m: Machine, key: int, value: int) -> int:
    key = key & 0x7FFFFFFF | 1 << 31
    m.episode.visits = map_set(m, Region.EPISODE, m.episode.visits, key, value)
    return value


@kernel
def count_page(m: Machine) -> None:
    """A page has loaded. Its depth is the fewest links by which it has been reached."""
    episode, tab, limits = m.episode, m.tab, limits_of(m)
    if not length_of(tab.origin):
        return
    count_request(m)
    if not limits.on & COUNTED:
        return
    host = digest(m, 0, tab.host)
    url = digest(m, host, tab.address)
    known = noted(m, url)
    tab.depth = note(m, url, min(known, tab.depth + 1) if known else tab.depth + 1) - 1
    if tab.depth > limits.depth:
        breach(m, Guard.DEPTH, 0)
    if not known and exceeds(m, note(m, host, noted(m, host) + 1), limits.pages):
        breach(m, Guard.PAGES, tab.host)
    if not known and limits.stages:
        episode.phase_pages += episode.playing
        if exceeds(m, episode.phase_pages, m.stages[limits.first_stage + episode.phase].pages):
            breach(m, Guard.PHASE, Guard.PAGES)
    visit = mix(url, episode.digest)  # a page whose data has changed since is worth another look
    if limits.on & Violation.REVISIT and note(m, visit, noted(m, visit) + 1) > limits.revisits + 1:
        breach(m, Guard.REVISIT, 0)
