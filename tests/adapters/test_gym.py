import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers import vector as wrappers

import simdom
import simdom.adapters.gym


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("pack", simdom.packs())
def test_gymnasiums_checker_has_no_complaint(pack):
    check_env(gymnasium.make(f"simdom/{pack}-v0").unwrapped)


def test_an_env_repeats_the_simulator(shopping):
    env = gymnasium.make("simdom.adapters.gym:simdom/shop-v0")
    assert env.reset(seed=shopping.seed)[0] == shopping.seen(0)
    for turn, reply in enumerate(shopping.replies, 1):
        step = shopping.steps[turn]
        info = {"cost": step.costs[0], "seed": shopping.seed}
        assert env.step(reply) == (shopping.seen(turn), step.rewards[0], step.done[0], False, info)


def test_an_env_is_copied_in_the_middle_of_an_episode(ledger):
    env = gymnasium.make("simdom/Site-v0", packs=ledger, verdicts=True)
    env.reset(seed=3)
    expert = env.unwrapped.simulator.expert
    env.step(expert()[0])
    copies, (reply,) = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))], expert()
    assert [other.step(reply) for other in copies] == [env.step(reply)] * 2


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_env_gives_what_gymnasiums_own_does(mode):
    options = {"id": "simdom/shop-v0", "num_envs": 5, "max_steps": 6, "verdicts": True}
    ours = gymnasium.make_vec(**options, autoreset_mode=mode)
    theirs = gymnasium.make_vec(
        **options, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}
    )
    assert type(ours) is simdom.adapters.gym.VectorEnv
    assert ours.observation_space == batch_space(ours.single_observation_space, 5)
    assert ours.action_space == theirs.action_space

    def both(act):
        result = act(ours)
        assert data_equivalence(result, act(theirs), exact=True)
        assert result[0] in ours.observation_space
        return result

    both(lambda env: env.reset(seed=40))
    ends = np.zeros(2)
    for _ in range(25):
        replies = tuple(ours.simulator.expert())
        _, _, terminated, truncated, _ = both(lambda env: env.step(replies))  # noqa: B023
        ends += terminated.sum(), truncated.sum()
        if mode == AutoresetMode.DISABLED and (mask := terminated | truncated).any():
            both(lambda env: env.reset(options={"reset_mask": mask}))
    assert ends.all()
    both(lambda env: env.reset(seed=[1, 1, None, 2, None], options={"tags": "buy"}))


def test_vector_wrappers_count_the_simulators_returns(shopping):
    native = gymnasium.make_vec("simdom/shop-v0", 3)
    env = wrappers.DictInfoToList(
        wrappers.RecordEpisodeStatistics(wrappers.ClipReward(native, -9, 9))
    )
    env.reset(seed=[shopping.seed] * 3)
    for reply in shopping.replies:
        *_, infos = env.step([reply] * 3)
    assert [info["episode"]["r"] for info in infos] == pytest.approx([sum(shopping.rewards)] * 3)
    seen, *_ = env.step(env.action_space.sample())
    assert len(set(seen["goal"])) == 1 and seen["goal"][0] != shopping.seen(0)["goal"]


def test_each_env_keeps_its_own_task():
    tasks = list(simdom.Simulator("shop", 1).tasks[:2])
    env = gymnasium.make_vec("simdom/shop-v0", 2, task=tasks)
    env.reset()
    for _ in range(2):
        env.step(["noop()", "send_msg_to_user('')"])
    step = env.simulator.look()
    assert step.tasks == tasks and step.steps.tolist() == [2, 0]


def test_make_vec_takes_gymnasiums_own_options():
    envs = gymnasium.make_vec("simdom/login-v0", 2, render_mode="ansi", max_episode_steps=1)
    envs.reset(seed=0)
    assert envs.step(["noop()"] * 2)[3].all()
    assert ["textbox 'Username'" in text for text in envs.render()] == [True, True]
