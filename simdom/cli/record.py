from pathlib import Path
from typing import Annotated

import typer

from simdom.cli import reach
from simdom.cli.terminal import say, show_table
from simdom.system.extras import require


def command(
    url: Annotated[str, typer.Argument(help="Where to start. It may hold name:password@.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The HAR. By default, HOST.har.")
    ] = None,
    walk: Annotated[
        bool, typer.Option("--walk", help="Open a window, and record what you do in it.")
    ] = False,
    script: reach.Script = None,
    crawl: Annotated[
        bool, typer.Option("--crawl", help="After a walk or a script, crawl from where it ended.")
    ] = False,
    guardrails: reach.Guardrails = None,
    allow: reach.Allow = None,
    assets: reach.Assets = None,
    rate: reach.Rate = None,
    depth: Annotated[int | None, typer.Option(min=0, help="The most links from the start.")] = None,
    pages: Annotated[
        int | None, typer.Option(min=1, help="The most URLs on a host. In a crawl, 200 by default.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the HAR if it exists.")] = False,
    chromium: reach.Chromium = None,
) -> None:
    """Record a website as a HAR, for `simdom recreate`. With no walk or script, it is crawled."""
    require("playwright", "browser"), require("protego", "browser")
    from simdom.browser.live.record import Plan, Recorder
    from simdom.browser.live.scripts import read_script

    rules = reach.rules(guardrails, allow, assets, rate, depth=depth, pages=pages)
    steps = read_script(script) if script else None
    recorder = Recorder(Plan(url, rules, steps, walk, crawl or not (walk or script), chromium), say)
    output = output or Path(recorder.start.hostname.strip("[]").replace(":", "-") + ".har")
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"{output} cannot be written; name a file in a folder that exists")
    if output.exists() and not (force and output.is_file()):
        raise ValueError(f"{output} exists; name another with -o, or replace it with --force")
    try:
        recorder.record(output)
    finally:
        missed = recorder.gate.refused + recorder.failures
        if missed:
            show_table(("not loaded", "because"), [(n, why) for why, n in missed.most_common()])
        if recorder.requests:
            say(
                f"{'Stopped. ' * recorder.stopped}Wrote {output}: {recorder.pages} pages, "
                f"{recorder.rendered} of them as rendered, in {recorder.requests} requests. "
                "It holds cookies and whatever was typed, so keep it private."
            )
    if not recorder.requests:
        raise ValueError(f"nothing was recorded from {recorder.start.origin}")
