from textwrap import indent
from typing import Annotated, Any

import typer

from simdom.cli.terminal import say

HEADING = ("episode", "entry", "kind")


def _show(line: dict[str, Any], with_page: bool) -> None:
    say(f"{line['entry']}. {line['kind']}", bold=True)
    for name, value in line.items():
        if name not in HEADING and value is not None and (with_page or name != "page"):
            first, *rest = str(", ".join(value) if isinstance(value, list) else value).split("\n")
            say("\n".join([f"   {name}: {first}", *(indent(text, "     | ") for text in rest)]))


def command(
    source: Annotated[str, typer.Argument(help="A store, or a log that `export` wrote.")],
    pack: Annotated[
        list[str] | None, typer.Option(help="In place of the run's own packs. May be repeated.")
    ] = None,
    episode: Annotated[int | None, typer.Option(min=0, help="Show this one, step by step.")] = None,
    pages: Annotated[bool, typer.Option("--pages", help="Show its pages too.")] = False,
) -> None:
    """Play a run again, and verify each page, reward and verdict. Status 1 if one differs."""
    from simdom import rollout

    try:
        if episode is None:
            verified = rollout.replay(source, pack or ())
            say(f"All {verified.pages:,} pages of {verified.episodes:,} episodes are as they were.")
            return
        lines = rollout.episode(source, episode, pack or ())
    except rollout.Mismatch as mismatch:
        say(mismatch, err=True)
        raise typer.Exit(1) from None
    for line in lines:
        _show(line, pages)
