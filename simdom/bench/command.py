"""The options of `python -m simdom.bench`, and its report."""

import json
import platform
import re
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

import simdom
from simdom.bench import INTERFACES
from simdom.bench.plan import Plan, Row
from simdom.bench.policies import NAMES
from simdom.cli.options import Clutter, Variety
from simdom.cli.terminal import new_app, run, say, show_table
from simdom.pack.problems import suggest
from simdom.views import VIEWS, check_view


def _several(name: str, help: str, **limits: Any) -> Any:
    return typer.Option(name, help=f"{help} Repeat it for several.", **limits)


def _check(what: str, given: Sequence[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise ValueError(f"there is no {what} {name!r}; {suggest(name, known)}")


def machine() -> dict[str, str | int]:
    from simdom.host.execution.threads import available_cores

    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    return {
        "processor": processor,
        "cores": available_cores(),
        "python": platform.python_version(),
        "numba": version("numba"),
        "simdom": simdom.__version__,
    }


def _cell(value: str | int | float) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.2f}"


def _show(interface: str, rows: list[Row]) -> None:
    say(f"\n{interface}", bold=True)
    names = list(dict.fromkeys(name for row in rows for name in row))
    headings = [re.sub(" us$", " µs", name.replace("_", " ")) for name in names]
    show_table(headings, [[_cell(row.get(name, "")) for name in names] for row in rows])


def command(
    packs: Annotated[list[str] | None, typer.Argument(help="By default, shop.")] = None,
    sizes: Annotated[list[int] | None, _several("--size", "Default: 1, 4096.", min=1)] = None,
    threads: Annotated[list[int] | None, _several("--threads", "Default: 1.", min=1)] = None,
    views: Annotated[list[str] | None, _several("--view", "Default: axtree.")] = None,
    policies: Annotated[
        list[str] | None, _several("--policy", f"Default: {', '.join(NAMES)}.")
    ] = None,
    interfaces: Annotated[
        list[str] | None,
        _several("--interface", f"One of {', '.join(INTERFACES)}. Default: {INTERFACES[0]}."),
    ] = None,
    rounds: Annotated[int, typer.Option(min=1, help="A figure is the best of these.")] = 3,
    variety: Variety = None,
    clutter: Clutter = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON, not tables.")] = False,
) -> None:
    """Measure steps a second, reset and fork time and memory, beside lxml on the same pages."""
    plan = Plan(
        packs or ["shop"], sizes or [1, 4096], threads or [1], views or VIEWS[:1],
        policies or NAMES, rounds, {"variety": variety, "clutter": clutter},
    )  # fmt: skip
    chosen = interfaces or INTERFACES[:1]
    _check("interface", chosen, INTERFACES)
    _check("policy", plan.policies, NAMES)
    for view in plan.views:
        check_view(view)
    report: dict[str, Any] = {"machine": machine()}
    if not as_json:
        say("; ".join(f"{name}: {value}" for name, value in report["machine"].items()))
    for name in chosen:
        report[name] = list(import_module(f"simdom.bench.{name}").measure(plan))
        if not as_json:
            _show(name, report[name])
    if as_json:
        say(json.dumps(report, indent=2))


def main(arguments: list[str] | None = None) -> None:
    app = new_app("")
    app.command()(command)
    run(app, "python -m simdom.bench", arguments)
