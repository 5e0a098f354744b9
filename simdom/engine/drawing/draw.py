"""Drawing the page in a view, an instance at a time."""

from __future__ import annotations

from simdom.engine.browser import page
from simdom.engine.browser.elements import Show, Variant
from simdom.engine.drawing import draw_ops
from simdom.engine.drawing.empty_lines import FORM_FEED, close_gaps
from simdom.engine.drawing.output import note_drawn, write_text
from simdom.engine.drawing.stencils import UNFIT, draw_stencil
from simdom.engine.numba_support.intrinsics import part, trusted
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.state.element_ids import FRAMED, frame_of, root_id
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.memo import MISSING, new_key, recall, remember
from simdom.engine.state.prefetch import warm_a_little
from simdom.engine.state.values import (
    EMPTY_TEXT,
    REFERENCE,
    fold,
    length_of,
    region_of,
    text_from,
)

VARIANTS = len(Variant)


@leaf
def drawing_key(m: Machine, pc: int, offset: int, base: int) -> int:
    """What a shared drawing is remembered by, or 0 if a slot holds the episode's own text."""
    key = new_key(m, pc << 32 | base)
    slots = trusted(part(m.words[Region.IMAGE], m.draw_ops[pc].slot, m.draw_ops[pc].jump))
    for i in range(len(slots)):
        value = trusted(m.words[Region.PAGE])[offset + page.HEADER + slots[i]]
        if value >= REFERENCE and region_of(value) != Region.IMAGE:
            if length_of(value):
                return 0
            value = EMPTY_TEXT
        key = fold(m, key, value)
    return key


@leaf
def focus_for(m: Machine, base: int) -> int:
    """The focus as one document sees it: its root's id, while another document has it."""
    frame, focus = frame_of(base), m.tab.focus
    return focus if frame_of(max(focus, page.after(focus))) == frame else root_id(frame)


@leaf
def draw_instance(m: Machine, pc: int, offset: int, base: int, position: int) -> int:
    """Take a drawing from those that episodes share, unless this one watches what it shows."""
    key = 0
    if m.draw_ops[pc].show == Show.SHARED:
        is_own = m.draw_ops[pc].cell_tag & m.drawing.watched or base >= FRAMED
        key, pc = 0 if is_own else drawing_key(m, pc, offset, base), pc + 1
        text = recall(m, key) if key else MISSING
        if text != MISSING:
            return write_text(m, position, text)
    elif m.draw_ops[pc].show == Show.STENCIL:
        end, pc = draw_stencil(m, m.draw_ops[pc], base, position), pc + 1
        if end != UNFIT:
            return end
    end = draw_ops.run_draw_ops(m, pc, offset, base, position)
    if key:
        unlikely()
        remember(m, key, text_from(m, part(m.output, position, end - position)))
    return end


@kernel
def draw(m: Machine, view: int, position: int) -> int:
    """Write the page at `position` in the output. Gives the end."""
    tab, words = m.tab, m.words[Region.PAGE]
    drawings = part(m.drawings, view * len(m.segments) * VARIANTS, len(m.segments) * VARIANTS)
    is_known = tab.witnessed == m.episode.layouts and not m.options.max_chars
    m.drawing.watched = 0 if is_known else m.tasks[m.episode.task].watched | m.episode.chain_watched
    m.drawing.focus, m.drawing.noted, m.drawing.indent = tab.focus, 0, 0
    offset, top, is_unusual = page.FIRST, position, tab.frames | m.options.max_chars
    while offset:
        instance = page.Instance(words, offset)
        base, variant = instance.base, Variant.PLAIN
        if is_unusual:
            unlikely()
            m.drawing.focus = focus_for(m, base)
            if m.options.max_chars:
                note_drawn(m, position, -offset)
        if not page.is_shown(m, instance):
            variant = Variant.UNSHOWN
        elif m.drawing.focus >= base and m.drawing.focus - base < m.segments[instance.segment].ids:
            variant = Variant.FOCUSED
        pc = drawings[instance.segment * VARIANTS + variant]
        if pc:
            position = draw_instance(m, pc, offset, base, position)
        warm_a_little(m)
        offset = instance.next
    has_gaps = position > top and m.output[top] == FORM_FEED
    return close_gaps(m, top, position) if has_gaps else position


@kernel
def drawn(m: Machine, view: int) -> int:
    """The page as a value, for the engine's own use."""
    return text_from(m, part(m.output, 0, draw(m, view, 0)))
