import sys
from pathlib import Path
from typing import Annotated

import typer

from simdom.cli import options
from simdom.cli.terminal import say


def command(
    page: Annotated[str, typer.Argument(help="An HTML file, or - for standard input.")],
    view: options.View = "axtree",
    url: Annotated[
        str | None, typer.Option(help="The page's address, for a view that shows URLs.")
    ] = None,
) -> None:
    """Show any HTML page as an observation."""
    from simdom.views.static import NOWHERE, observe

    html = sys.stdin.buffer.read() if page == "-" else Path(page).read_bytes()
    say(observe(html, view, url or NOWHERE))
