"""Taking snapshots of a simulator's episodes, and playing them back."""

from collections import defaultdict
from importlib.metadata import version

import numpy as np

from simdom import actions, snapshots
from simdom.catalog import split_named
from simdom.engine.codes import Command
from simdom.simulator import Ids, Simulator
from simdom.snapshots import Record, Snapshot
from simdom.step import Step


def options_of(sim: Simulator) -> dict[str, str]:
    """What, beside its pack, decides how an episode goes."""
    options = {"max_steps": repr(sim.max_steps), "max_chars": repr(sim.max_chars)}
    for site in sim._crew.sites:
        options[f"the guardrails of {site.image.name}"] = site.guardrails.model_dump_json()
        options[f"the rewards of {site.image.name}"] = site.rewards.model_dump_json()
    return options | ({"the view that is cut": sim.view} if sim.max_chars else {})


def record(sim: Simulator, number: int) -> Record:
    crew = sim._crew
    return snapshots.record(
        number, crew.sites[crew.pack_of[number]].image, crew.homes.block(number)
    )


def snapshot(sim: Simulator, ids: np.ndarray) -> bytes:
    return snapshots.to_bytes(
        Snapshot(
            format=snapshots.FORMAT,
            version=version("simdom"),
            digests={image.name: image.digest for image in sim.tasks.images},
            options=options_of(sim),
            episodes=[record(sim, number) for number in ids.tolist()],
        )
    )


def check_fit(sim: Simulator, taken: Snapshot) -> None:
    """Another release may build a pack or spell an option anew; then only the replay can tell."""
    digests, options = {image.name: image.digest for image in sim.tasks.images}, options_of(sim)
    for pack in sorted({episode.pack for episode in taken.episodes}):
        if pack not in digests:
            raise ValueError(f"this snapshot needs the pack {pack!r}, which this simulator lacks")
        if taken.version == version("simdom") and taken.digests.get(pack) != digests[pack]:
            raise ValueError(f"the pack {pack!r} has changed since this snapshot; use it as it was")
    for name, value in taken.options.items() if taken.version == version("simdom") else ():
        if options.get(name, value) != value:
            raise ValueError(f"this snapshot was taken with {name} = {value}; use the same")


def play(sim: Simulator, episodes: list[Record], slots: np.ndarray) -> None:
    by_state = defaultdict(list)
    for row, episode in enumerate(episodes):
        by_state[episode.state].append(row)
    for state, rows in by_state.items():
        group = [episodes[row] for row in rows]
        seeds = np.array([episode.seed for episode in group], np.int64)
        places = np.array(
            [sim.tasks.place_of(f"{episode.pack}/{episode.task}") for episode in group]
        )
        sim._begin(
            slots[rows], seeds, places, np.array([split_named(e.split) for e in group]), state
        )
    going, turn = list(range(len(episodes))), 0
    while going := [row for row in going if turn < len(episodes[row].turns)]:
        by_command = defaultdict(list)
        for row in going:
            by_command[Command[episodes[row].turns[turn][0]]].append(row)
        for command, rows in by_command.items():
            if command == Command.STEP:
                sim._play(slots[rows], actions.pack([episodes[row].acts(turn) for row in rows]))
            else:
                sim._crew.run(command, sim._view, slots[rows])
        turn += 1


def restore(sim: Simulator, data: bytes, ids: Ids | None) -> Step:
    taken, crew = snapshots.from_bytes(bytes(data)), sim._crew
    check_fit(sim, taken)
    numbers = sim._ids(
        [episode.id for episode in taken.episodes] if ids is None else ids, started=False
    )
    if len(numbers) != len(taken.episodes):
        raise ValueError(f"this snapshot holds {len(taken.episodes)} episodes; give an id for each")
    slots = numbers + sim.size
    play(sim, taken.episodes, slots)
    for episode, slot in zip(taken.episodes, slots.tolist(), strict=True):
        if record(sim, slot).position != episode.position:
            raise ValueError(
                f"episode {episode.id} does not replay as it was played; use the same pack and options"
            )
    for column in (crew.homes.places, crew.pack_of):
        column[numbers], column[slots] = column[slots], column[numbers]
    return Step(crew.run(Command.LOOK, sim._view, numbers), sim.tasks)
