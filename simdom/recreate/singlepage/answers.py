"""Reading JSON of any shape: its rows, their cells and keys, and what they are called."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from html import unescape
from typing import Any
from urllib.parse import unquote, urlsplit

from simdom.recreate.evidence.names import singular, slug
from simdom.recreate.singlepage.tables import OWNERS, Cells
from simdom.recreate.sources import Exchange

DEEPEST, MOST_FIELDS, MOST_ROWS, LONGEST_CELL = 3, 80, 2000, 5000
_IDS = ("id", "uuid", "pk", "_id", "uid", "guid")
_NAMES = ("slug", "key", "name", "title")
WRAPPERS = re.compile(
    r"data|items?|results?|rows?|records?|list|values?|objects|entries|nodes?|edges|content|hits"
    r"|search|filter|query|find|all|get|index|json|api|v\d+|paginate|graphql|create|php"
)
_MARKUP = re.compile(r"</(p|div|span|h\d|li|b|i|em|strong)>")
VARYING = re.compile(r".*\d.*")


def _text(value: Any) -> str:
    if isinstance(value, str):
        return unescape(re.sub(r"<[^<>]*>", " ", value)).strip() if _MARKUP.search(value) else value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else json.dumps(value)


def flattened(value: dict[str, Any], prefix: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    for name, item in value.items():
        if isinstance(item, dict):
            yield from flattened(item, f"{prefix}{name}.", depth + 1) if depth < DEEPEST else ()
        elif not isinstance(item, list):
            yield prefix + name, _text(item)
        elif not any(isinstance(each, dict | list) for each in item):
            yield prefix + name, ", ".join(map(_text, item))
        elif len(item) == 1 and isinstance(item[0], dict) and depth < DEEPEST:
            is_row = any(map(is_id, item[0]))
            yield from () if is_row else flattened(item[0], f"{prefix}{name}.", depth + 1)


def path_of(exchange: Exchange) -> tuple[str, ...]:
    return tuple(map(unquote, urlsplit(exchange.url).path.strip("/").split("/")))


def members(body: bytes) -> Cells:
    """Those of a JSON object, at any depth."""
    with suppress(ValueError, RecursionError, AttributeError):
        return dict(flattened(json.loads(body)))
    return {}


def as_rows(value: Any) -> list[dict[str, Any]]:
    """A list of objects, of lists or of words, or an object whose members are all alike."""
    if isinstance(value, dict):
        items = list(value.values())
        is_alike = len(items) > 1 and all(isinstance(each, dict) for each in items)
        is_alike = is_alike and len({tuple(each) for each in items}) == 1
        if not (is_alike or (value and all(map(str.isdigit, value)))):
            return []
        return [{"id": k} | (v if isinstance(v, dict) else {"name": v}) for k, v in value.items()]
    return [
        each
        if isinstance(each, dict)
        else {f"cell_{n}": cell for n, cell in enumerate(each)}
        if isinstance(each, list)
        else {"name": each}
        for each in (value if isinstance(value, list) else ())
    ]


@lru_cache(maxsize=1024)
def key_names(names: tuple[str, ...], noun: str) -> list[str]:
    """The fields that may tell rows apart, the likeliest first."""

    def rank(name: str) -> tuple[int, int]:
        last = re.sub(r"(?<=[a-z])(?=I[dD]$)", "_", name.rpartition(".")[2]).lower()
        stem = last.rpartition("_")[0]
        ranks = [last in _IDS, last.endswith(("_id", "_uuid")) and stem in noun]
        ranks += [last in _NAMES, last.endswith(("_id", "_name")), True]
        return ranks.index(True) + 2 * ("." in name), _NAMES.index(last) if last in _NAMES else 0

    return sorted((name for name in names if name != OWNERS), key=rank)


@lru_cache(maxsize=1024)
def noun_of(path: tuple[str, ...], place: tuple[str, ...]) -> str:
    said = (slug(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", word), "v0") for word in (*path, *place)[::-1])
    words = (word for word in said if word and not VARYING.fullmatch(word))
    nouns = [singular(word) for word in words if not WRAPPERS.fullmatch(word)] or ["record"]
    return min((noun for noun in nouns[:2] if nouns[0].startswith(noun)), key=len)


def is_id(name: str) -> bool:
    return bool(re.search(r"(?i)(^|[._])(id|uuid|pk|uid|guid)$|(?-i:[a-z]I[dD]$)", name))
