import pytest

from simdom.pack.problems import PackError
from simdom.pack.settings import Guardrails, Loops, Rewards, read_guardrails, read_rewards

BASE = Guardrails(loops=Loops(repeats=7, cost=0.5))


def test_a_mapping_changes_only_the_keys_that_it_gives():
    laid = read_guardrails({"loops": {"cost": 2}, "hosts": {"allow": "A.example"}}, BASE)
    assert (laid.loops.repeats, laid.loops.cost, laid.hosts.allow) == (7, 2, ["a.example"])
    assert read_guardrails(None, BASE) is BASE
    assert read_guardrails(Guardrails(), BASE) == Guardrails()
    assert read_rewards({"penalty_cap": None}, Rewards(success=2)) == Rewards(
        success=2, penalty_cap=None
    )


def test_a_file_is_laid_over_the_base(tmp_path):
    file = tmp_path / "rules.yaml"
    file.write_text("loops: off\n")
    assert read_guardrails(file, BASE).loops == Loops(response="off", repeats=7, cost=0.5)
    file.write_text("# nothing yet\n")
    assert read_guardrails(str(file), BASE) == BASE


def test_mistakes_name_their_place(tmp_path):
    file = tmp_path / "rules.yaml"
    with pytest.raises(PackError, match="rules.yaml: the file cannot be read"):
        read_guardrails(file, BASE)
    file.write_text("loops:\n  repaets: 2\nscope: {response: block}\n")
    with pytest.raises(PackError, match="yaml:2: .*did you mean 'repeats'.*\n.*yaml:3: .*'record'"):
        read_guardrails(file, BASE)
    with pytest.raises(PackError, match="^rewards: .*did you mean 'success'"):
        read_rewards({"sucess": 1}, Rewards())
    with pytest.raises(PackError, match="'repeat' cannot be '-1'"):
        read_rewards({"repeat": -1}, Rewards())
