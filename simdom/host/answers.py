"""Whether a policy's answer says the expected value, and nothing that competes with it."""

import datetime
import re
import unicodedata
from decimal import Decimal
from typing import Any, NamedTuple

from simdom.host.library import MONTHS

LONGEST_ANSWER = 5000

_BULLET = re.compile(r"(?m)^ *(\d+[.)]|[-*•]) +(?=\S)")
_LEAD = re.compile(r"\W*((the |my |final )*answer( is|\**:)+|it is |it's |答案[是为]?:?)[\s*]*")
_HEDGE = re.compile(
    r"""\b(not|cannot|or|than|between|maybe|perhaps|probably|possibly|unknown|unsure|guess)\b|n't\b
    | \b(about|around|approx\w*|roughly|nearly|almost|over|under|above|below|least|most|up\ to
        |before|after)\W+(\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
    | \d(\+|\ ?ish\b) | [<>≤≥≠≈~?] | 不是|或|大约|左右|至少|可能|以上|以下|之前|之后""",
    re.VERBOSE,
)

# A figure is taken with all that clings to it, so that `5,6`, `5k` or `1.2.3` is not read as 5.
_FIGURE = re.compile(r"([-−]?)((?:[$€£¥] ?)?)([-−]?)(\.?\d(?:[.,/:]?\d|e[-+]\d|\w)*)", re.ASCII)
_NUMBER = re.compile(r"((?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?(?:e[-+]?\d{1,3})?)([a-z]*)", re.ASCII)
_UNITS = "st nd rd th x g kg mg lb lbs oz l ml mm cm km in ft h min s w v mb gb tb usd eur".split()
_MAGNITUDE = re.compile(r"\b(hundred|thousand|million|billion|dozen|half)s?\b|\d ?[十百千万亿]")
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SPELLED = re.compile(
    rf"\b(?:({'|'.join(_TENS)})(?:[- ]({'|'.join(_SMALL[1:10])}))?|(?<!no )({'|'.join(_SMALL)}))\b"
)

_MONTH_NAMES = [month[:3].lower() for month in MONTHS]
_MONTH = "(" + "|".join(f"{m[:3]}(?:{m[3:]})?" for m in MONTHS).lower() + r"|sept)\.?"
_DAY, _YEAR = r"(\d{1,2})(?:st|nd|rd|th)?", r"(\d{4})"
_DATES = (
    (re.compile(rf"(?<!\d){_YEAR} ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)"), "ymd"),
    (re.compile(rf"\b{_MONTH} (?:the )?{_DAY}(?:, ?| ){_YEAR}\b"), "mdy"),
    (re.compile(rf"\b{_DAY}[- ](?:of )?{_MONTH},?[- ]{_YEAR}\b"), "dmy"),
    (re.compile(rf"(?<![\d/])(\d\d?)/(\d\d?)/{_YEAR}\b"), "mdy"),
    (re.compile(rf"(?<![\d.])(\d\d?)\.(\d\d?)\.{_YEAR}\b"), "dmy"),
)
_PART_OF_A_DATE = re.compile(rf"\b{_MONTH} {_DAY}\b|\b{_DAY} ?({_MONTH}\b|(to|and|[-–]) ?\0)")

_YES = ("yes", "true", "是", "对", "有")
_TRUTH = re.compile(r"\b(?:yes|true|no|false)\b|不是|不对|没有|[是对有否不]", re.ASCII)
_BOTH = re.compile(r"\b(yes|true)\W*(and )?(no|false)\b(?! \w)|\b(yes|no|true|false) or\b|是否")
_DOUBT = re.compile(
    r"""\b(no\ (idea|clue|way\ to)|not\ (sure|certain)|unsure|unknown|maybe|perhaps|probably)\b
    | \? | 不(知|确|清)|可能|或""",
    re.VERBOSE,
)

_TOKEN = re.compile(
    r"(?<!\w)-?\d+(?:[.,:]\d+)*[^\W\u3040-\u9fff]*|[^\W\u3040-\u9fff]+[+#]*|[\w@%]|[,;、\n]"
)
_SEPARATORS = ",;、\n"
_NOTHING = (["none"], ["nothing"], ["无"], ["没", "有"])


class Words(NamedTuple):
    """`breaks` are the positions of the tokens that follow a separator."""

    tokens: list[str]
    breaks: set[int]


def _fold(text: str) -> str:
    lines = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def _words(text: str) -> Words:
    words = Words([], set())
    for token in _TOKEN.findall(text.replace("&", " and ").replace("'", "")):
        if token in _SEPARATORS:
            words.breaks.add(len(words.tokens))
        else:
            words.tokens.append(token)
    return words


def _spells(given: Words, items: list[Words], ordered: bool) -> bool:
    """Whether the words are these items and no more. A separator splits no item that lacks it."""

    def starts_at(start: int, item: Words) -> bool:
        inner = (i for i in range(1, len(item.tokens)) if start + i in given.breaks)
        same = given.tokens[start : start + len(item.tokens)] == item.tokens
        return same and item.breaks.issuperset(inner)

    pending = [(0, tuple(range(len(items))))]  # a position, and the items still to come
    tried: set[tuple[int, tuple[int, ...]]] = set()
    while pending and len(tried) < LONGEST_ANSWER:
        start, left = state = pending.pop()
        if not left and start == len(given.tokens):
            return True
        if left and state not in tried:
            tried.add(state)
            if given.tokens[start : start + 1] in (["and"], ["和"]):
                pending.append((start + 1, left))
            pending += [
                (start + len(items[item].tokens), left[:i] + left[i + 1 :])
                for i, item in enumerate(left[:1] if ordered else left)
                if starts_at(start, items[item])
            ]
    return False


