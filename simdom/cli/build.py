from pathlib import Path
from typing import Annotated

import typer

from simdom.cli import options
from simdom.cli.terminal import say


def command(
    pack: options.Pack,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default, NAME.simdom here.")
    ] = None,
) -> None:
    """Check and compile a pack, and write it as one file."""
    from simdom.host.images import open_image

    image = open_image(pack)
    target = output or Path()
    target = target / f"{image.name}.simdom" if target.is_dir() else target
    size = target.write_bytes(image.built)
    say(f"Wrote {target} ({size:,} bytes; task templates: {len(image.tasks) - 1}).")
