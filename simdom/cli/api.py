import os
from pathlib import Path
from typing import Annotated

import typer

from simdom.cli import options
from simdom.cli.terminal import say

Host = Annotated[str, typer.Option(help="Any but a loopback address needs SIMDOM_TOKEN to be set.")]
Episodes = Annotated[int, typer.Option(min=1, help="The most that are kept at once.")]
Idle = Annotated[float, typer.Option(help="Seconds after which an unused episode expires.")]
MaxSteps = Annotated[int | None, typer.Option(help="By default, each task's own limit.")]
Guardrails = Annotated[Path | None, typer.Option(help="A YAML file, laid over the pack's rules.")]


def token_for(host: str) -> str | None:
    """It comes from the environment, since other users can read a command line."""
    from simdom.adapters.serving import check_address

    token = os.environ.get("SIMDOM_TOKEN") or None
    check_address(host, token)
    return token


def command(
    packs: Annotated[list[str], typer.Argument(help="Shipped names, pack folders or built packs.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    host: Host = "127.0.0.1",
    openenv: Annotated[bool, typer.Option("--openenv", help="Speak OpenEnv's protocol.")] = False,
    verdicts: Annotated[
        bool, typer.Option("--verdicts", help="Add success, cost, violations and task to info.")
    ] = False,
    episodes: Episodes = 16_384,
    idle: Idle = 1800,
    view: options.View = "axtree",
    dialect: options.Dialect = "auto",
    max_chars: options.MaxChars = None,
    variety: options.Variety = None,
    clutter: options.Clutter = 0,
    glitches: options.Glitches = 0,
    max_steps: MaxSteps = None,
    guardrails: Guardrails = None,
) -> None:
    """Serve episodes over HTTP, for trainers and agents in any language."""
    if openenv and verdicts:
        raise ValueError("OpenEnv's clients show a model all that they get, so it has no verdicts")
    if openenv:
        from simdom.adapters.openenv import create_app as openenv_app
    from simdom.adapters.http import create_app
    from simdom.adapters.leases import Leases
    from simdom.adapters.pool import Pool
    from simdom.adapters.serving import Server

    token = token_for(host)
    pool = Pool(
        packs, episodes, view=view, dialect=dialect, max_chars=max_chars, max_steps=max_steps,
        guardrails=guardrails, variety=variety, clutter=clutter, glitches=glitches,
    )  # fmt: skip
    app = openenv_app(pool, idle) if openenv else create_app(Leases(pool, idle), verdicts)
    server = Server(app, host, port, token)
    say(f"Serving at {server.url} until Ctrl+C.")
    server.run()
