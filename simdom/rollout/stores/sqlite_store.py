"""A run in a SQLite file."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from simdom.rollout.stores.store import Address, Order, Store, StoreError

APPLICATION_ID = int.from_bytes(b"sdom")
BUSY_SECONDS = 30
CLAIM_SECONDS = 0.5  # `is_live` takes the lock for a moment
TABLES = (
    "run (header TEXT NOT NULL)",
    "packs (built BLOB NOT NULL)",
    "chunks (number INTEGER PRIMARY KEY, low INTEGER, high INTEGER, data BLOB NOT NULL)",
    "orders (episode INTEGER, entry INTEGER, decision TEXT)",
    "signals (number INTEGER PRIMARY KEY, word TEXT)",
)


def _may_write(path: Path) -> bool:
    """The mode is asked too, because root may write in a file that was made read-only."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


class SqliteStore(Store):
    def __init__(self, path: Address, may_be_new: bool) -> None:
        self._path = Path(path).expanduser()
        self.name = str(self._path)
        (self._path.absolute().parent if may_be_new else self._path).stat()
        real = self._path.resolve()
        self._lock = FileLock(f"{real}.lock", thread_local=False)
        self._heard = 0
        self.is_read_only = real.exists() and not (_may_write(real) and _may_write(real.parent))
        # Unless it is told that no writer is at work, even a reader makes files beside the store.
        self._is_at_rest = self.is_read_only and not os.path.exists(f"{real}-wal")
        mode = "?immutable=1" if self._is_at_rest else "?mode=ro" if self.is_read_only else ""
        with self._plainly():
            self._db, self._listener = (
                sqlite3.connect(
                    uri, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
                )
                for uri in [real.as_uri() + mode] * 2
            )
        try:
            if self._has_tables() and self._ask("PRAGMA application_id") != [(APPLICATION_ID,)]:
                raise ValueError(f"{self.name} is another program's database; name another file")
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _plainly(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise StoreError(f"{self.name} cannot be used: {error}") from None
        except sqlite3.DatabaseError as error:
            raise ValueError(f"{self.name} is damaged, or is not a store: {error}") from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self._check_writable()
        with self._plainly(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def _check_writable(self) -> None:
        if self.is_read_only:
            raise StoreError(f"{self.name} is read-only; go on with a copy that can be written")

    def _ask(self, query: str, *values: Any) -> list[Any]:
        with self._plainly():
            return self._db.execute(query, values).fetchall()

    def _has_tables(self) -> bool:
        return bool(self._ask("SELECT 1 FROM sqlite_master LIMIT 1"))

    def header(self) -> str | None:
        return self._ask("SELECT header FROM run")[0][0] if self._has_tables() else None

    def create(self, header: str, packs: Sequence[bytes]) -> None:
        self._ask("PRAGMA journal_mode = WAL")
        with self._transaction() as db:
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            for table in TABLES:
                db.execute(f"CREATE TABLE {table}")
            db.execute("INSERT INTO run VALUES (?)", [header])
            db.executemany("INSERT INTO packs VALUES (?)", zip(packs))

    def replace_header(self, header: str) -> None:
        self._ask("UPDATE run SET header = ?", header)

    def packs(self) -> list[bytes]:
        return [bytes(built) for (built,) in self._ask("SELECT built FROM packs ORDER BY rowid")]

    def add_chunk(self, low: int, high: int, data: bytes) -> None:
        self._ask("INSERT INTO chunks VALUES (NULL, ?, ?, ?)", low, high, data)

    def spans(self) -> list[tuple[int, int]]:
        return self._ask("SELECT low, high FROM chunks ORDER BY number")

    def chunk(self, number: int) -> bytes:
        found = self._ask("SELECT data FROM chunks WHERE number = ?", number + 1)
        return found[0][0] if found else b""

    def post(self, orders: Sequence[Order]) -> None:
        with self._transaction() as db:
            db.executemany("INSERT INTO orders VALUES (?, ?, ?)", orders)

    def orders(self, skipped: int = 0) -> list[Order]:
        found = self._ask("SELECT * FROM orders WHERE rowid > ? ORDER BY rowid", skipped)
        return [Order(*row) for row in found]

    def try_claim(self) -> bool:
        self._check_writable()
        if self._has_tables():  # read first, so that no signal to this writer is skipped
            self._heard = self._ask("SELECT coalesce(max(number), 0) FROM signals")[0][0]
        try:
            self._lock.acquire(CLAIM_SECONDS)
        except Timeout:
            return False
        return True

    def is_live(self) -> bool:
        if self._is_at_rest or self._lock.is_locked or not Path(self._lock.lock_file).exists():
            return False
        try:
            with self._lock.acquire(CLAIM_SECONDS / 5):
                return False
        except Timeout:
            return True

    def signal(self, word: str) -> None:
        self._ask("INSERT INTO signals VALUES (NULL, ?)", word)

    def signals(self) -> list[str]:
        with self._plainly():
            query = "SELECT number, word FROM signals WHERE number > ? ORDER BY number"
            found = dict(self._listener.execute(query, [self._heard]))
        self._heard = max(found, default=self._heard)
        return list(found.values())

    def close(self) -> None:
        self._listener.close()
        self._db.close()
        self._lock.release(force=True)
