"""Scripts' menus on pages that a server wrote, recorded here without a browser."""

import json

from simdom import Simulator
from simdom.recreate.pipeline import recreate

ORIGIN = "http://forge.test"
SHUT = "style=display:none data-simdom=hidden"


def page(title, is_open=False):
    return f"""<!DOCTYPE html><html><title>{title}</title><body><nav>
        <div role=button aria-label=Create aria-expanded={str(is_open).lower()}><span>+</span>
        <div class=menu {"" if is_open else SHUT}><a href=/new>New project</a></div></div>
        <div><button aria-expanded=false>Help</button>
        <ul class=dropdown-menu {SHUT}><li><a href=/>Manual</a></ul></div></nav><h1>{title}</h1>"""


def test_a_menu_opens_from_the_element_that_holds_it_and_so_does_one_that_nobody_tried(tmp_path):
    loads = [("/", page("Home"), 0), ("/new", page("A new project"), 2)]
    entries = [
        {
            "request": {"method": "GET", "url": ORIGIN + path},
            "response": {"status": 200, "content": {"mimeType": "text/html", "text": html}},
            "_resourceType": "document",
            "_step": step,
        }
        for path, html, step in loads
    ]
    home = {"url": f"{ORIGIN}/", "address": f"{ORIGIN}/"}
    steps = [
        home | {"verb": "open", "after": 0},
        home | {"verb": "click", "label": "Create", "target": 4, "before": 0, "after": 1},
        {"verb": "open", "address": f"{ORIGIN}/new", "after": 2},
    ]
    snapshots = [page("Home"), page("Home", True), page("A new project")]
    log = {"entries": entries, "_steps": steps, "_snapshots": snapshots}
    (har := tmp_path / "forge.har").write_text(json.dumps({"log": log}))
    recreate([har], tmp_path / "forge", grades=False, with_tasks=False)
    sim = Simulator(tmp_path / "forge", 1, guardrails={"loops": False}, threads=1)

    def click(name):
        return sim.step([f"click({name!r})"]).observations[0]

    assert "New project" not in sim.reset([0], task="explore").observations[0]
    assert "link 'New project'" in click("Create") and "A new project" in click("New project")
    assert "link 'Manual'" in click("Help") and "Manual" not in click("Help")
