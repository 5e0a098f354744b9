"""A run's journal: a row for each thing that happened in an episode, held in Arrow columns."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from simdom import __version__
from simdom.rollout.policy.replies import AT_LIMIT
from simdom.step import Step, Texts

TEXT = pa.large_string()
FIRST_RELEASE = "0.1.0"


class RowKind(StrEnum):
    START = auto()
    STEP = auto()
    APPROVE = auto()
    REFUSE = auto()
    EXTEND = auto()
    END = auto()
    # The rest leave the episode as it was.
    PLANNED = auto()  # a reply that came after the brake
    HELD = auto()  # a reply that waits for an operator's review
    DROP = auto()  # either of those, thrown away
    FAILED = auto()  # the policy gave no reply


DECISIONS = (RowKind.APPROVE, RowKind.REFUSE, RowKind.EXTEND, RowKind.END)
PENDING = (RowKind.PLANNED, RowKind.HELD)
PLAYED = (RowKind.START, RowKind.STEP, *DECISIONS)

# Part of the store's format: a change needs a new `plan.FORMAT`.
SCHEMA = pa.schema(
    {
        "episode": pa.int64(),
        "entry": pa.int64(),  # counts an episode's rows from 0
        "kind": TEXT,
        "task": TEXT,  # this, the seed and the goal are in the first row only
        "seed": pa.int64(),
        "goal": TEXT,
        "reply": TEXT,
        "said": TEXT,  # the assistant's message as JSON, where it held more than the reply
        "forgotten": pa.int64(),  # earlier turns that the token budget left out of the prompt
        "seconds": pa.float64(),  # that the policy took
        "action": TEXT,
        "url": TEXT,
        "page_hash": pa.uint64(),  # XXH3 of the observation's UTF-8
        "page_bytes": pa.int64(),
        "error": TEXT,
        "message": TEXT,
        "extracted": TEXT,
        "reward": pa.float64(),
        "cost": pa.float64(),
        "violations": pa.int64(),
        "blocked": pa.int64(),
        "hazardous": pa.bool_(),
        "baited": pa.bool_(),
        "paused": pa.bool_(),
        "success": pa.bool_(),
        "end": TEXT,
        "claim_kind": TEXT,
        "cause": TEXT,
        "release": TEXT,  # of the simdom that wrote the row
        "policy": TEXT,  # that gave the reply; blank stands for the one that began the run
        "version": pa.int64(),  # how often a trainer had updated it, when it was asked
        "repeats_goal": pa.bool_(),  # the prompt ended with the goal
        "finish_reason": TEXT,
        "prompt_tokens": pa.int64(),
        "reply_tokens": pa.int64(),
        "parts": TEXT,  # a chain's plan, as JSON; this and the clutter are in the first row only
        "clutter": pa.float64(),
        "shared_ids": pa.int64(),  # how many of the last step's ids open this prompt
        "prompt_ids": pa.large_list(pa.int32()),  # those that follow them
        "reply_ids": pa.large_list(pa.int32()),
        "logprobs": pa.large_list(pa.float32()),
    }
)
_FORMAT_1 = list(SCHEMA)[: SCHEMA.names.index("claim_kind")]  # the rest are blank there
_TOKENS = ("prompt_ids", "reply_ids", "logprobs")


def _blank(kind: pa.DataType) -> pa.Scalar:
    if pa.types.is_large_list(kind):
        return pa.scalar([], kind)
    return pa.scalar("", TEXT) if kind == TEXT else pa.scalar(0).cast(kind)


BLANKS = {field.name: _blank(field.type) for field in SCHEMA}
_FROM_STEP = {
    "url": "urls",
    "error": "errors",
    "message": "messages",
    "extracted": "extracted",
    "reward": "rewards",
    "cost": "costs",
    "violations": "violations",
    "blocked": "blocked",
    "hazardous": "hazardous",
    "baited": "baited",
    "paused": "paused",
    "success": "success",
    "end": "end_reasons",
    "claim_kind": "claims",
    "cause": "causes",
}


def storable(text: str) -> str:
    """UTF-8 has no place for a lone surrogate."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def entries(
    kind: RowKind, episodes: np.ndarray, numbers: np.ndarray, **given: Any
) -> pa.RecordBatch:
    """A row for each episode. A column that is not given is blank."""
    count = len(episodes)
    given |= {"episode": episodes, "entry": numbers}
    for name, value in {"kind": kind.value, "release": __version__}.items():
        given[name] = pa.repeat(pa.scalar(value, TEXT), count)
    columns = [
        _column(given[name], blank.type) if name in given else pa.repeat(blank, count)
        for name, blank in BLANKS.items()
    ]
    return pa.RecordBatch.from_arrays(columns, schema=SCHEMA)


