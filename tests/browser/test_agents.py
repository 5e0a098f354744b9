import pytest

from simdom import Simulator, rollout
from simdom.adapters.seen import Seen
from simdom.browser.agents import chatting, listed

REPLIES = [
    "fill('Username', 'test_user')",
    "click('99')",
    rollout.Reply("click('Log in')", finish_reason="length"),
    "fill('Password', '123456')",
    "click('Log in')",
]


def recorder(shown):
    def policy(turns):
        shown.extend(turn.messages for turn in turns)
        return [REPLIES[turn.step] for turn in turns]

    return policy


@pytest.mark.parametrize("prompt", [{}, {"system": "Act.", "pages": 1, "turns": 2}])
def test_a_lone_episode_has_the_prompts_of_a_rollout(prompt, tmp_path):
    in_run, alone, sim = [], [], Simulator("login", 1)
    assert rollout.run("login", recorder(in_run), 1, tmp_path / "run.db", prompt=prompt).successes
    step = sim.reset([0])
    answer = chatting(recorder(alone), rollout.Prompt(**prompt), sim)(step.goals[0], 0)
    while not step.done[0]:
        step = sim.step([answer(Seen.of(step)._asdict())])
    assert step.success[0] and len(alone) == len(in_run) == len(REPLIES)
    assert alone[:3] == in_run[:3]  # the refusal of the cut reply has other words


def test_an_instance_has_its_templates_limit_of_steps():
    sim = Simulator("login", 1)
    instances = listed(sim, "train", 2)
    assert [(one.task, one.seed) for one in instances] == sim.instances("train", 2)
    assert all(one.max_steps == sim.tasks[one.task].max_steps for one in instances)
