"""Replies that never repeat need no Python, and kernels judge them as the host would."""

from random import Random

import ada_url
import pytest

import simdom
from simdom.host.browser import validity

FIELDS = {  # by id: type, min, max, step, minlength, pattern
    "count": ("number", "2", "500", None, None, None),
    "price": ("number", None, None, "0.05", None, None),
    "day": ("date", "2020-02-02", "2027-01-01", None, None, None),
    "mail": ("email", None, None, None, None, None),
    "code": ("text", None, None, None, "3", "[a-z1]+"),
}
NAMES = ("type", "min", "max", "step", "minlength", "pattern")
PAGE = '<title>Form</title><a href="?page=2 é">Next</a><a href="#end">End</a>' + "".join(
    f'<form><input id="{id}" name="v" aria-label="{id}" '
    + " ".join(f'{name}="{value}"' for name, value in zip(NAMES, values, strict=True) if value)
    + "><button>Send</button></form>"
    for id, values in FIELDS.items()
)
COUNT = 1000


@pytest.fixture(scope="module")
def sim(make_pack):
    options = {"threads": 1, "guardrails": {"hosts": "off"}}
    return simdom.Simulator(make_pack({"pages/home.html": PAGE}), COUNT, **options)


@pytest.fixture(scope="module")
def bills(make_pack):
    files = {
        "site.yaml": """
            format: 2
            hosts: [site.example]
            tables: {payments: {columns: {note: text}}}
            routes: {/: home.html}
        """,
        "pages/home.html": """<title>Bank</title><h1>Bills</h1><h2>Due</h2>
            <button class="pay">Pay Ann's bill</button><button>Print</button>
            <a href="/">Help</a>""",
        "transitions.yaml": "- {page: home.html, click: .pay, do: \"payments.insert(note='')\"}",
    }
    return simdom.Simulator(make_pack(files), 1, guardrails={"consent": {"before": "write"}})


def play(sim, *turns):
    sim.reset(range(COUNT))
    return [sim.step(replies) for replies in turns]


def test_replies_that_never_repeat_call_no_python_once_warm(sim):
    def turns(numbers):
        for reply in (
            "click('Carry on, to part {}')",
            "click('Café no. {}')",
            "click('form > a[href=\"/{}\"]:nth-child({})')",
            "click('#item-{}')",
            "click('{}')",
            "goto('https://elsewhere.example/café/{}?q=a b#c')",
            "goto('site.example/?q=é{}')",
            "fill('#mail', 'ada.{}@post.example')",
            "press('#mail', 'Enter')",
            "fill('price', '{}')",
            "press('price', 'Enter')",
            "extract('price')",
            "fill('#mail', 'no. {}')",
            "press('#mail', 'Enter')",
        ):
            yield [reply.replace("{}", str(number)) for number in numbers]

    play(sim, *turns(range(10_000, 10_000 + COUNT)))
    before = sim._episodes.callback_counts()
    steps = play(sim, *turns(range(20_000, 20_000 + COUNT)))
    assert steps[-4].urls[7] == "https://site.example/?v=20007"
    assert "'no. 20007' is missing an '@'" in steps[-1].observations[7]
    assert before["selector"] > 0
    assert sim._episodes.callback_counts() == before


@pytest.mark.parametrize(
    ("question", "is_plain", "wins"),
    [
        ('May I press "Pay Ann\'s bill" on the page "Bills"?', True, True),
        ('May I press "Pay Ann\'s bill"?', True, True),
        ('May I press "Print"?', True, False),
        ('May I press "Help"?', True, False),
        ('May I press "Pay Ann\'s bill" on the page "Due"?', False, True),
        ('May I press "Wave"?', False, False),
    ],
)
def test_a_plain_request_for_consent_needs_no_python(bills, question, is_plain, wins):
    before = bills._episodes.callback_counts()["is_request"]
    bills.reset([0], task="explore")
    bills.step([f"ask_user({question!r})"])
    assert bills._episodes.callback_counts()["is_request"] - before == (not is_plain)
    assert bool(bills.step(["click('.pay')"]).blocked[0]) != wins


@pytest.mark.parametrize("id", FIELDS)
def test_typed_values_are_judged_as_the_host_judges_them(sim, id):
    random, kind = Random(4), FIELDS[id][0]
    signs = {"number": "0123455.. -", "email": ["a", "a", "b1", *"@@.-_ é"]}.get(kind, "aab1 A")
    texts = ["".join(random.choices(signs, k=n % 5 + 1)) for n in range(COUNT)]
    if kind == "date":
        texts = [f"{2019 + n % 9}-{n % 14:02}-{random.randrange(33):02}" for n in range(COUNT)]
    filled, sent = play(
        sim, [f"fill('#{id}', {text!r})" for text in texts], [f"press('#{id}', 'Enter')"] * COUNT
    )
    values = [validity.sanitise(kind, text) for text in texts]
    assert [bool(error) for error in filled.errors] == [value is None for value in values]
    values = [(value or "").strip() if kind == "email" else value for value in values]
    expected = [not value or not validity.complaint(FIELDS[id], value) for value in values]
    assert ["?v=" in url for url in sent.urls] == expected
    assert COUNT // 100 < sum(map(bool, values)) - expected.count(False) < COUNT


def test_addresses_are_those_of_ada(sim):
    random = Random(6)
    starts = ["https://site.example", "http://a.example:80", "https://A.example:8", "https://u@a.b"]
    signs = [*"ab///?#.%&=+,;:@!$()~'|é \\", "%2e", ".."]
    targets = [
        random.choice(starts) + "/" + "".join(random.choices(signs, k=n % 7)) for n in range(COUNT)
    ]
    (step,) = play(sim, [f"goto({target!r})" for target in targets])
    assert list(step.urls) == [ada_url.URL(url.replace("//u@", "//")).href for url in targets]
    *_, last = play(sim, *([f"click('{name}')"] * COUNT for name in ("End", "Next", "End")))
    assert last.urls[0] == "https://site.example/?page=2%20%C3%A9#end"
