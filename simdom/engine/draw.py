"""Drawing the page in a view: each instance's strokes, straight into the output."""

from simdom.engine.codes import Fault, Question, Quoting, Register, Show, Variant
from simdom.engine.gaps import FORM_FEED, close_gaps
from simdom.engine.ids import BEFORE_A, FRAMED, LETTERS, frame_of, root_id
from simdom.engine.image import WATCHED_MASK, Stroke
from simdom.engine.intrinsics import copy, part, splice, store_word, wrapping_multiply
from simdom.engine.jit import kernel, leaf, outlined
from simdom.engine.machine import Machine, Region, fail
from simdom.engine.memo import MISSING, ask, recall, remember
from simdom.engine.page import (
    FIRST,
    HEADER,
    Instance,
    after,
    focused_part,
    is_shown,
    place_at,
    run_inside,
)
from simdom.engine.quoting import TAB, need, requote, write_markup
from simdom.engine.tables import row_key
from simdom.engine.text import (
    NEWLINE,
    POINT,
    ZERO,
    characters,
    is_plain,
    parse_digits,
    write_number,
)
from simdom.engine.values import (
    REFERENCE,
    Tag,
    bytes_of,
    is_true,
    length_of,
    mix,
    offset_of,
    region_of,
    text_from,
)

BULLET = 0xA280E2  # its UTF-8, as a word
SPREAD = -0x61C8864680B583EA  # even, as the lowest bit of a key is lost
VARIANTS = len(Variant)
EXACT_IN_FLOAT32 = 1 << 24


@leaf
def write_int(m: Machine, position: int, number: int) -> int:
    """Each of the numerals is a small number's digits, with their count in the top byte."""
    if not 0 <= number < len(m.numerals):
        return write_number(m.output, position, number, 0, False)
    store_word(m.output, position, m.numerals[number])
    return position + (m.numerals[number] >> 56)


