import asyncio
import json

import pytest
import requests
from openenv import GenericEnvClient

from simdom import Simulator
from simdom.adapters import Pool
from simdom.adapters.openenv import Environment
from simdom.bench.command import main


def test_many_sessions_at_once_repeat_the_simulator(launch, record):
    url = launch("api", "shop", "--openenv", "--episodes", 64)
    recordings = [record("shop", seed) for seed in range(8)] * 8

    async def play(recording, everyone):
        async with GenericEnvClient(base_url=url, connect_timeout_s=120) as client:
            results = [await client.reset(seed=recording.seed)]
            await everyone.wait()
            results += [await client.step({"reply": reply}) for reply in recording.replies]
            assert await client.state() == {"episode_id": None, "step_count": len(results) - 1}
        assert [result.reward for result in results[1:]] == recording.rewards
        assert results[-1].done and not results[-2].done
        for turn, result in enumerate(results):
            assert result.observation == {**recording.seen(turn), "metadata": {}}

    async def crowd():
        everyone = asyncio.Barrier(len(recordings))
        await asyncio.gather(*(play(recording, everyone) for recording in recordings))

    asyncio.run(crowd())


def test_a_listed_task_is_the_arguments_of_a_reset(launch):
    url, sim = launch("api", "shop", "--openenv"), Simulator("shop", 1)
    splits = [split["name"] for split in requests.get(f"{url}/simdom/splits").json()]
    assert splits == ["train", "validation", "test", "unseen"]
    task = requests.post(f"{url}/simdom/task", json={"split": "test", "index": 30}).json()["task"]
    assert (task["task"], task["seed"]) == sim.instances("test")[30]
    assert requests.post(f"{url}/simdom/num_tasks", json={"split": "tset"}).status_code == 400
    with GenericEnvClient(base_url=url).sync() as client:
        with pytest.raises(RuntimeError, match="reset it first"):
            client.step({"reply": "noop()"})
        goal = client.reset(**task).observation["goal"]
    assert goal == sim.reset([task["seed"]], task=task["task"]).goals[0]


def test_a_session_needs_the_token(launch):
    token = "a token of enough length"
    url = launch("api", "login", "--openenv", SIMDOM_TOKEN=token)
    with pytest.raises(ConnectionError), GenericEnvClient(base_url=url).sync():
        pass
    headers = {"Authorization": f"Bearer {token}"}
    with GenericEnvClient(base_url=url, headers=headers).sync() as client:
        assert client.reset().observation["goal"]


def test_an_expired_session_cannot_take_a_slot():
    pool = Pool("login", 1)
    session = Environment(pool)
    session.reset()
    session.close()
    with pytest.raises(ValueError, match="expired"):
        session.reset()
    assert pool.free == 1


def test_the_bench_times_it(cli):
    options = "login --interface openenv --rounds 1 --json".split()
    assert json.loads(cli(*options, program=main).out)["openenv"][0]["times_simulator"] > 1
