"""Recorded URLs as addresses in the pack."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote, unquote_plus, urlsplit

import ada_url

WEB = ("http://", "https://")


class Address(NamedTuple):
    """`path` and `query` are percent-encoded, as a browser sends them."""

    host: str
    path: str
    query: str = ""

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(map(unquote, self.path[1:].split("/")))

    @property
    def parameters(self) -> dict[str, str]:
        pairs = (pair.partition("=") for pair in self.query.split("&") if pair)
        return {unquote_plus(name): unquote_plus(value) for name, _, value in pairs}

    @property
    def local(self) -> str:
        """What a pack's `url` holds there."""
        return f"{self.path}?{self.query}" if self.query else self.path

    def href(self, host: str = "") -> str:
        """As a page on that host would link to it."""
        is_near = host == self.host and not self.path.startswith("//")
        return self.local if is_near else f"https://{self.host}{self.local}"

    def without(self, names: Iterable[str]) -> Address:
        dropped = set(names)
        pairs = self.query.split("&")
        kept = [pair for pair in pairs if pair and unquote_plus(pair.split("=")[0]) not in dropped]
        return self._replace(query="&".join(kept))

    def plain(self, passengers: Iterable[str]) -> Address:
        """Equal for addresses that differ only in their parameters' order or in passengers."""
        return self._replace(query="&".join(sorted(self.without(passengers).query.split("&"))))


@lru_cache(maxsize=1 << 16)
def linked(href: str, host: str) -> Address | None:
    """Where a link that `Hosts.link` wrote on a page of `host` leads, unless it stays put."""
    if href.startswith(WEB):
        host, _, rest = href.partition("://")[2].partition("/")
        href = "/" + rest
    path, _, query = href.partition("#")[0].partition("?")
    return Address(host, path, query) if path.startswith("/") else None


class Hosts:
    """A pack's hosts have no port, so a name that was recorded on two ports gets a second name."""

    def __init__(self, urls: Iterable[str], scrub: Callable[[str], str]) -> None:
        self._scrub = scrub
        self._names: dict[str, str] = {}
        for authority in dict.fromkeys(urlsplit(url).netloc for url in urls):
            url = ada_url.URL(f"http://{authority}")
            name = url.hostname.removesuffix(".")
            if name in self._names.values() or scrub(name) != name:
                name = f"site-{len(self._names) + 1}.example"
            self._names[authority] = name

    @property
    def names(self) -> list[str]:
        return list(self._names.values())

    def address(self, url: str) -> Address:
        """Of an absolute URL. A host that was not recorded keeps its name and port."""
        authority, _, rest = url.partition("#")[0].partition("://")[2].partition("/")
        authority = authority.rpartition("@")[2]
        path, _, query = self._scrub("/" + rest).partition("?")
        return Address(self._names.get(authority) or self._scrub(authority), path, query)

    def link(self, written: str, base: str, host: str) -> str:
        """A link on a page of `host`, made to work wherever that page is shown."""
        try:
            url = ada_url.join_url(base, written)
        except ValueError:
            return "#"
        if not url.startswith(WEB):
            scheme = url.partition(":")[0]
            return self._scrub(url) if scheme in ("mailto", "tel", "sms", "about") else f"{scheme}:"
        _, sign, fragment = url.partition("#")
        return self.address(url).href(host) + self._scrub(sign + fragment)
