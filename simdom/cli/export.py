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
        Option(help="jsonl, parquet, chat, chat-steps or log. By default, by the file's suffix."),
    ] = None,
    clean: Annotated[
        bool | None,
        Option("--clean/--all", help="Only successes with no violation: the default for chats."),
    ] = None,
) -> None:
    """Write a run's episodes, its chats or its log, in episode order."""
    from simdom.rollout import export

    say(f"Wrote {export(store, output, format, clean):,} records to {output}.", err=True)
