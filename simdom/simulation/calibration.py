"""What normal runs look like, which is what drift is measured against.

A figure belongs to a template or a pack, and comes from fixed seeds. So it says nothing of any one
episode's answer.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from simdom import actions
from simdom.engine.codes import Command, Split
from simdom.engine.guardrails.invented_input import TREE
from simdom.host.execution.dispatch import Options, Site
from simdom.host.guardrails.sentences import gist, open_model
from simdom.pack.guardrails import SENTENCE_MODEL, Drift, Norm
from simdom.pack.problems import PackError, Problem, suggest
from simdom.simulation import expert
from simdom.simulation.catalog import Catalog
from simdom.simulation.episodes import Episodes
from simdom.step import Step

RUNS = 32  # of each template
EMBEDDED_RUNS = 4
FIRST_SEED = 6_000_000_000_000
LONG_RUN = 90  # the percentile of normal runs' lengths that is expected
PERCENTILE = 10.0


def _normal_runs(
    site: Site, options: Options, tasks: list[int], runs: int
) -> Iterator[tuple[Episodes, Step, np.ndarray]]:
    """The expert under the site's other guardrails: each step, with its rows' results."""
    unwatched = site.given.model_copy(update={"drift": Drift(response="off")})
    options = options._replace(dialect="auto", max_steps=None, threads=1, glitches=0.0)
    episodes = Episodes(
        [Site(site.image, site.rewards, unwatched, extras=site.extras)], len(tasks) * runs, options
    )
    starts = []
    for task in tasks:
        name = episodes.catalog.name_of(0, task)
        for split in [split for split in Split if episodes.is_in(name, split)][:1]:
            starts += [(task, FIRST_SEED + run, split) for run in range(runs)]
    if not starts:
        return
    numbers, seeds, splits = np.array(starts).T
    slots, parser = np.arange(len(starts)), actions.Parser("auto", 1)
    step = episodes.begin(slots, seeds, np.c_[0 * numbers, numbers], splits, None)
    while True:
        yield episodes, step, step._columns.results
        if not len(slots := slots[~step.done]):
            return
        step = episodes.play(slots, parser.parse(expert.replies(episodes.advice(slots), "auto")))
        while step.paused.any():
            episodes.command(Command.EXTEND, slots[step.paused])
            step = episodes.command(Command.LOOK, slots)


def measure_norms(site: Site, options: Options, tasks: list[int], runs: int) -> dict[int, Norm]:
    """Of the runs that succeed. A template with none has no norm."""
    visited, lengths = defaultdict(set), defaultdict(list)
    routes: dict[int, set[str]] = defaultdict(set)
    for _, step, results in _normal_runs(site, options, tasks, runs):
        for slot, route in zip(step.ids.tolist(), results["route"].tolist(), strict=True):
            visited[slot].add(site.drift_rule.routes[route])
        for row in np.flatnonzero(step.done & step.success):
            task = int(results["task"][row])
            lengths[task].append(step.steps[row])
            routes[task] |= visited[step.ids[row]] - {None}
    return {
        task: Norm(
            steps=int(np.percentile(lengths[task], LONG_RUN, method="higher")),
            routes=sorted(routes[task]),
        )
        for task in sorted(lengths)
    }


def _check_names(sites: list[Site]) -> None:
    names = list(Catalog([site.image for site in sites]))
    known = {*names, *(name.partition("/")[2] for name in names)}
    named = {
        name for site in sites for rule in site.drift_rule.rules.values() for name in rule.tasks
    }
    if unknown := sorted(named - known):
        cause = f"drift.tasks: there is no template {unknown[0]!r}"
        raise PackError([Problem("guardrails", 0, cause, suggest(unknown[0], known))])


def complete_norms(sites: list[Site], options: Options) -> None:
    """Take from the expert's runs what the guardrails do not say."""
    if any(site.drift_rule.rules for site in sites):
        _check_names(sites)
    for site in sites:
        norms = site.drift_rule.norms
        if tasks := [t for t, norm in norms.items() if None in (norm.steps, norm.routes)]:
            for task, norm in measure_norms(site, options, tasks, RUNS).items():
                norms[task] = norm.model_copy(update=norms[task].model_dump(exclude_none=True))


def measure_similarities(site: Site, options: Options, tasks: list[int], model: str) -> list[float]:
    """Of the goal and the page, after each step but the last."""
    sentences, pairs = open_model(model), []
    for episodes, step, results in _normal_runs(site, options, tasks, EMBEDDED_RUNS):
        for row in np.flatnonzero(~step.done & (step.steps > 0)).tolist():
            rules = site.task_rules.rules_text(results["task"][row])
            goal = step.goals[row].removesuffix(f"\n{rules}")
            pairs.append((goal, gist(episodes.inspect(step.ids[row], TREE))))
    return sentences.similarities(pairs)


def calibrate(
    site: Site,
    options: Options,
    runs: int = RUNS,
    model: str | None = SENTENCE_MODEL,
    percentile: float = PERCENTILE,
) -> dict[str, Any]:
    """Guardrails that switch drift on. Without a model, they set no similarity."""
    tasks, drift = list(range(1, len(site.image.tasks))), dict[str, Any]()
    norms = measure_norms(site, options, tasks, runs) if tasks else {}
    if not norms:
        raise ValueError(f"{site.image.name} has no task that its expert solves; add an `expert`")
    if model and (found := measure_similarities(site, options, list(norms), model)):
        drift = {"model": model, "similarity": round(float(np.percentile(found, percentile)), 3)}
    drift["tasks"] = {
        f"{site.image.name}/{site.image.tasks[task].name}": norm.model_dump()
        for task, norm in norms.items()
    }
    return {"drift": drift}
