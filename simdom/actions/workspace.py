"""The arrays that one run of the parser's kernels reads and fills."""

import numpy as np

from simdom.actions.packing import Parsed
from simdom.actions.parser_memory import (
    MAX_ARGUMENTS,
    MAX_REPLY_BYTES,
    MAX_WRAPPERS,
    TAG_SLOTS,
    Argument,
    Context,
    Dialect,
    Draft,
    Fault,
    Reader,
    Refusal,
    Repeat,
    Tally,
    Verdict,
)
from simdom.actions.refusals import refusal
from simdom.actions.scanner import read_replies
from simdom.actions.vocabulary import tables
from simdom.engine.verbs import Action

_REPEATS = 512
_SHORTEST_ACTION = len("stop")
_REPLIES, _JOINED_SIZE, _ACTIONS, _TEXT, _REFUSALS, _QUOTES = (
    Tally.fields[name][1] // 8
    for name in ("replies", "joined_size", "actions", "text", "refusals", "quotes")
)


class Workspace:
    """Room for the worst that `replies` can give. Pages that are never written cost nothing."""

    def __init__(
        self, dialect: str, max_actions: int, replies: np.ndarray, offsets: np.ndarray, refs: bool
    ) -> None:
        count = len(offsets) - 1
        size = min(len(replies), count * MAX_REPLY_BYTES)
        actions = min(count * max_actions, count + size // _SHORTEST_ACTION)
        tally = np.zeros(Tally.words, np.int64)
        self.dialect, self.max_actions = dialect, max_actions
        self.replies, self.offsets, self.tally = replies.data, offsets, tally.data
        self.actions = np.empty((actions, Action.words), np.int64)  # quicker to copy than records
        self.starts = np.zeros(count + 1, np.int64)
        self.text = np.empty(
            (size + count) * (MAX_WRAPPERS + 2), np.uint8
        )  # decoded again in each wrapper
        self.refusals = np.empty(count, Refusal.dtype)
        self.quotes = np.empty(2 * size + count, np.uint8)
        self.reader = Reader(
            dialect=Dialect[dialect.upper()],
            max_actions=max_actions,
            reads_refs=refs,
            **tables(dialect),
            replies=replies,
            offsets=offsets,
            arguments=np.zeros(MAX_ARGUMENTS, Argument.dtype),
            draft=np.zeros(1, Draft.dtype),
            action=np.zeros(1, Action.dtype),
            contexts=np.zeros(MAX_WRAPPERS + 1, Context.dtype),
            verdict=np.zeros(1, Verdict.dtype),
            tags=np.zeros(TAG_SLOTS, np.int64),
            repeats=np.zeros(_REPEATS, Repeat.dtype),
            tally=tally,
            actions=self.actions,
            starts=self.starts,
            text=self.text,
            refusals=self.refusals,
            quotes=self.quotes,
        )

    def read(self, count: int, joined_size: int) -> bool:
        """Run the kernels. False means that joined replies hold a NUL of their own."""
        self.tally[_REPLIES], self.tally[_JOINED_SIZE] = count, joined_size
        return bool(read_replies(self.reader))

    def has_refusals(self) -> bool:
        return self.tally[_REFUSALS] > 0

    def has_verb(self, verb: int) -> bool:
        return verb in self.actions[: self.tally[_ACTIONS], 0].tolist()

    def uncut(self) -> Parsed:
        """The arrays themselves, which hold each result that has no refusals."""
        return Parsed(np.frombuffer(self.actions, Action.dtype), self.starts, self.text)

    def collect(self, faults: dict[int, Fault], copy: bool) -> Parsed:
        """The result, with its refusals put into words. `faults` overrules theirs, by reply."""
        tally = self.tally
        rows, starts = self.actions[: tally[_ACTIONS]], self.starts[: tally[_REPLIES] + 1]
        if copy:
            rows, starts = rows.copy(), starts.copy()
        actions, text = np.frombuffer(rows, Action.dtype), self.text[: tally[_TEXT]]
        if not self.has_refusals():
            return Parsed(actions, starts, text.copy())
        refusals = self.refusals[: tally[_REFUSALS]]
        known = {int(starts[reply]): fault for reply, fault in faults.items()}
        quotes = self.quotes[: tally[_QUOTES]].tobytes()
        worded, bounds = bytearray(text.data), [len(text)]
        for action, fault, word, count, start, end in refusals.tolist():
            fault = known.get(action, fault)
            worded += refusal(self.dialect, self.max_actions, fault, word, count, quotes[start:end])
            bounds.append(len(worded))
        actions["text_start"][refusals["action"]] = bounds[:-1]
        actions["text_end"][refusals["action"]] = bounds[1:]
        return Parsed(actions, starts, np.frombuffer(worded, np.uint8))
