"""What an explorer types: words to search for, and marked values that no site has of its own."""

import re
from collections import Counter
from datetime import date, timedelta
from itertools import count

from simdom.browser.live.looking import Control, Look

NOWHERE = "qwxzzy"  # a search for it finds nothing
FEWEST_ROWS = 8  # of a table, or links, for words to be taken from those alone
_STEM = "zeq"
_MARKED = re.compile(rf"\b{_STEM}[a-z]{{4}}", re.IGNORECASE)
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
_HINTED = {  # the type that a text field stands for, by its name, class or placeholder
    "email": "e.?mail",
    "url": r"url|website",
    "date": r"(?<![a-z])v?date|yyyy",
    "time": r"(?<![a-z])v?time(?!z)|hh:mm",
    "tel": "phone",
    "number": r"numeric|decimal|price|amount|quantity|(?<![a-z])(count|qty)(?!r)",
}


def is_marked(text: str) -> bool:
    return bool(_MARKED.search(text))


def search_word(look: Look) -> str:
    """One that a few of the page's lines have, so that a search finds some rows and not all."""
    cells = {line for line in look.text.split("\n") if "\t" in line}
    links = {control.label for control in look.controls if control.href and control.is_shown}
    rows = (each for each in (cells, links) if len(each) > FEWEST_ROWS)
    lines = next(rows, {*look.text.split("\n")})
    words = Counter(word for line in lines for word in {*re.findall(r"[^\W\d_]{4,}", line.lower())})
    few = [word for word, n in sorted(words.items()) if 1 < n <= len(lines) / 2]
    return max(few or sorted(words) or ["a"], key=lambda word: words[word])


class Values:
    """Each is new, so that wherever it turns up later it can only have come from its field."""

    def __init__(self) -> None:
        self._numbers = count()

    def new(self, field: Control) -> str:
        n = next(self._numbers)
        word = _STEM + "".join(
            _SYLLABLES[n // base % len(_SYLLABLES)] for base in (1, len(_SYLLABLES))
        )
        day, hour = date(2021, 3, 14) + timedelta(n), f"{n % 24:02}:{17 + n % 40}"
        hinted = (kind for kind, words in _HINTED.items() if re.search(words, field.hint, re.I))
        return {
            "email": f"{word}@example.org",
            "url": f"https://{word}.example/",
            "tel": f"555{7100 + n}",
            "number": str(11 + n % 80),
            "date": str(day),
            "month": f"{day:%Y-%m}",
            "week": f"{day:%G-W%V}",
            "time": hour,
            "datetime-local": f"{day}T{hour}",
        }.get(next(hinted, "") if field.type == "text" else field.type, word)
