"""Running the browser so that Ctrl-C or SIGTERM ends it at once and loses nothing."""

import os
import signal
import threading
from collections.abc import Callable

from simdom.browser.live.gate import Gate

GRACE = 3.0  # seconds


def until_stopped(work: Callable[[], None], gate: Gate) -> bool:
    """Gives whether a signal came. What `work` raises is raised here, unless one did.

    Playwright cannot survive an exception from a signal handler, so it gets a thread of its own.
    If that does not end in time it is left, and the browser ends with this process.
    """
    stopped, done, raised = threading.Event(), threading.Event(), []

    def run() -> None:
        try:
            work()
        except BaseException as error:
            raised.append(error)
        finally:
            done.set()

    signals = [signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if os.name == "posix" else [])]
    is_main = threading.current_thread() is threading.main_thread()
    before = {s: signal.signal(s, lambda *_: stopped.set()) for s in signals if is_main}
    try:
        threading.Thread(target=run, daemon=True).start()
        while not (done.wait(0.05) or stopped.is_set()):
            pass
        gate.closed.set()
        done.wait(GRACE)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if raised and not stopped.is_set():
        raise raised[0]
    return stopped.is_set()
