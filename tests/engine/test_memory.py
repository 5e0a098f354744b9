"""What episodes hold and share: long ones, their allocations, and the memo."""

import numpy as np
import pytest

from simdom import Simulator
from simdom.host.guardrails import rules


def played(count, reply, pack="login", task=None, **options):
    sim = Simulator(pack, 1, max_steps=10**6, **options)
    sim.reset([0], task=task)
    return sim, [sim.step([reply(n)]) for n in range(count)][-1]


@pytest.mark.parametrize(
    "reply",
    [
        lambda n: "type('11', 'word ')",
        lambda n: f"type('{11 + n % 2 * 2}', 'wörd ')",
        lambda n: f"click('9{n}')",
        lambda n: f"goto('/?n={n}')",
    ],
    ids=["typing", "typing in two fields", "refusals", "loads"],
)
def test_an_episodes_memory_grows_in_step_with_its_length(reply):
    short, long = (played(count, reply)[0].memory()[0] for count in (256, 2048))
    assert long <= 8 * short


def test_a_long_text_is_what_was_typed_also_in_a_fork_and_after_going_back():
    sim, start = Simulator("login", 2, max_steps=100), "x" * 300
    sim.reset([0], ids=[0])
    for text in (start, "a", "b"):
        sim.step([f"type('11', '{text}')"], [0])
    sim.fork(0, [1])
    sim.step(["type('11', 'c')", f"fill('11', '{start}z')"])
    pages = sim.step(["type('11', 'd')", "type('11', 'y')"]).observations
    assert f"value='{start}abcd'" in pages[0] and f"value='{start}zy'" in pages[1]


def test_a_page_that_was_seen_often_is_searched_once_for_invented_input(root, monkeypatch):
    searched, is_given = [], rules.is_given
    monkeypatch.setattr(
        rules,
        "is_given",
        lambda value, texts: searched.append(len(texts)) or is_given(value, texts),
    )
    played(
        200,
        lambda n: "click('Save')" if n % 2 else f"fill('Body', 'made{n}up')",
        root / "tests/guardrails/office",
        "invented",
        guardrails={"invented": "record"},
    )
    assert len(searched) == 100 and searched[-1] == searched[5]


@pytest.mark.parametrize(
    "replies",
    [
        ["goto('https://forum.example/?q={}')"],
        ["goto('/?q={}')"],
        ["goto('https://shop.example/')", "search[{}]"],
    ],
    ids=["absolute", "relative", "a form"],
)
def test_no_url_is_longer_than_the_limit(player, replies):
    game = player("shop" if replies[1:] else "login", variety=False)
    game.send(*(reply.format("a" * 100_000) for reply in replies))
    assert game.errors and len(game.errors) < 1000 and len(game.urls) < 100


def test_each_thread_keys_its_memo_with_secrets_of_its_own():
    keys, pages = [], []
    for _ in range(2):
        sim, step = played(8, lambda n: f"goto('https://other{n}.example/ä')")
        table = sim._episodes._dispatcher.worker(0, 0).machine.memo[::2]
        keys.append(set(table[table != 0].tolist()))
        pages.append((step.observations[0], step.errors[0], step.state_keys[0]))
    assert len(keys[0]) == len(keys[1]) >= 8 and not keys[0] & keys[1]
    assert pages[0] == pages[1]


def test_repacking_gives_memory_back_and_changes_no_episode(rows):
    sim, kept = Simulator("login", 64, threads=1), np.arange(60, 64)
    sim.reset(range(64))
    sim.step([f"fill('11', '{'x' * 50_000}')"] * 60 + [f"fill('11', 'ann{n}')" for n in kept])
    before, held = rows(sim.look(kept)), sim.memory().sum()
    for _ in range(6):
        sim.reset(range(60), ids=range(60))
    assert sim.memory().sum() < held / 4 and rows(sim.look(kept)) == before
    for _ in range(4):
        step = sim.step(sim.expert())
    assert step.success.all()


def test_new_episodes_grow_into_the_memory_that_others_have_left(rows):
    def play(sim, turn):
        sim.reset(range(64))
        sizes = [(n + turn) % 4 * 6000 for n in range(64)]
        return sim.step(
            [f"fill('11', '{chr(97 + n % 26) * size}')" for n, size in enumerate(sizes)]
        )

    sim, used = Simulator("login", 64, threads=1), []
    for turn in range(6):
        step, space = play(sim, turn), sim._episodes._dispatcher.worker(0, 0).space
        used.append((space.chunk, space.offset, sim.memory().sum()))
    assert len(set(used)) == 1 and space.vacant_words
    fresh = Simulator("login", 64, threads=1)
    assert rows(step) == rows(play(fresh, 5)) and rows(sim.look()) == rows(fresh.look())


def test_restoring_again_and_again_holds_no_more_memory():
    sim, held = Simulator("login", 64, threads=1), []
    sim.reset(range(64))
    for _ in range(60):
        sim.restore(sim.snapshot(range(32)))
        held.append(sum(chunk.nbytes for chunk in sim._episodes._dispatcher.blocks.chunks))
    assert max(held[30:]) <= max(held[:30])
    assert not sim._episodes._dispatcher.blocks.allocations["capacity"][64:].any()
