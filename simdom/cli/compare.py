from typing import TYPE_CHECKING, Annotated

import typer

from simdom.cli import options
from simdom.cli.terminal import say, show_table

if TYPE_CHECKING:
    from simdom.browser.compare import Tally


def command(
    pack: options.Pack,
    steps: Annotated[int, typer.Option(min=1, help="How many steps to compare.")] = 200,
    seed: Annotated[int, typer.Option(min=0, help="The first episode's; the next count on.")] = 0,
    task: Annotated[
        list[str] | None, typer.Option(help="Only this template. May be repeated.")
    ] = None,
    differences: Annotated[
        int, typer.Option(min=1, help="Stop after this many. Each ends its episode.")
    ] = 1,
    python: Annotated[
        str | None,
        typer.Option(
            help="A Python that has BrowserGym. By default, BROWSERGYM_PYTHON, or else a venv "
            "that is made in simdom's cache."
        ),
    ] = None,
    chromium: Annotated[
        str | None, typer.Option(help="The browser. By default, one on PATH.")
    ] = None,
) -> None:
    """Check that BrowserGym on Chromium sees what the simulator shows. Status 1 if it does not."""
    from simdom.browser.chromium import find_chromium
    from simdom.browser.compare import Difference, comparing
    from simdom.browser.process import browsergym_python, driving

    found, chromium = 0, find_chromium(chromium)
    with (
        driving(browsergym_python(python, say), chromium) as call,
        comparing(pack, call) as comparison,
    ):
        tally = comparison.tally
        for episode in comparison.episodes(seed, task or ()):
            try:
                for _ in episode:
                    if tally.steps >= steps:
                        break
            except Difference as difference:
                found += 1
                say(f"{difference}\n")
            if tally.steps >= steps or found >= differences:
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
