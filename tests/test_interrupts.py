"""A call is whole or absent, and the signal still arrives."""

import signal

import pytest

from simdom import Simulator
from simdom.host.browser import selectors

COUNT = 256


def signalling(monkeypatch, number, times=1):
    """A simulator that gets the signal in the middle of its next step, inside a callback."""
    compile_selector, asked = selectors.compile_selector, []

    def interrupted(*arguments):
        asked.append(arguments)
        for _ in range(times * (len(asked) == COUNT // 2)):
            signal.raise_signal(number)
        return compile_selector(*arguments)

    monkeypatch.setattr(selectors, "compile_selector", interrupted)
    (sim := Simulator("login", COUNT, threads=1)).reset(range(COUNT))
    return sim, [f"click('[never-asked-{n}]')" for n in range(COUNT)]


def test_ctrl_c_waits_for_every_episode_and_loses_no_reward(monkeypatch):
    sim, replies = signalling(monkeypatch, signal.SIGINT)
    with pytest.raises(KeyboardInterrupt) as caught:
        sim.step(replies)
    assert sim.look().steps.tolist() == [1] * COUNT
    assert (caught.value.result.rewards < 0).all()
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_second_ctrl_c_does_not_wait(monkeypatch):
    sim, replies = signalling(monkeypatch, signal.SIGINT, times=2)
    with pytest.raises(KeyboardInterrupt):
        sim.step(replies)
    assert 0 < sim.look().steps.sum() < COUNT
    assert sim.step(replies).steps.min() == 1


def test_a_programs_own_handler_runs_once_after_the_call(monkeypatch):
    sim, replies = signalling(monkeypatch, signal.SIGTERM)
    seen = []
    former = signal.signal(signal.SIGTERM, lambda *_: seen.append(sim.look().steps.sum()))
    try:
        assert len(sim.step(replies)) == COUNT
    finally:
        signal.signal(signal.SIGTERM, former)
    assert seen == [COUNT]
