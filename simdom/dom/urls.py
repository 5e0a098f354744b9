"""An attribute's URL, made absolute as a browser makes it."""

from ada_url import URL

_NEVER_IN_URLS = dict.fromkeys(map(ord, "\t\n\r"))


def resolved(base: str, target: str) -> str:
    """What is not a URL stays as it is, but on one line."""
    try:
        url = URL(target, base)
    except ValueError:
        return target.strip().translate(_NEVER_IN_URLS)
    # Chromium encodes two signs that the standard leaves.
    path = url.pathname.replace("|", "%7C") if url.pathname.startswith("/") else url.pathname
    written = url.pathname + url.search
    return url.href.replace(written, path + url.search.replace("'", "%27"), 1)
