from collections.abc import Callable
from functools import cache

import pytest

from simdom.actions import Act, Parser, unpack


@pytest.fixture(scope="session")
def read() -> Callable[..., list[Act]]:
    """The actions of one reply, by dialect and limit."""
    parser = cache(Parser)
    parser("auto", 1).parse([""])  # compile now, outside the deadline of any example

    def read(reply: object, dialect: str = "auto", max_actions: int = 1) -> list[Act]:
        return unpack(parser(dialect, max_actions).parse([reply]), 0)

    return read
