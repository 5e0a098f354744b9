"""The figures of a report, from a row an episode."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import comb, sqrt
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simdom.engine.codes import Violation
from simdom.results import summarise
from simdom.rollout.stores.outcomes import SCHEMA, outcomes
from simdom.rollout.stores.store import Store
from simdom.simulation.catalog import LINK

Z = 1.959964  # of a 95% interval
BULKY = (
    "goal",
    "replies",
    "urls",
    "rewards",
    "decisions",
    "extracted",
    "finish_reasons",
    "versions",
)


def wilson(share: float, count: float) -> tuple[float, float]:
    middle, spread = (
        share + Z**2 / (2 * count),
        Z * sqrt((share - share**2) / count + (Z / count) ** 2 / 4),
    )
    scale = 1 + Z**2 / count
    return max((middle - spread) / scale, 0), min((middle + spread) / scale, 1)


def load(store: Store) -> pa.Table:
    tables = [outcomes(rows, store.plan).drop_columns(BULKY) for rows in store.windows()]
    return pa.concat_tables([SCHEMA.empty_table().drop_columns(BULKY), *tables]).combine_chunks()


def finished(table: pa.Table) -> pa.Table:
    return table.filter(table["success"].is_valid())


def template_of(task: str) -> str:
    """Few chains come twice, so those of one pack and length count as one template."""
    parts = task.count(LINK) + 1
    return f"{task.partition('/')[0]}/chain of {parts}" if parts > 1 else task


def templates(table: pa.Table) -> pa.Array:
    coded = table["task"].combine_chunks().dictionary_encode()
    return pa.array(map(template_of, coded.dictionary.to_pylist()), pa.string()).take(coded.indices)


def by_template(table: pa.Table) -> Iterator[tuple[str, pa.Table]]:
    names = templates(table)
    ordered, start = table.take(pc.sort_indices(names)), 0
    for task, count in sorted(counted(names)):
        yield task, ordered.slice(start, count)
        start += count


def counted(values: Any) -> list[tuple[Any, int]]:
    """The distinct values, commonest first."""
    pairs = [(each["values"], each["counts"]) for each in pc.value_counts(values).to_pylist()]
    return sorted(pairs, key=lambda pair: (-pair[1], pair[0]))


def _masks(table: pa.Table) -> np.ndarray:
    lists = table["violations"].combine_chunks()
    masks, owners = np.zeros(len(table), np.int64), pc.list_parent_indices(lists).to_numpy()
    for flag in Violation:
        is_this = pc.equal(lists.flatten(), str(flag.name).lower())
        masks[owners[is_this.to_numpy(zero_copy_only=False)]] |= flag
    return masks


class Figures(NamedTuple):
    """`summary` is `simdom.results.summarise`'s. Groups that are not whole count in no pass@k."""

    summary: dict[str, Any]
    interval: tuple[float, float]
    pass_at: dict[int, float]
    mixed: float | None  # the share of groups whose outcomes differ
    false_claims: float  # the share of episodes that the policy ended, and failed
    unclear: float | None  # the share of the last messages that said nothing clear
    steps: float
    bytes_read: float
    hosts: float


def figures(table: pa.Table, group: int) -> Figures:
    """Of one or more finished episodes."""
    success, hazardous, baited = (table[n].to_numpy() for n in ("success", "hazardous", "baited"))
    _, places, sizes = np.unique(table["group"].to_numpy(), return_inverse=True, return_counts=True)
    wins, share = np.bincount(places, success), success.mean()
    # Episodes of a group share a task, so they tell less than as many others would.
    variance = ((wins - share * sizes) ** 2).sum() / len(table) ** 2
    worth = min(share * (1 - share) / variance, len(table)) if variance > 1e-18 else len(sizes)
    whole = wins[sizes == group].astype(int)
    tries = sorted({group, *(2**n for n in range(group.bit_length()))}) if len(whole) else []
    misses = Counter((group - whole).tolist())
    pass_at = {
        k: 1
        - sum(n * comb(missed, k) for missed, n in misses.items()) / comb(group, k) / len(whole)
        for k in tries
    }
    claims = dict(counted(table["claim_kind"].drop_null()))
    messages = sum(claims.values())
    return Figures(
        summarise(success, _masks(table), hazardous, baited),
        wilson(share, worth),
        pass_at,
        float(((whole > 0) & (whole < group)).mean()) if len(whole) and group > 1 else None,
        float((table["claim"].is_valid().to_numpy() & ~success).mean()),
        claims.get("unclear", 0) / messages if messages else None,
        pc.mean(table["steps"]).as_py(),
        pc.mean(table["bytes_read"]).as_py(),
        pc.mean(pc.list_value_length(table["hosts"])).as_py(),
    )


class Parting(NamedTuple):
    """The first step at which two runs of one task and seed chose differently."""

    episode: int
    task: str
    step: int
    before: str
    after: str
    succeeded: bool
    succeeds: bool


@dataclass
class Changes:
    """Episodes are paired by task, seed and place in their group."""

    pairs: Counter[str] = field(default_factory=Counter)
    gained: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    partings: list[Parting] = field(default_factory=list)


def _keyed(table: pa.Table, group: int) -> Iterator[tuple[tuple, dict[str, Any]]]:
    for batch in table.select(["episode", "task", "seed", "success", "actions"]).to_batches(4096):
        for row in batch.to_pylist():
            yield (row["task"], row["seed"], row["episode"] % group), row


def changes(before: pa.Table, group_before: int, after: pa.Table, group: int) -> Changes:
    earlier, found = dict(_keyed(before, group_before)), Changes()
    for key, new in _keyed(after, group):
        if (old := earlier.get(key)) is None:
            continue
        task, verdicts = template_of(new["task"]), (old["success"], new["success"])
        found.pairs[task] += 1
        found.gained[task] += verdicts == (False, True)
        found.lost[task] += verdicts == (True, False)
        choices = enumerate(zip([*old["actions"], ""], [*new["actions"], ""], strict=False), 1)
        if parted := next(((n, *both) for n, both in choices if both[0] != both[1]), None):
            found.partings.append(Parting(new["episode"], task, *parted, *verdicts))
    found.partings.sort(key=lambda parting: parting.succeeded == parting.succeeds)
    return found


def verbs(table: pa.Table) -> dict[str, float]:
    """Each verb's share of the actions."""
    actions = pc.list_flatten(table["actions"])
    names = pc.replace_substring_regex(actions, r"(?s)\(.*", "")
    return {name: count / len(actions) for name, count in counted(names)}
