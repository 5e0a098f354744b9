"""A site's own links to other sites, which a policy often cannot tell from the rest."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from simdom.recreate.evidence.addresses import WEB, linked
from simdom.recreate.evidence.nodes import Node, Source
from simdom.recreate.output.datafiles import Records

ADDRESS, FILE = "/leads/to/another/site", "another_site.html"
_PAGE = """\
<!DOCTYPE html>
<title>Another site</title>
<h1>Another site</h1>
<p>That link leads to another site, which is no part of this copy.</p>
<p><a href="{start}">Go to the first page</a></p>
"""
_FUNCTION = """\
def kept_inside(address: text) -> text:
    parts = address.split("/")
    is_outside = parts[0] in ["http:", "https:"] and len(parts) > 2 and parts[2] not in {hosts}
    return "{address}" if is_outside else address
"""


class OutsideLinks:
    """They lead to a page that says so, at no cost, unless their text names the other host."""

    def __init__(self, hosts: list[str], tables: Iterable[Records]) -> None:
        self._hosts = hosts
        self._is_used = self._is_called = False
        cells = (pair for records in tables for record in records for pair in record.items())
        self._columns = {name for name, cell in cells if isinstance(cell, str) and self._host(cell)}

    def _host(self, href: str) -> str:
        """That of an address on another site."""
        address = linked(href, "") if href.startswith(WEB) else None
        return address.host if address and address.host not in self._hosts else ""

    def kept_inside(self, node: Node) -> Node:
        children = [self.kept_inside(child) if child.tag else child for child in node.children]
        href = self._href(node) if node.tag in ("a", "area") else ""
        if not href and all(new is old for new, old in zip(children, node.children, strict=True)):
            return node
        new = node.holding(children)
        new.attributes |= {"href": href} if href else {}
        self._is_used = True
        return new

    def _href(self, link: Node) -> str:
        """What it gets in place of its own, or ""."""
        href = link.get("href")
        if isinstance(href, Source) and href.startswith("{{ ") and href.count("{{") == 1:
            is_outside = not self._columns.isdisjoint(re.findall(r"\.(\w+)", href))
            is_outside |= bool(re.match(r'\{\{ "https?://', href))
            self._is_called |= is_outside
            return Source(f"{{{{ kept_inside({href[3:-3]}) }}}}") if is_outside else ""
        host = self._host(href)
        if not host or host in link.words():
            return ""
        return f"{ADDRESS}?to={quote(href, ':/')}" if not isinstance(href, Source) else ADDRESS

    def files(self, start: str) -> dict[str, str]:
        return {f"pages/{FILE}": _PAGE.format(start=start)} if self._is_used else {}

    @property
    def routes(self) -> dict[str, str]:
        return {ADDRESS: FILE} if self._is_used else {}

    @property
    def functions(self) -> list[str]:
        return [_FUNCTION.format(hosts=self._hosts, address=ADDRESS)] * self._is_called
