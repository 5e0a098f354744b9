"""A run as files: its episodes, chats to train on, or its log."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from simdom.rollout import log
from simdom.rollout.policy.chat import assistant
from simdom.rollout.replaying import AT_ONCE, Replayer
from simdom.rollout.rerun import split
from simdom.rollout.stores import journal, outcomes
from simdom.rollout.stores.opening import open_store
from simdom.rollout.stores.store import Address, Store

FORMATS = ("jsonl", "parquet", "chat", "chat-steps", "log")
_ABOUT = ("episode", "task", "seed", "success", "reward", "pack_version", "judged_by")
_SQLITE = b"SQLite format 3\0"


@contextmanager
def replacing(output: Address) -> Iterator[Path]:
    """A file to write, which takes the output's place only once it is whole."""
    path = Path(output).expanduser()
    if path.exists() and not path.is_file():  # a pipe, or a device
        yield path
        return
    if path.exists():
        with path.open("rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE:
                raise ValueError(f"{path} is a database, and would be lost; name another file")
    path = path.resolve()
    path.parent.stat()
    partial = path.with_name(f"{path.name}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _chats(store: Store, windows: Iterable[pa.Table], by_step: bool) -> Iterator[dict[str, Any]]:
    """By step, a prompt is what the policy was shown. Whole, a chat has every turn and page."""
    plan, replayer = store.plan, Replayer(store.plan, store.packs())
    everything = plan.prompt.model_copy(update={"turns": None, "pages": 1 << 62})
    chat = plan.chat(replayer.sim, None if by_step else everything)
    tools = {"tools": chat.tools} if chat.tools else {}
    for part in (part for rows in windows for part in split(rows, AT_ONCE)):
        turns = defaultdict(list)
        for replayed in replayer.steps(part):
            answers = replayed.answers
            if answers is not None:
                columns = replayed.rows.select(["reply", "said", "forgotten"]).to_pylist()
                for slot, row in zip(answers.slots.tolist(), columns, strict=True):
                    turns[chat.turns[slot].episode].append((chat.turns[slot], row))
            chat.follow(replayed.seen, replayed.episodes, answers)
        for about in outcomes.outcomes(part, plan).select(_ABOUT).to_pylist():
            for turn, row in turns[about["episode"]][0 if by_step else -1 :]:
                prompt = chat.messages(turn, row["forgotten"] if by_step else 0, not by_step)
                last = [assistant(row["reply"], row["said"])]
                if by_step:
                    yield about | {"step": turn.step, "prompt": prompt, "completion": last} | tools
                else:
                    yield about | {"messages": prompt + last} | tools


def _clean(store: Store) -> Iterator[pa.Table]:
    for rows in store.windows():
        table = outcomes.outcomes(rows, store.plan)
        if len(kept := journal.only(rows, table["episode"].to_numpy()[outcomes.is_clean(table)])):
            yield kept


def _records(store: Store, windows: Iterable[pa.Table], format: str) -> Iterator[dict[str, Any]]:
    if format in ("chat", "chat-steps"):
        yield from _chats(store, windows, format == "chat-steps")
    elif format == "log":
        yield store.plan.model_dump(mode="json", exclude_unset=True)
        yield from (line for rows in windows for line in log.lines(store.plan, rows))
    else:
        for rows in windows:
            for batch in outcomes.outcomes(rows, store.plan).to_batches(1024):
                yield from batch.to_pylist()


def export(
    store: Address, output: Address, format: str | None = None, clean: bool | None = None
) -> int:
    """Write a run in episode order, and give the number of lines or rows.

    The format is `parquet` for that suffix, and else `jsonl`, unless it is named. `clean` keeps
    only successes with no violation; it is the default for the two chat formats.
    """
    is_parquet = Path(output).suffix == ".parquet"
    format = format or ("parquet" if is_parquet else "jsonl")
    if format not in FORMATS:
        raise ValueError(f"there is no format {format!r}; choose one of {', '.join(FORMATS)}")
    if is_parquet and format != "parquet":
        raise ValueError(f"the {format} format is JSON Lines, so name a .jsonl file for it")
    count, clean = 0, format.startswith("chat") if clean is None else clean
    with open_store(store) as opened, replacing(output) as path:
        plan, windows = opened.plan, _clean(opened) if clean else opened.windows()
        if format == "parquet":
            with pq.ParquetWriter(path, outcomes.SCHEMA, compression="zstd") as writer:
                for table in (outcomes.outcomes(rows, plan) for rows in windows):
                    writer.write_table(table)
                    count += len(table)
        else:
            with path.open("w", encoding="ascii", newline="\n") as file:
                for record in _records(opened, windows, format):
                    print(json.dumps(record), file=file)
                    count += 1
    return count
