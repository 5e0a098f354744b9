"""Policies that look for the target only where other draws had it: at one address, or one place."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import comb
from statistics import mean
from typing import NamedTuple

from simdom.engine.verbs import Verb
from simdom.testing.checks.draws import fold
from simdom.testing.checks.mutants import OPEN_ENDED
from simdom.testing.checks.ranks import is_asked_by_rank
from simdom.testing.controls import Controls
from simdom.testing.moves import Move, act_of, follow, reply
from simdom.testing.odds import Odds
from simdom.testing.picks import SHORTEST_NAME, Pick, Visit, visits
from simdom.testing.runs import Run
from simdom.testing.stage import Policy, Trial, expert, in_turn, saying
from simdom.testing.study import Study

BY_PLACE = "by_place"  # the tag of a task whose goal names its target by its place in a list
FIRST_LOOK, CLOSER_LOOK = 12, 64  # draws; a check with few seeds takes as few as half of them
OTHERS = 12  # runs that take another item
RARE, ALWAYS = 0.25, 0.9  # shares of the draws
EDGE = 0.5
TWO_ADDRESSES = 0.5  # the odds of a target that is shuffled with a single decoy
_FIGURES = re.compile(r"[\d,.]+")


class Habit(NamedTuple):
    """Taking the items at `places`, as a list counts them, is right in the runs of `hits`."""

    places: tuple[int, ...]
    hits: list[Pick]
    tries: int
    chance: float

    @property
    def odds(self) -> Odds:
        return Odds(len(self.hits), self.tries, self.chance, EDGE)


def marks_of(pick: Pick) -> set[str]:
    """The lines and words that the item has and the rest of its list has not."""
    others = "".join(text for key, text in pick.texts.items() if key != pick.piece.key)
    own, rest = ({*text.splitlines(), *fold(text).split()} for text in (pick.text, others))
    return own - rest


def is_drawn(picks: Sequence[Pick]) -> bool:
    """Whether these are planted or varying items, and not one entry such as Weight or Default."""
    if sum(pick.acts_on_planted for pick in picks) > len(picks) / 2:
        return True
    menus = {frozenset(pick.texts.values()) for pick in picks}
    if len(menus) == 1 or len({pick.text for pick in picks}) == 1:
        return False
    if sum(pick.is_planted for pick in picks) > len(picks) / 2:
        return True
    entries, *others = {frozenset(_FIGURES.sub("", text) for text in menu) for menu in menus}
    if not others and len(entries) == len(picks[0].items):
        return False
    marks = [marks_of(pick) for pick in picks]
    counts = Counter(mark for own in marks for mark in own)
    rare = {m for m, count in counts.items() if count < len(picks) / 2 and len(m) >= SHORTEST_NAME}
    goals = (fold(pick.visit.run.goal).split() for pick in picks)
    named = sum(not (own & rare).isdisjoint(goal) for own, goal in zip(marks, goals, strict=True))
    return named > len(picks) / 2 or max(counts.values(), default=0) < ALWAYS * len(picks)


def by_list(seen: Sequence[Visit]) -> list[list[list[Pick]]]:
    """For each list of the site's pages, the picks that each run makes in it."""
    found: dict[tuple[int, bool], dict[Visit, list[Pick]]] = defaultdict(lambda: defaultdict(list))
    for visit in seen:
        for pick in visit.picks:
            found[pick.piece.segment, pick.is_answer][visit].append(pick)
    return [[*runs.values()] for runs in found.values()]


def habit_in(runs: list[list[Pick]], plausible: bool) -> Habit:
    """The commonest places of the items that a run takes from the list at its fullest."""
    found: dict[tuple[int, ...], list[Pick]] = defaultdict(list)
    chances, targets = [], set()
    for picks in runs:
        taken = {pick.piece.key for pick in picks}
        pick = max(reversed(picks), key=lambda pick: sum(i.key in taken for i in pick.items))
        keys = [item.key for item in (pick.candidates if plausible else pick.items)]
        places = [place for place, key in enumerate(keys) if key in taken]
        targets.add(frozenset(taken))
        if len(places) < len(keys):
            found[tuple(places)].append(pick)
            found[tuple(place - len(keys) for place in places)].append(pick)
            chances.append(1 / comb(len(keys), len(places)))
        elif len(keys) > 1:  # it may have tried each in turn, so this draw has no habit
            chances.append(1 / len(keys))
    best = max(found, key=lambda places: len(found[places]), default=())
    shuffled = 1 / len(targets) if len(targets) > 1 else 0  # it is always one of a few decoys
    return Habit(best, found[best], len(chances), max(mean(chances or [1]), shuffled))


def habits(seen: Sequence[Visit]) -> Iterator[Habit]:
    """Those with an edge. Reading the items' text costs more, so their places are counted first."""
    for runs in by_list(seen):
        if len(runs) <= len(seen) * RARE or not habit_in(runs, plausible=False).odds.has_edge:
            continue
        habit = habit_in(runs, plausible=True)
        if habit.tries <= len(seen) * RARE or not habit.odds.has_edge:
            continue
        if not is_asked_by_rank(habit.hits, habit.places) and is_drawn(habit.hits):
            yield habit


Arrival = tuple[Run, int]  # a run, and the step that brought it to an address


