"""How alike a goal and a page are, under a sentence model."""

import re
import threading
from collections.abc import Sequence
from functools import cache

import numpy as np

from simdom.system.extras import require

LONGEST_GIST = 200  # characters
KEPT = 50_000  # embeddings
CLOSE = 1e-4  # far more than a batch's other rows can move a similarity
_LINE = re.compile(r"""^\t*(?:\[\w+\] )?(\w+) (['"])(.+?)(?<!\\)\2""", re.MULTILINE)


def gist(page: str) -> str:
    """An axtree's title and headings, or all of its text where it has no heading.

    The model reads a paragraph at most, which a site's menus would fill.
    """
    lines = [(role, name) for role, _, name in _LINE.findall(page) if name[0] not in "'\""]
    if any(role == "heading" for role, _ in lines):
        lines = [(role, name) for role, name in lines if role in ("RootWebArea", "heading")]
    return ". ".join(dict.fromkeys(name for _, name in lines))[:LONGEST_GIST]


class Sentences:
    """A model, with the embeddings that it has made. Threads take turns."""

    def __init__(self, name: str) -> None:
        self._model = require("sentence_transformers", "drift").SentenceTransformer(name)
        self._known: dict[str, np.ndarray] = {}
        self._lock = threading.Lock()

    def _encode(self, texts: list[str], batch: int) -> np.ndarray:
        return self._model.encode(
            texts, batch_size=batch, normalize_embeddings=True, show_progress_bar=False
        )

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The cosine of each pair of texts. New texts are embedded together."""
        with self._lock:
            known = self._known
            if len(known) > KEPT:
                known.clear()
            if new := sorted({text for pair in pairs for text in pair if text not in known}):
                known.update(zip(new, self._encode(new, 64), strict=True))
            return [float(known[first] @ known[second]) for first, second in pairs]

    def are_below(self, pairs: Sequence[tuple[str, str]], limits: Sequence[float]) -> list[bool]:
        """A close call is embedded again alone, so that no verdict depends on its batch."""
        found = np.array(self.similarities(pairs))
        for i in np.flatnonzero(abs(found - limits) < CLOSE).tolist():
            with self._lock:
                found[i] = np.dot(*self._encode(list(pairs[i]), 1))
        return (found < limits).tolist()


@cache
def open_model(name: str) -> Sentences:
    """A name on the Hugging Face hub, or a folder."""
    return Sentences(name)
