"""The values of a column, indexed for finding them in a message."""

from collections.abc import Iterable, Sequence
from itertools import islice

from simdom.claims.language.spelling import key_of

LONGEST_NAME = 40  # tokens
_HEAD = 3  # characters
_SAMPLE = 200
_SEPARATORS = frozenset(",;、\n|")


class KnownValues:
    """Every value that a text answer could have. A search takes no longer in a longer column."""

    def __init__(self, values: Iterable[str]) -> None:
        self._values = {key_of(value): value for value in values}
        self._values.pop("", None)
        self._longest: dict[str, int] = {}  # by a key's first characters
        for key in self._values:
            if len(key) > self._longest.get(key[:_HEAD], 0):
                self._longest[key[:_HEAD]] = len(key)
        stride = len(self._values) // _SAMPLE + 1
        self.sample = tuple(islice(self._values.values(), 0, None, stride))

    def __len__(self) -> int:
        return len(self._values)

    def get(self, key: str) -> str | None:
        """The value that has this key."""
        return self._values.get(key)

    def match(self, tokens: Sequence[str], keys: Sequence[str], start: int) -> tuple[int, str]:
        """The end and the value of the longest run from `start` that spells one, or (0, "")."""
        found, key, crossed = (0, ""), "", ""
        if len(keys[start]) >= _HEAD and keys[start][:_HEAD] not in self._longest:
            return found
        for end in range(start, min(len(keys), start + LONGEST_NAME)):
            if not keys[end]:
                crossed += tokens[end] if tokens[end] in _SEPARATORS else ""
                continue
            key += keys[end]
            if len(key) >= _HEAD and len(key) > self._longest.get(key[:_HEAD], 0):
                break
            value = self._values.get(key)
            if value is not None and all(sign in value.replace("，", ",") for sign in crossed):
                found = end + 1, value
        return found


def is_known(text: str, columns: Sequence[KnownValues]) -> bool:
    """Whether one of these columns holds the text."""
    key = key_of(text)
    return any(column.get(key) for column in columns)
