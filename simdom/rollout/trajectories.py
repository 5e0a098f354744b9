"""A run's episodes as the very tokens that the policy read and wrote."""

import json
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from simdom.rollout.chats import Chats
from simdom.rollout.policy.chat import THOUGHTS, Message
from simdom.rollout.policy.replies import NO_IDS, shared_length
from simdom.rollout.rerun import split
from simdom.rollout.stores import journal, outcomes
from simdom.rollout.stores.journal import RowKind
from simdom.rollout.stores.store import Store

FORMATS = ("tokens", "tokens-steps")
AT_ONCE = 32  # episodes or samples, as each may take megabytes
_ABOUT = ("episode", "group", "task", "seed", "success", "reward", "pack_version", "judged_by")
_BY_STEP = {  # a sample's field, and the outcome's that it is a part of
    "step_rewards": "rewards",
    "policies": "policies",
    "versions": "versions",
    "finish_reasons": "finish_reasons",
}
_FUNCTION = pa.struct({"name": pa.string(), "arguments": pa.string()})
_CALL = pa.struct({"id": pa.string(), "type": pa.string(), "function": _FUNCTION})
_NO_TOKENS = (
    "this run kept no token ids; use --token-ids with an endpoint, or have a function give "
    "rollout.Reply(text, prompt_ids=..., reply_ids=...)"
)


class Tokens(NamedTuple):
    """Of one step. `ids` are its prompt's and then its reply's."""

    step: int
    ids: np.ndarray
    prompt_length: int
    logprobs: np.ndarray

    def extends(self, last: "Tokens") -> bool:
        prompt = self.ids[: self.prompt_length]
        return self.step == last.step + 1 and shared_length(last.ids, prompt) == len(last.ids)


def _tokens(steps: pa.Table) -> Iterator[Tokens]:
    """Of those of an episode's steps that kept theirs."""
    ids, names = NO_IDS, ("prompt_ids", "reply_ids", "logprobs")
    for step, shared in enumerate(steps["shared_ids"].to_pylist()):
        rest, reply, logprobs = (steps[name][step].values.to_numpy() for name in names)
        ids = np.concatenate([ids[:shared], rest, reply])
        if len(reply):
            yield Tokens(step, ids, len(ids) - len(reply), logprobs)


def _stretches(steps: Iterable[Tokens], by_step: bool) -> list[list[Tokens]]:
    stretches: list[list[Tokens]] = []
    for tokens in steps:
        if by_step or not stretches or not tokens.extends(stretches[-1][-1]):
            stretches.append([])
        stretches[-1].append(tokens)
    return stretches


def _sequence(stretch: list[Tokens]) -> dict[str, Any]:
    ids = stretch[-1].ids
    mask, logprobs = np.zeros(len(ids), np.int8), np.zeros(len(ids), np.float32)
    has_logprobs = all(len(tokens.logprobs) for tokens in stretch)
    for tokens in stretch:
        reply = slice(tokens.prompt_length, len(tokens.ids))
        mask[reply], logprobs[reply] = 1, tokens.logprobs if has_logprobs else 0
    return {
        "steps": [tokens.step for tokens in stretch],
        "prompt_length": stretch[0].prompt_length,
        "input_ids": ids.tolist(),
        "assistant_masks": mask.tolist(),  # TRL heeds this name with no setting
        "logprobs": logprobs.tolist() if has_logprobs else None,
    }


class Trajectories:
    """A sample is one step or, unless `by_step`, all in a row whose prompts extend the last."""

    def __init__(self, store: Store, by_step: bool) -> None:
        self._plan, self._by_step = store.plan, by_step
        self._chats = Chats(store, everything=True)
        self._tools = {"tools": self._chats.tools} if self._chats.tools else {}

    def samples(self, windows: Iterable[pa.Table]) -> Iterator[dict[str, Any]]:
        """Of the finished episodes in sorted rows, which must have been read with their tokens."""
        steps = kept = 0
        for rows in (part for window in windows for part in split(window, AT_ONCE)):
            finished = journal.numbers(rows, "episode")[journal.has_text(rows, "end")]
            rows = journal.only(rows, finished)
            is_step = journal.of_kind(rows, RowKind.STEP)
            found = int((is_step & journal.has_tokens(rows)).sum())
            steps, kept = steps + int(is_step.sum()), kept + found
            yield from self._of_episodes(rows, rows.filter(is_step)) if found else ()
        if steps and not kept:
            raise ValueError(_NO_TOKENS)
        if kept < steps:
            lost = f"{steps - kept:,} of {steps:,} steps are in no sample"
            warnings.warn(f"{lost}, as not all of their token ids were given", stacklevel=2)

    def _of_episodes(self, rows: pa.Table, steps: pa.Table) -> Iterator[dict[str, Any]]:
        exchanges, first = self._chats.exchanges(rows), 0
        table = outcomes.outcomes(rows, self._plan)
        for outcome in table.select([*_ABOUT, "steps", *_BY_STEP.values()]).to_pylist():
            own, first = steps.slice(first, outcome["steps"]), first + outcome["steps"]
            for stretch in _stretches(_tokens(own), self._by_step):
                span = slice(stretch[0].step, stretch[-1].step + 1)
                last = exchanges[outcome["episode"]][stretch[-1].step]
                yield (
                    {name: outcome[name] for name in _ABOUT}
                    | {name: outcome[source][span] for name, source in _BY_STEP.items()}
                    | _sequence(stretch)
                    | {"messages": [*last.prompt, last.completion], **self._tools}
                )

    @property
    def schema(self) -> pa.Schema:
        """Of the samples in Parquet."""
        sources = {name: name for name in _ABOUT} | _BY_STEP
        fields = {name: outcomes.SCHEMA.field(source).type for name, source in sources.items()}
        fields |= {
            "steps": pa.list_(pa.int64()),
            "prompt_length": pa.int64(),
            "input_ids": pa.list_(pa.int32()),
            "assistant_masks": pa.list_(pa.int8()),
            "logprobs": pa.list_(pa.float32()),
            "messages": pa.list_(pa.struct(self._message_fields)),
        }
        return pa.schema(fields | {name: pa.array([t]).type for name, t in self._tools.items()})

    @property
    def _message_fields(self) -> dict[str, pa.DataType]:
        """verl reads structs alone. Each has every field, so only those that can occur are made."""
        fields = dict.fromkeys(("role", "content"), pa.string())
        if "endpoint" in self._plan.policy:
            fields[THOUGHTS[0]] = pa.string()
        if self._tools:
            fields |= {"tool_calls": pa.list_(_CALL), "tool_call_id": pa.string()}
        return fields


def for_parquet(sample: dict[str, Any]) -> dict[str, Any]:
    """A call's arguments go as JSON, since a struct would add those of every other tool."""

    def with_text(call: Message) -> Message:
        arguments = json.dumps(call["function"]["arguments"], ensure_ascii=False)
        return call | {"function": call["function"] | {"arguments": arguments}}

    messages = [
        each | {"tool_calls": [*map(with_text, each["tool_calls"])]}
        if "tool_calls" in each
        else each
        for each in sample["messages"]
    ]
    return sample | {"messages": messages}
