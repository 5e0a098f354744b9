"""What needs no PyTorch of examples/recipe. `tools/test-clients recipe` runs the rest."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

import simdom
from simdom import rollout


class Characters:
    """A tokenizer with a token for each character."""

    eos_token = "\0"

    def encode(self, text, add_special_tokens):
        return [*map(ord, text)]

    def apply_chat_template(self, messages, add_generation_prompt, return_dict):
        text = "".join(f"{each['role']}:{each['content']}\0" for each in messages)
        return self.encode(text + "assistant:", False)


class Forgetful(Characters):
    def apply_chat_template(self, messages, **options):
        return super().apply_chat_template(messages[-1:], **options)


@pytest.fixture
def demonstrate(recipe, tmp_path):
    def demonstrate(setting):
        store, chats = tmp_path / "run.db", tmp_path / "chats.jsonl"
        recipe("runs").play(["login"], "expert", 1, store, prompt=setting.prompt, **setting.options)
        rollout.export(store, chats, "chat", reasons=setting.reasons)
        return [*map(json.loads, chats.read_text().splitlines())]

    return demonstrate


@pytest.mark.filterwarnings("ignore:.*`weight` 0")
@pytest.mark.parametrize(("name", "count"), [("cpu", 1), ("gpu", 3)])
def test_each_reply_is_learnt_once_and_nothing_else_is(recipe, demonstrate, name, count):
    setting = replace(recipe("settings").SETTINGS[name], reply_tokens=1000)
    chats, learnt = demonstrate(setting), ""
    for chat in chats:
        ids, mask = recipe("samples").sample(chat, Characters(), setting).values()
        learnt += "".join(chr(token) for token, own in zip(ids, mask, strict=True) if own)
    replies = [each["content"] for each in chats[-1]["messages"] if each["role"] == "assistant"]
    assert learnt.split("\0") == [*replies, ""]
    assert (len(chats), len(replies)) == (count, 3)


@pytest.mark.parametrize(
    ("tokenizer", "limits", "advice"),
    [
        (Characters(), {"max_tokens": 200}, "raise max_tokens"),
        (Characters(), {"reply_tokens": 10}, "raise reply_tokens"),
        (Forgetful(), {}, "set pages=0"),
    ],
)
def test_a_demonstration_that_does_not_fit_stops_the_training(
    recipe, demonstrate, tokenizer, limits, advice
):
    setting = replace(recipe("settings").CPU, **limits)
    with pytest.raises(ValueError, match=rf"episode 0 \(login/.*{advice}"):
        recipe("samples").sample(*demonstrate(setting), tokenizer, setting)


def test_a_run_that_loses_episodes_stops_the_training_and_can_go_on(recipe, tmp_path):
    def too_long(turns):
        raise rollout.TooLong("no room")

    play, store = recipe("runs").play, tmp_path / "run.db"
    with pytest.raises(SystemExit, match="no room"):
        play(["login"], too_long, 2, store)
    assert play(["login"], "expert", 2, store).successes == 2


def test_batches_hold_every_sample_beside_those_nearest_in_length(recipe):
    samples = [{"input_ids": [0] * (7 * n % 23)} for n in range(23)]
    lengths = [len(each["input_ids"]) for each in recipe("samples").in_batches(samples, 4)]
    assert sorted(lengths) == [*range(23)] != lengths
    assert all(len({n // 4 for n in lengths[start : start + 4]}) == 1 for start in range(0, 23, 4))


def test_advantages_are_by_episode_and_what_cancels_is_not_trained_on(recipe):
    def group(*episodes):
        samples = [
            {"input_ids": [token], "assistant_masks": [1], "reward": reward}
            for reward, tokens in episodes
            for token in tokens
        ]
        return SimpleNamespace(rewards=dict(enumerate(r for r, _ in episodes)), samples=samples)

    mixed = group((3, [1, 2, 3]), (3, [1, 2]), (1, [1, 4]), (1, [1, 5]))
    found = recipe("samples").advantages([mixed, group((1, [6]), (1, [7]))])
    by_token = {token: advantage for ((token,), _), advantage in found.items()}
    assert by_token == pytest.approx({2: 2, 3: 1, 4: -1, 5: -1}, abs=1e-3)


def test_no_setting_trains_on_a_site_that_it_holds_out(recipe):
    for setting in recipe("settings").SETTINGS.values():
        assert {*setting.packs, *setting.held_out} <= {*simdom.packs()} - {"errands"}
        assert not {*setting.packs} & {*setting.held_out}
