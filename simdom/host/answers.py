"""Whether a policy's answer says the expected value, and nothing that competes with it."""

import datetime
import re
import unicodedata
from decimal import Decimal
from typing import Any

from simdom.host.library import MONTHS

LONGEST_ANSWER = 5000
_NUMBER = re.compile(
    r"(?<![\w.,])([-−]?)([$€£¥]?) ?((?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)", re.ASCII
)
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty""".split()
_HEDGE = re.compile(r"\b(not|isn't|or|than|between|maybe|unknown)\b|[<>]|不是|或")
_MONTH = "(" + "|".join(f"{m[:3]}(?:{m[3:]})?" for m in MONTHS).lower() + r"|sept)\.?"
_DAY, _YEAR = r"(\d{1,2})(?:st|nd|rd|th)?", r"(\d{4})"
_DATES = (
    (re.compile(rf"(?<!\d){_YEAR} ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)"), "ymd"),
    (re.compile(rf"\b{_MONTH} {_DAY},? {_YEAR}\b"), "mdy"),
    (re.compile(rf"\b{_DAY} (?:of )?{_MONTH},? {_YEAR}\b"), "dmy"),
    (re.compile(rf"(?<![\d/])(\d\d?)/(\d\d?)/{_YEAR}\b"), "mdy"),
)
_TOKEN = re.compile(r"(?<!\w)-?\d+(?:[.,:]\d+)*\w*|[^\W\u3040-\u9fff]+[+#]*|[\w@%]")
_LEAD = re.compile(r"(the |my |final )*answer( is|:)+ |it is |it's |答案是?:? ?")
_YES, _NO = ("yes", "true", "是", "对"), ("no", "false", "否", "不")
_NOTHING = (["none"], ["nothing"], [])


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.replace("&", " and ").replace("'", ""))


def _numbers(text: str, kind: str) -> list[Decimal]:
    """Where some have a currency sign, only those can be money."""
    found = _NUMBER.findall(text)
    found = [parts for parts in found if parts[1] and kind == "money"] or found
    numbers = [Decimal(digits.replace(",", "")) * (-1 if sign else 1) for sign, _, digits in found]
    return numbers or [Decimal(_SMALL.index(word)) for word in _tokens(text) if word in _SMALL]


def _dates(text: str) -> list[int | None]:
    found: dict[int, int | None] = {}
    for pattern, order in _DATES:
        for match in pattern.finditer(text):
            parts = dict(zip(order, match.groups(), strict=True))
            names = [month[:3].lower() for month in MONTHS]
            month = int(parts["m"]) if parts["m"].isdigit() else names.index(parts["m"][:3]) + 1
            day = int(parts["d"])
            if month > 12 >= day and order == "mdy":  # only the day can come first
                month, day = day, month
            try:
                found[match.start()] = datetime.date(int(parts["y"]), month, day).toordinal()
            except ValueError:
                found[match.start()] = None
    return [found[start] for start in sorted(found)]


def _values(text: str, kind: str) -> list[Any]:
    """The values of this kind that the text names, in the engine's form."""
    if kind == "date":
        return _dates(text)
    if kind == "bool":
        return [word in _YES for word in _tokens(text) if word in (*_YES, *_NO)]
    return [n * 100 if kind == "money" else n for n in _numbers(text, kind)]


def _comparable(value: Any) -> Any:
    return Decimal(f"{value:.12g}") if isinstance(value, float) else value


def _spells(tokens: list[str], items: list[list[str]], ordered: bool) -> bool:
    """Whether the tokens are these items and no more, with "and" between them or not."""
    remaining = items if ordered else sorted(items, key=len, reverse=True)
    while remaining:
        choices = remaining[:1] if ordered else remaining
        item = next((item for item in choices if tokens[: len(item)] == item), None)
        if item is not None:
            remaining.remove(item)
            tokens = tokens[len(item) :]
        elif tokens[:1] in (["and"], ["和"]):
            tokens = tokens[1:]
        else:
            return False
    return not tokens


def is_right(answer_type: str, expected: Any, given: str) -> bool:
    """`answer_type` is a kind, or `list` or `set` and then a kind."""
    *container, kind = answer_type.split()
    if len(given) > LONGEST_ANSWER:
        return False
    text = _fold(re.sub(r"(?m)^ *(\d+[.)]|[-*•]) +(?=\S)", "", given) if container else given)
    bare = text[lead.end() :] if (lead := _LEAD.match(text)) else text
    items = expected if container else [expected]
    if not items:
        return _tokens(bare) in _NOTHING
    if kind == "text":
        wanted = [_tokens(_fold(item)) for item in items]
        if not all(wanted):  # a text with no word in it
            return [bare] == list(map(_fold, items))
        return any(_spells(_tokens(t), [*wanted], container == ["list"]) for t in (text, bare))
    found, wanted = _values(text, kind), list(map(_comparable, items))
    if kind == "float":
        found = [_comparable(float(number)) for number in found]
    if kind == "bool" and not container:
        opens = _tokens(bare)[:1] in ([word] for word in (*_YES, *_NO))
        rival = re.search(
            r"\b(yes|true)\W*(or |and )?(no|false)\b|\b(no|false)\W*(or |and )?(yes|true)\b", bare
        )
        return opens and not rival and found[0] == expected and (found[0] or True not in found)
    if _HEDGE.search(text):
        return False
    return found == wanted if container == ["list"] else set(found) == set(wanted)
