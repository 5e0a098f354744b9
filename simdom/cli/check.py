import json
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simdom.cli import options
from simdom.cli.terminal import harmless, say, show_table
from simdom.system.hypothesis_files import keep_hypothesis_files_away

if TYPE_CHECKING:
    from simdom.testing import Report
    from simdom.testing.checker import Part


def command(
    pack: options.Pack,
    task: Annotated[
        list[str] | None, typer.Option(help="Check only this template. May be repeated.")
    ] = None,
    seeds: Annotated[int, typer.Option(help="How many for each template; all work scales.")] = 64,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    replays: Annotated[
        Path | None,
        typer.Option(help="Save each finding's episode in this folder, for `play --replay`."),
    ] = None,
    variety: options.Variety = None,
    clutter: options.Clutter = 0,
    glitches: options.Glitches = 0,
) -> None:
    """Test a pack's site and rewards. The exit status is 1 if there is a fault."""
    from simdom import PackError
    from simdom.pack.locate import locate
    from simdom.testing import Finding, Report, check
    from simdom.testing.findings import save_replays

    keep_hypothesis_files_away()
    name = locate(pack).stem
    chosen: dict[str, Any] = {"variety": variety, "clutter": clutter, "glitches": glitches}
    try:
        report = check(pack, seeds, tasks=task or (), track=with_progress, **chosen)
    except PackError as error:
        report = Report(name)
        for file, line, cause, advice in error.problems:
            place = f"{file}:{line}" if line else file
            report.findings.append(Finding("does_not_build", f"{cause}; {advice}", place=place))
    findings = report.warnings + report.faults
    files = save_replays(findings, replays) if replays else []
    if as_json:
        typer.echo(json.dumps(report.as_json(), indent=2))
    else:
        show(report, files)
    raise typer.Exit(bool(report.findings if strict else report.faults))


def with_progress(parts: list["Part"]) -> Iterator["Part"]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=len(parts))
        for done, part in enumerate(parts):
            bar.update(task, completed=done, description=harmless(part[0]))
            yield part


def show(report: "Report", files: list[Path | None]) -> None:
    if report.templates:
        show_table(
            ("template", "distinct", "of draws", "infeasible", "expert steps", "episodes"),
            (
                (t.name, t.instances, t.draws, f"{t.infeasible:.0%}", t.expert_steps, t.episodes)
                for t in report.templates
            ),
        )
    for row in report.chains:
        drawn = f"{row.draws} drawn from {row.templates} templates"
        say(f"Chains of {row.parts}: {drawn}, with a median of {row.expert_steps:g} expert steps.")
    for finding, file in zip_longest(report.warnings + report.faults, files):
        say(f"\n{'fault' if finding.is_fault else 'warning'}: {finding.told(file)}")
    counts = f"faults: {len(report.faults)}, warnings: {len(report.warnings)}"
    say(f"\n{report.pack}: {counts}, episodes played: {report.episodes:,}", bold=True)
    if not files and any(finding.replay for finding in report.faults):
        say("With --replays FOLDER, each is saved for `simdom play --replay`.")
