import os
from pathlib import Path
from typing import Annotated

import typer

from simdom.cli import options
from simdom.cli.terminal import say


def command(
    packs: Annotated[
        list[str] | None, typer.Argument(help="By default, every shipped pack.", metavar="PACK...")
    ] = None,
    view: options.View = "axtree",
    dialect: options.Dialect = "auto",
    guardrails: Annotated[Path | None, typer.Option(help="A YAML file of rules.")] = None,
    variety: options.Variety = None,
    clutter: options.Clutter = 0.0,
    glitches: options.Glitches = 0.0,
) -> None:
    """Compile all that simulators with these packs and options need, into the cache."""
    import simdom
    from simdom.engine.expressions.search_terms import index_terms
    from simdom.engine.numba_support.cache import cache_folder
    from simdom.host.execution.dispatch import Options
    from simdom.host.execution.threads import available_cores
    from simdom.host.images import keep_images, recipe_of
    from simdom.host.warming import ENTRIES, compiling_beside
    from simdom.views import check_view

    check_view(view)
    if named := os.environ.get("SIMDOM_CACHE"):  # a container may run as another user
        Path(named).mkdir(parents=True, exist_ok=True)
    names = packs or simdom.packs()
    wanted = Options(view, "auto", None, None, 1, 1, variety, clutter, glitches).additions
    recipes = [recipe_of(name, wanted) for name in names]
    keep_images()
    with compiling_beside(recipes, available_cores()):
        for name in names:
            simdom.Simulator(
                name, 1, view=view, dialect=dialect, guardrails=guardrails, threads=1,
                variety=variety, clutter=clutter, glitches=glitches,
            )  # fmt: skip
    entries = [*ENTRIES.values(), index_terms]
    for entry in entries:
        entry.prepare()
    if not all(each.is_cached for each in recipes) or not all(each.is_cached for each in entries):
        advice = "set SIMDOM_CACHE to a folder that can be written and has room"
        raise OSError(f"{cache_folder()} could not be filled; {advice}")
    say(f"{cache_folder()} holds the kernels for this processor, and {', '.join(names)}.")
