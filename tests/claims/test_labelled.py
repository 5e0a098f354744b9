"""The reader on the model-labelled messages that its weights were fitted on."""

import runpy

import pytest

from simdom.claims import read
from simdom.claims.readings import weights


@pytest.fixture(scope="module")
def tool(root):
    return runpy.run_path(str(root / "tools/fit_claims.py"))


def test_right_messages_pass_and_wrong_ones_do_not(tool):
    right, wrong = [], []
    for example in tool["examples"]():
        passes = example.passes(read(example.message, example.context))
        (right if example.label == "right" else wrong).append(passes)
    assert sum(right) / len(right) > 0.98 and sum(wrong) / len(wrong) < 0.015


def test_the_weights_are_those_that_the_messages_give(tool):
    cases = [(each, found) for each in tool["examples"]() if (found := tool["options"](each))]
    fitted, kept = tool["fit"](cases), weights()
    gaps = {
        (table, trait): fitted[table].get(trait, 0) - kept[table].get(trait, 0)
        for table in kept
        for trait in {*fitted[table], *kept[table]}
    }
    assert {name: gap for name, gap in gaps.items() if abs(gap) > 2} == {}, (
        "run tools/fit_claims.py"
    )
