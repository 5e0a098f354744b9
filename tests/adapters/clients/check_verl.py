"""The example's loop on verl's own base class and tokenising. The model's server is scripted."""

import asyncio
from importlib import import_module

import hydra
import pyarrow.parquet as pq
import pytest
from omegaconf import OmegaConf
from verl.experimental.agent_loop.agent_loop import DictConfigWrap
from verl.utils.dataset.multiturn_sft_dataset import MultiTurnSFTDataset
from verl.workers.rollout.replica import TokenOutput


class ScriptedServer:
    def __init__(self, tokenizer, replies):
        self.tokenizer, self.replies = tokenizer, iter(replies)

    async def generate(self, request_id, *, prompt_ids, sampling_params):
        tokens = self.tokenizer.encode(next(self.replies) + "<|im_end|>")
        return TokenOutput(token_ids=tokens, log_probs=[-1.0] * len(tokens))


@pytest.fixture
def play(root, record, make_tokenizer, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(root / "examples")
    monkeypatch.chdir(tmp_path)
    example = import_module("verl_loop")
    example.prepare("shop")
    row = pq.read_table("train.parquet").to_pylist()[0]
    instance = row["extra_info"]
    recording = record(
        "shop", instance["seed"], task=instance["task"], view="compact", max_chars=4000
    )
    tokenizer = make_tokenizer([])

    async def run(rollout):
        loop = hydra.utils.instantiate(
            OmegaConf.load("simdom_loop.yaml")[0],
            trainer_config=DictConfigWrap(
                OmegaConf.create({"actor_rollout_ref": {"rollout": rollout}})
            ),
            server_manager=ScriptedServer(tokenizer, recording.replies),
            tokenizer=tokenizer,
            processor=None,
            hf_model_type="qwen2",
            dataset_cls=None,
            data_config=DictConfigWrap(OmegaConf.create({})),
        )
        return await loop.run({}, raw_prompt=row["prompt"], extra_info=instance)

    yield lambda **rollout: (asyncio.run(run(rollout)), recording, tokenizer)
    assert example.pool_of("shop").free == example.pool_of("shop").simulator.size


def test_a_prompt_that_verl_would_cut_is_refused(play):
    with pytest.raises(ValueError, match="max_prompt_length=512"):
        play(prompt_length=512, response_length=100_000)


@pytest.mark.parametrize("limit", [100_000, 300])
def test_the_loop_repeats_the_simulator(play, limit):
    output, recording, tokenizer = play(prompt_length=100_000, response_length=limit)
    played = 1 if limit == 300 else None
    assert output.extra_fields["reward_extra_info"]["out_of_tokens"] == (played is not None)
    assert output.reward_score == (-0.05 if played else sum(recording.rewards))  # all of the cap
    assert output.extra_fields["reward_extra_info"]["success"] == (played is None)
    assert recording.seen(0)["goal"] in tokenizer.decode(output.prompt_ids)
    marked = zip(output.response_ids, output.response_mask, output.response_logprobs, strict=True)
    own = [token for token, mask, logprob in marked if mask and logprob == -1]
    assert tokenizer.decode(own).split("<|im_end|>")[:-1] == recording.replies[:played]


def test_the_sft_loader_reads_the_tokens_export(trajectories):
    tokenizer, path, texts = trajectories
    loaded = MultiTurnSFTDataset(path, tokenizer, {"pad_mode": "no_padding", "max_length": 9999})
    item, sample = loaded[1], pq.read_table(path, columns=["input_ids"]).to_pylist()[1]
    assert (
        item["input_ids"].tolist()[:-1] == sample["input_ids"]
    )  # the template ends with a newline
    taught = tokenizer.decode(item["input_ids"][item["loss_mask"] == 1])
    assert taught == "".join(f"{text}<|im_end|>\n" for text in texts)
