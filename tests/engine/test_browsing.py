"""What a browser does, and what ordinary sites need, on the packs in tests/packs."""

import re

import pytest

WIZARD = "goto('/book/{}/{}/1?day=2026-03-09')"


@pytest.fixture
def booking(player, root):
    return player(root / "tests/packs/booking")


@pytest.fixture
def wizard(booking):
    first, second = re.findall(r'<option value="(\w+)"', booking.sim.page(0))[:2]
    return booking.do(WIZARD.format(first, second))


@pytest.fixture
def thread(player, root):
    game = player(root / "tests/packs/comments", state="signed_in")
    return game.do("click('li:first-child a.post')")


def records_with(player, root, notice):
    games = (player(root / "tests/packs/records", seed=seed) for seed in range(50))
    return next(game for game in games if ("Got it" in game.observations) == notice)


@pytest.fixture
def records(player, root):
    return records_with(player, root, notice=False)


def line(game, text):
    return next(row for row in game.observations.split("\n") if text in row)


def ids(game, text):
    return re.findall(rf"\[(\d+)\] {text}", game.observations)


def test_history_goes_back_and_forward_and_a_visit_drops_what_was_ahead(player, ledger):
    game = player(ledger).do("click('Accounts')", "click('Notes')")
    moves = ["go_back()", "go_back()", "go_forward()", "click('Alder Farm')", "go_forward()"]
    paths = [game.do(move).urls.removeprefix("https://ledger.example") for move in moves]
    assert paths == ["/accounts", "/", "/accounts", "/accounts/1", "/accounts/1"]


def test_tabs_keep_their_own_pages_and_share_the_data(player, ledger):
    game = player(ledger).do("click('Notes')", "fill('Note', 'Draft')", "new_tab()")
    assert game.urls == "about:blank" and "Open tabs" in game.messages
    game.do("goto('https://ledger.example/notes')")
    assert "Draft" not in game.observations
    game.do("fill('Note', 'Saved')", "click('Save')", "tab_focus(0)")
    assert "value='Draft'" in game.observations
    assert "Saved" in game.do("click('Save')").observations
    assert game.do("tab_close()", "tab_close()").urls == "about:blank"


def test_a_link_may_open_a_tab(records):
    assert records.do("click('Handbook')").urls.endswith("/handbook/1")
    assert records.do("tab_close()").urls.endswith("/customers")


def test_a_form_can_be_done_with_keys_alone(player):
    game = player("login", "log_in", max_steps=20).do("keyboard_press('Tab')")
    assert "focused" in line(game, "textbox 'Username'")
    game.do("keyboard_press('x')", "keyboard_press('Control+a')", "keyboard_press('Backspace')")
    assert "value" not in line(game, "textbox 'Username'")
    game.do("type('#username', 'test_')", "type('#username', 'user')", "keyboard_press('Tab')")
    game.do(*(f"keyboard_press('{digit}')" for digit in "123456"))
    assert "123456" not in game.observations
    assert game.do("keyboard_press('Enter')").success


def test_extract_notes_an_elements_text(player):
    game = player("login").do("extract('h1')")
    assert game.extracted == "Sign in" and "Sign in" in game.messages


def test_a_get_form_puts_its_fields_in_the_url(records):
    records.do("click('Archived checkbox')", "click('Filter')")
    assert records.urls.endswith("/customers?status=archived")
    assert "Gannet Freight" in records.observations and "Abbot" not in records.observations


def test_the_browser_validates_before_the_site_does(records):
    records.do("click('New customer')", "fill('#discount', '25')", "click('Save customer')")
    assert "to put right" not in records.observations
    assert "less than or equal to 20" in records.observations
    assert "focused" in line(records, "spinbutton 'Discount")
    assert "takes only a number" in records.send("fill('#seats', 'many')").errors


def test_a_form_comes_back_with_every_error_and_what_was_typed(records):
    records.do("click('New customer')", "fill('#name', ' Ibis Tiling')", "fill('#credit', '1O0')")
    records.do("select_option('#region', 'Coast')", "click('Save customer')")
    assert "5 to put right" in records.observations
    assert "value=' Ibis Tiling'" in records.observations and "value='1O0'" in records.observations
    assert "value='Coast'" in line(records, "combobox 'Region'")


def test_a_bulk_action_takes_the_ticked_rows_and_flashes_once(records):
    assert "disabled" in records.send("click('button.archive')").errors
    records.do("check('Select Abbot Joinery')", "check('Select Ibis Tiling')")
    assert "2 selected" in records.observations
    assert "Archived 2." in records.do("click('button.archive')").observations
    assert "checked='true'" not in records.observations
    assert "Archived 2." not in records.do("click('a.all')").observations


