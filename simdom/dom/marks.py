"""Stand-ins, inside ordinary strings, for what is only known while an episode runs.

A mark is three lone surrogates. Decoded HTML never holds one, no case mapping changes one, and
none is white space, so marks pass unharmed through parsing, CSS and the naming rules.
"""

import re
from collections.abc import Iterator

_TEXT, _EDGE = "\ud800", "\ud801"
_DIGIT, _BASE = 0xDC00, 0x400
_MARK = re.compile("([\ud800\ud801]..)")
_EDGE_MARK = re.compile("\ud801..")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPACES = re.compile("[ \t\n\f\r]+")
SPACE = " \t\n\f\r"


class Marks:
    """What each mark of one page stands for."""

    def __init__(self) -> None:
        self._meanings: list[object] = []
        self._spellings: dict[str, str] = {}

    def text(self, meaning: object, spelling: str = "") -> str:
        """A mark for some text, taken not to be empty. Equal spellings give equal text."""
        mark = self._add(_TEXT, meaning)
        self._spellings[mark] = "{{" + spelling + "}}"
        return mark

    def edge(self, meaning: object) -> str:
        """A mark that takes no room, such as the start of conditional content."""
        return self._add(_EDGE, meaning)

    def split(self, text: str) -> Iterator[object]:
        """The plain runs of `text` and the meanings of its marks, in order."""
        for position, part in enumerate(_MARK.split(text)):
            if position % 2:
                yield self._meanings[(ord(part[1]) - _DIGIT) * _BASE + ord(part[2]) - _DIGIT]
            elif part:
                yield part

    def recase(self, text: str, transform: str) -> str:
        """`text` with each mark of text standing for what `text-transform` makes of that text."""
        return "".join(
            self.text(meaning.recased(transform)) if hasattr(meaning, "recased") else part
            for part in _MARK.split(text)
            for meaning in self.split(part)
        )

    def spell(self, text: str) -> str:
        """`text` in a form that is equal wherever the source text was."""
        return _MARK.sub(lambda found: self._spellings.get(found[0], ""), text)

    def _add(self, kind: str, meaning: object) -> str:
        high, low = divmod(len(self._meanings), _BASE)
        self._meanings.append(meaning)
        return kind + chr(_DIGIT + high) + chr(_DIGIT + low)


def has_marks(text: str) -> bool:
    return _TEXT in text or _EDGE in text


def without_edges(text: str) -> str:
    return _EDGE_MARK.sub("", text) if _EDGE in text else text


def without_surrogates(text: str) -> str:
    """Make outside text safe to put marks in."""
    return _SURROGATE.sub("\ufffd", text)


def is_blank(text: str) -> bool:
    return not without_edges(text).strip(SPACE)


def collapse(text: str) -> str:
    """Turn each run of HTML white space into one space."""
    return _SPACES.sub(" ", text)


def words(text: str) -> list[str]:
    return [word for word in _SPACES.split(text) if word]
