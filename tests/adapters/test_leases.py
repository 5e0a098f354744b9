import pytest

from simdom.adapters import Full, Pool
from simdom.adapters.leases import Leases, OutOfTurn, Unknown

NAME, STOP = "fill('Username', 'ada')", "send_msg_to_user('')"


@pytest.fixture
def clock():
    return [0.0]


@pytest.fixture
def leases(clock):
    return Leases(Pool("login", 2), idle=60, clock=lambda: clock[0])


def test_an_idle_episode_expires_and_a_used_one_does_not(leases, clock):
    used, idle = leases.reset([0, 1]).handles
    clock[0] = 50
    leases.look([used])
    with pytest.raises(Full):
        leases.reset([2])
    clock[0] = 100
    assert used in leases and idle not in leases
    leases.reset([2])
    with pytest.raises(Unknown):
        leases.step([used, idle], [NAME, NAME])
    assert leases.look([used]).step.steps[0] == 0


def test_ended_episodes_make_room_only_when_that_is_enough(leases):
    ended, going = leases.reset([0, 1]).handles
    leases.step([ended], [STOP])
    with pytest.raises(Full):
        leases.reset([2, 3])
    assert ended in leases
    leases.reset([2])
    assert ended not in leases and going in leases


def test_a_failed_reset_holds_no_slot(leases):
    with pytest.raises(ValueError, match="no task"):
        leases.reset([0, 1], task="nothing")
    assert leases.pool.free == 2


def test_only_the_last_step_can_be_asked_for_again(leases):
    handles = leases.reset([0]).handles
    first, again = (leases.step(handles, [NAME], [1]) for _ in range(2))
    assert again.leases["rewards"] == first.leases["rewards"] == 0.1
    assert again.step.steps[0] == 1 and again.step.observations == first.step.observations
    with pytest.raises(OutOfTurn):
        leases.step(handles, [STOP], [1])
    leases.reset([0], handles)
    for turn in (1, 2, 4):
        with pytest.raises(OutOfTurn):
            leases.step(handles, [NAME], [turn])
