"""Loading and saving the model, and scoring the replies in a batch of samples."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from recipe.settings import Setting


def load(name: str | Path, setting: Setting, learns: bool = False) -> tuple[Any, Any]:
    """Weights that learn are in float32, as bfloat16 would round most updates away."""
    dtype, attention = (torch.float32, setting.attention) if learns else (torch.bfloat16, "sdpa")
    model = AutoModelForCausalLM.from_pretrained(name, dtype=dtype, attn_implementation=attention)
    if setting.max_tokens > (context := model.config.max_position_embeddings):
        raise ValueError(f"max_tokens is {setting.max_tokens}, but {name} reads at most {context}")
    model.get_input_embeddings().requires_grad_(False)
    model.base_model.layers[: setting.frozen_layers].requires_grad_(False)
    if learns and setting.recomputes:
        model.activation_checkpointing_enable()
    return model.to(setting.device).train(learns), AutoTokenizer.from_pretrained(name)


def save(model: Any, tokenizer: Any, folder: Path) -> None:
    """The folder exists only once it is whole."""
    partial = folder.with_name(f"partial-{folder.name}")
    model.save_pretrained(partial)
    tokenizer.save_pretrained(partial)
    partial.rename(folder)


def reply_loss(model: Any, input_ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Minus the sum of the logprobs under the mask. Padding is on the right, and so unseen."""
    with torch.autocast(model.device.type, torch.bfloat16):
        hidden = model.base_model(input_ids, use_cache=False).last_hidden_state
        logits = model.get_output_embeddings()(hidden[:, :-1][mask[:, 1:]])
    targets = input_ids[:, 1:][mask[:, 1:]]
    return torch.nn.functional.cross_entropy(logits.float(), targets, reduction="sum")
