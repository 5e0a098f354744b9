"""Invented input: text that a form stores, though neither the user nor any page gave it.

While the rule is on, each page is kept as it is left. They are drawn again only for a value that
the goal does not hold.
"""

from simdom.engine import fields, page
from simdom.engine.breaches import breach
from simdom.engine.codes import Attribute, Guard, Inner, Kind, Question
from simdom.engine.draw import draw
from simdom.engine.intrinsics import copy, part
from simdom.engine.jit import kernel, outlined
from simdom.engine.lists import append
from simdom.engine.machine import Machine, Region, allocate
from simdom.engine.memo import ask
from simdom.engine.spans import Int32, Record
from simdom.engine.text import has_text
from simdom.engine.values import EMPTY_LIST, EMPTY_TEXT, NONE, length_of, pair, region_of, text_from

TREE = len(Inner)  # the first of the policy's views


class Kept(Record):
    """The page's words follow."""

    earlier: Int32
    size: Int32


HEADER = Kept.words


@kernel
def keep_page(m: Machine) -> None:
    size = m.tops[Region.PAGE]
    offset = allocate(m, Region.EPISODE, HEADER + size)
    kept = Kept(m.words[Region.EPISODE], offset)
    kept.earlier, kept.size, m.episode.shelf = m.episode.shelf, size, offset
    copy(m.words[Region.EPISODE], offset + HEADER, part(m.words[Region.PAGE], 0, size))


@kernel
def page_text(m: Machine) -> int:
    """The page in PAGE, less what was typed into it, which would vouch for itself."""
    place = page.next_control(m, NONE)
    while place != NONE:
        node = page.node_of(m, place)
        if Kind.LINE <= node.kind <= Kind.TEXTAREA:
            words, at = m.words[Region.PAGE], (place >> page.NODE_BITS) + page.HEADER + node.live
            if region_of(words[at]) == Region.EPISODE:
                words[at] = EMPTY_TEXT
        place = page.next_control(m, place)
    start = m.work.output
    return text_from(m, part(m.output, start, draw(m, TREE, start) - start))


@outlined
def is_sourced(m: Machine, name: int, value: int) -> bool:
    episode, words, size = m.episode, m.words[Region.PAGE], m.tops[Region.PAGE]
    own, standing = allocate(m, Region.TEMP, size), m.tab.standing
    copy(m.words[Region.TEMP], own, part(words, 0, size))
    m.tab.standing, text, offset = 0, page_text(m), episode.shelf
    texts = append(m, append(m, append(m, EMPTY_LIST, episode.goal), episode.told), text)
    while offset and not has_text(m, text, value):
        kept = Kept(m.words[Region.EPISODE], offset)
        copy(words, 0, part(m.words[Region.EPISODE], offset + HEADER, kept.size))
        text, offset = page_text(m), kept.earlier
        texts = append(m, texts, text)
    copy(words, 0, part(m.words[Region.TEMP], own, size))
    m.tab.standing = standing
    if has_text(m, text, value):
        return True
    return ask(m, Question.SOURCED, pair(m, episode.task, pair(m, name, value)), texts) != 0


@kernel
def guard_form(m: Machine, form: int) -> None:
    place = fields.next_in_form(m, form, NONE)
    while place != NONE:
        if Kind.LINE <= page.node_of(m, place).kind <= Kind.TEXTAREA:
            value, name = fields.live(m, place), page.attribute(m, place, Attribute.NAME)
            edited = fields.find_edit(m, page.index_of(place), page.instance_of(m, place).key)
            if edited and length_of(value) and not has_text(m, m.episode.goal, value):
                if not is_sourced(m, name, value):
                    breach(m, Guard.INVENTED, value)
        place = fields.next_in_form(m, form, place)
