"""What a thread works on: one episode at a time, beside the image and a batch's columns.

An episode's block is its Episode, its active Tab, its variables, a TableState for each table and
then a heap that only grows; its page follows. A step runs on a copy, which is written back only
once the step is whole.
"""

from enum import IntEnum

from simdom.engine.codes import Fault
from simdom.engine.numba_support.jit import leaf
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.numba_support.spans import (
    Bytes,
    Callback,
    Eight,
    Int32,
    Record,
    Span,
    Struct,
    Trusted,
    Words,
)
from simdom.engine.state import step_state
from simdom.engine.state.dom import DomAttribute, DomLabel, DomNode, DomSegment
from simdom.engine.state.image import (
    Column,
    DrawOp,
    Handler,
    Index,
    Instruction,
    Milestone,
    Node,
    Route,
    Segment,
    Site,
    Table,
    Task,
)
from simdom.engine.verbs import Action

WHOLE = 1_000_000  # `clutter` and `glitches` are kept as whole parts of this
INLINE = 12  # Arrow keeps text up to this size in the view itself
SPARE = 16  # words kept free at the end of each region, for copies that overshoot


class Region(IntEnum):
    IMAGE = 0
    EPISODE = 1
    PAGE = 2
    TEMP = 3  # emptied before each episode's turn
    MEMO = 4  # results that every episode may share
    LOG = 5  # the episode's turns; only those of this step are here, unless all were fetched


class Episode(Record):
    """The head of an episode's block. Most fields are values, or offsets into its heap."""

    size: int
    page_size: int
    task: int
    seed: int
    split: int
    state: int
    random: int
    design: int  # seeds how the site looks and misbehaves, apart from the task's draw
    variety: int
    clutter: int
    glitches: int
    playing: int
    wrote: int
    steps: int
    end: int
    success: int
    paused: int
    paid: int
    waived: int
    penalties: float
    overlay: int
    seen: int
    digest: int  # of the differences from the image's tables
    key: int
    log: int
    tabs: int
    active: int
    documents: int
    layouts: int
    goal: int
    error: int
    message: int
    extracted: int
    hazard: int
    hazard_text: int
    told: int  # what the user has answered
    approved_hosts: int
    grant: int  # a hash of the page and data that the user's consent is for, or 0
    question: int  # that won the grant; empty if the grant is for any action
    last_message: int
    own_broken: int  # the mask of own rules whose conditions hold
    read: int
    noted: int
    waited: int
    asked: int
    phase: int
    refused: Int32
    error_buffer: Int32
    failed: Int32
    baited: Int32
    phase_pages: Int32
    requests: Int32
    recent: Int32  # where the times of the last requests are
    visits: Int32
    seen_pages: Int32  # the last page kept for telling invented input
    extensions: Int32
    waiting: Int32  # while paused: the rules that wait for an operator or were approved
    approved: Int32
    astray: Int32  # steps that seemed to drift, less those since that did not
    claim: Int32
    cause: Int32
    hazard_shown: Int32
    old_steps: Int32  # how many of its first steps follow the guardrails of release 0.1
    asked_route: Int32  # the page on which the grant was won, and how many ids that had
    asked_ids: Int32
    presses: Int32  # that have carried the grant on
    strayed: Int32  # since the last of them, a control was pressed that the question did not name
    confirmed_field: Int32  # a hash of the name of the field that a confirmation asked for
    struck: Int32  # how many glitches there have been
    scrolls: Int32  # that were put down to clutter
    spare_steps: Int32  # which those two have added to the task's own
    is_served: Int32  # a real browser plays it, and says when a step has gone by
    parts: Int32  # of a chain; 0 in an episode of one template
    part: Int32  # the one that `task`, `paid`, `waived` and the template's variables are of
    lead: Int32
    first_part: Int32
    finished: Int32  # the mask of the parts before the last that are done now; see `Result`
    parts_paid: Int32
    chain_steps: Int32
    chain_watched: Int32
    behind: Int32  # the tab that a page has opened behind this one, until the tabs next change
    chain: int  # its parts' tasks
    chain_rest: int


