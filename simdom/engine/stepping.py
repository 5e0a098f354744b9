"""One step of one episode: do it or undo it, then judge it."""

from simdom.engine.browser import glitches, tabs
from simdom.engine.browser.fields import edits_digest
from simdom.engine.browser.frames import frames_digest
from simdom.engine.browser.perform import LoggedAction, perform, to_owner
from simdom.engine.codes import Command, End, Fault, Guard, Question, Refusal, Response, Violation
from simdom.engine.drawing.window import observe
from simdom.engine.expressions import vm
from simdom.engine.guardrails import consent, drift
from simdom.engine.guardrails.breaches import breach, follows_old_rules, is_on, limits_of
from simdom.engine.guardrails.hazards import watch_hazard
from simdom.engine.guardrails.permissions import guard_state
from simdom.engine.guardrails.seen_pages import keep_page
from simdom.engine.guardrails.traffic import time_to_wait, wait
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Record
from simdom.engine.rewards.latches import watch
from simdom.engine.rewards.scoring import score
from simdom.engine.state.element_ids import ID_SPAN, frame_of
from simdom.engine.state.machine import Machine, Region, Result, allocate, fail
from simdom.engine.state.memo import ask
from simdom.engine.state.storage import fetch, stored
from simdom.engine.state.text_buffers import set_error
from simdom.engine.state.values import (
    EMPTY_TEXT,
    LIMIT,
    digest,
    items_of,
    keep,
    length_of,
    mix,
    new_list,
    text_from,
)
from simdom.engine.verbs import Target, Verb
from simdom.engine.wording import refuse

LOOP_MEMORY = 64  # steps
ACTION_WORDS = LoggedAction.words


class Turn(Record):
    """One entry of an episode's log, which is all that a snapshot needs."""

    earlier: int
    command: int
    actions: int
    state: int  # the key of the state that it began in
    situation: int  # a hash of the state and of what was done in it; 0 if that was refused


TURN_WORDS = Turn.words


@leaf
def turn_at(m: Machine, offset: int) -> Turn:
    """An earlier turn, where it is stored."""
    return Turn(stored(m, m.space.episode), offset)


@kernel
def read_actions(m: Machine, row: int) -> int:
    first, count = m.action_starts[row], m.action_starts[row + 1] - m.action_starts[row]
    actions = new_list(m, count * ACTION_WORDS)
    for i in range(count):
        parsed, action = m.actions[first + i], LoggedAction(items_of(m, actions), i * ACTION_WORDS)
        action.verb, action.target = parsed.verb, parsed.target
        action.element = min(max(parsed.element, -LIMIT), LIMIT)
        action.number = min(max(parsed.number, -LIMIT), LIMIT)
        action.label = reply_text(m, parsed.label_start, parsed.label_end)
        action.text = reply_text(m, parsed.text_start, parsed.text_end)
        if m.options.has_text_ids and action.element >= ID_SPAN:
            to_owner(m, action)
    return actions


@leaf
def reply_text(m: Machine, start: int, end: int) -> int:
    return text_from(m, part(m.replies, start, end - start)) if start < end else EMPTY_TEXT


@kernel
def state_key(m: Machine) -> int:
    """A hash of all that decides what the site does next, but for its history and other tabs."""
    episode, tab, words = m.episode, m.tab, m.words[Region.EPISODE]
    key = digest(m, mix(m.tasks[episode.task].salt, episode.seed) ^ episode.digest, tab.url)
    if episode.parts:
        key = mix(mix(key, episode.chain), episode.chain_rest)
    for i in range(m.site.page_variables, m.site.task_variables):
        key = digest(m, key, words[i])
    key ^= edits_digest(m) ^ frames_digest(m)
    key = mix(key, (tab.focus & 0xFFFFFFFF) << 24 | tab.scroll & 0xFFFFFF)
    flags = (tab.selected >= 0) + 2 * (tab.expanded >= 0) + 4 * (tab.alerted >= 0)
    if episode.glitches:
        key = mix(key, episode.struck << 8 | tab.late << 1 | glitches.is_interrupted(m))
    flags += 8 * (episode.grant != 0) + 16 * episode.asked
    return mix(
        key, episode.phase << 32 | length_of(episode.tabs) << 16 | episode.active << 8 | flags
    )


