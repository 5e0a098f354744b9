"""What the commands on runs share: their options, live progress, and the closing words."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simdom.cli.terminal import harmless, say

if TYPE_CHECKING:
    from simdom.rollout import Controls, Status
    from simdom.rollout.policy.loading import Policy

LINE_SECONDS = 10  # between lines of progress, where there is no terminal
STORE_HELP = "A SQLite file, or redis://HOST:PORT#NAME."
POLICY_HELP = "expert, random, module:function, file.py:function, or an endpoint's URL."


Store = Annotated[str, typer.Argument(help=STORE_HELP)]
Model = Annotated[
    str | None, typer.Option(help="The endpoint's model. Its key is read from SIMDOM_API_KEY.")
]
Tools = Annotated[
    bool, typer.Option("--tools", help="Act by tool calls: an endpoint, or the expert.")
]
TokenIds = Annotated[
    bool, typer.Option("--token-ids", help="Keep the endpoint's token ids and logprobs.")
]
Sampling = Annotated[
    list[str] | None, typer.Option(help="For the endpoint, as temperature=0.7. May be repeated.")
]
InFlight = Annotated[
    int | None,
    typer.Option(help="Episodes at once. By default, 256 a worker, or 4,096 with no model."),
]
Timeout = Annotated[float, typer.Option(help="Seconds that a call of the policy may take.")]
Retries = Annotated[int, typer.Option(help="Further tries of a call that fails.")]
Threads = Annotated[int | None, typer.Option(help="The simulator's, on each worker.")]
Ray = Annotated[str | None, typer.Option(help="A Ray cluster's address, or auto.")]
Workers = Annotated[int | None, typer.Option(help="On Ray. By default, one a core.")]
Flag = Annotated[
    Path | None, typer.Option(help="A file that stops the run. By default, STORE.stop.")
]
Channel = Annotated[
    str | None, typer.Option(help="redis://HOST:PORT#NAME, whose brake channel stops the run.")
]
Heartbeat = Annotated[
    float | None, typer.Option(help="Stop after this many seconds without a heartbeat.")
]
Wait = Annotated[bool, typer.Option("--wait", help="Stay up while episodes wait for an operator.")]


def settings(option: str, given: list[str] | None, example: str) -> dict[str, Any]:
    """From NAME=VALUE. A value that is not JSON is a text."""
    found = {}
    for name, is_given, value in (each.partition("=") for each in given or ()):
        if not is_given:
            raise ValueError(f"{option} takes NAME=VALUE, as in {example}, not {name!r}")
        found[name] = value
        with suppress(ValueError):
            found[name] = json.loads(value)
    return found


def chosen_policy(
    policy: str, model: str | None, tools: bool, token_ids: bool, sampling: list[str] | None
) -> "Policy":
    from simdom.rollout import Endpoint

    if "://" not in policy and (model or tools or token_ids or sampling):
        flags = {"--model": model, "--tools": tools, "--token-ids": token_ids}
        name = next((flag for flag, value in flags.items() if value), "--sampling")
        raise ValueError(f"{name} is an endpoint's; give --policy its URL")
    given = settings("--sampling", sampling, "temperature=0.7")
    if not model:
        return policy
    return Endpoint(policy, model, tools=tools, token_ids=token_ids, sampling=given)


def _progress_line(status: "Status") -> str:
    stopping = f". Stopping for {status.brake}; Ctrl-C cancels the calls in flight"
    return harmless(f"{status}{stopping if status.brake else ''}")


@contextmanager
def _progress() -> Iterator[Callable[["Status"], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
    from rich.table import Column

    words = TextColumn("{task.description}", markup=False, table_column=Column(ratio=1))
    columns, is_live = (BarColumn(20), TimeRemainingColumn(), words), sys.stderr.isatty()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=not is_live)
    task, last = bar.add_task("Starting", total=None), monotonic()

    def show(status: "Status") -> None:
        nonlocal last
        line = _progress_line(status)
        bar.update(task, total=status.episodes, completed=status.finished, description=line)
        if not is_live and monotonic() - last > LINE_SECONDS:
            last = monotonic()
            say(line, err=True)

    with bar:
        yield show


def drive(context: typer.Context, start: Callable[["Controls"], "Status"]) -> None:
    """Status 1 means that episodes are left, though nobody asked the run to stop."""
    from simdom.rollout.execution.brakes import Brake, Level
    from simdom.rollout.running import Controls

    given = {f.name: context.params[f.name] for f in fields(Controls) if f.name in context.params}
    brake = Brake()
    with _progress() as show:
        status = start(Controls(**given, brake=brake, progress=show))
    say(f"{status}.", bold=True)
    if status.is_complete:
        return
    if status.brake:
        say(f"Stopped by {status.brake}.")
    for episode in status.having("failed")[:1]:
        say(f"In episode {episode}, the policy failed: {status.aside[episode].reason}")
    say("`simdom resume` goes on, and with --inspect shows what waits.")
    code = 0 if status.was_asked else 1
    if brake.level == Level.HARD:  # all is saved; an orderly exit would wait for a policy's threads
        sys.stdout.flush()
        os._exit(code)
    raise typer.Exit(code)
