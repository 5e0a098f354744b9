import sys
import threading
import time

import pytest

from simdom import rollout
from simdom.rollout import Brake, Controls, Curriculum, Prompt

RUN = {"group": 4, "batch": 3, "prompt": Prompt(system="", pages=9)}
EPISODES = 44  # three batches and two groups


class Model:
    """A batched policy that notes which of its versions it was asked in."""

    def __init__(self, gambler):
        self.updates, self.asked, self._reply_to = 0, {}, gambler.reply_to

    def __call__(self, turns):
        self.asked |= {(turn.episode, turn.step): self.updates for turn in turns}
        return list(map(self._reply_to, turns))


def samples_of(batches):
    return [sample for batch in batches for group in batch.groups for sample in group.samples]


@pytest.mark.parametrize("by_step", [False, True])
def test_each_batch_comes_from_the_latest_model(switches, gambler, store, exported, by_step):
    model, batches = Model(gambler), []
    for batch in rollout.stream(switches, model, EPISODES, store, by_step=by_step, **RUN):
        time.sleep(0.05)
        assert max(model.asked)[0] == max(batch.groups[-1].rewards)
        batches.append(batch)
        model.updates += 1
    assert [(b.number, [g.number for g in b.groups]) for b in batches][2:] == [
        (2, [6, 7, 8]),
        (3, [9, 10]),
    ]
    assert samples_of(batches) == exported(store, "tokens-steps" if by_step else "tokens")
    for sample in samples_of(batches):
        assert sample["versions"] == [model.asked[sample["episode"], n] for n in sample["steps"]]
        assert set(sample["versions"]) == {sample["group"] // 3}
    group, rows = batches[1].groups[0], exported(store)[12:16]
    assert (group.task, group.seed) == (rows[0]["task"], 3)
    assert group.rewards == {row["episode"]: row["reward"] for row in rows}
    assert group.successes == {row["episode"]: row["success"] for row in rows}


def test_batches_are_played_ahead_as_far_as_is_allowed(switches, gambler, db, until):
    versions = []
    for batch in rollout.stream(switches, Model(gambler), EPISODES, db, ahead=1, **RUN):
        allowed = min(12 * (batch.number + 2), EPISODES)
        until(lambda allowed=allowed: rollout.status(db).finished == allowed)
        time.sleep(0.05)
        assert rollout.status(db).begun == allowed
        versions.append({n for sample in samples_of([batch]) for n in sample["versions"]})
    assert versions == [{0}, {0}, {1}, {2}]


def test_a_stream_goes_on_from_a_checkpoint(switches, gambler, db, tmp_path):
    def batches(store, **given):
        given = RUN | {"curriculum": Curriculum(every=2)} | given
        return rollout.stream(switches, gambler.policy, EPISODES, store, **given)

    whole, first = list(batches(tmp_path / "whole.db")), batches(db)
    assert [next(first), next(first)] == whole[:2]
    first.close()
    assert not rollout.status(db).is_live
    assert not [thread for thread in threading.enumerate() if thread.name == "simdom-stream"]
    with pytest.raises(ValueError, match="has 2 finished batches"):
        next(batches(db, start=3))
    with pytest.raises(ValueError, match="seed = 0; give the same"):
        next(batches(db, start=1, seed=5))
    assert list(batches(db, start=1)) == whole[1:]
    assert list(batches(db, start=4)) == []


def test_a_batch_that_cannot_be_finished_stops_the_stream(switches, gambler, db):
    async def policy(turn):
        if turn.episode == 13:
            raise rollout.Hopeless("filtered")
        return gambler.reply_to(turn)

    batches = rollout.stream(switches, policy, EPISODES, db, **RUN)
    assert next(batches).number == 0
    with pytest.raises(rollout.Stopped, match="filtered"):
        next(batches)
    assert rollout.decide(db, "refuse") == [] and rollout.decide(db, "refuse", [13]) == [13]
    second, *rest = rollout.stream(switches, policy, EPISODES, db, start=1, **RUN)
    assert second.groups[0].successes[13] is False and len(rest) == 2


def test_a_program_that_leaves_a_stream_open_exits(switches, gambler, db, start):
    given = f"{str(switches)!r}, {gambler.policy!r}, 9999, {str(db)!r}, ahead=999"
    code = f"from simdom import rollout; s = rollout.stream({given}); print(next(s).number)"
    process = start(sys.executable, "-c", code)
    assert process.communicate(timeout=400)[0] == "0\n" and process.returncode == 0


def test_a_brake_reaches_a_stream_that_waits_for_its_trainer(switches, gambler, db):
    controls = Controls(brake=Brake())
    batches = rollout.stream(switches, gambler.policy, EPISODES, db, controls=controls, **RUN)
    next(batches), controls.brake.pull()
    with pytest.raises(rollout.Stopped, match="stopped by a call"):
        next(batches)
