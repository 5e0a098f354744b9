"""Finding and replacing the links in HTML and CSS, leaving every other byte as it is."""

import html
import re
from collections.abc import Callable

_TAG = re.compile(rb"""<[a-zA-Z](?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+>""")
_ATTRIBUTE = re.compile(
    rb"""(?<=\s)((?:href|src|action|formaction)\s*=\s*)("[^"]*"|'[^']*'|[^\s"'>]+)""", re.IGNORECASE
)
_IMPORT = re.compile(
    rb"""(@import\s*(?:url\(\s*)?)("[^"\n]*"|'[^'\n]*'|[^\s"'();]+)""", re.IGNORECASE
)


def relink(body: bytes, is_page: bool, change: Callable[[str], str | None]) -> bytes:
    """`change` gives a link's new URL, or None to keep it."""

    def swap(found: re.Match[bytes]) -> bytes:
        is_attribute = found.re is _ATTRIBUTE
        link = found[2].strip(b"\"'").decode(errors="replace").strip()
        if (new := change(html.unescape(link) if is_attribute else link)) is None:
            return found[0]
        return b'%s"%s"' % (found[1], (html.escape(new) if is_attribute else new).encode())

    body = _IMPORT.sub(swap, body)
    return _TAG.sub(lambda tag: _ATTRIBUTE.sub(swap, tag[0]), body) if is_page else body


def links_in(body: bytes, is_page: bool) -> list[str]:
    found: list[str] = []
    relink(body, is_page, found.append)
    return found
