"""A client of `simdom api`."""

import json
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import Any, Self
from urllib.parse import urlencode

from pydantic_core import from_json

from simdom.adapters import tables
from simdom.system.extras import require

requests = require("requests", "api")
urllib3 = require("urllib3", "api")

Answer = dict[str, Any]

JSON = "application/json"


class ApiError(RuntimeError):
    """The server refused a request."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(status, detail)
        self.status, self.detail = status, detail


class Client:
    """One episode, or batches of them. It retries when a connection fails, and no retry is played
    twice. Give each thread its own. Batches come as Arrow or as JSON, and read the same.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        token: str | None = None,
        timeout: float = 60.0,
        retries: int = 3,
        arrow: bool = True,
    ) -> None:
        self.url, self.timeout = url.rstrip("/"), timeout
        self.episode: str | None = None
        self._batch_type = tables.MEDIA_TYPE if arrow else JSON
        self._turns: dict[str, int] = {}
        self._retry = requests.adapters.Retry(retries, allowed_methods=None, backoff_factor=0.2)
        # Requests takes longer over each call than a step does. So it only makes the connection,
        # with the environment's proxy, certificates and credentials.
        with requests.Session() as session:
            request = session.prepare_request(requests.Request("GET", f"{self.url}/"))
            given = session.merge_environment_settings(request.url, {}, None, None, None)
        self._adapter = adapter = requests.adapters.HTTPAdapter()
        self._pool = adapter.get_connection_with_tls_context(
            request, given["verify"], given["proxies"]
        )
        adapter.cert_verify(self._pool, request.url, given["verify"], None)
        self._root = adapter.request_url(request, given["proxies"]).rstrip("/")
        signature = f"Bearer {token}" if token else request.headers.get("Authorization")
        self._headers = {"Content-Type": JSON} | ({"Authorization": signature} if signature else {})

    def _ask(self, path: str, body: Answer | None = None, accept: str = JSON) -> Any:
        """A POST, or with no body a GET."""
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        try:
            response = self._pool.urlopen(
                method, self._root + path, data, self._headers | {"Accept": accept}, self._retry,
                redirect=False, assert_same_host=False, timeout=self.timeout,
            )  # fmt: skip
        except urllib3.exceptions.HTTPError as error:
            raise requests.ConnectionError(error) from error
        content = response.data
        kind = response.headers.get("content-type")
        if response.status == 200:
            return tables.decode(content) if kind == tables.MEDIA_TYPE else from_json(content)
        is_json = kind == JSON
        detail = from_json(content)["detail"] if is_json else content.decode(errors="replace")
        raise ApiError(response.status, detail)

    def _play(self, path: str, body: Answer) -> Answer:
        answer = self._ask(path, body)
        self._turns.pop(self.episode or "", None)
        self.episode, self._turns[answer["episode"]] = answer["episode"], answer["turn"]
        return answer

    def _play_batch(self, path: str, body: Answer) -> Answer:
        answer = self._ask(path, body, self._batch_type)
        self._turns.update(zip(answer["episode"], answer["turn"], strict=True))
        return answer

    def reset(self, target_state: str | None = None, **choice: Any) -> Answer:
        """`choice` may hold `seed`, `available_actions` and the choices of `Simulator.reset`."""
        body = {"target_state": target_state, "episode": self.episode, **choice}
        return self._play("/reset", body)

    def step(self, action: str | Answer, available_actions: bool = False) -> Answer:
        """Play a raw reply, or a mapping with `action_type`, `element_selector` and `value`."""
        body = {"reply": action} if isinstance(action, str) else action
        ours = {"episode": self.episode, "turn": self._turns.get(self.episode or "")}
        return self._play("/step", {**body, **ours, "available_actions": available_actions})

    def get_available_actions(self) -> list[dict[str, str]]:
        query = urlencode({"episode": self.episode or ""})
        return self._ask(f"/available_actions?{query}")["available_actions"]

    def reset_batch(self, seeds: Iterable[int], **choice: Any) -> Answer:
        """The answer's `episode` lists the new episodes. Give `episodes` to reuse earlier ones."""
        return self._play_batch("/batch/reset", {"seeds": [*map(int, seeds)], **choice})

    def step_batch(self, episodes: Sequence[str], replies: Sequence[str]) -> Answer:
        turns = [self._turns.get(episode) for episode in episodes]
        body = {"episodes": list(episodes), "replies": list(replies)}
        return self._play_batch("/batch/step", {**body, "turns": None if None in turns else turns})

    def close_batch(self, episodes: Sequence[str]) -> None:
        self._ask("/batch/close", {"episodes": list(episodes)})
        for episode in episodes:
            self._turns.pop(episode, None)

    def close(self) -> None:
        """Free every episode that this client has played."""
        with closing(self._adapter):
            if self._turns:
                self.close_batch(list(self._turns))
        self.episode = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
