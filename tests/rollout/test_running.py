import asyncio
import json
import re
import threading
from collections import Counter

import numpy as np
import pytest

from simdom import Simulator, rollout
from simdom.rollout import Controls
from simdom.rollout.stores import store

QUICK = Controls(backoff=0.001, retries=2, timeout=0.2)


def test_a_run_is_what_a_plain_loop_gives(ledger, store, exported):
    rollout.run(ledger, "expert", 60, store, group=3, seed=5, controls=Controls(in_flight=7))
    sim, lines = Simulator(ledger, 1), exported(store)
    assert [line["episode"] for line in lines] == list(range(60))
    for line in lines:
        step, replies, rewards = sim.reset([5 + line["episode"] // 3]), [], []
        read = len(step.observations[0].encode())
        while not step.done[0]:
            replies += sim.expert()
            step = sim.step(replies[-1:])
            rewards.append(step.rewards[0])
            read += len(step.observations[0].encode())
        assert (line["task"], line["seed"], line["success"]) == (step.tasks[0], step.seeds[0], True)
        assert (line["replies"], line["rewards"], line["bytes_read"]) == (replies, rewards, read)
        assert line["actions"][-1] == line["claim"] == step.actions[0]
        assert line["hosts"] == sim.sites[0].image.hosts[:1]


@pytest.mark.parametrize("dialect", ["auto", "webarena", "json"])
def test_random_episodes_depend_on_nothing_but_their_numbers(
    ledger, tmp_path, exported, dialect, monkeypatch
):
    for size in (3, 64):
        controls = Controls(in_flight=size)
        rollout.run(ledger, "random", 24, tmp_path / f"{size}", group=4, dialect=dialect,
                    view="compact", max_steps=12, controls=controls)  # fmt: skip
    lines = exported(tmp_path / "64")
    monkeypatch.setattr(store, "WINDOW", 5)
    assert exported(tmp_path / "3") == lines
    assert len({tuple(line["replies"]) for line in lines}) > 20
    assert not any(a.startswith("refused") for line in lines for a in line["actions"])


def test_instances_are_the_simulators_own(ledger, db, exported):
    rollout.run(ledger, "expert", None, db, split="test", instances=3, group=2)
    played = Counter((line["task"], line["seed"]) for line in exported(db))
    assert played == dict.fromkeys(Simulator(ledger, 1).instances("test", 3), 2)


def test_no_episode_waits_for_the_slowest(db, exported):
    others = []

    async def policy(turn):
        while turn.episode == 0 and len(others) < 39:
            await asyncio.sleep(0.005)
        others.append(turn.episode)
        return "stop [x]"

    assert rollout.run("login", policy, 40, db, controls=Controls(in_flight=2)).is_complete
    assert others == [*range(1, 40), 0]


def test_a_plain_function_gets_batches(db, exported):
    sizes, replies = [], ["fill('11', 'test_user')", "fill('13', '123456')", "click('14')"]

    def policy(turns):
        sizes.append(len(turns))
        return (replies[turn.step] for turn in turns)

    assert rollout.run("login", policy, 16, db, controls=Controls(in_flight=8)).successes == 16
    assert sizes == [8] * 6


@pytest.mark.parametrize("is_batched", [False, True])
def test_a_call_that_fails_or_hangs_is_tried_again(db, is_batched):
    tries, released = [], threading.Event()

    def batched(turns):
        tries.append(len(tries))
        return [f"stop [{1 / (len(tries) - 1)}]"] if len(tries) != 2 else released.wait()

    async def each(turn):
        if len(tries) == 1:
            tries.append(1)
            await asyncio.Future()
        return batched([turn])[0]

    status = rollout.run("login", batched if is_batched else each, 1, db, controls=QUICK)
    released.set()
    assert status.is_complete and tries == [0, 1, 2]


def test_a_policys_failure_is_not_the_tasks_and_is_retried_on_resume(db, exported, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "sk-very-private")

    async def policy(turn):
        if turn.episode == 1 and turn.step == 1:
            raise RuntimeError("bad key sk-very-private")
        return None if turn.episode == 2 else "stop [\ud800]" if turn.step else "noop()"

    assert rollout.run("login", policy, 3, db, controls=QUICK).having("failed") == [1, 2]
    assert [(line["status"], line["success"], line["failure"]) for line in exported(db)] == [
        ("finished", False, None),
        ("failed", None, "RuntimeError: bad key [secret]"),
        ("failed", None, "a reply must be a str, not NoneType"),
    ]
    with pytest.raises(ValueError, match="give it again"):
        rollout.resume(db)
    assert rollout.resume(db, "expert").successes == 2
    assert exported(db)[1]["replies"][0] == "noop()" and rollout.replay(db).episodes == 3


def test_a_policy_that_is_down_stops_the_run(db):
    def policy(turns):
        raise rollout.Hopeless("down")

    status = rollout.run("login", policy, 10**9, db, controls=Controls(in_flight=4))
    assert "failures of the policy in a row" in status.brake and not status.was_asked
    assert status.begun < 40 and status.finished == 0


def test_a_run_goes_on_with_the_packs_and_rules_that_it_began_with(make_pack, db, exported):
    pack, brake = make_pack({"rules.yaml": "hosts: {cost: 7}"}), rollout.Brake()

    def policy(turns):
        brake.pull()
        return ["goto('https://elsewhere.example/')"]

    rollout.run(pack, policy, 1, db, task="explore", max_steps=1, guardrails=pack / "rules.yaml",
                controls=Controls(brake=brake))  # fmt: skip
    pack.rename(pack.with_name("gone"))
    assert rollout.resume(db, policy).is_complete
    assert (exported(db)[0]["cost"], exported(db)[0]["blocked"]) == (7, ["host"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--policy exprt", "there is no policy"),
        ("--policy json:nothing", "has no function"),
        ("--policy http://127.0.0.1:1/v1", "--model"),
        ("--policy http://me:pw@127.0.0.1:1/v1 --model m", "SIMDOM_API_KEY"),
        ("--policy random --tools", "an endpoint's"),
        ("--policy expert --task log_on", "did you mean"),
        ("--policy expert --episodes 0", "episodes"),
        ("--policy expert --in-flight 0", "in_flight"),
        ("--policy expert --tokens 100", "tokenizer"),
        ("--policy random --dialect webshop", "webshop"),
    ],
)
def test_a_mistake_is_told_before_a_store_is_made(cli, db, options, message):
    status, _, err = cli("rollout", "login", "--store", db, *options.split())
    assert status == 2 and message in err and not db.exists()


def test_the_commands_go_from_a_run_to_its_export(cli, store, tmp_path):
    start = ("rollout", "login", "--policy", "expert", "--episodes", 5, "--store", store)
    assert cli(*start) == (0, "5 of 5 episodes finished, 5 succeeded, 15 steps.\n", "")
    assert "simdom resume" in cli(*start).err
    assert cli("resume", store).status == 0 and cli("stop", store).status == 1
    assert cli("export", store, "-o", tmp_path / "out").status == 0
    lines = [*map(json.loads, (tmp_path / "out").read_text().splitlines())]
    assert np.array_equal([line["seed"] for line in lines], range(5))
    assert "20 pages of 5 episodes" in cli("replay", store).out
    assert "     | \t[7] main ''" in cli("replay", store, "--episode", 4, "--pages").out


def test_the_random_policy_uses_controls_in_frames(db, framed, exported):
    rollout.run(framed, "random", 8, db)
    assert any(re.match(r"\w+\('[a-z]+\d+'", a) for row in exported(db) for a in row["actions"])
