"""The Python that defines BrowserGym's actions, to stand before a call of one."""

from functools import cache
from inspect import getsource

from browsergym.core.action.functions import check, uncheck
from browsergym.core.action.highlevel import HighLevelActionSet


@cache
def definitions(patience: int = 500) -> str:
    """Each waits `patience` milliseconds for its element. No set of BrowserGym's has `check`."""
    actions = HighLevelActionSet(["chat", "infeas", "bid", "coord", "nav", "tab"])
    code = actions.python_includes + getsource(check) + getsource(uncheck)
    return code.replace("timeout=500", f"timeout={patience}")
