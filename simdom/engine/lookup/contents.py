"""The names, texts and attributes of the page on show, worked out from its instances' slots."""

from simdom.engine.browser import page
from simdom.engine.browser.elements import Show
from simdom.engine.drawing import draw_ops
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.splitting import Side, trim
from simdom.engine.expressions.text import join, number_text, tidy
from simdom.engine.lookup.keys import initials_of
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.state.dom import JUMP_SHIFT, SLOT_SHIFT, DomAttribute, DomLabel, DomNode
from simdom.engine.state.image import DrawOp
from simdom.engine.state.machine import Machine, Region, allocate
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    REFERENCE,
    Tag,
    bytes_of,
    is_text,
    is_true,
    items_of,
    new_list,
    reference,
    text_from,
)

DRAW_OP_WORDS = DrawOp.words


@leaf
def slot_value(m: Machine, offset: int, slot: int) -> int:
    return m.words[Region.PAGE][offset + page.HEADER + slot]


@kernel
def shown_piece(m: Machine, offset: int, show: int, slot: int, jump: int) -> int:
    value = slot_value(m, offset, slot)
    if show == Show.TEXT:
        return max(value, EMPTY_TEXT)
    if show == Show.PICK:
        return m.words[Region.IMAGE][jump + value]
    if show == Show.INT or show == Show.MONEY:
        return number_text(m, value, 2 * (show == Show.MONEY), False)
    draw_op = DrawOp(items_of(m, new_list(m, DRAW_OP_WORDS)), 0)
    draw_op.show, draw_op.slot, draw_op.jump = show, slot, jump
    return text_from(m, part(m.output, 0, draw_ops.show_rarely(m, draw_op, offset, 0)))


@outlined
def joined_pieces(m: Machine, offset: int, content: int) -> int:
    pieces, texts, i = items_of(m, content), EMPTY_LIST, 0
    while i < len(pieces):
        piece, i = pieces[i], i + 1
        show, jump = piece & (1 << SLOT_SHIFT) - 1, piece >> JUMP_SHIFT
        slot = (piece & (1 << JUMP_SHIFT) - 1) >> SLOT_SHIFT
        if piece >= REFERENCE:
            texts = append(m, texts, piece)
        elif show == Show.IF or show == Show.UNLESS:
            i += jump * (is_true(slot_value(m, offset, slot)) != (show == Show.IF))
        elif len(pieces) == 1:
            return shown_piece(m, offset, show, slot, jump)
        else:
            texts = append(m, texts, shown_piece(m, offset, show, slot, jump))
    return join(m, EMPTY_TEXT, texts)


@leaf
def text_in(m: Machine, offset: int, content: int) -> int:
    """A content's text, in the instance at `offset`."""
    return content if is_text(content) else joined_pieces(m, offset, content)


@leaf
def name_in(m: Machine, offset: int, content: int) -> int:
    name = text_in(m, offset, content)
    return name if is_text(content) or name >> 60 == Tag.PLAIN else tidied(m, name)


@outlined
def tidied(m: Machine, name: int) -> int:
    return trim(m, tidy(m, name), NONE, Side.BOTH)


@leaf
def is_present(m: Machine, offset: int, attribute: DomAttribute) -> bool:
    if attribute.values:
        return attribute.values >> slot_value(m, offset, attribute.slot) & 1 == 1
    return attribute.slot < 0 or is_true(slot_value(m, offset, attribute.slot)) == attribute.wanted


@leaf
def find_attribute(m: Machine, offset: int, node: DomNode, key: int) -> int:
    """The index of the element's attribute with this name, or -1."""
    for i in range(node.first_attribute, node.end_attribute):
        if m.dom_attributes[i].key == key and is_present(m, offset, m.dom_attributes[i]):
            return i
    return -1


@leaf
def value_of(m: Machine, offset: int, attribute: DomAttribute) -> int:
    if attribute.program:
        return page.run_inside(m, page.place_at(offset, 0), attribute.program)
    return text_in(m, offset, attribute.content)


@outlined
def attribute_text(m: Machine, offset: int, node: DomNode, key: int) -> int:
    """None if the element lacks it."""
    index = find_attribute(m, offset, node, key)
    return NONE if index < 0 else value_of(m, offset, m.dom_attributes[index])


@leaf
def applies(m: Machine, offset: int, label: DomLabel) -> bool:
    return label.choice < 0 or label.values >> slot_value(m, offset, label.choice) & 1 == 1


@outlined
def labels_on_page(m: Machine, are_texts: bool, initials: int, roles: int) -> int:
    """An instance above an index, for each label that has one of the roles and may start so.

    Names are those of what is shown. Texts are all that there are.
    """
    words, start, offset = m.words[Region.TEMP], m.tops[Region.TEMP], page.FIRST
    while offset:
        instance = page.instance_at(m, offset)
        segment = m.dom_segments[instance.segment]
        first = segment.first_text if are_texts else segment.first_name
        end = segment.end_text if are_texts else segment.first_text
        if first < end and (are_texts or page.is_shown(m, instance)):
            top = allocate(m, Region.TEMP, end - first)
            for index in range(first, end):
                label = m.dom_labels[index]
                own = label.initials
                if label.lead >= 0:
                    own = initials_of(bytes_of(m, slot_value(m, offset, label.lead)))
                if own & initials and label.role_bit & roles and applies(m, offset, label):
                    words[top], top = page.place_at(offset, index), top + 1
            m.tops[Region.TEMP] = top
        offset = instance.next
    return reference(Tag.LIST, Region.TEMP, start, m.tops[Region.TEMP] - start)
