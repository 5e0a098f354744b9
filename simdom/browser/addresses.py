"""Where a visitor finds the pack's hosts: `https://shop.example/a` is served as
`http://shop.example.VISITOR.localhost:PORT/a`. Browsers send every such name to loopback.
"""

import re
from dataclasses import dataclass

_PUBLIC = re.compile(r"https?://([a-z0-9_.-]*[a-z0-9_-])\.?(?::\d+)?(?=[/?#]|$)", re.IGNORECASE)
_LOCAL_HOST = re.compile(r"([a-z0-9_.-]+)\.([a-z0-9]+)\.localhost:\d+")


def read_host(header: str) -> tuple[str, str] | None:
    """The site's host and the visitor that a Host header names."""
    found = _LOCAL_HOST.fullmatch(header.lower())
    return (found[1], found[2]) if found else None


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
        return re.sub(f"http://([a-z0-9_.-]+){re.escape(self.suffix)}", r"https://\1", text)
