"""What an explorer types: words to search for, and marked values that no site has of its own."""

import re
from collections import Counter
from datetime import date, timedelta
from itertools import count, zip_longest

from simdom.browser.live.looking import Control, Look

NOWHERE = "qwxzzy"  # a search for it finds nothing
SEARCHES = 3  # in each box
FEWEST_ROWS = 4  # of a table, or links, for words to be taken from those alone
_STEM = "zeq"
_MARKED = re.compile(rf"\b{_STEM}[a-z]{{4}}", re.IGNORECASE)
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
_HINTED = {  # the type that a text field stands for, by its name, label, class or placeholder
    "email": "e.?mail",
    "url": r"(?<![a-z])(url|website|homepage)|https?:",
    "datetime": r"date.?time|date/time",
    "date": r"(?<![a-z])v?date|yyyy|deadline|birthday",
    "time": r"(?<![a-z])v?time(?!z|l)|hh:mm",
    "tel": "phone",
    "color": r"(?<![a-z])colou?r(?![a-z])",
    "year": r"(?<![a-z])year",
    "number": r"numeric|decimal|integer|number|price|amount|quantity|hours|(?<![a-z])count(?!r)",
}
_SHAPES = {  # the type of a value that a field already has
    "email": r"\S+@\S+",
    "url": r"https?://\S+",
    "datetime": r"\d{4}-\d\d-\d\d \d\d:\d\d.*",
    "date": r"\d{4}-\d\d-\d\d|\d\d?([./])\d\d?\1\d{4}",
    "time": r"\d\d:\d\d(:\d\d)?",
    "color": r"#[0-9a-f]{6}",
    "year": r"(19|20)\d\d",
    "number": r"-?\d{1,7}([.,]\d+)?",
}
_GUESSES = ("number", "date", "email", "url")  # for a field that must be filled and refuses words
_DATE_ORDER = re.compile(r"(dd|mm)([./-])(dd|mm)\2yyyy|\d\d?([./])\d\d?\4\d{4}", re.IGNORECASE)


def is_marked(text: str) -> bool:
    return bool(_MARKED.search(text))


def rows_of(look: Look) -> set[str]:
    """The texts of its table's rows, or else of its longest list of links. None if they are few."""
    cells = {line for line in look.text.split("\n") if "\t" in line}
    lists = dict[str, set[str]]()
    for each in (each for each in look.shown if not (each.in_chrome or each.is_field)):
        lists.setdefault(each.structure, set()).add(each.label)
    links = max(lists.values(), key=lambda labels: len("".join(labels)), default=set())
    return next((each for each in (cells, links) if len(each) > FEWEST_ROWS), set())


def _names_in(rows: set[str]) -> set[str]:
    """The first column that is mostly words, and differs from row to row. Or else all of them."""
    for column in zip_longest(*(row.split("\t") for row in rows), fillvalue=""):
        names = {cell for cell in column if len(re.findall(r"[^\W\d_]", cell)) > len(cell) / 2}
        if len(names) > 0.7 * len(rows):
            return names
    return rows


def search_word(look: Look, number: int) -> str:
    """First one that a few of the page's rows have, then one that none has, then a single row's."""
    lines = _names_in(rows_of(look)) or {*look.text.split("\n")}
    words = Counter(word for line in lines for word in {*re.findall(r"[^\W\d_]{4,}", line.lower())})
    for word in re.findall(r"\w+", " ".join(look.headings).lower()):
        del words[word]
    few = [word for word, n in sorted(words.items()) if 1 < n <= len(lines) / 2]
    rare = [word for word, n in sorted(words.items()) if n == 1]
    common = max(few or rare or ["a"], key=words.__getitem__)
    return [common, NOWHERE, rare[len(rare) // 2] if rare else common][number]


def usual_value(look: Look, kind: str) -> str:
    """The middle one of the dates or the numbers in the page's rows, for a filter to cut them."""
    shape = r"\d{4}-\d\d-\d\d" if kind == "date" else r"(?<![\d.:/-])\d{1,6}(?![\d:/-])"
    found = sorted(re.findall(shape, "\n".join(rows_of(look))), key=lambda text: text.zfill(10))
    return found[len(found) // 2] if found else ""


def _hinted(text: str) -> str:
    return next((kind for kind, words in _HINTED.items() if re.search(words, text, re.I)), "")


def _date_format(field: Control) -> str:
    """With days up to 12, a date is valid whether the day or the month comes first."""
    order = _DATE_ORDER.search(f"{field.hint} {field.value}") if field.type == "text" else None
    return "%m{0}%d{0}%Y".format(order[2] or order[4]) if order else "%Y-%m-%d"


class Values:
    """Each is new, so that wherever it turns up later it can only have come from its field.

    It learns from a site's complaints what a field takes, and whether it may be left alone.
    """

    def __init__(self, first: int = 0) -> None:
        self._numbers = count(first)
        self._kinds: dict[str, str] = {}
        self.needed: set[str] = set()  # the keys of fields that may not be empty
        self.shunned: set[str] = set()  # and of those that refused what they were given

    def turn(self) -> int:
        """A number with which to take turns among options."""
        return next(self._numbers)

    def kind_of(self, field: Control) -> str:
        if field.tag != "input" or field.type not in ("text", "search"):
            return self._kinds.get(field.key, field.type)
        shapes = (kind for kind, shape in _SHAPES.items() if re.fullmatch(shape, field.value, re.I))
        guess = next(shapes, "") if field.value else _hinted(f"{field.hint} {field.label}")
        return self._kinds.get(field.key, guess)

    def new(self, field: Control) -> str:
        n, size = next(self._numbers), len(_SYLLABLES)
        word = _STEM + "".join(_SYLLABLES[n // base % size] for base in (1, size))
        day, hour = date(2031, 3, 14) + timedelta(n), f"{n % 24:02}:{17 + n % 40}"
        if (spelling := _date_format(field)) != "%Y-%m-%d":
            day = day.replace(day=day.day % 12 + 1)
        least, most, longest = field.limits
        low, high = int(least or 0), 99 if most is None else int(most)
        low = max(low, 11) if high > 20 else max(low, min(1, high))
        return {
            "email": f"{word}@example.org",
            "url": f"https://{word}.example.org/",
            "tel": f"555{7100 + n}",
            "number": str(low + n % (high - low + 1 if high >= low else 80)),
            "year": str(1931 + n % 60),
            "color": f"#{0x3A5F00 + n:06x}",
            "date": f"{day:{spelling}}",
            "month": f"{day:%Y-%m}",
            "week": f"{day:%G-W%V}",
            "time": hour,
            "datetime": f"{day} {hour}:00",
            "datetime-local": f"{day}T{hour}",
        }.get(self.kind_of(field), word[-int(longest or 0) :])

    def learn(self, field: Control, complaint: str, was_given: bool) -> None:
        """`field` is as the form offered it."""
        if not was_given:
            self.needed.add(field.key)
            self.shunned.discard(field.key)
            return
        kind, asked = self.kind_of(field), _hinted(complaint)
        is_needed = (field.is_required or field.key in self.needed) and not field.value
        if field.is_typed and asked and asked != kind and field.key not in self._kinds:
            self._kinds[field.key] = asked
        elif field.is_typed and is_needed:
            later = _GUESSES[_GUESSES.index(kind) + 1 :] if kind in _GUESSES else _GUESSES
            self._kinds[field.key] = next(iter(later), "")
        else:
            self.shunned.add(field.key)
