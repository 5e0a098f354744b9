import json
import os
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import simdom
from simdom.cli import options, reach
from simdom.cli.terminal import say, show_table

if TYPE_CHECKING:
    from simdom.browser.compare import Tally
    from simdom.browser.live.access import Plan
    from simdom.browser.live.compare import Trip
    from simdom.browser.live.findings import Findings


def command(
    pack: Annotated[
        str, typer.Argument(help="A pack, or else a saved HTML page or a folder of them.")
    ],
    view: Annotated[
        str, typer.Option(help="The view to compare with its own harness. axtree includes compact.")
    ] = "axtree",
    steps: Annotated[int, typer.Option(min=1, help="How many steps to compare.")] = 200,
    seed: Annotated[int, typer.Option(min=0, help="The first episode's; the next count on.")] = 0,
    task: Annotated[
        list[str] | None, typer.Option(help="Only this template. May be repeated.")
    ] = None,
    chain: options.Chain = None,
    differences: Annotated[
        int | None,
        typer.Option(min=1, help="Stop after this many (1). With --live, list this many (20)."),
    ] = None,
    python: Annotated[
        str | None,
        typer.Option(
            help="A Python that has BrowserGym and the view's harness. By default, "
            "BROWSERGYM_PYTHON or SIMDOM_<VIEW>_PYTHON, or else a venv in simdom's cache."
        ),
    ] = None,
    variety: options.Variety = None,
    clutter: options.Clutter = 0,
    glitches: options.Glitches = 0,
    chromium: reach.Chromium = None,
    live: Annotated[
        str | None,
        typer.Option(help="Compare with your own running site at this URL. The rest are for this."),
    ] = None,
    write: Annotated[
        bool,
        typer.Option(
            "--write",
            help="Also add, change and delete data. Use a copy. SIMDOM_LIVE_PASSWORD is typed "
            "into password fields.",
        ),
    ] = False,
    disposable: reach.Disposable = None,
    reset: reach.Reset = "",
    read: reach.Read = None,
    as_json: Annotated[bool, typer.Option("--json", help="Give all it found as JSON.")] = False,
    state: options.State = None,
    script: reach.Script = None,
    guardrails: reach.Guardrails = None,
    allow: reach.Allow = None,
    assets: reach.Assets = None,
    rate: reach.Rate = None,
) -> None:
    """Check the simulator against BrowserGym on Chromium, or a pack against the live site.

    Status 1 if they differ.
    """
    if live is not None:
        if variety or clutter or glitches:
            raise ValueError("a live site is compared with the pack's plain pages")
        if view != "axtree":
            raise ValueError("a live site is compared in axtree; leave out --view")
        if chain is not None:
            raise ValueError("a live site is compared one template at a time; leave out --chain")
        plan = reach.plan(live, script, read, write, disposable, reset)
        plan.rules, plan.chromium = reach.rules(guardrails, allow, assets, rate), chromium
        from simdom.browser.live.compare import Trip

        trip = Trip(write, steps, seed=seed, tasks=task, state=state)
        trip.password = os.environ.get("SIMDOM_LIVE_PASSWORD", "") * write
        raise typer.Exit(with_live_site(pack, plan, trip, 0 if as_json else differences or 20))
    if any(
        (write, disposable, reset, read, as_json, state, script, guardrails, allow, assets, rate)
    ):
        raise ValueError("the options that follow --live in --help need --live URL")

    from simdom.browser.chromium import find_chromium
    from simdom.browser.compare import Difference, comparing
    from simdom.browser.process import browsergym_python, driving
    from simdom.browser.saved_pages import pages_in

    found, chromium = 0, find_chromium(chromium)
    driver = driving(browsergym_python(python, say, view), chromium, view)
    if pack not in simdom.packs() and (pages := pages_in(Path(pack))):
        with driver as call:
            raise typer.Exit(with_saved_pages(pages, call, view, differences or 1))
    conditions = {"variety": variety, "clutter": clutter, "glitches": glitches}
    with driver as call, comparing(pack, call, view, **conditions) as comparison:
        tally = comparison.tally
        for episode in comparison.episodes(seed, task or (), chain or 1):
            try:
                for _ in episode:
                    if tally.steps >= steps:
                        break
            except Difference as difference:
                found += 1
                say(f"{difference}\n")
            if tally.steps >= steps or found >= (differences or 1):
                break
        report(tally, len(comparison.files))
    say(f"Differences: {found}.", bold=True)
    raise typer.Exit(1 if found else 0)