def _is_text(container: str, expected: list[str], text: str) -> bool:
    wanted = [_fold(item) for item in expected]
    items, given = [_words(item) for item in wanted], _words(text)
    if not all(item.tokens for item in items):  # with no word to go by, only the very text will do
        return text == _fold("; ".join(expected))
    if not container:
        return given.tokens == items[0].tokens
    return _spells(given, items, container == "list")


def _numbers(text: str, kind: str) -> list[Decimal | None]:
    """Where some have a currency sign, only those can be money. None is an unreadable one."""
    found: list[tuple[bool, Decimal | None]] = []
    for figure in _FIGURE.finditer(text):
        sign, currency, inner_sign, rest = figure.groups()
        clings = re.match("[a-z0-9_]", text[figure.start() - 1 : figure.start()])
        if clings and not (sign or currency):
            continue  # part of a name, such as A170
        number = _NUMBER.fullmatch(rest)
        value = (
            Decimal(number[1].replace(",", "")) if number and number[2] in ("", *_UNITS) else None
        )
        negative = inner_sign or (sign and not clings)
        found.append((bool(currency), value and (-value if negative else value)))
    amounts = [value for has_currency, value in found if has_currency and kind == "money"]
    spelled: list[Decimal | None] = [
        Decimal(
            (20 + 10 * _TENS.index(tens) if tens else 0) + _SMALL.index(unit or small or "zero")
        )
        for tens, unit, small in _SPELLED.findall(text)
    ]
    return [None] if _MAGNITUDE.search(text) else amounts or [n for _, n in found] or spelled


def dates_in(text: str) -> list[int | None]:
    """None is a date that is impossible, or not whole."""
    found: dict[int, int | None] = {}
    for pattern, order in _DATES:
        for match in pattern.finditer(text):
            parts = dict(zip(order, match.groups(), strict=True))
            name, day = parts["m"], int(parts["d"])
            month = int(name) if name.isdigit() else _MONTH_NAMES.index(name[:3]) + 1
            if month > 12 >= day and order == "mdy":  # only the day can come first
                month, day = day, month
            try:
                found[match.start()] = datetime.date(int(parts["y"]), month, day).toordinal()
            except ValueError:
                found[match.start()] = None
        text = pattern.sub(lambda match: "\0" * len(match[0]), text)
    return [found[start] for start in sorted(found)] + [None] * bool(_PART_OF_A_DATE.search(text))


def _values(text: str, kind: str) -> list[Any]:
    """The values of this kind that the text names, in the engine's form."""
    if kind == "date":
        return dates_in(text)
    if kind == "bool":
        return [word in _YES for word in _TRUTH.findall(text)]
    numbers = _numbers(text, kind)
    if kind == "float":
        return [n and _rounded(float(n)) for n in numbers]
    return [n and n * 100 for n in numbers] if kind == "money" else numbers


def _rounded(number: float) -> float:
    """So that 0.1 + 0.2 is 0.3."""
    return float(f"{number:.12g}")


def _is_yes_or_no(expected: bool, text: str) -> bool:
    """The first word decides. A reason may follow, but no doubt and no opposite verdict."""
    verdict = _TRUTH.match(text := text.lstrip("*_`'\" "))
    if not verdict or _BOTH.search(text) or _DOUBT.search(text):
        return False
    is_yes, rest = verdict[0] in _YES, text[verdict.end() :]
    opposite = r"\b(no|false)\b(?! \w)" if is_yes else r"\byes\b|(?<!not )\btrue\b"
    return is_yes == expected and not re.search(opposite, rest)


def _says(container: str, kind: str, items: list[Any], text: str) -> bool:
    if not items:
        return _words(text).tokens in _NOTHING or text == "[]"
    if kind == "text":
        return _is_text(container, items, text)
    if kind == "bool" and not container:
        return _is_yes_or_no(items[0], text)
    found = _values(text.replace("\n", " "), kind)
    wanted = list(map(_rounded, items)) if kind == "float" else items
    same = found == wanted if container == "list" else set(found) == set(wanted)
    return same and not _HEDGE.search(text)


def is_right(answer_type: str, expected: Any, given: str) -> bool:
    """`answer_type` is a kind, or `list` or `set` and then a kind."""
    container, _, kind = answer_type.rpartition(" ")
    if len(given) > LONGEST_ANSWER:
        return False
    readings = [_fold(given)]
    if lead := _LEAD.match(readings[0]):
        readings.append(readings[0][lead.end() :])
    if container and kind == "text":  # a dash, a number or a comma may belong to an item
        readings += [_BULLET.sub("", text) for text in readings]
    elif container:
        readings = [_BULLET.sub("", text) for text in readings]
    if container and len(expected) > 1:
        readings += [text.replace(",", ", ") for text in readings if ", " not in text]
    items = expected if container else [expected]
    return any(_says(container, kind, items, text) for text in readings)
