"""What a model is shown: an episode's turns as chat messages."""

import json
from dataclasses import dataclass
from string import Template
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from simdom.rollout.policy.asking import Answers, Seen
from simdom.simulator import Simulator
from simdom.step import Step

Message = dict[str, Any]
THOUGHTS = ("reasoning_content", "reasoning_details", "thinking_blocks")  # of a message
OMITTED = "(The page is left out.)"


class Prompt(BaseModel):
    """`system` may hold `$default`. `turn` is filled with `$url`, `$notes` and `$observation`.

    The last `turns` earlier turns are kept, the last `pages` of them with their pages. Then the
    oldest go, until the prompt fits in `tokens` of `tokenizer`: a tokenizer.json or a hub's model.
    `repeat_goal` ends the last message with the goal.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    system: str = "$default"
    turn: str = "${notes}URL: $url\n\n$observation"
    turns: int | None = Field(None, ge=0)
    pages: int = Field(0, ge=0)
    tokens: int | None = Field(None, ge=1)
    tokenizer: str | None = None
    repeat_goal: bool = False

    @model_validator(mode="after")
    def _has_both(self) -> "Prompt":
        if (self.tokens is None) != (self.tokenizer is None):
            raise ValueError("a budget needs both `tokens` and the model's `tokenizer`")
        return self


class Earlier(NamedTuple):
    """A turn that has had its reply. The observation is None once its page is no longer kept."""

    url: str
    observation: str | None
    error: str
    message: str
    reply: str
    said: str


@dataclass(slots=True)
class Turn:
    """All that a policy may see of one episode. `step` counts the replies that it has given."""

    episode: int
    step: int
    goal: str
    url: str
    observation: str
    error: str
    message: str
    earlier: tuple[Earlier, ...]
    chat: "Chat"
    forgotten: int = 0  # how many of `earlier` its messages leave out
    repeats_goal: bool = False  # at the end, for a server that cuts off the start of a chat

    @property
    def messages(self) -> list[Message]:
        """The system prompt, the history that is kept and this page, for a chat model."""
        return self.chat.messages(self, self.forgotten)


def assistant(reply: str, said: str) -> Message:
    return json.loads(said) if said else {"role": "assistant", "content": reply}


class Chat:
    """The conversation of each of a simulator's episodes."""

    def __init__(
        self, sim: Simulator, prompt: Prompt, has_tools: bool, seed: int, returns_thoughts: bool
    ) -> None:
        """`returns_thoughts` keeps a tool call's reasoning in the history, as providers require."""
        self.seed, self.max_actions = seed, sim.max_actions
        self._returns_thoughts = returns_thoughts
        self.prompt, self._turn = prompt, Template(prompt.turn)
        default, offered = (sim.tool_prompt, sim.tools) if has_tools else (sim.prompt, [])
        self.tools = [{"type": "function", "function": tool} for tool in offered]
        self.system = Template(prompt.system).safe_substitute(default=default)
        self.turns: dict[int, Turn] = {}

    def follow(self, step: Step | Seen, episodes: np.ndarray, answers: Answers | None) -> None:
        """Move on to a step. Without answers, it is a start or the result of a decision."""
        shown = step.goals, step.urls, step.observations, step.errors, step.messages
        rows = zip(step.ids.tolist(), episodes.tolist(), *shown, strict=True)
        for row, (slot, episode, goal, url, page, error, message) in enumerate(rows):
            last = self.turns.get(slot)
            count, earlier = 0, tuple[Earlier, ...]()
            if last and last.episode == episode:
                count, earlier, goal = last.step, last.earlier, goal or last.goal
            if last and answers is not None:
                reply, said = answers.replies[row], answers.details["said"][row]
                last.repeats_goal = answers.details["repeats_goal"][row]
                count, earlier = count + 1, self.after(last, reply, said)
            self.turns[slot] = Turn(episode, count, goal, url, page, error, message, earlier, self)

    def after(self, turn: Turn, reply: str, said: str) -> tuple[Earlier, ...]:
        turns, pages = self.prompt.turns, self.prompt.pages
        page = turn.observation if pages else None
        earlier = [*turn.earlier, Earlier(turn.url, page, turn.error, turn.message, reply, said)]
        if 0 < pages < len(earlier):
            earlier[-pages - 1] = earlier[-pages - 1]._replace(observation=None)
        return tuple(earlier if turns is None else earlier[max(len(earlier) - turns, 0) :])

    def text(self, seen: Turn | Earlier) -> str:
        lines = (seen.error and f"Error: {seen.error}", seen.message)
        notes = "".join(f"{line}\n" for line in lines if line)
        page = OMITTED if seen.observation is None else seen.observation
        text = self._turn.safe_substitute(url=seen.url, notes=notes, observation=page)
        if isinstance(seen, Turn) and (seen.repeats_goal or self.prompt.repeat_goal):
            return f"{text}\n\nGoal: {seen.goal}"
        return text

    def messages(
        self, turn: Turn, forgotten: int = 0, with_thoughts: bool = False
    ) -> list[Message]:
        messages: list[Message] = [{"role": "system", "content": self.system}] * bool(self.system)
        goal = f"Goal: {turn.goal}\n\n"
        calls: list[Message] = []
        seen: Turn | Earlier
        for seen in (*turn.earlier[forgotten:], turn):  # type: ignore[assignment]
            text, goal = goal + self.text(seen), ""
            answers = [{"role": "tool", "tool_call_id": c["id"], "content": ""} for c in calls]
            messages += answers or [{"role": "user"}]
            messages[-1]["content"] = text
            if isinstance(seen, Earlier):
                messages.append(assistant(seen.reply, seen.said))
                calls = messages[-1].get("tool_calls", [])
                if not (with_thoughts or (calls and self._returns_thoughts)):
                    messages[-1] = {k: v for k, v in messages[-1].items() if k not in THOUGHTS}
        return messages