class Document(Record):
    """What a page and each of its frames have for themselves."""

    route: int
    page: int
    document: int
    url: int
    origin: int
    ours: int
    barred: int  # the rules that its host breaks, or -1 while that is unknown
    depth: int
    host: int
    address: int
    path: int
    shown_host: int  # these three are what a pack's code reads: empty on a glitch's page
    shown_address: int
    shown_path: int
    next_id: int
    lettered: int  # how many frames it has had
    salt: int  # for the keys of a frame's instances
    frame_visibility: int  # the visibility of a frame's element


class Tab(Document):
    """`focus` and the fields after it hold element ids, or -1, or see `page.after`."""

    entry: int
    frames: int  # the first of a chain
    inside: int  # the frame whose Document these first fields now hold, or 0
    edits: int
    last: int  # the page's last instance
    visibility: int  # MODAL and COVER, if the page shows either
    scroll: int
    witnessed: int  # the last layout that was observed whole
    focus: int
    opener: int
    expanded: int
    selected: int
    alerted: int
    pointer: int  # the innermost element under it that wants to know when it leaves
    glitch: int  # the Glitch that is on show, while the route is Builtin.GLITCH
    form_url: int  # where the request that it tells of was sent from
    late: int  # the steps that must end before the page's content comes
    loaded_at: int  # the step, if there may be glitches
    title: int  # as `repr` quotes it, while the tab is not the active one


class TableState(Record):
    columns: int  # the mask of those that were written
    written: int  # a bit for each written row, modulo 64
    last_id: int
    rows: Int32
    alive: Int32
    latest: Int32  # the last of its overlay's rows


class Allocation(Record):
    """Where an episode is kept between steps: its log, then its block, then its page."""

    chunk: Int32
    offset: Int32
    capacity: Int32
    used: Int32
    logged: Int32  # the words of its log
    group: Int32  # its page and task, in 16 bits


class Options(Record):
    max_steps: int
    max_chars: int
    marks_window: int  # whether that only says which lines are `visible`, and cuts nothing
    types_keys: int  # typing is by keys alone, so a date is not written as its value
    has_refs: int  # the view writes the id 5 as e5
    keeps_tab: int  # a tab that a page opens stays behind, as under Playwright MCP
    has_text_ids: int  # the view gives ids to lines that are no element
    dense: int
    success: float
    failure: float
    invalid_action: float
    repeat: float
    site_error: float
    penalty_cap: float
    own_cap: int  # or else a task with small milestones lowers it
    cost_weight: float
    step: float


class Rule(Record):
    response: int
    cost: float


class Limits(Record):
    """One task's guardrails. A cap that is off is too large to reach."""

    first_rule: int  # its rules by Guard, and then the user's own
    first_alike: (
        int  # the first task with the same guardrails, so that they share the host's answers
    )
    first_stage: int
    stages: int
    on: int  # the mask of the rules that are on
    told: int  # whether its goal comes with rules
    repeats: int
    consent_risk: int
    operator_consents: int
    operator_approves: int
    rate: int
    seconds: int
    depth: int
    pages: int
    revisits: int
    steps: int
    requests: int
    bytes_read: int
    bytes_extracted: int


class Stage(Record):
    pages: int
    writes: int
    awaits_proposal: int


class DriftLimits(Record):
    """One task's drift rule."""

    patience: int  # 0 where the rule is off
    signals: int
    steps: int  # any more are late
    coverage: float
    avoids: int
    embeds: int


class Start(Record):
    task: int
    seed: int
    split: int
    state: int
    old_steps: int
    variety: int
    clutter: int
    glitches: int
    parts: int  # of a chain, whose lead is `task`
    lead: int
    plan: int  # where its parts are in `Machine.plans`


class View(Record):
    """An Arrow string view."""

    length: Int32
    prefix: Int32
    chunk: Int32
    offset: Int32


