"""A Transformers model as a rollout's policy."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

import torch
from torch.nn.functional import pad
from transformers import DynamicCache

from recipe.samples import prompt_ids
from recipe.settings import Setting
from simdom import rollout

GREEDY = {"do_sample": False}
SAMPLED = {"do_sample": True, "temperature": 1.0, "top_k": 0, "top_p": 1.0}  # as the loss assumes


class Prefix(NamedTuple):
    """Tokens that the model has read, with each layer's keys and values."""

    ids: tuple[int, ...] = ()
    layers: Sequence[tuple[torch.Tensor, torch.Tensor]] = ()


class Policy:
    """Equal prompts are read once, and so is what a prompt shares with its episode's last."""

    def __init__(self, model: Any, tokenizer: Any, setting: Setting, samples: bool = False) -> None:
        self._model, self._tokenizer, self._setting = model, tokenizer, setting
        self._decoding = SAMPLED if samples else GREEDY
        self._last: dict[int, Prefix] = {}

    def update(self, learner: Any) -> None:
        self._model.load_state_dict(learner.state_dict())
        self._last = {}

    @torch.no_grad()
    def __call__(self, turns: list[rollout.Turn]) -> list[rollout.Reply]:
        prompts = [prompt_ids(self._tokenizer, turn.messages) for turn in turns]
        longest, room = max(map(len, prompts)), self._setting.max_tokens
        if longest + self._setting.reply_tokens > room:
            raise rollout.TooLong(f"a prompt of {longest} tokens leaves no reply room in {room}")
        read: dict[tuple[int, ...], Prefix] = {}
        last, self._last = self._last, {}
        for turn, prompt in zip(turns, prompts, strict=True):
            if (ids := tuple(prompt[:-1])) not in read:
                read[ids] = self._read(ids, last.pop(turn.episode, Prefix()))
            self._last[turn.episode] = read[ids]
        written = self._write(prompts, [self._last[turn.episode] for turn in turns])
        return [self._reply(*pair) for pair in zip(prompts, written, strict=True)]

    def _read(self, ids: tuple[int, ...], known: Prefix) -> Prefix:
        shared = len(commonprefix([known.ids, ids[:-1]]))
        kept = [(keys[:, :, :shared], values[:, :, :shared]) for keys, values in known.layers]
        cache = DynamicCache(kept or None)
        rest = torch.tensor([ids[shared:]], device=self._model.device)
        self._model.base_model(rest, cache=cache, use_cache=True)
        return Prefix(ids, [(layer.keys, layer.values) for layer in cache.layers])

    def _write(self, prompts: list[list[int]], prefixes: list[Prefix]) -> list[list[int]]:
        inputs = self._tokenizer.pad(
            {"input_ids": prompts}, padding_side="left", return_tensors="pt"
        ).to(self._model.device)
        width = inputs["input_ids"].shape[1]

        def stacked(parts: Sequence[torch.Tensor]) -> torch.Tensor:
            return torch.cat([pad(part, (0, 0, width - 1 - part.shape[2], 0)) for part in parts])

        layers = zip(*(prefix.layers for prefix in prefixes), strict=True)
        cache = DynamicCache(tuple(map(stacked, zip(*layer, strict=True))) for layer in layers)
        return self._model.generate(
            **inputs,
            **self._decoding,
            cache=cache,
            use_cache=True,
            max_new_tokens=self._setting.reply_tokens,
            repetition_penalty=1.0,
            eos_token_id=self._tokenizer.eos_token_id,
        )[:, width:].tolist()

    def _reply(self, prompt: list[int], written: list[int]) -> rollout.Reply:
        end = self._tokenizer.eos_token_id
        ids = written[: written.index(end) + 1] if end in written else written
        return rollout.Reply(
            self._tokenizer.decode(ids, skip_special_tokens=True),
            prompt_ids=prompt,
            reply_ids=ids,
            finish_reason="stop" if end in ids else "length",
        )
