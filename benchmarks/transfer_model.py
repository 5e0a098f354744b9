"""Test a language model of the recipe's CPU setting on MiniWoB++. docs/transfer.md has the method.

pip install ".[recipe,transfer]"
python benchmarks/transfer_model.py MODEL [--folder FOLDER] [--drawn LOT | --task NAME]
"""

import json
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from simdom import Simulator
from simdom.browser.agents import chatting
from simdom.browser.chromium import find_chromium
from simdom.system.extras import MissingExtra, require

try:
    require("transformers", "recipe")
    require("browsergym.miniwob", "transfer")
except MissingExtra as error:
    raise SystemExit(error) from None

sys.path.append(str(Path(__file__).parents[1] / "examples"))

from learner import miniwob, report, wordings
from learner.outcomes import PACK, kept_outcomes
from recipe.model import load
from recipe.policy import Policy
from recipe.settings import CPU

MAX_ERRORS = 3  # in a row, as WebArena allows


def main(
    model: Annotated[str, typer.Argument(help="A folder, or a name on the Hugging Face hub.")],
    folder: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Keep this model's results here, and reuse them."),
    ] = None,
    task: Annotated[
        list[str] | None, typer.Option(help="A MiniWoB++ task, in place of the twelve.")
    ] = None,
    drawn: Annotated[
        int | None, typer.Option(metavar="LOT", help="Twenty of the rest, drawn with this seed.")
    ] = None,
    episodes: Annotated[int, typer.Option(min=1, help="Of each task.")] = 10,
    full_prompt: Annotated[
        bool, typer.Option("--full-prompt", help="Teach the actions, for an untrained model.")
    ] = False,
) -> None:
    lot = [] if drawn is None else miniwob.drawn(drawn, miniwob.LISTED)
    tasks = miniwob.chosen([*(task or ()), *lot])
    try:
        find_chromium()
    except ValueError as error:
        raise SystemExit(error) from None
    wordings.check()
    prompt = CPU.prompt.model_copy(update={"system": "$default"}) if full_prompt else CPU.prompt
    agent = chatting(Policy(*load(model, CPU), CPU), prompt, Simulator(PACK, 1, **CPU.options))
    play = partial(miniwob.play, agent, max_errors=MAX_ERRORS, view=CPU.options["view"])
    outcomes = []
    with TemporaryDirectory() as temporary:
        for name in tasks:
            print(f"Testing on {name}.")
            file = Path(folder or temporary, f"{name}-{episodes}{'-full' * full_prompt}.json")
            outcomes += kept_outcomes(file, partial(play, name, episodes))
    print(report.by_task({"Success": outcomes}))
    print(json.dumps({"miniwob": round(report.rate(outcomes), 4)}))


if __name__ == "__main__":
    typer.run(main)
