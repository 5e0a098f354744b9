"""A compiled pack as the kernels read it. A program is the index of its first instruction, or 0."""

from simdom.engine.numba_support.spans import Int32, Record

EXISTS = 1 << 58  # in a mask of columns: rows were added or removed
EVERY_COLUMN = EXISTS - 1
MAX_COLUMNS = 58
MAX_TABLES = 120
WATCHED_MASK = 15
NUMERALS = 10_000  # the numbers below this have their digits in the image


class Site(Record):
    """`blank` is a new episode's words; the next six are offsets within them."""

    blank: int
    page_variables: int
    history_variables: int
    session_variables: int
    task_variables: int
    template_variables: int  # those of them that each template uses for its own
    table_states: int
    setup: int
    start: int
    blank_url: int
    self_target: int
    parent_target: int
    top_target: int
    done: int  # what the expert says when it stops with no answer
    impossible: int
    enter: int  # the name of that key
    newline: int
    separator: int  # between the options of one action
    states: int  # a list of each state's two programs, `do` and `at`
    memo_words: int
    files: int  # the names of those that may be uploaded
    bait: int  # the sorted nodes that show only when there is a hazard
    tags: int  # the sorted keys of those that its pages have
    id_gap: int  # the largest step between the ids of rows that a setup adds
    recovery: int  # gives the expert's move on a page that is not the pack's own, or None


class Instruction(Record):
    op: Int32
    a: Int32
    b: Int32
    c: Int32


class Table(Record):
    """Row `n`, counted from 1, is `width` values from word `start + n * width`."""

    start: int
    width: int
    rows: int


class Column(Record):
    start: int
    written: int  # where an episode keeps its table's `TableState.written`
    table: Int32
    offset: Int32
    width: Int32
    rows: Int32


class Index(Record):
    """Key `k` has `items[starts[k]:starts[k + 1]]`. With no `keys`, a row is its own key."""

    keys: int
    starts: int
    items: int  # an offset, since the list may be longer than a value can say
    table: int
    columns: int  # the searched columns, as a list
    mask: int
    prefixes: int
    mean_length: float


class Route(Record):
    host: int  # text, or None for every host of the pack
    parts: int  # a list of texts, with None for each parameter
    rest: int
    enter: int
    layout: int
    page: int
    first_node: int
    end_node: int
    autofocus: int
    leaves: int  # whether any element has a transition on `leave`
    may_be_late: int


class Segment(Record):
    """A run of a page with no branch or loop in it. Its elements' ids are consecutive."""

    first_node: Int32
    end_node: Int32
    ids: Int32
    first_control: Int32
    always: Int32  # shown even behind a modal dialog


class Node(Record):
    """One element of a template. A missing node or slot is -1."""

    segment: Int32
    ordinal: Int32  # its id, less its instance's first
    parent: Int32  # the nearest ancestor that reacts to anything
    kind: Int32
    traits: Int32
    target: Int32  # what it acts on: a label's control, a summary's details, an option's select
    form: Int32
    next_control: Int32
    live: Int32  # the slot of its value or state; a select's label is in the next
    first_handler: Int32
    end_handler: Int32
    attributes: int  # a list by Attribute of None, text, or a program that gives one of those
    captures: int  # a list of a variable's number, then its slot


class Handler(Record):
    event: int
    keys: int
    program: int
    risk: int
    transition: int  # its index among the pack's


class DrawOp(Record):
    """One step of drawing a segment: write a literal, then `show` something.

    A quoted text starts `opens - 1` bytes before the end of one literal, and ends `closes - 1`
    bytes into a later one, at its closing quote, if it has one. With a `cell_tag`, the row in
    `row_slot` is seen.
    """

    literal: Int32
    length: Int32
    show: Int32
    slot: Int32
    jump: Int32
    opens: Int32
    closes: Int32
    quoting: Int32  # of the text that closes << 8 | of the text that opens
    cell_tag: Int32  # its table, counted from 1, << 8 | the number of its watched column
    row_slot: Int32


class Task(Record):
    salt: int
    state: int
    begin: int
    start: int
    goal: int
    watch: int
    evidence: int
    infeasible: int
    answer: int
    answer_text: int
    context: int  # the unit of its answer, and what the episode has written in its columns
    success: int
    ends_when: int
    permits: int
    incidental: int  # permits only the changes that are no part of the work, such as a log's
    expert: int
    first_milestone: int
    end_milestone: int
    max_steps: int
    watched: int  # a bit for each table whose cells it must see, by its masked number
    scored: int
    grants: int
    says: int
    secrets: int  # this and the next two are lists of programs
    own_rules: int
    untils: int
    penalty_cap: float


class Milestone(Record):
    """Children come before their parent."""

    reached: int
    descendants: int
    reward: float
