"""The prompts and the docs say what the parser does."""

import re
from pathlib import Path

import pytest

from simdom.actions import DIALECTS, prompt
from simdom.actions.action_table import FORMS
from simdom.actions.prompts import reference_table
from simdom.engine.verbs import Verb

DOCS = Path(__file__).parents[2] / "docs" / "actions.md"


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_example_in_a_prompt_is_read(read, dialect):
    assert read(prompt(dialect).splitlines()[-1], dialect)[0].text == "red shoes"


def test_a_prompt_offers_only_what_works_in_its_dialect():
    assert "extract(bid)" in prompt("auto") and "selector" in prompt("auto")
    assert not re.search("extract|selector", prompt("browsergym") + prompt("webarena"))
    assert not re.search("drag_and_drop|upload_file", "".join(map(prompt, DIALECTS)))
    assert "up to 3 actions" in prompt("auto", 3)


def test_every_verb_has_a_form():
    assert {form.verb for form in FORMS} | {Verb.REFUSED, Verb.RELAY} == set(Verb)


def test_the_docs_hold_the_table_of_actions():
    assert reference_table() in DOCS.read_text(encoding="utf-8")
