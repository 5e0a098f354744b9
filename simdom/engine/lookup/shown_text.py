"""The text that an element shows, and the elements that show a text."""

from simdom.engine.browser import page
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import SPACE, decode, join
from simdom.engine.lookup import keys
from simdom.engine.lookup.contents import attribute_text, labels_on_page, text_in
from simdom.engine.lookup.folding import may_open, squashed, squeezed
from simdom.engine.lookup.roles import ANY_ROLE
from simdom.engine.lookup.tree import (
    EVERYTHING,
    ITEM,
    Item,
    is_inside,
    is_shown,
    linked,
    node_at,
    shown_id,
    zeros,
)
from simdom.engine.numba_support.intrinsics import compare_bytes, part, store_word
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes, Words
from simdom.engine.state.dom import DomFlag
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    Tag,
    bytes_of,
    items_of,
    length_of,
    new_text,
    subtext,
)

REPLACEMENT = 0xBDBFEF  # U+FFFD's UTF-8, as a word
LINE_CONTROLS = 1 << 9 | 1 << 10 | 1 << 13
MOST_SEARCHES = 4  # one within another, after which the tree is quicker
LONGEST_CHARACTER = 4  # bytes


@leaf
def text_at(m: Machine, tree: Words, at: int) -> int:
    return text_in(m, Item(tree, at).instance, node_at(m, tree, at).content)


@outlined
def all_text(m: Machine, tree: Words, element: int) -> int:
    """As the DOM's `textContent`."""
    texts, at = EMPTY_LIST, element + ITEM
    while is_inside(tree, at, element):
        if not node_at(m, tree, at).signature:
            texts = append(m, texts, text_at(m, tree, at))
        at += ITEM
    return join(m, EMPTY_TEXT, texts)


@kernel
def without_controls(m: Machine, text: int) -> int:
    """With U+FFFD for each character that no page can show."""
    if text >> 60 == Tag.PLAIN:
        return text
    source, result = bytes_of(m, text), new_text(m, 3 * length_of(text) + 8)
    target, length, position = bytes_of(m, result), 0, 0
    while position < len(source):
        point, after = decode(source, position)
        if (point < SPACE and not LINE_CONTROLS >> point & 1) or point | 1 == 0xFFFF:
            store_word(target, length, REPLACEMENT)
            length += 3
        else:
            for i in range(position, after):
                target[length] = source[i]
                length += 1
        position = after
    return subtext(result, 0, length)


@kernel
def follows_a_break(m: Machine, tree: Words, at: int) -> bool:
    """Whether an element that is not inline starts here, or has just ended."""
    closed, apart = at - ITEM, not node_at(m, tree, at).flags & DomFlag.INLINE
    while not apart and closed != Item(tree, at).parent:
        apart = not node_at(m, tree, closed).flags & DomFlag.INLINE
        closed = Item(tree, closed).parent
    return apart


@outlined
def shown_text(m: Machine, tree: Words, element: int, enough: int) -> int:
    """What is on screen in an element. It may stop once it has more than `enough` characters."""
    texts, at, size = EMPTY_LIST, element, 0
    while (at == element or is_inside(tree, at, element)) and size // LONGEST_CHARACTER <= enough:
        node, item, text = node_at(m, tree, at), Item(tree, at), EMPTY_TEXT
        if at != element and follows_a_break(m, tree, at):
            texts = append(m, texts, m.site.newline)
        if not node.signature and is_shown(m, tree, item.parent):
            text = text_at(m, tree, at)
        elif node.flags & DomFlag.FIELD and is_shown(m, tree, at):
            text = max(attribute_text(m, item.instance, node, keys.VALUE), EMPTY_TEXT)
        if length_of(text):
            texts = append(m, texts, without_controls(m, text))
            size += length_of(text) if text >> 60 == Tag.PLAIN else 0
        at += ITEM
    return squeezed(m, join(m, EMPTY_TEXT, texts), True)


@outlined
def opening(m: Machine, text: int, wanted: Bytes) -> int:
    """How many bytes of `wanted` the text spells once it is squashed, or -1 if it strays."""
    if not may_open(bytes_of(m, text), wanted):
        return -1
    own = bytes_of(m, squashed(m, text))
    if len(own) > len(wanted) or compare_bytes(own, part(wanted, 0, len(own))):
        return -1
    return len(own)


@outlined
def spells(m: Machine, tree: Words, element: int, wanted: Bytes, is_whole: bool) -> bool:
    """Whether this is the element's whole text, or else all that comes before its first child."""
    at, position = element + ITEM, 0
    while is_inside(tree, at, element):
        following = at + ITEM
        if not node_at(m, tree, at).signature:
            size = opening(m, text_at(m, tree, at), part(wanted, position, len(wanted) - position))
            if size < 0:
                return False
            position += size
        elif not is_whole:
            break
        elif not is_shown(m, tree, at):
            while is_inside(tree, following, at):
                following += ITEM
        at = following
    return position == len(wanted)


@outlined
def may_be_spelled(m: Machine, wanted: Bytes, searches: int) -> bool:
    """False if the page's texts cannot spell it, in any order. It looks only so many times."""
    if not searches:
        return True
    labels, tried = items_of(m, labels_on_page(m, True, keys.initial_of(wanted), ANY_ROLE)), 0
    for i in range(len(labels)):
        content = m.dom_labels[page.index_of(labels[i])].content
        size = opening(m, text_in(m, labels[i] >> page.NODE_BITS, content), wanted)
        if size > 0 and size != tried:
            rest, tried, searches = part(wanted, size, len(wanted) - size), size, searches - 1
            if not len(rest) or may_be_spelled(m, rest, searches):
                return True
    return False


@outlined
def showing_text(m: Machine, label: int) -> int:
    """The ids of the innermost elements whose text is the label, or else of those that open so."""
    wanted, found = bytes_of(m, squashed(m, label)), EMPTY_LIST
    if not may_be_spelled(m, wanted, MOST_SEARCHES):
        return found
    tree = linked(m, EVERYTHING)
    fits = items_of(m, zeros(m, len(tree) // ITEM))
    for attempt in range(2):
        for at in range(ITEM, len(tree), ITEM):
            fits[at // ITEM] = shown_id(m, tree, at) >= 0 and spells(
                m, tree, at, wanted, not attempt
            )
            if fits[at // ITEM] and not attempt:
                fits[Item(tree, at).parent // ITEM] = False
        for at in range(ITEM, len(tree), ITEM):
            if fits[at // ITEM]:
                found = append(m, found, shown_id(m, tree, at))
        if length_of(found):
            break
    return found
