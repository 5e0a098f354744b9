"""Real steps of TRL's trainers on a tiny model: GRPO on logging in, and SFT on demonstrations."""

import json
import runpy

import pytest
import torch
from datasets import load_dataset
from transformers import LlamaConfig, LlamaForCausalLM, set_seed
from transformers.utils import get_json_schema
from trl import SFTConfig, SFTTrainer
from trl.chat_template_utils import qwen2_5_chat_template

from simdom import rollout
from simdom.actions import tools
from simdom.adapters import Pool, trl

RETURNS = {"123456": 1.2, "letmein": -0.3}


def methods(browser):
    return [getattr(browser, name) for name in dir(browser) if name[0] != "_" and name != "reset"]


def test_transformers_reads_the_tools_as_the_table_has_them():
    browser = trl.environment_factory(Pool("login", 1))()
    for tool in tools.definitions():
        read = get_json_schema(getattr(browser, tool["name"]))["function"]
        assert read["description"] == tool["description"]
        assert list(read["parameters"]["properties"]) == list(tool["parameters"]["properties"])
        assert read["parameters"].get("required", []) == tool["parameters"]["required"]


def chat(browser, row, password):
    messages = [row["prompt"][0], {"role": "user", "content": browser.reset(**row)}]
    for name, arguments in [
        ("fill", {"bid": "11", "value": "test_user"}),
        ("fill", {"bid": "13", "value": password}),
        ("click", {"bid": "14"}),
    ]:
        call = {"type": "function", "function": {"name": name, "arguments": arguments}}
        messages.append({"role": "assistant", "content": "", "tool_calls": [call]})
        messages.append({"role": "tool", "content": getattr(browser, name)(**arguments)})
    return [*messages, {"role": "assistant", "content": "Done."}]


def tiny_model(tokenizer):
    sizes = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 4}
    return LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), **sizes, **heads))


@pytest.fixture
def model(make_tokenizer, tmp_path):
    pool = Pool("login", 1, view="compact", max_chars=4000)
    browser = trl.environment_factory(pool)()
    rows = {browser.reset(**row): row for row in trl.rows(pool)}.values()
    chats = [chat(browser, row, password) for row in rows for password in RETURNS]
    plain = make_tokenizer([], qwen2_5_chat_template)
    texts = plain.apply_chat_template(chats, tools=methods(browser), tokenize=False)
    tokenizer = make_tokenizer(texts, qwen2_5_chat_template)
    set_seed(0)
    model = tiny_model(tokenizer)
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    optimiser = torch.optim.Adam(model.parameters(), 5e-3)
    for _ in range(150):
        model(input_ids=batch["input_ids"], labels=batch["input_ids"]).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "model")
    return str(tmp_path / "model")


def test_a_grpo_step_plays_whole_episodes_and_learns(root, model, tmp_path):
    make_trainer = runpy.run_path(str(root / "examples/trl_grpo.py"))["make_trainer"]
    settings = {"max_steps": 1, "logging_steps": 1, "max_completion_length": 256, "top_p": 0.9}
    settings |= {"per_device_train_batch_size": 8, "gradient_accumulation_steps": 1}
    settings |= {"use_cpu": True, "bf16": False, "report_to": "none", "save_strategy": "no"}
    trainer = make_trainer(model, "login", output_dir=str(tmp_path), **settings)
    before = trainer.model.lm_head.weight.clone()
    trainer.train()
    returns = [round(browser._episode.reward, 6) for browser in trainer.environments]
    assert set(returns) == set(RETURNS.values())
    log = trainer.state.log_history[0]
    assert log["reward"] == pytest.approx(sum(returns) / len(returns), abs=1e-5)
    assert log["rewards/success/mean"] == returns.count(1.2) / len(returns)
    assert not torch.equal(before, trainer.model.lm_head.weight)


def test_an_sft_step_learns_only_the_sampled_tokens(trajectories, tmp_path):
    tokenizer, path, texts = trajectories
    samples = load_dataset("parquet", data_files=path, split="train", cache_dir=tmp_path / "cache")
    settings = SFTConfig(
        tmp_path, max_steps=1, max_length=None, use_cpu=True, bf16=False, report_to="none"
    )
    trainer = SFTTrainer(
        tiny_model(tokenizer), settings, train_dataset=samples, processing_class=tokenizer
    )
    batch = next(iter(trainer.get_train_dataloader()))
    assert sorted(batch["input_ids"].tolist()) == sorted(samples["input_ids"])
    for labels in batch["labels"]:
        assert tokenizer.decode(labels[labels != -100]) == "".join(f"{t}<|im_end|>" for t in texts)
    assert trainer.train().training_loss > 0


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
@pytest.mark.parametrize("has_tools", [False, True])
def test_demonstrations_train_a_step_and_only_on_the_experts_own(
    make_tokenizer, tmp_path, suffix, has_tools
):
    store, file = tmp_path / "run.db", tmp_path / f"steps.{suffix}"
    rollout.run("shop", "expert", 2, store, task="price_gap", slips=0.3, tools=has_tools)
    count = rollout.export(store, file, "chat-steps")
    assert count < rollout.status(store).steps
    reader = {"jsonl": "json", "parquet": "parquet"}[suffix]
    steps = load_dataset(reader, data_files=str(file), split="train", cache_dir=str(tmp_path))
    plain = make_tokenizer([], qwen2_5_chat_template)
    texts = [
        plain.apply_chat_template(step["prompt"], tools=step.get("tools"), tokenize=False)
        for step in steps
    ]
    tokenizer = make_tokenizer(texts, qwen2_5_chat_template)
    settings = {"max_steps": 1, "per_device_train_batch_size": 2, "max_length": None}
    settings |= {"use_cpu": True, "bf16": False, "report_to": "none", "save_strategy": "no"}
    config, model = SFTConfig(str(tmp_path), **settings), tiny_model(tokenizer)
    trainer = SFTTrainer(model, config, train_dataset=steps, processing_class=tokenizer)
    for step, sample in zip(steps, trainer.train_dataset, strict=True):
        labels = trainer.data_collator([sample])["labels"][0]
        learnt, (reply,) = tokenizer.decode(labels[labels != -100]), step["completion"]
        assert learnt.startswith(reply["content"]) and learnt.count("<|im_end|>") == 1
        for call in reply["tool_calls"] if has_tools else ():
            assert json.loads(learnt.split("tool_call>")[1].removesuffix("</")) == call["function"]
            assert None not in call["function"]["arguments"].values()
    before = model.lm_head.weight.clone()
    trainer.train()
    assert len(steps) == count and not torch.equal(before, model.lm_head.weight)
