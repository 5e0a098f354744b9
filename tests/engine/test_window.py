"""`max_chars` and scrolling."""

import re

import pytest

NOTE = re.compile(r"^\((\d+) lines (above|below) are cut: scroll (?:up|down)\)$", re.MULTILINE)


def windows(game):
    shown = [game.observations]
    while "scroll down)" in shown[-1]:
        shown.append(game.do("scroll(0, 1)").observations)
    return shown


@pytest.mark.parametrize("view", ["axtree", "compact"])
@pytest.mark.parametrize("limit", [200, 777])
def test_windows_fit_end_at_lines_and_add_up_to_the_page(player, ledger, view, limit):
    game = player(ledger, view=view, max_chars=limit).do("click('Accounts')")
    whole, lines = game.sim.page(0, view).split("\n"), []
    for window in windows(game):
        assert len(window) <= limit
        cut = {side: int(count) for count, side in NOTE.findall(window)}
        assert cut.get("above", 0) == len(lines)
        lines += [line for line in window.split("\n") if not NOTE.match(line)]
        assert cut.get("below", 0) == len(whole) - len(lines)
    assert lines == whole


def test_scrolling_goes_back_up_and_a_new_page_starts_at_its_top(player, ledger):
    game = player(ledger, max_chars=400).do("click('Accounts')")
    top = game.observations
    assert game.do("scroll(0, -1)").observations == top
    assert game.do("scroll(0, 1)").observations != top
    assert game.do("scroll(0, -1)").observations == top
    assert game.do("scroll(0, 1)", "goto('/accounts?again')").observations == top


@pytest.mark.parametrize("view", ["axtree", "compact", "html"])
def test_a_line_longer_than_the_window_is_reached_in_parts(player, ledger, view):
    game = player(ledger, view=view, max_chars=200, state="noted")
    shown = windows(game.do(f"fill('Note', '{'小' * 900}')", "click('Save')"))
    assert max(map(len, shown)) <= 200 and "".join(shown).count("小") == 900


def test_a_page_that_fits_is_whole(player):
    whole = player("login").observations
    assert player("login", max_chars=len(whole)).observations == whole
    assert "are cut" in player("login", max_chars=len(whole) - 1).observations


def test_the_expert_scrolls_to_any_of_the_cells_that_a_rule_waits_for(player, make_pack):
    files = {
        "site.yaml": """
            format: 2
            hosts: [notes.example]
            tables: {notes: {columns: {body: text}, rows: [{body: Early}, {body: Late}]}}
            routes: {/: home.html, "/{note}": note.html}
            """,
        "pages/home.html": '<a s-for="n in notes" href="/{{ n.id }}">Open</a>',
        "pages/note.html": '<p s-for="n in range(30)">Line {{ n }}</p><p>{{ note.body }}</p>',
        "tasks.yaml": """
            read:
              goal: Read both notes, and open the end.
              max_steps: 40
              setup: unread = [notes[2], notes[1]]
              success: path == "/end"
              expert:
                - {click: a, where: not seen(n.body)}
                - {goto: /, when: not all(seen(n.body) for n in unread)}
                - {goto: /end}
            """,
    }
    assert player(make_pack(files), "read", max_chars=400).finish().success
