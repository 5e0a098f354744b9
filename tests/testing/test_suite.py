"""The suite, the strategies and the state machine, as a pack's author uses them."""

import pytest
from hypothesis import find, given, settings

from simdom import Simulator
from simdom.cli.new import STARTER
from simdom.testing import check, pack_tests, strategies
from simdom.testing.checker import Checker

SIM = Simulator(STARTER, 2)
SEEDED = settings(max_examples=30, derandomize=True, database=None, deadline=None)

TestStarter = pack_tests(STARTER, seeds=8, strict=True)


def test_a_failing_test_gives_the_command_that_replays_it(planted, tmp_path, cli):
    folder = planted(("tasks.yaml", "evidence: seen(wanted.height)", "evidence: True"))
    with pytest.raises(pytest.fail.Exception, match=r"\[guessing\]") as failure:
        pack_tests(folder, seeds=4)().test_check("nursery/height_of", tmp_path)
    command = next(line for line in str(failure.value).splitlines() if "--replay" in line)
    assert "Success (stopped). Steps: 1." in cli(*command.split()[1:]).out


@SEEDED
@given(strategies.episodes(SIM))
def test_a_drawn_episode_replays_to_where_it_was_left(episode):
    _, step = strategies.begin(SIM, episode.start, [1])
    for reply in episode.replies:
        step = SIM.step([reply], [1])
    assert step.state_keys[0] == SIM.look([0]).state_keys[0]


def test_episodes_shrink_to_the_shortest_that_succeeds():
    def succeeds(episode):
        return SIM.look([0]).success[0]

    found = find(strategies.episodes(SIM), succeeds, settings=settings(SEEDED, max_examples=1000))
    assert len(found.replies) == 2


def test_the_state_machine_shrinks_a_broken_invariant(planted):
    folder = planted(("site.yaml", "", "  nothing_is_cancelled: not reservations.removed\n"))
    (finding,) = Checker(folder).contract()
    assert (finding.kind, finding.place) == ("broken_invariant", "site.yaml:22")
    assert len(finding.replay["replies"]) == 2


def test_a_finding_is_shrunk_to_the_replies_that_it_needs(planted):
    folder = planted(("transitions.yaml", "-= form.quantity", "-= 99"))
    (finding,) = check(folder, 8, tasks=["height_of"]).findings
    assert [reply.partition("(")[0] for reply in finding.replay["replies"]] == [
        "click",
        "fill",
        "click",
    ]


def test_equal_arguments_give_equal_reports():
    assert check("login", 4).as_json() == check("login", 4).as_json()
