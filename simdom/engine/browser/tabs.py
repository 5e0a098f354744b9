"""Tabs. One that is not active lies in the heap as it was left: its fields, variables and page."""

from simdom.engine.browser.navigation import navigate
from simdom.engine.codes import Phrase, Refusal
from simdom.engine.drawing import draw
from simdom.engine.expressions.lists import append, extend, list_slice
from simdom.engine.expressions.text import NEWLINE, number_text
from simdom.engine.guardrails.breaches import tell
from simdom.engine.guardrails.invented_input import TREE
from simdom.engine.numba_support.intrinsics import copy, find_byte, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.machine import Episode, Machine, Region, Tab, allocate
from simdom.engine.state.values import EMPTY_LIST, NONE, items_of, keep, length_of, text_from
from simdom.engine.wording import quote, refuse, say

TAB_START = Episode.words
MOST_TABS = 50
TITLE_START = len("\nRootWebArea ")


@kernel
def keep_variables(m: Machine) -> None:
    start = m.site.page_variables
    words = part(m.words[Region.EPISODE], start, m.site.table_states - start)
    for i in range(len(words)):
        words[i] = keep(m, words[i], Region.EPISODE)


@leaf
def tab_words(m: Machine) -> Words:
    return part(m.words[Region.EPISODE], TAB_START, m.site.session_variables - TAB_START)


@kernel
def quoted_title(m: Machine) -> int:
    """From the tree's first line, in which nothing after the title has a quote."""
    drawn = draw.draw(m, TREE, 0)
    end = find_byte(m.output, NEWLINE, TITLE_START, drawn)
    while m.output[end - 1] != m.output[TITLE_START]:
        end -= 1
    return text_from(m, part(m.output, TITLE_START, end - TITLE_START))


@kernel
def put_away(m: Machine) -> None:
    """A shelved tab is the size of its page, then its words, then the page."""
    keep_variables(m)
    m.tab.title = keep(m, quoted_title(m), Region.EPISODE)
    own, size, heap = tab_words(m), m.tops[Region.PAGE], m.words[Region.EPISODE]
    offset = allocate(m, Region.EPISODE, 1 + len(own) + size)
    heap[offset] = size
    copy(heap, offset + 1, own)
    copy(heap, offset + 1 + len(own), part(m.words[Region.PAGE], 0, size))
    items_of(m, m.episode.tabs)[m.episode.active] = offset


@kernel
def take_out(m: Machine, index: int) -> None:
    own, heap, offset = tab_words(m), m.words[Region.EPISODE], items_of(m, m.episode.tabs)[index]
    copy(own, 0, part(heap, offset + 1, len(own)))
    m.tops[Region.PAGE] = 0
    allocate(m, Region.PAGE, heap[offset])
    copy(m.words[Region.PAGE], 0, part(heap, offset + 1 + len(own), heap[offset]))
    m.episode.active = index


@kernel
def announce(m: Machine) -> None:
    """Few views show the tabs, so the policy is told whenever they change."""
    tabs, listed, m.episode.behind = items_of(m, m.episode.tabs), NONE, 0
    for i in range(len(tabs)):
        active = i == m.episode.active
        url = m.tab.url if active else Tab(m.words[Region.EPISODE], tabs[i] + 1).url
        phrase = Phrase.ACTIVE_TAB if active else Phrase.SPACED
        tab = say(m, phrase, number_text(m, i, 0, False), quote(m, url), NONE)
        listed = say(m, Phrase.BOTH, listed, tab, NONE) if i else tab
    tell(m, say(m, Refusal.TABS, listed, NONE, NONE))


@kernel
def start_tab(m: Machine, url: int) -> None:
    """Add a tab and go to `url`, which is read against the address of the one that was active."""
    episode = m.episode
    episode.active = length_of(episode.tabs)
    episode.tabs = keep(m, append(m, episode.tabs, 0), Region.EPISODE)
    m.tab.entry = m.tab.document = 0
    navigate(m, url, False)
    if not m.tab.entry:
        navigate(m, m.site.blank_url, False)


@kernel
def open_tab(m: Machine, url: int) -> None:
    if length_of(m.episode.tabs) >= MOST_TABS:
        refuse(m, Refusal.TOO_MANY_TABS, MOST_TABS)
    put_away(m)
    start_tab(m, url)
    if not m.options.keeps_tab:  # or else `stay_on` does
        announce(m)


@kernel
def focus_tab(m: Machine, index: int) -> None:
    if not 0 <= index < length_of(m.episode.tabs):
        refuse(m, Refusal.NO_TAB, length_of(m.episode.tabs) - 1)
    if index != m.episode.active:
        put_away(m)
        take_out(m, index)
    announce(m)


@kernel
def stay_on(m: Machine, index: int) -> None:
    """A tab has just opened. Unless it is this one, it is left behind."""
    opened = m.episode.active
    focus_tab(m, index)
    m.episode.behind = opened if opened != index else 0


@kernel
def close_tab(m: Machine, index: int) -> None:
    """The active tab gives way to the last, or under Playwright the next; or to a blank one."""
    episode = m.episode
    if not 0 <= index < length_of(episode.tabs):
        refuse(m, Refusal.NO_TAB, length_of(episode.tabs) - 1)
    before = extend(m, EMPTY_LIST, list_slice(m, episode.tabs, 0, index))
    rest = extend(m, before, list_slice(m, episode.tabs, index + 1, MOST_TABS))
    episode.tabs = keep(m, rest, Region.EPISODE)
    if index != episode.active:
        episode.active -= index < episode.active
    elif length_of(rest):
        take_out(m, min(index if m.options.keeps_tab else MOST_TABS, length_of(rest) - 1))
    else:
        start_tab(m, m.site.blank_url)
    announce(m)
