import pytest

import simdom

PAGE = """<!DOCTYPE html><html><head><title>Tea &amp; cups</title></head><body>
<h1>Thé</h1><ul><li><a href="/a">It's "green"</a></li></ul>
<label>Amount <input value="2" required></label><p hidden>Gone</p><button disabled>Buy</button>
</body></html>"""


@pytest.mark.parametrize("view", ["axtree", "compact", "html"])
def test_observe_gives_what_the_engine_gives(make_pack, player, view):
    game = player(make_pack({"pages/home.html": PAGE}), view=view)
    assert simdom.observe(PAGE, view) == game.observations


def test_bytes_are_decoded_as_a_browser_would():
    page = '<meta charset="windows-1252"><h1>Thé</h1>'
    assert simdom.observe(page.encode("cp1252")) == simdom.observe(page)
    assert "heading 'Thé'" in simdom.observe(page)


def test_compact_is_shorter_and_keeps_the_ids():
    tree, compact = simdom.observe(PAGE), simdom.observe(PAGE, "compact")
    button = tree.split("\n")[-1].split()[0].strip("[]")
    assert len(compact) < len(tree) and f"[{button}:button:disabled Buy]" in compact
    assert "Gone" not in tree + compact


def test_an_unknown_view_is_named():
    with pytest.raises(ValueError, match="did you mean 'compact'"):
        simdom.observe(PAGE, "compat")
