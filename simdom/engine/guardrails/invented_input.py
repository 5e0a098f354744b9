"""Invented input: text that a form stores, though neither the user nor any page gave it.

While the rule is on, each layout leaves a note of its tab and variables, which is far smaller than
its page. Pages are laid out again only for a value that neither the goal nor this page holds.
"""

from simdom.engine.browser import documents, fields, page
from simdom.engine.browser.elements import Attribute, ElementKind
from simdom.engine.codes import Inner, Outcome, Question
from simdom.engine.drawing.draw import drawn
from simdom.engine.expressions import vm
from simdom.engine.expressions.instructions import Moment, Register
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import has_text
from simdom.engine.guardrails.seen_pages import HEADER, SeenPage, setting
from simdom.engine.numba_support.intrinsics import copy, part
from simdom.engine.numba_support.jit import kernel, outlined
from simdom.engine.state.machine import Machine, Region, allocate
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    EMPTY_TEXT,
    NONE,
    length_of,
    pair,
    region_of,
)

TREE = len(Inner)  # the first of the policy's views


@kernel
def page_text(m: Machine) -> int:
    """The page in PAGE, less what was typed into it, which would vouch for itself."""
    place = page.next_control(m, NONE)
    while place != NONE:
        node = page.node_of(m, place)
        if ElementKind.LINE <= node.kind <= ElementKind.TEXTAREA:
            words, at = m.words[Region.PAGE], (place >> page.NODE_BITS) + page.HEADER + node.live
            if region_of(words[at]) == Region.EPISODE:
                words[at] = EMPTY_TEXT
        place = page.next_control(m, place)
    return drawn(m, TREE)


@kernel
def former_text(m: Machine, offset: int, moment: int) -> int:
    """Lay a kept page out over this one, with the tables as they are at `moment`."""
    tab, own = m.tab, setting(m)
    copy(own, 0, part(m.words[Region.EPISODE], offset + HEADER, len(own)))
    documents.read_path(m)
    tab.edits, tab.inside, m.interpreter.moment = 0, 0, moment
    page.begin_layout(m, False)
    outcome = vm.quietly(m, m.routes[tab.route].layout)
    m.interpreter.moment = Moment.NOW
    return EMPTY_TEXT if outcome == NONE or outcome == Outcome.NOT_FOUND else page_text(m)


@kernel
def texts_up_to(m: Machine, value: int) -> int:
    """What the episode was shown, latest first, or None once a page holds the value whole."""
    episode, words = m.episode, m.words[Region.EPISODE]
    m.tab.visibility, first, offset = 0, episode.seen_pages, episode.seen_pages
    text = page_text(m)
    texts = append(m, pair(m, episode.goal, episode.told), text)
    while SeenPage(words, first).earlier:
        first = SeenPage(words, first).earlier
    while offset and not has_text(m, text, value):
        data, has_varied = SeenPage(words, offset).data, SeenPage(words, offset).has_varied
        if has_varied or data == episode.digest or data != SeenPage(words, first).data:
            text = former_text(m, offset, Moment.NOW)
            texts = append(m, texts, text)
        if (has_varied or data != episode.digest) and not has_text(m, text, value):
            text = former_text(m, offset, Moment.START)
            texts = append(m, texts, text)
        offset = SeenPage(words, offset).earlier
    return NONE if has_text(m, text, value) else texts


@outlined
def is_sourced(m: Machine, name: int, value: int) -> bool:
    own, size, layouts = setting(m), m.tops[Region.PAGE], m.episode.layouts
    temp, path = m.words[Region.TEMP], m.registers[Register.PATH]
    saved = allocate(m, Region.TEMP, len(own) + size)
    copy(temp, saved, own)
    copy(temp, saved + len(own), part(m.words[Region.PAGE], 0, size))
    texts = texts_up_to(m, value)
    copy(own, 0, part(temp, saved, len(own)))
    copy(m.words[Region.PAGE], 0, part(temp, saved + len(own), size))
    m.tops[Region.PAGE], m.episode.layouts, m.registers[Register.PATH] = size, layouts, path
    if texts == NONE:
        return True
    return ask(m, Question.SOURCED, pair(m, m.episode.task, pair(m, name, value)), texts) != 0


@kernel
def first_invented(m: Machine, form: int) -> int:
    """A value with no source, or None. Ask before the form is stored, or pages would show it."""
    place = fields.next_in_form(m, form, NONE)
    while place != NONE:
        if ElementKind.LINE <= page.node_of(m, place).kind <= ElementKind.TEXTAREA:
            value, name = fields.live(m, place), page.attribute(m, place, Attribute.NAME)
            edited = fields.find_edit(m, page.index_of(place), page.instance_of(m, place).key)
            if edited and length_of(value) and not has_text(m, m.episode.goal, value):
                if not is_sourced(m, name, value):
                    return value
        place = fields.next_in_form(m, form, place)
    return NONE
