"""Shards as Ray actors. Packs, work and rows all travel through Ray, so no disk is shared."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from simdom.rollout.execution.brakes import Brake, Level
from simdom.rollout.execution.lane import Setup
from simdom.rollout.execution.shard import Shard, ShardUpdate
from simdom.rollout.stores import journal
from simdom.rollout.stores.progress import Work
from simdom.system.extras import require

START_SECONDS = 60.0  # an actor that takes longer is taken to have no core


class Lost(Exception):
    """A shard's process or machine is gone, with whatever it had not reported."""


def _cores(ray: Any) -> int:
    return int(ray.cluster_resources().get("CPU", 1))


@contextmanager
def connected(address: str) -> Iterator[int]:
    """Gives the cluster's cores. A connection that the caller has made is used, and left open."""
    ray = require("ray", "ray")
    is_ours = not ray.is_initialized()
    if is_ours:
        ray.init(address, logging_level="error")
    try:
        yield _cores(ray)
    finally:
        if is_ours:
            ray.shutdown()


class RemoteShard:
    """No call waits: a report that has not come yet is an empty one."""

    def __init__(self, setup: Setup, brake: Brake) -> None:
        self._ray, self._brake = require("ray", "ray"), brake
        actor = self._ray.remote(num_cpus=1, scheduling_strategy="SPREAD")(Shard)
        self._actor, self._made = actor.remote(setup), monotonic()
        self._coming: Any = self._actor.report.remote()
        self._unsent: list[Work] | None = []  # None once the actor has a core, and has answered
        self._last = ShardUpdate(journal.joined([]), 0, False, [], None)  # with no rows

    def lacks_core(self, shards: int) -> bool:
        """Whether it will not start until another of so many leaves."""
        if self._unsent is None:
            return False
        return monotonic() - self._made > START_SECONDS or _cores(self._ray) < shards

    def give(self, work: Work) -> None:
        if self._unsent is None:
            self._actor.give.remote(work)
        else:
            self._unsent.append(work)

    def pull(self, hard: bool) -> None:
        self._actor.pull.remote(hard)

    def report(self) -> ShardUpdate:
        if not self._ray.wait([self._coming], timeout=0)[0]:
            is_unneeded = self._unsent is not None and bool(self._brake.pulls)
            return self._last._replace(has_stopped=self._last.has_stopped or is_unneeded)
        try:
            report = self._ray.get(self._coming)
        except self._ray.exceptions.RayError as error:
            raise Lost(str(error)) from None
        unsent, self._unsent = self._unsent or [], None
        if self._brake.pulls:  # the brake may have been passed on before this shard was made
            self.pull(self._brake.level == Level.HARD)
        for work in () if self._brake.pulls else unsent:
            self.give(work)
        self._coming = self._actor.report.remote()
        self._last = self._last._replace(settled=report.settled, has_stopped=report.has_stopped)
        return report

    def close(self) -> None:
        self._ray.kill(self._actor)
