import pytest


@pytest.fixture(scope="session")
def chores(root):
    return root / "tests/fixtures/chores"


@pytest.fixture(scope="session")
def finish():
    """`finish(sim)` lets the expert end every episode, and gives all the steps."""

    def finish(sim):
        steps = [sim.look()]
        while not steps[-1].done.all():
            steps.append(sim.step(sim.expert()))
        return steps

    return finish
