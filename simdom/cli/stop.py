from typing import Annotated

import typer

from simdom.cli import runs
from simdom.cli.terminal import say


def command(
    store: runs.Store,
    hard: Annotated[bool, typer.Option("--hard", help="Cancel the calls in flight.")] = False,
) -> None:
    """Pull the brake of a run. Status 1 if none is going on."""
    from simdom.rollout import stop

    if not stop(store, hard):
        say("No run is going on in that store.", err=True)
        raise typer.Exit(1)
    say("The brake is pulled.")
