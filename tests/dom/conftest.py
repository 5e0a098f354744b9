from collections.abc import Callable

import pytest

import simdom


@pytest.fixture
def observe() -> Callable[[bytes | str], str]:
    return simdom.observe
