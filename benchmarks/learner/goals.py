"""A goal as tokens: where a page's text occurs in it, and the spans that can be copied from it.

A set of tokens is an int with a bit for each.
"""

import re
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

import numpy as np

MOST_TOKENS = 60
LONGEST_SPAN = 5  # in tokens, unless it is quoted
BUCKETS = 1 << 17
SHAPES = 8
_TOKEN = re.compile(r"\w(?:\S*\w)?|\S")
_QUOTED = re.compile(r"\"[^\"]+\"|“[^”]+”|(?<!\w)'.+?'(?!\w)")
# From a span's start, and from its end: the tokens whose matches say what the span is for.
_BEFORE, _AFTER = ((-6, -3), (-3, -1), (-1, 0)), ((0, 3), (3, 6))
WINDOWS = 1 + len(_BEFORE) + len(_AFTER)


class Match(NamedTuple):
    tokens: int = 0
    whole: bool = False  # all of the text is there, as one phrase
    same_case: bool = False
    quoted: bool = False  # and that phrase is all of a quotation
    share: float = 0.0  # of the text's words that are anywhere in the goal


class Spans(NamedTuple):
    texts: list[str]
    ends: np.ndarray  # [span, 2]: its first and last token
    windows: np.ndarray  # [span, WINDOWS]: the span's own tokens, then those around it
    shapes: np.ndarray  # [span, LONGEST_SPAN + 1]: its length, or else that it is quoted


def bits(start: int, end: int) -> int:
    return (1 << max(end, 0)) - (1 << max(start, 0))


@lru_cache(1 << 16)
def words(text: str) -> tuple[str, ...]:
    return tuple(token for token in _TOKEN.findall(text) if token[0].isalnum())


@lru_cache(1 << 16)
def bucket(word: str) -> int:
    """Bucket 0 is for no word."""
    return 1 + crc32(word.lower().encode()) % (BUCKETS - 1)


class Goal:
    def __init__(self, text: str) -> None:
        self.text = text
        self._found = list(_TOKEN.finditer(text))[:MOST_TOKENS]
        self.tokens = [found[0] for found in self._found]
        self._words = [n for n, token in enumerate(self.tokens) if token[0].isalnum()]
        self._quotes: dict[tuple[int, int], str] = {}
        for quote in _QUOTED.finditer(text):
            inside = [
                n
                for n, at in enumerate(self._found)
                if quote.start() < at.start() < quote.end() - 1
            ]
            if inside:
                self._quotes[inside[0], inside[-1]] = quote[0][1:-1]
        self.quotations = [bits(first, last + 1) for first, last in self._quotes]
        self._places: dict[str, int] = {}
        lowered = [self.tokens[n].lower() for n in self._words]
        for n, word in zip(self._words, lowered, strict=True):
            self._places[word] = self._places.get(word, 0) | 1 << n
        # Phrases are compared without their spaces, so that "Log in" is found in "press login".
        self._run = "".join(lowered)
        self._edges = {at: n for n, at in enumerate(accumulate(map(len, lowered), initial=0))}
        self._matches = {"": Match(), text: Match()}  # a page that repeats the goal says nothing

    def match(self, text: str) -> Match:
        if text not in self._matches:
            self._matches[text] = self._match(text)
        return self._matches[text]

    def _match(self, text: str) -> Match:
        own = words(text)
        run, phrases, same_case = "".join(own).lower(), 0, False
        at = self._run.find(run) if run else -1
        while at >= 0:
            if at in self._edges and at + len(run) in self._edges:
                places = self._words[self._edges[at] : self._edges[at + len(run)]]
                phrases |= bits(places[0], places[-1] + 1)
                same_case |= own == tuple(self.tokens[n] for n in places)
            at = self._run.find(run, at + 1)
        if phrases:
            quoted = run in ("".join(words(quote)).lower() for quote in self._quotes.values())
            return Match(phrases, True, same_case, quoted, 1.0)
        shared = [self._places[word] for word in map(str.lower, own) if word in self._places]
        return Match(sum(set(shared)), share=len(shared) / max(len(own), 1))

    @cached_property
    def buckets(self) -> np.ndarray:
        return np.array([*map(bucket, self.tokens)], np.int64)

    @cached_property
    def shapes(self) -> np.ndarray:
        """[token, SHAPES]"""
        quoted, count = sum(self.quotations), len(self.tokens)
        rows = [
            (
                *(1, quoted >> n & 1, n / count, token[0].isalnum(), token[0].isupper()),
                *(token.isalpha() and token.islower(), token[0].isdigit(), not token.isalpha()),
            )
            for n, token in enumerate(self.tokens)
        ]
        return np.array(rows, np.float32).reshape(-1, SHAPES)

    @cached_property
    def spans(self) -> Spans:
        """Each quotation, and each short run of words outside them."""
        texts, quoted = dict(self._quotes), sum(self.quotations)
        for n, first in enumerate(self._words):
            for last in self._words[n : n + LONGEST_SPAN]:
                if last - first < LONGEST_SPAN and not bits(first, last + 1) & quoted:
                    text = self.text[self._found[first].start() : self._found[last].end()]
                    texts[first, last] = text
        ends = np.array([*texts], np.int64).reshape(-1, 2)
        first, after = ends[:, :1], ends[:, 1:] + 1
        edges = np.concatenate(
            [np.stack([first, after], -1), first[..., None] + _BEFORE, after[..., None] + _AFTER], 1
        ).clip(0, MOST_TOKENS)
        kinds = (after - first).ravel()
        kinds[: len(self._quotes)] = 0
        return Spans(
            [*texts.values()],
            ends,
            (1 << edges[..., 1]) - (1 << edges[..., 0]),
            np.eye(LONGEST_SPAN + 1, dtype=np.float32)[kinds],
        )
