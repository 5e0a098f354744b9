"""Episodes of an evaluation split that training has too, as far as a policy can tell."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from simdom.testing.checks.draws import Draw
from simdom.testing.inquiry import Inquiry
from simdom.testing.runs import Start
from simdom.testing.stage import SIZE, Trial, saying

TRAINED, HELD_OUT = 32, 4  # draws for each seed of the check: in `train`, and in each other split
MOST_STEPS = 100


def in_both(keyed: Iterable[tuple[Hashable, Start]]) -> list[list[Start]]:
    """The groups of starts with one key that are partly in `train`, each with those first."""
    groups: dict[Hashable, list[Start]] = defaultdict(list)
    for key, start in keyed:
        groups[key].append(start)
    mixed = (g for g in groups.values() if len({start.split == "train" for start in g}) > 1)
    return [sorted(group, key=lambda start: start.split != "train") for group in mixed]


def beginnings(inquiry: Inquiry, like: Start) -> list[tuple[Hashable, Start]]:
    """Starts of one template and split, each with its goal, its first page and its right end."""
    task, split = like.task, like.split
    count = inquiry.seeds * (TRAINED if split == "train" else HELD_OUT)
    sim, inside = inquiry.stage.sim, inquiry.inside
    found: list[tuple[Hashable, Start]] = []
    for first in range(0, count, SIZE):
        seeds = range(first, min(first + SIZE, count))
        ids = range(len(seeds))
        step = sim.reset(seeds, task=task, split=split, ids=ids)
        answers, claims = (inside.ask(task, name, ids) for name in ("answer_text", "infeasible"))
        ends = (bool(claim) or answer for claim, answer in zip(claims, answers, strict=True))
        keys = zip(step.goals, step.urls, map(hash, step.observations), ends, strict=True)
        found += zip(keys, (Start(task, seed, split) for seed in seeds), strict=True)
    return found


def alike_throughout(inquiry: Inquiry, starts: Sequence[Start]) -> list[list[Start]]:
    """The groups, across splits, in which the expert sees the same and replies the same."""
    sim, marks = inquiry.stage.sim, dict.fromkeys(starts, 0)
    slots = {start: id for id, start in enumerate(starts)}
    for split in dict.fromkeys(start.split for start in starts):
        own = [start for start in starts if start.split == split]
        ids = [slots[start] for start in own]
        step = sim.reset([start.seed for start in own], task=own[0].task, split=split, ids=ids)
        marks |= zip(own, map(hash, zip(step.goals, step.observations, strict=True)), strict=True)
    for _ in range(MOST_STEPS):
        groups = in_both((mark, start) for start, mark in marks.items())
        alike = [start for group in groups for start in group]
        ids = [slots[start] for start in alike]
        if not ids or sim.look(ids).done.all():
            return groups
        replies = sim.expert(ids)
        step = sim.step(replies, ids)
        seen = zip(map(marks.get, alike), replies, step.urls, step.observations, strict=True)
        marks = dict(zip(alike, map(hash, seen), strict=True))
    return []


def sample(groups: list[list[Start]]) -> list[Start]:
    """One batch of starts. A group that is larger keeps some of both ends."""
    part = SIZE // 4
    cut = (group[: SIZE - part] + group[SIZE - part :][-part:] for group in sorted(groups, key=len))
    return [start for group in cut for start in group][:SIZE]


def check_splits(inquiry: Inquiry, splits: list[list[Draw]]) -> None:
    """More draws are made only where two splits share a goal, which a leak needs."""
    draws = [draw for split in splits for draw in split]
    leaks = in_both(((d.goal, d.digest, d.url, d.answer, d.infeasible), d.start) for d in draws)
    if not leaks and in_both((draw.goal, draw.start) for draw in draws):
        begun = (pair for split in splits for pair in beginnings(inquiry, split[0].start))
        leaks = alike_throughout(inquiry, sample(in_both(begun)))
    for trained, *_, other in leaks[:1]:
        message = f"this instance is also seed {trained.seed} of the train split"
        inquiry.note("split_leak", message, inquiry.stage.play([Trial(other, saying())])[0])
