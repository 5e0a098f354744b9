"""A user's own Python file, which drives the browser."""

import runpy
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page


@dataclass
class Script:
    """Calling it runs the file's `walk(page)`. `reads` is its `READS`: patterns of paths."""

    path: Path
    walk: Callable[[Page], object]
    reads: list[str]

    def __call__(self, page: Page) -> None:
        _located(self.path, lambda: self.walk(page))


def read_script(path: Path) -> Script:
    """Whatever the script raises, now or when it runs, becomes a ValueError that gives the line."""
    path.open("rb").close()
    names = _located(path, lambda: runpy.run_path(str(path)))
    walk, reads = names.get("walk"), names.get("READS", [])
    if not callable(walk):
        raise ValueError(f"{path} must define walk(page), which takes a Playwright page")
    if not (isinstance(reads, list | tuple) and all(isinstance(each, str) for each in reads)):
        raise ValueError(f'{path}: READS must be a list of paths, such as ["/api/*/search"]')
    return Script(path, walk, list(reads))


def _located(path: Path, work: Callable[[], Any]) -> Any:
    """Only the error's first line is given, since Playwright's log repeats what was typed."""
    try:
        return work()
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = list(dict.fromkeys(f.lineno for f in frames if f.filename == str(path)))[::-1]
        line = "".join(f":{number}" for number in lines[:1])
        callers = "".join(f"\n  called from {path}:{number}" for number in lines[1:])
        cause = next(iter(str(error).splitlines()), "")
        raise ValueError(f"{path}{line}: {type(error).__name__}: {cause}{callers}") from None
