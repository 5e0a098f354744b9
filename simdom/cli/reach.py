"""The options of commands that open a real site: where the browser may go, and how fast."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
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
