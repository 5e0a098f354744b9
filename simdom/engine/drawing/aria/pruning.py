"""Reading the tokens into a tree, less the nodes and names that Playwright finds to say nothing.

Nodes lie in document order, and refer to the tokens' own bytes, which are tidied in place. A node
is judged as it closes, when it and its descendants are the last in the list.
"""

from simdom.engine.drawing.aria.links import path_start, shortened
from simdom.engine.drawing.aria.scalars import tidy
from simdom.engine.drawing.aria.tokens import FLAG_BITS, FLAG_BYTES, MARK, Flag, Token
from simdom.engine.expressions.text import SPACE
from simdom.engine.numba_support.intrinsics import compare_bytes, load_word, part, trailing_zeros
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.lanes import LANES, find_pairs
from simdom.engine.numba_support.spans import Bytes, Int32, Record, Trusted

Nodes = Trusted[int]  # offsets into it come only from this module

FULL = -1
CLOSING = MARK | Token.CLOSE << 8
FLAG_MASK = (1 << FLAG_BITS) - 1
HAS_PROPERTY = int(Flag.LINK | Flag.PLACEHOLDER | Flag.ARIA_HIDDEN)
FILLED_BOX = int(Flag.REF_IF_FILLED | Flag.FILLED)
UNUSUAL = int(  # a node with a ref and none of these is simply kept
    Flag.GENERIC | Flag.IMAGE | Flag.NAMED_BY_PARTS | Flag.LENDS | Flag.PLACEHOLDER | Flag.BODY
    | Flag.FRAME | Flag.ACTIVE | Flag.HOLDS_FOCUS
)  # fmt: skip


class Node(Record):
    """A node is known by its offset in the list. A text's is its `name`, with any last space."""

    start: Int32  # of its token or text
    flags: Int32
    parent: Int32
    children: Int32
    last: Int32  # of its children
    lenders: Int32  # how many nodes inside it have a ref and give to a name
    unshown: Int32  # how many of those are plain text, which a name says better
    depth: Int32  # of a line inside it
    name: Int32
    name_end: Int32
    role_end: Int32
    states: Int32
    states_end: Int32
    id: Int32
    id_end: Int32
    value: Int32  # its URL or placeholder; for a frame or the root, its document's URL
    value_end: Int32


SIZE = Node.words


@leaf
def next_mark(out: Bytes, position: int) -> int:
    found = find_pairs(out, position, MARK, 0, MARK)
    while not found:
        position += LANES
        found = find_pairs(out, position, MARK, 0, MARK)
    return position + trailing_zeros(found)


@leaf
def marks_from(out: Bytes, position: int) -> int:
    """A bit for each MARK among the next 63 bytes."""
    later = find_pairs(out, position + LANES, MARK, 0, MARK) & (1 << LANES - 1) - 1
    return find_pairs(out, position, MARK, 0, MARK) | later << LANES


@leaf
def field_end(out: Bytes, start: int, previous: int, marks: int) -> tuple[int, int]:
    """The next of a token's `marks`, and the rest of them. A long token outruns those."""
    if marks:
        return start + trailing_zeros(marks), marks & marks - 1
    return next_mark(out, previous + 1), 0


@leaf
def trimmed_end(out: Bytes, node: Node) -> int:
    return node.name_end - (node.name_end > node.name and out[node.name_end - 1] == SPACE)


@leaf
def is_name(out: Bytes, low: int, high: int, node: Node) -> bool:
    size = high - low
    if size != node.name_end - node.name:
        return False
    return compare_bytes(part(out, low, size), part(out, node.name, size)) == 0


@leaf
def has_only_text(nodes: Nodes, node: Node) -> bool:
    return node.children == 1 and Node(nodes, node.last).flags & Flag.TEXT != 0


@leaf
def add_text(out: Bytes, position: int, nodes: Nodes, current: int, top: int) -> tuple[int, int]:
    """It joins a text before it, once what stood between them is pruned. Gives both new ends."""
    parent = Node(nodes, current)
    if parent.flags & Flag.FRAME:
        return next_mark(out, position), top
    text = Node(nodes, parent.last)
    is_new = not parent.children or not text.flags & Flag.TEXT
    if is_new:
        text = Node(nodes, top)
        text.start, text.flags, text.parent = position, Flag.TEXT, current
        text.name = text.name_end = position = position + (out[position] == SPACE)
    position, end, is_special = tidy(out, position, text.name_end, text.name)
    text.name_end, text.flags = end, text.flags | Flag.SPECIAL * is_special
    if not is_new or end == text.name:
        return position, top
    parent.children, parent.last = parent.children + 1, top
    parent.flags |= Flag.FILLED
    return position, top + SIZE


