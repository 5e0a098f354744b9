"""The cookies and credentials that a message carries."""

import base64
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from urllib.parse import unquote

Pairs = list[tuple[str, str]]

_SECRET_HEADER = re.compile(
    r"authorization|authentication|token|secret|csrf|xsrf|session|passw|jwt|credential|signature"
    r"|(^|-)(auth|(api|access|subscription|private|functions)?-?key)($|-)"
)
_SECRET_PARAMETER = re.compile(
    r"[?&;#](?:[\w.-]{0,40}(?:token|secret|signature|credential|api[_-]?key|session_?id)"
    r"|phpsessid|jwt)=([^&;#/?]+)",
    re.IGNORECASE,
)
_USER_INFO = re.compile(r"\s*(?:\w+:)?//([^/?#]*)@")


def cookies_sent(headers: Pairs) -> Pairs:
    lines = (value for name, value in headers if name == "cookie")
    return _named(pair for line in lines for pair in line.split(";"))


def cookies_set(headers: Pairs) -> Pairs:
    """Firefox and Chrome join several such headers with line breaks."""
    values = (value for name, value in headers if name == "set-cookie")
    return _named(line.partition(";")[0] for value in values for line in value.split("\n"))


def _named(cookies: Iterable[str]) -> Pairs:
    """With no `=`, a cookie is all value."""
    split = (c.split("=", 1) if "=" in c else ("", c) for c in cookies)
    return [(name.strip(), value.strip()) for name, value in split]


def header_secrets(headers: Pairs) -> Iterator[str]:
    for name, value in headers:
        if not _SECRET_HEADER.search(name) or name.startswith(("access-control-", "sec-")):
            continue
        scheme, _, rest = value.strip().partition(" ")
        yield from (value, rest)
        yield from re.findall(r'(?:response|signature|token)="?([^",\s]+)', rest, re.IGNORECASE)
        if scheme.lower() == "basic":
            with suppress(ValueError):
                yield from _of_account(base64.b64decode(rest).decode())


def url_secrets(url: str) -> Iterator[str]:
    yield from _SECRET_PARAMETER.findall(url)
    if found := _USER_INFO.match(url):
        yield from _of_account(found[1])


def _of_account(account: str) -> tuple[str, str]:
    """A name with no password is a token."""
    name, _, password = account.partition(":")
    return account, password or name


def spellings(secret: str) -> set[str]:
    bare = secret.strip().strip('"')
    return {bare, unquote(bare)} - {""}
