"""How elements behave and how they are drawn, as the compiler tells the kernels."""

from enum import IntEnum, IntFlag, auto


class Event(IntEnum):
    CLICK = 0
    DBLCLICK = auto()
    HOVER = auto()
    PRESS = auto()  # this and those before it bubble
    SUBMIT = auto()
    INPUT = auto()
    CHANGE = auto()
    FOCUS = auto()
    LEAVE = auto()


class ElementKind(IntEnum):
    """How an element behaves. LINE to HIDDEN hold text, and LINE to OPTION are controls."""

    OTHER = 0
    LINK = auto()
    LABEL = auto()
    SUMMARY = auto()
    FORM = auto()
    DETAILS = auto()
    DIALOG = auto()
    LINE = auto()
    TYPED = auto()  # an input whose value must have a form: number, date, time...
    TEXTAREA = auto()
    HIDDEN = auto()
    CHECKBOX = auto()
    RADIO = auto()
    SELECT = auto()
    SUBMIT = auto()
    BUTTON = auto()
    OPTION = auto()


class Trait(IntFlag):
    RENDERED = auto()
    FOCUSABLE = auto()
    TAB_STOP = auto()
    AUTOFOCUS = auto()
    MULTIPLE = auto()
    LISTBOX = auto()
    PASSWORD = auto()
    SEARCH_BOX = auto()
    CONSTRAINED = auto()  # it may be required, or is PATTERNED
    PATTERNED = auto()  # some values are invalid
    MIRRORED = auto()  # the layout reads its live value
    FRAME = auto()
    GET = auto()
    POST = auto()
    CLOSES = auto()
    OPENS = auto()
    NO_VALIDATE = auto()
    TRIMMED = auto()  # its value lacks the white space around what it shows
    PARTS = auto()  # a date or a time
    FILE = auto()
    ESCAPABLE = auto()  # Escape empties it
    REWINDS = auto()  # Playwright puts its caret at the start before it presses a key
    NUMBER = auto()  # this and the next two are the types whose values kernels can judge
    DATE = auto()
    EMAIL = auto()


class Attribute(IntEnum):
    """What the engine may read of an element. URL is its href, src, action or formaction."""

    URL = 0
    TARGET = auto()
    ID = auto()
    NAME = auto()
    VALUE = auto()
    LABEL = auto()
    DISABLED = auto()
    READONLY = auto()
    REQUIRED = auto()
    TYPE = auto()  # from here on, the constraints that the host checks
    MIN = auto()
    MAX = auto()
    STEP = auto()
    MINLENGTH = auto()
    PATTERN = auto()
    MAXLENGTH = auto()


class Visibility(IntFlag):
    """Flags of a segment's instance. The bits from LEVEL up count recursive includes."""

    HIDDEN = 1
    MODAL = 2
    COVER = 4
    CUT = 8
    FOLDED = 16  # in a closed fold of the design's, which the expert opens
    LEVEL = 32


class Variant(IntEnum):
    """Each segment has a drawing of each of these kinds in each view."""

    PLAIN = 0
    FOCUSED = auto()
    UNSHOWN = auto()


class Show(IntEnum):
    """What a draw op does after writing its literal."""

    ID = 0
    TEXT = auto()
    END = auto()
    CHOOSE = auto()  # go to the one of the drawings listed at word `jump` that the slot says
    INT = auto()
    MONEY = auto()
    NOTHING = auto()
    IF = auto()  # skip `jump` draw ops unless the slot is true
    UNLESS = auto()
    IF_FOCUSED = auto()
    UNLESS_FOCUSED = auto()
    IF_ALERTED = auto()
    IF_PART = auto()  # the focus is on this part of a date or time
    IF_EXPANDED = auto()
    UNLESS_EXPANDED = auto()
    MARKUP = auto()
    COMPUTED = auto()  # the escaped result of the program at `slot`
    MASKED = auto()
    FLOAT32 = auto()
    DATE_PART = auto()  # `jump` is: drop zeros << 8 | start << 4 | size
    MOMENT_PART = auto()  # any other part of a date or time; `jump` is its form
    LETTERS = auto()  # of the frame whose number is in the slot
    INDENT = auto()
    SHIFT = auto()
    PICK = auto()  # of the texts listed at the image's word `jump`, the one that the slot says
    EITHER = auto()  # as PICK, of two texts, by whether the slot is true
    STENCIL = auto()  # opens a drawing of only `jump` ids; see drawing/stencils.py
    IF_PICKED = auto()  # as IF, for the bit of `row_slot` that the slot says
    ORIGIN = auto()  # of the instance's document
    URL = auto()
    ENCODED = auto()  # as a part of a URL
    OUTER_ID = auto()  # of the element whose ordinal is `jump`, in the instance in the slot
    SPACING = auto()  # `jump` is a Spacing


class Spacing(IntEnum):
    """What is met among an element's children. A gap has a line only between two open sides."""

    CLOSED = 0  # a side
    OPEN_END = auto()
    GAP = auto()  # it follows the start of its line, which is taken back until it is due
    OPEN_START = auto()


class Quoting(IntFlag):
    COLLAPSE = 1
    STRIP = 2
    DROP = 4  # leave out the line if the text is empty
    FORCE = 8  # the literal parts are not plain
    LINES = 16  # repeat the line for each line of the text
    BARE = 32  # no quotes: it follows one byte of the view's own, and is escaped