def test_a_modal_dialog_hides_the_page_until_it_is_closed(records):
    records.do("check('Select Ibis Tiling')")
    (link,) = ids(records, "link 'New customer'")
    for closing in ("click('Keep them')", "keyboard_press('Escape')"):
        records.do("click('button.ask')")
        assert "Delete Ibis Tiling?" in records.observations
        assert "Abbot" not in records.observations and records.send(f"click('{link}')").errors
        assert "Open Ibis Tiling" in records.do(closing).observations
    records.do("click('button.ask')", "click('Delete for good')")
    assert "Deleted 1." in records.observations and "Ibis" not in records.observations


def test_an_overlay_takes_clicks_until_it_is_dismissed(player, root):
    game = records_with(player, root, notice=True)
    assert "covered" in game.send("click('New customer')").errors
    assert [action.description for action in game.sim.available_actions(0)] == ["button 'Got it'"]
    assert game.do("click('Got it')", "click('New customer')").urls.endswith("/new")


def test_an_update_in_place_keeps_ids_and_new_elements_take_the_next(thread):
    before, largest = ids(thread, "button 'Upvote'"), max(map(int, ids(thread, "")))
    thread.do(f"""click('{ids(thread, "button 'Reply'")[0]}')""")
    (box,) = ids(thread, "textbox")
    assert ids(thread, "button 'Upvote'") == before and int(box) > largest
    thread.do(f"fill('{box}', 'Half a thought')", f"click('{before[-1]}')")
    assert "value='Half a thought'" in line(thread, f"[{box}]")
    assert "focused" in line(thread, f"[{before[-1]}]")
    thread.do("click('Post reply')")
    assert "StaticText 'Half a thought'" in thread.observations and not ids(thread, "textbox")
    assert set(before) < set(ids(thread, "button 'Upvote'"))


def test_a_user_has_one_vote(thread):
    def points():
        return int(re.search(r"(-?\d+) points?", thread.observations)[1])

    start, up, down = points(), ids(thread, "button 'Upvote'")[0], ids(thread, "button 'Down")[0]
    moves = [(thread.do(f"click('{button}')"), points() - start)[1] for button in (up, down, down)]
    assert moves == [1, -1, 0]


def test_details_hide_and_show_what_is_inside(thread):
    summary, count = ids(thread, "DisclosureTriangle")[0], len(ids(thread, "article"))
    assert len(ids(thread.do(f"click('{summary}')"), "article")) < count
    assert len(ids(thread.do(f"click('{summary}')"), "article")) == count


def test_an_autocomplete_follows_typing_and_keys(booking):
    city = re.search(r"option '(\w+)", booking.observations)[1]
    booking.do(f"fill('#to', '{city[:3].lower()}')")
    assert ids(booking, "listbox") and ids(booking, f"option '{city}, ")
    booking.do("press('#to', 'Enter')")
    assert f"value='{city}'" in line(booking, "combobox 'To'") and not ids(booking, "listbox")
    assert booking.urls == "https://air.example/"


def test_a_date_picker_writes_its_read_only_field(booking):
    assert "read-only" in booking.send("fill('#departure', '2026-04-01')").errors
    booking.do("click('#departure')", "click('Next month')", "click('Friday, April 3')")
    assert "value='2026-04-03'" in booking.observations and "Calendar" not in booking.observations


def test_a_menu_opens_on_hover_and_leads_to_another_host(booking):
    assert "Plus baggage" not in booking.observations
    booking.do("hover('Travel information')", "click('Plus baggage')")
    assert booking.urls == "https://help.example/baggage/plus" and not booking.violations


def test_a_wizards_variables_last_as_long_as_its_history_entry(wizard):
    url = wizard.urls
    wizard.do("fill('Full name', 'Ada Wren')", "click('Add passenger')", "click('Continue')")
    assert "Step 2 of 3" in wizard.do("click('a.home')", "go_back()").observations
    assert "Ada Wren" in wizard.do("click('Previous step')").observations
    assert "No passengers yet" in wizard.do("click('a.home')", f"goto('{url}')").observations


def test_one_radio_button_of_a_group_is_checked(wizard):
    wizard.do("fill('Full name', 'Ada Wren')", "press('Full name', 'Enter')", "click('Continue')")
    wizard.do("click('Basic')", "click('Flex')")
    assert ids(wizard, "radio .*checked='true'") == ids(wizard, "radio 'Flex'")
