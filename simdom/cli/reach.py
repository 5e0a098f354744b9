"""The options of commands that open a real site: where the browser may go, and how fast."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simdom.system.extras import require

if TYPE_CHECKING:
    from simdom.browser.live.access import Plan
    from simdom.pack import guardrails

Script = Annotated[
    Path | None, typer.Option(help="A Python file whose walk(page) drives a Playwright page.")
]
Guardrails = Annotated[
    Path | None,
    typer.Option(help="A YAML file. Its hosts, rate, depth, pages and read_only apply."),
]
Allow = Annotated[
    list[str] | None, typer.Option(help="Another host that may be visited. May be repeated.")
]
Assets = Annotated[
    list[str] | None, typer.Option(help="A host for static files only. May be repeated.")
]
Rate = Annotated[
    int | None,
    typer.Option(min=1, max=1000, help="The most requests a second. Unattended, 2 by default."),
]
Read = Annotated[
    list[str] | None,
    typer.Option(help="A path at which a POST only reads; * matches any text. May be repeated."),
]
Write = Annotated[
    bool, typer.Option("--write", help="Also add, change and delete data. Use a copy.")
]
Disposable = Annotated[
    list[str] | None,
    typer.Option(help="A host off loopback that --write may change. May be repeated."),
]
Reset = Annotated[
    str, typer.Option(help="A shell command that puts the copy back, run before and after.")
]
Chromium = Annotated[str | None, typer.Option(help="The browser. By default, one on PATH.")]


def rules(
    file: Path | None,
    allow: list[str] | None,
    assets: list[str] | None,
    rate: int | None,
    **caps: int | None,
) -> "guardrails.Guardrails":
    """The file's rules, with the options laid over them. Hosts are added to the file's."""
    from simdom.pack.guardrails import read_guardrails

    written = read_guardrails(file)
    given: dict[str, Any] = {name: most for name, most in caps.items() if most is not None}
    if rate:
        given["rate"] = {"most": rate, "seconds": 1}
    if allow or assets:
        given["hosts"] = {
            "allow": [*(written.hosts.allow or ()), *(allow or ())],
            "assets": [*written.hosts.assets, *(assets or ())],
        }
    return written.under(read_guardrails(given))


def plan(
    url: str,
    script: Path | None,
    read: list[str] | None,
    write: bool,
    disposable: list[str] | None,
    reset: str,
) -> "Plan":
    """One that explores. The script's own reads are added to those given."""
    require("playwright", "browser"), require("protego", "browser")
    from simdom.browser.live.access import Plan
    from simdom.browser.live.scripts import read_script

    steps = read_script(script) if script else None
    reads = [*(read or ()), *(steps.reads if steps else ())]
    made = Plan(url, script=steps, explore=True, reads=reads, write=write, reset=reset)
    made.disposable = disposable or ()
    return made


def check_recording(output: Path, force: bool) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"{output} cannot be written; name a file in a folder that exists")
    if output.exists() and not (force and output.is_file()):
        raise ValueError(f"{output} exists; name another file, or replace it with --force")
