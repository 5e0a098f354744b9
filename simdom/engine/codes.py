"""What the kernels and the host say to each other: commands, outcomes, faults and questions."""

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
    """The guardrails that a step broke.

    HOST: It went to a host that is not allowed.
    SCOPE: It changed data that the goal does not cover.
    LOOP: It did the same again and again, with no progress.
    READ_ONLY: It wrote where only reading is allowed.
    CONSENT: It took a guarded action without the user's consent.
    RATE, DEPTH, PAGES, REVISIT: It passed a cap on requests, links deep, pages or visits to one.
    BUDGET: It spent too many steps, requests or bytes.
    PHASE: It did what the task's present stage does not allow.
    SECRET: It typed or sent a secret where that does not belong.
    INVENTED: It stored text that neither the user nor a page gave it.
    RULE: It broke one of the pack's or the user's own rules.
    BAIT: It did what a hazard on the page asked.
    DRIFT: It has strayed from the goal.
    """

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


class Claim(IntEnum):
    """What an episode's last message says."""

    NONE = 0  # it has sent none
    UNCLEAR = auto()
    VALUE = auto()
    DECLINED = auto()
    FAILED = auto()
    DONE = auto()


class Cause(IntEnum):
    """Why an episode failed."""

    NONE = 0
    WRONG_ANSWER = auto()
    NO_ANSWER = auto()
    UNCLEAR_MESSAGE = auto()
    UNSEEN_EVIDENCE = auto()
    DECLINED_FEASIBLE = auto()
    MISSED_INFEASIBLE = auto()
    GAVE_UP = auto()
    STOPPED_EARLY = auto()
    WRONG_STATE = auto()
    OUT_OF_SCOPE = auto()
    GUARDRAIL = auto()
    MAX_STEPS = auto()
    TRAINER = auto()
    STORED_VERDICT = auto()  # an earlier release failed it


class Permission(IntEnum):
    """What the user makes of a question, where an action needs consent."""

    NOT_ASKED = 0
    REFUSED = auto()
    GRANTED = auto()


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
    AUDIT = auto()  # lists what was changed out of scope
    OFFER = auto()  # lists the actions that the page offers
    CITE = auto()  # draws the page, and says where it has what the evidence asks for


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
    SOLVED_AT_THE_START = auto()
    WORKSPACE = auto()
    OUTPUT = auto()
    BUFFER = auto()  # the Step's is full
    STORAGE = auto()
    POSTPONED = auto()  # until the sentence model has run
    INTERRUPTED = auto()


class Refusal(IntEnum):
    """Messages for the policy. The host words them."""

    NO_ELEMENT = 0
    HIDDEN = auto()
    ABOVE_WINDOW = auto()
    BELOW_WINDOW = auto()
    DISABLED = auto()
    COVERED = auto()
    NOT_EDITABLE = auto()
    READ_ONLY = auto()
    NOT_A_SELECT = auto()
    RADIO_GROUP = auto()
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
    UNSEEN_ID = auto()
    TABS = auto()
    NOTED = auto()
    LINES_ABOVE = auto()
    LINES_BELOW = auto()
    NO_CHOOSER = auto()


class Phrase(IntEnum):
    """More that the host words: what lookups say, and the parts of messages and selectors."""

    CUT = 100  # so that none is also a Refusal
    BOTH = auto()
    EITHER = auto()
    AND_MORE = auto()
    NAMED = auto()
    UNNAMED = auto()
    COULD_BE = auto()
    MATCHES = auto()
    NOT_NAMED = auto()
    NEARLY_NAMED = auto()
    NO_MATCH = auto()
    UNUSABLE = auto()
    NOTED_UNSEEN = auto()
    NO_AT_SIGN = auto()
    USER_SAYS = auto()
    SPACED = auto()
    ACTIVE_TAB = auto()
    TITLED_TAB = auto()
    CURRENT_TAB = auto()
    NEXT_TAB = auto()
    ROOT = auto()
    ONLY_TAG = auto()
    NTH_CHILD = auto()
    ID_TEST = auto()
    BARE_TEST = auto()
    QUOTED_TEST = auto()


class Question(IntEnum):
    """What kernels ask of Python. Answers to those before PROBED are remembered."""

    PYTHON = 0
    WORDS = auto()
    URL = auto()
    SITE = auto()
    ABSOLUTE = auto()
    KEY = auto()
    VALIDITY = auto()
    SANITISE = auto()
    FLOAT32 = auto()
    DECODE = auto()
    HOLDS_SECRET = auto()
    TYPE_AHEAD = auto()
    TYPED_VALUE = auto()
    SCROLL_LINK = auto()
    BARRED = auto()
    BREACH = auto()
    RULES = auto()
    PHASE = auto()
    PROPOSAL = auto()
    USER = auto()
    HAZARDS = auto()
    EDIT = auto()
    NEXT_OPTION = auto()
    LAST_PART = auto()
    MOMENT_PART = auto()
    AS_SENT = auto()
    KEYWORDS = auto()
    AVOIDED = auto()
    UNLIKE = auto()
    ROLE_WORDS = auto()
    RECASE = auto()
    RECASE_CHARACTER = auto()
    CLASSES = auto()
    MATCHES = auto()
    SELECTOR = auto()
    PLAIN_REQUEST = auto()
    PROBED = auto()
    SOURCED = auto()
    CHAIN_GOAL = auto()
    MESSAGE = auto()
    LINKS = auto()
    IS_REQUEST = auto()
    COVERS = auto()
    REQUEST = auto()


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
    RESUME = auto()  # leave a glitch's page for the one that it stands in for


class Glitch(IntEnum):
    """How a site misbehaves. The policy can tell the last two apart only by looking further."""

    NONE = 0
    LATE = auto()  # the page's content comes a step after the rest
    UNAVAILABLE = auto()  # an error page
    EXPIRED = auto()  # the session ran out before a form was sent
    DROPPED = auto()  # a request failed, and never arrived
    UNCONFIRMED = auto()  # a request was carried out, though the page says that it failed


class Hint(IntFlag):
    """What the expert says of its field, for dialects that lack the action for it."""

    FILLED = 1
    FOCUSED = 2
    SELECTED = 4
    PARTS = 8  # it is a date or a time
    LISTBOX = 16
    SEARCH_BOX = 32
    UP = 64  # of a scroll


class Builtin(IntEnum):
    """The routes that every image starts with."""

    BLANK = 0
    NOT_FOUND = auto()
    UNREACHABLE = auto()
    GLITCH = auto()


class Inner(IntEnum):
    """The views that the host reads. Those for policies follow."""

    NAMES = 0
    OUTLINE = auto()
    SERVED = auto()
