"""A policy behind an OpenAI-compatible chat endpoint, such as vLLM's, SGLang's or llama.cpp's."""

import hashlib
import json
import os
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from xxhash import xxh32_intdigest

from simdom.actions import tools
from simdom.rollout.policy.calls import Busy, Said, without_secrets
from simdom.rollout.policy.chat import Hopeless, Message, Turn
from simdom.system.extras import require
from simdom.system.sockets import allow_many_sockets

KEY_VARIABLE = "SIMDOM_API_KEY"
LARGEST_RESPONSE = 16 << 20
SEAL_ROUNDS = 100_000
PASSING = (408, 409, 425, 429)  # and every status from 500


def _reply(message: Message, step: int) -> Said:
    text = message.get("content") or ""
    if not isinstance(text, str):
        text = "".join(part.get("text", "") for part in text)
    kept: Message = {"role": "assistant", "content": text}
    called = [call["function"] for call in message.get("tool_calls") or ()]
    lines = [tools.reply(call["name"], call.get("arguments")) for call in called]
    if tools.UNREADABLE in lines:  # a server refuses a history that holds such a call
        kept["content"], lines = tools.UNREADABLE, [tools.UNREADABLE]
    elif called:
        kept["tool_calls"] = [_call(call, f"c{step:05}{n:03}") for n, call in enumerate(called)]
    if thought := message.get("reasoning_content") or message.get("reasoning"):
        kept["reasoning_content"] = thought
    reply = Said("\n".join(lines) or text)
    reply.message = json.dumps(kept) if len(kept) > 2 else ""
    return reply


def _call(function: Message, id: str) -> Message:
    """A server's own id is random, and would make equal episodes differ."""
    given = function.get("arguments") or {}
    arguments = given if isinstance(given, str) else json.dumps(given)
    called = {"name": function["name"], "arguments": arguments}
    return {"id": id, "type": "function", "function": called}


class Endpoint:
    """`url` ends before `/chat/completions`. `sampling` goes into each request as it is.

    The key is `key`, or else SIMDOM_API_KEY. With `tools`, the actions are offered as tools.
    """

    def __init__(
        self,
        url: str,
        model: str,
        *,
        tools: bool = False,
        sampling: Mapping[str, Any] | None = None,
        key: str | None = None,
    ) -> None:
        require("aiohttp", "endpoint")
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("an endpoint is a URL such as http://localhost:8000/v1")
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise ValueError(f"an endpoint's URL is stored, so give its key in {KEY_VARIABLE}")
        self.url = url.rstrip("/").removesuffix("/chat/completions")
        self.model, self.tools, self.sampling = model, tools, dict(sampling or {})
        self._key = (os.environ.get(KEY_VARIABLE, "") if key is None else key).strip()
        self._session: Any = None

    def settings(self) -> dict[str, Any]:
        """What a store keeps: all but the key."""
        return {name: getattr(self, name) for name in ("url", "model", "tools", "sampling")}

    def seal(self) -> str:
        """Shows that this key was meant for this URL. Only who has the key can make it."""
        if not self._key:
            return ""
        key, url = (text.encode(errors="replace") for text in (self._key, self.url))
        return hashlib.pbkdf2_hmac("sha256", key, url, SEAL_ROUNDS, 8).hex()

    async def __call__(self, turn: Turn) -> str:
        seed = xxh32_intdigest(f"{turn.episode} {turn.step}".encode()) >> 1
        request = {"model": self.model, "seed": seed, **self.sampling, "messages": turn.messages}
        text = await self._post(request | ({"tools": turn.chat.tools} if self.tools else {}))
        try:
            return _reply(json.loads(text)["choices"][0]["message"], turn.step)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Busy(f"the endpoint gave no chat completion: {text[:300]}", 0) from None

    async def _post(self, request: dict[str, Any]) -> str:
        if self._session is None:
            aiohttp = require("aiohttp", "endpoint")
            allow_many_sockets()
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0),
                timeout=aiohttp.ClientTimeout(total=None),
                headers={"Authorization": f"Bearer {self._key}"} if self._key else None,
            )
        url, body = f"{self.url}/chat/completions", bytearray()
        async with self._session.post(url, json=request, allow_redirects=False) as response:
            async for piece in response.content.iter_any():
                body += piece
                if len(body) > LARGEST_RESPONSE:
                    raise Hopeless(f"the endpoint's answer is over {LARGEST_RESPONSE >> 20} MB")
        text = without_secrets(body.decode(errors="replace"), [self._key])
        if response.status == 200:
            return text
        reason = f"the endpoint answered {response.status}: {text[:300]}"
        if response.status < 500 and response.status not in PASSING:
            raise Hopeless(reason)
        after = response.headers.get("Retry-After", "")
        raise Busy(reason, float(after) if after.isdecimal() else 0)

    async def aclose(self) -> None:
        session, self._session = self._session, None
        if session is not None:
            await session.close()
