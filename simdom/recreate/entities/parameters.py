"""An address's parameters as a pack reads them, and what their names usually mean."""

import re
from functools import lru_cache

from simdom.recreate.evidence.addresses import Address

_PAGE = r"p|pg|page(d|_?n(o|um|umber|r))?|\w+_page(?<!per_page)"
_OFFSET = r"start(_?with|_?at)?|offset|first|skip|from"
_SIZE = r"limit|max|size|count|rows|num|(\w+_)?per.?page|page.?size"
PAGE, OFFSET, SIZE = (re.compile(rf"[@_]?({p})", re.IGNORECASE) for p in (_PAGE, _OFFSET, _SIZE))
SORT = re.compile(r"[@_]?(o|dir(ection)?|desc|asc|.*(sort|order).*)", re.IGNORECASE)
COMMAND = re.compile(
    r"[@_]*(action|act|op|do|cmd|command|mode|method|task|intent|controller|template|module|route"
    r"|form.?(id|name))",
    re.IGNORECASE,
)
IDENTIFIER = re.compile(r"(.*[_-])?(id|pk|uuid)|.*[a-z]I[dD]|ID")
_PRINTABLE = re.compile(r"%([2-6][0-9a-f]|7[0-9a-e])", re.IGNORECASE)


def is_viewing(name: str) -> bool:
    """Whether it is named as those are that page or sort a list."""
    return any(words.fullmatch(name) for words in (PAGE, OFFSET, SIZE, SORT))


def _decoded(text: str) -> str:
    return _PRINTABLE.sub(lambda found: chr(int(found[1], 16)), text.replace("+", " "))


@lru_cache(maxsize=1 << 16)
def pairs_of(address: Address) -> tuple[tuple[str, str], ...]:
    """Those that have a value. As in a pack, only ASCII is decoded."""
    pairs = (pair.partition("=") for pair in address.query.split("&"))
    return tuple((_decoded(name), _decoded(value)) for name, _, value in pairs if value)


@lru_cache(maxsize=1 << 16)
def asked(address: Address) -> dict[str, str]:
    """The values of a repeated one are joined by commas."""
    values: dict[str, str] = {}
    for name, value in pairs_of(address):
        values[name] = f"{values[name]},{value}" if name in values else value
    return values
