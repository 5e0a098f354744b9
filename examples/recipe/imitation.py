"""The first stage: the expert's demonstrations, and TRL's SFTTrainer on their replies."""

import json
import shutil
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from transformers.trainer_utils import get_last_checkpoint
from trl import SFTConfig, SFTTrainer

from recipe import runs
from recipe.model import load, reply_loss, save
from recipe.samples import in_batches, sample
from recipe.settings import Setting
from simdom import rollout


class ReplyTrainer(SFTTrainer):
    """On a CPU, TRL computes logits for the pages too, which are nine tokens in ten."""

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> torch.Tensor:
        return reply_loss(model, inputs["input_ids"], inputs["labels"] >= 0) / num_items_in_batch


def demonstrations(setting: Setting, folder: Path) -> Iterator[dict[str, Any]]:
    store, chats = folder / "demonstrations.db", folder / "demonstrations.jsonl"
    choices = {"prompt": setting.prompt, "weights": setting.weights, "slips": setting.slips}
    runs.play(setting.packs, "expert", setting.demonstrations, store, **choices, **setting.options)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*`weight` 0")  # which `sample` heeds
        rollout.export(store, chats, "chat", reasons=setting.reasons)
    with chats.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def imitate(setting: Setting, folder: Path, output: Path) -> None:
    model, tokenizer = load(setting.model, setting, learns=True)
    rows, episodes = [], set()
    for chat in demonstrations(setting, folder):
        rows.append(sample(chat, tokenizer, setting))
        episodes.add(chat["episode"])
    if not rows:
        raise ValueError(f"the expert had no clean success; see `simdom report` on {folder}/*.db")
    lengths = [len(row["input_ids"]) for row in rows]
    print(f"{len(episodes):,} of {setting.demonstrations:,} demonstrations are clean successes.")
    print(f"They make {len(rows):,} samples: {sum(lengths):,} tokens, at most {max(lengths):,}.")
    checkpoints = folder / "imitation"
    config = SFTConfig(
        str(checkpoints),
        use_cpu=setting.device == "cpu",
        bf16=True,
        activation_checkpointing=False,  # `load` has seen to it
        max_length=None,  # the default, 1,024, cuts samples and drops those with no reply left
        completion_only_loss=True,
        train_sampling_strategy="sequential",
        per_device_train_batch_size=setting.imitation_batch,
        gradient_accumulation_steps=setting.imitation_accumulation,
        num_train_epochs=1,
        learning_rate=setting.imitation_rate,
        warmup_steps=0.05,
        logging_steps=15,
        save_steps=100,
        save_total_limit=1,
        report_to="none",
    )
    samples = Dataset.from_list(in_batches(rows, setting.imitation_batch))
    trainer = ReplyTrainer(model, config, train_dataset=samples, processing_class=tokenizer)
    trainer.train(get_last_checkpoint(checkpoints))
    save(model, tokenizer, output)
    shutil.rmtree(checkpoints)
