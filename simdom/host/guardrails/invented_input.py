"""Whether a value is made of what an episode was shown, however it is spelt."""

import re
import unicodedata

from simdom.claims import dates_in

_WORDS = re.compile(r"[^\W\d_\u3040-\u9fff]+|\d+|[\u3040-\u9fff]")
_ELEMENT_ID = re.compile(r"(?m)^\t*\[\w+\] ")
SHORTEST_NUMBER = 4  # digits; counts and the like need no source


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _words(folded: str) -> set[str]:
    """Numbers lose their separators and leading zeros, so that any spelling of one is the same."""
    found = _WORDS.findall(re.sub(r"(?<=\d),(?=\d{3})", "", folded))
    return {word.lstrip("0") for word in found} - {""}


def is_given(value: str, texts: list[str]) -> bool:
    needed = {w for w in _words(_folded(value)) if not w.isdecimal() or len(w) >= SHORTEST_NUMBER}
    if not needed:
        return True
    given = _folded("\n".join(texts))
    if len(value) <= 10 and (day := dates_in(value)) and day[0] in dates_in(given):
        return True
    if any(not word.isdecimal() and word not in given for word in needed):
        return False  # far quicker than splitting every page into words
    given = _ELEMENT_ID.sub("", given)
    missing, digits = needed - _words(given), re.sub(r"(?<=\d)[ .()-]+(?=\d)", "", given)
    return all(word.isdecimal() and word in digits for word in missing)
