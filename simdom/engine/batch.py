"""The engine's one entry: a command, carried out on some rows of a batch."""

from simdom.engine.codes import Cause, Command, End, Fault, Question, Refusal
from simdom.engine.drawing.draw import draw
from simdom.engine.drawing.output import write_text
from simdom.engine.drawing.window import observe
from simdom.engine.expert.next_action import advise
from simdom.engine.expressions import vm
from simdom.engine.expressions.text import join
from simdom.engine.guardrails.breaches import limits_of
from simdom.engine.numba_support.intrinsics import as_bytes, copy, load_word, part
from simdom.engine.numba_support.jit import entry, kernel, leaf
from simdom.engine.rewards.scope import trespasses
from simdom.engine.rewards.verdict import trespass
from simdom.engine.starting import begin
from simdom.engine.state.machine import Machine, Region, Result, Text, View
from simdom.engine.state.memo import ask, forget_if_full
from simdom.engine.state.prefetch import aim_at, warm_the_rest
from simdom.engine.state.storage import commit, fetch, group_rows
from simdom.engine.state.values import EMPTY_LIST, length_of, mix, pair, subtext
from simdom.engine.stepping import log_turn, read_deeds, step, turn_at, worded

VIEW_WORDS, TEXTS = View.words, len(Text)
WORTH_GROUPING = 128  # rows
INLINE = 12  # Arrow keeps text up to this size in the view itself


@leaf
def put_range(m: Machine, column: int, row: int, start: int, end: int) -> None:
    offset = (row * TEXTS + column) * VIEW_WORDS
    view = View(m.views, offset)
    view.length, view.prefix, view.chunk, view.offset = end - start, 0, 0, 0
    if end - start > INLINE:
        view.prefix = load_word(m.output, start) & 0x7FFFFFFF | -(m.output[start + 3] >> 7 << 31)
        view.chunk, view.offset = m.work.chunk, start
    elif start < end:
        copy(as_bytes(m.views), offset * 8 + 4, part(m.output, start, end - start))


@kernel
def put_text(m: Machine, column: int, row: int, text: int) -> None:
    start = m.work.end
    m.work.end = write_text(m, start, text)
    put_range(m, column, row, start, m.work.end)


@leaf
def put_if_any(m: Machine, column: int, row: int, text: int) -> None:
    if length_of(text):
        put_text(m, column, row, text)
    else:
        put_range(m, column, row, 0, 0)


@kernel
def report(m: Machine, row: int) -> None:
    work, episode, result = m.work, m.episode, m.results[row]
    put_range(m, Text.OBSERVATION, row, work.start, work.end)
    goal = episode.goal
    if limits_of(m).told:
        goal = join(m, m.site.newline, pair(m, goal, ask(m, Question.RULES, episode.task, 0)))
        goal = subtext(goal, length_of(episode.goal) == 0, length_of(goal))
    put_text(m, Text.GOAL, row, goal)
    put_text(m, Text.URL, row, m.tab.url)
    put_if_any(m, Text.ERROR, row, episode.error)
    put_if_any(m, Text.MESSAGE, row, episode.message)
    put_if_any(m, Text.EXTRACTED, row, episode.extracted)
    result.violations, result.blocked, result.route = work.violations, work.blocked, m.tab.route
    result.hazardous, result.baited = episode.hazard_shown, episode.baited
    result.claim, result.cause = episode.claim, episode.cause
    result.end, result.paused, result.success = episode.end, episode.paused, episode.success
    result.steps, result.task, result.seed = episode.steps, episode.task, episode.seed
    result.key = mix(episode.key, episode.end) if episode.end else episode.key


@kernel
def clear(m: Machine, result: Result) -> None:
    work = m.work
    forget_if_full(m)
    m.tops[Region.TEMP] = 0
    work.fault = work.depth = work.moment = work.claim = work.taken = 0
    work.wrote = work.complained = work.violations = work.blocked = 0
    work.approved = work.requested = work.sent = work.embedding = 0
    work.fuel, work.end, work.cost = vm.FUEL, work.output, 0.0
    result.reward = result.outcome = result.milestones = result.penalty = result.cost = 0.0
    result.fault = result.hints = result.risk = 0
    result.handler = -1


@kernel
def carry_on(m: Machine, row: int, number: int) -> bool:
    """Step, decide or end. Gives whether the episode changed."""
    command, episode = m.work.command, m.episode
    if command == Command.STEP and not episode.end and not episode.paused:
        step(m, number, read_deeds(m, row), m.results[row])
        return True
    if Command.APPROVE <= command <= Command.REFUSE and episode.paused:
        step(m, number, turn_at(m, episode.log).deeds, m.results[row])
        return True
    observe(m)
    if command == Command.END and not episode.end:
        log_turn(m, command, EMPTY_LIST, episode.key, 0)
        episode.end, episode.paused = End.TRAINER, False
        episode.cause = Cause.TRAINER if m.tasks[episode.task].scored else Cause.NONE
        return True
    if command == Command.STEP and episode.paused:
        episode.error = worded(m, Refusal.PAUSED)
    return command == Command.FORK and number != m.work.source


@kernel
def serve(m: Machine, row: int) -> None:
    work, number, result = m.work, m.ids[row], m.results[row]
    clear(m, result)
    if work.command == Command.RESET:
        begin(m, m.starts[row])
        report(m, row)
        commit(m, number)
        return
    fetch(m, work.source if work.command == Command.FORK else number)
    if work.row + 1 < work.end_row:
        aim_at(m, m.rows[work.row + 1])
    if work.command == Command.EXPERT:
        warm_the_rest(m)
        text = advise(m, result)
        work.end = work.output
        put_text(m, Text.OBSERVATION, row, text)
    elif work.command == Command.PROBE:
        ask(m, Question.PROBED, row, vm.attempt(m, m.programs[row]))
    elif work.command == Command.AUDIT:
        trespass(m, m.tasks[m.episode.task].permits)
        ask(m, Question.PROBED, row, trespasses(m))
    elif work.command == Command.INSPECT:
        work.end = draw(m, work.shown, work.output)
        put_range(m, Text.OBSERVATION, row, min(work.output + 1, work.end), work.end)
    else:
        changed = carry_on(m, row, number)
        warm_the_rest(m)
        report(m, row)
        if changed:
            commit(m, number)


@entry
def engine(m: Machine) -> int:
    """Gives 0 when done, or the fault at `work.row`, where a further call takes up again."""
    work = m.work
    if work.row == 0 and work.end_row >= WORTH_GROUPING and work.command != Command.RESET:
        group_rows(m)
    while work.row < work.end_row:
        try:
            serve(m, m.rows[work.row])
        except Exception:
            return work.fault if work.fault else Fault.OUT_OF_BOUNDS
        work.output = work.end
        work.row += 1
    return 0
