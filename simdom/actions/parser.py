"""The parser as Python sees it: replies in, arrays out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from simdom.actions.acts import Parsed
from simdom.actions.forms import check_dialect
from simdom.actions.layout import (
    MAX_ARGUMENTS,
    MAX_REPLY_BYTES,
    MAX_WRAPPERS,
    Argument,
    Context,
    Dialect,
    Draft,
    Fault,
    Reader,
    Refusal,
    Tally,
    Verdict,
)
from simdom.actions.refusals import refusal
from simdom.actions.scanner import read_replies
from simdom.actions.vocabulary import tables
from simdom.engine.verbs import Action

# Batches up to this size are copied into a kept workspace, which is quicker than making one.
SMALL_REPLIES, SMALL_BYTES = 256, 1 << 16
_SHORTEST_ACTION = len("stop")
_NO_OFFSETS = np.empty(0, np.int64)
_TALLY = {name: offset // 8 for name, (_, offset) in Tally.fields.items()}


class _Workspace:
    """A Reader with room for the worst that so many replies and bytes can give."""

    def __init__(self, parser: "Parser", count: int, replies: np.ndarray, offsets: np.ndarray):
        size = int(offsets[-1] - offsets[0]) if len(offsets) else len(replies)
        size = min(size, count * MAX_REPLY_BYTES)
        actions = min(count * parser.max_actions, count + size // _SHORTEST_ACTION)
        tally = np.zeros(Tally.words, np.int64)
        self.tally, self.replies = tally.data, replies.data
        self.actions = np.empty((actions, Action.words), np.int64)
        self.starts = np.zeros(count + 1, np.int64)
        self.text = np.empty(size * (MAX_WRAPPERS + 2), np.uint8)
        self.refusals = np.empty(count, Refusal.dtype)
        self.quotes = np.empty(size * 8 + count, np.uint8)
        self.reader = Reader(
            dialect=Dialect[parser.dialect.upper()],
            max_actions=parser.max_actions,
            **tables(parser.dialect),
            replies=replies,
            offsets=offsets,
            arguments=np.zeros(MAX_ARGUMENTS, Argument.dtype),
            draft=np.zeros(1, Draft.dtype),
            action=np.zeros(1, Action.dtype),
            contexts=np.zeros(MAX_WRAPPERS + 1, Context.dtype),
            verdict=np.zeros(1, Verdict.dtype),
            tally=tally,
            actions=self.actions,
            starts=self.starts,
            text=self.text,
            refusals=self.refusals,
            quotes=self.quotes,
        )

    def read(self, count: int, size: int) -> bool:
        self.tally[_TALLY["replies"]], self.tally[_TALLY["size"]] = count, size
        return bool(read_replies(self.reader))


class Parser:
    """Reads raw model replies in one dialect. Several threads may use one parser at once."""

    def __init__(self, dialect: str = "auto", max_actions: int = 1) -> None:
        check_dialect(dialect)
        if not isinstance(max_actions, int) or max_actions < 1:
            raise ValueError(f"max_actions must be a whole number from 1 up, not {max_actions!r}")
        self.dialect, self.max_actions = dialect, min(max_actions, MAX_REPLY_BYTES)
        self._idle: list[_Workspace] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Parser, (self.dialect, self.max_actions)

    def parse(self, replies: Sequence[object] | pa.Array) -> Parsed:
        """The actions of each reply. One that cannot be read gives a single REFUSED action.

        Replies may also be an Arrow string array, or a sequence that has one as `.arrow`.
        """
        if not isinstance(replies, list):
            if isinstance(replies, str | bytes):
                raise TypeError("give a sequence of replies, not a single reply")
            column = getattr(replies, "arrow", replies)
            if isinstance(column, pa.Array | pa.ChunkedArray):
                return self._parse_arrow(column)
            replies = list(replies)
        try:
            fits = max(map(str.__len__, replies)) < MAX_REPLY_BYTES
            joined = "\0".join(replies).encode() if fits else None
        except (TypeError, ValueError):
            joined = None
        parsed = None if joined is None else self._parse_joined(joined, len(replies), {})
        return self._parse_each(replies) if parsed is None else parsed

    def _parse_each(self, replies: Sequence[object]) -> Parsed:
        """The slow way, for a batch that holds something that the kernel must not see."""
        encoded = [_encode(reply) for reply in replies]
        faults = {i: reply for i, reply in enumerate(encoded) if isinstance(reply, Fault)}
        joined = b"\0".join(b"" if isinstance(reply, Fault) else reply for reply in encoded)
        parsed = self._parse_joined(joined, len(replies), faults)
        assert parsed is not None
        return parsed

    def _parse_joined(self, joined: bytes, count: int, faults: dict[int, Fault]) -> Parsed | None:
        """None means that a reply holds a NUL of its own."""
        size = len(joined)
        if count > SMALL_REPLIES or size > SMALL_BYTES:
            space = _Workspace(self, count, np.frombuffer(joined, np.uint8), _NO_OFFSETS)
            return self._collect(space, count, faults, False) if space.read(count, size) else None
        try:
            space = self._idle.pop()
        except IndexError:
            space = _Workspace(self, SMALL_REPLIES, np.empty(SMALL_BYTES, np.uint8), _NO_OFFSETS)
        space.replies[:size] = joined
        parsed = self._collect(space, count, faults, True) if space.read(count, size) else None
        self._idle.append(space)
        return parsed

    def _parse_arrow(self, column: pa.Array | pa.ChunkedArray) -> Parsed:
        if isinstance(column, pa.ChunkedArray):
            column = column.combine_chunks()
        if column.type not in (pa.string(), pa.large_string()) or column.null_count:
            return self._parse_each(column.to_pylist())
        try:
            column.validate(full=True)
        except pa.ArrowInvalid:
            raw = column.cast(pa.large_binary()).to_pylist()
            return self._parse_each([reply.decode(errors="surrogateescape") for reply in raw])
        count = len(column)
        if not count:
            return self._parse_each([])
        _, offsets, data = column.buffers()
        width = np.dtype(np.int32 if column.type == pa.string() else np.int64)
        bounds = np.frombuffer(offsets, width, count + 1, column.offset * width.itemsize)
        replies = np.frombuffer(data or b"", np.uint8)
        space = _Workspace(self, count, replies, bounds.astype(np.int64, copy=False))
        space.read(count, len(replies))
        return self._collect(space, count, {}, False)

    def _collect(
        self, space: _Workspace, count: int, faults: dict[int, Fault], kept: bool
    ) -> Parsed:
        tally = space.tally
        rows, starts = space.actions[: tally[_TALLY["actions"]]], space.starts[: count + 1]
        if kept:
            rows, starts = rows.copy(), starts.copy()
        actions = np.frombuffer(rows, Action.dtype)
        text = space.text[: tally[_TALLY["text"]]]
        if not tally[_TALLY["refusals"]]:
            return Parsed(actions, starts, text.copy())
        refusals = space.refusals[: tally[_TALLY["refusals"]]]
        known = {int(starts[index]): fault for index, fault in faults.items()}
        quotes = space.quotes[: tally[_TALLY["quotes"]]].tobytes()
        messages = [
            refusal(
                self.dialect, self.max_actions, known.get(action, fault), word, found, quotes[a:b]
            ).encode()
            for action, fault, word, found, a, b in refusals.tolist()
        ]
        bounds = np.cumsum([len(text), *map(len, messages)])
        actions["text_start"][refusals["action"]] = bounds[:-1]
        actions["text_end"][refusals["action"]] = bounds[1:]
        worded = np.frombuffer(b"".join(messages), np.uint8)
        return Parsed(actions, starts, np.concatenate([text, worded]))


def _encode(reply: object) -> bytes | Fault:
    if not issubclass(type(reply), str):
        return Fault.NOT_TEXT
    text: Any = reply  # perhaps of a subclass, whose own methods are not to be trusted
    if str.__len__(text) >= MAX_REPLY_BYTES:
        return Fault.TOO_LONG
    try:
        encoded = str.encode(text)
    except UnicodeEncodeError:
        return Fault.CHARACTER
    return Fault.CHARACTER if b"\0" in encoded else encoded
