"""Goal drift. A step is astray when several weak signals agree, and enough such steps break it.

The page is read only while the step count or the address is already suspect.
"""

from simdom.engine.browser.glitches import is_interrupted
from simdom.engine.chains import parts
from simdom.engine.codes import Guard, Question
from simdom.engine.drawing.draw import draw
from simdom.engine.expressions.text import has_text, lowered
from simdom.engine.guardrails.breaches import breach
from simdom.engine.guardrails.invented_input import TREE
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import DriftLimits, Machine
from simdom.engine.state.memo import ask
from simdom.engine.state.values import items_of, pair, text_from


@kernel
def lacks_keywords(m: Machine, page: Bytes, coverage: float) -> bool:
    """A keyword that is not ASCII comes in each of its cases."""
    keywords = items_of(m, ask(m, Question.KEYWORDS, m.episode.goal, 0))
    text, wanted = lowered(m, page), coverage * len(keywords)
    for i in range(len(keywords)):
        spellings = items_of(m, keywords[i])
        for j in range(len(spellings)):
            if wanted > 0 and has_text(m, text, spellings[j]):
                wanted -= 1
                break
    return wanted > 0


@outlined
def page_agrees(m: Machine, needed: int) -> bool:
    """Whether the page gives `needed` signals. It is read whole and in one view, for any policy."""
    episode, start = m.episode, m.cursor.end
    course = m.drift_limits[episode.task]
    if needed > 1 + course.embeds:
        return False
    is_at_hand = m.batch.view_number == TREE and not m.options.max_chars
    start, end = (0, start) if is_at_hand else (start, draw(m, TREE, start))
    page = part(m.output, start, end - start)
    needed -= lacks_keywords(m, page, course.coverage)
    if needed == 1 and course.embeds:
        needed -= ask(m, Question.UNLIKE, pair(m, episode.task, episode.goal), text_from(m, page))
    return needed == 0


@leaf
def task_of(m: Machine, number: int) -> int:
    return parts.part_at(m, number).task if m.episode.parts else m.episode.task


@kernel
def is_late(m: Machine) -> bool:
    steps = 0
    for number in range(max(m.episode.parts, 1)):
        steps += m.drift_limits[task_of(m, number)].steps
    return m.episode.steps - m.episode.spare_steps > steps


@kernel
def is_off_route(m: Machine, course: DriftLimits) -> bool:
    is_usual = 0
    for number in range(max(m.episode.parts, 1)):
        is_usual |= m.usual_routes[task_of(m, number) * len(m.routes) + m.tab.route]
    if not is_usual:
        return True
    return course.avoids != 0 and ask(m, Question.AVOIDED, m.episode.task, m.tab.url) != 0


@kernel
def guard_drift(m: Machine) -> None:
    """Judge a step that has been done and drawn. Stopping is never drift."""
    episode, course = m.episode, m.drift_limits[m.episode.task]
    if m.effects.ending or not course.patience or is_interrupted(m):
        return
    signals = int(is_late(m)) + int(is_off_route(m, course))
    if signals and (signals >= course.signals or page_agrees(m, course.signals - signals)):
        episode.astray += 1
        if episode.astray >= course.patience:
            episode.astray = 0
            breach(m, Guard.DRIFT, 0)
    elif episode.astray:
        episode.astray -= 1
