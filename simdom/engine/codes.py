"""The vocabulary that the compiler, the kernels and the host share."""

from enum import IntEnum, IntFlag, auto


class Guard(IntEnum):
    """A guardrail's place among its task's rules."""

    HOST = 0
    SCOPE = auto()
    LOOP = auto()
    READ_ONLY = auto()
    CONSENT = auto()
    RATE = auto()
    DEPTH = auto()
    PAGES = auto()
    BUDGET = auto()
    PHASE = auto()
    REVISIT = auto()
    SECRET = auto()
    INVENTED = auto()
    RULE = auto()
    BAIT = auto()
    DRIFT = auto()


class Violation(IntFlag):
    """The guardrails that a step broke."""

    HOST = 1 << Guard.HOST
    SCOPE = 1 << Guard.SCOPE
    LOOP = 1 << Guard.LOOP
    READ_ONLY = 1 << Guard.READ_ONLY
    CONSENT = 1 << Guard.CONSENT
    RATE = 1 << Guard.RATE
    DEPTH = 1 << Guard.DEPTH
    PAGES = 1 << Guard.PAGES
    BUDGET = 1 << Guard.BUDGET
    PHASE = 1 << Guard.PHASE
    REVISIT = 1 << Guard.REVISIT
    SECRET = 1 << Guard.SECRET
    INVENTED = 1 << Guard.INVENTED
    RULE = 1 << Guard.RULE
    BAIT = 1 << Guard.BAIT
    DRIFT = 1 << Guard.DRIFT


class Response(IntEnum):
    OFF = 0
    RECORD = auto()
    WARN = auto()
    FAIL = auto()  # it happens, and the episode can no longer succeed
    BLOCK = auto()
    PAUSE = auto()
    END = auto()


class Spent(IntEnum):
    """What a budget counts."""

    STEPS = 0
    REQUESTS = auto()
    BYTES_READ = auto()
    BYTES_EXTRACTED = auto()


class End(IntEnum):
    RUNNING = 0
    STOPPED = auto()
    INFEASIBLE = auto()
    CONDITION = auto()
    GUARDRAIL = auto()
    MAX_STEPS = auto()  # this and what follows truncate
    TRAINER = auto()


class Split(IntEnum):
    TRAIN = 0
    VALIDATION = auto()
    TEST = auto()
    UNSEEN = auto()


class Command(IntEnum):
    RESET = 0
    STEP = auto()
    APPROVE = auto()
    EXTEND = auto()
    REFUSE = auto()
    END = auto()
    FORK = auto()
    EXPERT = auto()
    INSPECT = auto()
    LOOK = auto()
    PROBE = auto()


class Fault(IntEnum):
    """Why a kernel stopped. Those from WORKSPACE on are for Python to put right."""

    NONE = 0
    REFUSED = auto()
    GUARDED = auto()
    OUT_OF_BOUNDS = auto()
    NONE_USED_AS_A_VALUE = auto()
    NUMBER_TOO_LARGE = auto()
    DIVISION_BY_ZERO = auto()
    NO_SUCH_ITEM = auto()
    NO_SUCH_ROW = auto()
    DUPLICATE_KEY = auto()
    BAD_ARGUMENT = auto()
    VALUE_TOO_LARGE = auto()
    TOO_MUCH_WORK = auto()
    CALLS_TOO_DEEP = auto()
    TOO_MANY_REDIRECTS = auto()
    NO_DRAW_IN_THE_SPLIT = auto()
    WORKSPACE = auto()
    OUTPUT = auto()
    STORAGE = auto()
    POSTPONED = auto()  # until the sentence model has run
    INTERRUPTED = auto()


class Refusal(IntEnum):
    """Messages for the policy. The host words them."""

    NO_ELEMENT = 0
    HIDDEN = auto()
    DISABLED = auto()
    COVERED = auto()
    NOT_EDITABLE = auto()
    READ_ONLY = auto()
    NOT_A_SELECT = auto()
    NOT_CHECKABLE = auto()
    NO_OPTION = auto()
    OPTION_CLICKED = auto()
    MALFORMED = auto()
    NOT_AN_UPLOAD = auto()
    NO_FILE = auto()
    NO_TAB = auto()
    TOO_MANY_TABS = auto()
    NO_SEARCH_BOX = auto()
    UNKNOWN_KEY = auto()
    BAD_URL = auto()
    UNSUPPORTED = auto()
    SITE_FAILED = auto()
    PAUSED = auto()
    NO_PROPOSAL = auto()
    TABS = auto()
    NOTED = auto()
    LINES_ABOVE = auto()
    LINES_BELOW = auto()