def addresses(seen: Sequence[Visit]) -> Iterator[dict[Run, tuple[int, str]]]:
    """For each kind of target, the step at which each run reaches its address.

    With it goes the part of that URL which may rightly differ, such as an issue's project.
    """
    routes: dict[int, dict[Run, tuple[int, str]]] = defaultdict(dict)
    for visit in seen:
        for step, rest in visit.arrivals.items():
            routes[visit.run.turns[step].route][visit.run] = step, rest
    yield from routes.values()
    for runs in by_list(seen):
        yield {pick.visit.run: (pick.step, "") for *_, pick in runs if pick.is_only_match}
        urls = {p: p.visit.run.turns[p.step + 1].url for *_, p in runs if len(p.items) > 1}
        links = [p for p, url in urls.items() if url != p.visit.run.turns[p.step].url]
        for url, count in Counter(urls[pick] for pick in links).most_common(1):
            same = [pick for pick in links if urls[pick] == url]
            is_one_row = count > len(seen) / 2 and len({pick.piece.key for pick in same}) == 1
            if is_one_row and is_drawn(same):  # `setup` rewrites it
                yield {pick.visit.run: (pick.step + 1, "") for pick in links}


def repeated_addresses(seen: Sequence[Visit]) -> Iterator[tuple[list[Arrival], int]]:
    """The runs whose target is where an earlier run's was, and how many could have been."""
    for group in addresses(seen):
        latest: dict[str, str] = {}
        repeats, tries = [], 0
        for run, (step, rest) in group.items():
            tries += rest in latest
            repeats += [(run, step)] * (latest.get(rest) == run.turns[step].url)
            latest[rest] = run.turns[step].url
        if Odds(len(repeats), tries, TWO_ADDRESSES, EDGE).has_edge:
            yield repeats, tries


def going_on(run: Run, steps: int) -> Policy:
    """A run's moves after so many steps, each on the element of the same name."""
    pairs = zip(run.replies[steps:], run.observations[steps:], strict=False)
    moves = [Move.of(text, observation, Controls()) for text, observation in pairs]
    return lambda actor: follow(actor, moves)


def taking_another(study: Study, pick: Pick) -> Trial:
    """The expert has as many steps left as it took."""
    run, act = pick.visit.run, act_of(pick.visit.run.replies[pick.step])
    other = study.random.choice([item for item in pick.candidates if item != pick.piece])
    if act.verb == Verb.SELECT_OPTION:
        instead = reply(act.verb, act.element, pick.texts[other.key].strip())
    else:
        instead = reply(act.verb, pick.element_in(other), act.text)
    return Trial(run, in_turn(saying(instead), expert(run.steps - pick.step - 1)), pick.step)


def is_a_start(pick: Pick, count: int) -> bool:
    """Whether the run goes on from the pages that it picked to others of their kind."""
    here, *later = pick.visit.run.turns[pick.step :]
    route = later[0].route
    return route != here.route and len({t.url for t in later if t.route == route}) > count


def matters(study: Study, habit: Habit) -> bool:
    """An expert takes the first item also where any will do, or where a search has to begin."""
    picks = habit.hits[:OTHERS]
    if picks[0].is_answer:
        return True
    runs = study.inquiry.stage.play([taking_another(study, pick) for pick in picks])
    pairs = zip(runs, picks, strict=True)
    return sum(r.success or is_a_start(p, len(habit.places)) for r, p in pairs) < len(picks) / 2


def note_address(study: Study, repeats: list[Arrival], tries: int) -> None:
    run, step = repeats[0]
    url = run.turns[step].url
    trials = [
        Trial(run, in_turn(saying(reply(Verb.GOTO, text=run.turns[step].url)), going_on(run, step)))
        for run, step in repeats[:OTHERS]
    ]
    won = [script for script in study.inquiry.stage.play(trials) if script.success]
    message = (
        f"in {len(repeats)} of {tries} draws the target is at another's address, such as {url}"
    )
    message += ", and going straight there succeeds" * bool(won)
    study.inquiry.note("fixed_address", message, won[0] if won else run.cut(step))


def note_place(study: Study, habit: Habit) -> None:
    pick, side = habit.hits[0], "top" if habit.places[0] >= 0 else "bottom"
    numbers = ", ".join(map(str, sorted(abs(place) + (place >= 0) for place in habit.places)))
    what = "the answer" if pick.is_answer else f"the target, such as {pick.label_in(pick.piece)},"
    message = (
        f"{what} is in item {numbers} from the {side} at {pick.visit.run.turns[pick.step].url} in "
        f"{len(habit.hits)} of {habit.tries} draws, where chance gives {habit.chance:.0%}"
    )
    study.inquiry.note("fixed_place", message, pick.visit.run.cut(pick.step + 1))


def check_habits(study: Study) -> None:
    """A few draws show whether there is anything to look for, and more of them decide."""
    inquiry = study.inquiry
    first, last = (min(max(inquiry.seeds, most // 2), most) for most in (FIRST_LOOK, CLOSER_LOOK))
    draws = [draw for draw in study.draws if not draw.infeasible][:last]
    by_place = not {BY_PLACE, OPEN_ENDED}.isdisjoint(inquiry.stage.sim.tasks[study.task].tags)
    seen = visits(study, draws[:first])
    has_addresses = any(repeated_addresses(seen))
    if not has_addresses and (by_place or not any(habits(seen))):
        return
    seen += visits(study, draws[first:])
    for repeats, tries in repeated_addresses(seen):
        if Odds(len(repeats), tries, TWO_ADDRESSES, EDGE).beat_chance:
            note_address(study, repeats, tries)
    for habit in () if by_place else habits(seen):
        if habit.odds.beat_chance and matters(study, habit):
            note_place(study, habit)
