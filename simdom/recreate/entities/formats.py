"""The ways in which a site may print a value that was typed, each in Python and in a pack."""

import datetime
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import NamedTuple

_NUMBER = re.compile(r"-?\d{1,14}(\.\d{1,2})?")
AMOUNT = re.compile(r"[^\w-]{0,3}(-?\d[\d,]*(\.\d+)?)\D{0,8}|")  # with its unit, or blank
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_DAY_FORMATS = (
    *("%B %-d, %Y", "%b %-d, %Y", "%b %d, %Y", "%-d %B %Y", "%-d %b %Y", "%d %b %Y"),
    *("%m/%d/%Y", "%d/%m/%Y", "%-m/%-d/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d"),
)
NEWS_MONTHS = "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec.".split()


class Format(NamedTuple):
    """`code` has `{}` for the value. `read` undoes `show`, and gives None where it cannot."""

    code: str
    show: Callable[[str], str]
    read: Callable[[str], str | None]


def slugged(text: str) -> str:
    kept = "".join(c if c.isalnum() else " " for c in text.lower().replace("'", ""))
    return "-".join(kept.split())


def amount_in(text: str) -> float:
    found = AMOUNT.fullmatch(text)
    return float(found[1].replace(",", "")) if found and found[1] else 0.0


def _amount(spec: str, text: str) -> str:
    return format(Decimal(text), spec) if _NUMBER.fullmatch(text) else text


def _read_amount(text: str) -> str | None:
    return text.replace(",", "") if _NUMBER.fullmatch(text.replace(",", "")) else None


def _day(spec: str, text: str) -> str:
    with suppress(ValueError):
        day = datetime.date.fromisoformat(text)
        spec = spec.replace("%-d", str(day.day)).replace("%-m", str(day.month))
        return day.strftime(spec.replace("%N", NEWS_MONTHS[day.month - 1]))
    return text


def _read_day(spec: str, text: str) -> str | None:
    if "%N" in spec:
        text, spec = re.sub(r"^(\w{3})\S*", r"\1", text), spec.replace("%N", "%b")
    with suppress(ValueError):
        return datetime.datetime.strptime(text, spec.replace("%-", "%")).date().isoformat()
    return None


def _heading(text: str) -> str:
    return next((line.strip("=# ") for line in text.splitlines() if line[:1] in ("=", "#")), "")


def _prose(text: str) -> str:
    return " ".join(line for line in text.splitlines() if line[:1] not in ("", "=", "#"))


def _lost(_: str) -> None:
    return None


AS_IT_IS = Format("{}", str, str)
SLUG = Format("slug({})", slugged, _lost)
_TEXTS = [SLUG, Format("{}.upper()", str.upper, _lost), Format("{}.lower()", str.lower, _lost)]
_MARKED_UP = [Format("heading({})", _heading, _lost), Format("prose({})", _prose, _lost)]
_AMOUNTS = [
    Format("amount({})", partial(_amount, ".2f"), _read_amount),
    Format("grouped_amount({})", partial(_amount, ",.2f"), _read_amount),
]
_DAYS = [
    Format(f'day({{}}, "{spec}")', partial(_day, spec), partial(_read_day, spec))
    for spec in ("%N %-d, %Y", *_DAY_FORMATS)
]

FUNCTIONS = {
    "slug": """
def slug(words: text) -> text:
    letters = words.lower().replace("'", "")
    kept = [letters[i] if letters[i].isalnum() else " " for i in range(len(letters))]
    return "-".join("".join(kept).split())
""",
    "heading": """
def heading(markup: text) -> text:
    return next((line.strip("=# ") for line in markup.splitlines() if line[:1] in ["=", "#"]), "")
""",
    "prose": """
def prose(markup: text) -> text:
    return " ".join(line for line in markup.splitlines() if line[:1] not in ["", "=", "#"])
""",
    "amount": """
def amount(number: text) -> text:
    return number if money(number) is None else str(money(number))
""",
    "grouped_amount": """
def grouped_amount(number: text) -> text:
    return number if money(number) is None else f"{money(number):,}"
""",
    "day": f"""
def day(written: text, pattern: text) -> text:
    d = date(written)
    if d is None:
        return written
    result = pattern.replace("%-d", str(d.day)).replace("%-m", str(d.month))
    for code, part in zip(["%d", "%m", "%Y", "%y"], f"{{d:%d %m %Y %y}}".split()):
        result = result.replace(code, part)
    short = "{" ".join(NEWS_MONTHS)}".split()[d.month - 1]
    return result.replace("%B", f"{{d:%B}}").replace("%b", f"{{d:%b}}").replace("%N", short)
""",
}


def formats_for(samples: list[str], options: dict[str, str]) -> list[Format]:
    """Those that could apply to a field with these values. `options` are a choice's labels."""
    if options:
        values = {label: value for value, label in options.items()}
        code = f"{values!r}".replace("{", "{{").replace("}", "}}") + '.get({}, "")'
        by_value = Format(code, lambda label: values.get(label, ""), options.get)
        return [AS_IT_IS] + [by_value] * any(value != label for label, value in values.items())
    given = [sample for sample in samples if sample]
    if given and all(map(_NUMBER.fullmatch, given)):
        return [*_AMOUNTS[:1], AS_IT_IS, *_AMOUNTS[1:]]
    if any(map(_heading, given)):
        return [*_MARKED_UP, AS_IT_IS]
    return [AS_IT_IS, *(_DAYS if given and all(map(_DAY.fullmatch, given)) else _TEXTS)]
