"""A person's double click on a served site."""

from itertools import product

import pytest

from simdom.browser.server import serving
from simdom.browser.visits import Visits

TILL = {
    "site.yaml": """
        format: 2
        hosts: [till.example]
        session: {paid: int, emptied: int}
        page: {asking: bool}
        routes:
          /: home.html
          /framed: framed.html
          /receipt: receipt.html
          /gift: {do: "paid += 1; flash('Thank you.')", page: receipt.html}
        """,
    "pages/home.html": """<title>Till</title><p role=status s-for="f in flashes">{{ f }}</p>
        <p id=paid>Paid {{ paid }}, emptied {{ emptied }}</p>
        <form id=post method=post><button>Pay by form</button></form>
        <form id=same method=post><button>Pay and stay</button></form>
        <button id=script>Pay by script</button> <a href=/gift>Pay by link</a>
        <button id=more>One more</button>
        <div><button id=ask s-if="not asking">Pay in place</button>
        <button id=empty s-else>Empty the till</button></div>""",
    "pages/receipt.html": """<title>Receipt</title><p role=status s-for="f in flashes">{{ f }}</p>
        <p id=paid>Paid {{ paid }}, emptied {{ emptied }}</p>
        <button id=empty style="position: fixed; inset: 0; width: 100%; opacity: 0.1">Empty</button>
        """,
    "pages/framed.html": "<title>Framed</title><iframe title=Till src=/ height=400></iframe>",
    "transitions.yaml": """
        - {submit: "#post", do: &pay "paid += 1; flash('Thank you.')", goto: /receipt}
        - {submit: "#same", do: *pay}
        - {click: "#script", do: *pay, goto: /receipt}
        - {click: "#ask", do: "paid += 1; flash('Thank you.'); asking = True"}
        - {click: "#more", do: paid += 1}
        - {click: "#empty", do: emptied += 1}
        """,
}
WAYS = ["Pay by form", "Pay and stay", "Pay by script", "Pay by link", "Pay in place"]


@pytest.fixture(scope="module")
def server(make_pack):
    with serving(Visits(make_pack(TILL, "till"), 2)) as server:
        yield server


@pytest.fixture
def home(server):
    return server.visits.begin(server.server_port, 0, task="explore").start


def press(tab, count):
    tab.mouse.down(click_count=count)
    tab.mouse.up(click_count=count)


def outcome(place):
    place.get_by_role("status").wait_for()
    return place.get_by_role("status").inner_text(), place.locator("#paid").inner_text()


@pytest.mark.parametrize("way", WAYS)
def test_a_second_click_does_not_land_on_what_the_first_brought(tab, home, way):
    tab.goto(home)
    tab.get_by_text(way).hover()
    press(tab, 1)
    tab.get_by_role("status").wait_for()
    press(tab, 2)
    assert outcome(tab) == ("Thank you.", "Paid 1, emptied 0")


@pytest.mark.parametrize(
    ("way", "path"), [*product(WAYS[:4], [""]), *product(WAYS[:3], ["framed"])]
)
def test_a_second_click_does_not_cancel_the_page_that_is_loading(tab, home, way, path):
    """The second comes once the browser has begun to leave, as it does after 80 to 160 ms."""
    tab.goto(home + path)
    place = tab.frame_locator("iframe") if path else tab
    place.get_by_text(way).evaluate(
        """target => {
            const press = (detail) => ["mousedown", "click"].forEach((name) => target.dispatchEvent(
                new MouseEvent(name, {detail, bubbles: true, cancelable: true})));
            const timer = setInterval(() => press(2), 10);
            addEventListener("pagehide", () => clearInterval(timer));
            press(1);
        }"""
    )
    assert outcome(place) == ("Thank you.", "Paid 1, emptied 0")


def test_a_button_that_stays_takes_both_clicks_as_in_the_simulator(tab, home):
    tab.goto(home)
    tab.get_by_text("One more").dblclick()
    assert tab.inner_text("#paid") == "Paid 2, emptied 0"
