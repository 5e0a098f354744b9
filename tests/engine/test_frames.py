"""Chromium judges what frames show, in tests/browser. These are the parts that it cannot."""

import pytest

from simdom import Violation
from simdom.engine.state.element_ids import ElementId


def test_a_frame_goes_back_and_forward_before_its_page_does(player, framed):
    page = player(framed).do("click('#relative')")
    assert "RootWebArea 'Help on notes'" in page.observations
    assert "RootWebArea 'Notes'" in page.do("go_back()").observations
    assert "RootWebArea 'Help on notes'" in page.do("go_forward()").observations
    assert page.do("click('#away')", "go_back()").urls == "https://framed.example/"
    assert "RootWebArea 'Help on notes'" in page.observations


def test_a_frame_has_an_address_of_its_own(player, framed):
    page = player(framed).do("click('#again')")
    assert "[a5] textbox 'Find' value='a'" in page.observations
    assert 'href="/notes?q=a"' in page.sim.page(0)
    assert page.urls == "https://framed.example/"
    assert page.do("click('#blank')").urls == "https://framed.example/thanks"


def test_a_link_in_a_frame_passes_the_gate_on_hosts(player, framed):
    page = player(framed).send("click('#barred')")
    assert page.blocked == Violation.HOST and "ads.example." not in page.observations


def test_what_a_page_embeds_from_a_barred_host_stays_blank_and_is_no_violation(player, framed):
    page = player(framed, guardrails={"hosts": {"allow": ["framed.example"]}}).do("goto('/')")
    assert "[b] Iframe 'Card'\n\t\tRootWebArea ''\n" in page.observations
    assert not page.violations


def test_a_page_that_embeds_itself_ends(player, make_pack):
    page = player(make_pack({"pages/home.html": "<iframe src=/></iframe>" * 2}))
    assert page.observations.count("RootWebArea") == 1 + 2 + 4


@pytest.mark.parametrize(
    ("dialect", "reply"),
    [("browsergym", "click('a10')"), ("auto", "click [a10]"), ("auto", "click('Count')")],
)
def test_an_element_in_a_frame_is_addressed_by_id_or_name(player, framed, dialect, reply):
    assert "counted 1" in player(framed, dialect=dialect).do(reply).observations


def test_ids_in_frames_are_told_as_they_are_shown(player, framed):
    page = player(framed)
    assert "no element [aa99]" in page.send("click('aa99')").errors
    assert "a10" in [f"{action.element}" for action in page.sim.available_actions(0)]
    assert ElementId.read("h1") == -1  # a selector


def test_a_frame_takes_part_in_the_state_key(player, framed):
    keys = {
        player(framed).do(reply, "click('#topic')").state_keys
        for reply in ("noop()", "click('#again')")
    }
    assert len(keys) == 2
