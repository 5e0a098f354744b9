"""Forks, snapshots and pickles."""

import pickle
import shutil

import pytest

from simdom import Simulator
from simdom.simulation import snapshots

PAID = ("rewards", "outcomes", "milestones", "penalties", "costs", "violations", "blocked")
OF_THE_STEP = (*PAID, "actions", "faults")


def advance(sim, steps, ids=None):
    for _ in range(steps):
        step = sim.step(sim.expert(ids), ids)
    return step


def test_forks_go_on_as_their_source_does(rows):
    sim = Simulator(["login", "shop"], 300, threads=2)
    sim.reset(range(299), task="log_in", ids=range(1, 300))
    sim.reset([4], task="buy_within_budget", ids=[0])
    source = rows(advance(sim, 3, [0]), *OF_THE_STEP)
    step = sim.fork(0, range(300))
    assert rows(step, *OF_THE_STEP) == source * 300 and not step.rewards.any()
    while not step.done.all():
        step = advance(sim, 1)
        assert rows(step) == rows(step)[:1] * 300
    assert step.success.all()


def test_a_fork_and_its_source_part_ways(ledger):
    sim = Simulator(ledger, 2)
    sim.reset([0], task="explore", ids=[0])
    sim.step(["click('Flood')"], [0])
    sim.fork(0, [1])
    first, second = sim.step(["click('File all')", "click('Flood')"]).observations
    assert "5000 notes, 5000 filed" in first and "10000 notes, 0 filed" in second


def test_a_snapshot_of_any_pack_goes_on_as_the_original(any_pack, rows):
    sim, other = Simulator(any_pack, 12), Simulator(any_pack, 12)
    sim.reset(range(12))
    sim.step(["nonsense", "goto('https://elsewhere.example/')", "new_tab()", "noop()"] * 3)
    sim.end([3])
    last = advance(sim, 2)
    assert rows(other.restore(sim.snapshot()), *OF_THE_STEP) == rows(last, *OF_THE_STEP)
    for _ in range(8):
        assert rows(advance(other, 1)) == rows(advance(sim, 1))


def test_a_snapshot_goes_into_other_ids_of_another_view(ledger):
    sim, other = Simulator(ledger, 3), Simulator(["login", ledger], 9, view="html")
    sim.reset([5, 6], task="balance", state="noted", split="test", ids=[0, 2])
    last = sim.step(["fill('Note', 'é\\n小')", "click('Home')"], [0, 2])
    step = other.restore(sim.snapshot(), ids=[8, 1])
    assert step.ids.tolist() == [8, 1]
    assert [goal.partition("\nRules:")[0] for goal in step.goals] == last.goals  # a mix adds them
    assert step.state_keys.tolist() == last.state_keys.tolist()
    assert step.observations[0] == sim.page(0, "html")


def test_restoring_goes_back_in_time(player, ledger, rows):
    game = player(ledger).do("click('Notes')")
    data, before = game.sim.snapshot(), rows(game.step, *OF_THE_STEP)
    for _ in range(3):
        game.do("fill('Note', 'Later.')", "click('Save')")
        assert rows(game.sim.restore(data), *OF_THE_STEP) == before


def test_a_snapshot_keeps_pauses_and_decisions(ledger, rows):
    sim, other = (Simulator(ledger, 3, guardrails={"hosts": "pause"}) for _ in range(2))
    sim.reset(range(3))
    sim.step(["click('Export')"] * 3)
    sim.decide([0], True), sim.decide([1], False)
    assert other.restore(sim.snapshot()).paused.tolist() == [False, False, True]
    assert rows(other.decide(None, True)) == rows(sim.decide(None, True))


def tampered(data):
    snapshot = snapshots.from_bytes(data)
    snapshot.episodes[-1].turns.clear()
    return snapshots.to_bytes(snapshot)


def with_a_huge_id(data):
    snapshot = snapshots.from_bytes(data)
    snapshot.episodes[0].turns[0][1][0] = ("CLICK", "ID", 2**63, "", "", 0)
    return snapshots.to_bytes(snapshot)


def from_the_future(data):
    return snapshots.to_bytes(snapshots.from_bytes(data).model_copy(update={"format": 99}))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a simdom snapshot"),
        (lambda data: data[:-5], "damaged"),
        (lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:], "damaged"),
        (with_a_huge_id, "damaged"),
        (tampered, "episode 1 does not replay"),
        (from_the_future, "newer simdom"),
    ],
)
def test_a_bad_snapshot_is_refused_and_harms_no_episode(spoil, message, rows):
    sim = Simulator("login", 2)
    sim.reset([0, 1])
    advance(sim, 1)
    data, before = spoil(sim.snapshot()), rows(advance(sim, 1), *OF_THE_STEP)
    with pytest.raises(ValueError, match=message):
        sim.restore(data)
    assert rows(sim.look(), *OF_THE_STEP) == before


def test_a_snapshot_needs_its_pack_and_options(player, ledger, tmp_path):
    data = player(ledger).sim.snapshot()
    changed = shutil.copytree(ledger, tmp_path / "ledger")
    (changed / "pages/accounts.html").write_text(
        (ledger / "pages/accounts.html").read_text().replace("'Accounts'", "'All'")
    )
    for sim, message in [
        (Simulator("login", 1), "needs the pack 'ledger'"),
        (Simulator(changed, 1), "has changed"),
        (Simulator(ledger, 1, max_steps=3), "max_steps = None"),
        (Simulator(ledger, 1, rewards={"dense": False}), "rewards.dense for ledger@1 = True"),
        (Simulator(ledger, 1, guardrails={"hosts": "off"}), "guardrails.hosts.response"),
    ]:
        with pytest.raises(ValueError, match=message):
            sim.restore(data)


def test_a_pickle_holds_its_packs_options_and_episodes(ledger, tmp_path, rows):
    folder = shutil.copytree(ledger, tmp_path / "ledger")
    sim = Simulator([folder, "login"], 4, view="compact", max_chars=400, rewards={"success": 5})
    sim.reset([1, 2, 3], task=["freeze", "balance", "log_in"], ids=[0, 1, 3])
    advance(sim, 1, [0, 1, 3])
    data = pickle.dumps(sim)
    shutil.rmtree(folder)
    copy = pickle.loads(data)
    assert (repr(copy), copy.prompt) == (repr(sim), sim.prompt)
    for _ in range(20):
        assert rows(advance(copy, 1, [0, 1, 3])) == rows(advance(sim, 1, [0, 1, 3]))
    assert copy.look([0, 1, 3]).success.all()


def test_the_first_formats_still_open(root):
    """These two files were written by 0.1.0. They are never made again."""
    folder = root / "tests/fixtures"
    sim = Simulator(folder / "ledger-0.1.built", 3)
    step = sim.restore((folder / "ledger-0.1.snapshot").read_bytes())
    assert step.tasks == ["ledger/freeze", "ledger/balance", "ledger/explore"]
    assert step.end_reasons == ["", "stopped", "trainer"]
    assert step.steps.tolist() == [2, 2, 2] and step.success[1]
    assert "Written by 0.1, 小林." in step.observations[2]
    assert advance(sim, 3).success[0]


def test_the_first_format_of_sources_still_builds(root):
    """This is the pack that `simdom new` wrote in 0.1.0. It is never edited."""
    sim = Simulator(root / "tests/fixtures/plants-0.1", 16)
    assert set(sim.reset(range(16)).tasks) == set(sim.tasks)
    assert advance(sim, 20).success.all()
