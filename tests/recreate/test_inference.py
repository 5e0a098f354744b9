"""The site itself is the oracle: the pack must show what it shows, for values never recorded."""

import csv

import pytest

from simdom import Simulator
from simdom.testing import check


@pytest.fixture
def signed_in(nursery, visitor):
    return visitor(nursery[0]).sign_in()


def test_the_recorded_tour_replays_line_for_line(nursery, visitor):
    visitor(nursery[0]).agrees().tour(visitor.agrees)


def test_every_page_shows_the_data_as_the_recording_left_it(recreated, visitor):
    toured = visitor().tour()
    folder, report = recreated(toured.entries, keep_passwords=True, grades=True)
    later = visitor(folder)
    later.site = toured.site
    later.go("/plants").sign_in().agrees()
    assert "Lemon thyme" in later.shown and "Purple aster" not in later.shown
    later.click("Marsh marigold").agrees().click("Plants", "White aster").agrees()
    later.click("Basket").agrees().click("Plants", "New plant")
    later.send("Save", {"plant[name]": "Zinnia", "light": "Sun", "price": "3"}).agrees()
    assert report.tasks and not report.failures and 0 < report.dead < report.controls / 2


def test_sign_in_checks_the_password_and_gates_pages(nursery, visitor):
    guest = visitor(nursery[0]).go("/plants/2").agrees().sign_in("another-guess").agrees()
    assert "No such user" in guest.shown
    assert guest.sign_in().agrees().step.urls[0].endswith("/plants/2")
    assert "Password" in guest.click("Sign out").go("/basket").agrees().shown


@pytest.mark.parametrize("words", ["thyme", "DWARF", "white sor", "fern"])
def test_a_search_searches_the_table(signed_in, words):
    signed_in.send("Find", {"q": words}).agrees()


def test_new_rows_show_in_the_list_the_search_and_their_own_pages(signed_in):
    for name, light in (("Bog <b>{{ myrtle }}", "Either"), ("Zinnia", "Sun")):
        signed_in.click("Plants", "New plant")
        signed_in.send("Save", {"plant[name]": name, "light": light, "price": "3"}).agrees()
        signed_in.click("Plants").agrees().click(name).agrees().click("Edit").agrees()
    signed_in.click("Plants").send("Find", {"q": "zinn"}).agrees()


def test_an_edit_changes_its_row_everywhere(signed_in):
    signed_in.click("White thyme", "Edit")
    signed_in.send("Save", {"plant[name]": "Alpine thyme", "light": "Shade"}).agrees()
    signed_in.click("Plants").agrees().click("Alpine thyme").agrees()


def test_a_refusal_is_given_for_other_values_too(signed_in):
    signed_in.click("New plant").send("Save", {"price": "99"}).agrees().click("Plants").agrees()


def test_remarks_baskets_and_deletions_work_on_other_rows(signed_in):
    signed_in.click("White thyme").send("Post", {"remark": "Good in pots."}).agrees()
    signed_in.send("Buy", {"count": "3"}).agrees().click("Plants", "White aster").agrees()
    signed_in.send("Delete").agrees()


def test_what_was_not_recorded_says_so(signed_in):
    for url in ("/history", "/plants?sort=price", "/plants/1/export"):
        step = signed_in.sim.step([f"goto('https://nursery.test{url}')"])
        assert "heading 'Not recorded'" in step.observations[0]
    assert "was not recorded" in signed_in.go("/plants/7").shown
    assert "DWARF THYME" in signed_in.shown


def test_the_sources_are_a_layout_templates_and_tables(nursery):
    folder, report = nursery
    pages = {path.name: path.read_text() for path in folder.rglob("*.html")}
    assert sum("The Nursery" in text for text in pages.values()) <= 2
    assert not any("White sorrel" in text for text in pages.values())
    assert 's-for="plant in' in pages["plants.html"] and "{{ plant.name }}" in pages["plant.html"]
    assert "White sorrel" in next(folder.glob("data/plants.*")).read_text()
    assert [row["name"] for row in csv.DictReader((folder / "data/accounts.csv").open())] == [
        "rosa"
    ]
    assert ".unused" not in (folder / "pages/styles/main.css").read_text()
    assert "adds to plants" in str(report) and "/history" in "".join(report.to_record)


def test_tasks_of_each_sort_pass_the_checks(nursery):
    tasks = Simulator(nursery[0], 1).tasks
    tags = {tag for name in tasks for tag in tasks[name].tags}
    assert tags >= {"navigate", "look_up", "search", "count", "compare", "multi_step", "sign_in"}
    assert tags >= {"create", "edit", "delete"} and len(nursery[1].tasks) >= 25
    assert [finding for finding in check(nursery[0], 4).findings if finding.is_fault] == []


def test_an_edit_is_no_insert_though_new_links_appear_beside_it(make_har, recreated):
    def ticket(n, title):
        links = f'<a href="/watch?object={n}">Watch</a>'
        return f"<div><h1>{title}</h1>{links}</div><a href='/tickets/2'>Other</a>"

    form = '<form method="post" action="/tickets/3"><input name="title" value="Slow"></form>'
    entry = make_har.entry
    pages = [entry(f"/tickets/{n}", ticket(n, title)) for n, title in ((1, "Stuck"), (2, "Lost"))]
    pages += [entry("/tickets/3/edit", form)]
    pages += [entry("/tickets/3", to="/tickets/3", sent={"title": "Frozen"})]
    _, report = recreated([*pages, entry("/tickets/3", ticket(3, "Frozen"))])
    assert "the form sent to /tickets/3 changes a row of tickets" in report.inferred
