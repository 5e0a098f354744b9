import json
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from simdom.cli.check import keep_hypothesis_files_away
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
    from_start: Annotated[
        bool, typer.Option("--from-start", help="Start episodes before the recorded writes.")
    ] = False,
    grade: Annotated[
        bool, typer.Option(help="Build the pack, count its dead controls, and check it.")
    ] = True,
    as_json: Annotated[bool, typer.Option("--json", help="Give the report as JSON.")] = False,
) -> None:
    """Make a pack from recordings of a real site. The exit status is 1 if it is not usable."""
    from simdom.recreate.pipeline import recreate

    keep_hypothesis_files_away()
    report = recreate(
        sources, output, keep_passwords=keep_passwords, from_start=from_start, grades=grade
    )
    path = shlex.quote(str(output) if len(output.parts) > 1 else f"./{output}")
    if as_json:
        say(json.dumps(asdict(report), indent=1))
    elif report.failures:
        say(f"{report}\n\nWhat there is of it is in {output}. See:\n  simdom check {path}")
    else:
        say(f"{report}\n\nWrote {output}. Try it:\n  simdom play {path}\n  simdom check {path}")
    raise typer.Exit(1 if report.failures else 0)
