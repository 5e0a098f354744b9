"""The runner's CPU time for a step through an endpoint: its own client against the official one.

Needs `pip install "openai[aiohttp]"`. The server is a process of its own, and answers at once.
"""

import argparse
import json
import multiprocessing
import socket
import tempfile
import time
from pathlib import Path

import openai
from aiohttp import web

from simdom import rollout
from simdom.rollout.policy.completions import reply_in

STEPS = 12  # of each episode
CHOICE = {
    "index": 0,
    "message": {"role": "assistant", "content": "noop()"},
    "finish_reason": "stop",
}


def serve(listener: socket.socket) -> None:
    async def answer(request: web.Request) -> web.Response:
        await request.read()
        return web.json_response({"choices": [CHOICE]})

    app = web.Application()
    app.router.add_post("/v1/chat/completions", answer)
    web.run_app(app, sock=listener, print=None, backlog=1024)


class Official:
    """Raw responses skip its models. Untyped, it also skips its walk over the request."""

    def __init__(self, url: str, is_typed: bool) -> None:
        transport = openai.DefaultAioHttpClient()
        self._client = openai.AsyncOpenAI(base_url=url, api_key="none", http_client=transport)
        self._is_typed = is_typed

    async def __call__(self, turn: rollout.Turn) -> str:
        request = {"model": "m", "seed": turn.episode, "messages": turn.messages}
        if self._is_typed:
            body = (await self._client.chat.completions.with_raw_response.create(**request)).content
        else:
            body = await self._client.post("/chat/completions", body=request, cast_to=bytes)
        return reply_in(json.loads(body), turn.step, False)

    async def aclose(self) -> None:
        await self._client.close()


def microseconds_a_step(policy: object, episodes: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        began, options = time.process_time(), {"max_steps": STEPS, "guardrails": {"loops": "off"}}
        status = rollout.run("login", policy, episodes, Path(folder, "run.db"), **options)
        assert status.steps == episodes * STEPS, status
        return (time.process_time() - began) / status.steps * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        multiprocessing.Process(target=serve, args=[listener], daemon=True).start()
    makers = {
        "simdom's Endpoint": lambda: rollout.Endpoint(url, "m"),
        "openai, untyped post": lambda: Official(url, is_typed=False),
        "openai, raw create": lambda: Official(url, is_typed=True),
    }
    rounds = [
        [microseconds_a_step(make(), given.episodes) for make in makers.values()]
        for _ in range(given.rounds)
    ]
    best = list(map(min, zip(*rounds, strict=True)))
    for name, figure in zip(makers, best, strict=True):
        print(f"{name:24}{figure:8,.0f} µs of CPU a step{figure / best[0]:7.1f}x")


if __name__ == "__main__":
    main()
