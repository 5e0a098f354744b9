"""What lookups read of a compiled pack: each segment's elements, texts and accessible names.

A *content* is a text that may depend on an instance: either the text itself, or a list of pieces.
A piece is a text, or else a Show below a slot, below a draw op's `jump`.
"""

from enum import IntEnum, IntFlag, auto

from simdom.engine.numba_support.spans import Int32, Record

SLOT_SHIFT, JUMP_SHIFT = 8, 32
VERB_BITS = 5


class DomFlag(IntFlag):
    RENDERED = auto()
    INLINE = auto()  # its text runs on into its neighbours'
    FIELD = auto()  # it shows its value
    COVERS = auto()
    DISABLED = auto()


class Stability(IntEnum):
    """The attributes that an offered selector may test, the most stable first."""

    NONE = 0
    ID = auto()
    NAME = auto()
    VALUE = auto()  # of a control that is clicked, and only together with its name
    DATA_TESTID = auto()
    ARIA_LABEL = auto()
    HREF = auto()
    FOR = auto()
    TYPE = auto()
    CLASS = auto()


class DomSegment(Record):
    """Its labels are the names of its elements, and then those of its texts that are not blank."""

    signature: int  # all that its nodes have
    first_node: Int32
    end_node: Int32
    rise: Int32  # how many elements it opens, less those that it closes
    first_name: Int32
    first_text: Int32
    end_text: Int32


class DomNode(Record):
    """An element or a text, in document order."""

    signature: int  # see `lookup.keys`; 0 for a text
    depth: Int32  # counted from its segment's start
    ordinal: Int32  # -1 if it has no id
    key: int  # of its tag
    content: int  # an element's tag, or a text's content
    first_attribute: Int32
    end_attribute: Int32
    flags: Int32
    first_label: Int32  # of its name, one for each role that a design may give it
    end_label: Int32
    verbs: Int32  # those that it offers, each in VERB_BITS
    read_only_verbs: Int32


class DomAttribute(Record):
    key: int  # of its name
    name: int
    content: int  # with a program, only the text that its value starts with
    program: Int32
    slot: Int32  # unless -1, it is there only while the slot's truth is `wanted`
    wanted: Int32
    values: Int32  # if any, it is there while the slot holds the number of one of these bits
    stability: Int32


class DomLabel(Record):
    """An element's accessible name, or a text."""

    initials: Int32  # a bit for each kind of character that it may start with
    lead: Int32  # the slot of the text that it starts with, or -1
    ordinal: Int32
    role_bit: Int32
    choice: Int32  # unless -1, it holds only while this slot's value has a bit in `values`
    values: Int32
    role: int
    content: int
