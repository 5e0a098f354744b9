"""A policy's selectors, against cssselect's XPath on the html view."""

import json
import re
from random import Random

import cssselect
import lxml.html
import pytest

import simdom

TESTS = """.x .y [k] [k=v] [k^=v] [k$='-w'] [k*="-"] [k|=v] [class~=y] #n7 :first-child :last-child
:only-child :nth-child(2n+1) :nth-child(2) :empty :nth-child(-n+2) :nth-last-child(2) :not(.x)
:is(i,.y) :has(>b) :has(.x) :has(+i) :has(~.y) :has(i>b) :not(:first-child) [k!=v] :contains(t1)
:has(i+b) [k=\\76] [k=/**/v] :lang(de)""".split()
TYPED = ":first-of-type :last-of-type :only-of-type :nth-of-type(2) :nth-last-of-type(2n)".split()
TAGS = ("span", "b", "i")
ATTRIBUTES = (
    *('class="x"', 'class="x y"', 'k="v"', 'k="v-w"', 'lang="de-CH"', ""),
    *('''class="{{ 'x' if n else 'y' }}"''', 'k="v{{ n }}"'),
)
FORM = """<title>Form</title><fieldset disabled><legend><input id="a"></legend><input id="b">
<p><input id="c" required></p></fieldset><input id="d" placeholder="Name"><input id="e" disabled>
<input id="f" type="CHECKBOX"><my-part dir="RTL"><b id="g" aria-label="École">Part</b>"""


def random_markup(random, size):
    """Loops and branches cut it into segments, and some attributes and texts are computed."""
    parts = []
    while size:
        inside, tag = random.randrange(size), random.choice(TAGS)
        flow = random.choice(
            ['s-for="n in range(2)"'] * (inside < 6) + ['s-if="n < 1"', "", "", ""]
        )
        start = f'<{tag} tabindex="-1" {flow} {random.choice(ATTRIBUTES)}>'
        text = random.choice(["", "", "t", "t{{ n }}"])
        parts.append(f"{start}{text}{random_markup(random, inside // 2)}</{tag}>")
        size -= inside // 2 + 1
    return "".join(parts)


def random_selector(random):
    def compound():
        tag = random.choice([*TAGS, "*"])
        return tag + "".join(random.sample(TESTS + TYPED * (tag != "*"), random.randrange(3)))

    links = random.choices([" ", " > ", "+", " ~ ", ", main "], k=random.randrange(3))
    return "main " + compound() + "".join(link + compound() for link in links)


def started(make_pack, page, size=1):
    sim = simdom.Simulator(make_pack({"pages/home.html": page}), size)
    sim.reset(range(size))
    return sim


def by_selector(verb, selector):
    return json.dumps({"action_type": verb, "element_selector": selector})


def listed(error):
    """The ids that a refusal gives, and how many it leaves out."""
    more = re.search(r" and (\d+) more\. Use", error)
    return [*map(int, re.findall(r"(?:matches|,) \[(\d+)\]", error))], int(more[1]) if more else 0


@pytest.mark.parametrize("seed", range(3))
def test_matches_equal_those_of_xpath(make_pack, seed):
    random, count, translator = Random(seed), 500, cssselect.HTMLTranslator()
    page = f'<title>T</title><main s-let="n = 0"><b id="n7"></b>{random_markup(random, 40)}</main>'
    sim = started(make_pack, page, count)
    root = lxml.html.document_fromstring(sim.page(0).replace("<!---->", ""))
    ids = {element: number for number, element in enumerate(root.iter())}
    selectors = [random_selector(random) for _ in range(count)]
    expected = [[ids[e] for e in root.xpath(translator.css_to_xpath(s))] for s in selectors]
    by_id = sim.step([f"focus('{found[0] if found else 0}')" for found in expected])
    sim.reset(range(count))
    step = sim.step([by_selector("focus", selector) for selector in selectors])
    for row, found in enumerate(expected):
        if len(found) == 1:
            assert step.errors[row] == "", selectors[row]
            assert step.observations[row] == by_id.observations[row], selectors[row]
        else:
            assert listed(step.errors[row]) == (found[:12], len(found[12:])), selectors[row]
            assert found or "matches nothing" in step.errors[row], selectors[row]
    assert min(sum(min(len(found), 2) == n for found in expected) for n in range(3)) > 15


@pytest.fixture(scope="module")
def form(make_pack):
    return started(make_pack, FORM)


@pytest.mark.parametrize(
    "selector",
    ["a >", "a::before", "a:nope", "a:nth-child(x)", "[k=5]", ".--x", "a[k='v]", "a" * 3000]
    + [":is(" * 490, "a:nth-child(\ue000)"],
    ids=lambda selector: ascii(selector[:20]),
)
def test_what_is_not_a_selector_is_refused(form, selector):
    form.reset([0])
    assert "is not a CSS selector" in form.step([by_selector("hover", selector)]).errors[0]


@pytest.mark.parametrize(
    ("selector", "meant"),
    [
        ("input:disabled", "bce"),
        ("input:enabled", "adf"),
        (":required, :placeholder-shown", "cd"),
        ("[type=checkbox], [aria-label='éCOLE' i]", "fg"),
        (":not(:defined) > :dir(rtl), legend > *", "ag"),
    ],
)
def test_states_and_letter_case_are_as_in_a_browser(form, selector, meant):
    form.reset([0])
    elements = lxml.html.document_fromstring(form.page(0)).iter()
    ids = [element.get("id") for element in elements if "-" not in element.tag]
    found, _ = listed(form.step([by_selector("hover", selector)]).errors[0])
    assert "".join(ids[element] for element in found) == meant


def test_a_selector_sees_what_has_been_typed_and_ticked(form):
    form.reset([0])
    replies = ["fill('#d', 'Ada')", "check('#f')", "clear('[value=Ada]')", "uncheck(':checked')"]
    assert [form.step([reply]).errors[0] for reply in replies] == [""] * 4
    assert "matches nothing" in form.step([by_selector("hover", "[value], :checked")]).errors[0]


def test_work_is_limited_to_a_few_passes_over_the_page(make_pack):
    sim = started(make_pack, '<title>T</title><p s-for="n in range(10000)"><b>x</b></p>')
    error = sim.step([by_selector("hover", "p ~ p ~ p:nth-last-child(odd):has(~ p) b")]).errors[0]
    assert listed(error)[1] == 4998 - 12
    for selector in ("* ~ " * 400 + "*", "*" + ":has(*)" * 200, ".x," * 600 + "b"):
        assert "is not a CSS selector" in sim.step([by_selector("hover", selector)]).errors[0]
