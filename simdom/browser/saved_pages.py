"""`simdom.observe` beside a real harness, on saved pages."""

import difflib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from simdom.browser.harnesses import harness_for
from simdom.dom.html.encoding import decode
from simdom.views.static import observe

URL = "http://localhost/page"
SUFFIXES = (".html", ".htm")


class Agreement(NamedTuple):
    simulated: str
    real: str

    @property
    def lines(self) -> int:
        """Of the longer side."""
        return max(self.simulated.count("\n"), self.real.count("\n")) + 1

    @property
    def shared(self) -> int:
        """The lines that both have, in the same order."""
        sides = self.simulated.split("\n"), self.real.split("\n")
        matcher = difflib.SequenceMatcher(None, *sides, autojunk=False)
        return sum(block.size for block in matcher.get_matching_blocks())


def pages_in(path: Path) -> list[Path]:
    """A page, or a folder's. A pack's folder has none."""
    if (path / "site.yaml").exists():
        return []
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return [file for file in files if file.suffix.lower() in SUFFIXES]


def compare_page(page: Path, call: Callable[..., Any], view: str) -> Agreement:
    """`call` is the function that `process.driving` gives."""
    html, comparable = decode(page.read_bytes()), harness_for(view).comparable
    real = call("saved", html=html, url=URL)[view]
    return Agreement(comparable(observe(html, view, URL)), comparable(real))
