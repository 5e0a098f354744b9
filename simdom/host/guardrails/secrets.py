"""Whether a text gives a secret away."""

import re

from simdom.engine.guardrails.secrets import SHORTEST_ANYWHERE

SHORTEST_GROUPED = 8  # digits, from which a number is the same however it is grouped
_SEPARATORS = re.compile(r"(?<=\d)[ .-](?=\d)")


def _as_word(secret: str) -> re.Pattern[str]:
    """Not inside a longer word, number, amount, date or time."""
    return re.compile(
        rf"(?<![\w$€£¥#])(?<!\d[.,:/-]){re.escape(secret)}(?!\w|[.,:/-]\d)", flags=re.ASCII
    )


def holds_secret(about: list, found: list) -> bool:
    """A secret that could be there by chance must stand alone, and be in the goal only once."""
    ((secret, is_inferred), goal), (text, is_address) = about, found
    is_short = len(secret) < SHORTEST_ANYWHERE
    if (is_short or is_inferred) and len(_as_word(secret).findall(goal)) > 1:
        return False
    if is_short:
        return not is_address and bool(_as_word(secret).search(text))
    digits = _SEPARATORS.sub("", secret)
    is_grouped = digits.isdecimal() and len(digits) >= SHORTEST_GROUPED
    return secret in text or (is_grouped and digits in _SEPARATORS.sub("", text))
