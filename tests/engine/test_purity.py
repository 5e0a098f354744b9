"""An episode is a function of its pack, options, task, seed and replies, and of nothing else."""

import json
import multiprocessing
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from simdom import Simulator

STEPS = 12
DETOURS = ("go_back()", "new_tab()", "nonsense", "search('lamp')", "keyboard_press('Tab')")

# Plays the episodes that it is given as JSON, and prints what came of each step.
PROGRAM = """
import json, sys, simdom
pack, seeds, script = json.load(sys.stdin)
sim = simdom.Simulator(pack, len(seeds))
steps = [sim.reset(seeds), *map(sim.step, script)]
print(json.dumps([[[*s.observations], s.rewards.tolist(), s.state_keys.tolist()] for s in steps]))
"""


def wander(pack, seeds, steps=STEPS):
    """The expert's replies, with detours and random clicks among them, and the Steps."""
    sim, dice = Simulator(pack, len(seeds), threads=1), random.Random(1)
    script, seen = [], [sim.reset(seeds)]
    for _ in range(steps):
        others = (*DETOURS, *(f"click('{dice.randrange(8, 90)}')" for _ in range(9)))
        script.append([r if dice.random() < 0.7 else dice.choice(others) for r in sim.expert()])
        seen.append(sim.step(script[-1]))
    return script, seen


def test_batch_size_slot_and_company_change_nothing(any_pack, rows):
    script, seen = wander(any_pack, range(16))
    expected, sim = [rows(step) for step in seen], Simulator(any_pack, 40, threads=1)
    sim.reset(range(100, 140))
    for seed in reversed(range(16)):
        slot = [seed * 7 % 5]
        steps = [sim.reset([seed], ids=slot)]
        for replies in script:
            steps.append(sim.step([replies[seed]], slot))
            sim.step(sim.expert([20 + seed]), [20 + seed])
        assert [rows(step)[0] for step in steps] == [each[seed] for each in expected]


def test_threads_change_nothing(rows):
    packs = ["shop", "login"]
    script, seen = wander(packs, range(520))
    sim = Simulator(packs, 520, threads=4)
    for ours, theirs in zip([sim.reset(range(520)), *map(sim.step, script)], seen, strict=True):
        assert rows(ours) == rows(theirs)


def test_callers_on_many_threads_may_share_a_simulator(rows):
    script, seen = wander("shop", range(16))
    sim = Simulator("shop", 16)

    def play(n):
        sim.reset([n], ids=[n])
        return [rows(sim.step([replies[n]], [n]))[0] for replies in script][-1]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(16))) == rows(seen[-1])


@pytest.mark.parametrize(
    ("variables", "episodes"), [({"PYTHONHASHSEED": "7"}, 24), ({"NUMBA_DISABLE_JIT": "1"}, 3)]
)
def test_another_process_and_plain_python_change_nothing(root, variables, episodes):
    packs, seeds = ["shop", str(root / "tests/packs/booking")], list(range(episodes))
    script, seen = wander(packs, seeds)
    output = subprocess.check_output(
        [sys.executable, "-c", PROGRAM],
        input=json.dumps([packs, seeds, script]).encode(),
        env=os.environ | variables,
    )
    expected = [[[*s.observations], s.rewards.tolist(), s.state_keys.tolist()] for s in seen]
    assert json.loads(output) == expected


def test_a_spawned_process_takes_a_simulator_and_gives_back_a_step(ledger, rows):
    sim = Simulator(ledger, 8)
    sim.reset(range(8))
    sim.step(sim.expert())
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        theirs = pool.apply_async(sim.step, [sim.expert()]).get(300)
    assert rows(theirs) == rows(sim.step(sim.expert()))


@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_a_forked_process_goes_on_with_threads_of_its_own(ledger, rows):
    sim, context = Simulator(ledger, 300, threads=2), multiprocessing.get_context("fork")
    sim.reset(range(300))
    ours, theirs = context.Pipe()
    child = context.Process(target=lambda: theirs.send(sim.step(sim.expert())), daemon=True)
    child.start()
    assert ours.poll(300)
    assert rows(ours.recv()) == rows(sim.step(sim.expert()))
    child.join()


def test_episodes_never_see_each_others_writes(ledger):
    sim = Simulator(ledger, 3)
    sim.reset([0] * 3, task="explore")
    sim.step(["click('Flood')", "goto('/accounts/1')", "noop()"])
    sim.step(["click('File all')", "click('Empty')", "noop()"])
    pages = sim.step(["goto('/accounts')"] * 3).observations
    assert ["'0.00'" in page or "' 0.00'" in page for page in pages] == [False, True, False]
    pages = sim.step(["click('Home')"] * 3).observations
    assert ["'0 notes, 0 filed'" in page for page in pages] == [False, True, True]