@leaf
def read_fields(out: Bytes, position: int, node: Node, parent: Node) -> int:
    """Gives the end of the token. An element with no id of its own goes by its parent's."""
    node.start, flags, drawn = position, 0, load_word(out, position + 2)
    for i in range(FLAG_BYTES):
        flags |= (drawn >> 8 * i & FLAG_MASK) << FLAG_BITS * i
    node.children = node.last = node.lenders = node.unshown = 0
    role, marks = field_end(out, position, position, marks_from(out, position) - 1)
    name, marks = field_end(out, position, role, marks)
    states, marks = field_end(out, position, name, marks)
    number, marks = field_end(out, position, states, marks)
    value, marks = field_end(out, position, number, marks)
    node.role_end, node.name, node.name_end = role, role + 1, name
    if name > role + 1:
        _, node.name_end, is_special = tidy(out, role + 1, role + 1, role + 1)
        node.name_end, flags = trimmed_end(out, node), flags | Flag.SPECIAL * is_special
        flags |= Flag.FILLED * (flags & Flag.NAMED_BY_TEXT != 0 and node.name_end > node.name)
    node.flags, node.states, node.states_end = flags, name + 1, states
    node.id, node.id_end, node.value, node.value_end = states + 1, number, number + 1, value
    if node.id == node.id_end:
        node.id, node.id_end = parent.id, parent.id_end
    return value + 1


@leaf
def settle_text(out: Bytes, nodes: Nodes, node: Node) -> None:
    """Drop a text that only repeats the name."""
    if has_only_text(nodes, node):
        text = Node(nodes, node.last)
        if is_name(out, text.name, trimmed_end(out, text), node):
            node.children = 0


@leaf
def settle_name(out: Bytes, nodes: Nodes, node: Node) -> None:
    """Drop what the name repeats, or else the name if the nodes inside repeat it."""
    settle_text(out, nodes, node)
    if node.flags & Flag.PLACEHOLDER and is_name(out, node.value, node.value_end, node):
        node.flags -= Flag.PLACEHOLDER
    if node.flags & Flag.NAMED_BY_PARTS and node.flags & Flag.REF and node.lenders:
        if not node.unshown and not node.flags & Flag.KEEPS_NAME:
            node.name_end = node.name
        node.unshown = 0


@leaf
def take_inner_text(nodes: Nodes, node: Node) -> None:
    """A generic takes the text of a bare generic that is its only child."""
    inner = Node(nodes, node.last)
    kinds = inner.flags & (HAS_PROPERTY | Flag.GENERIC | Flag.ACTIVE)
    if kinds == Flag.GENERIC and inner.name == inner.name_end and has_only_text(nodes, inner):
        inner.flags |= Flag.UNWRAPPED
        node.last = inner.last


@leaf
def repeats_name(out: Bytes, nodes: Nodes, node: Node, parent: Node) -> bool:
    if parent.name == parent.name_end or node.flags & (HAS_PROPERTY | Flag.ACTIVE):
        return False
    if node.name < node.name_end:
        return not node.children and is_name(out, node.name, node.name_end, parent)
    text = Node(nodes, node.last)
    return has_only_text(nodes, node) and is_name(out, text.name, trimmed_end(out, text), parent)


@leaf
def pass_focus_up(node: Node, parent: Node) -> None:
    """A body has the focus while its document does and nothing in it does."""
    holds = node.flags & Flag.HOLDS_FOCUS != 0
    if node.flags & Flag.FRAME:
        node.flags |= Flag.ACTIVE * holds
    elif node.flags & Flag.BODY and not holds:
        node.flags |= parent.flags & Flag.ACTIVE
    parent.flags |= Flag.HOLDS_FOCUS * (node.flags & (Flag.ACTIVE | Flag.HOLDS_FOCUS) != 0)


