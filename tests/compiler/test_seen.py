"""`seen` of what no page shows could never hold."""

import pytest

from simdom import PackError, Simulator

SITE = """
    format: 1
    hosts: [site.example]
    routes: {/: home.html}
    tables: {teas: {columns: {name: text, stock: int}, rows: [{name: Assam, stock: 2}]}}
"""


@pytest.mark.parametrize(
    ("inside", "check", "missing"),
    [
        ("<b>{{ t.stock }}</b>", "teas[1].stock", None),
        ("<b s-shows='t.stock' s-if='t.stock'>In stock</b>", "teas[1].stock", None),
        ("<b>{{ t.name }}</b>", "teas[1]", None),
        ("<b s-if='t.stock'>{{ t.name }}</b>", "teas[1].stock", "teas.stock"),
        ("<b>Tea</b>", "teas[1]", "a cell of teas"),
    ],
)
def test_a_cell_must_be_on_some_page(make_pack, inside, check, missing):
    tasks = f"look:\n  goal: Look.\n  success: seen({check})"
    page = f"<p s-for='t in teas'>{inside}</p>"
    pack = make_pack({"site.yaml": SITE, "tasks.yaml": tasks, "pages/home.html": page})
    if missing:
        with pytest.raises(PackError, match=f"^tasks.yaml:3: no page shows {missing},.*s-shows"):
            Simulator(pack, 1)
    else:
        sim = Simulator(pack, 1)
        sim.reset([0])
        sim.step(["noop()"])
        assert sim.step(["stop []"]).success[0]
