"""Numbers, dates and truth values as people and spreadsheets spell them.

A spelling may have several readings. Each reader gives all, under the names that a table's
`decimal` and `dates` keys use, and leaves the choice to whoever can see the whole column.
"""

import datetime
import re
import unicodedata
from decimal import Decimal

TRUTHS = {
    **dict.fromkeys(["true", "t", "yes", "y", "on", "1", "1.0", "wahr", "vrai", "verdadero"], 1),
    **dict.fromkeys(["false", "f", "no", "n", "off", "0", "0.0", "falsch", "faux", "falso"], 0),
}
NOTHING = ["", "-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "\\n"]

_CURRENCY = r"(?:[A-Z]{0,3}[$£¥₹€₩₽₺₪₫฿元円]|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|INR|kr\.?|zł)"
_SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "INR": "₹", "kr.": "kr"}
_SIGNS |= dict.fromkeys(("JPY", "CNY", "元", "円"), "¥")
_AMOUNT = re.compile(
    rf"([-+]?) ?(?:{_CURRENCY} ?)?([-+]?)([\d.,][\d.,' _]*?(?:[eE][-+]?\d{{1,3}})?)"
    rf"(?: ?{_CURRENCY})?(-?)"
)
_DIGITS = {
    point: re.compile(
        rf"(?=\D?\d)(\d*|[1-9]\d{{0,2}}(?:(?:[{group}' _]\d\d)*|(?:[{group}' _]\d{{3}})*)"
        rf"[{group}' _]\d{{3}})(?:[{point}](\d*))?([eE].*)?"
    )
    for point, group in (".,", ",.")
}
_MONTHS = "january february march april may june july august september october november december"
_TIME = re.compile(r"(?:t|,? )\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[-+][\d:]+)?$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_LONGEST = 80


def read_number(text: str) -> dict[str, Decimal]:
    """The number with `.` as its decimal mark, and with `,`, where each makes sense."""
    if len(text) > _LONGEST:
        return {}
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    amount = _AMOUNT.fullmatch(text.strip())
    if not amount or len(sign := amount[1] + amount[2] + amount[4]) > 1:
        return {}
    readings = {}
    for point, pattern in _DIGITS.items():
        if parts := pattern.fullmatch(amount[3]):
            whole = re.sub(r"\D", "", parts[1])
            readings[point] = Decimal(f"{sign}0{whole}.{parts[2] or ''}{parts[3] or ''}")
    return readings


def read_currency(text: str) -> str | None:
    """The sign of an amount's currency, if it names one."""
    found = re.search(_CURRENCY, unicodedata.normalize("NFKC", text[:_LONGEST]))
    return _SIGNS.get(found[0], found[0]) if found else None


def read_date(text: str, year_first_marks: str = "-/. ") -> dict[str, datetime.date]:
    """The date in each order of day, month and year that makes sense, less any time of day.

    Two digits may be a year that comes first where one of `year_first_marks` follows them.
    """
    if len(text) > _LONGEST:
        return {}
    text = _WEEKDAY.sub("", _TIME.sub("", unicodedata.normalize("NFKC", text).lower().strip()))
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    words = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th|[年月日])|\bof\b", " ", text))
    if len(words) != 3:
        return {}
    first, second, third = words
    dmy, mdy, ymd = (third, second, first), (third, first, second), (first, second, third)
    if (len(first) == 4 and first.isdecimal()) or text.startswith(f"{first}年"):
        orders = [ymd] * 3
    elif second.isalpha() or first.isalpha():
        orders = [dmy if second.isalpha() else mdy] * 3
    else:
        orders = [dmy, mdy] + [ymd] * (text[2:3] in year_first_marks and len(third) == 2)
    dates = zip(("dmy", "mdy", "ymd"), (_date(*order) for order in orders), strict=False)
    return {name: date for name, date in dates if date}


def _date(year: str, month: str, day: str) -> datetime.date | None:
    for number, name in enumerate(_MONTHS.split(), 1):
        if len(month) >= 3 and name.startswith(month):
            month = str(number)
    try:
        century = {2: 1900 if int(year) >= 69 else 2000, 4: 0}[len(year)]
        return datetime.date(century + int(year), int(month), int(day))
    except (KeyError, ValueError, OverflowError):
        return None
