from pathlib import Path
from typing import Annotated

import typer

from simdom.cli import options
from simdom.cli.terminal import say


def command(
    pack: options.Pack,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default, NAME-drift.yaml here.")
    ] = None,
    percentile: Annotated[
        float, typer.Option(min=0, max=100, help="Of normal steps' similarities: the threshold.")
    ] = 10,
    model: Annotated[
        str | None, typer.Option(help="A sentence model's name or folder, in place of the default.")
    ] = None,
    similarity: Annotated[bool, typer.Option(help="Use the sentence model.")] = True,
    runs: Annotated[int, typer.Option(min=1, help="Of each template, for steps and routes.")] = 32,
    guardrails: Annotated[
        Path | None, typer.Option(help="Your guardrails: the runs obey them.")
    ] = None,
    max_chars: options.MaxChars = None,
    variety: options.Variety = None,
    clutter: options.Clutter = 0,
    glitches: options.Glitches = 0,
) -> None:
    """Measure the expert's runs, and write guardrails that detect drift from them."""
    from ruamel.yaml import YAML

    from simdom.pack.guardrails import SENTENCE_MODEL
    from simdom.simulation.calibration import calibrate
    from simdom.simulator import Simulator

    sim = Simulator(
        pack, 1, guardrails=guardrails, max_chars=max_chars,
        variety=variety, clutter=clutter, glitches=glitches,
    )  # fmt: skip
    (site,) = sim.sites
    name = (model or SENTENCE_MODEL) if similarity else None
    rules = calibrate(site, sim._episodes.options, runs, name, percentile)
    target, yaml = output or Path(f"{site.image.name}-drift.yaml"), YAML(typ="safe", pure=True)
    yaml.dump(rules, target)
    threshold = rules["drift"].get("similarity", "none")
    say(f"Wrote {target} (templates: {len(rules['drift']['tasks'])}; similarity: {threshold}).")
