"""Drawing one of a phrase's wordings."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from random import Random


@cache
def _phrases() -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8"))


def quoted(text: str) -> str:
    return '"' + " ".join(text.replace('"', "'").split()).rstrip(".。") + '"'


def listed(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(map(quoted, texts)))


class Wording:
    def __init__(self, seed: str) -> None:
        self._dice = Random(seed)

    def __call__(self, phrase: str, /, **gaps: str) -> str:
        """A gap whose name has a capital, such as `{Field}`, starts a sentence."""
        capitals = {name.title(): text[:1].upper() + text[1:] for name, text in gaps.items()}
        return self._dice.choice(_phrases()[phrase]).format(**gaps, **capitals)
