"""Both settings of examples/train.py, from end to end, on a tiny model and a few episodes."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch
from transformers import LlamaConfig, LlamaForCausalLM, set_seed

from simdom import rollout


@pytest.fixture
def small(recipe, make_tokenizer, tmp_path):
    """`small("gpu")` is that setting, on a CPU with a model of random weights."""
    set_seed(0)
    tokenizer = make_tokenizer([])
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2}
    sizes |= {"num_attention_heads": 2, "max_position_embeddings": 32_768, "initializer_range": 0.3}
    for part in (LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), **sizes)), tokenizer):
        part.save_pretrained(tmp_path / "base")

    def small(name, **changes):
        setting = recipe("settings").SETTINGS[name]
        fewer = {"demonstrations": 4, "updates": 2, "groups": 1, "group": 2, "validate_every": 1}
        fewer |= {"packs": ["login"], "weights": {}, "held_out": ["login"], "held_out_instances": 1}
        fewer |= {"instances": 1, "options": setting.options | {"max_steps": 3}}
        tiny = {"model": str(tmp_path / "base"), "device": "cpu"}
        tiny["frozen_layers"] = min(setting.frozen_layers, 1)
        return replace(setting, **fewer | tiny | changes)

    return small


def turn(episode, *texts):
    return SimpleNamespace(
        episode=episode, messages=[{"role": "user", "content": t} for t in texts]
    )


def test_the_policy_writes_what_plain_generation_does(recipe, small):
    setting = small("cpu", reply_tokens=8)
    model, tokenizer = recipe("model").load(setting.model, setting, learns=True)
    policy = recipe("policy").Policy(model.eval(), tokenizer, setting)
    first = [turn(0, "a short one"), turn(1, "a short one"), turn(2, "one that is longer by far")]
    later = [turn(2, "one that parts from its last"), turn(0, "a short one", "and more"), first[1]]
    for reply in policy(first) + policy(later):
        ids = torch.tensor([[*reply.prompt_ids]]).long()
        plain = model.generate(ids, max_new_tokens=8, eos_token_id=tokenizer.eos_token_id)
        assert [*reply.prompt_ids, *reply.reply_ids] == plain[0].tolist()
    with pytest.raises(rollout.TooLong):
        policy([turn(0, "x" * setting.max_tokens)])


def test_an_update_favours_the_better_reply(recipe, small):
    setting = small("cpu")
    model, _ = recipe("model").load(setting.model, setting, learns=True)
    ids, mask = torch.tensor([[5, 6, 7], [5, 6, 8]]), torch.tensor([[False, False, True]])
    samples = [
        {"input_ids": ids[reward].tolist(), "assistant_masks": [0, 0, 1], "reward": reward}
        for reward in (0, 1)
    ]

    def losses():
        return [recipe("model").reply_loss(model, row[None], mask).item() for row in ids]

    before, optimiser = losses(), torch.optim.SGD(model.parameters(), 0.05)
    group = SimpleNamespace(rewards={0: 0, 1: 1}, samples=samples)
    recipe("grpo").update(model, optimiser, [group])
    assert losses()[0] > before[0] and losses()[1] < before[1]


@pytest.mark.parametrize("name", ["cpu", "gpu"])
def test_a_training_goes_on_after_a_crash_and_is_tested(
    recipe, small, name, tmp_path, monkeypatch, capsys
):
    stages, grpo, folder = recipe("stages"), recipe("grpo"), tmp_path / "run"
    setting = small(name, reply_tokens=200)
    monkeypatch.setattr(recipe("evaluation").Tester, "on_split", lambda tester, split: 0)
    update, seen = grpo.update, []

    def crashing(model, optimiser, groups):
        seen.append([group.number for group in groups])
        if len(seen) == 2:
            raise MemoryError
        update(model, optimiser, groups)

    monkeypatch.setattr(grpo, "update", crashing)
    with pytest.raises(MemoryError):
        stages.train(setting, folder)
    assert stages.train(setting, folder) == folder / "model-2"
    assert seen == [[0], [1], [1]]
    stages.test(setting, folder, folder / "model-2")
    assert "held-out login in Chromium: 0.0% of" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="another setting"):
        stages.train(replace(setting, grpo_rate=1), folder)
