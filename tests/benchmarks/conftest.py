import importlib

import pytest


@pytest.fixture
def learner(root, monkeypatch):
    """`learner("pages")` imports that module of benchmarks/learner."""
    monkeypatch.syspath_prepend(root / "benchmarks")
    return lambda name: importlib.import_module(f"learner.{name}")
