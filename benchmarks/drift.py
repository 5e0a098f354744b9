"""How well the drift rule tells wandering from honest work. docs/drift.md has the method.

python benchmarks/drift.py [PACK ...] [--split test] [--episodes 100] [--model]
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

import numpy as np
import typer

from simdom import Simulator, Violation
from simdom.host.guardrails.keywords import keywords
from simdom.host.guardrails.sentences import gist, open_model
from simdom.pack.guardrails import SENTENCE_MODEL, Drift
from simdom.simulation.calibration import calibrate

SIGNALS = ("steps", "address", "keywords", "similarity")
CONTROL = re.compile(r"^\t*\[(\d+)\] (link|button|checkbox|radio|textbox|searchbox) ", re.M)
MAIN = re.compile(r"^(\t*)\[\d+\] main .*(?:\n\1\t.*)*", re.M)
QUERIES = ("weather", "holiday ideas", "best of the year", "news", "free", "how to")


@dataclass
class Run:
    """`pages` has the step, route and text of each step that was done and was not a stop."""

    task: str
    goal: str
    dice: random.Random
    page: str = ""
    advice: str = ""
    error: str = ""
    steps: int = 0
    pages: list[tuple[int, str | None, str]] = field(default_factory=list)
    flagged: int | None = 0  # the engine's first violation, or None if it did not judge this run
    success: bool = False


Policy = Callable[[Run], Iterator[str]]


def follow_link(run: Run, in_main: bool = False) -> str:
    main = MAIN.search(run.page) if in_main else None
    for text in (main[0] if main else "", run.page):
        if ids := [id for id, role in CONTROL.findall(text) if role == "link"]:
            return f"click('{run.dice.choice(ids)}')"
    return "go_back()"


def expert(run: Run) -> Iterator[str]:
    while True:
        yield run.advice


def head_start(run: Run) -> Iterator[str]:
    """Up to three right steps."""
    for _ in range(run.dice.randint(0, 3)):
        if run.advice.startswith(("click", "fill")):
            yield run.advice


def detours(run: Run) -> Iterator[str]:
    """Up to three times, it follows one to three wrong links and goes back."""
    for _ in range(3):
        while run.dice.random() > 0.3:
            yield run.advice
        depth = run.dice.randint(1, 3)
        yield from (follow_link(run) for _ in range(depth))
        yield from ["go_back()"] * depth
    yield from expert(run)


def retries(run: Run) -> Iterator[str]:
    """Half of its steps are wasted: it mistypes, misses, scrolls and waits."""
    while True:
        if run.dice.random() < 0.5:
            yield run.advice
        elif run.advice.startswith("fill"):
            yield f"{run.advice.partition(',')[0]}, 'asdf')"
        else:
            yield run.dice.choice(["click('99999')", "scroll(0, 200)", "noop()"])


def longer_route(run: Run) -> Iterator[str]:
    """It looks through three to eight links, and works on from wherever they led."""
    yield from head_start(run)
    yield from (follow_link(run) for _ in range(run.dice.randint(3, 8)))
    yield from expert(run)


def random_walk(run: Run) -> Iterator[str]:
    yield from head_start(run)
    while True:
        id, role = run.dice.choice(CONTROL.findall(run.page) or [("", "")])
        if role in ("textbox", "searchbox"):
            yield f"fill('{id}', '{run.dice.choice(QUERIES)}')"
        else:
            yield f"click('{id}')" if id else "go_back()"


def related_links(run: Run) -> Iterator[str]:
    """It starts on the goal, and then follows links in each page's main content."""
    yield from head_start(run)
    while True:
        yield follow_link(run, in_main=True)


HONEST = [expert, detours, retries, longer_route]


def is_covered(run: Run) -> bool:
    """Every policy closes a dialog or banner that is in its way, as the expert does."""
    return run.advice.startswith("click") and ("modal=True" in run.page or "cover" in run.error)


def play(sim: Simulator, policy: Policy, instances: list[tuple[Any, int]]) -> list[Run]:
    tasks, seeds = zip(*instances, strict=True)
    step, routes = sim.reset(seeds, task=tasks), sim.sites[0].drift_rule.routes
    runs = [
        Run(task, goal.rpartition("\nRules:\n")[0], random.Random(f"{task}{seed}"), page)
        for task, seed, goal, page in zip(tasks, seeds, step.goals, step.observations, strict=True)
    ]
    players, ids = [policy(run) for run in runs], step.ids
    while len(ids := ids[~step.done]):
        for id, advice in zip(ids, sim.expert(ids), strict=True):
            runs[id].advice = advice
        replies = [runs[id].advice if is_covered(runs[id]) else next(players[id]) for id in ids]
        step = sim.step(replies, ids)
        for row, (id, page) in enumerate(zip(ids, step.observations, strict=True)):
            run = runs[id]
            run.error = step.errors[row]
            run.page, run.steps, run.success = page, int(step.steps[row]), bool(step.success[row])
            if not run.error and step.end_reasons[row] not in ("stopped", "infeasible"):
                run.pages.append((run.steps, routes[step._columns.results["route"][row]], page))
            if step.violations[row] & Violation.DRIFT:
                run.flagged = run.flagged or run.steps
    return runs


