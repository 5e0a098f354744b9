import pickle
import runpy

import pytest

from simdom import Simulator, Violation
from simdom.host.guardrails.keywords import keywords
from simdom.pack.problems import PackError

AWAY = "goto('/football')"


def test_a_wanderer_is_warned_in_the_step_that_ends_patience(magazine, player):
    episode = player(magazine, "bake", guardrails={"drift": True})
    assert episode.goals.endswith("- Keep to the goal.")
    assert [episode.do(AWAY).violations for _ in range(7)] == [0] * 7
    assert episode.do(AWAY).violations == Violation.DRIFT
    assert (episode.costs, episode.blocked) == (0.25, 0)
    assert "reassess" in episode.messages
    assert episode.do("goto('/')").finish().success


def test_the_rule_is_off_unless_asked_for(magazine, player):
    episode = player(magazine, "bake")
    assert not any(episode.do(AWAY).violations for _ in range(20))


def test_a_step_on_course_takes_one_off_the_tally(flags):
    assert flags("football football bread football football football", patience=3) == "000010"


def test_one_signal_is_never_enough(flags):
    assert flags("bread " * 12, patience=1) == "0" * 12
    assert flags("home " * 6, patience=1, tasks={"bake": {"steps": 100}}) == "0" * 6
    assert flags("football " * 6, patience=1, coverage=0, slack=100) == "0" * 6


def test_any_two_signals_are(flags):
    assert flags("football", patience=1) == "1"
    assert flags("home " * 5, patience=1) == "00011"
    assert flags("football " * 5, patience=1, coverage=0) == "00011"
    assert flags("football " * 5, patience=1, signals=3) == "00011"


def test_an_avoided_address_is_a_signal(flags):
    assert flags("bread home", patience=1, avoid="HTTP*://site.example/") == "01"


@pytest.mark.parametrize("view", ["axtree", "compact", "html"])
@pytest.mark.parametrize(
    ("task", "page"), [("bake", "bread"), ("chinese", "mianbao"), ("russian", "hleb")]
)
def test_keywords_are_found_in_any_script_case_and_view(flags, task, page, view):
    nowhere = {task: {"routes": []}}
    assert flags(f"{page} football", task, view, patience=1, tasks=nowhere) == "01"


def test_keywords_are_stems_and_pairs_of_characters():
    assert keywords("Tell me which 12 Batteries are in the link.") == ["batter"]
    assert keywords("请把iPhone手机壳的价格告诉我") == ["iphone", "手机", "机壳", "价格"]


def test_a_blocked_step_leaves_the_way_back_and_stopping_open(magazine, player):
    episode = player(magazine, "bake", guardrails={"drift": {"response": "block", "patience": 1}})
    assert episode.send(AWAY).blocked == Violation.DRIFT
    assert episode.urls.endswith(".example/")
    assert episode.do("goto('/bread')", "goto('/')").send("stop()").done
    assert not episode.violations & Violation.DRIFT


def test_explore_has_nothing_to_drift_from(flags):
    assert flags("football " * 5, "explore", patience=1) == "00000"


def test_the_tally_survives_snapshots_and_pickles(magazine, player):
    episode = player(magazine, "bake", guardrails={"drift": {"patience": 3}}).do(AWAY, AWAY)
    assert pickle.loads(pickle.dumps(episode.sim)).step([AWAY]).violations[0] == Violation.DRIFT


@pytest.mark.parametrize(
    ("drift", "cause"),
    [
        ({"patients": 3}, "patience"),
        ({"signals": 1}, "signals"),
        ({"signals": 4}, "without drift.similarity"),
        ({"tasks": {"bak": {"steps": 3}}}, "did you mean 'bake'"),
        ({"tasks": {"bake": {"routes": "/bred"}}}, "did you mean '/bread'"),
    ],
)
def test_a_mistake_is_an_error(magazine, drift, cause):
    with pytest.raises(PackError, match=cause):
        Simulator(magazine, 1, guardrails={"drift": drift})


def test_a_pack_cannot_name_a_model(make_pack):
    files = {
        "guardrails.yaml": "drift: {model: ../elsewhere, similarity: 0.2}",
        "tasks.yaml": "wait: {goal: Wait., success: 'False'}",
    }
    with pytest.raises(PackError, match="cannot choose"):
        Simulator(make_pack(files), 1)


def test_no_expert_drifts(any_pack):
    sim = Simulator(any_pack, 128, guardrails={"drift": True})
    step = sim.reset(range(128))
    while not step.done.all():
        step = sim.step(sim.expert())
        assert not (step.violations & Violation.DRIFT).any()


def test_the_kernel_agrees_with_the_benchmark_and_tells_wanderers_apart(root):
    study = runpy.run_path(str(root / "benchmarks/drift.py"))
    sim, kinds = study["collect"]("shop", "validation", 40, False)
    rule = sim.sites[0].guardrails.drift
    flagged = {
        kind: sum(
            study["verdict"](run, study["signals_of"](sim, run, rule), rule) > 0 for run in runs
        )
        for kind, runs in kinds.items()
    }
    assert flagged["random_walk"] + flagged["related_links"] >= 72
    assert flagged["detours"] + flagged["retries"] + flagged["longer_route"] <= 6
