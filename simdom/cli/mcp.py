import json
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
    seed: Annotated[int | None, typer.Option(help="By default, that in the URL, or any.")] = None,
    split: options.Split = "train",
    state: options.State = None,
    chain: options.Chain = None,
    log: Annotated[
        Path | None, typer.Option(help="Append each step and its reward, as JSON Lines.")
    ] = None,
    episodes: api.Episodes = 16_384,
    idle: api.Idle = 1800,
    view: Annotated[str | None, typer.Option(help="axtree, or aria for playwright.")] = None,
    max_chars: options.MaxChars = None,
    variety: options.Variety = None,
    clutter: options.Clutter = 0,
    glitches: options.Glitches = 0,
    max_steps: api.MaxSteps = None,
    guardrails: api.Guardrails = None,
    dialect: Annotated[
        str,
        typer.Option(help="auto, or playwright to stand in for Playwright MCP, as the rest need."),
    ] = "auto",
    goal: Annotated[
        bool, typer.Option("--goal", help="Print the episode's goal, and exit.")
    ] = False,
    message: Annotated[
        str | None, typer.Option(help="Play the model's message to the user, and exit.")
    ] = None,
    output_dir: Annotated[
        Path | None, typer.Option(help="For snapshots. By default, .playwright-mcp.")
    ] = None,
    inline: Annotated[
        bool, typer.Option("--inline", help="Put snapshots in the results, and write no files.")
    ] = False,
) -> None:
    """Offer a pack to an agent as MCP browser tools."""
    from simdom.adapters.leases import Leases
    from simdom.adapters.mcp import BrowserServer, PlaywrightServer
    from simdom.adapters.mcp.playwright import OUTPUT_FOLDER
    from simdom.adapters.pool import Pool
    from simdom.adapters.serving import Server

    is_stand_in, is_errand = dialect == "playwright", goal or message is not None
    if not is_stand_in and (is_errand or output_dir or inline):
        raise ValueError("--goal, --message, --output-dir and --inline need --dialect playwright")
    if is_stand_in and port is None and (seed is None or not log):
        raise ValueError("without --port it serves one episode, which needs --seed and --log")
    if is_errand and (port is not None or (goal and message is not None)):
        raise ValueError("give only one of --goal, --message and --port")
    token = None if port is None else api.token_for(host)
    pool = Pool(
        pack, episodes, view=view or ("aria" if is_stand_in else "axtree"), dialect=dialect,
        max_chars=max_chars, max_steps=max_steps, guardrails=guardrails, variety=variety,
        clutter=clutter, glitches=glitches,
    )  # fmt: skip
    given = {"task": task, "seed": seed, "split": split, "state": state, "chain": chain}
    fixed = {name: value for name, value in given.items() if value is not None}
    leases, output = Leases(pool, idle), None if inline else output_dir or OUTPUT_FOLDER
    with log.open("a", encoding="utf-8") if log else nullcontext() as file:
        browser = (
            PlaywrightServer(leases, fixed, file, output)
            if is_stand_in
            else BrowserServer(leases, fixed, file)
        )
        if port is not None:
            server = Server(browser.http_app(), host, port, token)
            say(f"Serving at {server.url}/{'episodes' if is_stand_in else 'mcp'} until Ctrl+C.")
            server.run()
            return
        if isinstance(browser, PlaywrightServer) and log:
            started = browser.resume(log.read_text(encoding="utf-8").splitlines())
            handle = started.pop("episode")
            if is_errand:
                print(json.dumps(started if message is None else browser.say(handle, message)))
                return
        browser.run()
