import json
import shlex
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from simdom.cli import reach
from simdom.cli.terminal import say
from simdom.system.hypothesis_files import keep_hypothesis_files_away

MINUTES = 15


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A new folder, or an unedited recreated pack.")
    ],
    sources: Annotated[
        list[Path] | None, typer.Argument(help="HAR or WARC files, wget mirrors or saved pages.")
    ] = None,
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
    live: Annotated[
        str | None,
        typer.Option(help="Explore the running site at this URL instead. The rest are for this."),
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(min=0.01, help="The most for the whole run. By default, 15.")
    ] = None,
    recording: Annotated[Path | None, typer.Option(help="Keep the recording, as this HAR.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that HAR if it exists.")] = False,
    script: reach.Script = None,
    read: reach.Read = None,
    write: reach.Write = False,
    disposable: reach.Disposable = None,
    reset: reach.Reset = "",
    guardrails: reach.Guardrails = None,
    allow: reach.Allow = None,
    assets: reach.Assets = None,
    rate: reach.Rate = None,
    chromium: reach.Chromium = None,
) -> None:
    """Make a pack from a real site, or its recordings. The exit status is 1 if it is not usable."""
    if bool(sources) == (live is not None):
        raise ValueError("give either recordings or --live URL")
    if live is not None:
        if from_start or not grade:
            raise ValueError("--from-start and --no-grade are for recordings, and not for --live")
        plan = reach.plan(live, script, read, write, disposable, reset)
        plan.rules = reach.rules(guardrails, allow, assets, rate)
        plan.chromium, plan.minutes = chromium, minutes or MINUTES
        if recording:
            reach.check_recording(recording, force)
        from simdom.browser.live.rounds import Rounds

        report = Rounds(plan, keep_passwords, partial(say, err=True)).run(output, recording)
    else:
        given = minutes, recording, force, script, read, write, disposable, reset, guardrails
        if any((*given, allow, assets, rate, chromium)):
            raise ValueError("the options that follow --live in --help need --live URL")
        from simdom.recreate.pipeline import recreate

        keep_hypothesis_files_away()
        report = recreate(
            sources or (),
            output,
            keep_passwords=keep_passwords,
            from_start=from_start,
            grades=grade,
        )
    path = shlex.quote(str(output) if len(output.parts) > 1 else f"./{output}")
    if as_json:
        say(json.dumps(asdict(report), indent=1))
    elif report.failures:
        say(f"{report}\n\nWhat there is of it is in {output}. See:\n  simdom check {path}")
    else:
        say(f"{report}\n\nWrote {output}. Try it:\n  simdom play {path}\n  simdom check {path}")
    raise typer.Exit(1 if report.failures else 0)
