from pathlib import Path
from typing import Annotated

from typer import Option

from simdom.cli import runs
from simdom.cli.terminal import say


def command(
    store: runs.Store,
    output: Annotated[Path, Option("--output", "-o", help="The file to write.")],
    format: Annotated[
        str | None,
        Option(
            help="jsonl, parquet, chat, chat-steps, tokens, tokens-steps or log. "
            "By default, by the file's suffix."
        ),
    ] = None,
    clean: Annotated[
        bool | None,
        Option("--clean/--all", help="Only successes with no violation: the default for chats."),
    ] = None,
    reasons: Annotated[
        bool, Option(help="Whether the expert gives a reason before each action, in chats.")
    ] = True,
    pages: Annotated[
        int | None, Option(help="Earlier turns that keep their page. By default, as in the run.")
    ] = None,
) -> None:
    """Write a run's episodes, its chats, its tokens or its log, in episode order."""
    from simdom.rollout import export

    count = export(store, output, format, clean, reasons=reasons, pages=pages)
    say(f"Wrote {count:,} records to {output}.", err=True)
