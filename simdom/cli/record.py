from pathlib import Path
from typing import Annotated

import typer

from simdom.cli import reach
from simdom.cli.terminal import say, show_table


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
    explore: Annotated[
        bool, typer.Option("--explore", help="Crawl, and try the menus, dialogs and searches too.")
    ] = False,
    minutes: Annotated[
        float | None, typer.Option(min=0.01, help="How long to crawl or explore. To explore, 10.")
    ] = None,
    read: reach.Read = None,
    write: reach.Write = False,
    disposable: reach.Disposable = None,
    reset: reach.Reset = "",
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
    plan = reach.plan(url, script, read, write, disposable, reset)
    from simdom.browser.live.gate import WRITES
    from simdom.browser.live.record import Recorder

    plan.rules = reach.rules(guardrails, allow, assets, rate, depth=depth, pages=pages)
    plan.by_hand, plan.crawl, plan.explore = walk, crawl or not (walk or script), explore
    plan.chromium, plan.minutes = chromium, minutes
    recorder = Recorder(plan, say)
    output = output or Path(recorder.start.hostname.strip("[]").replace(":", "-") + ".har")
    reach.check_recording(output, force)
    try:
        recorder.record(output)
    finally:
        missed = recorder.gate.refused + recorder.failures
        if missed:
            show_table(("not loaded", "because"), [(n, why) for why, n in missed.most_common()])
        if recorder.gate.refused[WRITES]:
            say("If the site reads by POST, mark those paths with --read.")
        if recorder.untried and not recorder.sign:
            say(f"{recorder.untried} links and controls were left untried; see --minutes.")
        if recorder.requests:
            actions = sum(bool(step.before) for step in recorder.steps)
            say(
                f"{'Stopped. ' * recorder.access.stopped}Wrote {output}: {recorder.pages} pages, "
                f"{recorder.rendered} of them as rendered, and {actions} actions, in "
                f"{recorder.requests} requests. "
                "It holds cookies and whatever was typed, so keep it private."
            )
    if recorder.sign:
        say(
            f"Stopped at a sign of a write: {recorder.sign}. Check the site's data. "
            "To go further, explore a copy with --write."
        )
        raise typer.Exit(1)
    if not recorder.requests:
        raise ValueError(f"nothing was recorded from {recorder.start.origin}")
