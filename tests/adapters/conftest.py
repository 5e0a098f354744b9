"""Episodes played on `Simulator` itself, which every interface must repeat."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from typing import NamedTuple

import pytest

from simdom import Simulator
from simdom.bench.interfaces import as_call

DETOURS = ["click('99999')", "goto('https://elsewhere.example/')", "noop()"]


class Recording(NamedTuple):
    seed: int
    replies: list[str]
    steps: list  # the reset's, and then each reply's

    @property
    def rewards(self):
        return [step.rewards[0] for step in self.steps[1:]]

    @property
    def calls(self):
        return [as_call(reply) for reply in self.replies]

    def seen(self, turn):
        step, names = self.steps[turn], ("goal", "url", "observation", "error", "message")
        return {name: getattr(step, f"{name}s")[0] for name in names}


@pytest.fixture(scope="session")
def record():
    """`record(pack, seed)` plays a refused action, a blocked one, a wait, and then the expert."""

    def record(pack, seed, detours=DETOURS, task=None, **options):
        sim = Simulator(pack, 1, **options)
        replies, steps = [], [sim.reset([seed], task=task)]
        while not steps[-1].done[0]:
            replies.append(
                detours[len(replies)] if len(replies) < len(detours) else sim.expert()[0]
            )
            steps.append(sim.step(replies[-1:]))
        assert steps[-1].success[0]
        return Recording(seed, replies, steps)

    return record


@pytest.fixture(scope="session")
def shopping(record):
    recording = record("shop", 11)
    assert min(recording.rewards) < 0 < max(recording.rewards)
    return recording


@pytest.fixture
def launch():
    """`launch("api", "login")` starts the program on a free port, and gives its URL."""
    with ExitStack() as stack:

        def launch(*arguments, python=sys.executable, **variables):
            command = [python, "-m", "simdom", *map(str, arguments), "--port", "0"]
            env = {**os.environ, "SIMDOM_TOKEN": "", **variables}
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return re.search(r"http://\S+", process.stdout.readline())[0]

        yield launch
