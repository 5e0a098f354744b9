"""The words of a goal that a page on the way to it is likely to show."""

import re
import string
import unicodedata

MOST = 32
SHORTEST_STEM = 4
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han
COMMON = frozenset(
    """about after all also and any are been before but can could did does each else every find for
    from get give had has have her him his how into its just keep least leave less make many more
    most much must need nor not nothing now off once one only other our out over own please put
    same see set she should some such take tell than that the their them then there these they this
    those too under use using very want was were what when where whether which whichever while who
    whoever whole whom whose why will with without would you your""".split()
)
ROLES = frozenset("button cell form group heading item link list main row search text".split())
_PARTICLES = re.compile("请|帮我|一下|告诉我|[的了吗呢把将我你和与或是]|[\u3040-\u309f]")
_WORDS = re.compile(rf"([{UNSPACED}]+)|[^\W{UNSPACED}]+")
_ENDING = re.compile(r"(?:ies|ing|e?[ds])$")
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def _stem(word: str) -> str:
    """Keywords are sought as substrings, so a stem finds its other forms."""
    stem = _ENDING.sub("", word)
    return stem if len(stem) >= SHORTEST_STEM else word


def keywords(goal: str) -> list[str]:
    """Stems in lower case. Text that is written without spaces gives each pair of characters."""
    found = []
    for match in _WORDS.finditer(_PARTICLES.sub(" ", unicodedata.normalize("NFC", goal))):
        word = match[0].lower()
        if match[1]:
            found += [word[i : i + 2] for i in range(max(len(word) - 1, 1))]
        elif word not in COMMON and len(word.encode()) > 2 and not word.isdecimal():
            found.append(_stem(word))  # a bare number would match element ids
    return [word for word in dict.fromkeys(found) if word not in ROLES][:MOST]


def spellings(goal: str, _: object = None) -> list[list[str]]:
    """Each keyword as it may stand in a page whose ASCII letters have been lowered."""
    return [
        sorted({case.translate(_ASCII_LOWER) for case in (word, word.capitalize(), word.upper())})
        for word in keywords(goal)
    ]
