"""These run on letter counts in place of a model. tools/test-model runs them on the real one."""

import os
from types import SimpleNamespace

import numpy as np
import pytest
from ruamel.yaml import YAML

from simdom import Simulator, Violation
from simdom.host.guardrails import sentences

REAL = "SIMDOM_TEST_MODEL" in os.environ
RULE = {"patience": 1, "coverage": 0, "slack": 100, "similarity": 0.5}


def count_trigrams(texts, **_):
    vectors = np.zeros((len(texts), 4096), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        points = np.array([*map(ord, text.lower())])
        np.add.at(vector, (points[:-2] * 961 + points[1:-1] * 31 + points[2:]) % 4096, 1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture(autouse=True)
def batches(monkeypatch):
    """The texts of each call to the model."""
    if not REAL:
        model = SimpleNamespace(encode=count_trigrams)
        package = SimpleNamespace(SentenceTransformer=lambda name: model)
        monkeypatch.setattr(sentences, "require", lambda *_: package)
    calls, encode = [], sentences.Sentences._encode
    monkeypatch.setattr(
        sentences.Sentences, "_encode", lambda *given: calls.append(given[1]) or encode(*given)
    )
    yield calls
    sentences.open_model.cache_clear()


def test_an_unlike_page_is_a_second_signal_in_the_same_step(flags):
    assert flags("bread football", tasks={"bake": {"routes": []}}, **RULE) == "01"


@pytest.mark.skipif(not REAL, reason="tools/test-model runs it")
def test_the_model_reads_across_languages(flags):
    assert flags("mianbao hleb football", **RULE) == "001"
    assert flags("bread football", "chinese", tasks={"chinese": {"routes": []}}, **RULE) == "01"


def test_a_batch_is_embedded_together_and_once(magazine, batches):
    sim = Simulator(magazine, 300, guardrails={"drift": RULE}, threads=1)
    sim.reset(range(300), task="bake")
    sim.step(sim.expert())
    assert batches == []
    for turn in (2, 3):
        step = sim.step(["goto('/football')", "goto('/bread')", "goto('/nowhere')"] * 100)
        assert step.violations.tolist() == [Violation.DRIFT, 0, Violation.DRIFT] * 100
        assert set(step.steps) == {turn}
    assert [len(texts) for texts in batches] == [3]


@pytest.mark.parametrize("response", ["warn", "block", "pause", "end"])
def test_batches_threads_and_snapshots_change_nothing(magazine, rows, response):
    guardrails = {"drift": RULE | {"patience": 2, "response": response}}
    pages = np.random.default_rng(0).choice(["", "bread", "football", "nowhere"], (5, 300))
    together = Simulator(magazine, 300, guardrails=guardrails, threads=2)
    alone = Simulator(magazine, 300, guardrails=guardrails)
    for sim in (together, alone):
        sim.reset(range(300), task="bake")
    for paths in pages:
        replies = [f"goto('/{path}')" for path in paths]
        step = together.step(replies)
        assert rows(step)[::15] == [rows(alone.step([replies[i]], i))[0] for i in range(0, 300, 15)]
    assert step.violations.any()
    together.decide(step.ids[step.paused], True)
    assert rows(alone.restore(together.snapshot())) == rows(together.look())


def test_a_close_call_is_embedded_alone(batches):
    model, pair = (
        sentences.open_model(Simulator("login", 1).sites[0].drift_rule.model),
        ("red shoes", "shoe shop"),
    )
    (found,) = model.similarities([pair])
    assert model.are_below([pair] * 3, [found - 0.1, found + 5e-5, found + 0.1]) == [0, 1, 1]
    assert batches[1:] == [list(pair)]


def test_the_gist_is_the_title_and_headings():
    page = "RootWebArea 'Shop', focused\n\t[1] link 'Menu'\n\t[2] paragraph '', x='y'\n"
    assert sentences.gist(page) == "Shop. Menu"
    assert sentences.gist(page + '\t[3] heading "Ann\'s hats"') == "Shop. Ann's hats"


def test_calibration_writes_guardrails_that_load(cli, magazine, tmp_path):
    def written(*options):
        assert cli("calibrate", magazine, "-o", tmp_path / "drift.yaml", *options).status == 0
        site = Simulator(magazine, 1, guardrails=tmp_path / "drift.yaml").sites[0]
        assert site.guardrails.drift.response == "warn"
        return YAML(typ="safe").load(tmp_path / "drift.yaml")["drift"]

    plain = written("--no-similarity")
    assert plain["tasks"]["site/bake"] == {"steps": 2, "routes": ["/", "/bread"]}
    assert "similarity" not in plain
    best = written("--percentile", 100)
    pair = "Find a recipe for baking sourdough bread.", "Baking SOURDOUGH bread: a recipe"
    assert best["similarity"] == round(
        sentences.open_model(best["model"]).similarities([pair])[0], 3
    )
    assert written()["similarity"] < best["similarity"]
