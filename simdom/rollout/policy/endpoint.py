"""A policy behind an OpenAI-compatible chat endpoint, such as vLLM's, SGLang's or llama.cpp's."""

import hashlib
import json
import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from xxhash import xxh32_intdigest

from simdom.rollout.policy.calls import without_secrets
from simdom.rollout.policy.chat import Message, Turn
from simdom.rollout.policy.completions import reply_in, token_ids_in
from simdom.rollout.policy.replies import Busy, Hopeless, Reply, TooLong
from simdom.system.extras import require
from simdom.system.sockets import allow_many_sockets, is_loopback

KEY_VARIABLE = "SIMDOM_API_KEY"
LARGEST_RESPONSE = 16 << 20
SEAL_ROUNDS = 100_000
PASSING = (408, 409, 425, 429)  # and every status from 500
OLLAMA = "fp_ollama"  # its `system_fingerprint`
FOR_TOKEN_IDS = {"logprobs": True, "return_token_ids": True, "return_weight_versions": True}
# As OpenAI, vLLM, SGLang, llama.cpp and Anthropic word it.
_OVERFLOW = re.compile(
    r"(?i)context[ _](length|size|window)|maximum model length|(prompt|input) is too long"
)


def _seconds_asked(headers: Mapping[str, str]) -> float:
    """How long a busy server asks to be left alone."""
    after = headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(headers.get("retry-after-ms", "")) / 1000
    with suppress(ValueError):
        return float(after)
    with suppress(ValueError):
        return parsedate_to_datetime(after).timestamp() - time.time()
    return 0


def _proxy_for(url: str) -> str | None:
    parts = urlsplit(url)
    is_direct = is_loopback(parts.hostname) or proxy_bypass(parts.netloc)
    return None if is_direct else getproxies().get(parts.scheme)


class Endpoint:
    """`url` ends before `/chat/completions`. `sampling` goes into each request.

    Each request has a seed of its own, which a `seed` in `sampling` changes.
    The key is `key`, or else SIMDOM_API_KEY. With `tools`, the actions are offered as tools.
    `token_ids` keeps the ids and logprobs that vLLM, SGLang and llama.cpp can give.
    """

    def __init__(
        self,
        url: str,
        model: str,
        *,
        tools: bool = False,
        token_ids: bool = False,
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
        self.token_ids, self._is_ollama = token_ids, False
        self._session: Any = None

    def settings(self) -> dict[str, Any]:
        """What a store keeps: all but the key."""
        names = ("url", "model", "tools", "token_ids", "sampling")
        return {name: getattr(self, name) for name in names}

    def seal(self) -> str:
        """Shows that this key was meant for this URL. Only who has the key can make it."""
        if not self._key:
            return ""
        key, url = (text.encode(errors="replace") for text in (self._key, self.url))
        return hashlib.pbkdf2_hmac("sha256", key, url, SEAL_ROUNDS, 8).hex()

    def _request(self, turn: Turn) -> Message:
        chat, sampling = turn.chat, dict(self.sampling)
        draw = f"{chat.seed} {sampling.pop('seed', '')} {turn.episode} {turn.step}"
        request: Message = {"model": self.model, "seed": xxh32_intdigest(draw.encode()) >> 1}
        if self.tools:
            request |= {"tools": chat.tools, "parallel_tool_calls": chat.max_actions > 1}
        if self.token_ids:
            request |= FOR_TOKEN_IDS
        return request | sampling | {"messages": turn.messages}

    async def __call__(self, turn: Turn) -> str:
        """Ollama cuts off the start of a long chat and says nothing, so there the goal ends it."""
        turn.repeats_goal = self._is_ollama
        request = self._request(turn)
        completion = await self._post(f"{self.url}/chat/completions", request)
        try:
            if completion.get("system_fingerprint") == OLLAMA and not turn.repeats_goal:
                self._is_ollama = True
                return await self(turn)
            reply = reply_in(completion, turn.step, self.tools)
            if self.token_ids:
                await self._add_tokens(reply, request, completion)
            return reply
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            raise Busy(f"the endpoint gave no chat completion: {completion!s:.300}") from None

    async def _add_tokens(self, reply: Reply, request: Message, completion: Message) -> None:
        prompt_ids, reply_ids, logprobs = token_ids_in(completion)
        if reply_ids is None:
            raise Hopeless("the endpoint gave no token ids; vLLM, SGLang and llama.cpp do")
        if prompt_ids is None:
            prompt_ids = await self._prompt_ids(request)
            # llama.cpp leaves out a stop string's tokens, and those that end inside a character.
            if (len(prompt_ids), len(reply_ids or ())) != (reply.prompt_tokens, reply.reply_tokens):
                return
        reply.keep_tokens(prompt_ids, reply_ids, logprobs)

    async def _prompt_ids(self, request: Message) -> list[int]:
        """llama.cpp gives none with a completion, but has a route for each step of making them."""
        root = self.url.removesuffix("/v1")
        prompt = (await self._post(f"{root}/apply-template", request))["prompt"]
        text = {"model": self.model, "content": prompt, "add_special": True}
        return (await self._post(f"{root}/tokenize", text))["tokens"]

    async def _post(self, url: str, request: Message) -> Any:
        if self._session is None:
            aiohttp = require("aiohttp", "endpoint")
            allow_many_sockets()
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0),
                proxy=_proxy_for(self.url),
                timeout=aiohttp.ClientTimeout(total=None),
                headers={"Authorization": f"Bearer {self._key}"} if self._key else None,
            )
        body = bytearray()
        async with self._session.post(url, json=request, allow_redirects=False) as response:
            async for piece in response.content.iter_any():
                body += piece
                if len(body) > LARGEST_RESPONSE:
                    raise Hopeless(f"the endpoint's answer is over {LARGEST_RESPONSE >> 20} MB")
        text = without_secrets(body.decode(errors="replace"), [self._key])
        if response.status == 200:
            with suppress(ValueError):
                return json.loads(text)
            raise Busy(f"the endpoint's answer is not JSON: {text[:300]}")
        reason = f"the endpoint answered {response.status}: {text[:300]}"
        if response.status not in PASSING and _OVERFLOW.search(text):
            raise TooLong(reason)
        if response.status < 500 and response.status not in PASSING:
            raise Hopeless(reason)
        raise Busy(reason, max(0, _seconds_asked(response.headers)))

    async def aclose(self) -> None:
        session, self._session = self._session, None
        if session is not None:
            await session.close()