def report(tally: "Tally", pages: int) -> None:
    say(
        f"{tally.steps} steps agree with Chromium {tally.browser}, in {tally.episodes} episodes: "
        f"{tally.refused} were refused, and {tally.in_place} updated the page in place."
    )
    say("Actions: " + ", ".join(f"{verb} {n}" for verb, n in tally.verbs.most_common()))
    missed = f" Not reached: {', '.join(sorted(tally.pages))}." if tally.pages else ""
    say(f"Pages: {pages - len(tally.pages)} of {pages}.{missed}")
    if tally.left_out:
        show_table(("left out", "because"), [(n, why) for why, n in tally.left_out.most_common()])


def with_saved_pages(
    pages: list[Path], call: Callable[..., Any], view: str, most_shown: int
) -> int:
    from simdom.browser.compare import diff
    from simdom.browser.saved_pages import compare_page

    rows, found = [], 0
    for page in pages:
        agreement = compare_page(page, call, view)
        rows.append((page.name, agreement.shared, agreement.lines))
        found += agreement.simulated != agreement.real
        if agreement.simulated != agreement.real and found <= most_shown:
            say(f"{page}\n{diff(view, *agreement)}\n")
    show_table(("page", "lines that agree", "lines"), rows)
    shared, lines = sum(row[1] for row in rows), sum(row[2] for row in rows)
    say(f"{10_000 * shared // lines / 100}% of {lines} lines agree.")
    say(f"Pages that differ: {found} of {len(pages)}.", bold=True)
    return int(found > 0)


def with_live_site(pack: str, plan: "Plan", trip: "Trip", most_listed: int) -> int:
    """With no differences to be listed, it gives JSON."""
    from simdom.browser.live.access import Access
    from simdom.browser.live.compare import LiveComparison

    def tell(news: object) -> None:
        if isinstance(news, str) or len(comparison.findings.differences) <= most_listed:
            say(news, err=not most_listed)

    access = Access(plan, lambda _: None)
    comparison = LiveComparison(pack, access, trip, tell)
    access.reset()
    try:
        comparison.run()
    finally:
        access.reset()
    found = comparison.findings
    if not found.steps:
        raise ValueError("it was stopped before anything had been compared")
    if comparison.sign:
        say(f"Stopped at a sign of a write: {comparison.sign}. Check the site's data.", err=True)
    if most_listed:
        summarise(found, access.stopped, access.gate.refused)
    else:
        say(json.dumps(found.as_json(), indent=1))
    return int(bool(found.differences or comparison.sign or any(found.experts.values())))


def summarise(found: "Findings", stopped: bool, refused: Counter[str]) -> None:
    share = 1000 * found.shown // max(found.live_lines, 1) / 10
    say(
        f"{'Stopped. ' * stopped}In {found.steps} steps the pack shows {share}% of the live lines "
        f"({found.shown} of {found.live_lines}; the rest are marked -), and {found.extra} lines "
        f"of its own (+). Of {found.acting} steps that changed the live page, "
        f"{found.dead} are dead."
    )
    if found.lacking:
        some = ", ".join(sorted(found.lacking, key=lambda url: (len(url), url))[:5])
        say(f"Not compared, since the pack has no page there: {len(found.lacking)} links ({some}).")
    if failed := [(task, why) for task, why in found.experts.items() if why]:
        show_table(("expert", "fails on the live site because"), failed)
    for heading, causes in (("left out", +found.left_out), ("not sent", refused)):
        if causes:
            show_table((heading, "because"), [(n, why) for why, n in causes.most_common()])
    say(f"Differences: {len(found.differences)}.", bold=True)
