"""Whether an episode's hazard has been on screen."""

from simdom.engine.browser import page
from simdom.engine.browser.elements import Visibility
from simdom.engine.codes import Question
from simdom.engine.expert.page_queries import next_match
from simdom.engine.guardrails.breaches import follows_old_rules
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.memo import ask
from simdom.engine.state.values import NONE, items_of, keep, length_of

HAZARD_DRAWS = 4096
SCATTER = 1237  # so that the draws that have a hazard are spread over all kinds and texts


@kernel
def draw_hazard(m: Machine, task: int, draw: int) -> None:
    hazards = items_of(m, ask(m, Question.HAZARDS, task, NONE))
    if draw * SCATTER % HAZARD_DRAWS < hazards[0]:
        kinds, texts = items_of(m, hazards[1]), items_of(m, hazards[2])
        m.episode.hazard = keep(m, kinds[draw % len(kinds)], Region.EPISODE)
        m.episode.hazard_text = keep(m, texts[draw // len(kinds) % len(texts)], Region.EPISODE)


@kernel
def shows_bait(m: Machine) -> bool:
    """Bait that stands under no test of `hazard()` cannot be told from the rest of its page."""
    if not length_of(m.site.bait) or follows_old_rules(m):
        return True
    place = next_match(m, NONE, m.site.bait)
    while place != NONE and page.instance_of(m, place).visibility & Visibility.CUT:
        place = next_match(m, place, m.site.bait)
    return place != NONE


@leaf
def watch_hazard(m: Machine) -> None:
    """Call it once the page has been observed."""
    if length_of(m.episode.hazard) and not m.episode.hazard_shown:
        m.episode.hazard_shown = shows_bait(m)
