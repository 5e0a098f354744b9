"""A run's episodes as chats to train on: what the policy was shown, and what it said."""

import json
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import pyarrow as pa

from simdom.rollout.demonstrations import COLUMNS, Demonstrator, Played
from simdom.rollout.policy.budget import Budget, read_tokenizer
from simdom.rollout.policy.chat import Message, Turn, assistant
from simdom.rollout.policy.replies import TooLong
from simdom.rollout.replaying import AT_ONCE, Replayer
from simdom.rollout.rerun import split
from simdom.rollout.stores import outcomes
from simdom.rollout.stores.store import Store

FORMATS = ("chat", "chat-steps")
_ABOUT = ("episode", "task", "seed", "success", "reward", "pack_version", "judged_by")
_TEXT_MESSAGE = {"role": pa.string(), "content": pa.string()}
_MASKED = (
    "Some replies in these chats have `weight` 0, because they are history, slips or have a value "
    "that their prompt lacks. TRL and verl ignore that mark; export chat-steps for them."
)


class Exchange(NamedTuple):
    """One step. One that is not `taught` should stand in later prompts, and never be learnt."""

    step: int
    prompt: list[Message]
    completion: Message
    taught: bool = True


def for_templates(message: Message) -> Message:
    """Chat templates take a call's arguments as an object, where endpoints take their JSON."""
    if "tool_calls" not in message:
        return message
    calls = []
    for call in message["tool_calls"]:
        arguments = json.loads(call["function"]["arguments"])
        calls.append(call | {"function": call["function"] | {"arguments": arguments}})
    return message | {"tool_calls": calls}


class Chats:
    """`pages` replaces that of the run's prompt. With `everything`, only slips are not taught."""

    def __init__(
        self, store: Store, reasons: bool = True, pages: int | None = None, everything: bool = False
    ) -> None:
        self._plan, self._replayer = store.plan, Replayer(store.plan, store.packs())
        prompt = self._plan.prompt
        if pages is not None:
            prompt = prompt.model_validate(prompt.model_dump() | {"pages": pages})
        self._chat = self._plan.chat(self._replayer.sim, prompt)
        self._expert = Demonstrator(self._replayer, self._chat, reasons)
        self._everything, self.tools = everything, self._chat.tools

    def exchanges(self, rows: pa.Table) -> dict[int, list[Exchange]]:
        """Of each episode in sorted rows."""
        found = {}
        for part in split(rows, AT_ONCE):
            played = self._played(part)
            for episode, steps in (played | self._expert.narrated(part, played)).items():
                found[episode] = list(self._in_context(steps))
        return found

    def _played(self, rows: pa.Table) -> dict[int, list[Played]]:
        chat, played = self._chat, defaultdict(list)
        self._expert.expect(rows)
        for replayed in self._replayer.steps(rows):
            answers = replayed.answers
            if answers is not None:
                columns = replayed.rows.select(COLUMNS).to_pylist()
                for slot, row in zip(answers.slots.tolist(), columns, strict=True):
                    played[chat.turns[slot].episode].append(Played(chat.turns[slot], **row))
            chat.follow(replayed.seen, replayed.episodes, answers)
            self._expert.observe(replayed)
        return played

    def _in_context(self, steps: list[Played]) -> Iterator[Exchange]:
        chat, earlier = self._chat, steps[0].turn.earlier
        for step in steps:
            turn = replace(step.turn, earlier=earlier)
            forgotten, fits = step.forgotten, True
            if step.way is not None:  # the expert was shown no prompt, so had no budget
                forgotten, fits = self._excess(turn)
            prompt = [*map(for_templates, chat.messages(turn, forgotten))]
            is_sound = self._everything or (fits and step.follows_from(prompt))
            completion = for_templates(assistant(step.reply, step.said))
            yield Exchange(turn.step, prompt, completion, is_sound and not step.is_slip)
            earlier = chat.after(turn, step.reply, step.said)

    @cached_property
    def _budget(self) -> Budget:
        return Budget(self._plan.prompt.tokens, read_tokenizer(self._plan.prompt.tokenizer))

    def _excess(self, turn: Turn) -> tuple[int, bool]:
        try:
            return self._budget.excess(turn), True
        except TooLong:
            return len(turn.earlier), False

    def records(self, windows: Iterable[pa.Table], format: str) -> Iterator[dict[str, Any]]:
        tools, has_warned = {"tools": self.tools} if self.tools else {}, False
        for part in (part for rows in windows for part in split(rows, AT_ONCE)):
            exchanges = self.exchanges(part)
            for about in outcomes.outcomes(part, self._plan).select(_ABOUT).to_pylist():
                own = exchanges.get(about["episode"], [])
                for record in _by_step(own) if format == "chat-steps" else _by_stretch(own):
                    if not has_warned and any("weight" in m for m in record.get("messages", ())):
                        warnings.warn(_MASKED, stacklevel=2)
                        has_warned = True
                    yield about | record | tools

    def schema(self, format: str) -> pa.Schema:
        """Of the records in Parquet."""
        fields = {name: outcomes.SCHEMA.field(name).type for name in _ABOUT} | {"step": pa.int64()}
        is_text = not self.tools and "endpoint" not in self._plan.policy
        if format == "chat":
            fields["messages"] = messages_type(is_text, weight=pa.int64())
        else:
            fields["prompt"] = fields["completion"] = messages_type(is_text)
        return pa.schema(fields | ({"tools": messages_type(False)} if self.tools else {}))


def _by_step(exchanges: list[Exchange]) -> Iterator[dict[str, Any]]:
    for step, prompt, completion, taught in exchanges:
        if taught:
            yield {"step": step, "prompt": prompt, "completion": [completion]}


def _by_stretch(exchanges: list[Exchange]) -> Iterator[dict[str, Any]]:
    """A chat for each run of steps in which a prompt is the one before, its reply, and more."""
    stretches: list[list[Exchange]] = []
    for exchange in exchanges:
        last = stretches[-1][-1] if stretches else None
        before = [*last.prompt, last.completion] if last else []
        if not before or exchange.prompt[: len(before)] != before:
            stretches.append([])
        stretches[-1].append(exchange)
    for stretch in stretches:
        if taught := [exchange for exchange in stretch if exchange.taught]:
            places = {len(exchange.prompt) for exchange in taught}
            messages = [
                each | {"weight": 0} if each["role"] == "assistant" and n not in places else each
                for n, each in enumerate([*taught[-1].prompt, taught[-1].completion])
            ]
            yield {"step": taught[0].step, "messages": messages}


def messages_type(is_text: bool, **more: pa.DataType) -> pa.DataType:
    """A struct gives every message every key, which templates misread; so calls are JSON."""
    return pa.list_(pa.struct(_TEXT_MESSAGE | more) if is_text else pa.json_())


def as_table(records: list[dict[str, Any]], schema: pa.Schema) -> pa.Table:
    columns = []
    for field in schema:
        values = [record[field.name] for record in records]
        if field.type == messages_type(False):
            texts = [[json.dumps(item) for item in items] for items in values]
            columns.append(pa.array(texts, pa.list_(pa.string())).cast(field.type))
        else:
            columns.append(pa.array(values, field.type))
    return pa.Table.from_arrays(columns, schema=schema)
