"""A local Ray cluster of two nodes, with the driver killed and then a node."""

import os

import psutil
import pytest

from simdom import rollout

EPISODES = 800


@pytest.fixture
def cluster():
    os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_raylet_start_wait_time_s="120")
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on Linux too, this keeps to loopback
    from ray.cluster_utils import Cluster  # Ray reads that as it is imported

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


def test_a_curriculum_and_its_tokens_outlast_a_lost_driver_and_node(
    cluster, switches, gambler, by_bytes, db, tmp_path, program, until, steps_in, exported
):
    """The tokenizer's name is relative, so only the driver can open it."""
    cluster, second = cluster
    options = ("--policy", gambler.policy, "--ray", cluster.address, "--in-flight", 4)
    choices = (
        "--episodes 900 --group 3 --curriculum 8 --chain 1 --chain 3 --clutter 0 --clutter 0.1"
    )
    choices += " --pages 9 --tokens 30000 --tokenizer tokenizer.json"
    process = program("rollout", switches, "--store", db, *choices.split(), *options, cwd=by_bytes)
    until(lambda: steps_in(db) > 200 or process.poll() is not None)
    process.kill(), process.wait()
    assert (before := steps_in(db)), process.stdout.read()
    process = program("resume", db, *options, cwd=by_bytes)
    until(lambda: steps_in(db) > before + 200)
    (actor,) = actors_on(second)
    until(lambda: rollout.status(db).finished > 500)
    assert actor.is_running() and not rollout.status(db).is_complete
    actor.kill()
    cluster.remove_node(second, allow_graceful=False)
    out = process.communicate(timeout=600)[0]
    assert process.returncode == 0, out
    unbroken = tmp_path / "unbroken.db"
    assert not program(
        "rollout", switches, "--store", unbroken, *choices.split(), *options[:2], cwd=by_bytes
    ).wait()
    for format in ("jsonl", "tokens"):
        assert exported(db, format) == exported(unbroken, format)


def test_a_stream_is_the_same_on_ray(cluster, switches, gambler, tmp_path):
    def batches(name, controls):
        given = {"group": 3, "batch": 4, "curriculum": rollout.Curriculum(every=3)}
        return list(
            rollout.stream(
                switches, gambler.policy, 60, tmp_path / name, controls=controls, **given
            )
        )

    assert batches("ray.db", rollout.Controls(ray=cluster[0].address)) == batches("own.db", None)