@kernel
def write_letters(m: Machine, position: int, frame: int) -> int:
    if frame >= LETTERS:
        position = write_letters(m, position, frame // LETTERS)
    m.output[position] = BEFORE_A + frame % LETTERS
    return position + (frame > 0)


@leaf
def write_id(m: Machine, position: int, element: int) -> int:
    if element >= FRAMED:
        position = write_letters(m, position, frame_of(element))
        element -= root_id(frame_of(element))
    return write_int(m, position, element)


@leaf
def write_money(m: Machine, position: int, cents: int) -> int:
    if cents < 0:
        return write_number(m.output, position, cents, 2, False)
    position = write_int(m, position, cents // 100)
    store_word(m.output, position, POINT | (m.numerals[100 + cents % 100] & 0xFFFF00))
    return position + 3


@leaf
def note_sight(m: Machine, position: int, sight: int) -> None:
    """Note where a cell was written or, with a negative `sight`, where an instance starts."""
    count = m.work.sights
    if count + 2 > len(m.sights):
        fail(m, Fault.VALUE_TOO_LARGE if m.work.final else Fault.WORKSPACE)
    m.sights[count], m.sights[count + 1] = position, sight
    m.work.sights = count + 2


@outlined
def show_rarely(m: Machine, stroke: Stroke, offset: int, position: int, indent: int) -> int:
    out, show = m.output, stroke.show
    if show == Show.INDENT:
        if Instance(m.words[Region.PAGE], offset).base >= FRAMED:
            return position  # its whole text is indented afterwards
        need(m, position, indent)
        for i in range(indent):
            out[position + i] = TAB
        return position + indent
    if show == Show.COMPUTED:
        m.registers[Register.OWNER] = offset
        text = run_inside(m, place_at(offset, 0), stroke.slot)
        return write_markup(m, position, bytes_of(m, text))
    value = m.words[Region.PAGE][offset + HEADER + stroke.slot]
    if show == Show.LETTERS:
        return write_letters(m, position, value)
    source = bytes_of(m, value)
    if show == Show.MARKUP:
        return write_markup(m, position, source)
    if show == Show.MASKED:
        count = characters(source)
        for i in range(len(source) if stroke.jump else 0):  # a bullet for each UTF-16 unit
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
        return write_text(m, position, ask(m, Question.MOMENT_PART, value, stroke.jump))
    if len(source) < 10:
        return position
    start, size = (stroke.jump >> 4) & 15, stroke.jump & 15
    while stroke.jump >> 8 and size > 1 and source[start] == ZERO:
        start, size = start + 1, size - 1
    copy(out, position, part(source, start, size))
    return position + size


@outlined
def draw_ids(m: Machine, first: int, count: int, base: int, position: int) -> int:
    """Draw strokes that hold only ids, and give the result as text."""
    start = position
    for pc in range(first, first + count):
        stroke = m.strokes[pc]
        need(m, position, stroke.length)
        splice(m.output, position, m.bytes[Region.IMAGE], stroke.literal, stroke.length)
        position = write_id(m, position + stroke.length, base + stroke.slot)
    return text_from(m, part(m.output, start, position - start))


@leaf
def write_text(m: Machine, position: int, text: int) -> int:
    need(m, position, length_of(text))
    splice(m.output, position, m.bytes[region_of(text)], offset_of(text), length_of(text))
    return position + length_of(text)


@leaf
def drawing_key(m: Machine, pc: int, offset: int, base: int) -> int:
    """What a shared drawing is remembered by, or 0 if a slot holds the episode's own text."""
    key = wrapping_multiply(pc << 32 | base, SPREAD)
    slots = part(m.words[Region.IMAGE], m.strokes[pc].slot, m.strokes[pc].jump)
    for i in range(len(slots)):
        value = m.words[Region.PAGE][offset + HEADER + slots[i]]
        if value >= REFERENCE and region_of(value) != Region.IMAGE and length_of(value):
            return 0
        key = mix(key, value if is_true(value) else 0)
    return key


@outlined
def indented(m: Machine, start: int, end: int, indent: int) -> int:
    """Indent the lines of an instance in a frame, and move its sights with them. Gives the end."""
    out, added = m.output, 0
    if start < end and out[start] == FORM_FEED:
        out[start] = NEWLINE  # only the page's own start may ask for gaps to be closed
    for i in range(start, end):
        added += indent * (out[i] == NEWLINE)
    need(m, end, added)
    sight, new_end = m.work.sights - 2, end + added
    for i in range(end - 1, start - 1, -1):
        while sight >= 0 and m.sights[sight] > i:
            m.sights[sight] += added
            sight -= 2
        for _ in range(indent * (out[i] == NEWLINE)):
            out[i + added], added = TAB, added - 1
        out[i + added] = out[i]
    return new_end


@leaf
def focus_for(m: Machine, base: int) -> int:
    """The focus as one document sees it: its root's id, while another document has it."""
    frame, focus = frame_of(base), m.tab.focus
    return focus if frame_of(max(focus, after(focus))) == frame else root_id(frame)


@kernel
def draw(m: Machine, view: int, position: int) -> int:
    """Write the page at `position` in the output. Gives the end."""
    out, image, words = m.output, m.bytes[Region.IMAGE], m.words[Region.PAGE]
    drawings = part(m.drawings, view * len(m.segments) * VARIANTS, len(m.segments) * VARIANTS)
    watched, focus = m.tasks[m.episode.task].watched, m.tab.focus
    if m.tab.witnessed == m.episode.layouts and not m.options.max_chars:
        watched = 0  # all that it shows has been seen
    offset, indent, start, unquoted = FIRST, 0, 0, False
    m.work.sights, top = 0, position
    while offset:
        instance = Instance(words, offset)
        base, variant = instance.base, Variant.PLAIN
        if m.tab.frames:
            focus = focus_for(m, base)
        if not is_shown(m, instance):
            variant = Variant.UNSHOWN
        elif focus >= base and focus - base < m.segments[instance.segment].ids:
            variant = Variant.FOCUSED
        if m.options.max_chars:
            note_sight(m, position, -offset)
        pc = drawings[instance.segment * VARIANTS + variant]
        first, shared = position, 0
        if m.strokes[pc].show == Show.SHARED:
            if not m.strokes[pc].sight & watched:
                shared = drawing_key(m, pc, offset, base)
            text = recall(m, shared) if shared else MISSING
            position, pc = (
                (position, pc + 1) if text == MISSING else (write_text(m, position, text), 0)
            )
        while pc:
            stroke = m.strokes[pc]
            literal, length, show, slot = stroke.literal, stroke.length, stroke.show, stroke.slot
            pc += 1
            if unquoted and stroke.closes:
                need(m, position, length)
                splice(out, position, image, literal, stroke.closes)
                position = requote(m, start, position + stroke.closes - 1, stroke.quoting >> 8)
                taken = stroke.closes - (stroke.quoting >> 8 & Quoting.BARE != 0)
                literal, length, unquoted = literal + taken, length - taken, False
            need(m, position, length)
            splice(out, position, image, literal, length)
            position += length
            if show == Show.ID:
                position = write_id(m, position, base + slot)
                continue
            if show == Show.STAMP:
                key = wrapping_multiply(pc << 32 | base, SPREAD)
                text = recall(m, key)
                if text == MISSING:
                    text = remember(m, key, draw_ids(m, pc, stroke.jump, base, position))
                position, pc = write_text(m, position, text), pc + stroke.jump
                continue
            if show == Show.END:
                if shared:
                    remember(m, shared, text_from(m, part(out, first, position - first)))
                break
            if stroke.opens:
                start, unquoted = position - stroke.opens + 1, stroke.quoting & Quoting.FORCE != 0
            if stroke.sight and watched >> (stroke.sight >> 8 & WATCHED_MASK) & 1:
                row = words[offset + HEADER + stroke.row_slot]
                if row > 0:
                    note_sight(
                        m, position, row_key(stroke.sight >> 8, row) << 8 | stroke.sight & 255
                    )
            if show == Show.TEXT:
                text = words[offset + HEADER + slot]
                position = write_text(m, position, text)
                if text >> 60 != Tag.PLAIN and not is_plain(m.letters, bytes_of(m, text)):
                    unquoted = True
            elif show == Show.INT:
                position = write_int(m, position, words[offset + HEADER + slot])
            elif show == Show.MONEY:
                position = write_money(m, position, words[offset + HEADER + slot])
            elif show == Show.IF or show == Show.UNLESS:
                if is_true(words[offset + HEADER + slot]) != (show == Show.IF):
                    pc += stroke.jump
            elif show == Show.IF_FOCUSED or show == Show.UNLESS_FOCUSED:
                if (focus == base + slot) != (show == Show.IF_FOCUSED):
                    pc += stroke.jump
            elif show == Show.IF_EXPANDED or show == Show.UNLESS_EXPANDED:
                if (m.tab.expanded == base + slot) != (show == Show.IF_EXPANDED):
                    pc += stroke.jump
            elif show == Show.IF_ALERTED or show == Show.IF_PART:
                holds = m.tab.alerted >= 0 if show == Show.IF_ALERTED else focused_part(m) == slot
                pc += 0 if holds else stroke.jump
            elif show == Show.SHIFT:
                if base >= FRAMED:
                    first = position = indented(m, first, position, indent)
                indent += slot
            elif show != Show.NOTHING:
                before, position = position, show_rarely(m, stroke, offset, position, indent)
                unquoted = unquoted or (position == before and show != Show.INDENT)
        if base >= FRAMED:
            position = indented(m, first, position, indent)
        offset = instance.next
    return close_gaps(m, top, position) if position > top and out[top] == FORM_FEED else position
