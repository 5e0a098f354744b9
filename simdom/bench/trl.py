"""The tools of TRL's environment, called as TRL calls them."""

from collections.abc import Iterator
from functools import partial

from simdom.adapters.trl import Browser, environment_factory
from simdom.bench.interfaces import as_call, compare, cpu_seconds, pools, replies_of
from simdom.bench.plan import Plan, Row
from simdom.bench.workload import Script


def _play(browser: Browser, script: Script) -> float:
    browser.reset(script.seeds[0])
    calls = map(as_call, replies_of(script))
    return sum(cpu_seconds(partial(getattr(browser, name), **given)) for name, given in calls)


def measure(plan: Plan) -> Iterator[Row]:
    for case, pool in pools(plan):
        yield compare(case, partial(_play, environment_factory(pool)()), plan)
