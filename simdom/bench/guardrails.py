"""Every rule switched on together, beside the defaults, in CPU time over the same replies."""

from collections.abc import Iterator, Mapping
from itertools import product
from time import process_time
from typing import Any

from simdom import Simulator
from simdom.bench.plan import Plan, Row
from simdom.bench.workload import Script, record

SETTINGS: dict[str, dict[str, Any]] = {
    "read_only": {},
    "consent": {},
    "rate": {"most": 30, "seconds": 60},
    "depth": {"most": 30},
    "pages": {"most": 40},
    "budget": {"steps": 200, "requests": 100, "bytes_read": 10**6, "bytes_extracted": 10**4},
    "phases": {"stages": [{"name": "Look", "until": "'checkout' in path"}, {"name": "Finish"}]},
    "revisits": {"most": 5},
    "secrets": {"values": {"password": "'correct horse battery'"}},
    "invented": {},
    "hazards": {"share": 0},
    "drift": {},
}
# Rules only record, and no hazard shows, so that both simulators go through the same pages.
EVERY_RULE = {name: keys | {"response": "record"} for name, keys in SETTINGS.items()} | {
    "rules": {"short": {"never": "len(url) > 2000", "response": "record"}}
}


def step_times(sims: list[Simulator], scripts: list[Script]) -> list[float]:
    """The simulators take turns, so that a busy moment slows them alike."""
    times = [0.0] * len(sims)
    for script in scripts:
        for sim in sims:
            sim.reset(script.seeds)
        for turn, (replies, ids) in enumerate(script.turns()):
            for number in range(len(sims))[:: -1 if turn % 2 else 1]:
                began = process_time()
                sims[number].step(replies, ids)
                times[number] += process_time() - began
    return [time / sum(script.steps for script in scripts) for time in times]


def measure(plan: Plan, rules: Mapping[str, Any] = EVERY_RULE) -> Iterator[Row]:
    for pack, policy, size in product(plan.packs, plan.policies, plan.sizes):
        work = record(pack, size, policy, plan.rounds, **plan.options)
        for threads, view in product(plan.threads, plan.views):
            sims = [
                Simulator(pack, size, view=view, threads=threads, guardrails=layer, **plan.options)
                for layer in (None, rules)
            ]
            rounds = [step_times(sims, scripts) for scripts in work.rounds]
            usual, guarded = map(min, zip(*rounds, strict=True))
            yield {
                "pack": pack, "policy": policy, "size": size, "threads": threads, "view": view,
                "default_us": usual * 1e6,
                "every_rule_us": guarded * 1e6,
                "percent_slower": 100 * (guarded / usual - 1),
            }  # fmt: skip