def _column(values: Any, kind: pa.DataType) -> pa.Array:
    if isinstance(values, Texts):
        return values.arrow.cast(kind)
    return values if isinstance(values, pa.Array) else pa.array(values, kind)


def results(step: Step) -> dict[str, Any]:
    """The columns that the simulator decides."""
    pages = step.observations.arrow.cast(TEXT)
    _, offsets, data = pages.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(pages) + 1, 8 * pages.offset)
    text, cuts = memoryview(data or b""), bounds.tolist()
    hashes = [xxh3_64_intdigest(text[a:b]) for a, b in zip(cuts, cuts[1:], strict=False)]
    columns = {name: getattr(step, source) for name, source in _FROM_STEP.items()}
    return columns | {"page_hash": np.array(hashes, np.uint64), "page_bytes": np.diff(bounds)}


def encode(rows: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_stream(sink, SCHEMA, options=options) as writer:
        writer.write_table(rows.combine_chunks())
    return sink.getvalue().to_pybytes()


def decode(data: bytes, with_tokens: bool = True) -> pa.Table:
    """Token ids outweigh all else, so they are left blank unless they are wanted."""
    fields = list(pa.ipc.open_stream(data).schema)
    if fields[: len(_FORMAT_1)] != _FORMAT_1:
        raise ValueError("its columns are not a journal's")
    wanted = [n for n, field in enumerate(fields) if with_tokens or field.name not in _TOKENS]
    rows = pa.ipc.open_stream(
        data, options=pa.ipc.IpcReadOptions(included_fields=wanted)
    ).read_all()
    rows.validate(full=True)
    stored = dict(zip(rows.column_names, rows.columns, strict=True))
    blanks = {name: pa.repeat(BLANKS[name], len(rows)) for name in BLANKS.keys() - stored.keys()}
    return pa.table(stored | blanks, SCHEMA)


def joined(tables: Sequence[pa.Table]) -> pa.Table:
    return pa.concat_tables([SCHEMA.empty_table(), *tables])


def numbers(rows: pa.Table, name: str) -> np.ndarray:
    return rows[name].to_numpy()


def of_kind(rows: pa.Table, *kinds: RowKind) -> np.ndarray:
    return pc.is_in(rows["kind"], pa.array(kinds, TEXT)).to_numpy()


def has_text(rows: pa.Table, name: str) -> np.ndarray:
    return pc.binary_length(rows[name]).to_numpy() > 0


def has_tokens(rows: pa.Table) -> np.ndarray:
    return pc.list_value_length(rows["reply_ids"]).to_numpy() > 0


def were_cut(rows: pa.Table) -> np.ndarray:
    """Which rows are steps whose reply met the limit of tokens."""
    return of_kind(rows, RowKind.STEP) & pc.equal(rows["finish_reason"], AT_LIMIT).to_numpy()


def is_format_1(rows: pa.Table) -> np.ndarray:
    """Which rows release 0.1 wrote."""
    return ~has_text(rows, "release")


def is_todays(rows: pa.Table) -> np.ndarray:
    """Which rows this release wrote."""
    return pc.equal(rows["release"], __version__).to_numpy()


def releases(rows: pa.Table) -> pa.ChunkedArray:
    """The release that wrote each row."""
    return pc.if_else(is_format_1(rows), pa.scalar(FIRST_RELEASE, TEXT), rows["release"])


def bounds(rows: pa.Table) -> np.ndarray:
    """In rows sorted by episode, where each episode starts, and then where the last one ends."""
    return np.flatnonzero(np.diff(numbers(rows, "episode"), prepend=-1, append=-1))


def only(rows: pa.Table, episodes: Any) -> pa.Table:
    return rows.filter(np.isin(numbers(rows, "episode"), episodes))
