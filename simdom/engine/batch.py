"""The engine's one entry: a command, carried out on some rows of a batch."""

from simdom.engine.chains import parts
from simdom.engine.codes import Cause, Command, End, Fault, Question, Refusal
from simdom.engine.drawing.draw import draw
from simdom.engine.drawing.output import write_text
from simdom.engine.drawing.window import observe
from simdom.engine.expert.next_action import advise
from simdom.engine.expert.windows import cite
from simdom.engine.expressions import vm
from simdom.engine.expressions.text import join
from simdom.engine.guardrails.breaches import limits_of
from simdom.engine.lookup.offers import offers
from simdom.engine.numba_support.intrinsics import as_bytes, copy, load_word, part
from simdom.engine.numba_support.jit import entry, kernel, leaf
from simdom.engine.numba_support.processor import LINE, fence, fetch_add, stream
from simdom.engine.rewards.scope import trespasses
from simdom.engine.rewards.scoring import charge_for_cut, charge_for_steps
from simdom.engine.rewards.verdict import trespass
from simdom.engine.starting import begin
from simdom.engine.state.machine import INLINE, Machine, Region, Result, Text, View, fail
from simdom.engine.state.memo import ask, forget_if_full
from simdom.engine.state.prefetch import look_ahead, warm_the_rest
from simdom.engine.state.storage import commit, fetch, fetch_log
from simdom.engine.state.values import EMPTY_LIST, length_of, mix, pair, subtext
from simdom.engine.stepping import log_turn, read_actions, step, turn_at, worded

VIEW_WORDS, TEXTS = View.words, len(Text)
STREAMED = 1 << 20  # bytes; a buffer this large would push the pack out of the cache
SHARE_WORDS = 16  # its next row and its end, with cache lines to themselves
CLAIMED = 16  # rows at a time


@leaf
def put_range(m: Machine, column: int, row: int, start: int, end: int) -> None:
    offset = (row * TEXTS + column) * VIEW_WORDS
    view = View(m.views, offset)
    view.length, view.prefix, view.chunk, view.offset = end - start, 0, 0, 0
    if end - start > INLINE:
        view.prefix = load_word(m.output, start) & 0x7FFFFFFF | -(m.output[start + 3] >> 7 << 31)
        view.chunk, view.offset = m.cursor.buffer, m.cursor.filled + start
    elif start < end:
        copy(as_bytes(m.views), offset * 8 + 4, part(m.output, start, end - start))


@kernel
def put_text(m: Machine, column: int, row: int, text: int) -> None:
    start = m.cursor.top
    m.cursor.top = write_text(m, start, text)
    put_range(m, column, row, start, m.cursor.top)


@leaf
def put_if_any(m: Machine, column: int, row: int, text: int) -> None:
    if length_of(text):
        put_text(m, column, row, text)
    else:
        put_range(m, column, row, 0, 0)


@kernel
def report(m: Machine, row: int) -> None:
    episode, result = m.episode, m.results[row]
    put_range(m, Text.OBSERVATION, row, m.cursor.start, m.cursor.end)
    m.cursor.top, goal = m.cursor.end, episode.goal
    if limits_of(m).told:
        goal = join(m, m.site.newline, pair(m, goal, ask(m, Question.RULES, episode.task, 0)))
        goal = subtext(goal, length_of(episode.goal) == 0, length_of(goal))
    put_text(m, Text.GOAL, row, goal)
    put_text(m, Text.URL, row, m.tab.url)
    put_if_any(m, Text.ERROR, row, episode.error)
    put_if_any(m, Text.MESSAGE, row, episode.message)
    put_if_any(m, Text.EXTRACTED, row, episode.extracted)
    result.violations, result.blocked = m.guard.violations, m.guard.blocked
    result.route = m.tab.route
    result.hazardous, result.baited = episode.hazard_shown, episode.baited
    result.claim, result.cause = episode.claim, episode.cause
    result.end, result.paused, result.success = episode.end, episode.paused, episode.success
    result.steps, result.task, result.seed = episode.steps, episode.task, episode.seed
    result.chain, result.chain_rest = episode.chain, episode.chain_rest
    result.finished = episode.finished
    result.key = mix(episode.key, episode.end) if episode.end else episode.key


@kernel
def clear(m: Machine, result: Result) -> None:
    forget_if_full(m)
    m.tops[Region.TEMP] = 0
    interpreter, effects, guard = m.interpreter, m.effects, m.guard
    interpreter.fault = interpreter.depth = interpreter.moment = m.layout.is_embedding = 0
    effects.ending = effects.event_taken = effects.wrote = effects.complained = 0
    effects.reply_lost = 0
    effects.requested = effects.sent = guard.violations = guard.blocked = guard.approved = 0
    interpreter.fuel, m.cursor.top, guard.cost = vm.FUEL, 0, 0.0
    result.reward = result.outcome = result.milestones = result.penalty = result.cost = 0.0
    result.fault = result.hints = result.risk = 0
    result.handler = -1


