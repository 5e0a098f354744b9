"""Finding the cells that a page's text shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from simdom.recreate.singlepage.tables import OWNERS, Row, Table

MOST_SHARING = 20  # rows with one value, beyond which it says nothing of any
_WORD = re.compile(r"[^\W_]+")
_LETTER = re.compile(r"[^\W\d_]")


class Mention(NamedTuple):
    """`share` is 1 for a value that no other row of the table has, and less if others do."""

    row: Row
    field: str
    value: str
    share: float

    @property
    def names_row(self) -> bool:
        return self.share == 1 and is_telling(self.value)


def squeezed(text: str) -> str:
    return " ".join(text.split())


def is_telling(value: str) -> bool:
    """Whether finding it in a text is no coincidence."""
    return len(value) > 2 and bool(_LETTER.search(value)) and value not in ("true", "false")


def place_of(value: str, text: str) -> int:
    """Where the value stands in the text as whole words or as a whole number, or else -1."""
    if value not in text or not value:
        return -1
    whole = rf"(?<![^\W_])(?<!\d[.:,]){re.escape(value)}(?![^\W_])(?![.:,]\d)"
    found = re.search(whole, text)
    return found.start() if found else text.find(value) if len(value) > 12 else -1


class Mentions:
    """It knows every value that a cell ever had, in any case."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._cells: dict[str, list[Mention]] = defaultdict(list)
        self._starting: dict[str, set[str]] = defaultdict(set)
        self._found: dict[str, list[Mention]] = {}
        for table in tables:
            cells = dict.fromkeys(
                (row, name, squeezed(value).lower())
                for row in table.rows.values()
                for version in row.versions
                for name, value in version.items()
                if value and name != OWNERS and (table.key_field or _varies(row, name))
            )
            counts = Counter((name, value) for _, name, value in cells)
            for row, name, value in cells:
                if counts[name, value] <= MOST_SHARING:
                    self._cells[value].append(Mention(row, name, value, 1 / counts[name, value]))
                    if is_telling(value) and (word := _WORD.search(value)):
                        self._starting[word[0]].add(value)

    def exact(self, text: str) -> list[Mention]:
        return self._cells.get(squeezed(text).lower(), [])

    def in_text(self, text: str) -> list[Mention]:
        """The cells that it is or, failing that, the telling ones that it holds."""
        if text not in self._found:
            found, rest = list(self.exact(text)), squeezed(text).lower()
            words = () if found else _WORD.findall(rest)
            values = {value for word in words for value in self._starting.get(word, ())}
            for value in sorted(values, key=lambda value: (-len(value), value)):
                if place_of(value, rest) >= 0:
                    found += self._cells[value]
                    rest = rest.replace(value, "\0")
            self._found[text] = found
        return self._found[text]

    def in_address(self, href: str) -> list[Mention]:
        """The keys and the names among the parts of a link."""
        parts = map(unquote, re.split(r"[/?&=#]", href))
        found = (mention for part in parts for mention in self.exact(part))
        return [each for each in found if each.field == each.row.table.key_field or each.names_row]


def _varies(row: Row, name: str) -> bool:
    return len({version.get(name) for version in row.versions}) > 1
