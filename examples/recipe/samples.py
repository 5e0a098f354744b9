"""What the model learns from, as tokens. Nothing is cut or dropped for its length."""

import random
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean, pstdev
from typing import Any

from recipe.settings import Setting
from simdom.rollout import Group

Sample = dict[str, list[int]]
Tokens = tuple[tuple[int, ...], tuple[int, ...]]  # ids, and the mask of the policy's own


def prompt_ids(tokenizer: Any, messages: list[dict[str, Any]]) -> list[int]:
    return tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_dict=False)


def sample(chat: dict[str, Any], tokenizer: Any, setting: Setting) -> Sample:
    """Each reply stands after the very tokens that the policy will be given."""
    messages, name = chat["messages"], f"episode {chat['episode']} ({chat['task']})"
    ids: list[int] = []
    mask: list[int] = []
    for place, message in enumerate(messages):
        if message["role"] != "assistant" or message.get("weight") == 0:
            continue
        prompt = prompt_ids(tokenizer, messages[:place])
        if prompt[: len(ids)] != ids:
            raise ValueError(f"the chat template rewrites earlier turns of {name}; set pages=0")
        reply = tokenizer.encode(message["content"] + tokenizer.eos_token, add_special_tokens=False)
        if len(reply) > setting.reply_tokens:
            raise ValueError(f"a reply of {name} has {len(reply)} tokens; raise reply_tokens")
        mask += [0] * (len(prompt) - len(ids)) + [1] * len(reply)
        ids = prompt + reply
    if len(ids) > setting.max_tokens:
        raise ValueError(f"{name} has {len(ids)} tokens; raise max_tokens, or set max_chars")
    return {"input_ids": ids, "completion_mask": mask}


def in_batches(samples: list[Sample], size: int) -> list[Sample]:
    """Batches in random order, each of samples so alike in length that little is padding."""
    ordered = sorted(samples, key=lambda each: len(each["input_ids"]))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.Random(0).shuffle(batches)
    batches.sort(key=len, reverse=True)  # a short batch would shift all those after it
    return [each for batch in batches for each in batch]


def advantages(groups: Iterable[Group]) -> dict[Tokens, float]:
    """Each sample has its episode's advantage. Those of equal samples are added up."""
    summed: dict[Tokens, float] = defaultdict(float)
    for group in groups:
        mean, spread = fmean(group.rewards.values()), pstdev(group.rewards.values())
        for each in group.samples:
            tokens = tuple(each["input_ids"]), tuple(each["assistant_masks"])
            summed[tokens] += (each["reward"] - mean) / (spread + 1e-4)
    return {tokens: advantage for tokens, advantage in summed.items() if abs(advantage) > 1e-3}
