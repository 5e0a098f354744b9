"""What docs/pack-reference.md says of pages and tasks, where it is easy to get wrong."""

import json

import pytest

import simdom

SITE = """
format: 1
hosts: [site.example]
routes: {/: home.html}
tables:
  teas: {columns: {name: text, stock: int}, rows: [{name: Assam, stock: 2}]}
  cart: {columns: {tea: teas}, rows: [{tea: 1}]}
"""
PAGES = {
    "{{ teas[1].stock }}": ("teas[1].stock", True),
    "{{ sum(t.stock for t in teas) }}": ("teas[1].stock", False),
    '<b s-if="teas[1].stock">In stock</b>': ("teas[1].stock", False),
    '<b s-if="teas[1].stock" s-shows="teas[1].stock">In stock</b>': ("teas[1].stock", True),
    "{{ teas[1].name }}": ("cart[1].tea", True),
    "{{ cart[1].id }}": ("cart[1].tea", False),
}


@pytest.mark.parametrize("markup", PAGES)
def test_what_counts_as_seen(lab, markup):
    cell, expected = PAGES[markup]
    tasks = json.dumps({"look": {"goal": "Look.", "success": f"seen({cell})"}})
    files = {"pages/home.html": f"<p>{markup}</p>", "tasks.yaml": tasks}
    files["site.yaml"] = SITE.replace("/: home.html", "/: home.html, /tea: tea.html")
    files["pages/tea.html"] = "<p>{{ teas[1].name }} {{ teas[1].stock }}</p>"  # never visited
    sim = simdom.Simulator(lab.write(files), 1)
    sim.reset([0])
    assert sim.step(["send_msg_to_user('Done')"]).success[0] == expected
    assert sim.instances("train") and not sim.instances("test")


def test_a_bare_space_beside_a_branch_is_dropped_from_a_name(lab):
    page = """<a href="/"><b>Cart</b> <b s-if="cart">3</b></a>
    <a href="/"><b>Cart </b><b s-if="cart">4</b></a>"""
    sim = simdom.Simulator(lab.write({"site.yaml": SITE, "pages/home.html": page}), 1)
    observation = sim.reset([0]).observations[0]
    assert "link 'Cart3'" in observation and "link 'Cart 4'" in observation
