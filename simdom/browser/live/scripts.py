"""A user's own Python file, which drives the browser."""

import runpy
import traceback
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page


def read_script(path: Path) -> Callable[[Page], None]:
    """Its `walk(page)`. Whatever the script raises becomes a ValueError that gives the line."""
    path.open("rb").close()
    walk = _located(path, lambda: runpy.run_path(str(path)).get("walk"))
    if not callable(walk):
        raise ValueError(f"{path} must define walk(page), which takes a Playwright page")

    def run(page: Page) -> None:
        _located(path, lambda: walk(page))

    return run


def _located(path: Path, work: Callable[[], object]) -> object:
    """Only the error's first line is given, since Playwright's log repeats what was typed."""
    try:
        return work()
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = "".join([f":{f.lineno}" for f in frames if f.filename == str(path)][-1:])
        cause = next(iter(str(error).splitlines()), "")
        raise ValueError(f"{path}{line}: {type(error).__name__}: {cause}") from None
