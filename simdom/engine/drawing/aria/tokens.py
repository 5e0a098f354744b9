"""What the view draws: the page's raw text, with tokens in it. Each starts with MARK."""

from enum import IntEnum, IntFlag, auto

START = 2  # the first byte of such a view, in place of a newline
MARK = 0xFF  # no UTF-8 holds it, so no text can pass for a token
FLAG_BYTES, FLAG_BITS = 3, 6


class Token(IntEnum):
    """The byte after MARK. Each field of a token ends with another MARK."""

    OPEN = ord("O")  # its flags, then five fields: role, name, states, id, and URL or placeholder
    CLOSE = ord("C")
    APART = ord("S")  # the texts on its two sides are different nodes of the DOM
    ACTIVE = ord("A")  # the open element or document has the focus
    BASE = ord("B")  # one field: the URL that links are relative to
    END = ord("E")


class Flag(IntFlag):
    """Those up to FRAME are drawn, and the rest are worked out."""

    REF = auto()
    REF_IF_FILLED = auto()  # it has a box only while something is in it
    POINTER = auto()  # its cursor
    POINTER_ROOT = auto()  # and no ancestor's
    GENERIC = auto()
    INLINE = auto()  # a generic that is no node while it holds just one text
    IMAGE = auto()
    NAMED_BY_TEXT = auto()  # it holds only text, which is drawn as its name alone
    NAMED_BY_PARTS = auto()  # nodes inside it give to its name
    KEEPS_NAME = auto()  # even where those nodes show all of it
    LENDS = auto()  # it gives to the name of an ancestor
    LINK = auto()
    PLACEHOLDER = auto()
    ARIA_HIDDEN = auto()
    BODY = auto()
    FRAME = auto()
    TEXT = auto()
    SPECIAL = auto()  # its name or text has a sign that may need quotes
    ACTIVE = auto()
    HOLDS_FOCUS = auto()
    FILLED = auto()
    HAD_NODE = auto()  # before any was pruned
    UNWRAPPED = auto()  # it has no line, and its child stands in its place
    BASE = auto()  # a frame whose document has said its URL
    IN_POINTER = auto()  # its line or an ancestor's says the cursor
