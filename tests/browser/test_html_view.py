"""Chromium, given a page's `html` view, shows its `axtree` view."""

import re
import subprocess
from itertools import product

import pytest

import simdom
from simdom.engine.state.machine import Episode, Tab


def freshly_loaded(pack, kinds):
    """A page of each kind, as the expert's runs and the links along them reach it."""
    sim, pages, tried = simdom.Simulator(pack, 2), {}, set()

    def note(slot):
        words = memoryview(sim._episodes.contents(slot)[1][Episode.words :])
        views = sim.page(slot, "html"), sim.page(slot, "axtree")
        pages.setdefault(Tab(words, 0).page, views)

    for seed, task in product(range(3), sim.tasks):
        if len(pages) == kinds:
            break
        step = sim.reset([seed], task=task, ids=[0], split="unseen" if task.held_out else "train")
        note(0)
        while not step.done[0]:
            origin = step.urls[0][: step.urls[0].index("/", len("https://"))]
            for path in ["/no/such/page", *re.findall(r'(?:href|action)="(/[^"]*)"', sim.page(0))]:
                if (kind := (step.tasks[0], re.sub(r"\d+|\?.*", "", path))) not in tried:
                    tried.add(kind)
                    sim.fork(0, [1])
                    sim.step([f"goto({origin + path!r})"], [1])
                    note(1)
            url, step = step.urls[0], sim.step(sim.expert([0]), [0])
            if step.urls[0] != url:
                note(0)
    return pages


@pytest.mark.parametrize("pack", ["shop"])
def test_chromium_reads_the_html_view_as_the_axtree_view(
    pack, root, shared, browsergym_python, need_program, tmp_path
):
    need_program("chromium")
    routes = (root / "sitepacks" / pack / "site.yaml").read_text()
    pages = freshly_loaded(pack, kinds := len(set(re.findall(r"[\w/]+\.html", routes))))
    assert len(pages) == kinds
    for number, (html, _) in pages.items():
        (tmp_path / f"{number}.html").write_text(html, encoding="utf-8")
    tool = shared / "tools/chromium_axtree.py"
    subprocess.run([browsergym_python, tool, *tmp_path.glob("*.html")], check=True)
    shown = {n: (tmp_path / f"{n}.axtree.txt").read_text(encoding="utf-8")[:-1] for n in pages}
    for number, (_, axtree) in pages.items():
        assert axtree == shown[number]
