"""What release 0.1.0 judged stands, though today's reader and guardrails would judge otherwise.

That release wrote office-0.1.zip, which is never made again. Its episodes:

0. Asks whether it is raining, sends, and succeeds.
1. Answers "anything but" the right number, and succeeds.
2. Has a reply refused, and then succeeds.
3. Declines in words after the user's refusal, and fails.
4. Asks whether it is raining, sends, and is left unfinished.
5. Has not been given a step. It is of a second pack, and in the run only.
"""

import json
import pickle
import sqlite3
import zipfile
from contextlib import closing

import pytest

import simdom
from simdom import Simulator, rollout
from simdom.rollout.stores.opening import open_store
from simdom.simulation import snapshots

VERDICTS = [True, True, True, False, False]
ENDS = ["stopped"] * 4 + [""]
SIGNING_IN = ["fill('11', 'test_user')", "fill('13', '123456')", "click('14')"]


@pytest.fixture
def old(root, tmp_path):
    with zipfile.ZipFile(root / "tests/fixtures/office-0.1.zip") as archive:
        archive.extractall(tmp_path / "old")
    return tmp_path / "old"


def lines(path):
    return [*map(json.loads, path.read_text().splitlines())]


def exported(store, format="jsonl"):
    rollout.export(store, store.with_name("out"), format, clean=False)
    return lines(store.with_name("out"))


def finish(turns):
    return ["stop []" if turn.episode == 4 else SIGNING_IN[turn.step] for turn in turns]


def test_restored_episodes_keep_their_verdicts(old, rows):
    sim, data = Simulator(old / "office.simdom", 5), (old / "episodes.snapshot").read_bytes()
    step = sim.restore(data)
    assert (step.success.tolist(), step.end_reasons) == (VERDICTS, ENDS)
    assert step.causes == ["", "", "", "stored_verdict", ""]
    stored, again = (snapshots.from_bytes(each).episodes for each in (data, sim.snapshot()))
    assert stored == again
    assert rows(pickle.loads(pickle.dumps(sim)).look()) == rows(step)


def test_a_restored_episode_goes_on_under_todays_guardrails(old):
    sim = Simulator(old / "office.simdom", 5)
    assert "1 notes" in sim.restore((old / "episodes.snapshot").read_bytes()).observations[4]
    sim.step(["ask_user('Is it snowing?')"], [4])
    assert sim.step(["click('Send')"], [4]).blocked[0] == simdom.Violation.CONSENT
    assert "1 notes" in sim.restore(sim.snapshot()).observations[4]


def test_an_old_snapshot_still_needs_its_options_and_its_actions(old):
    data = (old / "episodes.snapshot").read_bytes()
    with pytest.raises(ValueError, match="rewards.success for office@1 = 1.0"):
        Simulator(old / "office.simdom", 5, rewards={"success": 2}).restore(data)
    taken = snapshots.from_bytes(data)
    taken.episodes[4].position.success = True
    with pytest.raises(ValueError, match="episode 4 does not replay"):
        Simulator(old / "office.simdom", 5).restore(snapshots.to_bytes(taken))


def test_old_pickles_open(old):
    sim, step = (pickle.loads((old / f"{n}.pickle").read_bytes()) for n in ("simulator", "step"))
    for each in (sim.look(), pickle.loads(pickle.dumps(step))):
        assert (each.success.tolist(), each.end_reasons) == (VERDICTS, ENDS)
    assert sim.look().observations == step.observations
    assert sim.step(["stop []"], [4]).success[0]


@pytest.mark.parametrize(
    ("format", "file"), [(f, f"run.{f}") for f in ("jsonl", "log", "chat-steps")]
)
def test_exports_are_as_the_release_wrote_them(old, format, file):
    for then, now in zip(lines(old / file), exported(old / "run.db", format), strict=True):
        assert {name: now[name] for name in then} == then


def test_replay_lists_what_would_now_be_judged_otherwise(old, cli):
    rejudged = rollout.replay(old / "run.db").rejudged
    assert [(each.episode, each.what, each.was) for each in rejudged] == [
        (0, "violations", "none"),
        (1, "verdict", "success (stopped)"),
        (3, "verdict", "failure (stopped)"),
        (4, "violations", "none"),
    ]
    assert (rejudged[0].now, rejudged[2].now) == ("consent (blocked)", "success (infeasible)")
    status, out, _ = cli(
        "replay", old / "run.log", "--pack", old / "office.simdom", "--pack", "login"
    )
    assert status == 0 and "would judge 4 of them otherwise" in out and "damage" not in out


