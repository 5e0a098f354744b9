from collections.abc import Sequence
from textwrap import indent, shorten
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simdom.cli.terminal import say, show_table

if TYPE_CHECKING:
    from simdom.rollout import Rejudged

HEADING = ("episode", "entry", "kind")
WIDEST_CELL = 60


def _show(line: dict[str, Any], with_page: bool) -> None:
    say(f"{line['entry']}. {line['kind']}", bold=True)
    for name, value in line.items():
        if name not in HEADING and value is not None and (with_page or name != "page"):
            first, *rest = str(", ".join(value) if isinstance(value, list) else value).split("\n")
            say("\n".join([f"   {name}: {first}", *(indent(text, "     | ") for text in rest)]))


def _show_rejudged(rejudged: Sequence["Rejudged"]) -> None:
    count = len({each.episode for each in rejudged})
    say(f"\nThis release would judge {count:,} of them otherwise. What is stored stands.\n")
    rows = [(*each[:3], *(shorten(text, WIDEST_CELL) for text in each[3:])) for each in rejudged]
    show_table(("episode", "entry", "what", "stored", "now"), rows)


def command(
    source: Annotated[str, typer.Argument(help="A store, or a log that `export` wrote.")],
    pack: Annotated[
        list[str] | None, typer.Option(help="In place of the run's own packs. May be repeated.")
    ] = None,
    episode: Annotated[int | None, typer.Option(min=0, help="Show this one, step by step.")] = None,
    pages: Annotated[bool, typer.Option("--pages", help="Show its pages too.")] = False,
) -> None:
    """Play a run again, and verify each page, reward and verdict. Status 1 if it is damaged.

    What this release would judge otherwise than an earlier one did is listed, and is no damage.
    """
    from simdom import rollout

    try:
        if episode is None:
            verified = rollout.replay(source, pack or ())
            say(f"All {verified.pages:,} pages of {verified.episodes:,} episodes are as they were.")
            if verified.rejudged:
                _show_rejudged(verified.rejudged)
            return
        lines = rollout.episode(source, episode, pack or ())
    except rollout.Mismatch as mismatch:
        say(mismatch, err=True)
        raise typer.Exit(1) from None
    for line in lines:
        _show(line, pages)
