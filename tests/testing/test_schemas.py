import json

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from simdom.pack.yaml.schemas import schemas

VALIDATORS = {name: Draft202012Validator(schema) for name, schema in schemas().items()}


def complaints(kind, text):
    document = json.loads(json.dumps(YAML(typ="safe").load(text), default=str))
    return [f"{e.json_path}: {e.message[:200]}" for e in VALIDATORS[kind].iter_errors(document)]


@pytest.mark.parametrize("kind", VALIDATORS)
def test_a_schema_is_valid_and_fits_every_pack(root, kind):
    Draft202012Validator.check_schema(VALIDATORS[kind].schema)
    homes = ["sitepacks/*", "tests/packs/*", "simdom/pack/parts/*", "simdom/cli/starter"]
    files = [
        f
        for home in homes
        for end in (".yaml", "/*.yaml")
        for f in root.glob(f"{home}/{kind}{end}")
    ]
    assert files
    assert {
        file: found for file in files if (found := complaints(kind, file.read_text("utf-8")))
    } == {}


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("site", "tabels: {}"),
        ("site", "routes: {home: home.html}"),
        ("site", "routes: {/: {pattern: /, page: home.html}}"),
        ("site", "tables: {plants: {file: plants.csv}}"),
        ("site", "rewards: {failure: -1}"),
        ("transitions", "- {do: x = 1}"),
        ("transitions", "- {click: a, submit: form}"),
        ("transitions", "- {click: a, risk: high}"),
        ("tasks", "buy: {success: True}"),
        ("tasks", "buy: {goal: Buy., difficulty: 6}"),
        ("tasks", "buy: {goal: Buy., milestones: [{reach: x}]}"),
        ("experts", "find: [{verb: click, subject: a}]"),
        ("guardrails", "scope: block"),
    ],
)
def test_a_schema_marks_a_mistake(kind, text):
    assert complaints(kind, text)
