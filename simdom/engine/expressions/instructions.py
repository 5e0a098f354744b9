"""The interpreter's instructions, and the fixed values that they take."""

from enum import IntEnum, auto

SIGN_BIT = 31  # of an operand


class Moment(IntEnum):
    """Which version of the tables is read."""

    NOW = 0
    START = auto()
    BASE = auto()


class Difference(IntEnum):
    ADDED = 0
    CHANGED = auto()
    REMOVED = auto()


class Redraw(IntEnum):
    """What a chain wants drawn again."""

    NOTHING = 0
    VARIABLE = auto()
    ALL = auto()


class Register(IntEnum):
    """Registers with a fixed meaning."""

    DISCARD = 0
    PLACE = auto()
    OWNER = auto()  # the instance whose slots an attribute's program reads
    VALUE = auto()
    CHECKED = auto()
    KEY = auto()
    FORM = auto()
    PATH = auto()


class Op(IntEnum):
    """Instructions. Each from APPEND on sets register `a` from the values of `b` and `c`."""

    RETURN = 0
    MOVE = auto()
    JUMP = auto()
    JUMP_IF = auto()
    JUMP_UNLESS = auto()
    JUMP_SAME = auto()
    JUMP_OTHER = auto()
    JUMP_LESS = auto()
    JUMP_AT_MOST = auto()
    JUMP_EQUAL = auto()
    JUMP_UNEQUAL = auto()
    JUMP_AMONG = auto()  # if `b` has the bit that `a` holds; its sign stands for all from 31 up
    NEXT = auto()
    KNOWN = auto()
    CALL = auto()
    BACK = auto()
    LOAD = auto()
    STORE = auto()
    CELL = auto()
    ADD = auto()
    SUBTRACT = auto()
    LENGTH = auto()
    LIST = auto()
    KEY = auto()
    SEGMENT = auto()
    FRAME = auto()
    LIVE = auto()
    WRITE = auto()
    SLOT = auto()
    RESUME_AT = auto()
    ATTEMPT = auto()
    APPEND = auto()
    FLAT = auto()

    ITEM = auto()
    PRESENT = auto()
    FAIL = auto()
    COMPARE = auto()
    MULTIPLY = auto()
    FLOOR_DIVIDE = auto()
    MODULO = auto()
    ROUND_DIVIDE = auto()
    BIT_OR = auto()
    FLOAT = auto()
    TRUNCATE = auto()
    FLOAT_ADD = auto()
    FLOAT_SUBTRACT = auto()
    FLOAT_MULTIPLY = auto()
    FLOAT_DIVIDE = auto()
    SCALE = auto()
    RANDOM = auto()  # in a chain, all parts get the same for one `y` other than 0
    REDRAW = auto()
    NOISE = auto()
    PYTHON = auto()

    SLICE = auto()
    EXTEND = auto()
    POSITION = auto()
    CONTAINS = auto()
    SORT = auto()
    RANKED = auto()
    DISTINCT = auto()
    INCLUDE = auto()
    REVERSE = auto()
    RANGE = auto()
    LOOK_UP = auto()
    LOOK_UP_ALL = auto()

    JOIN = auto()
    INT_TEXT = auto()
    MONEY_TEXT = auto()
    PARSE_INT = auto()
    PARSE_MONEY = auto()
    CHARACTERS = auto()
    SUBSTRING = auto()
    HAS_TEXT = auto()
    TRIM = auto()
    SPLIT = auto()
    LINES = auto()
    TIDY = auto()
    RECASE = auto()
    ENCODE = auto()
    QUERY = auto()
    URL_WITH = auto()
    ABSOLUTE = auto()
    EACH_CHARACTER = auto()
    FIND = auto()
    IS_ALL_OF = auto()
    NUMERAL = auto()  # the text, unless its letters show that it is no whole number or amount
    MATCHES = auto()
    PARSE_DATE = auto()
    DATE = auto()
    DATE_PART = auto()
    DATE_TEXT = auto()

    ROW = auto()
    WARM = auto()  # as FLAT, for rows of the table `y` that are about to be read
    WARM_AHEAD = auto()  # in a loop whose remaining rows are `x`
    COUNT = auto()
    INSERT = auto()
    DELETE = auto()
    DIFFERENCE = auto()
    MOMENT = auto()
    INDEXED = auto()
    CANDIDATES = auto()
    FIRST_ROW = auto()
    WRITTEN = auto()
    UNTOUCHED = auto()
    RECALL = auto()
    REMEMBER = auto()
    PATCH = auto()
    SEARCH = auto()
    PERMIT = auto()
    SEEN = auto()

    SETTLE = auto()
    MATCH = auto()
    CAPTURE = auto()
    ON_SCREEN = auto()
    USABLE = auto()
    FIELD = auto()
    SET_FIELD = auto()
    SETTING = auto()
    FORM_SETTING = auto()
    SUBMITTER = auto()
    TAKE_BAIT = auto()
    COMPLAIN = auto()
