"""The study's figures, as Markdown tables."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, stdev

from learner.outcomes import Run
from simdom.browser.agents import Outcome
from simdom.rollout.reports.figures import wilson

STUDENT = 4.303  # for a 95% interval from three seeds
SEEDS = range(3)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---", *["--:"] * (len(heads) - 1)], *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rate(outcomes: Sequence[Outcome]) -> float:
    return fmean(outcome.success for outcome in outcomes)


def over_episodes(outcomes: Sequence[Outcome]) -> str:
    low, high = wilson(rate(outcomes), len(outcomes))
    return f"{rate(outcomes):.1%} of {len(outcomes):,} ({low * 100:.0f} to {high * 100:.0f})"


def over_seeds(shares: Sequence[float]) -> str:
    """In points: the mean, and half the width of its interval."""
    assert len(shares) == len(SEEDS)
    return f"{fmean(shares) * 100:.1f} ± {STUDENT * stdev(shares) / len(SEEDS) ** 0.5 * 100:.1f}"


def by_task(columns: Mapping[str, Sequence[Outcome]]) -> str:
    def count(outcomes: Sequence[Outcome], task: str) -> str:
        own = [outcome.success for outcome in outcomes if outcome.task == task]
        return f"{sum(own)}/{len(own)}"

    tasks = dict.fromkeys(outcome.task for column in columns.values() for outcome in column)
    rows = [[task, *(count(column, task) for column in columns.values())] for task in tasks]
    return table(["Task", *columns], [*rows, ["All", *map(over_episodes, columns.values())]])


def by_arm(runs: Mapping[str, Sequence[Run]]) -> str:
    """Each arm, and then how far the first lies above each other, seed by seed."""
    first, *others = runs
    keys = list(runs[first][0].test)
    shares = {arm: [[run.test[key] for run in runs[arm]] for key in keys] for arm in runs}
    for arm in others:
        shares[f"{first} minus {arm}"] = [
            [above - below for above, below in zip(*pair, strict=True)]
            for pair in zip(shares[first], shares[arm], strict=True)
        ]
    heads = ["Arm", *(key.replace("_", " ").capitalize() for key in keys)]
    return table(heads, ([name, *map(over_seeds, row)] for name, row in shares.items()))
