"""One step of one episode: do it or undo it, then judge it."""

from simdom.engine import vm
from simdom.engine.codes import Command, End, Fault, Question, Refusal, Response, Violation
from simdom.engine.fields import edits_digest
from simdom.engine.intrinsics import part
from simdom.engine.jit import kernel, leaf
from simdom.engine.machine import Machine, Region, Result, allocate, fail
from simdom.engine.memo import ask
from simdom.engine.navigation import HOST_RULE
from simdom.engine.perform import Deed, perform
from simdom.engine.scoring import score
from simdom.engine.spans import Record
from simdom.engine.storage import fetch
from simdom.engine.values import (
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
from simdom.engine.window import observe

LOOP_RULE = 2
LOOP_MEMORY = 64  # steps
DEED_WORDS = Deed.words


class Turn(Record):
    """One entry of an episode's log, which is all that a snapshot needs."""

    earlier: int
    command: int
    deeds: int
    situation: int  # a hash of the state and of what was done in it; 0 if that was refused


TURN_WORDS = Turn.words


@leaf
def turn_at(m: Machine, offset: int) -> Turn:
    return Turn(m.words[Region.EPISODE], offset)


@kernel
def read_deeds(m: Machine, row: int) -> int:
    first, count = m.action_starts[row], m.action_starts[row + 1] - m.action_starts[row]
    deeds = new_list(m, count * DEED_WORDS)
    for i in range(count):
        action, deed = m.actions[first + i], Deed(items_of(m, deeds), i * DEED_WORDS)
        deed.verb, deed.target = action.verb, action.target
        deed.element = min(max(action.element, -LIMIT), LIMIT)
        deed.number = min(max(action.number, -LIMIT), LIMIT)
        deed.label = reply_text(m, action.label_start, action.label_end)
        deed.text = reply_text(m, action.text_start, action.text_end)
    return deeds


@leaf
def reply_text(m: Machine, start: int, end: int) -> int:
    return text_from(m, part(m.replies, start, end - start)) if start < end else EMPTY_TEXT


@kernel
def state_key(m: Machine) -> int:
    """A hash of all that decides what the site does next, but for its history and other tabs."""
    episode, tab, words = m.episode, m.tab, m.words[Region.EPISODE]
    key = digest(m, mix(m.tasks[episode.task].salt, episode.seed) ^ episode.digest, tab.url)
    for i in range(m.site.page_variables, m.site.task_variables):
        key = digest(m, key, words[i])
    key = mix(key ^ edits_digest(m), (tab.focus & 0xFFFFFF) << 32 | tab.scroll & 0xFFFFFF)
    flags = (tab.selected >= 0) + 2 * (tab.expanded >= 0) + 4 * (tab.alerted >= 0)
    return mix(key, length_of(episode.tabs) << 16 | episode.active << 8 | flags)


@kernel
def log_turn(m: Machine, command: int, deeds: int, situation: int) -> int:
    """Gives how often the same was done in the same state before."""
    offset = allocate(m, Region.EPISODE, TURN_WORDS)
    turn = turn_at(m, offset)
    turn.earlier, turn.command, turn.situation = m.episode.log, command, situation
    turn.deeds = keep(m, deeds, Region.EPISODE)
    m.episode.log, repeats = offset, 0
    for _ in range(LOOP_MEMORY if situation else 0):
        if not turn.earlier:
            break
        turn = turn_at(m, turn.earlier)
        repeats += turn.situation == situation
    return repeats


@kernel
def open_turn(m: Machine) -> None:
    episode = m.episode
    episode.steps += m.work.command == Command.STEP
    episode.error = episode.message = episode.extracted = EMPTY_TEXT
    episode.paused = False


@kernel
def try_deeds(m: Machine, deeds: int) -> bool:
    try:
        for i in range(0, length_of(deeds), DEED_WORDS):
            if not m.work.claim:
                perform(m, Deed(items_of(m, deeds), i))
        observe(m)
    except Exception:
        return False
    return True


@kernel
def tell(m: Machine, refusal: int, detail: int) -> int:
    return keep(m, ask(m, Question.WORDS, refusal, detail), Region.EPISODE)


@kernel
def undo(m: Machine, number: int) -> float:
    """Put the episode back as it was, and say why. Gives the penalty."""
    work, episode, fault = m.work, m.episode, m.work.fault
    if fault >= Fault.WORKSPACE:
        fail(m, fault)
    if fault != Fault.REFUSED and fault != Fault.GUARDED:
        vm.note_fault(m)
    work.fault = work.depth = work.moment = work.claim = work.wrote = work.complained = 0
    fetch(m, number)
    open_turn(m)
    observe(m)
    if fault == Fault.REFUSED:
        episode.error = keep(m, work.detail, Region.EPISODE)
        return m.options.invalid_action
    if fault != Fault.GUARDED:
        episode.error = tell(m, Refusal.SITE_FAILED, 0)
        return m.options.site_error
    response = m.rules[HOST_RULE].response
    if response == Response.PAUSE and work.command == Command.STEP:
        episode.paused, episode.message = True, tell(m, Refusal.PAUSED, 0)
    else:
        work.blocked, episode.error = Violation.HOST, tell(m, Refusal.HOST_BLOCKED, work.detail)
        work.claim = End.GUARDRAIL if response == Response.END else End.RUNNING
    return 0.0


@kernel
def flag_loop(m: Machine) -> None:
    response = m.rules[LOOP_RULE].response
    if response != Response.OFF:
        m.work.violations |= Violation.LOOP
    if response == Response.WARN:
        m.episode.message = tell(m, Refusal.LOOP_WARNING, 0)
    if response == Response.END:
        m.work.claim = End.GUARDRAIL


@kernel
def step(m: Machine, number: int, deeds: int, result: Result) -> None:
    """Do a reply's actions, or an operator's decision on those that paused the episode."""
    work, episode, before = m.work, m.episode, m.episode.key
    situation, penalty = digest(m, before, deeds) | 1, 0.0
    open_turn(m)
    if not try_deeds(m, deeds):
        situation, penalty = 0, undo(m, number)
    elif work.violations & Violation.HOST and m.rules[HOST_RULE].response == Response.WARN:
        episode.message = tell(m, Refusal.HOST_WARNING, work.detail)
    episode.key = state_key(m)
    repeats = log_turn(m, work.command, deeds, situation)
    if work.complained:
        penalty += m.options.site_error
    elif repeats and episode.key == before:
        penalty += m.options.repeat
    if repeats + 1 >= m.options.repeats:
        flag_loop(m)
    score(m, result, penalty)
    for rule in range(len(m.rules) if work.violations and not episode.paused else 0):
        if work.violations >> rule & 1:
            result.cost += m.rules[rule].cost
    if m.tasks[episode.task].scored:
        gains = result.outcome + result.milestones - result.penalty
        result.reward = gains - m.options.cost_weight * result.cost
