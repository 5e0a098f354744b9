import json
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from simdom.cli.terminal import say


def command(
    sources: Annotated[
        list[Path], typer.Argument(help="HAR or WARC files, wget mirrors or saved pages.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A new folder, or an unedited recreated pack.")
    ],
    keep_passwords: Annotated[
        bool, typer.Option("--keep-passwords", help="Keep recorded passwords. For test systems.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Give the report as JSON.")] = False,
) -> None:
    """Make a pack from recordings of a real site."""
    from simdom.recreate.pipeline import recreate

    report = recreate(sources, output, keep_passwords=keep_passwords)
    if as_json:
        say(json.dumps(asdict(report), indent=1))
        return
    path = shlex.quote(str(output) if len(output.parts) > 1 else f"./{output}")
    say(f"{report}\n\nWrote {output}. Try it:\n  simdom play {path}\n  simdom check {path}")
