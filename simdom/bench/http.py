"""`simdom api` through its client, on loopback: `/step` for a size of 1, else `/batch/step`."""

from collections.abc import Iterator
from functools import partial

from simdom.adapters.client import Client
from simdom.adapters.http import create_app
from simdom.adapters.leases import Leases
from simdom.adapters.serving import Server
from simdom.bench.interfaces import compare, cpu_seconds, pools, replies_of
from simdom.bench.plan import Plan, Row
from simdom.bench.workload import Script


def _alone(client: Client, script: Script) -> float:
    client.reset(seed=script.seeds[0], available_actions=False)
    return sum(cpu_seconds(client.step, reply) for reply in replies_of(script))


def _in_batches(client: Client, script: Script) -> float:
    episodes = client.reset_batch(script.seeds)["episode"]
    return sum(
        cpu_seconds(client.step_batch, [episodes[id] for id in ids], replies)
        for replies, ids in script.moves
    )


def measure(plan: Plan) -> Iterator[Row]:
    for case, pool in pools(plan, plan.sizes):
        play = _alone if case["size"] == 1 else _in_batches
        with Server(create_app(Leases(pool))).in_background() as url:
            for form in ("json",) if play is _alone else ("arrow", "json"):
                with Client(url, arrow=form == "arrow") as client:
                    yield compare(case | {"format": form}, partial(play, client), plan)
