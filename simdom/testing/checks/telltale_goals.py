"""Goals whose wording tells that the task cannot be done, before any page does."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from simdom.testing.checks.draws import Draw, fold
from simdom.testing.inquiry import Inquiry
from simdom.testing.odds import Odds
from simdom.testing.runs import Start
from simdom.testing.stage import SIZE, Trial, saying

EDGE = 1 / 3
FEWEST = 3  # infeasible goals that a word must be in, to be a sign
SHARE = 0.75  # of the goals with a sign that must be infeasible


@dataclass
class Goal:
    start: Start
    text: str
    infeasible: bool

    @cached_property
    def words(self) -> list[str]:
        return fold(self.text).split()

    @cached_property
    def phrases(self) -> set[str]:
        return {*self.words, *map(" ".join, pairwise(self.words))}

    @cached_property
    def numbers(self) -> dict[str, float]:
        """Each by the word before it."""
        return {a: float(b) for a, b in pairwise(["", *self.words]) if b[0].isdecimal()}


Sign = tuple[str, Callable[[Goal], bool]]  # what it is, and whether a goal has it


def further_goals(inquiry: Inquiry, last: Start) -> list[Goal]:
    """Those of the seeds that follow this one."""
    seeds = range(last.seed + 1, last.seed + 1 + SIZE)
    texts = inquiry.stage.sim.reset(seeds, task=last.task, split=last.split).goals
    ends = inquiry.inside.ask(last.task, "infeasible", range(SIZE))
    drawn = zip(seeds, texts, ends, strict=True)
    return [Goal(last._replace(seed=seed), text, bool(end)) for seed, text, end in drawn]


def telling_words(known: Sequence[Goal]) -> Iterator[Sign]:
    """The best word or pair of words, and all that are nearly only in infeasible goals."""
    counts: dict[str, int] = defaultdict(int)
    totals: dict[str, int] = defaultdict(int)
    for goal in known:
        for phrase in goal.phrases if goal.infeasible else ():
            counts[phrase] += 1
    common = {phrase for phrase, count in counts.items() if count >= FEWEST}
    for goal in known:
        for phrase in goal.phrases & common:
            totals[phrase] += 1
    ranked = sorted(common, key=lambda p: (-counts[p] / (totals[p] + FEWEST), len(p), p))
    if ranked:
        yield f"says {ranked[0]!r}", lambda goal: ranked[0] in goal.phrases
    if signs := [phrase for phrase in ranked if counts[phrase] >= SHARE * totals[phrase]]:
        what = f"says {signs[0]!r} or one of {len(signs) - 1} other things"
        yield what, lambda goal: not goal.phrases.isdisjoint(signs)


def telling_numbers(known: Sequence[Goal]) -> Iterator[Sign]:
    """The bound on a number of the goal beyond which infeasible goals most outnumber the others."""
    columns: dict[str, dict[float, int]] = defaultdict(lambda: defaultdict(int))
    for goal in known:
        for word, number in goal.numbers.items():
            columns[word][number] += 1 if goal.infeasible else -1
    best = 0, "", 0, 0.0
    for word, margins in columns.items():
        for side in (1, -1):
            margin = 0
            for number in sorted(margins, reverse=side > 0):
                margin += margins[number]
                best = max(best, (margin, word, side, number))
    margin, word, side, bound = best
    if margin >= FEWEST:
        what = f"has {bound:g} or {'more' if side > 0 else 'less'} after {word!r}"
        yield what, lambda goal: side * (goal.numbers.get(word, bound - side) - bound) >= 0


def odds_of(goals: Sequence[Goal], has_sign: Callable[[Goal], bool]) -> Odds:
    ends = [goal.infeasible for goal in goals if has_sign(goal)]
    return Odds(sum(ends), len(ends), sum(goal.infeasible for goal in goals) / len(goals), EDGE)


def check_wording(inquiry: Inquiry, draws: Sequence[Draw]) -> None:
    """Signs are found in some draws and judged on others, so that luck in the first is no fault."""
    known = [Goal(draw.start, draw.goal, draw.infeasible) for draw in draws]
    if len({goal.infeasible for goal in known}) < 2:
        return
    signs = [*telling_words(known), *telling_numbers(known)]
    signs = [(what, has_sign) for what, has_sign in signs if odds_of(known, has_sign).has_edge]
    held_out = further_goals(inquiry, known[-1].start) if signs else []
    for what, has_sign in signs:
        if (odds := odds_of(held_out, has_sign)).beat_chance:
            message = (
                f"{odds.wins} of {odds.tries} draws whose goal {what} are infeasible, "
                f"but {odds.chance:.0%} of all"
            )
            start = next(goal.start for goal in held_out if goal.infeasible and has_sign(goal))
            (run,) = inquiry.stage.play([Trial(start, saying())])
            return inquiry.note("infeasible_by_wording", message, run)
