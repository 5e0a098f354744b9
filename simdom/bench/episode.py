"""An `Episode`, as TRL and verl step it, and the listing of its available actions."""

from collections.abc import Iterator
from functools import partial

from simdom.adapters import Episode
from simdom.bench.interfaces import compare, cpu_seconds, pools, replies_of
from simdom.bench.plan import Plan, Row
from simdom.bench.workload import Script


def _steps(episode: Episode, script: Script) -> float:
    def play(replies: list[str]) -> None:
        for reply in replies:
            episode.step(reply)
            episode.text  # noqa: B018

    episode.reset(script.seeds[0])
    return cpu_seconds(play, replies_of(script))


def _listings(episode: Episode, script: Script) -> float:
    episode.reset(script.seeds[0])
    seconds = 0.0
    for reply in replies_of(script):
        seconds += cpu_seconds(episode.pool.simulator.available_actions, episode.last.ids[0])
        episode.step(reply)
    return seconds


def measure(plan: Plan) -> Iterator[Row]:
    for case, pool in pools(plan):
        with Episode(pool) as episode:
            for call, play in {"step": _steps, "available_actions": _listings}.items():
                yield compare(case | {"call": call}, partial(play, episode), plan)
