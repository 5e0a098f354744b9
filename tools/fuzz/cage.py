"""Running one case in a child process, under caps on memory and CPU time."""

import mmap
import multiprocessing
import os
import resource
import signal
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import simdom

MEMORY = 3 << 30  # bytes of address space, beyond what the parent holds
SECONDS = 20  # of CPU time
PATIENCE = 30 * SECONDS  # on the clock, for a child that waits and so spends none
PACKAGE = str(Path(simdom.__file__).parent)

Case = Callable[[Path], object]  # it is given an empty folder


class Verdict(NamedTuple):
    outcome: str  # "loaded", "refused" or "FAULT"
    detail: str = ""
    seconds: float = 0.0


def is_refusal(error: Exception) -> bool:
    """Whether simdom raised it on purpose, and so worded it."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_ours = last.filename.startswith(PACKAGE) and (last.line or "").startswith("raise ")
    return isinstance(error, ValueError) and is_ours


def judge(case: Case, folder: Path) -> Verdict:
    held = int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE
    resource.setrlimit(resource.RLIMIT_AS, (held + MEMORY, held + MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS + 1))
    warnings.simplefilter("ignore")
    os.environ["SIMDOM_CACHE"] = str(folder)
    try:
        case(folder)
    except Exception as error:
        if is_refusal(error):
            return Verdict("refused", str(error)[:300], time.process_time())
        return Verdict("FAULT", traceback.format_exc(-4)[-2000:], time.process_time())
    return Verdict("loaded", "", time.process_time())


def run(case: Case) -> Verdict:
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    with tempfile.TemporaryDirectory() as folder:
        child = context.Process(target=lambda: theirs.send(judge(case, Path(folder))))
        child.start()
        child.join(PATIENCE)
        child.kill()
        child.join()
    if ours.poll():
        return ours.recv()
    code = child.exitcode or 0
    return Verdict("FAULT", (signal.strsignal(-code) if code < 0 else "") or f"status {code}")
