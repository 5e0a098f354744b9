from pathlib import Path
from typing import Annotated

from typer import Option

from simdom.cli import runs
from simdom.cli.terminal import say


def command(
    store: runs.Store,
    output: Annotated[
        Path | None, Option("--output", "-o", help="By default, the store's name with .html.")
    ] = None,
    against: Annotated[str | None, Option(help="An earlier run's store, to compare with.")] = None,
    viewed: Annotated[
        int, Option(min=0, help="Episodes in the viewer, besides one for each template and cause.")
    ] = 40,
    episode: Annotated[
        list[int] | None, Option(help="Add this one to the viewer, whole. May be repeated.")
    ] = None,
) -> None:
    """Write a run's figures, plots and episodes as one HTML page."""
    from simdom.rollout import report
    from simdom.rollout.stores.store import is_redis

    output = output or Path("report" if is_redis(store) else store).with_suffix(".html")
    report(store, output, against=against, viewed=viewed, episodes=episode or ())
    say(f"Wrote {output}.")
