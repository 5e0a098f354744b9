import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from simdom import Simulator, observe
from simdom.system.locks import deep_stack


@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_a_fork_waits_for_a_call_on_another_thread(ledger):
    sim, context = Simulator(ledger, 1), multiprocessing.get_context("fork")
    sim.reset([0])
    is_inside, (ours, theirs) = threading.Event(), context.Pipe()

    def slow_ids():  # read while the call holds its turn
        is_inside.set()
        threading.Event().wait(0.3)
        yield 0

    threading.Thread(target=sim.step, args=(["noop()"], slow_ids())).start()
    is_inside.wait()
    child = context.Process(target=lambda: theirs.send(sim.step(["noop()"]).steps[0]), daemon=True)
    child.start()
    assert ours.poll(60) and ours.recv() == 2
    assert sim.look().steps[0] == 1
    child.join()


@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_children_forked_amid_busy_threads_all_go_on(ledger, rows):
    sim, context = Simulator(ledger, 300, threads=2), multiprocessing.get_context("fork")
    expected, is_over = rows(sim.reset([7], ids=[0])), threading.Event()

    def use():
        sim.step(sim.expert(sim.reset(range(1, 300), ids=range(1, 300)).ids), range(1, 300))
        assert rows(Simulator(ledger, 1).reset([7])) == rows(sim.look([0])) == expected
        assert "heading 'Tea'" in observe("<h1>Tea</h1>")

    def keep_using():
        while not is_over.is_set():
            use()

    use()
    children = [context.Process(target=use, daemon=True) for _ in range(6)]
    with ThreadPoolExecutor(3) as pool:
        busy = [pool.submit(keep_using) for _ in range(3)]
        for child in children:
            child.start()
        is_over.set()
    for child in children:
        child.join(120)
    assert [child.exitcode for child in children] == [0] * 6
    assert [thread.exception() for thread in busy] == [None] * 3


def test_one_thread_never_lowers_the_recursion_limit_under_another():
    usual = sys.getrecursionlimit()
    first, second = deep_stack(usual + 2), deep_stack(usual + 1)
    first.__enter__()
    with second:
        first.__exit__(None, None, None)
        assert sys.getrecursionlimit() == usual + 1
    assert sys.getrecursionlimit() == usual
