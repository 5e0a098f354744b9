"""Keeping a prompt within a budget of tokens, by leaving out its oldest turns."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from simdom.rollout.policy.chat import Turn
from simdom.rollout.policy.replies import TooLong
from simdom.system.extras import require

MESSAGE_TOKENS = 8  # allowed for a chat template's marks around each message
COUNTS_KEPT = 4096


def read_tokenizer(name: str | None) -> str:
    """A tokenizer's JSON, which can travel to a machine that lacks the file. None has none."""
    if name is None:
        return ""
    tokenizer = require("tokenizers", "endpoint").Tokenizer
    path = Path(name, "tokenizer.json") if Path(name).is_dir() else Path(name)
    try:
        found = tokenizer.from_file(str(path)) if path.exists() else tokenizer.from_pretrained(name)
        return json.dumps(json.loads(found.to_str()) | {"truncation": None, "padding": None})
    except Exception as error:  # the library raises nothing narrower
        raise ValueError(f"the tokenizer {name!r} cannot be loaded: {error}") from None


def load_tokenizer(described: str) -> Any:
    loaded = require("tokenizers", "endpoint").Tokenizer.from_str(described)
    return loaded.compile() if hasattr(loaded, "compile") else loaded  # from tokenizers 1.0


class Budget:
    def __init__(self, tokens: int | None, tokenizer: str) -> None:
        """`tokenizer` is as `read_tokenizer` gives it. With no `tokens`, every prompt fits."""
        self._most = tokens
        self._tokenizer: Any = tokens and load_tokenizer(tokenizer)
        self._count = lru_cache(COUNTS_KEPT)(self._tokens)

    def _tokens(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False)) + MESSAGE_TOKENS

    def excess(self, turn: Turn) -> int:
        """How many of the earlier turns must go, for the rest to fit."""
        if self._most is None:
            return 0
        chat = turn.chat
        fixed = [chat.system, turn.goal] + [json.dumps(chat.tools)] * bool(chat.tools)
        used = sum(map(self._count, fixed)) + self._count(chat.text(turn))
        if used > self._most:
            raise TooLong(
                f"the prompt takes {used} tokens with no history, over the budget of {self._most}; "
                "cut pages with max_chars, or use the compact view"
            )
        for kept, seen in enumerate(reversed(turn.earlier)):
            used += self._count(chat.text(seen)) + self._count(seen.said or seen.reply)
            if used > self._most:
                return len(turn.earlier) - kept
        return 0
