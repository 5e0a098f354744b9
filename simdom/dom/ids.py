"""The ids that BrowserGym gives to elements."""

from string import ascii_lowercase
from typing import Literal

_NUMBERED = frozenset(
    """a abbr acronym address applet area article aside audio b base basefont bdi bdo big blockquote
    body br button canvas caption center cite code col colgroup data datalist dd del details dfn
    dialog dir div dl dt em embed fieldset figcaption figure font footer form frameset h1 h2 h3 h4
    h5 h6 head header hgroup hr html i img input ins kbd label legend li link main map mark menu
    meta meter nav noframes noscript object ol optgroup option output p param picture pre progress
    q rp rt ruby s samp script search section select small source span strike strong style sub
    summary sup svg table tbody td template textarea tfoot th thead time title tr track tt u ul var
    video wbr""".split()
)


def id_kind(tag: str) -> Literal["number", "frame", "none"]:
    """Numbers and frames are each counted in document order, from 0."""
    if tag in ("iframe", "frame"):
        return "frame"
    return "number" if tag in _NUMBERED else "none"


def frame_id(count: int) -> str:
    """`a` to `z`, then `aA`, `aB` and so on."""
    letters = ""
    count += 1
    while count:
        count, letter = divmod(count - 1, 26)
        letters = ascii_lowercase[letter] + letters
    return letters[0] + letters[1:].upper()
