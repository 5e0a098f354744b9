"""BrowserGym in a process of its own, since it pins its own Playwright and more."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import xxhash
from filelock import FileLock

import simdom
from simdom.browser.chromium import find_chromium
from simdom.browser.harnesses import harness_for
from simdom.engine.numba_support.cache import cache_folder

REQUIREMENT = "browsergym-core==0.14.3"
PYTHONS = ("python3.12", "python3.11")  # what its pins install on
# This finds simdom alone. The packages beside it would hide BrowserGym's own.
START = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("simdom", sys.argv[1])
sys.modules["simdom"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["simdom"])
from simdom.browser.driver import main
main(*sys.argv[2:])
"""


def browsergym_python(
    given: str | None, tell: Callable[[str], object] = print, view: str = "axtree"
) -> str:
    """A Python with BrowserGym and the view's harness.

    It is the one given, or that in the harness's variable, or that of a venv in simdom's cache.
    """
    harness = harness_for(view)
    if given := given or os.environ.get(harness.variable):
        if not (found := shutil.which(given)):
            raise ValueError(f"there is no Python at {given}")
        return found
    installs = [(REQUIREMENT,), *harness.installs]
    wanted = ", ".join(word for words in installs for word in words if not word.startswith("-"))
    folder = cache_folder() / f"{harness.name}-{xxhash.xxh32_hexdigest(wanted.encode())}"
    python, ready = folder / ("Scripts" if os.name == "nt" else "bin") / "python", folder / "ready"
    with FileLock(f"{folder}.lock"):
        if not ready.exists():
            fitting = [sys.executable] if sys.version_info < (3, 13) else map(shutil.which, PYTHONS)
            advice = f"install {wanted} under Python 3.11 or 3.12, and name that with --python"
            if not (base := next(filter(None, fitting), None)):
                raise ValueError(advice)
            tell(f"Installing {wanted} in {folder}, once.")
            pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            commands = [[base, "-m", "venv", "--clear", str(folder)]]
            if any(map(subprocess.call, commands + [[*pip, *words] for words in installs])):
                raise ValueError(f"that failed; {advice}")
            ready.touch()
    return str(python)


@contextmanager
def driving(
    python: str, chromium: str | None = None, view: str = "axtree"
) -> Iterator[Callable[..., Any]]:
    """Gives a function that calls a method of `driver.Driver` by name."""
    harness, command = (
        harness_for(view),
        [os.path.abspath(python), "-I", "-c", START, simdom.__file__],
    )
    command += [find_chromium(chromium), view]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    questions, answers = process.stdin, process.stdout
    assert questions and answers

    def call(method: str, **arguments: Any) -> Any:
        with suppress(BrokenPipeError):
            print(json.dumps([method, arguments]), file=questions, flush=True)
        if not (line := answers.readline()):
            needs = REQUIREMENT + f" and {harness.name}" * bool(harness.installs)
            raise ValueError(f"BrowserGym stopped; check that {Path(python)} has {needs}")
        return json.loads(line)

    try:
        yield call
    finally:
        try:
            process.communicate(timeout=30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