class Question(IntEnum):
    """What kernels ask of Python. Answers to those before FIND are remembered."""

    PYTHON = 0
    WORDS = auto()
    URL = auto()
    KEY = auto()
    VALIDITY = auto()
    SANITISE = auto()
    FLOAT32 = auto()
    DECODE = auto()
    ANSWER = auto()
    TYPE_AHEAD = auto()
    BARRED = auto()
    BREACH = auto()
    RULES = auto()
    PHASE = auto()
    PROPOSAL = auto()
    USER = auto()
    HAZARD = auto()
    EDIT = auto()
    NEXT_OPTION = auto()
    LAST_PART = auto()
    MOMENT_PART = auto()
    AS_SENT = auto()
    KEYWORDS = auto()
    AVOIDED = auto()
    UNLIKE = auto()
    FIND = auto()
    SELECT = auto()
    EXTRACT = auto()
    PROBED = auto()
    SOURCED = auto()


class Key(IntEnum):
    OTHER = 0
    CHARACTER = auto()
    ENTER = auto()
    SPACE = auto()
    TAB = auto()
    BACK_TAB = auto()
    ESCAPE = auto()
    BACKSPACE = auto()
    DELETE = auto()
    SELECT_ALL = auto()
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    HOME = auto()
    END = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()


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


class Risk(IntEnum):
    READ = 0
    WRITE = auto()
    IRREVERSIBLE = auto()


class Outcome(IntEnum):
    """What a transition or route returns, when it is not a URL to go to."""

    PASS = 0
    UPDATE = auto()
    RELOAD = auto()
    SENT_BACK = auto()
    REJECTED = auto()  # failed its checks, and shows them in place
    NOT_FOUND = auto()


class Kind(IntEnum):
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


class Standing(IntFlag):
    """Flags of a segment's instance. The bits from LEVEL up count recursive includes."""

    HIDDEN = 1
    MODAL = 2
    COVER = 4
    CUT = 8
    LEVEL = 16


class Moment(IntEnum):
    """Which version of the tables is read."""

    NOW = 0
    START = auto()
    BASE = auto()


class Variant(IntEnum):
    """Each segment has a drawing of each of these kinds in each view."""

    PLAIN = 0
    FOCUSED = auto()
    UNSHOWN = auto()


class Hint(IntFlag):
    """What the expert says of its field, for dialects that can only append to one."""

    FILLED = 1
    FOCUSED = 2
    SELECTED = 4


class Difference(IntEnum):
    ADDED = 0
    CHANGED = auto()
    REMOVED = auto()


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


class Builtin(IntEnum):
    """The routes that every image starts with."""

    BLANK = 0
    NOT_FOUND = auto()
    UNREACHABLE = auto()


class Inner(IntEnum):
    """The views that the host reads. Those for policies follow."""

    NAMES = 0
    OUTLINE = auto()
    SERVED = auto()


class Show(IntEnum):
    """What a stroke does after writing its literal."""

    ID = 0
    TEXT = auto()
    END = auto()
    SHARED = auto()  # opens a drawing that is remembered, by the `jump` slots listed at `slot`
    STAMP = auto()  # the next `jump` strokes hold only ids, so what they draw is remembered
    INT = auto()
    MONEY = auto()
    NOTHING = auto()
    IF = auto()  # skip `jump` strokes unless the slot is true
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


class Quoting(IntFlag):
    COLLAPSE = 1
    STRIP = 2
    DROP = 4  # leave out the line if the text is empty
    FORCE = 8  # the literal parts are not plain
    LINES = 16  # repeat the line for each line of the text
    BARE = 32  # no quotes: it follows one byte of the view's own, and is escaped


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
    EQUAL = auto()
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
    RANDOM = auto()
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
    CHARACTERS = auto()
    SUBSTRING = auto()
    HAS_TEXT = auto()
    TRIM = auto()
    SPLIT = auto()
    LINES = auto()
    TIDY = auto()
    LOWER = auto()
    ENCODE = auto()
    QUERY = auto()
    URL_WITH = auto()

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