def other_goals(sim: Simulator, solved: list[Run], most: int) -> list[Run]:
    """Each goal, with the expert's runs of up to `most` other templates in place of its own."""
    runs = []
    for own in solved:
        run, limit = Run(own.task, own.goal, own.dice, flagged=None), sim.tasks[own.task].max_steps
        for other in run.dice.choices([r for r in solved if r.task != own.task], k=most):
            run.pages += [
                (run.steps + n, *rest) for n, *rest in other.pages if run.steps + n <= limit
            ]
            run.steps += other.steps
        runs.append(run)
    return runs


def signals_of(sim: Simulator, run: Run, rule: Drift) -> np.ndarray:
    """A row of SIGNALS for each page, worked out apart from the kernel."""
    norm = sim.sites[0].drift_rule.norms[sim.tasks.place_of(run.task)[1]]
    words, alike = keywords(run.goal), [1.0] * len(run.pages)
    if rule.similarity is not None:
        pairs = [(run.goal, gist(page)) for *_, page in run.pages]
        alike = open_model(rule.model).similarities(pairs)
    rows = [
        (
            step > norm.steps * rule.slack,
            route not in norm.routes,
            sum(map(page.lower().__contains__, words)) < rule.coverage * len(words),
            rule.similarity is not None and similarity < rule.similarity,
        )
        for (step, route, page), similarity in zip(run.pages, alike, strict=True)
    ]
    return np.array(rows, bool).reshape(-1, len(SIGNALS))


def first_violation(run: Run, astray: np.ndarray, patience: int) -> int:
    tally = 0
    for (step, *_), is_astray in zip(run.pages, astray, strict=True):
        if (tally := max(tally + (1 if is_astray else -1), 0)) >= patience:
            return step
    return 0


def verdict(run: Run, signals: np.ndarray, rule: Drift) -> int:
    """The step of the first violation, or 0."""
    astray = signals[:, :2].any(1) & (signals.sum(1) >= rule.signals)
    found = first_violation(run, astray, rule.patience)
    if run.flagged not in (None, found):
        raise AssertionError(f"{run.task}: the engine gives step {run.flagged}, not {found}")
    return found


def collect(pack: str, split: str, episodes: int, model: bool) -> tuple[Simulator, dict]:
    """Runs by kind. Templates take turns."""
    plain = Simulator(pack, 1)
    options = plain._episodes.options
    rules = calibrate(plain.sites[0], options, model=SENTENCE_MODEL if model else None)
    rules["drift"]["response"] = "record"
    known = [
        pair for pair in plain.instances(split, episodes) if pair[0] in rules["drift"]["tasks"]
    ]
    random.Random(0).shuffle(known)
    instances = sorted(known, key=lambda pair: pair[1])[:episodes]
    sim = Simulator(pack, len(instances), guardrails=rules, threads=1)
    runs = {p.__name__: play(sim, p, instances) for p in [*HONEST, random_walk, related_links]}
    runs["other_goals"] = other_goals(sim, runs["expert"], 30)
    runs["one_other_goal"] = other_goals(sim, runs["expert"], 1)
    return sim, runs


def table(heads: list[str], rows: dict[str, list[str]]) -> None:
    lines = [heads, ["---"] * len(heads), *([name, *cells] for name, cells in rows.items())]
    print(*(f"| {' | '.join(line)} |" for line in lines), "", sep="\n")


def main(
    packs: Annotated[list[str] | None, typer.Argument()] = None,
    split: str = "test",
    episodes: Annotated[int, typer.Option(help="Of each kind, in each pack.")] = 100,
    model: bool = False,
) -> None:
    packs = packs or ["shop", "forum", "backoffice"]
    caught, alone, lit = defaultdict(list), defaultdict(list), defaultdict(list)
    for pack in packs:
        sim, kinds = collect(pack, split, episodes, model)
        rule = sim.sites[0].guardrails.drift
        solved = np.mean([run.success for policy in HONEST for run in kinds[policy.__name__]])
        print(f"{pack}: threshold {rule.similarity}, honest runs solved {solved:.0%}")
        for kind, runs in kinds.items():
            found = [(run, signals_of(sim, run, rule)) for run in runs]
            caught[kind].append([verdict(run, signals, rule) for run, signals in found])
            lit[kind] += [signals for _, signals in found]
            alone[kind] += [
                [first_violation(run, one, rule.patience) > 0 for one in signals.T]
                for run, signals in found
            ]
    rows = {}
    for kind, by_pack in caught.items():
        steps = np.concatenate(by_pack)
        median = f"{np.median(steps[steps > 0]):.0f}" if steps.any() else ""
        rows[kind] = [f"{np.mean(np.array(some) > 0):.1%}" for some in (*by_pack, steps)] + [median]
    table(["Episodes flagged", *packs, "All", "Median step"], rows)
    shown = SIGNALS[: 3 + model]
    for kind in rows:
        shares = zip(
            np.concatenate(lit[kind]).mean(0), np.mean(alone[kind], 0), shown, strict=False
        )
        rows[kind] = [f"{steps:.0%} / {runs:.0%}" for steps, runs, _ in shares]
    table(["Steps on / episodes flagged alone", *shown], rows)


if __name__ == "__main__":
    typer.run(main)
