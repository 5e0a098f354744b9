"""Making a pack in a process of its own, which can be ended when the time is up."""

import multiprocessing
import shutil
import signal
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path

from simdom.recreate.grading.report import RecreationReport
from simdom.recreate.pipeline import recreate
from simdom.system.hypothesis_files import keep_hypothesis_files_away


def _work(pipe: Connection, har: Path, folder: Path, keep_passwords: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides
    keep_hypothesis_files_away()
    checked = folder.parent / "checked" / folder.name  # the check takes tasks out of its own copy

    def hand_over(report: RecreationReport) -> None:
        shutil.copytree(checked, folder)
        pipe.send(report)

    try:
        pipe.send(recreate([har], checked, on_written=hand_over, keep_passwords=keep_passwords))
    except ValueError as error:
        pipe.send(str(error))


class Inference:
    """It gives one report when the pack has been written, and another when it has been checked."""

    def __init__(self, har: Path, folder: Path, keep_passwords: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.folder, (self._pipe, theirs) = folder, context.Pipe(duplex=False)
        given = theirs, har, folder, keep_passwords
        self._process = context.Process(target=_work, args=given, daemon=True)
        self._process.start()
        theirs.close()

    def has_report(self) -> bool:
        return self._pipe.poll()

    def report(self, deadline: float, stopped: threading.Event) -> RecreationReport | None:
        """None if it has not come by then. Raises ValueError if no pack can be made."""
        while not self._pipe.poll(0.1):
            if time.monotonic() > deadline or stopped.is_set():
                return None
        try:
            answer: RecreationReport | str = self._pipe.recv()
        except EOFError:
            answer = "the process that makes the pack ended early"
        if isinstance(answer, str):
            raise ValueError(answer)
        return answer

    def end(self) -> None:
        self._process.kill()
        self._process.join()
