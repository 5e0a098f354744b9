"""What editors bring from other wikis works on the wiki pack, and is scored as right."""

import pytest

import simdom

TAG = "[[Category:Good articles]]"


@pytest.fixture
def wiki():
    sim = simdom.Simulator("wiki", 1, view="compact", variety=False)
    sim.reset([0], task="explore", state="signed_in")
    return sim


def play(sim, *replies):
    for reply in replies:
        step = sim.step([reply])
        assert not step.errors[0] and not step.faults[0]
    return step.observations[0]


def test_four_tildes_are_dropped_from_a_message(wiki):
    page = play(
        wiki,
        "goto('https://cartulary.example/talk/1')",
        "fill('Subject', 'Warning')",
        "fill('Message', 'Please stop. ~~~~')",
        "click('Add topic')",
    )
    assert "Please stop." in page and "~" not in page


def test_a_category_tag_files_a_new_page(wiki):
    page = play(
        wiki,
        "click('Create a page')",
        "fill('Title', 'Gorse Cross')",
        f"fill('Source', 'A village.\\n{TAG}')",
        "click('Publish page')",
    )
    assert "Good articles" in page.split("Categories:")[1] and "Category:" not in page


def test_a_category_tag_files_an_edited_page(wiki):
    page = play(
        wiki,
        "goto('https://cartulary.example/wiki/Veshmark')",
        "click('edit: History')",
        f"fill('Source', 'A league of clans. {TAG}')",
        "click('Publish changes')",
    )
    assert "Good articles" in page.split("Categories:")[1] and "Category:" not in page
