"""Whatever ends a run, resuming it gives the export of an unbroken one."""

import random
import resource
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from simdom import rollout
from simdom.rollout import Controls
from simdom.rollout.stores.opening import open_store

EPISODES = 300


@pytest.fixture(scope="module")
def unbroken(ledger, wanderer, tmp_path_factory):
    store = tmp_path_factory.mktemp("unbroken") / "run.db"
    assert rollout.run(ledger, wanderer, EPISODES, store, group=2).is_complete
    return store


@pytest.fixture
def begin(program, ledger, wanderer):
    def begin(store, **options):
        given = f"--episodes {EPISODES} --group 2 --in-flight 6".split()
        return program("rollout", ledger, "--policy", wanderer, "--store", store, *given, **options)

    return begin


@pytest.fixture
def check(wanderer, unbroken, exported):
    def check(store):
        assert 0 < rollout.status(store).finished < EPISODES
        assert rollout.resume(store, wanderer, controls=Controls(in_flight=50)).is_complete
        assert exported(store) == exported(unbroken)
        assert rollout.status(store) == rollout.status(unbroken)

    return check


def test_kill_9(store, begin, program, wanderer, until, steps_in, check):
    dice, process = random.Random(0), begin(store)
    for is_last in (False, False, True):
        before = steps_in(store)
        until(lambda before=before: steps_in(store) > before)
        time.sleep(dice.uniform(0, 0.3))
        process.kill()
        process.wait()
        if not is_last:
            process = program("resume", store, "--policy", wanderer, "--in-flight", 4)
    check(store)


def test_a_full_disk(db, begin, until, steps_in, check):
    process = begin(db)
    until(lambda: steps_in(db) > 100)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
    out = process.communicate(timeout=60)[0]
    assert process.returncode == 2 and "simdom resume" in out and "Traceback" not in out
    check(db)


def test_a_lost_redis(redis_server, begin, until, steps_in, check):
    process = begin(redis_server.url)
    until(lambda: steps_in(redis_server.url) > 100)
    redis_server.process.kill()
    out = process.communicate(timeout=60)[0]
    assert process.returncode != 0 and "simdom resume" in out and "Traceback" not in out
    check(redis_server.restart().url)


def test_redis_refuses_a_writer_whose_journal_has_changed(redis_server):
    rollout.run("login", "expert", 2, redis_server.url)
    with open_store(redis_server.url) as store:
        store.claim()
        rows = next(store.windows())
        redis_server.client.rpop("simdom:run:spans")
        with pytest.raises(rollout.StoreError, match="not as this run left it"):
            store.append(rows)


def test_a_password_for_redis_is_never_shown(redis_server, cli):
    redis_server.client.config_set("requirepass", "the-right-one")
    status, _, err = cli("resume", redis_server.url.replace("//", "//:a-wrong-one@"))
    assert status == 2 and "127.0.0.1" in err and "a-wrong-one" not in err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE run SET header = json_set(header, '$.format', 99)", "newer simdom"),
        ("UPDATE run SET header = '[]'", "damaged"),
        ("UPDATE chunks SET data = substr(data, 1, 2000)", "damaged in chunk"),
        ("PRAGMA application_id = 5", "another program's"),
        ("UPDATE run SET header = json_set(header, '$.policy.name', 'os:abort')", "give it again"),
    ],
)
def test_a_store_that_cannot_be_trusted_says_why(db, change, message):
    rollout.run("login", "expert", 2, db)
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        connection.execute(change)
    with pytest.raises(ValueError, match=message):
        rollout.resume(db)


def test_what_is_not_a_store_is_left_alone(cli, db):
    assert "No such file" in cli("resume", db).err and not db.exists()
    db.write_text("notes\n" * 100)
    assert "not a store" in cli("rollout", "login", "--policy", "expert", "--store", db).err
    assert db.read_text() == "notes\n" * 100


@pytest.mark.parametrize("was_killed", [False, True])
def test_a_store_is_read_in_a_read_only_folder(db, tmp_path, exported, was_killed):
    """A killed run leaves its last rows in SQLite's log, as this reader makes the run do."""
    folder = tmp_path / "kept"
    with closing(sqlite3.connect(db, isolation_level=None)) as reader:
        reader.execute("PRAGMA journal_mode = WAL").fetchall()
        reader.execute("SELECT * FROM sqlite_master").fetchall()
        if not was_killed:
            reader.close()
        rollout.run("login", "expert", 3, db)
        folder.mkdir()
        for file in tmp_path.glob("run.db*"):
            shutil.copy(file, folder)
    before = set(folder.iterdir())
    assert (folder / "run.db-wal" in before) == was_killed
    folder.chmod(0o555)
    try:
        assert exported(folder / "run.db") == exported(db) and set(folder.iterdir()) == before
    finally:
        folder.chmod(0o755)
