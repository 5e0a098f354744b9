import pytest

from simdom.pack.guardrails import Guardrails, Loops, read_guardrails
from simdom.pack.problems import PackError
from simdom.pack.settings import Rewards, read_rewards

BASE = Guardrails(loops=Loops(repeats=7, cost=0.5))


def over_base(given):
    return BASE.under(read_guardrails(given))


def test_a_mapping_changes_only_the_keys_that_it_gives():
    laid = over_base({"loops": {"cost": 2}, "hosts": {"allow": "A.example"}})
    assert (laid.loops.repeats, laid.loops.cost, laid.hosts.allow) == (7, 2, ["a.example"])
    assert over_base(None) == over_base(Guardrails()) == BASE
    assert read_rewards({"penalty_cap": None}, Rewards(success=2)) == Rewards(
        success=2, penalty_cap=None
    )


def test_a_file_is_laid_over_the_base(tmp_path):
    file = tmp_path / "rules.yaml"
    file.write_text("loops: off\n")
    assert over_base(file).loops == Loops(response="off", repeats=7, cost=0.5)
    file.write_text("# nothing yet\n")
    with pytest.raises(PackError, match="holds no rules"):
        over_base(str(file))
    file.write_text("{}\n")
    assert over_base(str(file)) == BASE


def test_mistakes_name_their_place(tmp_path):
    file = tmp_path / "rules.yaml"
    with pytest.raises(PackError, match="rules.yaml: the file cannot be read"):
        over_base(file)
    file.write_text("loops:\n  repaets: 2\nscope: {response: block}\n")
    with pytest.raises(PackError, match="yaml:2: .*did you mean 'repeats'.*\n.*yaml:3: .*'record'"):
        over_base(file)
    with pytest.raises(PackError, match="^rewards: .*did you mean 'success'"):
        read_rewards({"sucess": 1}, Rewards())
    with pytest.raises(PackError, match="'repeat' cannot be '-1'"):
        read_rewards({"repeat": -1}, Rewards())
