"""Train a language model in simdom: demonstrations, GRPO, and tests. See docs/recipe.md.

pip install ".[recipe]"
python examples/train.py gpu FOLDER
python examples/train.py cpu FOLDER
"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from simdom import rollout
from simdom.browser.chromium import find_chromium
from simdom.system.extras import MissingExtra, require

try:
    torch = require("torch", "recipe")
    for needed in ("trl", "browsergym.core"):
        require(needed, "recipe")
except MissingExtra as error:
    raise SystemExit(error) from None

from recipe import stages
from recipe.settings import SETTINGS


def main(
    name: Annotated[Literal["gpu", "cpu"], typer.Argument(metavar="gpu|cpu")],
    folder: Annotated[Path, typer.Argument(file_okay=False, help="Run again to go on in it.")],
    updates: Annotated[
        int | None, typer.Option(min=0, help="Of GRPO, in place of the setting's.")
    ] = None,
    variety: Annotated[bool, typer.Option(help="Whether seeds draw designs of the sites.")] = True,
) -> None:
    setting = SETTINGS[name]
    if updates is not None:
        setting = replace(setting, updates=updates)
    if not variety:
        setting = replace(setting, options=setting.options | {"variety": False})
    if setting.device == "cuda" and not torch.cuda.is_available():
        raise SystemExit("PyTorch finds no GPU; the setting `cpu` needs none")
    try:
        find_chromium()
        model = stages.train(setting, folder)
        stages.test(setting, folder, model)
    except (ValueError, rollout.Stopped) as error:
        raise SystemExit(error) from None
    print(f"The model is in {model}.")


if __name__ == "__main__":
    typer.run(main)
