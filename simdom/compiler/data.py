"""Tables laid out in the image, a row after a row, and the indexes that queries ask for."""

import ast
import unicodedata
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simdom.compiler.assembly import Heap
from simdom.engine.expressions import search_terms
from simdom.engine.expressions.search import SCORE_BITS
from simdom.engine.expressions.text import FOLDED_BITS, Letter
from simdom.engine.numba_support.cache import made_once
from simdom.engine.numba_support.sources import source_digest
from simdom.engine.state.image import EXISTS, NUMERALS
from simdom.engine.state.machine import Region
from simdom.engine.state.values import MAX_LENGTH, NONE, Tag, reference
from simdom.pack.problems import Mistake, suggest
from simdom.pack.types import Type

LETTERS = 0x32400
IDEOGRAPHS = ("CJK ", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "HANGUL", "THAI CHAR")
UNSPELLED = "'\u2019\uff9e\uff9f"  # apostrophes, and the voicing marks of half-width kana
_SIGNS = (  # those that may stand anywhere
    r"!$-&)-<>-Z^-{}~\x{a1}-\x{ac}\x{ae}-\x{24f}\x{2010}-\x{2027}\x{3001}-\x{303f}\x{4e00}-\x{9fa5}"
)
SURELY_PLAIN = f"^[{_SIGNS}][{_SIGNS}#(=]*( [{_SIGNS}#(][{_SIGNS}#(=]*)*$"


@dataclass
class Column:
    name: str
    type: Type
    default: ast.expr | None
    offset: int
    number: int = 0  # among all the image's columns


@dataclass
class Table:
    name: str
    number: int
    columns: dict[str, Column]
    data: pa.Table
    searched: list[Column] = field(default_factory=list)
    unique: list[list[Column]] = field(default_factory=list)
    watched: list[Column] | None = None  # None while no task asks to see its rows
    start: int = 0
    counted: bool = True  # its ids are its rows' positions
    cells: np.ndarray = field(default_factory=lambda: np.zeros((0, 0), np.int64))

    def column(self, name: str) -> Column:
        if name not in self.columns:
            raise Mistake(f"{self.name} has no column {name!r}", suggest(name, self.columns))
        return self.columns[name]

    def store(self, heap: Heap) -> None:
        self.cells = np.empty((len(self.data), len(self.columns)), np.int64)
        for column in self.columns.values():
            values = self.data[column.name].combine_chunks()
            self.cells[:, column.offset] = words_of(values, heap)
        self.start = heap.add(self.cells) - len(self.columns)
        in_order = np.array_equal(self.cells[:, 0], np.arange(1, len(self.data) + 1))
        self.counted = in_order and self.columns["id"].type.kind == "int"


def _offsets(array: pa.Array) -> np.ndarray:
    offsets = np.frombuffer(array.buffers()[1], np.int64) if len(array) else np.zeros(1, np.int64)
    return offsets[array.offset : array.offset + len(array) + 1]


def words_of(array: pa.Array, heap: Heap) -> np.ndarray:
    """A column's values as words, with what they refer to stored in the heap."""
    if array.null_count == len(array):
        return np.full(len(array), NONE)
    words: Any
    refer: Any = reference  # it works on whole arrays too
    if pa.types.is_large_string(array.type):
        encoded = array.dictionary_encode()
        distinct, offsets = encoded.dictionary, _offsets(encoded.dictionary)
        if np.diff(offsets).max() > MAX_LENGTH:
            raise Mistake("a cell's text is longer than 16 MB", "shorten it")
        start = heap.add(distinct.buffers()[2][: offsets[-1]]) * 8
        plain = pc.match_substring_regex(distinct, SURELY_PLAIN).to_numpy(zero_copy_only=False)
        tags: Any = np.where(plain, Tag.PLAIN, Tag.TEXT)
        words = refer(tags, Region.IMAGE, start + offsets[:-1], np.diff(offsets))
        words = words[encoded.indices.fill_null(0).to_numpy()]
    elif pa.types.is_large_list(array.type):
        start, offsets = heap.add(words_of(array.values, heap)), _offsets(array)
        words = refer(Tag.LIST, Region.IMAGE, start + offsets[:-1], np.diff(offsets))
    elif pa.types.is_floating(array.type):
        distinct, inverse = np.unique(array.fill_null(0).to_numpy(), return_inverse=True)
        words = refer(Tag.FLOAT, Region.IMAGE, heap.add(distinct) + inverse, distinct[inverse] != 0)
    else:
        words = array.fill_null(0).to_numpy()
    return np.where(array.is_null().to_numpy(zero_copy_only=False), NONE, words)