@leaf
def close(out: Bytes, nodes: Nodes, current: int, top: int) -> int:
    """Keep the node, unwrap it or drop it. Gives the new end of the list."""
    node = Node(nodes, current)
    parent = Node(nodes, node.parent)
    node.flags |= Flag.REF * (node.flags & FILLED_BOX == FILLED_BOX)
    if node.flags & (UNUSUAL | Flag.REF) == Flag.REF:
        settle_text(out, nodes, node)
        parent.children, parent.last = parent.children + 1, current
        parent.lenders, parent.unshown = (
            parent.lenders + node.lenders,
            parent.unshown + node.unshown,
        )
        parent.flags |= Flag.HAD_NODE | Flag.FILLED
        return top if node.children else current + SIZE
    if node.flags & Flag.FRAME and not node.flags & Flag.REF:  # Playwright does not look inside
        node.children, node.flags = 0, node.flags - (node.flags & Flag.BASE)
    pass_focus_up(node, parent)
    is_worded = node.name < node.name_end or node.children > 0
    settle_name(out, nodes, node)
    flags, is_generic = node.flags, node.flags & Flag.GENERIC != 0
    if is_generic and node.children == 1 and not flags & HAS_PROPERTY:
        take_inner_text(nodes, node)
    is_repeat = is_generic and repeats_name(out, nodes, node, parent)
    if flags & Flag.LENDS or not flags & Flag.NAMED_BY_PARTS:
        lends = is_worded and flags & Flag.LENDS != 0 and flags & Flag.REF != 0
        is_plain_text = is_repeat or (is_generic and not flags & Flag.HAD_NODE)
        parent.lenders += node.lenders + lends
        parent.unshown += node.unshown + (lends and is_plain_text)
    parent.flags |= Flag.HAD_NODE | Flag.FILLED * (flags & Flag.REF != 0)
    is_bare = flags & (Flag.GENERIC | Flag.IMAGE) != 0 and node.name == node.name_end
    is_target = flags & Flag.REF != 0 and flags & Flag.POINTER_ROOT != 0
    if is_repeat or (is_bare and not node.children and not is_target):
        return current
    parent.children, parent.last = parent.children + 1, current
    if is_bare and is_generic and node.children == 1 and Node(nodes, node.last).flags & Flag.REF:
        node.flags, parent.last = flags | Flag.UNWRAPPED, node.last
    return top if node.children else current + SIZE


@leaf
def document_around(nodes: Nodes, current: int) -> Node:
    while current and not Node(nodes, current).flags & Flag.FRAME:
        current = Node(nodes, current).parent
    return Node(nodes, current)


@kernel
def base_around(out: Bytes, nodes: Nodes, current: int) -> tuple[int, int, int]:
    """Where the URL that links are relative to starts, where its path does, and where it ends."""
    document = document_around(nodes, current)
    return document.value, path_start(out, document.value, document.value_end), document.value_end


@kernel
def prune(out: Bytes, position: int, nodes: Nodes) -> int:
    """Read from `position` to the END token. Gives the end of the list, or FULL."""
    for i in range(SIZE):
        nodes[i] = 0
    current, top, base, path, base_end = 0, SIZE, 0, 0, 0
    while top + 2 * SIZE <= len(nodes):
        if out[position] != MARK:
            position, top = add_text(out, position, nodes, current, top)
        token, parent = out[position + 1], Node(nodes, current)
        if token == Token.OPEN:
            node = Node(nodes, top)
            position = read_fields(out, position, node, parent)
            if node.flags & Flag.INLINE and out[position] != MARK:
                end = next_mark(out, position)
                if out[end + 1] == Token.CLOSE:
                    position, top = add_text(out, position, nodes, current, top)
                    position += 2
                    continue
            if node.flags & Flag.LINK:
                node.value = shortened(out, node.value, node.value_end, base, path, base_end)
            node.parent, current, top = current, top, top + SIZE
            if load_word(out, position) & 0xFFFF != CLOSING:
                continue
            token, parent = out[position + 1], node
        position += 2
        if token == Token.CLOSE and current:
            top, current = close(out, nodes, current, top), parent.parent
            if parent.flags & Flag.FRAME:
                base, path, base_end = base_around(out, nodes, current)
        elif token == Token.ACTIVE:
            parent.flags |= Flag.ACTIVE
        elif token == Token.BASE:
            document = document_around(nodes, current)
            document.value, document.value_end = position, next_mark(out, position)
            document.flags |= Flag.BASE
            base, path, base_end = base_around(out, nodes, current)
            position = base_end + 1
        elif token == Token.END:
            return top
    return FULL
