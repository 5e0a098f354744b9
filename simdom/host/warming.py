"""Compiling what the cache lacks on several cores.

Other processes only fill the cache. This one still asks for everything in turn, and makes whatever
is not there, so a process that fails or cannot start costs time and nothing else.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from simdom.actions.scanner import read_replies
from simdom.engine.batch import engine
from simdom.engine.numba_support.cache import cache_folder
from simdom.host.execution.threads import available_cores
from simdom.host.images import Additions, Recipe, recipe_of

MOST_PROCESSES = 8  # each may take half a gigabyte
ENTRIES = {"parser": read_replies, "engine": engine}  # the slowest last


@contextmanager
def compiling_beside(recipes: Sequence[Recipe], cores: int) -> Iterator[None]:
    """While the caller opens these images, others start on the kernels and the last of the images.

    They are not forks, and not from `multiprocessing`, which a daemon process cannot use.
    """
    jobs = [json.dumps([str(r.path), *r.wanted]) for r in recipes if r.path and not r.is_cached]
    jobs += [name for name, entry in ENTRIES.items() if not entry.is_cached]
    count = min(cores, available_cores(), len(jobs), MOST_PROCESSES) - 1
    with ExitStack() as stack:
        if count > 0 and sys.executable and not hasattr(sys, "frozen"):
            with suppress(OSError):  # the cache is read-only, or another process is doing this
                stack.enter_context(FileLock(cache_folder() / "warming.lock", timeout=0))
                for number in range(count):
                    stack.enter_context(_working_on(jobs[:0:-1][number::count]))
        yield
        for entry in ENTRIES.values():
            entry.prepare()


@contextmanager
def _working_on(jobs: list[str]) -> Iterator[None]:
    """It has a session of its own, so that what Ctrl-C does is this process's to decide."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *jobs],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            yield
        finally:
            process.kill()
            process.wait()


def _end_with_parent() -> None:
    os.read(0, 1)  # nothing is ever sent
    os._exit(0)


def _work(jobs: list[str]) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for job in jobs:
        with suppress(Exception):  # the parent will meet it too, and report it
            if job in ENTRIES:
                ENTRIES[job].prepare()
            else:
                path, *wanted, views = json.loads(job)
                recipe_of(Path(path), Additions(*wanted)._replace(harness_views=(*views,))).open()


if __name__ == "__main__":
    _work(sys.argv[1:])