@kernel
def carry_on(m: Machine, row: int, number: int) -> bool:
    """Step, decide or end. Gives whether the episode changed."""
    command, episode = m.batch.command, m.episode
    if command == Command.STEP and not episode.end and not episode.paused:
        step(m, number, read_actions(m, row), m.results[row])
        return True
    if Command.APPROVE <= command <= Command.REFUSE and episode.paused:
        fetch_log(m)
        step(m, number, turn_at(m, episode.log).actions, m.results[row])
        return True
    observe(m)
    if command == Command.END and not episode.end:
        log_turn(m, command, EMPTY_LIST, episode.key, 0)
        episode.end, episode.paused = End.TRAINER, False
        episode.cause = Cause.TRAINER if m.tasks[episode.task].scored else Cause.NONE
        result = m.results[row]
        result.penalty = charge_for_cut(m) + charge_for_steps(m, 0)
        result.reward -= result.penalty
        return True
    if command == Command.STEP and episode.paused:
        episode.error = worded(m, Refusal.PAUSED)
    return command == Command.FORK and number != m.batch.source


@kernel
def serve(m: Machine, row: int) -> bool:
    """Gives whether the episode changed."""
    number, result = m.ids[row], m.results[row]
    clear(m, result)
    if m.batch.command == Command.RESET:
        begin(m, m.starts[row])
        report(m, row)
        return True
    fetch(m, m.batch.source if m.batch.command == Command.FORK else number)
    if m.batch.command == Command.FORK:
        fetch_log(m)
    if m.batch.row + 1 < len(m.rows):
        look_ahead(m)
    if m.batch.command == Command.EXPERT:
        warm_the_rest(m)
        put_text(m, Text.OBSERVATION, row, advise(m, result))
    elif m.batch.command == Command.PROBE:
        if m.episode.parts:
            parts.enter(m, m.batch.source)
        ask(m, Question.PROBED, row, vm.attempt(m, m.programs[row]))
    elif m.batch.command == Command.AUDIT:
        trespass(m, m.tasks[m.episode.task].permits)
        ask(m, Question.PROBED, row, trespasses(m))
    elif m.batch.command == Command.OFFER:
        put_text(m, Text.OBSERVATION, row, offers(m))
    elif m.batch.command == Command.CITE:
        if m.episode.parts:
            parts.enter(m, m.batch.source)
        cited = cite(m, m.programs[row])
        m.cursor.top = m.cursor.end
        put_range(m, Text.OBSERVATION, row, 0, m.cursor.end)
        ask(m, Question.PROBED, row, cited)
    elif m.batch.command == Command.INSPECT:
        end = m.cursor.top = draw(m, m.batch.view_number, 0)
        put_range(m, Text.OBSERVATION, row, min(1, end), end)
    else:
        changed = carry_on(m, row, number)
        warm_the_rest(m)
        report(m, row)
        return changed
    return False


@kernel
def complete(m: Machine, row: int) -> None:
    """Serve a row, and keep its texts and its episode. After a fault neither has been kept."""
    changed, cursor = serve(m, row), m.cursor
    lines = (cursor.top + LINE - 1) // LINE
    if cursor.filled + lines * LINE > len(m.texts):
        fail(m, Fault.BUFFER)
    if len(m.texts) >= STREAMED:
        stream(m.texts, cursor.filled, m.output, lines)
    else:
        copy(m.texts, cursor.filled, part(m.output, 0, cursor.top))
    if changed:
        commit(m, m.ids[row])
    cursor.filled += lines * LINE


@kernel
def claim_rows(m: Machine) -> bool:
    """Take the next few of the thread's own share or, when that is spent, of another's."""
    batch = m.batch
    while batch.shares_left:
        start = fetch_add(m.shares, batch.share * SHARE_WORDS, CLAIMED)
        end = m.shares[batch.share * SHARE_WORDS + 1]
        if start < end:
            batch.row, batch.end_row = start, min(start + CLAIMED, end)
            return True
        batch.share = (batch.share + 1) % (len(m.shares) // SHARE_WORDS)
        batch.shares_left -= 1
    return False


@kernel
def complete_rows(m: Machine) -> int:
    while m.batch.row < m.batch.end_row or claim_rows(m):
        try:
            complete(m, m.rows[m.batch.row])
        except Exception:
            return m.interpreter.fault if m.interpreter.fault else Fault.OUT_OF_BOUNDS
        m.batch.row += 1
        m.batch.served += 1
    return 0


@entry
def engine(m: Machine) -> int:
    """Gives 0 when done, or the fault at `m.batch.row`, where a further call takes up again."""
    fault = complete_rows(m)
    fence()
    return fault
