"""The memory that the parser's kernels share."""

from enum import IntEnum

from simdom.engine.numba_support.spans import Bytes, Record, Span, Struct, Words
from simdom.engine.verbs import Action

MAX_REPLY_BYTES = 1_000_000  # a reply must be shorter
MAX_ARGUMENTS = 12
MAX_WRAPPERS = 2  # JSON objects around an action
MAX_QUOTES = 5  # pieces of a reply that a refusal shows
MAX_QUOTE_BYTES = 240
TAG_SLOTS = 251


class Dialect(IntEnum):
    AUTO = 0
    BROWSERGYM = 1
    WEBARENA = 2
    WEBSHOP = 3
    JSON = 4
    PLAYWRIGHT = 5


class Fault(IntEnum):
    """Why a reply is refused."""

    NONE = 0
    NOT_TEXT = 1
    TOO_LONG = 2
    CHARACTER = 3  # a NUL or a lone surrogate
    NO_ACTION = 4
    OPEN_REASONING = 5
    MENTIONED = 6
    AMBIGUOUS = 7
    TOO_MANY = 8
    UNKNOWN = 9
    SYNTAX = 10
    TORN = 11  # where its text ends is not known, so nothing after it can be trusted
    ESCAPE = 12
    ARGUMENTS = 13
    ELEMENT = 14
    BUTTON = 15
    FENCE = 16
    MARKUP = 17  # that may hold reasoning, or the text of an argument
    UNTYPED = 18  # WebArena has no key for a character


class ValueKind(IntEnum):
    STRING = 0
    NUMBER = 1
    FALSE = 2
    TRUE = 3
    NULL = 4
    STRINGS = 5  # with U+001F between them
    EMPTY_LIST = 6
    OTHER = 7


class Rank(IntEnum):
    """How clearly a reply marks something as its action."""

    NONE = 0
    MENTIONED = 1  # in a sentence: never run
    THOUGHT = 2  # think[...], which any other action displaces
    ALONE = 3  # alone on a line or in a fence
    ANNOUNCED = 4
    TAGGED = 5


class Lead(IntEnum):
    """What comes just before a place in the reply."""

    PROSE = 0
    LINE = 1
    FENCE = 2


class Signature(Record):
    """A form as one dialect reads it."""

    word: int
    syntaxes: int
    verb: int
    number: int
    first_parameter: int
    parameters: int
    required: int  # a bit for each parameter
    value: int  # the parameter that `value` stands for, or -1
    overload: int  # the next signature of this name, or -1


class Formal(Record):
    keyword: int
    slot: int


class Term(Record):
    """A word of the vocabulary."""

    start: int
    length: int
    target: int  # as a keyword, the way in which it gives an element
    signature: int  # the first of this name, or -1
    is_action: int  # in any dialect
    takes_list: int  # as a keyword


class Mark(Record):
    """One of `families.marks`. All but `role` and `pads` are texts, as `marks.spelling` takes."""

    role: int
    text: int
    name_end: int
    key: int
    value: int
    value_end: int
    end: int  # of a call, or of reasoning
    pads: int


class Phrase(Record):
    start: int
    length: int
    cue: int


class Argument(Record):
    keyword: int  # -1 if given by position
    kind: int
    start: int  # its decoded text, in Reader.text
    end: int


class Draft(Record):
    """The action being read."""

    syntax: int
    word: int
    arguments: int
    fault: int
    forgiving: int  # whether a string may hold a raw newline or a bare apostrophe
    forgiven: int
    tight: int  # no space before the first bracket


class Context(Record):
    """What surrounds the scanner's place."""

    depth: int  # of JSON wrappers
    lead: int
    prose_end: int  # where the last prose stopped, or 0 if an action or reasoning came later
    granted: int  # the rank that enclosing tags or a wrapper give
    tag_start: int
    fences: int
    chained: int  # the rank of the last action, while no prose has followed it
    near: int  # the same, while still on its line or in its fence or tags
    acted: int  # an action has been met that was more than mentioned
    start: int  # of what follows the reasoning
    call_end: int  # of the last call in a family's own syntax
    value_end: int  # the text that ends a raw value in such calls, or 0


class Verdict(Record):
    """The best-marked actions of a reply so far."""

    rank: int
    count: int
    fault: int
    word: int  # the name of the action at fault
    scattered: int  # prose lies between the actions
    mentions: int
    wrapped: int
    reasoned: int  # a reasoning block has closed
    quotes_start: int
    taken: int  # counts the actions that were more than mentioned, over all replies
    taken_before: int  # that count when this reply, or its last reasoning, began
    open_tag: int  # 1 + the slot of an unknown tag that comes first and is not closed, or 0
    has_unknown_token: int


class Refusal(Record):
    action: int
    fault: int
    word: int
    count: int
    quotes_start: int  # pieces of the reply in Reader.quotes, each ended by a NUL
    quotes_end: int


class Repeat(Record):
    """A reply that was read earlier in the batch, and the action that it gave."""

    start: int
    size: int
    action: int


class Tally(Record):
    """The size of the batch, and of the output so far."""

    replies: int
    joined_size: int  # of replies that have a NUL between them; -1 if they have offsets instead
    actions: int
    text: int
    refusals: int
    quotes: int


class Reader(Struct):
    dialect: int
    max_actions: int
    reads_refs: int  # `e5` is the id 5, and not one in a frame

    classes: Bytes
    spellings: Bytes
    buckets: Words
    terms: Span[Term]
    phrases: Span[Phrase]
    marks: Span[Mark]
    mark_starts: Bytes  # for each two bytes, whether a mark starts with them
    signatures: Span[Signature]
    formals: Span[Formal]

    replies: Bytes
    offsets: Words

    arguments: Span[Argument]
    draft: Draft
    action: Action
    contexts: Span[Context]
    verdict: Verdict
    tags: Words  # by slot, `Verdict.taken` when an unknown tag last opened

    repeats: Span[Repeat]  # by a hash; their number is a power of two

    tally: Tally
    actions: Span[Action]
    starts: Words
    text: Bytes
    refusals: Span[Refusal]
    quotes: Bytes
