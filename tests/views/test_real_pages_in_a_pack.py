"""Every page of ../shared/pages, unchanged, in one pack."""

import json
import re

import pytest

from simdom import Simulator
from simdom.engine.numba_support.cache import cache_folder

FRAME_CONTENT = re.compile(r"(?m)^((\t*)\[[a-z]+\] Iframe.*\n)(?:\2\t.*\n)+")


@pytest.fixture(scope="module")
def pages(shared):
    return sorted((shared / "pages").glob("*.html"))


@pytest.fixture(scope="module")
def sim(pages):
    """The folder's place is fixed, so that its image is compiled only when simdom changes."""
    folder = cache_folder() / "real_pages"
    (folder / "pages").mkdir(parents=True, exist_ok=True)
    for page in pages:
        (folder / "pages" / page.name).write_bytes(page.read_bytes())
    routes = {f"/{page.stem}": {"page": page.name, "verbatim": True} for page in pages}
    site = {"format": 1, "hosts": ["real.example"], "start": next(iter(routes)), "routes": routes}
    (folder / "site.yaml").write_text(json.dumps(site))
    return Simulator(folder, 2048)


def visit(sim, page):
    sim.reset([0], ids=[0])
    return sim.step([f"goto('/{page.stem}')"], [0])


def each_on_a_fork(sim, replies):
    ids = range(1, len(replies) + 1)
    sim.fork(0, ids)
    return sim.step(replies, ids)


def is_chromiums(sim, page):
    """The reference was saved without what is inside its frames."""
    expected = page.with_suffix(".axtree.txt").read_text("utf-8")
    return FRAME_CONTENT.sub(r"\1", visit(sim, page).observations[0] + "\n") == expected


def test_each_page_equals_chromiums_text(sim, pages):
    differing = {page.stem for page in pages if not is_chromiums(sim, page)}
    assert not differing


def test_all_that_each_page_offers_can_be_clicked(sim, pages):
    moved = 0
    for page in pages:
        url = visit(sim, page).urls[0]
        offered = [action for action in sim.available_actions(0) if action.verb == "click"]
        step = each_on_a_fork(sim, [f"click('{action.element}')" for action in offered])
        assert not any(step.faults), page.name
        refused = [e for e, blocked in zip(step.errors, step.blocked, strict=True) if not blocked]
        assert all("cannot be opened" in error for error in refused if error), page.name
        moved += sum(each != url for each in step.urls)
    assert moved > 500


def test_each_field_can_be_filled(sim, pages):
    filled = 0
    for page in pages:
        visit(sim, page)
        offered = [action for action in sim.available_actions(0) if action.verb == "fill"]
        step = each_on_a_fork(sim, [f"fill('{action.element}', '7')" for action in offered])
        assert not any(step.faults), page.name
        for action, shown, error in zip(offered, step.observations, step.errors, strict=True):
            if action.description.startswith(("textbox", "searchbox")):
                (line,) = (line for line in shown.split("\n") if f"\t[{action.element}] " in line)
                assert not error and ("value='7'" in line or "value='•'" in line), (page.name, line)
                filled += 1
    assert filled > 100
