"""`simdom mcp` through the MCP SDK's client, over HTTP on loopback."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from simdom.adapters.leases import Leases
from simdom.adapters.mcp import BrowserServer
from simdom.adapters.serving import Server
from simdom.bench.interfaces import as_call, compare, cpu_seconds, pools, replies_of
from simdom.bench.plan import Plan, Row
from simdom.bench.workload import Script


def _play(leases: Leases, call: Callable[..., Any], script: Script) -> float:
    handle = {"episode": leases.reset(script.seeds).handles[0]}
    calls = map(as_call, replies_of(script))
    return sum(cpu_seconds(call, name, given | handle) for name, given in calls)


def measure(plan: Plan) -> Iterator[Row]:
    from anyio.from_thread import start_blocking_portal
    from mcp import Client

    for case, pool in pools(plan):
        with (
            Server(BrowserServer(leases := Leases(pool)).http_app()).in_background() as url,
            start_blocking_portal() as portal,
            portal.wrap_async_context_manager(Client(f"{url}/mcp")) as client,
        ):
            call = partial(portal.call, client.call_tool)
            yield compare(case, partial(_play, leases, call), plan)
