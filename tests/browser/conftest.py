from pathlib import Path

import pytest

from simdom.browser.chromium import PROGRAMS
from simdom.browser.process import driving


@pytest.fixture(scope="session")
def widgets():
    """A pack with every kind of control."""
    return Path(__file__).with_name("widgets")


@pytest.fixture(scope="session")
def chromium(need_program):
    return need_program(*PROGRAMS)


@pytest.fixture(scope="module")
def browsergym(browsergym_python, chromium):
    with driving(browsergym_python, chromium) as call:
        yield call
