"""What a chat endpoint's answer comes to: a reply, and the message for the history."""

import json

from simdom.actions import tools
from simdom.rollout.policy.calls import Busy, Said
from simdom.rollout.policy.chat import THOUGHTS, Message

CUT = "My reply was cut off at the limit of tokens."
UNFINISHED = ("error", "abort")  # by the server, and through no fault of the model


def call_id(step: int, number: int) -> str:
    """Nine letters and digits, as Mistral's templates require."""
    return f"c{step:05}{number:03}"


def _call(call: Message, id: str) -> Message:
    """A server's own id is random, and would make equal episodes differ."""
    given = call["function"].get("arguments") or {}
    arguments = given if isinstance(given, str) else json.dumps(given)
    called = {"name": call["function"]["name"], "arguments": arguments}
    signature = {"extra_content": call["extra_content"]} if call.get("extra_content") else {}
    return {"id": id, "type": "function", "function": called, **signature}


def reply_in(completion: Message, step: int, has_tools: bool) -> Said:
    """Raises LookupError and its like for what is no chat completion."""
    choice, usage = completion["choices"][0], completion.get("usage") or {}
    if (finish := choice.get("finish_reason")) in UNFINISHED:
        raise Busy(f"the endpoint's reply ended with {finish!r}", 0)
    message = choice["message"]
    text = message.get("content") or ""
    if not isinstance(text, str):
        text = "".join(part.get("text", "") for part in text)
    kept: Message = {"role": "assistant", "content": text}
    calls = message.get("tool_calls") or ()
    lines = [tools.reply(c["function"]["name"], c["function"].get("arguments")) for c in calls]
    if finish == "length":  # an action in it may be one that the model was about to reject
        lines = [CUT]
    elif tools.UNREADABLE in lines:  # a server refuses a history that holds such a call
        kept["content"], lines = tools.UNREADABLE, [tools.UNREADABLE]
    elif calls:
        kept["tool_calls"] = [_call(call, call_id(step, n)) for n, call in enumerate(calls)]
    elif has_tools:
        lines = [tools.reply_without_call(text)]
    thoughts = message | {THOUGHTS[0]: message.get(THOUGHTS[0]) or message.get("reasoning")}
    kept |= {name: thoughts[name] for name in THOUGHTS if thoughts.get(name)}
    reply = Said("\n".join(lines) or text)
    reply.message = "" if kept == {"role": "assistant", "content": reply} else json.dumps(kept)
    reply.cut = finish == "length"
    reply.prompt_tokens, reply.reply_tokens = (
        min(max(int(usage.get(name) or 0), 0), 2**31)
        for name in ("prompt_tokens", "completion_tokens")
    )
    return reply
