import json

import pytest

from simdom.bench.command import main


def test_the_bench_times_each_light_interface(cli):
    names = ["gym", "http", "trl", "mcp"]
    options = "login --size 256 --rounds 1 --json".split() + [f"--interface={n}" for n in names]
    report = json.loads(cli(*options, program=main).out)
    for row, *_ in map(report.get, names):
        assert row["times_simulator"] == pytest.approx(row["step_us"] / row["simulator_us"])
