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

from simdom.rollout.policy.calls import Busy, without_secrets
from simdom.rollout.policy.chat import Hopeless, TooLong, Turn
from simdom.rollout.policy.completions import reply_in
from simdom.system.extras import require
from simdom.system.sockets import allow_many_sockets, is_loopback

KEY_VARIABLE = "SIMDOM_API_KEY"
LARGEST_RESPONSE = 16 << 20
SEAL_ROUNDS = 100_000
PASSING = (408, 409, 425, 429)  # and every status from 500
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
        chat, sampling = turn.chat, dict(self.sampling)
        draw = f"{chat.seed} {sampling.pop('seed', '')} {turn.episode} {turn.step}"
        request: dict[str, Any] = {"model": self.model, "seed": xxh32_intdigest(draw.encode()) >> 1}
        if self.tools:
            request |= {"tools": chat.tools, "parallel_tool_calls": chat.max_actions > 1}
        text = await self._post(request | sampling | {"messages": turn.messages})
        try:
            return reply_in(json.loads(text), turn.step, self.tools)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            raise Busy(f"the endpoint gave no chat completion: {text[:300]}", 0) from None

    async def _post(self, request: dict[str, Any]) -> str:
        if self._session is None:
            aiohttp = require("aiohttp", "endpoint")
            allow_many_sockets()
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0),
                proxy=_proxy_for(self.url),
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
        if response.status not in PASSING and _OVERFLOW.search(text):
            raise TooLong(reason)
        if response.status < 500 and response.status not in PASSING:
            raise Hopeless(reason)
        raise Busy(reason, max(0, _seconds_asked(response.headers)))

    async def aclose(self) -> None:
        session, self._session = self._session, None
        if session is not None:
            await session.close()
