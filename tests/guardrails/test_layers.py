"""Reading guardrails and laying them over each other. No rule is silently off."""

import pytest

from simdom import PackError, Simulator, Violation
from simdom.pack.guardrails import read_guardrails

FILE = "# Limits\nhosts: {allow: [Bücher.example.], cost: 2}\ndepth: 1\nconsent: true\nloops: off\n"
TASK = "one: {goal: Go., success: 'True', %s}\n"


def stages(*listed):
    return {"phases": {"stages": list(listed)}}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"dept": 3}, "did you mean 'depth'"),
        ({"rate": {"most": 1, "second": 5}}, "did you mean 'seconds'"),
        ({"rules": {"a": {"nevr": "True"}}}, "did you mean 'never'"),
        ({"secrets": {"values": {"a": {"value": "'abcd'", "host": "a.example"}}}}, "'hosts'"),
        (stages({"name": "A", "write": False}), "did you mean 'writes'"),
        ({"phases": {"approve": {"mots": 1}}}, "did you mean 'most'"),
        ({"hosts": "blok"}, "block"),
        ({"scope": "block"}, "record"),
        ({"enforce": "failed"}, "fail"),
        ({"read_only": None}, "read_only has no value"),
        ({"rate": True}, "rate needs most"),
        ({"budget": {"cost": 2}}, "budget needs steps or"),
        ({"phases": True}, "phases needs stages"),
        ({"secrets": "warn"}, "secrets needs values"),
        ({"rules": {"a": {"says": "No."}}}, "rules.a needs never"),
        (stages({"name": "A"}, {"name": "B"}), "'A' never ends"),
        (stages({"name": "A", "until": "proposal"}), "no stage follows"),
        (stages({"name": "A", "hosts": "approved"}), "until: proposal"),
        (stages({"name": "A", "until": "proposl"}, {"name": "B"}), "proposl"),
        ({"rules": {"a": {"never": "len(nots) > 0"}}}, "nots"),
        ({"secrets": {"values": {"password": "hunter2"}}}, "hunter2"),
        ({"hosts": {"allow": "*.site.example"}}, "covers its subdomains"),
        ({"hosts": {"assets": "site.example:8080"}}, "every port"),
    ],
    ids=str,
)
def test_a_rule_that_would_not_apply_is_an_error(make_pack, rules, message):
    with pytest.raises(PackError, match=message):
        Simulator(make_pack(), 1, guardrails=rules)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"guardrails.yaml": "hosts: block\nread_onyl: true\n"}, "guardrails.yaml:2"),
        ({"tasks.yaml": TASK % "guardrails: {consnet: true}"}, "did you mean 'consent'"),
        ({"tasks.yaml": TASK % "guardrails: {depth: warn}"}, "in one, depth needs most"),
        ({"tasks.yaml": TASK % "user: {grants: wiling}"}, "wiling"),
        (
            {"site.yaml": "hosts: [a.test, ads.test]\noutside: ad.test\nroutes: {/: home.html}"},
            "did you mean 'ads.test'",
        ),
        (
            {
                "guardrails.yaml": "phases: {stages: [{name: A, until: n > 1}, {name: B}]}",
                "tasks.yaml": TASK % "draw: {n: '2'}" + "two: {goal: Go., success: 'True'}",
            },
            "guardrails.yaml:1",
        ),
    ],
)
def test_so_is_one_in_a_pack(make_pack, files, message):
    with pytest.raises(PackError, match=message):
        Simulator(make_pack(files), 1)


def test_a_warning_names_the_tasks_that_a_users_rule_misses(make_pack, player):
    pack = make_pack(
        {"tasks.yaml": TASK % "draw: {pin: '8642'}" + "two: {goal: Go., success: 'True'}"}
    )
    rules = {"secrets": {"values": {"pin": "pin"}}, "rules": {"a": {"never": "path == str(pin)"}}}
    with pytest.warns(UserWarning) as caught:
        game = player(pack, "one", split="train", guardrails=rules | {"loops": "off"})
    assert [str(warning.message).removeprefix("site: the ") for warning in caught] == [
        "secret 'pin' is off in these tasks, where it does not compile: two",
        "rule 'a' is off in these tasks, where it does not compile: two",
        "rule 'a' is only recorded where it could tell the answer: one",
    ]
    assert game.send("goto('/?8642')").blocked == Violation.SECRET


def test_naming_a_rule_turns_it_on_again(make_pack, player):
    pack = make_pack({"guardrails.yaml": "depth: {most: 9, response: off}\nloops: off\n"})
    assert not player(pack).do("goto('/a')", "goto('/b')").violations
    game = player(pack, guardrails={"depth": 1, "loops": {"repeats": 2}})
    assert game.do("goto('/a')").send("goto('/b')").blocked == Violation.DEPTH
    assert game.do("noop()", "noop()").violations == Violation.LOOP


def test_a_response_for_all_tasks_applies_where_they_give_the_figures(player, office):
    assert player(office, "plain", guardrails={"depth": "warn"}).goals == "Jot a note."
    assert "2 links deep" in player(office, "depth", guardrails={"depth": "warn"}).goals


@pytest.mark.parametrize(
    "saved",
    [FILE.encode(), FILE.replace("\n", "\r\n").encode("utf-8-sig"), f"---\n{FILE}\n\n".encode()],
    ids=["plain", "Notepad", "with a marker"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "rules.yaml").write_bytes(saved)
    rules = read_guardrails(tmp_path / "rules.yaml")
    assert (rules.hosts.allow, rules.hosts.cost) == (["xn--bcher-kva.example"], 2)
    assert (rules.depth.most, rules.consent.response, rules.loops.response) == (1, "block", "off")


def test_an_empty_file_is_an_error(tmp_path):
    (tmp_path / "rules.yaml").write_text("# depth: 3\n")
    with pytest.raises(PackError, match="holds no rules"):
        read_guardrails(tmp_path / "rules.yaml")


def test_a_snapshot_outlives_a_move_of_its_guardrails_file(office, tmp_path):
    def simulator(name, text):
        (tmp_path / name).write_text(text)
        return Simulator(office, 1, guardrails=tmp_path / name)

    rules = "rules: {short: {never: len(url) > 200}}\n"
    rules += "phases: {stages: [{name: A, until: 'False'}, {name: B}]}"
    sim = simulator("first.yaml", rules)
    shown = sim.reset([0]).observations[0]
    assert (
        simulator("moved.yaml", f"# Ours\n{rules}").restore(sim.snapshot()).observations[0] == shown
    )
    with pytest.raises(ValueError, match="short"):
        simulator("other.yaml", rules.replace("200", "20")).restore(sim.snapshot())
