"""`simdom api --openenv` through OpenEnv's client, over a WebSocket on loopback."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from simdom.adapters.openenv import create_app
from simdom.adapters.serving import Server
from simdom.bench.interfaces import compare, cpu_seconds, pools, replies_of
from simdom.bench.plan import Plan, Row
from simdom.bench.workload import Script


def _play(client: Any, script: Script) -> float:
    client.reset(seed=script.seeds[0])
    return sum(cpu_seconds(client.step, {"reply": reply}) for reply in replies_of(script))


def measure(plan: Plan) -> Iterator[Row]:
    from openenv import GenericEnvClient

    for case, pool in pools(plan):
        with (
            Server(create_app(pool)).in_background() as url,
            GenericEnvClient(base_url=url).sync() as client,
        ):
            yield compare(case, partial(_play, client), plan)
