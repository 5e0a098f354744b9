"""Text cut into tokens, and the key under which two spellings of a name are the same."""

import re
import unicodedata
from functools import cache

from simdom.claims.language.dates import date_pattern

BULLET = "\ue000"
_LETTER = r"[^\W_\u3040-\u9fff]"  # or digit; Chinese and Japanese go by the character
_PLAIN_WORD = r"[A-Za-z]++(?=, | (?!\d|(?i:the) \d))"  # tried first, since most tokens are one
_PLAIN = str.maketrans(
    {
        "’": "'",
        "‘": "'",
        "−": "-",
        "‑": "-",
        "‐": "-",
        "，": ", ",
        "\r": "\n",
        "\t": " ",
        "\u200b": "",
    }
    | dict.fromkeys("“”„「」『』«»", '"')
)
_SHORT_FORMS = {"can't": "can not", "cannot": "can not", "won't": "will not"}
_SHORT_FORM = re.compile(r"(?i)\b(?:can't|cannot|won't)|n't\b")
_LINE_START = re.compile(
    r"(?m)^ *+(?:(?P<title>#++|>) "
    r"|(?:(?P<number>[0-9]{1,2})(?:[.)] |、(?!\d))|[-*+] |[•·▪]) *+(?=\S))"
)
_NOT_IN_KEY = re.compile(r"[^\w+#%.-]|_|(?<!\d)\.|\.(?!\d)|(?<=.)-|-(?!\d)|(?<![^\W\d])(?<!\+)[+#]")
_MARKUP = re.compile(
    r"(<answer>|\\boxed)|</?\w{1,20}>|~~[^~\n]{1,200}~~"
)  # tags, and what is struck out
_ARTICLE = re.compile(r"\b[Aa] (?=\$)")  # "a $5 fee" is not in Australian dollars
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|(?<!s)s|e|y|ly)$")
_LONGEST_STEM = 6
_ACCENT = re.compile("[\u0300-\u036f]")


def plain(text: str) -> str:
    """The text with ordinary quotation marks, digits and spaces."""
    if not text.isascii():
        return unicodedata.normalize("NFKC", text.translate(_PLAIN))
    return text


def key_of(text: str) -> str:
    """Letters and digits without case or accents, and only such signs as change a meaning."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", plain(text)))
    text = text.casefold()
    return text if text.isalnum() else _NOT_IN_KEY.sub("", _in_full(text).replace("&", "and"))


def stem_of(lower: str) -> str:
    """What the forms of an English word have in common. A phrase is its own stem."""
    if not lower.isalpha():
        return lower
    stem = _ENDING.sub("", lower)[:_LONGEST_STEM]
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem


def _in_full(text: str) -> str:
    if "'t" in text or "annot" in text:
        return _SHORT_FORM.sub(lambda match: _SHORT_FORMS.get(match[0].lower(), " not"), text)
    return text


@cache
def _token_pattern() -> re.Pattern[str]:
    joint = rf"[._@]|(?<=\d)[,:/](?=\d)|-(?={_LETTER}{{0,12}}\d)|(?<=\d)-(?=[A-Z])|(?<=\de)\+"
    return re.compile(
        rf"""{_PLAIN_WORD}|{date_pattern()}|(?x:
          https?://[^\s)\]]*[\w/]
        | \d{{3}}\ \d{{3}}\ \d{{4}}\b | [1-9]\d{{0,2}}(?:\ \d{{3}}){{1,4}}\b(?![-,/:]\d)(?:\.\d+)?
        | \(\d{{3,4}}\)\ ?\d{{3}}[-\ ]?\d{{4,5}}
        | (?:(?<![\w.])\.(?=\d))?{_LETTER}++(?:(?:{joint}){_LETTER}++)*+
          (?:(?<=[A-Za-z])(?:\+\+|\#))?
        | (?<=\w)'(?:s|ve|m|re|d|ll)\b | \*{{3,}}+(?=\ ?\d{{4}}\b(?![*,.]\S))
        | \*\*\*? | \.\.\.++ | -?-> | =>
        | --++ | (?<![^\W_])['-] | ['-](?![^\W_]) | [^\s'-] | \n
        )"""
    )


def _with_bullets(text: str) -> str:
    """A number marks an item only in a count from 1. The 7 of "7. Anything else?" is an answer."""
    numbers = {int(match["number"]) for match in _LINE_START.finditer(text) if match["number"]}
    is_list = 2 in numbers or not text.rstrip().endswith(tuple(".?!。"))
    reached = 0

    def marker(match: re.Match[str]) -> str:
        nonlocal reached
        if match["number"]:
            if not is_list or int(match["number"]) not in (1, reached + 1):
                return match[0]
            reached = int(match["number"])
        return "" if match["title"] else BULLET

    return _LINE_START.sub(marker, text)


def tokens_of(text: str) -> list[str]:
    """Words, numbers, dates, codes and signs. A list's marker becomes BULLET."""
    text = _in_full(plain(text))
    if "</" in text or "\\" in text or "~~" in text:
        text = _MARKUP.sub(lambda match: "answer: " if match[1] else " ", text)
    if " $" in text:
        text = _ARTICLE.sub("the ", text)
    if "\n" in text or not text[:1].isalpha():
        text = _with_bullets(text)
    return _token_pattern().findall(text.replace(" - ", " – ").replace(" * ", " × "))
