"""A client of `simdom api`."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from pydantic_core import from_json

from simdom.adapters import tables
from simdom.system.extras import require

requests = require("requests", "api")

Answer = dict[str, Any]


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
        self._batch_type = tables.MEDIA_TYPE if arrow else "application/json"
        self._turns: dict[str, int] = {}
        self._session = requests.Session()
        retry = requests.adapters.Retry(retries, allowed_methods=None, backoff_factor=0.2)
        self._session.mount(self.url, requests.adapters.HTTPAdapter(max_retries=retry))
        if token:
            self._session.headers["Authorization"] = f"Bearer {token}"

    def _ask(self, method: str, path: str, **sent: Any) -> Any:
        url, timeout = self.url + path, self.timeout
        # One read: `content` would take a batch's megabytes 10 KB at a time.
        with self._session.request(method, url, timeout=timeout, stream=True, **sent) as response:
            content = response.raw.read(decode_content=True)
        kind = response.headers.get("content-type")
        if response.ok:
            return tables.decode(content) if kind == tables.MEDIA_TYPE else from_json(content)
        is_json = kind == "application/json"
        detail = from_json(content)["detail"] if is_json else content.decode(errors="replace")
        raise ApiError(response.status_code, detail)

    def _play(self, path: str, body: Answer) -> Answer:
        answer = self._ask("POST", path, json=body)
        self._turns.pop(self.episode or "", None)
        self.episode, self._turns[answer["episode"]] = answer["episode"], answer["turn"]
        return answer

    def _play_batch(self, path: str, body: Answer) -> Answer:
        answer = self._ask("POST", path, json=body, headers={"Accept": self._batch_type})
        self._turns.update(zip(answer["episode"], answer["turn"], strict=True))
        return answer

    def reset(self, target_state: str | None = None, **choice: Any) -> Answer:
        """`choice` may hold `task`, `seed`, `split`, `tags`, `difficulty`, `available_actions`."""
        body = {"target_state": target_state, "episode": self.episode, **choice}
        return self._play("/reset", body)

    def step(self, action: str | Answer, available_actions: bool = False) -> Answer:
        """Play a raw reply, or a mapping with `action_type`, `element_selector` and `value`."""
        body = {"reply": action} if isinstance(action, str) else action
        ours = {"episode": self.episode, "turn": self._turns.get(self.episode or "")}
        return self._play("/step", {**body, **ours, "available_actions": available_actions})

    def get_available_actions(self) -> list[dict[str, str]]:
        answer = self._ask("GET", "/available_actions", params={"episode": self.episode})
        return answer["available_actions"]

    def reset_batch(self, seeds: Iterable[int], **choice: Any) -> Answer:
        """The answer's `episode` lists the new episodes. Give `episodes` to reuse earlier ones."""
        return self._play_batch("/batch/reset", {"seeds": [*map(int, seeds)], **choice})

    def step_batch(self, episodes: Sequence[str], replies: Sequence[str]) -> Answer:
        turns = [self._turns.get(episode) for episode in episodes]
        body = {"episodes": list(episodes), "replies": list(replies)}
        return self._play_batch("/batch/step", {**body, "turns": None if None in turns else turns})

    def close_batch(self, episodes: Sequence[str]) -> None:
        self._ask("POST", "/batch/close", json={"episodes": list(episodes)})
        for episode in episodes:
            self._turns.pop(episode, None)

    def close(self) -> None:
        """Free every episode that this client has played."""
        with self._session:
            if self._turns:
                self.close_batch(list(self._turns))
        self.episode = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
