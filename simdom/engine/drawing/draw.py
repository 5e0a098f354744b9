"""Drawing the page in a view, an instance at a time."""

from __future__ import annotations

from simdom.engine.browser import page
from simdom.engine.browser.elements import Show, Variant, Visibility
from simdom.engine.drawing import draw_ops
from simdom.engine.drawing.aria import finishing, tokens
from simdom.engine.drawing.empty_lines import FORM_FEED, close_gaps
from simdom.engine.drawing.output import note_drawn
from simdom.engine.drawing.pruning import PRUNE, prune
from simdom.engine.drawing.stencils import UNFIT, draw_stencil
from simdom.engine.numba_support.intrinsics import part, trusted
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.state.element_ids import FRAMED, frame_of, root_id
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.prefetch import warm_a_little
from simdom.engine.state.values import (
    text_from,
)

VARIANTS = len(Variant)


@leaf
def focus_for(m: Machine, base: int) -> int:
    """The focus as one document sees it: its root's id, while another document has it."""
    frame, focus = frame_of(base), m.tab.focus
    return focus if frame_of(max(focus, page.after(focus))) == frame else root_id(frame)


@leaf
def draw_instance(m: Machine, pc: int, offset: int, base: int, position: int) -> int:
    if m.draw_ops[pc].show == Show.CHOOSE:
        value = trusted(m.words[Region.PAGE])[offset + page.HEADER + m.draw_ops[pc].slot]
        pc = m.words[Region.IMAGE][m.draw_ops[pc].jump + value]
        if not pc:
            return position
    if m.draw_ops[pc].show == Show.STENCIL:
        end, pc = draw_stencil(m, m.draw_ops[pc], base, position), pc + 1
        if end != UNFIT:
            return end
    return draw_ops.run_draw_ops(m, pc, offset, base, position)


@leaf
def shows_behind_modal(m: Machine, instance: page.Instance, top: int, position: int) -> bool:
    """Playwright's snapshot does, since it reads the DOM and not the browser's tree."""
    is_hidden = instance.visibility & (Visibility.HIDDEN | Visibility.FOLDED) != 0
    return not is_hidden and position > top and m.output[top] == tokens.START


@kernel
def draw(m: Machine, view: int, position: int) -> int:
    """Write the page at `position` in the output. Gives the end."""
    tab, words = m.tab, trusted(m.words[Region.PAGE])
    drawings = part(m.drawings, view * len(m.segments) * VARIANTS, len(m.segments) * VARIANTS)
    is_known = tab.witnessed == m.episode.layouts and not m.options.max_chars
    m.drawing.watched = 0 if is_known else m.tasks[m.episode.task].watched | m.episode.chain_watched
    m.drawing.focus, m.drawing.noted, m.drawing.indent = tab.focus, 0, 0
    offset, top, is_unusual = page.FIRST, position, tab.frames | m.options.max_chars
    modal = tab.visibility & Visibility.MODAL
    while offset:
        instance = page.Instance(words, offset)
        base, variant = instance.base, Variant.PLAIN
        if is_unusual:
            unlikely()
            m.drawing.focus = focus_for(m, base)
            if m.options.max_chars:
                note_drawn(m, position, -offset)
            if base >= FRAMED and m.output[top] == PRUNE:  # WebArena does not look into frames
                offset = instance.next
                continue
        is_hidden = instance.visibility | modal != 0 and not page.is_shown(m, instance)
        if is_hidden and not shows_behind_modal(m, instance, top, position):
            variant = Variant.UNSHOWN
        elif 0 <= m.drawing.focus - base < trusted(m.segments)[instance.segment].ids:
            variant = Variant.FOCUSED
        pc = trusted(drawings)[instance.segment * VARIANTS + variant]
        if pc:
            position = draw_instance(m, pc, offset, base, position)
        warm_a_little(m)
        offset = instance.next
    if position > top and m.output[top] == tokens.START:
        return finishing.finish(m, top, position)
    if position > top and m.output[top] == PRUNE:
        return prune(m, top, position)
    has_gaps = position > top and m.output[top] == FORM_FEED
    return close_gaps(m, top, position) if has_gaps else position


@kernel
def drawn(m: Machine, view: int) -> int:
    """The page as a value, for the engine's own use."""
    return text_from(m, part(m.output, 0, draw(m, view, 0)))
