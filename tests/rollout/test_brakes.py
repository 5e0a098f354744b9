import asyncio
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from simdom import rollout
from simdom.rollout import Brake, Controls
from simdom.rollout.execution import shard

ENDLESS = 10**9


def test_replies_after_the_brake_are_kept_as_plans_and_never_applied(store, exported, cli):
    brake, late = Brake(), set()

    async def policy(turn):
        if turn.step == 2:
            late.add(turn.episode)
            while len(late) < 4:
                await asyncio.sleep(0.002)
            brake.pull()
        return f"fill('11', 'step {turn.step}')"

    status = rollout.run("login", policy, 6, store, controls=Controls(brake=brake, in_flight=4))
    assert (status.steps, status.begun, status.having("planned")) == (8, 4, [0, 1, 2, 3])
    assert rollout.status(store).aside == status.aside
    assert cli("resume", store, "--inspect", "--drop", "1,3").out.count("step 2") == 4
    assert cli("resume", store, "--policy", "expert").status == 0
    kept = [any("step 2" in reply for reply in line["replies"]) for line in exported(store)]
    assert kept == [True, False, True, False, False, False]


async def idle(turn):
    await asyncio.sleep(0.005)
    return "noop()"


@pytest.fixture
def going(until, steps_in):
    """Starts an endless run on a thread, and gives its future once it has steps."""
    brake = Brake()

    def going(store, **controls):
        controls = Controls(in_flight=2, brake=brake, **controls)
        future = pool.submit(rollout.run, "login", idle, ENDLESS, store, controls=controls)
        until(lambda: steps_in(store) or future.done())
        return future

    with ThreadPoolExecutor() as pool:
        yield going
        brake.pull(hard=True)


def test_simdom_stop_stops_the_one_writer(store, going, cli):
    future = going(store)
    assert "is going on" in cli("resume", store, "--policy", "expert").err
    assert cli("stop", store).status == 0
    assert future.result().was_asked and future.result().steps == rollout.status(store).steps
    assert not rollout.status(store).is_live


def test_a_flag_file_stops_a_run_and_keeps_it_stopped(db, going):
    future = going(db)
    db.with_name("run.db.stop").touch()
    assert "flag file" in future.result().brake
    with pytest.raises(ValueError, match="remove it first"):
        rollout.resume(db, idle)


def test_a_message_on_redis_stops_a_run_that_is_stored_elsewhere(db, going, redis_server):
    future = going(db, channel=f"{redis_server.url}#night")
    assert redis_server.client.publish("simdom:night:brake", "hard") == 1
    assert "simdom:night:brake" in future.result().brake


def test_a_missed_heartbeat_pulls_the_brake(db, going):
    future = going(db, heartbeat=1.5)
    for n in range(16):  # each kind alone lasts longer than the run would wait
        db.with_name("run.db.beat").touch() if n < 8 else rollout.beat(db)
        assert not threading.Event().wait(0.22) and not future.done()
    assert "heartbeat" in future.result().brake and not future.result().was_asked


def test_a_shard_that_no_longer_hears_its_driver_brakes(db, monkeypatch):
    monkeypatch.setattr(shard, "SILENCE_SECONDS", 0.1)
    controls = Controls(in_flight=2, progress=lambda status: threading.Event().wait(0.4))
    assert "driver" in rollout.run("login", idle, ENDLESS, db, controls=controls).brake


def test_a_hard_stop_leaves_a_hung_function_behind(db):
    brake, released = Brake(), threading.Event()

    def policy(turns):
        brake.pull(hard=True)
        released.wait()
        return ["noop()"] * len(turns)

    status = rollout.run("login", policy, 4, db, controls=Controls(brake=brake))
    released.set()
    assert (status.begun, status.steps, status.aside) == (4, 0, {})


def test_ctrl_c_waits_for_a_hung_endpoint_and_a_second_does_not(db, endpoint, program, until):
    first = threading.Event()

    def answer(request):
        (first if request["seed"] == endpoint.requests[0]["seed"] else endpoint.released).wait()
        return {"content": "noop()"}

    endpoint.answer = answer
    options = f"--policy {endpoint.url} --model m --episodes 3".split()
    process = program("rollout", "login", *options, "--store", db)
    until(lambda: len(endpoint.requests) == 3)
    process.send_signal(signal.SIGINT)
    assert not first.wait(0.3)
    first.set()
    until(lambda: rollout.status(db).having("planned"))
    assert process.poll() is None
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 0 and "Stopped by Ctrl-C" in process.stdout.read()
    assert (rollout.status(db).steps, len(endpoint.requests)) == (0, 3)


def test_a_run_that_ends_leaves_its_callers_brake_off(db):
    brake = Brake()
    assert rollout.run("login", "expert", 2, db, controls=Controls(brake=brake)).is_complete
    assert not brake.pulls
