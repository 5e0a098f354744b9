"""Taking snapshots of a simulator's episodes, and playing them back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from itertools import count
from typing import Any, TypeVar

import numpy as np

from simdom import __version__, actions
from simdom.engine.codes import Cause, Command, End
from simdom.engine.state.machine import Episode
from simdom.pack.trees.tree import Code
from simdom.pack.versions import label
from simdom.simulation import snapshots
from simdom.simulation.arguments import Ids
from simdom.simulation.catalog import split_named
from simdom.simulation.chain_plans import PlannedPart
from simdom.simulation.earlier_versions import label_of, pack_number
from simdom.simulation.episodes import Conditions, Episodes
from simdom.simulation.snapshots import Position, Record, Snapshot
from simdom.step import Step

Key = TypeVar("Key")
BY_MESSAGE = {End.STOPPED.name, End.INFEASIBLE.name}


def _flat(settings: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", text) for inner, text in _flat(value))
        else:
            yield key, repr(value)


def _without_places(value: Any) -> Any:
    """An expression means the same in whatever file, and on whatever line, it stands."""
    if isinstance(value, list):
        return [_without_places(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {field.name for field in fields(Code)}:
        return value["text"]
    return {key: _without_places(item) for key, item in value.items()}


def _options(episodes: Episodes) -> dict[str, str]:
    """What, beside its pack, decides how an episode goes."""
    given = episodes.options
    options = {"max_steps": repr(given.max_steps), "max_chars": repr(given.max_chars)}
    for site in episodes.all_sites:
        rules = _without_places(site.guardrails.model_dump())
        figures = {"rewards": site.rewards.model_dump(), "guardrails": rules}
        options |= {f"{name} for {label_of(site.image)}": value for name, value in _flat(figures)}
    return options | ({"the view that is cut": given.view} if given.max_chars else {})


def _digests(episodes: Episodes) -> dict[str, str]:
    return {label_of(site.image): site.image.digest for site in episodes.all_sites}


def _record(episodes: Episodes, slot: int) -> Record:
    site, block = episodes.contents(slot)
    return snapshots.record(slot, site.image, block, episodes.stored(slot), episodes.plan_of(slot))


def snapshot(episodes: Episodes, slots: np.ndarray) -> bytes:
    return snapshots.to_bytes(
        Snapshot(
            format=snapshots.FORMAT,
            version=__version__,
            digests=_digests(episodes),
            options=_options(episodes),
            episodes=[_record(episodes, slot) for slot in slots.tolist()],
        )
    )


def _check_fit(episodes: Episodes, taken: Snapshot) -> None:
    digests, options = _digests(episodes), _options(episodes)
    if taken.version == __version__:  # another release builds a pack anew; only the replay can tell
        for pack in sorted({label(record.pack, record.version) for record in taken.episodes}):
            if taken.digests.get(pack) != digests[pack]:
                raise ValueError(
                    f"the pack {pack} has changed since this snapshot; use it as it was"
                )
    for name, value in taken.options.items():
        if options.get(name, value) != value:
            raise ValueError(f"this snapshot was taken with {name} = {value}; use the same")


def _grouped(rows: Iterable[int], key: Callable[[int], Key]) -> dict[Key, list[int]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def _places(episodes: Episodes, records: list[Record]) -> np.ndarray:
    """A row of pack and task for each record."""
    places = np.empty((len(records), 2), np.int64)
    keys = [(r.pack, r.version, r.task, bool(r.clutter or r.glitches), r.variety) for r in records]
    for (name, version, task, *needs), rows in _grouped(range(len(keys)), keys.__getitem__).items():
        pack = pack_number(episodes, name, version, *needs)
        tasks = [info.name for info in episodes.all_sites[pack].image.tasks]
        parts = {part[0] for row in rows for part in records[row].parts}
        for lost in sorted({task} - {*tasks} | parts - {*tasks[1:]}):
            raise ValueError(f"{label(name, version)} has no task {lost!r}; use the pack as it was")
        places[rows] = pack, tasks.index(task)
    return places


def _begin(
    episodes: Episodes, records: list[Record], slots: np.ndarray, places: np.ndarray
) -> None:
    keys = [(r.state, Conditions(r.variety, r.clutter, r.glitches)) for r in records]
    for (state, conditions), rows in _grouped(range(len(keys)), keys.__getitem__).items():
        group = [records[row] for row in rows]
        seeds = np.array([record.seed for record in group], np.int64)
        splits = np.array([split_named(record.split) for record in group])
        old_steps = np.array([record.old_steps for record in group])
        plans = [tuple(PlannedPart(*part) for part in record.parts) for record in group]
        episodes.begin(
            slots[rows], seeds, places[rows], splits, state, old_steps, conditions, plans
        )


def _play_turn(
    episodes: Episodes, records: list[Record], slots: np.ndarray, going: list[int], turn: int
) -> None:
    for name, rows in _grouped(going, lambda row: records[row].turns[turn][0]).items():
        if Command[name] == Command.STEP:
            episodes.play(slots[rows], actions.pack([records[row].acts(turn) for row in rows]))
        else:
            episodes.command(Command[name], slots[rows])


def _is_only_rejudged(stored: Position, now: Position) -> bool:
    """Whether the two went the same way, though their last message may be read otherwise."""
    judged = {"milestones", "penalties"}
    judged |= {"end", "success"} if {stored.end, now.end} <= BY_MESSAGE else set()
    return stored.model_dump(exclude=judged) == now.model_dump(exclude=judged)


def _keep_verdict(episodes: Episodes, slot: int, stored: Position) -> None:
    episode = Episode(episodes.contents(slot)[1].data, 0)
    if episode.success != stored.success:
        episode.cause = Cause.NONE if stored.success else Cause.STORED_VERDICT
    episode.end, episode.success = End[stored.end], stored.success
    episode.paid, episode.penalties = stored.milestones, stored.penalties


def restore(episodes: Episodes, data: bytes, ids: Ids | None) -> Step:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError("give the bytes that `snapshot` made")
    taken = snapshots.from_bytes(bytes(data))
    records = taken.episodes
    places = _places(episodes, records)
    _check_fit(episodes, taken)
    slots = episodes.slots([record.id for record in records] if ids is None else ids)
    if len(slots) != len(records):
        raise ValueError(f"this snapshot holds {len(records)} episodes; give an id for each")
    spares, going = slots + episodes.size, list(range(len(records)))
    _begin(episodes, records, spares, places)
    for turn in count():
        if not (going := [row for row in going if turn < len(records[row].turns)]):
            break
        _play_turn(episodes, records, spares, going, turn)
    for record, spare in zip(records, spares.tolist(), strict=True):
        if (now := _record(episodes, spare).position) == record.position:
            continue
        has_other_judge = taken.version != __version__ or record.old_steps
        if not (has_other_judge and _is_only_rejudged(record.position, now)):
            raise ValueError(
                f"episode {record.id} does not replay as it was played; "
                "use the same pack and options"
            )
        _keep_verdict(episodes, spare, record.position)
    episodes.move(spares, slots)
    return episodes.command(Command.LOOK, slots)
