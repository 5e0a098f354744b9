"""A run as batches of finished groups, for a trainer that updates its model between them."""

import atexit
import threading
from collections import defaultdict
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, NamedTuple

from simdom.rollout.execution.brakes import Brake
from simdom.rollout.execution.schedule import Pace
from simdom.rollout.policy.loading import Policy
from simdom.rollout.running import Controls, run
from simdom.rollout.stores import journal
from simdom.rollout.stores.opening import open_store
from simdom.rollout.stores.outcomes import outcomes
from simdom.rollout.stores.progress import Status
from simdom.rollout.stores.store import Address, Store
from simdom.rollout.trajectories import Trajectories
from simdom.simulation.arguments import Pack, whole

POLL_SECONDS = 0.02


class Group(NamedTuple):
    """`rewards` and `successes` are by episode. `samples` are records of the `tokens` export."""

    number: int
    task: str
    seed: int
    rewards: dict[int, float]
    successes: dict[int, bool]
    samples: list[dict[str, Any]]


class Batch(NamedTuple):
    number: int
    groups: list[Group]


class Stopped(RuntimeError):
    """A stream's run ended before its next batch was whole."""

    def __init__(self, status: Status) -> None:
        failures = [status.aside[n].reason for n in status.having("failed")[:1]]
        causes = [f"it was stopped by {status.brake}"] * bool(status.brake) + failures
        advice = "The same call, with `start`, goes on from what was saved."
        super().__init__(
            f"The next batch is not whole: {'; '.join([*causes, str(status)])}. {advice}"
        )
        self.status = status


def _groups(store: Store, source: Trajectories, numbers: range) -> list[Group]:
    size = store.plan.group
    episodes = range(numbers.start * size, min(numbers.stop * size, store.plan.episodes))
    rows = journal.joined(list(store.windows(episodes, with_tokens=True)))
    samples, members = defaultdict(list), defaultdict(list)
    for sample in source.samples([rows]):
        samples[sample["group"]].append(sample)
    about = ["episode", "group", "task", "seed", "reward", "success"]
    for outcome in outcomes(rows, store.plan).select(about).to_pylist():
        members[outcome["group"]].append(outcome)
    return [_group(its, samples[number]) for number, its in members.items()]


def _group(members: list[dict[str, Any]], samples: list[dict[str, Any]]) -> Group:
    rewards = {each["episode"]: each["reward"] for each in members}
    successes = {each["episode"]: each["success"] for each in members}
    first = members[0]
    return Group(first["group"], first["task"], first["seed"], rewards, successes, samples)


def _wait(pace: Pace, groups: int, ended: Future[Status]) -> None:
    with pace.changed:
        while pace.finished < groups and not ended.done():
            pace.changed.wait(POLL_SECONDS)
    if pace.finished < groups:
        raise Stopped(ended.result())


def stream(
    packs: Pack | Iterable[Pack],
    policy: Policy,
    episodes: int | None,
    store: Address,
    *,
    batch: int = 1,
    ahead: int = 0,
    start: int = 0,
    by_step: bool = False,
    controls: Controls | None = None,
    **choices: Any,
) -> Generator[Batch, None, None]:
    """As `run`, but it gives the groups in order, `batch` at a time, as they finish.

    Asking for the next batch says that the model has been updated. At most `ahead` batches are
    played before they are asked for, so with 0 each comes wholly from the latest model.

    A store that holds this run is resumed, from the batch numbered `start`. Closing the generator
    stops the run. Raises Stopped if a brake, a failing policy or a paused episode holds a batch up.
    """
    pace = Pace(whole("batch", batch, 1), whole("ahead", ahead, 0), whole("start", start, 0))
    controls, ended = controls or Controls(), Future[Status]()
    brake = Brake(above=controls.brake)
    paced = replace(controls, brake=brake, pace=pace)

    def play() -> None:
        try:
            ended.set_result(run(packs, policy, episodes, store, controls=paced, **choices))
        except BaseException as error:
            ended.set_exception(error)

    # An executor's thread is joined at exit, which a trainer that raised would then never reach.
    thread = threading.Thread(target=play, name="simdom-stream", daemon=True)

    def stop() -> None:
        brake.pull(hard=True, reason="the end of the stream")
        thread.join()

    thread.start()
    atexit.register(stop)  # a generator that is left open is closed too late for that
    try:
        _wait(pace, 1, ended)
        with open_store(store) as opened:
            source = Trajectories(opened, by_step)
            for first in range(start * batch, opened.plan.groups, batch):
                numbers = range(first, min(first + batch, opened.plan.groups))
                _wait(pace, numbers.stop, ended)
                yield Batch(first // batch, _groups(opened, source, numbers))
                pace.updates += 1
    finally:
        atexit.unregister(stop)
        stop()
