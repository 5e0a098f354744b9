"""Opening the kind of store that an address names."""

from simdom.rollout.stores.redis_store import RedisStore
from simdom.rollout.stores.sqlite_store import SqliteStore
from simdom.rollout.stores.store import Address, Store, is_redis


def open_store(address: Address, may_be_new: bool = False) -> Store:
    """`address` is a SQLite file, or a Redis URL with the run's name after `#`."""
    return RedisStore(str(address)) if is_redis(address) else SqliteStore(address, may_be_new)
