"""A local Ray cluster of two nodes, with the driver killed and then a node."""

import os

import psutil
import pytest
from ray.cluster_utils import Cluster

from simdom import rollout

EPISODES = 800


@pytest.fixture
def cluster():
    os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_raylet_start_wait_time_s="120")
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on Linux too, this keeps to loopback
    node = {"num_cpus": 1, "object_store_memory": 100 << 20, "node_ip_address": "127.0.0.1"}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    yield cluster, cluster.add_node(**node)
    cluster.shutdown()


def actors_on(node):
    (raylet,) = node.all_processes["raylet"]
    children = psutil.Process(raylet.process.pid).children(recursive=True)
    return [child for child in children if "ray::Shard" in " ".join(child.cmdline())]


def test_a_lost_driver_and_a_lost_node_change_nothing(
    cluster, ledger, wanderer, db, tmp_path, program, until, steps_in, exported
):
    cluster, second = cluster
    options = ("--policy", wanderer, "--ray", cluster.address, "--in-flight", 8)
    process = program("rollout", ledger, "--episodes", EPISODES, "--store", db, *options)
    until(lambda: steps_in(db) > 200 or process.poll() is not None)
    process.kill()
    process.wait()
    assert steps_in(db), process.stdout.read()

    def resumed():
        """Once the workers of both halves of the run have stored steps."""
        before, process = halves(), program("resume", db, *options)
        until(lambda: all(now > then for now, then in zip(halves(), before, strict=True)))
        return process

    def halves():
        steps = [0, 0]
        for line in exported(db):
            steps[line["episode"] >= EPISODES // 2] += line["steps"]
        return steps

    process = resumed()
    assert rollout.stop(db) and process.wait(60) == 0 and rollout.status(db).having("planned")
    process = resumed()
    actors = actors_on(second)
    assert len(actors) == 1 and rollout.status(db).finished < EPISODES * 0.8
    actors[0].kill()
    cluster.remove_node(second, allow_graceful=False)
    out = process.communicate(timeout=400)[0]
    assert process.returncode == 0, out
    rollout.run(ledger, wanderer, EPISODES, tmp_path / "unbroken.db")
    assert exported(db) == exported(tmp_path / "unbroken.db")
    assert rollout.status(db) == rollout.status(tmp_path / "unbroken.db")
