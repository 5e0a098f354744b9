from random import Random

import cssselect
import pytest
from lxml import etree

from simdom.dom.css.matching import Unusable
from simdom.host.browser.selectors import matching

TESTS = """.x .y [k] [k=v] [k^=v] :first-child :last-child :only-child :nth-child(2n+1) :empty
:nth-child(-n+2) :nth-last-child(2) :not(.x) :is(a,.y) :has(>b) :has(.x) :has(+a) :has(~.y)
:has(a>b) :root :not(:first-child) [k!=v] :contains(t) :has(a+b)""".split()
TYPED = ":first-of-type :last-of-type :only-of-type :nth-of-type(2) :nth-last-of-type(2n)".split()


def random_tree(random, size):
    elements = [etree.Element("html")]
    for _ in range(size):
        attributes = dict(
            random.sample([("class", "x"), ("class", "x y"), ("k", "v"), ("z", "")], 1)
        )
        elements.append(etree.SubElement(random.choice(elements), random.choice("abc"), attributes))
        elements[-1].text = random.choice([None, None, "t"])
    return elements[0]


def random_compound(random):
    tag = random.choice("abc*")
    return tag + "".join(random.sample(TESTS + TYPED * (tag != "*"), random.randrange(3)))


def test_matches_equal_those_of_xpath():
    random, translator, found = Random(1), cssselect.HTMLTranslator(), 0
    for _ in range(1500):
        root, selector = random_tree(random, 40), random_compound(random)
        for _ in range(random.randrange(3)):
            selector += random.choice([" ", " > ", " + ", " ~ ", ", "]) + random_compound(random)
        expected = root.xpath(translator.css_to_xpath(selector))
        assert matching(root, selector) == expected, selector
        found += bool(expected)
    assert found > 500


@pytest.mark.parametrize(
    "selector", ["", "a >", "a::before", "a:nope", "a:nth-child(x)", "a" * 3000, ":is(" * 490]
)
def test_what_is_not_a_selector_is_unusable(selector):
    with pytest.raises(Unusable):
        matching(etree.fromstring("<html><a/></html>"), selector)


def test_work_is_limited_to_a_few_passes_over_the_page():
    root = etree.fromstring("<html>" + "<p><a/></p>" * 10_000 + "</html>")
    assert len(matching(root, "p ~ p ~ p:nth-last-child(odd):has(~ p) a")) == 4998
    for selector in (
        "* ~ " * 400 + "*",
        ",".join("*" * 900),
        "*" + ":has(*)" * 200,
        ".x," * 600 + "a",
    ):
        with pytest.raises(Unusable):
            matching(root, selector)


def test_a_control_in_a_disabled_fieldset_is_disabled_unless_it_is_in_the_legend():
    root = etree.fromstring(
        """<html><fieldset disabled=""><legend><input id="a"/></legend><input id="b"/>
        <p><input id="c"/></p></fieldset><input id="d"/><input id="e" disabled=""/></html>"""
    )
    for state, ids in (("disabled", "bce"), ("enabled", "ad")):
        assert "".join(e.get("id") for e in matching(root, f"input:{state}")) == ids
