"""WebArena's first line, which has the title of each tab."""

from simdom.engine.codes import Phrase
from simdom.engine.expressions.text import APOSTROPHE, BACKSLASH, number_text
from simdom.engine.numba_support.intrinsics import load_word, padded
from simdom.engine.numba_support.jit import kernel, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine, Region, Tab
from simdom.engine.state.values import NONE, bytes_of, items_of, new_text, subtext
from simdom.engine.wording import say

NEXT_TAB = int.from_bytes(b"| Tab ", "little")
SIX_BYTES = (1 << 48) - 1


@kernel
def bare_title(m: Machine, quoted: Bytes) -> int:
    """Without its quotes. Only what is not printable, or could pass for a tab, stays escaped."""
    title = new_text(m, 2 * len(quoted))
    target, length, at = bytes_of(m, title), 0, 1
    while at < len(quoted) - 1:
        if quoted[at] == BACKSLASH and (
            quoted[at + 1] == BACKSLASH or quoted[at + 1] == APOSTROPHE
        ):
            at += 1
        elif at + 6 < len(quoted) and load_word(padded(quoted), at) & SIX_BYTES == NEXT_TAB:
            target[length], length = BACKSLASH, length + 1
        target[length], length, at = quoted[at], length + 1, at + 1
    return subtext(title, 0, length)


@outlined
def tab_line(m: Machine, title: Bytes) -> int:
    """`title` is the active tab's, as `repr` quotes it."""
    tabs, line = items_of(m, m.episode.tabs), NONE
    for i in range(len(tabs)):
        number = number_text(m, i, 0, False)
        if i == m.episode.active:
            tab = say(m, Phrase.CURRENT_TAB, number, bare_title(m, title), NONE)
        else:
            other = bytes_of(m, Tab(m.words[Region.EPISODE], tabs[i] + 1).title)
            tab = say(m, Phrase.TITLED_TAB, number, bare_title(m, other), NONE)
        line = say(m, Phrase.NEXT_TAB, line, tab, NONE) if i else tab
    return line
