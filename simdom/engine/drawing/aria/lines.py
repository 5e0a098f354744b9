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
    NEWLINE,
    QUOTE,
    SPACE,
    ZERO,
    characters,
    write_number,
)
from simdom.engine.numba_support.intrinsics import find_byte, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes, Words
from simdom.engine.state.element_ids import BEFORE_A, IN_FRAME, LETTERS

LONGEST_NAME = 900  # in UTF-16 units; Playwright leaves out a longer one
ROOM = 512  # for all that a node's lines hold but its token's fields and indentation
LONGEST_ESCAPE = len("\\u0000")
BELOW = int(Flag.LINK | Flag.PLACEHOLDER | Flag.BASE)  # these have a second line
NEW_LINE = word(b"\n" + b" " * 7)
BASE, URI = word(b"- /base"), word(b"URI: ")
SPACES, ITEM, TEXT, URL = map(word, (b" " * 8, b"- ", b"- text: ", b"- /url: "))
PLACE, HOLDER, CURSOR, POINTER = map(word, (b"- /place", b"holder: ", b" [cursor", b"=pointer"))
ACTIVE, REF, ROOT = map(word, (b" [active", b" [ref=e", b"e0"))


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


@leaf
def shows_name(out: Bytes, node: Node) -> bool:
    size = node.name_end - node.name
    return size > 0 and (size <= LONGEST_NAME or not is_too_long(part(out, node.name, size)))


@kernel
def write_ref(out: Bytes, position: int, low: int, high: int) -> int:
    """The id 5 is `e5`, and `a5` is `f1e5`. A frame goes by its document's root, as `f1e0`."""
    frame = 0
    while low < high and out[low] > ZERO + 9:
        frame, low = frame * LETTERS + (out[low] | 32) - BEFORE_A, low + 1
    if frame:
        position = write_number(out, write_word(out, position, IN_FRAME, 1), frame, 0, False)
    return write_range(out, write_word(out, position, ROOT, 1 + (low == high)), low, high)


@leaf
def write_key(out: Bytes, position: int, node: Node, says_cursor: bool) -> int:
    name, flags = part(out, node.name, node.name_end - node.name), node.flags
    is_named = shows_name(out, node)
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
            position = write_ref(out, write_word(out, position, REF, 6), node.id, node.id_end)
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


@kernel
def move_notes(out: Bytes, notes: Words, until: int, node: Node, line: int, end: int) -> int:
    """Move those before the token at `until` to the node's text, from `line` to `end`.

    An instance starts with the next line. A cell in a name that is not shown was not seen. Gives
    how many words of `notes` that took.
    """
    noted, line_end = 0, find_byte(out, NEWLINE, min(line + 1, end), end)
    is_unnamed = not node.flags & Flag.TEXT and not shows_name(out, node)
    while noted < len(notes) and notes[noted] < until + (notes[noted + 1] < 0):
        place = notes[noted]
        if notes[noted + 1] < 0:
            notes[noted] = end
        elif is_unnamed and node.role_end < place < node.states:
            notes[noted], notes[noted + 1] = line, 0
        else:
            notes[noted] = max(min(line + 1 + place - node.start, line_end - 1), line)
        noted += 2
    return noted


@kernel
def write_lines(out: Bytes, first: int, nodes: Nodes, notes: Words) -> int:
    """Write from `first` on. Gives the end, or FULL.

    `notes` are as `Machine.drawn_cells`. They move with their text.
    """
    position, inlined, last, line = first, 0, 0, first
    for offset in range(SIZE, len(nodes), SIZE):
        node = Node(nodes, offset)
        parent = Node(nodes, node.parent)
        if node.flags & Flag.UNWRAPPED:
            node.flags, node.depth = node.flags | parent.flags & Flag.IN_POINTER, parent.depth
            continue
        is_text = node.flags & Flag.TEXT != 0
        size = (node.name_end if is_text else node.value_end) - node.start
        if position + LONGEST_ESCAPE * size + 4 * parent.depth + ROOM > len(out):
            return FULL
        if offset == inlined:
            position = write_word(out, position, SPACE, 1)
        else:
            if len(notes) and notes[0] <= node.start:
                moved = move_notes(out, notes, node.start, Node(nodes, last), line, position)
                notes = part(notes, moved, len(notes) - moved)
            last, line = offset, position
            position = start_line(out, position, parent.depth)
            position = write_word(out, position, TEXT, 8 * is_text)
        if is_text:
            is_special = node.flags & Flag.SPECIAL != 0
            position = write_value(out, position, node.name, trimmed_end(out, node), is_special)
        else:
            position = write_element(out, position, node, parent)
            has_line_below = node.flags & BELOW != 0
            inlined = node.last if not has_line_below and has_only_text(nodes, node) else 0
    move_notes(out, notes, first, Node(nodes, last), line, position)
    return position
