"""Names that are nearly right, against Python's own Unicode tables and difflib."""

import difflib
import json
import re
import unicodedata
from random import Random

import pytest

import simdom
from simdom.engine.verbs import Target, Verb
from simdom.host.browser.listed import find_listed
from simdom.host.browser.names import Named

WORDS = "add cart order orders basket Café straße 购物车 save saved to my all 12".split()
SIGNS = [
    *"aeEK1:*",
    "é",
    "e\u0301",
    "É",
    "ß",
    "ss",
    "ﬁ",
    "fi",
    "Ｅ",
    "\u212a",
    "각",
    "\u1100\u1161",
    "’",
]


def page_of(make_pack, names, size):
    """Half of the buttons have their names from a table."""
    rows = [{"name": name} for name in names[len(names) // 2 :]]
    tables = {"things": {"columns": {"name": "text"}, "rows": rows}}
    site = {"format": 2, "hosts": ["site.example"], "routes": {"/": "home.html"}, "tables": tables}
    fixed = "".join(f"<button>{name}</button>" for name in names[: len(names) // 2])
    page = f'<meta charset="utf-8">{fixed}<button s-for="t in things">{{{{ t.name }}}}</button>'
    files = {"site.yaml": json.dumps(site, ensure_ascii=False), "pages/home.html": page}
    sim = simdom.Simulator(make_pack(files), size)
    sim.reset(range(size))
    return sim, [action.element for action in sim.available_actions(0)]


def focus_on(sim, labels):
    return sim.step([f"focus(element_name={label!r})" for label in labels])


@pytest.mark.parametrize(("count", "longest"), [(20, 3), (20, 25), (150, 3)])
def test_suggestions_are_those_of_difflib(make_pack, count, longest):
    random = Random(count + longest)

    def phrase():
        return " ".join(random.choices(WORDS, k=random.randint(longest // 2, longest)))

    def likelihood(name, sought):
        pairs = {sought[i : i + 2] for i in range(len(sought))}
        return sum(pair in name for pair in pairs) / (len(name) + 20)

    names = [phrase() for _ in range(count)]
    labels = [random.choice([phrase(), random.choice(names)[1:]]) + " x" for _ in range(200)]
    sim, ids = page_of(make_pack, names, len(labels))
    known, suggested = dict(zip(names, ids, strict=True)), 0
    for label, error in zip(labels, focus_on(sim, labels).errors, strict=True):
        likely = sorted(known, key=lambda name: -likelihood(name, label[:100]))[:20]
        close = difflib.get_close_matches(label[:100], likely)
        assert [*map(int, re.findall(r"\[(\d+)\]", error))] == [known[name] for name in close], (
            label
        )
        suggested += bool(close)
    assert 50 < suggested < 200


def test_a_name_is_found_in_any_case_and_any_unicode_form(make_pack):
    def folded(name):
        plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
        return " ".join(plain.split()).strip(" :*")

    random = Random(0)
    spelled = ("".join(random.choices(SIGNS, k=3)) for _ in range(3000))
    labels = [name for name in spelled if re.search(r"[^\W\d]", name) and name == name.strip("’")]
    names = list({folded(name): name for name in labels[:600]}.values())
    sim, ids = page_of(make_pack, names, len(labels))
    by_fold, step = dict(zip(map(folded, names), ids, strict=True)), focus_on(sim, labels)
    found = [re.search(r"\[(\d+)\].*focused", page) for page in step.observations]
    assert [line and int(line[1]) for line in found] == [by_fold.get(folded(n)) for n in labels]
    assert sum(map(bool, found)) > len(names) + 300


def test_a_real_browsers_page_is_searched_in_the_same_way():
    names = [Named(3, "link", "Café"), Named(-1, "button", "Café"), Named(9, "link", "Orders")]

    def find(label, target=Target.ANY):
        return find_listed(names, Verb.CLICK, target, label)

    assert find("the CAFÉ button").element == -1
    assert find("Café").is_ambiguous
    assert "could be [3] link 'Café', [-1] button 'Café'" in find("Café").refusal
    assert find("Order").refusal.endswith("Did you mean [9] link 'Orders'?")
    assert find("Orders", Target.SELECTOR).element is None
