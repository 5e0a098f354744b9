"""Every file that release 0.1.0 stored in ../shared opens whole."""

import json
import pickle

import pytest

from simdom import Simulator, rollout
from simdom.simulation import snapshots

RUNS = ("chatty", "expert", "random")
LOGS = ("expert", "random")
SNAPSHOTS = {"of-built-pack": "mail", "of-shipped-pack": "shop"}


@pytest.fixture(scope="module")
def released(shared):
    """It also checks that the tests leave the files as they were, and add none."""

    def contents():
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    folder = shared / "released/16adfe6"
    before = contents()
    yield folder
    assert contents() == before


def lines(path):
    return [*map(json.loads, path.read_text().splitlines())]


def test_no_file_is_left_out(released):
    tested = {f"{run}.{suffix}" for run in RUNS for suffix in ("db", "jsonl")}
    tested |= {f"{run}.log" for run in LOGS} | {f"{name}.snapshot" for name in SNAPSHOTS}
    assert {path.name for path in released.iterdir()} == tested | {"snapshots.json", "pack.simdom"}


@pytest.mark.parametrize("run", RUNS)
def test_an_export_has_every_stored_field(released, run, tmp_path):
    rollout.export(released / f"{run}.db", tmp_path / "out.jsonl")
    for then, now in zip(
        lines(released / f"{run}.jsonl"), lines(tmp_path / "out.jsonl"), strict=True
    ):
        judge = "0.1.0" if then["status"] == "finished" else None
        added = {"claim_kind": None, "cause": None, "pack_version": 1, "judged_by": judge}
        added |= {"cut_replies": 0, "prompt_tokens": 0, "reply_tokens": 0, "clutter": 0}
        added |= {"finish_reasons": [""] * then["steps"], "versions": [0] * then["steps"]}
        policies = now.pop("policies")
        assert len(policies) == then["steps"] and len(set(policies)) <= 1 and all(policies)
        assert now == then | added


@pytest.mark.parametrize("run", RUNS)
def test_a_store_replays_resumes_and_reports(released, run, cli, tmp_path):
    store, stored = released / f"{run}.db", lines(released / f"{run}.jsonl")
    steps = sum(line["steps"] for line in stored)
    assert rollout.replay(store) == (len(stored), len(stored) + steps)
    assert rollout.export(store, tmp_path / "steps.jsonl", "chat-steps", clean=False) == steps
    assert rollout.resume(store).successes == sum(line["success"] for line in stored)
    assert cli("report", store, "-o", tmp_path / "run.html").status == 0


@pytest.mark.parametrize("run", LOGS)
def test_a_log_finds_its_pack_and_is_what_its_store_exports(released, run, tmp_path):
    log, store = released / f"{run}.log", released / f"{run}.db"
    assert rollout.replay(log) == rollout.replay(log, ["mail"]) == rollout.replay(store)
    assert rollout.episode(log, 3) == rollout.episode(store, 3)
    rollout.export(store, tmp_path / "out.log", "log")
    assert (tmp_path / "out.log").read_bytes() == log.read_bytes()


def check_restored(step, released, name):
    expected = json.loads((released / "snapshots.json").read_text())[name]
    del expected["pack"]
    assert {column: list(getattr(step, column)) for column in expected} == expected


def test_the_built_pack_opens_with_its_snapshot(released):
    sim = Simulator(released / "pack.simdom", 32, threads=1)
    step = sim.restore((released / "of-built-pack.snapshot").read_bytes())
    check_restored(step, released, "of-built-pack")
    assert sim.versions == {"mail": 1}


@pytest.mark.parametrize(("name", "pack"), SNAPSHOTS.items())
def test_a_snapshot_finds_its_version_and_goes_on(released, name, pack, rows):
    data = (released / f"{name}.snapshot").read_bytes()
    sim, first = (Simulator(each, 32, threads=1) for each in (pack, f"{pack}@1"))
    check_restored(sim.restore(data), released, name)
    positions = [
        [e.position for e in snapshots.from_bytes(d).episodes] for d in (data, sim.snapshot())
    ]
    assert positions[0] == positions[1] and sim.pack_of(0) == f"{pack}@1"

    assert rows(first.restore(data)) == rows(sim.look())
    assert rows(sim.step(sim.expert())) == rows(first.step(first.expert()))
    fresh = Simulator(pack, 32, threads=1)
    assert rows(sim.reset([5], ids=[0])) == rows(fresh.reset([5], ids=[0]))
    assert sim.pack_of(0) == f"{pack}@{sim.versions[pack]}" != sim.pack_of(1)

    assert rows(fresh.restore(sim.snapshot())) == rows(sim.look())
    while not (step := fresh.step(fresh.expert())).done.all():
        pass
    assert step.success.all() and fresh.explain(1).success


def test_a_pickle_holds_both_versions(released, rows):
    sim = Simulator("mail", 32, threads=1)
    sim.restore((released / "of-built-pack.snapshot").read_bytes())
    sim.reset([5], ids=[0])
    copy = pickle.loads(pickle.dumps(sim))
    assert copy.versions == sim.versions and copy.pack_of(1) == "mail@1"
    assert rows(copy.step(copy.expert())) == rows(sim.step(sim.expert()))
