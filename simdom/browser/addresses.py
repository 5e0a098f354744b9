"""Where a visitor finds the pack's hosts: `https://shop.example/a` is served as
`http://shop.example.VISITOR.localhost:PORT/a`. Browsers send every such name to loopback.
"""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

NOWHERE = "/.simdom/nowhere"  # answers 204, so a link to it loads nothing
_STAND_IN = rf"{re.escape(NOWHERE)}#([\w.~%-]*)"
_BARE = re.compile(r"[\w.~%@+:/?=&;,-]*")
_PUBLIC = re.compile(r"https?://([a-z0-9_.-]*[a-z0-9_-])\.?(?::\d+)?(?=[/?#]|$)", re.IGNORECASE)
_LOCAL_HOST = re.compile(r"([a-z0-9_.-]+)\.([a-z0-9]+)\.localhost:\d+")


def read_host(header: str) -> tuple[str, str] | None:
    """The site's host and the visitor that a Host header names."""
    found = _LOCAL_HOST.fullmatch(header.lower())
    return (found[1], found[2]) if found else None


def stand_in(url: str) -> str:
    """For a URL that the browser must not load. It remains in the fragment, for `public_in`."""
    return f"{NOWHERE}#{quote(url, safe='')}"


def _unquoted(found: re.Match[str]) -> str:
    """A page's text may imitate a stand-in, so what comes of it must not end a line or a quote."""
    return url if _BARE.fullmatch(url := unquote(found[2])) else found[0]


@dataclass(frozen=True)
class Addresses:
    visitor: str
    port: int

    @property
    def suffix(self) -> str:
        return f".{self.visitor}.localhost:{self.port}"

    def local(self, url: str) -> str | None:
        """None for what is not a web address with a host name."""
        found = _PUBLIC.match(url)
        return found and f"http://{found[1]}{self.suffix}{url[found.end() :]}"

    def public(self, url: str) -> str:
        return re.sub(f"^http://([^/]+){re.escape(self.suffix)}(?=/)", r"https://\1", url)

    def public_in(self, text: str) -> str:
        """The text of a view that shows URLs, as it would be on the site itself."""
        site = f"http://([a-z0-9_.-]+){re.escape(self.suffix)}"
        text = re.sub(f"(?<=url=)'{site}{_STAND_IN}'", lambda found: repr(unquote(found[2])), text)
        return re.sub(site, r"https://\1", re.sub(f"(?:{site})?{_STAND_IN}", _unquoted, text))
