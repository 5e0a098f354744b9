"""Drawing one instance: its draw ops, straight into the output."""

from __future__ import annotations

from simdom.engine.browser import frames, page
from simdom.engine.browser.elements import Quoting, Show
from simdom.engine.codes import Question
from simdom.engine.drawing.empty_lines import FORM_FEED
from simdom.engine.drawing.output import (
    note_drawn,
    write_id,
    write_int,
    write_letters,
    write_money,
    write_text,
)
from simdom.engine.drawing.quoting import TAB, need, requote, write_markup
from simdom.engine.drawing.spacing import meet
from simdom.engine.expressions.text import (
    EACH_BYTE,
    NEWLINE,
    ZERO,
    characters,
    parse_digits,
)
from simdom.engine.expressions.urls import write_encoded
from simdom.engine.numba_support.intrinsics import (
    copy,
    part,
    splice,
    store_word,
    trusted,
)
from simdom.engine.numba_support.jit import leaf, outlined
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.numba_support.spans import Trusted
from simdom.engine.state.element_ids import FRAMED
from simdom.engine.state.image import WATCHED_MASK, DrawOp
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.memo import ask
from simdom.engine.state.tables import row_key
from simdom.engine.state.values import (
    Tag,
    bytes_of,
    is_true,
)

Slots = Trusted[int]

BULLET = 0xA280E2  # its UTF-8, as a word
TABS = TAB * EACH_BYTE
EXACT_IN_FLOAT32 = 1 << 24


@leaf
def write_pick(m: Machine, draw_op: DrawOp, choice: int, position: int) -> int:
    return write_text(m, position, m.words[Region.IMAGE][draw_op.jump + choice])


@outlined
def show_rarely(m: Machine, draw_op: DrawOp, offset: int, position: int) -> int:
    out, show = m.output, draw_op.show
    if show == Show.COMPUTED:
        text = page.run_inside(m, page.place_at(offset, 0), draw_op.slot)
        return write_markup(m, position, bytes_of(m, text))
    if show == Show.SPACING:
        return meet(m, draw_op.jump, position)
    if show == Show.ORIGIN or show == Show.URL:
        former = frames.enter(m, page.frame_around(m, page.place_at(offset, 0)))
        text = m.tab.url if show == Show.URL else m.tab.origin
        frames.enter(m, former)
        return write_text(m, position, text)
    value = m.words[Region.PAGE][offset + page.HEADER + draw_op.slot]
    if show == Show.PICK:
        return write_pick(m, draw_op, value, position)
    if show == Show.OUTER_ID:
        return write_id(m, position, page.instance_at(m, value).base + draw_op.jump)
    if show == Show.LETTERS:
        return write_letters(m, position, value)
    source = bytes_of(m, value)
    if show == Show.ENCODED:
        need(m, position, 3 * len(source))
        return write_encoded(out, position, source, False)
    if show == Show.MARKUP:
        return write_markup(m, position, source)
    if show == Show.MASKED:
        count = characters(source)
        for i in range(len(source) if draw_op.jump else 0):  # a bullet for each UTF-16 unit
            count += source[i] >= 0xF0
        need(m, position, 3 * count)
        for i in range(count):
            store_word(out, position + 3 * i, BULLET)
        return position + 3 * count
    if show == Show.FLOAT32:
        if 0 <= parse_digits(source) <= EXACT_IN_FLOAT32:
            return write_int(m, position, parse_digits(source))
        return write_text(m, position, ask(m, Question.FLOAT32, value, 0))
    if show == Show.MOMENT_PART:
        return write_text(m, position, ask(m, Question.MOMENT_PART, value, draw_op.jump))
    if len(source) < 10:
        return position
    start, size = (draw_op.jump >> 4) & 15, draw_op.jump & 15
    while draw_op.jump >> 8 and size > 1 and source[start] == ZERO:
        start, size = start + 1, size - 1
    copy(out, position, part(source, start, size))
    return position + size


@leaf
def write_indent(m: Machine, position: int) -> int:
    need(m, position, m.drawing.indent)
    for offset in range(0, m.drawing.indent, 8):
        store_word(m.output, position + offset, TABS)
    return position + m.drawing.indent


@outlined
def indented(m: Machine, start: int, end: int) -> int:
    """Indent the lines of an instance in a frame, and move its cells' notes. Gives the end."""
    out, indent, added = m.output, m.drawing.indent, 0
    if start < end and out[start] == FORM_FEED:
        out[start] = NEWLINE  # only the page's own start may ask for gaps to be closed
    for i in range(start, end):
        added += indent * (out[i] == NEWLINE)
    need(m, end, added)
    cell_tag, new_end = m.drawing.noted - 2, end + added
    for i in range(end - 1, start - 1, -1):
        while cell_tag >= 0 and m.drawn_cells[cell_tag] > i:
            m.drawn_cells[cell_tag] += added
            cell_tag -= 2
        for _ in range(indent * (out[i] == NEWLINE)):
            out[i + added], added = TAB, added - 1
        out[i + added] = out[i]
    return new_end