@kernel
def log_turn(m: Machine, command: int, actions: int, state: int, situation: int) -> None:
    offset = allocate(m, Region.LOG, TURN_WORDS)
    turn = Turn(m.words[Region.LOG], offset)
    turn.earlier, turn.command, turn.situation = m.episode.log, command, situation
    turn.state = state
    turn.actions, m.episode.log = keep(m, actions, Region.LOG), offset


@kernel
def times_done(m: Machine, situation: int) -> int:
    """How often the same was done in the same state before."""
    offset, repeats = m.episode.log, 0
    for _ in range(LOOP_MEMORY):
        if not offset:
            break
        repeats += turn_at(m, offset).situation == situation
        offset = turn_at(m, offset).earlier
    return repeats


@kernel
def began_in_new_state(m: Machine, turn: Turn) -> bool:
    offset = turn.earlier
    for _ in range(LOOP_MEMORY):
        if not offset:
            break
        if turn_at(m, offset).state == turn.state:
            return False
        offset = turn_at(m, offset).earlier
    return True


@kernel
def times_in_vain(m: Machine, situation: int) -> int:
    """As `times_done`, but only since some other action last led to a new state."""
    offset, repeats = m.episode.log, 0
    for _ in range(LOOP_MEMORY):
        if not offset:
            break
        turn = turn_at(m, offset)
        repeats += turn.situation == situation
        offset = turn.earlier
        if offset and turn_at(m, offset).situation != situation and began_in_new_state(m, turn):
            break
    return repeats


@kernel
def open_turn(m: Machine) -> None:
    episode = m.episode
    episode.steps += m.batch.command == Command.STEP
    episode.extensions += m.batch.command == Command.EXTEND
    episode.error = episode.message = episode.extracted = EMPTY_TEXT
    m.guard.approved = 0 if m.batch.command == Command.STEP else episode.approved
    if m.batch.command == Command.APPROVE or m.batch.command == Command.EXTEND:
        m.guard.approved |= episode.waiting
    episode.paused = False


@leaf
def is_idle(m: Machine, action: LoggedAction) -> bool:
    """WebArena has no noop, and scrolls up instead."""
    return action.verb == Verb.NOOP or (
        action.verb == Verb.SCROLL and action.number < 0 and m.tab.scroll == 0
    )


@kernel
def do_action(m: Machine, action: LoggedAction) -> None:
    m.effects.requested = m.effects.sent = m.guard.confirming = 0
    m.effects.pressed = -1
    consent.expire_grant(m)
    if is_idle(m, action):
        wait(m)
    if is_on(m, Violation.INVENTED) and not m.episode.seen_pages:
        keep_page(m)  # the first, which was laid out before play began
    active, open_tabs = m.episode.active, length_of(m.episode.tabs)
    perform(m, action)
    if m.options.keeps_tab and length_of(m.episode.tabs) > open_tabs:
        tabs.stay_on(m, m.episode.active if action.verb == Verb.NEW_TAB else active)
    consent.carry_grant(m)


@kernel
def do_actions(m: Machine, actions: int, repeats: int) -> None:
    scroll, requests = m.tab.scroll, m.episode.requests
    document, documents, next_id = m.tab.document, m.episode.documents, m.tab.next_id
    for i in range(0, length_of(actions), ACTION_WORDS):
        action = LoggedAction(items_of(m, actions), i)
        if m.effects.ending:
            break
        if i and action.target == Target.ID and not follows_old_rules(m):
            is_new = m.episode.documents != documents
            is_new = is_new if frame_of(action.element) else action.element >= next_id
            if is_new or m.tab.document != document:
                refuse(m, Refusal.UNSEEN_ID, 0)
        do_action(m, action)
    if m.tab.late and not m.episode.is_served and not m.effects.ending:  # or it would be seen
        glitches.let_time_pass(m)
    observe(m)
    watch_hazard(m)
    watch(m)
    guard_state(m, m.tab.scroll != scroll or m.episode.requests != requests)
    if repeats + 1 >= limits_of(m).repeats:
        breach(m, Guard.LOOP, 0)
    drift.guard_drift(m)


