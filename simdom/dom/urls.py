"""An attribute's URL, made absolute as a browser makes it."""

from ada_url import URL

_NEVER_IN_URLS = dict.fromkeys(map(ord, "\t\n\r"))


def resolved(base: str, target: str) -> str:
    """What is not a URL stays as it is, but on one line."""
    try:
        return URL(target, base).href
    except ValueError:
        return target.strip().translate(_NEVER_IN_URLS)
