"""The engine and `simdom.observe` write it apart, so each is the other's oracle."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simdom

CASES = {
    "<p>Read <a href=/><b>the</b> rules</a> first</p><a href=/>Next</a>": (
        "Read[5 the rules]\nfirst\n[7 Next]"
    ),
    "<h2><a href=/>Tea</a> for two</h2><button>Buy</button>": "#[5 Tea] for two\n[6:button Buy]",
    "<nav aria-label=Site><ul><li><a href=/>A</a><li><a href=/>B</a></ul></nav>": "Site[7 A][9 B]",
    "<ul><li><a href=/>A</a><li><a href=/>B</a></ul>": "[6 A]\n[8 B]",
    "<table><tr><th>A<th><tr><td>1 <a href=/>x</a><td><del>2</del></table><a href=/>On</a>": (
        "| A|\n| 1[11 x]|[struck 2]\n[14 On]"
    ),
    "<label>Town <input value=' a ' required></label>": "[5:textbox:required Town =  a ]",
    "<label>Town <input aria-label=City></label>": "Town\n[5:textbox City]",
    "<label>Town <input hidden></label>": "Town",
    "<label>Town <input><b role=alert>Wrong</b></label>": "[5:textbox Town]\n[alert]\nWrong",
    "<a href=/ aria-label=Cart><b>3 items</b></a>": "[4 Cart]\n3 items",
    "<select aria-label=Size><option>S<option selected>M</select>": (
        "[4:combobox Size = M][option S][option:selected M]"
    ),
    "<fieldset><legend>Size</legend>Any</fieldset>": "Size\nAny",
    "<fieldset aria-label=Fit><legend>Size</legend></fieldset>": "Fit\nSize",
    "<section aria-labelledby=h><h2 id=h>New</h2></section>": "# New",
    "<table><caption>Fees</caption><tr><th>A</table>": "Fees\n| A",
    "<p># [1] a|b = c</p><h1>(a|b = c=d</h1>": "\\# \\[1\\] a|b = c\n# (a\\|b \\= c=d",
}
FRAME = "<!DOCTYPE html><html><head><title>Shop</title></head><body>{}</body></html>"
HOLES = """<p>{0}</p><a href="/">{0}</a><ul><li>{0}<a href="/">a</a></ul><a href="/">b</a>{0}
<button>c</button><h1>{0}</h1><table><tr><th>{0}<th>#{0} =</table>
<label>{0}<input value="{0}"></label>"""


@pytest.fixture(scope="module")
def cases(make_pack):
    pages = {f"pages/{n}.html": FRAME.format(body) for n, body in enumerate(CASES)}
    routes = ", ".join(f"/{n}: {n}.html" for n in range(len(CASES)))
    site = f"{{format: 1, hosts: [site.example], start: /0, routes: {{{routes}}}}}"
    return make_pack({"site.yaml": site, **pages})


@pytest.mark.parametrize(("number", "body"), [*enumerate(CASES)])
def test_it_is_written_as_the_manual_says(cases, player, number, body):
    game = player(cases, view="compact").do(f"goto('/{number}')")
    assert game.observations == "Shop\n" + CASES[body]
    assert simdom.observe(FRAME.format(body), "compact") == game.observations


@pytest.fixture(scope="module")
def echoing(make_pack):
    site = """
        format: 1
        hosts: [site.example]
        routes: {/: {page: home.html, query: {q: text}}}
    """
    pack = make_pack({"site.yaml": site, "pages/home.html": FRAME.format(HOLES.format("{{ q }}"))})
    return simdom.Simulator(pack, 1, view="compact")


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.text("ab[]|=#(\\'\" \u2028é", max_size=6))
def test_data_is_written_as_the_same_text_in_the_markup_is(echoing, text):
    echoing.reset([0])
    query = "".join(f"%{byte:02x}" for byte in text.encode())
    [shown] = echoing.step([f"goto('/?q={query}')"]).observations
    assert shown == simdom.observe(echoing.page(0, "html"), "compact")


def test_a_label_stays_while_its_control_is_away(make_pack, player):
    files = {
        "site.yaml": """
            format: 1
            hosts: [site.example]
            routes: {/: {page: home.html, query: {q: text}}}
        """,
        "pages/home.html": '<label for="a">Town</label><input id="a" s-if="q">',
    }
    game = player(make_pack(files), view="compact")
    assert game.observations == "Town"
    assert re.fullmatch(r"\[\d+:textbox Town\]", game.do("goto('/?q=1')").observations)


@pytest.mark.parametrize("limit", [200, 201])
def test_a_window_cuts_neither_an_id_nor_an_escape(make_pack, player, limit):
    page = "<p>" + "[9 a]" * 90 + "</p>" + "<a href=/>Link</a>" * 60
    game = player(make_pack({"pages/home.html": page}), view="compact", max_chars=limit)
    shown = [game.observations]
    while "scroll down)" in shown[-1]:
        shown.append(game.do("scroll(0, 1)").observations)
    found = [name for window in shown for name in re.findall(r"(?<!\\)\[\d+ (\w+)", window)]
    assert found == ["Link"] * 60


def test_real_pages_keep_every_link_and_button(shared):
    for page in sorted((shared / "pages").glob("*.html"), key=lambda p: p.stat().st_size)[:12]:
        tree = page.with_suffix(".axtree.txt").read_text("utf-8")
        kept = re.findall(r"(?<!\\)\[(\d+)", simdom.observe(page.read_bytes(), "compact"))
        assert {*re.findall(r"\t\[(\d+)\] (?:link|button) ", tree)} <= {*kept}, page.name