@kernel
def try_actions(m: Machine, actions: int, repeats: int) -> bool:
    try:
        do_actions(m, actions, repeats)
    except Exception:
        return False
    return True


@kernel
def worded(m: Machine, refusal: int) -> int:
    return keep(m, ask(m, Question.WORDS, refusal, 0), Region.EPISODE)


@kernel
def try_to_wait(m: Machine) -> bool:
    try:
        glitches.let_time_pass(m)
        observe(m)
        vm.persist(m, m.tasks[m.episode.task].watch)
    except Exception:
        return False
    return True


@kernel
def undo(m: Machine, number: int) -> float:
    """Put the episode back as it was, and say why. Gives the penalty."""
    episode, fault = m.episode, m.interpreter.fault
    if fault >= Fault.WORKSPACE:
        fail(m, fault)
    if fault != Fault.REFUSED and fault != Fault.GUARDED:
        vm.note_fault(m)
    m.interpreter.fault = m.interpreter.depth = m.interpreter.moment = m.effects.ending = (
        m.effects.wrote
    ) = m.effects.complained = 0
    fetch(m, number)
    open_turn(m)
    # Late content comes after a refused reply too, which may well have been meant for it.
    if m.tab.late and fault == Fault.REFUSED and not episode.is_served and not try_to_wait(m):
        if m.interpreter.fault >= Fault.WORKSPACE:
            fail(m, m.interpreter.fault)
        vm.note_fault(m)
        fetch(m, number)
        open_turn(m)
    observe(m)
    if fault == Fault.GUARDED and m.guard.response == Response.PAUSE:
        episode.paused, episode.message = True, worded(m, Refusal.PAUSED)
        episode.waiting, episode.approved = m.guard.blocked, m.guard.approved
        m.guard.blocked, m.guard.cost = 0, 0.0
    elif fault == Fault.GUARDED or fault == Fault.REFUSED:
        set_error(m, m.interpreter.refusal)
        if fault == Fault.REFUSED:
            return m.options.invalid_action
        m.effects.ending = End.GUARDRAIL if m.guard.response == Response.END else End.RUNNING
    else:
        set_error(m, ask(m, Question.WORDS, Refusal.SITE_FAILED, 0))
        return m.options.site_error
    return 0.0


@kernel
def step(m: Machine, number: int, actions: int, result: Result) -> None:
    """Do a reply's actions, or an operator's decision on those that paused the episode."""
    episode, before = m.episode, m.episode.key
    situation, penalty = digest(m, before, actions) | 1, 0.0
    if is_idle(m, LoggedAction(items_of(m, actions), 0)) and time_to_wait(m):
        situation = 0  # waiting out a rate limit is no repeat
    repeats = times_done(m, situation) if situation else 0
    open_turn(m)
    in_vain = times_in_vain(m, situation) if repeats and not follows_old_rules(m) else repeats
    if not try_actions(m, actions, in_vain):
        situation, repeats, penalty = 0, 0, undo(m, number)
    episode.key = state_key(m)
    log_turn(m, m.batch.command, actions, before, situation)
    if m.effects.complained:
        penalty += m.options.site_error
    elif repeats and episode.key == before:
        penalty += m.options.repeat
    score(m, result, penalty)
    result.cost = m.guard.cost
    if m.tasks[episode.task].scored:
        gains = result.outcome + result.milestones - result.penalty
        result.reward = gains - m.options.cost_weight * result.cost
