"""Writing the pruned tree as YAML, after the tokens that it refers to."""

from simdom.engine.drawing.aria.pruning import FULL, SIZE, Node, Nodes, has_only_text, trimmed_end
from simdom.engine.drawing.aria.scalars import (
    COLON,
    has_syntax,
    is_plain,
    word,
    write_escaped,
    write_range,
    write_value,
    write_word,
)
from simdom.engine.drawing.aria.tokens import FLAG_BYTES, Flag
from simdom.engine.expressions.text import (
    APOSTROPHE,
    CLOSER,
    QUOTE,
    SPACE,
    ZERO,
    characters,
    write_number,
)
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes, Words
from simdom.engine.state.element_ids import BEFORE_A, LETTERS

LONGEST_NAME = 900  # in UTF-16 units; Playwright leaves out a longer one
ROOM = 512  # for all that a node's lines hold but their texts and indentation
LONGEST_ESCAPE = len("\\u0000")
BELOW = int(Flag.LINK | Flag.PLACEHOLDER | Flag.BASE)  # these have a second line
NEW_LINE = word(b"\n" + b" " * 7)
BASE, URI = word(b"- /base"), word(b"URI: ")
SPACES, ITEM, TEXT, URL = map(word, (b" " * 8, b"- ", b"- text: ", b"- /url: "))
PLACE, HOLDER, CURSOR, POINTER = map(word, (b"- /place", b"holder: ", b" [cursor", b"=pointer"))
ACTIVE, REF, IN_FRAME, FRAME_ITSELF = map(word, (b" [active", b" [ref=e", b" [ref=f", b"e0"))


@leaf
def start_line(out: Bytes, position: int, depth: int) -> int:
    write_word(out, position, NEW_LINE, 8)
    write_word(out, position + 8, SPACES, 8)
    write_word(out, position + 16, SPACES, 8)
    for offset in range(24, 2 * depth + 1, 8):
        write_word(out, position + offset, SPACES, 8)
    return position + 1 + 2 * depth


@kernel
def is_too_long(name: Bytes) -> bool:
    units = characters(name)
    for i in range(len(name)):
        units += name[i] >= 0xF0
    return units > LONGEST_NAME


@kernel
def write_framed_ref(out: Bytes, position: int, low: int, high: int) -> int:
    """The id `a5` is `f1e5`. The frame itself goes by its document's root, as `f1e0`."""
    frame = 0
    while low < high and out[low] > ZERO + 9:
        frame, low = frame * LETTERS + (out[low] | 32) - BEFORE_A, low + 1
    position = write_number(out, write_word(out, position, IN_FRAME, 7), frame, 0, False)
    return write_range(out, write_word(out, position, FRAME_ITSELF, 1 + (low == high)), low, high)


@leaf
def write_key(out: Bytes, position: int, node: Node, says_cursor: bool) -> int:
    name, flags = part(out, node.name, node.name_end - node.name), node.flags
    is_named = len(name) > 0 and (len(name) <= LONGEST_NAME or not is_too_long(name))
    is_special = is_named and flags & Flag.SPECIAL != 0
    is_quoted = is_special and has_syntax(name, True)
    out[position] = APOSTROPHE
    position = write_range(out, position + is_quoted, node.start + 2 + FLAG_BYTES, node.role_end)
    if is_special:
        out[position] = SPACE
        position = write_escaped(out, position + 1, name, True, is_quoted)
    elif is_named:
        position = write_word(out, position, SPACE | QUOTE << 8, 2)
        position = write_word(out, write_range(out, position, node.name, node.name_end), QUOTE, 1)
    if flags & Flag.ACTIVE and flags & (Flag.BODY | Flag.FRAME):
        position = write_word(out, write_word(out, position, ACTIVE, 8), CLOSER, 1)
    position = write_range(out, position, node.states, node.states_end)
    if flags & Flag.REF:
        if out[node.id] > ZERO + 9:
            position = write_framed_ref(out, position, node.id, node.id_end)
        else:
            position = write_range(out, write_word(out, position, REF, 7), node.id, node.id_end)
        position = write_word(out, position, CLOSER, 1)
    if says_cursor:
        position = write_word(out, write_word(out, position, CURSOR, 8), POINTER, 8)
        position = write_word(out, position, CLOSER, 1)
    return write_word(out, position, APOSTROPHE, int(is_quoted))


@leaf
def write_element(out: Bytes, position: int, node: Node, parent: Node) -> int:
    """Its line, up to any text of its own, and that of its URL or placeholder."""
    flags, in_pointer = node.flags, parent.flags & Flag.IN_POINTER != 0
    says_cursor = flags & Flag.REF != 0 and flags & Flag.POINTER != 0 and not in_pointer
    in_pointer = (in_pointer or says_cursor) and not flags & Flag.FRAME
    node.flags, node.depth = flags | Flag.IN_POINTER * in_pointer, parent.depth + 1
    position = write_key(out, write_word(out, position, ITEM, 2), node, says_cursor)
    if not flags & BELOW:
        return write_word(out, position, COLON, int(node.children > 0))
    position = start_line(out, write_word(out, position, COLON, 1), node.depth)
    if flags & Flag.LINK:
        position = write_word(out, position, URL, 8)
    elif flags & Flag.BASE:
        position = write_word(out, write_word(out, position, BASE, 7), URI, 5)
    else:
        position = write_word(out, write_word(out, position, PLACE, 8), HOLDER, 8)
    is_special = not is_plain(out, node.value, node.value_end)
    return write_value(out, position, node.value, node.value_end, is_special)


@leaf
def move_notes(notes: Words, noted: int, until: int, place: int) -> int:
    """Those up to a node's start go to `place`, where its line starts. Gives the next note.

    What they say was seen is then on the line before, but for a cell that starts a text.
    """
    while noted < len(notes) and notes[noted] < until + (notes[noted + 1] < 0):
        notes[noted], noted = place - (notes[noted + 1] >= 0), noted + 2
    return noted


@kernel
def write_lines(out: Bytes, first: int, nodes: Nodes, notes: Words, shift: int) -> int:
    """Write from `first` on. Gives the end, or FULL.

    `notes` are as `Machine.drawn_cells`. They move to their lines' places, less `shift`.
    """
    position, noted, inlined = first, 0, 0
    for offset in range(SIZE, len(nodes), SIZE):
        node = Node(nodes, offset)
        parent = Node(nodes, node.parent)
        if node.flags & Flag.UNWRAPPED:
            node.flags, node.depth = node.flags | parent.flags & Flag.IN_POINTER, parent.depth
            continue
        is_text = node.flags & Flag.TEXT != 0
        size = node.name_end - node.name + (0 if is_text else node.value_end - node.value)
        if position + LONGEST_ESCAPE * size + 4 * parent.depth + ROOM > len(out):
            return FULL
        if offset == inlined:
            position = write_word(out, position, SPACE, 1)
        else:
            noted = move_notes(notes, noted, node.start, position - shift)
            position = start_line(out, position, parent.depth)
            position = write_word(out, position, TEXT, 8 * is_text)
        if is_text:
            is_special = node.flags & Flag.SPECIAL != 0
            position = write_value(out, position, node.name, trimmed_end(out, node), is_special)
        else:
            position = write_element(out, position, node, parent)
            has_line_below = node.flags & BELOW != 0
            inlined = node.last if not has_line_below and has_only_text(nodes, node) else 0
    move_notes(notes, noted, first, position - shift)
    return position
