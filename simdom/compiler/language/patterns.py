"""Regular expressions on RE2, whose time is linear in whatever a policy types."""

import re
from functools import lru_cache
from typing import Any

import re2

_OPTIONS = re2.Options()
_OPTIONS.log_errors = False
_LOOKAHEAD = re.compile(r"\^?\(\?([=!])((?:\\.|\[(?:\\.|[^\]\\])*\]|[^()\\\[])*)\)")


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> tuple[list[tuple[Any, bool]], Any]:
    """RE2 has no lookahead, so those that open a pattern, as in password rules, are taken apart."""
    lookaheads = []
    while found := _LOOKAHEAD.match(pattern):
        lookaheads.append((re2.compile(found[2], _OPTIONS), found[1] == "="))
        pattern = pattern[found.end() :]
    return lookaheads, re2.compile(pattern, _OPTIONS)


def pattern_problem(pattern: str) -> str:
    try:
        _compiled(pattern)
    except re2.error as error:
        return str(error.args[0], "utf-8", "replace")
    return ""


def matches(pattern: str, text: str) -> bool:
    lookaheads, rest = _compiled(pattern)
    data = text.encode()  # RE2 is twice as quick when it need not count characters
    looks_right = all(bool(ahead.match(data)) == wanted for ahead, wanted in lookaheads)
    return looks_right and bool(rest.fullmatch(data))
