"""What only a large batch does: threads that share its replies and rows, and pooled buffers."""

import gc
import itertools
import random
import threading

import numpy as np
import pytest

from simdom import Simulator
from simdom.actions import Parser, unpack
from simdom.actions.packing import joined
from simdom.host.execution import buffers
from simdom.host.execution.worker import Worker

SIZE = 1100
TEXTS = ["", "plain", "é", "a" * 31 + "é", "naïve — “so”" * 9, "語" * 70, "x" * 40 + "😀", "ÿ" * 33]


def mixed_replies(seed, count=SIZE):
    chance = random.Random(seed)
    forms = ["click('{n}')", "fill('11', '{text}')", "fill('13', '{n}')", "click({n}", "no {text}"]
    return [
        chance.choice(forms).format(n=chance.randrange(20), text=chance.choice(TEXTS))
        for _ in range(count)
    ]


def acts_of(parsed):
    return [unpack(parsed, index) for index in range(len(parsed.starts) - 1)]


def test_repeated_replies_and_joined_pieces_are_read_as_each_reply_is_alone():
    parser, replies = Parser(max_actions=2), mixed_replies(0, 300) + ["noop()\nnoop()"] * 3
    alone = [unpack(parser.parse([reply]), 0) for reply in replies]
    pieces = [parser.parse(replies[start : start + 101]) for start in (202, 0, 101)]
    assert acts_of(parser.parse(replies)) == alone
    assert acts_of(joined(pieces)) == alone[202:] + alone[:202]


def test_a_thread_that_is_held_up_leaves_its_rows_to_the_other(rows, monkeypatch):
    one, two = (Simulator("login", SIZE, threads=threads) for threads in (1, 2))
    for sim in (one, two):
        sim.reset(range(SIZE))
    wanted, run, finished = one.step(mixed_replies(1)), Worker.run, threading.Event()

    def after_the_caller(worker):
        if threading.current_thread().name.startswith("simdom"):
            finished.wait(60)
        run(worker)
        finished.set()

    monkeypatch.setattr(Worker, "run", after_the_caller)
    step = two.step(mixed_replies(1))
    served = [two._episodes._dispatcher.worker(thread, 0).batch.served for thread in (0, 1)]
    assert served == [SIZE, 0] and rows(step) == rows(wanted)
    assert list(step.actions) == list(wanted.actions)


@pytest.mark.parametrize("threads", [1, 3])
def test_texts_that_are_kept_in_any_form_outlast_their_step(threads, monkeypatch):
    monkeypatch.setattr(buffers, "LARGEST", 1 << 20)
    sim, kept = Simulator("login", SIZE, threads=threads, max_steps=99), []
    sim.reset(range(SIZE))
    forms = [lambda texts: texts, lambda texts: texts.arrow, lambda texts: texts[5:], len]
    for turn, form in zip(range(8), itertools.cycle(forms)):
        texts = sim.step([f"fill('11', '{turn} {n} {'x' * 2000}')" for n in range(SIZE)])
        kept.append((turn, form(texts.observations)))
        del texts
    gc.collect()
    for turn, texts in kept:
        if not isinstance(texts, int):
            pages = [str(text) for text in texts][-900:]
            assert all(f"'{turn} {n} x" in page for n, page in enumerate(pages, SIZE - 900))


def test_a_buffer_is_lent_again_once_no_view_of_it_is_left():
    pool = buffers.BufferPool()
    view = pool.lend(1 << 18)[7:].view(np.uint8)
    place = view.ctypes.data - 7
    other = pool.lend(1 << 18)
    assert other.ctypes.data != place
    del view
    assert pool.lend(1 << 18).ctypes.data == place
