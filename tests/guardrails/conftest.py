from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def office() -> Path:
    """A pack with a way to break each guardrail, and a task that switches each one on."""
    return Path(__file__).parent / "office"
