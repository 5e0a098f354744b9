from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from simdom.cli import api, options
from simdom.cli.terminal import say


def command(
    pack: options.Pack = "shop",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Serve HTTP, not stdio; 0 takes any port.")
    ] = None,
    host: api.Host = "127.0.0.1",
    task: options.Task = None,
    seed: Annotated[int | None, typer.Option(help="By default, the client's, or any.")] = None,
    split: options.Split = "train",
    state: options.State = None,
    chain: options.Chain = None,
    log: Annotated[
        Path | None, typer.Option(help="Append each step and its reward, as JSON Lines.")
    ] = None,
    episodes: api.Episodes = 16_384,
    idle: api.Idle = 1800,
    view: options.View = "axtree",
    max_chars: options.MaxChars = None,
    variety: options.Variety = None,
    clutter: options.Clutter = 0,
    glitches: options.Glitches = 0,
    max_steps: api.MaxSteps = None,
    guardrails: api.Guardrails = None,
) -> None:
    """Offer a pack to an agent as MCP browser tools."""
    from simdom.adapters.leases import Leases
    from simdom.adapters.mcp import BrowserServer
    from simdom.adapters.pool import Pool
    from simdom.adapters.serving import Server

    token = None if port is None else api.token_for(host)
    pool = Pool(
        pack, episodes, view=view, max_chars=max_chars, max_steps=max_steps, guardrails=guardrails,
        variety=variety, clutter=clutter, glitches=glitches,
    )  # fmt: skip
    given = {"task": task, "seed": seed, "split": split, "state": state, "chain": chain}
    fixed = {name: value for name, value in given.items() if value is not None}
    with log.open("a", encoding="utf-8") if log else nullcontext() as file:
        browser = BrowserServer(Leases(pool, idle), fixed, file)
        if port is None:
            browser.run()
        else:
            server = Server(browser.http_app(), host, port, token)
            say(f"Serving at {server.url}/mcp until Ctrl+C.")
            server.run()
