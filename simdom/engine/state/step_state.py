"""What a thread knows of the batch and the step under way. None of it is kept with an episode.

Each record belongs to one part of the engine, and is a field of `Machine`.
"""

from simdom.engine.numba_support.spans import Inline


class Batch(Inline):
    """The command, and how far through its rows the thread is."""

    command: int
    row: int  # an index into `Machine.rows`
    end_row: int  # of those that the thread has claimed
    served: int
    share: int  # the one of `Machine.shares` that it claims rows from
    shares_left: int
    source: int  # the episode that FORK copies; the part for PROBE; those EXPERT leaves out
    view_number: int


class Cursor(Inline):
    """Places in the row's output, and in the Step's buffer that it goes to, in bytes."""

    buffer: int  # its number among the Step's buffers
    filled: int  # how much of it earlier rows have taken
    start: int  # of this row's observation
    end: int
    top: int  # where this row's next text goes


class Storage(Inline):
    """Where the next allocation for an episode is cut, and what is known of the last fetched."""

    episode: int  # the slot that was fetched
    log_start: int  # the first word of its log that is in the workspace
    chunk: int
    offset: int
    wanted: int  # the words of the allocation that did not fit
    vacant_words: int  # of all the allocations that this thread has given up, and not used again
    workspace_is_largest: int  # the host will not grow it again


class MemoState(Inline):
    """The memo's count and secret keys, and what a callback gave."""

    entries: int
    seed: int
    multiplier: int
    host_answer: int


class Interpreter(Inline):
    """The running program, and why it stopped."""

    fault: int
    pc: int
    refusal: int  # the text for the policy, after Fault.REFUSED or Fault.GUARDED
    fuel: int  # the work that this step may still do
    depth: int  # of the call stack, in words
    moment: int  # the Moment at which tables are read
    choices: int  # how many the last chance was drawn among
    resume: int  # where a program goes on after a fault, or 0


class Effects(Inline):
    """What the step's actions have done so far."""

    wrote: int  # whether a table changed
    writes: int  # counts every write, so that a caller can tell whether its callee made one
    complained: int  # whether the site or the browser rejected the input
    requested: int  # whether this action has been counted as a request
    sent: int  # the form data on its way
    ending: int  # the End that the policy or a rule has asked for, or 0
    last_message: int
    event_taken: int  # whether a transition handled the last event
    pressed: int  # the id of the control that the action has pressed, or -1
    reply_lost: int  # whether the page that a write leads to is to say that it failed


class GuardState(Inline):
    """What the guardrails have found in this step. Sets of rules are masks of Violation."""

    violations: int
    blocked: int
    cost: float
    response: int  # of the rule that stopped the step
    approved: int  # the rules that an operator has waived for it
    confirming: int  # the action carries the user's consent on
    question: int  # what the expert should ask before the action that it has rehearsed
    permits: int  # what the task may change, while its scope is being checked


class LayoutState(Inline):
    """The page that is being laid out."""

    previous: int  # while a page is updated in place: its old instances, and the map to them
    previous_map: int
    former_frames: int
    is_embedding: int  # a frame is loading of the page's own accord
    reframed: int  # a frame has a new document


class DrawState(Inline):
    """The page that is being drawn."""

    noted: int  # the words of `Machine.drawn_cells` that are in use
    focus: int  # as the document that is being drawn sees it
    watched: int  # the mask of tables whose cells count as evidence when they are seen
    indent: int
    quoted: int  # where the text in quotes starts
    gap: int  # see drawing/spacing.py
    more_below: int  # whether evidence lies below the window
    sightings: int  # counts the tests of `seen` that hold, for the expert


class Prefetch(Inline):
    """The addresses of the next episode's block that are yet to be asked for."""

    start: int
    end: int
