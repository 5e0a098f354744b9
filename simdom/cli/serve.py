from contextlib import suppress
from typing import Annotated

import typer

from simdom.cli import options
from simdom.cli.terminal import say


def command(
    pack: options.Pack,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On 127.0.0.1; 0 takes a free one.")
    ] = 8000,
    visitors: Annotated[
        int, typer.Option(min=1, help="Episodes kept at once. A new one replaces the longest idle.")
    ] = 256,
    variety: options.Variety = None,
    clutter: options.Clutter = 0,
    glitches: options.Glitches = 0,
) -> None:
    """Serve a pack as a website, with an episode for each visitor."""
    from simdom.browser.server import Server
    from simdom.browser.visits import Visits

    visits = Visits(pack, visitors, variety=variety, clutter=clutter, glitches=glitches)
    with Server(visits, port) as server, suppress(KeyboardInterrupt):
        say(f"Choose a task at {server.url}/ and stop the server with Ctrl+C.")
        say(f"The trainer's address, to keep from policies, is {server.url}/?key={server.desk.key}")
        server.serve_forever()
