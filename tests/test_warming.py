"""From an empty cache to a first step, and `simdom warm`."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from simdom.host.execution.threads import available_cores

PLAY = (
    "import simdom, sys; sim = simdom.Simulator(sys.argv[1], 1); sim.reset([0], task='balance')"
    "\nfor _ in range(2): step = sim.step(sim.expert())\nprint(step.success[0])"
)


def start(cache, *arguments):
    """Unoptimised kernels take half the time to compile."""
    settings = {"SIMDOM_CACHE": str(cache), "NUMBA_DISABLE_JIT": "0", "NUMBA_OPT": "0"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, *arguments], env=os.environ | settings, **pipes)


def listing(folder):
    return {file.name: file.stat().st_mtime_ns for file in (folder, *folder.iterdir())}


def test_processes_that_start_together_fill_one_cache_that_works_elsewhere(ledger, tmp_path):
    cache = tmp_path / "empty"
    processes = [start(cache, "-m", "simdom", "warm", ledger), start(cache, "-c", PLAY, ledger)]
    outputs, notes = zip(*(process.communicate() for process in processes), strict=True)
    assert "holds the kernels" in outputs[0] and outputs[1] == "True\n", notes
    assert "".join(notes).count("compiling kernels (engine)") == 1

    baked = shutil.copytree(cache, tmp_path / "baked")
    moved = shutil.copytree(ledger, tmp_path / "moved" / ledger.name)
    shutil.rmtree(cache)
    for file in baked.iterdir():
        os.utime(file, (0, 0))
    baked.chmod(0o555)
    before = listing(baked)
    assert start(baked, "-c", PLAY, moved).communicate() == ("True\n", "")
    assert listing(baked) == before  # root could have written
    baked.chmod(0o755)


def test_warm_fails_where_it_can_keep_nothing(cli, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SIMDOM_CACHE", str(tmp_path / "file/cache"))
    outcome = cli("warm", "login")
    assert outcome.status == 2 and "file/cache" in outcome.err


@pytest.mark.skipif(available_cores() < 2, reason="one core starts no other process")
def test_no_process_goes_on_compiling_once_its_parent_is_killed(ledger, tmp_path):
    parent = start(tmp_path, "-c", PLAY, ledger)
    assert any("compiling kernels (engine)" in line for line in parent.stderr)
    parent.send_signal(signal.SIGKILL)
    parent.communicate()  # the other holds standard error open for as long as it lives
    assert not [*tmp_path.glob("engine*.kernels")]
