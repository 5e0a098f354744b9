"""What commands print, and how they fail. Text is never read as markup or as terminal escapes."""

import os
import re
import sys
import warnings
from collections.abc import Iterable, Sequence
from functools import cache, partial

import typer

from simdom.system.extras import MissingExtra

USER_ERRORS = (ValueError, OSError, MissingExtra)

# Controls but for tab and newline, marks that reorder or break a line, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: object) -> str:
    """Spell out whatever a terminal would act on."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: object = "", *, bold: bool = False, err: bool = False) -> None:
    typer.secho(harmless(text), bold=bold or None, err=err)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers go to the right. A terminal wraps long cells; a pipe gets one line a row."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table, listed = Table(box=None, pad_edge=False), [[*map(harmless, row)] for row in rows]
    for n, heading in enumerate(headings):
        numeric = all(re.fullmatch(r"[-+\d.,%×]*", row[n]) for row in listed)
        table.add_column(Text(heading), justify="right" if numeric else "left", overflow="fold")
    for row in listed:
        table.add_row(*map(Text, row))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def new_app(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def run(app: typer.Typer, name: str, arguments: list[str] | None = None) -> None:
    """A user's mistake is a plain message and status 2. SIMDOM_DEBUG=1 shows its traceback."""
    warn_once = cache(partial(say, err=True))
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn_once(str(message))
            app(arguments, prog_name=name)
    except USER_ERRORS as error:
        if os.environ.get("SIMDOM_DEBUG"):
            raise
        is_about_file = isinstance(error, OSError) and error.filename
        say(f"{error.filename}: {error.strerror}" if is_about_file else error, err=True)  # type: ignore[union-attr]
        sys.exit(2)
