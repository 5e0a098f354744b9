"""The expert's stored steps as replies that a model should learn to give."""

import json
from typing import NamedTuple

import pyarrow as pa

from simdom.actions import prompts, tools
from simdom.rollout.policy.chat import Chat, Message, Turn
from simdom.rollout.policy.completions import call_id
from simdom.rollout.policy.slips import SLIP
from simdom.rollout.replaying import Replayer
from simdom.rollout.rerun import Replayed


class Played(NamedTuple):
    """A turn, with the journal's columns for its reply. Only the expert's steps have `needs`."""

    turn: Turn
    reply: str
    said: str
    forgotten: int
    policy: str
    needs: tuple[str, ...] | None = None  # the texts that its prompt must hold

    @property
    def is_slip(self) -> bool:
        return self.needs is not None and self.policy == SLIP

    def follows_from(self, prompt: list[Message]) -> bool:
        return True


class Demonstrator:
    """Sees a replay's steps with `observe`, and then rewords the expert's episodes."""

    def __init__(self, replayer: Replayer, chat: Chat, reasons: bool) -> None:
        self._replayer, self._chat, self._reasons = replayer, chat, reasons
        self._is_expert = replayer.plan.policy == {"name": "expert"}

    def observe(self, replayed: Replayed) -> None:
        pass

    def narrated(self, rows: pa.Table, played: dict[int, list[Played]]) -> dict[int, list[Played]]:
        return {
            episode: [self._said(step, "", step.reply)._replace(needs=()) for step in steps]
            for episode, steps in played.items()
            if self._is_expert and all(step.policy in ("", "expert", SLIP) for step in steps)
        }

    def _said(self, step: Played, reason: str, action: str) -> Played:
        """As a tool call, or in the place that the system prompt asks for."""
        if self._chat.tools:
            name, arguments = tools.call_in(action)
            called = {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}
            call = {"id": call_id(step.turn.step, 0), "type": "function", "function": called}
            said = json.dumps({"role": "assistant", "content": reason, "tool_calls": [call]})
            return step._replace(reply=action, said=said)
        if "<action>" in self._chat.system:
            action = prompts.tagged(action)
        return step._replace(reply=f"{reason}\n{action}" if reason else action)