@leaf
def holds(m: Machine, draw_op: DrawOp, base: int) -> bool:
    """Whether the draw ops that a test of the browser's state guards are to be drawn."""
    show = draw_op.show
    if show <= Show.UNLESS_FOCUSED:
        return (m.drawing.focus == base + draw_op.slot) == (show == Show.IF_FOCUSED)
    if show >= Show.IF_EXPANDED:
        return (m.tab.expanded == base + draw_op.slot) == (show == Show.IF_EXPANDED)
    return m.tab.alerted >= 0 if show == Show.IF_ALERTED else page.focused_part(m) == draw_op.slot


@leaf
def note_cell(m: Machine, draw_op: DrawOp, slots: Slots, position: int) -> None:
    if m.drawing.watched >> (draw_op.cell_tag >> 8 & WATCHED_MASK) & 1:
        row = slots[draw_op.row_slot]
        if row > 0:
            note_drawn(
                m, position, row_key(draw_op.cell_tag >> 8, row) << 8 | draw_op.cell_tag & 255
            )


@leaf
def write_literal(m: Machine, position: int, literal: int, length: int) -> int:
    need(m, position, length)
    splice(trusted(m.output), position, trusted(m.bytes[Region.IMAGE]), literal, length)
    return position + length


@outlined
def close_quote(m: Machine, draw_op: DrawOp, position: int) -> int:
    """Write a literal that ends a quoted text which is not plain."""
    quoting = draw_op.quoting >> 8
    position = write_literal(m, position, draw_op.literal, draw_op.closes)
    position = requote(m, m.drawing.quoted, position - 1, quoting)
    taken = draw_op.closes - (quoting & Quoting.BARE != 0)
    return write_literal(m, position, draw_op.literal + taken, draw_op.length - taken)


@leaf
def run_draw_ops(m: Machine, pc: int, offset: int, base: int, position: int) -> int:
    """Gives the end. The text in quotes is `unquoted` if it is not plain."""
    words = trusted(m.words[Region.PAGE])
    slots = trusted(part(words, offset + page.HEADER, len(words) - offset - page.HEADER))
    first, unquoted = position, False
    while True:
        draw_op = m.draw_ops[pc]
        pc += 1
        if unquoted and draw_op.closes:
            unlikely()
            position, unquoted = close_quote(m, draw_op, position), False
        else:
            position = write_literal(m, position, draw_op.literal, draw_op.length)
        show = draw_op.show
        if show == Show.ID:
            position = write_id(m, position, base + draw_op.slot)
            continue
        if show == Show.END:
            break
        if draw_op.opens:
            m.drawing.quoted = position - draw_op.opens + 1
            unquoted = draw_op.quoting & Quoting.FORCE != 0
        if draw_op.cell_tag and m.drawing.watched:
            note_cell(m, draw_op, slots, position)
        if show == Show.TEXT:
            text = slots[draw_op.slot]
            position = write_text(m, position, text)
            unquoted |= text >> 60 != Tag.PLAIN
        elif show == Show.EITHER:
            position = write_pick(m, draw_op, is_true(slots[draw_op.slot]), position)
        elif show == Show.IF:
            if not is_true(slots[draw_op.slot]):
                unlikely()
                pc += draw_op.jump
        elif show == Show.UNLESS:
            if is_true(slots[draw_op.slot]):
                unlikely()
                pc += draw_op.jump
        elif show == Show.IF_PICKED:
            pc += 0 if draw_op.row_slot >> slots[draw_op.slot] & 1 else draw_op.jump
        elif show == Show.INT:
            position = write_int(m, position, slots[draw_op.slot])
        elif show == Show.MONEY:
            position = write_money(m, position, slots[draw_op.slot])
        elif show == Show.PICK:
            position = write_pick(m, draw_op, slots[draw_op.slot], position)
        elif show == Show.NOTHING:
            pass
        elif show == Show.ORIGIN and base < FRAMED:
            position = write_text(m, position, m.tab.origin)
        elif show == Show.INDENT:
            if base < FRAMED:  # or else its whole text is indented afterwards
                position = write_indent(m, position)
        elif show == Show.SHIFT:
            if base >= FRAMED:
                unlikely()
                first = position = indented(m, first, position)
            m.drawing.indent += draw_op.slot
        elif Show.IF_FOCUSED <= show <= Show.UNLESS_EXPANDED:
            pc += 0 if holds(m, draw_op, base) else draw_op.jump
        else:
            unlikely()
            before, position = position, show_rarely(m, draw_op, offset, position)
            unquoted = unquoted or position == before
    if base >= FRAMED:
        unlikely()
        return indented(m, first, position)
    return position
