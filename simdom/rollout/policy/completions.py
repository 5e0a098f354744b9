"""What a chat endpoint's answer comes to: a reply, and the message for the history."""

import json

from simdom.actions import tools
from simdom.rollout.policy.chat import THOUGHTS, Message
from simdom.rollout.policy.replies import AT_LIMIT, Reply

UNLABELLED = (None, "", "default")  # of weights, in vLLM and SGLang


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


def _weights(completion: Message) -> str:
    """The server's label for the weights that wrote a reply. They may have changed on the way."""
    metadata = completion.get("metadata") or {}
    spans = completion["choices"][0].get("weight_versions") or metadata.get("weight_versions")
    labels = [span["version"] for span in spans or ()] or [metadata.get("weight_version")]
    return "" if all(label in UNLABELLED for label in labels) else "+".join(map(str, labels))


def token_ids_in(completion: Message) -> tuple[list | None, list | None, list | None]:
    """The prompt's ids, the reply's and its logprobs, where vLLM, SGLang or llama.cpp has them."""
    choice = completion["choices"][0]
    sampled = (choice.get("logprobs") or {}).get("content") or []
    by_token = [token["id"] for token in sampled if "id" in token]
    return (
        completion.get("prompt_token_ids") or choice.get("prompt_token_ids"),
        choice.get("token_ids") or choice.get("response_token_ids") or by_token or None,
        [token["logprob"] for token in sampled] or None,
    )


def reply_in(completion: Message, step: int, has_tools: bool) -> Reply:
    """Raises LookupError and its like for what is no chat completion."""
    choice, usage = completion["choices"][0], completion.get("usage") or {}
    finish, message = choice.get("finish_reason") or "", choice["message"]
    text = message.get("content") or ""
    if not isinstance(text, str):
        text = "".join(part.get("text", "") for part in text)
    kept: Message = {"role": "assistant", "content": text}
    calls = message.get("tool_calls") or ()
    lines = [tools.reply(c["function"]["name"], c["function"].get("arguments")) for c in calls]
    if finish == AT_LIMIT:  # its calls do not run, so the history must not wait for their results
        lines = []
    elif tools.UNREADABLE in lines:  # a server refuses a history that holds such a call
        kept["content"], lines = tools.UNREADABLE, [tools.UNREADABLE]
    elif calls:
        kept["tool_calls"] = [_call(call, call_id(step, n)) for n, call in enumerate(calls)]
    elif has_tools:
        lines = [tools.reply_without_call(text)]
    thoughts = message | {THOUGHTS[0]: message.get(THOUGHTS[0]) or message.get("reasoning")}
    kept |= {name: thoughts[name] for name in THOUGHTS if thoughts.get(name)}
    reply = Reply("\n".join(lines) or text, finish_reason=finish, weights=_weights(completion))
    reply.message = "" if kept == {"role": "assistant", "content": reply} else json.dumps(kept)
    reply.prompt_tokens, reply.reply_tokens = (
        min(max(int(usage.get(name) or 0), 0), 2**31)
        for name in ("prompt_tokens", "completion_tokens")
    )
    return reply
