"""Why a run's episodes failed, and which of them a report shows."""

from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simdom.explanation import CAUSES
from simdom.rollout.policy.calls import OVERFLOW
from simdom.rollout.replaying import Replayer
from simdom.rollout.reports.figures import templates
from simdom.rollout.stores import journal
from simdom.rollout.stores.outcomes import is_clean
from simdom.rollout.stores.store import Store

MOST_REPLAYED = 10_000  # episodes
PASSES_NOW = "passes_today"
MEANINGS = CAUSES | {
    OVERFLOW: "its prompt did not fit the model, even with no history",
    PASSES_NOW: "an earlier release failed it, and today's rules would not",
}


def lacking_causes(played: pa.Table) -> np.ndarray:
    """Which episodes have a verdict and no cause, as release 0.1 stored them."""
    return pc.equal(played["judged_by"], journal.FIRST_RELEASE).fill_null(False).to_numpy()


def with_causes(played: pa.Table, store: Store, replayer: Replayer) -> pa.Table:
    """Replay a sample of the episodes that lack a cause, and read theirs. No verdict changes."""
    lacking = np.flatnonzero(lacking_causes(played))
    if not len(lacking):
        return played
    sample = np.random.default_rng(0).permutation(lacking)[:MOST_REPLAYED]
    places = dict(zip(journal.numbers(played, "episode")[sample].tolist(), sample, strict=True))
    columns = {name: played[name].to_pylist() for name in ("cause", "claim_kind")}
    success = played["success"].fill_null(False).to_numpy()
    for replayed in replayer.steps(store.rows_of(list(places))):
        step, episodes = replayed.step, replayed.episodes
        for row in np.flatnonzero(journal.has_text(replayed.rows, "end")).tolist():
            place = places[episodes[row]]
            columns["cause"][place] = None if success[place] else step.causes[row] or PASSES_NOW
            columns["claim_kind"][place] = step.claims[row] or None
    for name, values in columns.items():
        place = played.schema.get_field_index(name)
        played = played.set_column(place, name, pa.array(values, journal.TEXT))
    return played


class OutcomeGroup(NamedTuple):
    """The episodes of one template that came out in one way."""

    task: str
    rank: int  # failures with a cause, then without, the unfinished, violators and clean successes
    cause: str
    episodes: np.ndarray

    @property
    def first(self) -> int:
        return int(self.episodes[0])


def _kinds(played: pa.Table) -> list[OutcomeGroup]:
    """What went wrong comes first, and then what is commonest."""
    cause, success = played["cause"].fill_null(""), played["success"]
    is_won = success.fill_null(False).to_numpy()
    cases = [is_clean(played), is_won, success.is_null().to_numpy(), pc.equal(cause, "").to_numpy()]
    keys = {"task": templates(played), "rank": np.select(cases, [4, 3, 2, 1], 0), "cause": cause}
    grouped = pa.table(keys | {"episode": played["episode"]}).group_by(list(keys), False)
    table = grouped.aggregate([("episode", "list")])
    lists = (each.values.to_numpy() for each in table["episode_list"])
    kinds = map(OutcomeGroup, *(table[name].to_pylist() for name in keys), lists)
    return sorted(kinds, key=lambda kind: (kind.rank, -len(kind.episodes), kind.first))


class Cause(NamedTuple):
    name: str
    failures: int
    kinds: list[OutcomeGroup]  # one for each template that has it, the commonest first


class Examples:
    """The episode that stands for each template, and for each cause."""

    def __init__(self, played: pa.Table) -> None:
        self._kinds = _kinds(played)
        self.templates = {kind.task: kind for kind in reversed(self._kinds)}
        by_cause: dict[str, list[OutcomeGroup]] = {}
        for kind in self._kinds:
            if kind.cause:
                by_cause.setdefault(kind.cause, []).append(kind)
        causes = (Cause(n, sum(len(k.episodes) for k in its), its) for n, its in by_cause.items())
        self.causes = sorted(causes, key=lambda cause: (-cause.failures, cause.name))

    def episodes(self, more: int) -> list[int]:
        """Those, and `more`: first one of each other kind, and then a second of each, and so on."""
        kinds = [*(cause.kinds[0] for cause in self.causes), *reversed(self.templates.values())]
        needed = dict.fromkeys(kind.first for kind in kinds)
        turns = zip_longest(*(kind.episodes for kind in self._kinds))
        others = (int(n) for turn in turns for n in turn if n is not None and n not in needed)
        return [*needed, *islice(others, more)]
