"""The place in a pack's sources that a difference points to."""

import ast
import html
import re
from collections.abc import Iterable
from pathlib import Path

from simdom.browser.probe import Probe
from simdom.pack.built import from_bytes

_NAME = re.compile(r"""\w+ ('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""")
_FILE = re.compile(r"[\w./-]+\.html")


def name_in(line: str) -> str:
    return str(ast.literal_eval(found[1])) if (found := _NAME.match(line)) else ""


class Locator:
    """`folder` is the pack's, if it has sources."""

    def __init__(self, sim: Probe, folder: Path) -> None:
        self._sim, self._pages = sim, folder / "pages"
        self._files = list(from_bytes(sim.sites[0].image.built, "built pack").pages)
        self._texts: dict[str, list[str]] = {}

    def page_of(self, slot: int) -> str:
        number = self._sim.records(slot)[1].page
        return self._files[number].removeprefix("pages/") if number >= 0 else ""

    def _lines(self, file: str) -> list[str]:
        if file not in self._texts:
            path = self._pages / file
            is_own = ".." not in file and not file.startswith("/") and path.is_file()
            text = path.read_text("utf-8", "replace") if is_own else ""
            self._texts[file] = html.unescape(text.replace("&#10;", " ")).split("\n")
        return self._texts[file]

    def find(self, page: str, names: Iterable[str]) -> tuple[str, int]:
        """The first of these names that is written in the page, or in a file that it names."""
        if not page:
            return "site.yaml", 1
        files = [page]
        for file in files:
            named = dict.fromkeys(_FILE.findall("\n".join(self._lines(file))))
            files += [each for each in named if each not in files and any(self._lines(each))]
        for name in (name for name in names if len(name) > 1):
            written = re.compile(rf"""(?:^|[>"'}}])\s*{re.escape(name)}\s*(?:$|[<"'{{])""", re.I)
            for file in files:
                for number, line in enumerate(self._lines(file), 1):
                    if written.search(line):
                        return f"pages/{file}", number
        return f"pages/{page}", 1
