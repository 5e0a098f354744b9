"""A short round of tools/fuzz."""

import subprocess
import sys

import pytest

TARGETS = ["replies", "urls", "expressions", "sources", "built", "snapshots", "recordings"]
# Each would take all the memory or time that it could get. `tools/fuzz limits` has many more.
BOMBS = ["yaml aliases", "include long text", "css doubling", "html depth", "batch size"]


@pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")
def test_no_bad_input_crashes_hangs_or_gives_a_traceback(root):
    command = [sys.executable, root / "tools/fuzz", "--cases", "10", *TARGETS, *BOMBS]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert [target for target in TARGETS if f"{target}: {{" not in done.stdout] == []
    assert [bomb for bomb in BOMBS if f"{bomb}: refused" not in done.stdout] == []
