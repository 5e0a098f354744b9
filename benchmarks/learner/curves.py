"""The picture of the learning curves."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from learner.outcomes import Run

PANELS = {
    "success": "Success, all templates",
    "hazard_success": "Success, hazard templates",
    "hazard_violations": "Violations, hazard templates",
}
COLOURS = ("#0072b2", "#e69f00", "#555555")


def draw(runs: Mapping[str, Sequence[Run]], file: Path) -> None:
    """A line is an arm's mean, and its band runs from the lowest seed to the highest."""
    figure = Figure((12, 3.6), layout="constrained")
    for axes, (key, title) in zip(figure.subplots(1, len(PANELS)), PANELS.items(), strict=True):
        for (arm, own), colour in zip(runs.items(), COLOURS, strict=True):
            points = np.array([[(at["steps"], at[key]) for at in run.curve] for run in own])
            steps, shares = points[..., 0].mean(0) / 1000, points[..., 1]
            axes.plot(steps, shares.mean(0), color=colour, label=arm)
            axes.fill_between(steps, shares.min(0), shares.max(0), color=colour, alpha=0.15, lw=0)
        axes.set(title=title, xlabel="Thousands of steps", ylim=(0, 1), xlim=(0, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(file, dpi=90)
