import pytest

from simdom import rollout
from simdom.rollout.stores.opening import open_store


def test_runs_of_one_name_in_two_databases_have_a_brake_each(redis_server):
    addresses = [f"{redis_server.url}/{database}#a" for database in (1, 2)]
    with open_store(addresses[0], True) as one, open_store(addresses[1], True) as other:
        one.claim(), other.claim()
        assert redis_server.client.publish("simdom:a:brake:1", "soft") == 1
        assert redis_server.client.publish("simdom:a:brake", "soft") == 0


def test_a_server_that_may_lose_the_run_says_so_at_its_start(redis_server):
    configure = redis_server.client.config_set
    configure("appendonly", "no")
    with pytest.warns(UserWarning, match="appendonly"):
        assert rollout.run("login", "expert", 1, f"{redis_server.url}#a").is_complete
    configure("maxmemory", "1gb"), configure("maxmemory-policy", "allkeys-lru")
    with pytest.raises(ValueError, match="noeviction"):
        rollout.run("login", "expert", 1, f"{redis_server.url}#b")


def test_lost_chunks_are_reported_as_damage(redis_server, exported):
    rollout.run("login", "expert", 1, f"{redis_server.url}#a")
    redis_server.client.delete("simdom:a:chunks")
    for read in (rollout.status, exported):
        with pytest.raises(ValueError, match="damaged"):
            read(f"{redis_server.url}#a")


def test_a_cluster_is_refused_with_its_cause(redis_server, cli):
    redis_server.process.kill(), redis_server.process.wait()
    redis_server.restart("--cluster-enabled", "yes", "--cluster-port", redis_server.bus)
    for command in ("rollout login --policy expert --store", "resume"):
        status, _, err = cli(*command.split(), f"{redis_server.url}#a")
        assert status == 2 and "Redis Cluster; use a single server" in err
