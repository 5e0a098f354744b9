"""The `simdom` program.

A command is a module here that defines `command`, a function or a `typer.Typer`, and a line in
COMMANDS. Every module is imported for `--help`, so each imports what it needs inside its function.
A command reports a user's mistake by raising ValueError, OSError or MissingExtra.
"""

from importlib import import_module

import typer

from simdom.cli.terminal import new_app, run

COMMANDS = (
    "play",
    "new",
    "build",
    "warm",
    "check",
    "calibrate",
    "packs",
    "observe",
    "serve",
    "compare",
    "record",
    "api",
    "mcp",
    "rollout",
    "resume",
    "stop",
    "export",
    "replay",
    "report",
    "recreate",
)


def make_app() -> typer.Typer:
    app = new_app("A flight simulator for web agents.")
    for name in COMMANDS:
        command = import_module(f"simdom.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    run(make_app(), "simdom", arguments)
