"""The words of clutter and of glitches, in a file for each language."""

import tomllib
from importlib.resources import files
from typing import Any


def read_words() -> dict[str, dict[str, Any]]:
    """By language, English first."""
    found = (file for file in files(__name__).iterdir() if file.name.endswith(".toml"))
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in sorted(found, key=lambda file: (file.name != "en.toml", file.name))
    }
