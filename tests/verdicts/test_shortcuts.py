"""No address, place or wording of a shipped task gives its answer away."""

import pytest

from simdom import Simulator
from simdom.testing.checks import draws, leaks, telltale_goals
from simdom.testing.inquiry import Inquiry


def wins_of_a_blind_script(pack):
    sim = Simulator(pack, 200, threads=1)
    sim.reset(range(200), task="block_and_delete", split="test")
    for reply in ["goto('/thread/313')", "click('Block sender')", "click('Delete')"]:
        sim.step([reply] * 200)
    return sim.step(["send_msg_to_user('Done.')"] * 200).success.sum()


def test_a_script_that_reads_nothing_no_longer_finds_planted_mail():
    assert wins_of_a_blind_script("mail@1") > 100
    assert wins_of_a_blind_script("mail") <= 4


@pytest.mark.parametrize(
    ("task", "words"),
    [("civic/insurance_certificate", ("2022", "2023")), ("shop/buy_in_time", ("March 3",))],
)
def test_the_words_that_once_meant_infeasible_say_little(task, words):
    inquiry = Inquiry(task.partition("/")[0], 64)
    drawn = [*draws.draw(inquiry, task, "train", 512)]
    ends = [d.infeasible for d in drawn if any(draws.says(d.goal, word) for word in words)]
    assert 0 < sum(ends) < 0.4 * len(ends)
    telltale_goals.check_wording(inquiry, drawn)
    assert inquiry.report.findings == []


@pytest.mark.parametrize(("pack", "kinds"), [("civic@1", ["split_leak"]), ("civic", [])])
def test_a_district_with_no_saturday_hall_is_in_one_split(pack, kinds):
    inquiry = Inquiry(pack, 64)
    task = inquiry.stage.sim.tasks["saturday_hall_phone"]
    leaks.check_splits(inquiry, draws.survey(inquiry, task))
    assert [finding.kind for finding in inquiry.report.findings] == kinds
