"""A journal folded into a row an episode. It holds no timing, so equal runs give equal rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simdom.rollout.rerun import BY_MESSAGE
from simdom.rollout.stores import journal
from simdom.rollout.stores.journal import TEXT, RowKind
from simdom.rollout.stores.plan import Plan
from simdom.rollout.stores.progress import PAUSED

FINISHED = "finished"
_HOST = r"^\w+://(?P<host>[^/?#]*)"
TEXTS = pa.large_list(TEXT)
SCHEMA = pa.schema(
    {
        "episode": pa.int64(),
        "group": pa.int64(),
        "task": TEXT,
        "seed": pa.int64(),
        "goal": TEXT,
        "status": TEXT,
        "success": pa.bool_(),
        "claim": TEXT,
        "end_reason": TEXT,
        "failure": TEXT,
        "reward": pa.float64(),
        "cost": pa.float64(),
        "steps": pa.int64(),
        "violations": TEXTS,
        "blocked": TEXTS,
        "hazardous": pa.bool_(),
        "baited": pa.bool_(),
        "bytes_read": pa.int64(),
        "hosts": TEXTS,
        "replies": TEXTS,
        "actions": TEXTS,
        "urls": TEXTS,
        "rewards": pa.large_list(pa.float64()),
        "decisions": TEXTS,
        "extracted": TEXTS,
        "claim_kind": TEXT,
        "cause": TEXT,
        "pack_version": pa.int64(),
        "judged_by": TEXT,
        "policies": TEXTS,
        "cut_replies": pa.int64(),
        "prompt_tokens": pa.int64(),
        "reply_tokens": pa.int64(),
        "finish_reasons": TEXTS,
        "versions": pa.large_list(pa.int64()),
        "clutter": pa.float64(),
    }
)


class Folder:
    """Reduces a column of sorted rows to a value, or a list, for each episode."""

    def __init__(self, rows: pa.Table) -> None:
        self.rows, self.bounds = rows, journal.bounds(rows)
        self.firsts, self.lasts = self.bounds[:-1], self.bounds[1:] - 1

    def reduced(self, how: np.ufunc, name: str, mask: np.ndarray | bool = True) -> np.ndarray:
        return how.reduceat(journal.numbers(self.rows, name) * mask, self.firsts)

    def lists(self, values: pa.Array, mask: np.ndarray) -> pa.Array:
        """`values` has an item for each row in the mask."""
        return pa.LargeListArray.from_arrays(np.append(0, mask.cumsum())[self.bounds], values)

    def listed(self, name: str, mask: np.ndarray) -> pa.Array:
        return self.lists(self.rows[name].filter(mask).combine_chunks(), mask)

    def hosts(self) -> pa.Array:
        found = pc.extract_regex(self.rows["url"].combine_chunks(), _HOST)
        names = pc.struct_field(found, "host").fill_null("")
        codes = names.dictionary_encode().indices.to_numpy()
        owners = np.repeat(self.firsts, np.diff(self.bounds))
        is_first = np.zeros(len(codes), bool)
        is_first[np.unique(owners * len(codes) + codes, return_index=True)[1]] = True
        is_first &= pc.binary_length(names).to_numpy() > 0
        return self.lists(names.filter(is_first), is_first)


def _named(masks: np.ndarray, names: Callable[[int], list[str]]) -> pa.Array:
    distinct, places = np.unique(masks, return_inverse=True)
    return pa.array(map(names, distinct.tolist()), TEXTS).take(places)


def _where(mask: Any, values: Any) -> Any:
    return pc.if_else(mask, values, pa.scalar(None, values.type))


def _versions(tasks: pa.ChunkedArray, plan: Plan) -> pa.Array:
    coded = tasks.combine_chunks().dictionary_encode()
    packs = (task.rpartition("/")[0] for task in coded.dictionary.to_pylist())
    return pa.array(map(plan.version_of, packs), pa.int64()).take(coded.indices)


def outcomes(rows: pa.Table, plan: Plan) -> pa.Table:
    """`success` is the verifier's, and null until the end. `claim` is the policy's last word."""
    fold, is_step = Folder(rows), journal.of_kind(rows, RowKind.STEP)
    first, last = rows.take(fold.firsts), rows.take(fold.lasts)
    ended, episodes = journal.has_text(last, "end"), journal.numbers(first, "episode")
    is_aside = journal.of_kind(last, RowKind.PLANNED, RowKind.HELD, RowKind.FAILED)
    states = [FINISHED, PAUSED, last["kind"].to_numpy()]
    status = np.select([ended, journal.numbers(last, "paused"), is_aside], states, "unfinished")
    was_made = ~journal.numbers(rows, "paused")  # a pausing rule is broken only if it is refused
    rewards, steps = journal.numbers(rows, "reward"), np.flatnonzero(is_step)
    last_step = np.maximum.reduceat(np.arange(len(rows)) * is_step, fold.firsts)
    is_claim = pc.is_in(last["end"], pa.array(BY_MESSAGE, TEXT))
    first_policy = pa.scalar(plan.policy["name"], TEXT)
    policies = pc.if_else(journal.has_text(rows, "policy"), rows["policy"], first_policy)
    # Rows that change nothing must not change the order of a sum, or its last bit.
    played = Folder(rows.filter(journal.of_kind(rows, *journal.PLAYED)))
    columns = {
        "episode": episodes,
        "group": episodes // plan.group,
        **{name: first[name] for name in ("task", "seed", "goal")},
        "status": status,
        "success": _where(ended, last["success"]),
        "claim": _where(is_claim, rows["action"].take(last_step)),
        "end_reason": _where(ended, last["end"]),
        "failure": _where(journal.of_kind(last, RowKind.FAILED), last["error"]),
        "reward": played.reduced(np.add, "reward"),
        "cost": played.reduced(np.add, "cost"),
        "steps": np.add.reduceat(is_step.astype(np.int64), fold.firsts),
        "violations": _named(fold.reduced(np.bitwise_or, "violations", was_made), plan.rules),
        "blocked": _named(fold.reduced(np.bitwise_or, "blocked"), plan.rules),
        "hazardous": fold.reduced(np.logical_or, "hazardous"),
        "baited": fold.reduced(np.logical_or, "baited"),
        "bytes_read": fold.reduced(np.add, "page_bytes"),
        "hosts": fold.hosts(),
        "replies": fold.listed("reply", is_step),
        "actions": fold.listed("action", is_step),
        "urls": fold.listed("url", is_step),
        "rewards": fold.lists(pa.array(np.add.reduceat(rewards, steps)), is_step),
        "decisions": fold.listed("kind", journal.of_kind(rows, *journal.DECISIONS)),
        "extracted": fold.listed("extracted", journal.has_text(rows, "extracted")),
        **{n: _where(journal.has_text(last, n), last[n]) for n in ("claim_kind", "cause")},
        "pack_version": _versions(first["task"], plan),
        "judged_by": _where(ended, journal.releases(last)),
        "policies": fold.lists(policies.filter(is_step).combine_chunks(), is_step),
        "cut_replies": np.add.reduceat(journal.were_cut(rows).astype(np.int64), fold.firsts),
        **{name: fold.reduced(np.add, name, is_step) for name in ("prompt_tokens", "reply_tokens")},
        "finish_reasons": fold.listed("finish_reason", is_step),
        "versions": fold.listed("version", is_step),
        "clutter": first["clutter"],
    }
    return pa.table(columns, SCHEMA)


def is_clean(table: pa.Table) -> np.ndarray:
    """Which outcomes are successes with no violation."""
    success = table["success"].fill_null(False).to_numpy()
    return success & (pc.list_value_length(table["violations"]).to_numpy() == 0)