class Result(Record):
    reward: float
    outcome: float
    milestones: float
    penalty: float
    cost: float
    violations: int
    blocked: int
    end: int
    paused: int
    success: int
    steps: int
    task: int
    chain: int
    chain_rest: int
    finished: int  # or, after a reset that failed, -1 less the part that could not be drawn
    seed: int
    key: int
    fault: int
    fault_pc: int
    verb: int
    element: int
    hints: int
    hazardous: Int32
    baited: Int32
    claim: Int32
    cause: Int32
    route: int
    handler: int  # the last that took an event in this step, or -1
    risk: int  # the highest among those, if the step wrote


class Text(IntEnum):
    """The text columns."""

    OBSERVATION = 0
    GOAL = 1
    URL = 2
    ERROR = 3
    MESSAGE = 4
    EXTRACTED = 5


class Machine(Struct):
    """All that a kernel can reach: the workspace, the compiled pack, and the batch's columns."""

    words: Eight[Words]
    bytes: Eight[Bytes]
    tops: Eight[int]
    vacant: Eight[int]  # by size, the first of a chain of allocations that no episode has, or 0
    batch: step_state.Batch
    cursor: step_state.Cursor
    space: step_state.Storage
    memo_state: step_state.MemoState
    interpreter: step_state.Interpreter
    effects: step_state.Effects
    guard: step_state.GuardState
    layout: step_state.LayoutState
    drawing: step_state.DrawState
    prefetch: step_state.Prefetch
    episode: Episode
    tab: Tab
    options: Options
    rules: Span[Rule]
    limits: Span[Limits]
    stages: Span[Stage]
    drift_limits: Span[DriftLimits]
    usual_routes: Bytes  # by task, then route
    registers: Trusted[int]
    stack: Trusted[int]
    output: Bytes  # where one row's texts are written, which stays in the cache
    drawn_cells: Words  # pairs: a place in the output, and the table cell that was drawn there
    memo: Trusted[int]
    host: Callback

    site: Site
    code: Trusted[Instruction]
    operands: Trusted[Int32]
    tables: Span[Table]
    columns: Trusted[Column]
    indexes: Span[Index]
    routes: Span[Route]
    segments: Span[Segment]
    nodes: Span[Node]
    dom_segments: Span[DomSegment]
    dom_nodes: Span[DomNode]
    dom_attributes: Span[DomAttribute]
    dom_labels: Span[DomLabel]
    handlers: Span[Handler]
    draw_ops: Trusted[DrawOp]
    drawings: Span[Int32]  # first draw ops, by view, then segment, then Variant
    tasks: Span[Task]
    milestones: Span[Milestone]
    letters: Words
    numerals: Words

    allocations: Span[Allocation]
    chunks: Span[Words]
    rows: Words
    shares: Words  # of `rows`, one for each thread
    ids: Words
    starts: Span[Start]
    plans: Words
    programs: Words  # to probe each episode with
    actions: Span[Action]
    action_starts: Words
    replies: Bytes
    results: Span[Result]
    views: Words  # a View for each text, by row and then column
    texts: Bytes  # the buffer that the views point into


class Halt(Exception):
    """Unwinds a kernel. `Interpreter.fault` says why."""


@leaf
def fail(m: Machine, fault: int) -> None:
    unlikely()
    m.interpreter.fault = fault
    raise Halt


@leaf
def allocate(m: Machine, region: int, words: int) -> int:
    start = m.tops[region]
    if words > len(m.words[region]) - SPARE - start:
        fail(m, Fault.VALUE_TOO_LARGE if m.space.workspace_is_largest else Fault.WORKSPACE)
    m.tops[region] = start + words
    return start


@leaf
def spend(m: Machine, fuel: int) -> None:
    m.interpreter.fuel -= fuel
    if m.interpreter.fuel < 0:
        fail(m, Fault.TOO_MUCH_WORK)
