"""A run in Redis, where any machine can read it, rule on it or stop it."""

import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from simdom.rollout.stores.store import Order, Store, StoreError
from simdom.system.extras import require

TIMEOUT_SECONDS = 10
_CLUSTER = "{} is a Redis Cluster; use a single server, or SQLite"

# It refuses a writer that another has overtaken, and a Redis that came back without some chunks.
_APPEND = """
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('LLEN', KEYS[2]) ~= tonumber(ARGV[1])
    or redis.call('LLEN', KEYS[3]) ~= tonumber(ARGV[1]) then
  return redis.error_reply('ERR the journal is not as this run left it')
end
redis.call('RPUSH', KEYS[2], ARGV[2])
redis.call('RPUSH', KEYS[3], ARGV[3])
"""


class Channel:
    """A connection to Redis, and the pub/sub channel of the brake of the run named after `#`."""

    def __init__(self, address: str) -> None:
        self._redis = require("redis", "redis")
        url, _, run = address.partition("#")
        parts, self._run = urlsplit(url), run or "run"
        self.name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}#{self._run}"
        # A silent reconnection would lose a brake, or the claim.
        once = require("redis.retry", "redis").Retry(self._redis.backoff.NoBackoff(), 0)
        self._client = self._redis.Redis.from_url(
            url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS, retry=once
        )
        self._listener = self._client.pubsub()
        # Channels are common to all of a server's databases.
        self._database = self._client.get_connection_kwargs().get("db", 0)
        self.brake = self.key(f"brake:{self._database}" if self._database else "brake")

    def key(self, part: str) -> str:
        return f"simdom:{self._run}:{part}"

    @contextmanager
    def _plainly(self) -> Iterator[Any]:
        try:
            yield self._client
        except (self._redis.exceptions.ClusterError, self._redis.exceptions.AskError):
            raise ValueError(_CLUSTER.format(self.name)) from None
        except self._redis.RedisError as error:
            raise StoreError(f"{self.name} cannot be used: {error}") from None

    def listen(self, channel: str = "") -> None:
        with self._plainly():
            self._listener.subscribe(channel or self.brake)
            if not self._listener.get_message(timeout=TIMEOUT_SECONDS):
                raise self._redis.TimeoutError("it does not answer")

    def signal(self, word: str) -> None:
        with self._plainly() as client:
            client.publish(self.brake, word)

    def signals(self) -> list[str]:
        with self._plainly():
            messages = list(iter(self._listener.get_message, None))
        return [m["data"].decode(errors="replace") for m in messages if m["type"] == "message"]

    def close(self) -> None:
        self._listener.close()
        self._client.close()


class RedisStore(Channel, Store):
    """The claim is a subscription, which Redis ends when its holder dies."""

    _written = 0
    _is_claimed = False

    def _list(self, part: str, first: int = 0) -> list[bytes]:
        with self._plainly() as client:
            return client.lrange(self.key(part), first, -1)

    def header(self) -> bytes | None:
        with self._plainly() as client:
            return client.get(self.key("header"))

    def _check_server(self) -> None:
        about = {}
        with self._plainly() as client, suppress(self._redis.ResponseError):  # an ACL may bar it
            about = client.info()
        if about.get("cluster_enabled"):
            raise ValueError(_CLUSTER.format(self.name))
        if about.get("maxmemory") and str(about.get("maxmemory_policy")).startswith("allkeys"):
            raise ValueError(f"{self.name} may evict the run; set maxmemory-policy to noeviction")
        if about.get("aof_enabled") == 0:
            lost = "a crash would lose all since its last save"
            warnings.warn(f"{self.name} has no appendonly, so {lost}", stacklevel=2)

    def create(self, header: str, packs: Sequence[bytes]) -> None:
        with self._plainly() as client, client.pipeline() as together:
            together.delete(*map(self.key, ("packs", "spans", "chunks", "orders")))
            together.rpush(self.key("packs"), *packs).set(self.key("header"), header).execute()
        self._written = 0

    def replace_header(self, header: str) -> None:
        with self._plainly() as client:
            client.set(self.key("header"), header, xx=True)

    def packs(self) -> list[bytes]:
        return self._list("packs")

    def add_chunk(self, low: int, high: int, data: bytes) -> None:
        keys = map(self.key, ("header", "spans", "chunks"))
        with self._plainly() as client:
            client.eval(_APPEND, 3, *keys, self._written, json.dumps([low, high]), data)
        self._written += 1

    def spans(self) -> list[tuple[int, int]]:
        return [tuple(json.loads(span)) for span in self._list("spans")]

    def chunk(self, number: int) -> bytes:
        with self._plainly() as client:
            return client.lindex(self.key("chunks"), number) or b""

    def post(self, orders: Sequence[Order]) -> None:
        with self._plainly() as client:
            client.rpush(self.key("orders"), *map(json.dumps, orders))

    def orders(self, skipped: int = 0) -> list[Order]:
        return [Order(*json.loads(order)) for order in self._list("orders", skipped)]

    def _claim_name(self) -> str:
        return self.key(f"writer:{self._database}")

    def try_claim(self) -> bool:
        self._check_server()
        self.listen()
        self.listen(self._claim_name())
        self._is_claimed = True
        with self._plainly() as client:
            self._written = client.llen(self.key("spans"))
        return not self.is_live()

    def is_live(self) -> bool:
        with self._plainly() as client:
            ((_, writers),) = client.pubsub_numsub(self._claim_name())
        return writers > self._is_claimed
