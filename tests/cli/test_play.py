import json

import pytest

LOG_IN = ["fill('Username', 'test_user')", "fill('Password', '123456')", "click('Log in')"]


def test_a_person_plays_to_the_end(cli):
    status, out, _ = cli("play", "login", typed="\n".join(["Hm.", "", *LOG_IN, "unread"]))
    assert status == 0 and "Error: The reply has no action" in out and "unread" not in out
    assert out.endswith("Success (condition). Steps: 4. Return: 1.00.\n")


def test_a_failed_end_is_explained(cli, ledger, player):
    replies = ["click('Accounts')", "stop [$1.23]"]
    out = cli("play", ledger, "--task", "balance", typed="\n".join(replies)).out
    assert str(player(ledger, "balance").do(*replies).sim.explain(0)) in out


def test_hints_and_lists_take_no_step(cli):
    out = cli("play", "login", typed=":hint\n:actions\n:prompt\n:what\n:expert\n:quit\n").out
    assert "#username" in out and "report_infeasible" in out
    assert out.endswith("Unfinished. Steps: 1. Return: 0.10.\n")


def test_options_reach_the_episode(cli, ledger, player):
    options = "--task freeze --seed 3 --split test --state noted --view compact --max-chars 300"
    typed = "click('Accounts')\nclick [5]\n"
    out = cli("play", ledger, *options.split(), "--dialect", "webarena", typed=typed).out
    game = player(ledger, "freeze", 3, "noted", "test", view="compact", max_chars=300)
    assert game.goals in out and game.observations in out
    assert out.count("Error:") == 1 and game.do("click [5]").observations in out


def test_a_person_rules_on_a_paused_action(cli, make_pack):
    pack = make_pack({"guardrails.yaml": "hosts: pause"})
    out = cli("play", pack, typed="goto('https://elsewhere.example/')\nn\n").out
    assert "Allow it?" in out and "Blocked" in out and "Violations: host" in out


def test_a_replay_brings_its_pack_and_options(cli, tmp_path):
    file = tmp_path / "episode.json"
    options = {"rewards": {"success": 3}, "view": "html"}
    episode = {"pack": "login", "options": options, "task": "log_in", "seed": 1, "split": "train"}
    file.write_text(json.dumps(episode | {"replies": [None, "\ud800", *LOG_IN], "note": "Any."}))
    status, out, _ = cli("play", "--replay", file)
    assert status == 0 and "<form" in out and out.endswith("Steps: 5. Return: 2.80.\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "is not JSON"),
        ('{"seed": 1, "replies": [], "taks": "log_in"}', "did you mean 'task'"),
        ("[]", "is not a replay"),
        ('{"seed": 1}', "replies: Field required"),
        ('{"seed": 1, "replies": [], "options": {"size": 2}}', "no option 'size'"),
        ('{"seed": 1, "replies": [], "options": {"max_steps": "many"}}', "max_steps must be"),
    ],
)
def test_a_bad_replay_is_explained(cli, tmp_path, content, message):
    (tmp_path / "bad.json").write_text(content)
    status, _, err = cli("play", "login", "--replay", tmp_path / "bad.json")
    assert status == 2 and message in err