def replay_edited(old, place, changes):
    edited = [
        line | changes if (line.get("episode"), line.get("entry")) == place else line
        for line in lines(old / "run.log")
    ]
    (old / "edited.log").write_text("".join(f"{json.dumps(line)}\n" for line in edited))
    return rollout.replay(old / "edited.log", [old / "office.simdom", "login"])


def test_a_stored_refusal_stands_though_its_reply_would_now_be_read(old):
    verified = replay_edited(old, (2, 1), {"reply": "click('Jot')"})
    assert (2, 1, "action", "refused", "click('Jot')") in verified.rejudged


@pytest.mark.parametrize(
    ("place", "changes", "said"),
    [
        ((0, 2), {"action": "noop()"}, "page hash was"),
        ((0, 2), {"action": "exit("}, "unreadable"),
        ((0, 2), {"reward": 0.5}, "reward was"),
        ((0, 2), {"violations": ["consent"]}, "violations was"),
        ((2, 2), {"success": False}, "success was"),
        ((2, 2), {"reward": 7.0}, "reward was"),
        ((1, 1), {"reward": 0.0}, "reward was"),
        ((3, 2), {"end": "max_steps"}, "was"),
        ((1, 0), {"kind": "drop"}, "kind was"),
    ],
)
def test_damage_to_an_old_log_is_still_found(old, place, changes, said):
    with pytest.raises(rollout.Mismatch, match=f"episode {place[0]} differs .*{said}"):
        replay_edited(old, place, changes)


def test_a_resumed_run_says_which_release_judged_each_episode(old):
    store = old / "run.db"
    before, log = exported(store), exported(store, "log")
    with pytest.warns(UserWarning, match="office@1, login@1, as it began. The 4 verdicts"):
        status = rollout.resume(store, finish)
    assert status.judged_by == {"0.1.0": 4, simdom.__version__: 2} and status.successes == 5
    assert "4 judged by simdom 0.1.0" in str(status)
    after, longer = exported(store), exported(store, "log")
    assert after[:4] == before[:4] and all(line in longer for line in log[1:])
    assert [line["judged_by"] for line in after] == ["0.1.0"] * 4 + [simdom.__version__] * 2
    added = {"format": 2, "versions": {"office": 1, "login": 1}}
    assert longer[0] == log[0] | added
    assert rollout.replay(store).episodes == 6


@pytest.mark.filterwarnings("default")
def test_the_resume_command_says_that_there_are_two_judges(old, cli):
    status, out, err = cli("resume", old / "run.db", "--policy", "expert")
    assert status == 0 and "4 judged by simdom 0.1.0" in out and err.startswith("This run goes on")


def test_an_old_run_in_redis_is_upgraded_as_one_in_a_file(old, redis_server):
    with open_store(old / "run.db") as file, open_store(redis_server.url) as redis:
        redis.create(file.header(), file.packs())
        for number, span in enumerate(file.spans()):
            redis.add_chunk(*span, file.chunk(number))
    with pytest.warns(UserWarning):
        assert rollout.resume(redis_server.url, finish) == rollout.resume(old / "run.db", finish)
    assert json.loads(redis_server.client.get("simdom:run:header"))["format"] == 2


def test_only_going_on_with_a_run_upgrades_its_store(old, cli):
    store = old / "run.db"
    for command in ("replay", "report", "export"):
        assert cli(command, store, *["-o", old / "out"] * (command != "replay")).status == 0
    with closing(sqlite3.connect(store)) as db:
        assert db.execute("SELECT json_extract(header, '$.format') FROM run").fetchall() == [(1,)]


def test_a_read_only_store_is_read_and_never_written(old, tmp_path):
    store = (old / "run.db").rename(old / "why not? #1.db")
    store.chmod(0o444)
    before = {path: path.read_bytes() for path in old.iterdir()}
    with open_store(store) as opened:
        assert opened.plan.episodes == 6 and set(old.iterdir()) == before.keys()
    assert rollout.export(store, tmp_path / "out.jsonl") == rollout.replay(store).episodes == 6
    with pytest.raises(rollout.StoreError, match="read-only; go on with a copy"):
        rollout.resume(store, finish)
    assert {path: path.read_bytes() for path in old.iterdir()} == before
