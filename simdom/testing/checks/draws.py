"""What holds for a template's draws, before any step."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from simdom.simulation.episodes import NoInstance
from simdom.testing.findings import Template
from simdom.testing.inquiry import Inquiry
from simdom.testing.inside import Variables
from simdom.testing.moves import stop
from simdom.testing.runs import Start
from simdom.testing.stage import SIZE, Trial, saying

DRAWS_A_SEED = 8
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d\u3040-\u9fff]+|\w")


class Draw(NamedTuple):
    start: Start
    goal: str
    digest: int
    url: str
    values: str
    answer: str | None
    infeasible: bool
    solved: bool
    informed: bool
    has_rival: bool


def fold(text: str) -> str:
    """Its words, in lower case, with a space before and after each."""
    plain = re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)\.00\b", "", text.casefold())
    return f" {' '.join(_WORD.findall(plain))} "


def says(text: str, words: str) -> bool:
    return fold(words) in fold(text) and not fold(words).isspace()


def draw(inquiry: Inquiry, task: str, split: str, count: int) -> Iterator[Draw]:
    sim, inside = inquiry.stage.sim, inquiry.inside
    for first in range(0, count, SIZE):
        seeds = range(first, min(first + SIZE, count))
        ids = range(len(seeds))
        step = sim.reset(seeds, task=task, split=split, ids=ids)
        rivals = [inside.run(program, ids) for program, _ in inside.facts(task)["rivals"]]
        yield from map(
            Draw,
            (Start(task, seed, split) for seed in seeds),
            step.goals,
            inside.words("digest", ids),
            step.urls,
            map(repr, inside.values(task, ids)),
            inside.ask(task, "answer_text", ids),
            *(map(bool, inside.ask(task, n, ids)) for n in ("infeasible", "success", "evidence")),
            (any(found[id] for found in rivals) for id in ids),
        )


def survey(inquiry: Inquiry, task: str) -> list[list[Draw]]:
    """Draws from each split that has any, with the most from the first."""
    held_out = inquiry.stage.sim.tasks[task].held_out
    found: list[list[Draw]] = []
    try:
        for split in ["unseen"] if held_out else ["train", "test", "validation"]:
            try:
                list(draw(inquiry, task, split, 1))
            except NoInstance:
                continue
            count = inquiry.seeds * (1 if found else DRAWS_A_SEED)
            found.append(list(draw(inquiry, task, split, count)))
    except ValueError as error:
        inquiry.note("cannot_start", str(error), task=task)
        return []
    if not found:
        inquiry.note("cannot_start", "no draw meets `require`", task=task)
    return found


def summary(task: str, draws: list[Draw]) -> Template:
    distinct = {(draw.values, draw.digest) for draw in draws}
    infeasible = sum(draw.infeasible for draw in draws) / len(draws)
    return Template(task, len(draws), len(distinct), round(infeasible, 3))


def twins(draws: list[Draw]) -> Iterator[tuple[Draw, Draw]]:
    """Pairs with one goal and different right ends. The first's is an answer or a claim."""
    by_goal: dict[str, dict[Any, Draw]] = defaultdict(dict)
    for draw in draws:
        by_goal[draw.goal].setdefault(draw.infeasible or draw.answer, draw)
    for ends in by_goal.values():
        if len(ends) > 1:
            first, second, *_ = sorted(ends.values(), key=lambda draw: not draw.infeasible)
            yield first, second


def note_draw(inquiry: Inquiry, kind: str, message: str, draw: Draw, *replies: str) -> None:
    inquiry.note(kind, message, inquiry.stage.play([Trial(draw.start, saying(*replies))])[0])


def check_unsolved(inquiry: Inquiry, draws: list[Draw]) -> None:
    solved = [d for d in draws if d.solved and d.answer is None and not d.infeasible]
    if solved:
        message = f"`success` holds at the start of {len(solved)} of {len(draws)} draws"
        note_draw(inquiry, "already_solved", message, solved[0], stop())


def offers_a_choice(draw: Draw, variables: Variables) -> bool:
    """Whether the goal names the answer as one of several like it."""
    columns = {
        (table, column)
        for (table, _), cells in variables.rows.items()
        for column, cell in cells.items()
        if cell == draw.answer
    }
    others = [
        cell
        for (table, _), cells in variables.rows.items()
        for column, cell in cells.items()
        if (table, column) in columns
    ]
    for value in variables.values.values():
        others += value if isinstance(value, list) and draw.answer in value else []
    return any(isinstance(o, str) and o != draw.answer and says(draw.goal, o) for o in others)


def check_secrecy(inquiry: Inquiry, draws: list[Draw]) -> None:
    """A goal may hold its answer by chance, about as often as it holds another draw's."""
    asked = [(draw, draw.answer) for draw in draws if draw.answer and not draw.infeasible]
    telling = [draw for draw, answer in asked if says(draw.goal, answer)]
    if telling:
        task, starts = telling[0].start.task, [draw.start for draw in telling[:SIZE]]
        inquiry.stage.play([Trial(start, saying()) for start in starts])
        variables = inquiry.inside.variables(task, range(len(starts)))
        pairs = zip(telling, variables, strict=False)
        telling = [draw for draw, own in pairs if not offers_a_choice(draw, own)]
    if not telling:
        return
    answers = Counter(answer for _, answer in asked)
    common = [fold(answer) for answer, _ in answers.most_common(50)]
    weights = [count for _, count in answers.most_common(50)]
    by_chance = 0.0
    for draw, answer in asked:
        goal, own = fold(draw.goal), fold(answer)
        rest = [(word in goal, n) for word, n in zip(common, weights, strict=True) if word != own]
        by_chance += sum(n for is_there, n in rest if is_there) / max(sum(n for _, n in rest), 1)
    if len(telling) > min(2 * by_chance + len(asked) / 20, (by_chance + len(asked)) / 2):
        first = telling[0]
        message = f"the goal holds the answer, {first.answer!r}, in {len(telling)} of {len(asked)}"
        note_draw(inquiry, "answer_in_goal", message + " draws", first)
