"""Memory over a million episodes, and the time that a hard stop takes."""

import os
import signal
import time

import psutil
import pytest

from simdom import rollout

MILLION = 1_000_000


@pytest.mark.parametrize("pack", ["login", "shop"])
def test_memory_stays_flat_over_a_million_episodes(db, pack):
    process, sizes = psutil.Process(), {}

    def note(status):
        tenth = min(status.finished * 10 // MILLION, 9)
        sizes[tenth] = max(sizes.get(tenth, 0), process.memory_info().rss >> 20)

    began, controls = time.process_time(), rollout.Controls(progress=note, threads=1)
    status = rollout.run(pack, "expert", MILLION, db, controls=controls)
    print(f"{status}; {time.process_time() - began:.0f} s of CPU; {db.stat().st_size >> 20} MB")
    print("The most MB in each tenth:", *sizes.values())
    assert status.successes == MILLION and sizes[9] < 1.1 * max(sizes[1], sizes[2])


def test_a_hard_stop_takes_under_a_second_with_a_hung_endpoint(db, endpoint, program, until):
    endpoint.socket.listen(1024)
    endpoint.answer = lambda request: endpoint.released.wait()
    options = f"--policy {endpoint.url} --model m --episodes 1000".split()
    process = program("rollout", "shop", *options, "--store", db)
    until(lambda: len(endpoint.requests) == 256)
    process.send_signal(signal.SIGINT)
    time.sleep(0.2)
    began, used = time.monotonic(), sum(psutil.Process(process.pid).cpu_times()[:2])
    process.send_signal(signal.SIGINT)
    _, code, usage = os.wait4(process.pid, 0)
    seconds, used = time.monotonic() - began, usage.ru_utime + usage.ru_stime - used
    print(f"The process had gone after {seconds:.2f} s, with {used:.2f} s of CPU")
    assert code == 0 and seconds < 1