def equality_index(table: Table, column: Column, heap: Heap) -> dict[str, Any]:
    cells = table.cells[:, column.offset]
    if column.type.kind == "row":
        groups = np.maximum(cells, 0)
        keys, counts = NONE, np.bincount(groups)
    else:
        values = table.data[column.name].combine_chunks()
        ranks = pc.rank(values.drop_null(), tiebreaker="dense").to_numpy()
        groups = np.zeros(len(cells), np.int64)
        groups[cells != NONE] = ranks
        _, first, counts = np.unique(groups, return_index=True, return_counts=True)
        keys = heap.words(cells[first])
    return {
        "keys": keys,
        "starts": heap.words(np.concatenate([[0], np.cumsum(counts)])),
        "items": heap.add(np.argsort(groups, kind="stable") + 1),
    }


def _terms_by_row(
    table: Table, column: Column, form: search_terms.Form
) -> tuple[np.ndarray, np.ndarray]:
    texts = table.data[column.name].combine_chunks().fill_null("")
    offsets = np.ascontiguousarray(_offsets(texts))
    corpus = search_terms.Corpus(
        letters=letters(),
        text=np.frombuffer((len(texts) and texts.buffers()[2]) or b"", np.uint8),
        offsets=offsets,
        form=form,
        terms=(found := np.empty(2 * int(offsets[-1]) + search_terms.LONGEST_WORD, np.int64)),
        counts=(counts := np.zeros(len(texts), np.int64)),
    )
    return found[: search_terms.index_terms(corpus) if len(texts) else 0], counts


def search_index(table: Table, prefixes: bool, heap: Heap) -> dict[str, Any]:
    form = search_terms.Form.PREFIXES if prefixes else search_terms.Form.STEM
    found = [_terms_by_row(table, column, form) for column in table.searched]
    lengths = sum(counts for _, counts in found)
    mean_length = max(float(np.sum(lengths)) / max(len(table.data), 1), 1.0)
    every_term = np.concatenate([column_terms for column_terms, _ in found])
    keys = np.sort(pc.unique(pa.array(every_term)).to_numpy())
    numbers = pc.index_in(pa.array(every_term), pa.array(keys)).to_numpy().astype(np.int64)
    rows = np.concatenate([np.repeat(np.arange(1, len(c) + 1), c) for _, c in found])
    in_first = np.arange(len(rows)) < len(found[0][0])
    occurrences = np.sort(numbers << 25 | rows << 1 | in_first)
    firsts = np.flatnonzero(np.diff(occurrences >> 1, prepend=-1))
    weights = 1 + (occurrences & 1) * (search_terms.FIRST_COLUMN_WEIGHT - 1)
    frequencies: Any = np.add.reduceat(weights, firsts) if len(firsts) else weights
    numbers, rows = occurrences[firsts] >> 25, occurrences[firsts] >> 1 & MAX_LENGTH
    impacts = search_terms.impact(frequencies, np.asarray(lengths)[rows - 1], mean_length)  # type: ignore[arg-type]
    return {
        "keys": heap.words(keys),
        "starts": heap.words(np.searchsorted(numbers, np.arange(len(keys) + 1))),
        "items": heap.add(rows << SCORE_BITS | np.ceil(impacts).astype(np.int64)),
        "table": table.number,
        "columns": heap.words(column.offset for column in table.searched),
        "mask": mask_of(table.searched) | EXISTS,
        "prefixes": prefixes,
        "mean_length": mean_length,
    }


def mask_of(columns: list[Column]) -> int:
    return sum({1 << column.offset for column in columns})


def _letter(character: str) -> int:
    info = Letter.PRINTABLE * character.isprintable() | Letter.SPACE * character.isspace()
    info |= Letter.CASELESS * (character.lower() == character == character.upper())
    if character in UNSPELLED or unicodedata.category(character) in ("Mn", "Mc", "Cf"):
        return info | Letter.IGNORED
    if not character.isalnum():
        return info
    if unicodedata.name(character, "").startswith(IDEOGRAPHS):
        return info | Letter.IDEOGRAPH | ord(unicodedata.normalize("NFKC", character)[0])
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    folded = "".join(filter(str.isalnum, parts)).translate(_UNDECOMPOSED) or character
    return info | Letter.WORD | sum(ord(c) << FOLDED_BITS * i for i, c in enumerate(folded[:2]))


_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


@cache
def letters() -> np.ndarray:
    def make() -> bytes:
        return np.array([_letter(chr(point)) for point in range(LETTERS)], np.int64).tobytes()

    return np.frombuffer(made_once(f"{source_digest(__file__)}.letters", make), np.int64)


@cache
def numerals() -> np.ndarray:
    digits = (str(number).encode() for number in range(NUMERALS))
    return np.array([int.from_bytes(d, "little") | len(d) << 56 for d in digits], np.int64)
