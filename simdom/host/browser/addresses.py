"""URLs, read as a browser reads them."""

import re
from collections.abc import Sequence
from urllib.parse import unquote, unquote_plus

from ada_url import URL

from simdom.engine.browser.navigation import INERT
from simdom.engine.expressions.urls import LONGEST_URL

BLANK = "about:blank"
INERT_SCHEMES = ("javascript:", "mailto:", "tel:", "sms:")
STATIC_FILES = (
    *(".apng", ".avif", ".bmp", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".webp"),
    *(".css", ".js", ".mjs", ".eot", ".otf", ".ttf", ".woff", ".woff2"),
)
ROOT = re.compile(r"((https?://)?[\w-]+(\.[\w-]+)*(:\d+)?)?/")  # may be a whole site, and no more
_BARE_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)")


def closeness(host: str, names: Sequence[str]) -> int:
    """The length of the longest name that the host is, or is a true subdomain of; 0 for none."""
    covering = (name for name in names if host == name or host.endswith("." + name))
    return max(map(len, covering), default=0)


def is_static_file(address: str) -> bool:
    """A query could carry data away, so a static file has none."""
    return "?" not in address and address.lower().endswith(STATIC_FILES)


def read_url(base: str, target: str, typed: bool, lenient: bool) -> URL | None:
    """A browser driver takes only whole URLs. A lenient one also takes a path or a bare host."""
    if typed and lenient and _BARE_HOST.match(target[:300].strip()):
        target = "https://" + target.strip()
    try:
        relative = not typed or (lenient and target.startswith(("/", "?", "#")))
        return URL(target, base if relative else None) if len(target) <= LONGEST_URL else None
    except ValueError:
        return None


def host_of(url: URL) -> str:
    return url.hostname.removesuffix(".")


def web_host(link: str) -> str:
    """Of a link as a policy writes it, or nothing if that is not on the web."""
    url = read_url(BLANK, link, True, True)
    return host_of(url) if url and url.protocol in ("http:", "https:") else ""


def locate(url: URL, typed: bool, hosts: Sequence[str]) -> list | int | None:
    """The fields of a `Location`. What is not on the web has its scheme for a host."""
    if url.href == BLANK:
        return [BLANK, 0, "", False]
    if url.protocol in INERT_SCHEMES:
        return None if typed else INERT
    if url.protocol not in ("http:", "https:"):
        return [url.href, len(url.protocol), url.protocol, False]
    url.username = url.password = ""
    return [url.href, len(url.origin), host_of(url), host_of(url) in hosts and not url.port]


def absolute(base: str, target: str, default_host: str) -> str:
    return URL(target, base if base.startswith("http") else f"https://{default_host}/").href


def decode(text: str, as_form: bool) -> str:
    return (unquote_plus if as_form else unquote)(text).replace("\0", "\ufffd")
