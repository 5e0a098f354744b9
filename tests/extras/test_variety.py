"""Designs change how a task looks, and never what it asks or whether it can be done."""

import pickle
import re

import numpy as np
import pytest

from simdom import PackError, Simulator
from simdom.views.static import observe

SIZE = 96
IDS = re.compile(r"\[\w+\] ")


@pytest.fixture(scope="module")
def depot(root):
    return root / "tests/fixtures/depot"


@pytest.fixture(scope="module")
def sim(depot):
    return Simulator(depot, SIZE, threads=1)


def pages_at(sim, path, split="train"):
    sim.reset(range(SIZE), task="explore", split=split)
    return sim.step([f"goto('{path}')"] * SIZE).observations


def finish(sim, step):
    replies = []
    while not step.done.all():
        replies += sim.expert()
        step = sim.step(replies[-sim.size :])
        assert not any(step.errors) and not step.violations.any()
    return step, replies


def id_of(page, line):
    return re.search(rf"\[(\w+)\] {line}", page)[1]


@pytest.mark.parametrize("split", ["train", "test"])
@pytest.mark.parametrize("path", ["/", "/crate/1", "/order", "/styled"])
def test_a_designs_views_are_those_of_its_own_markup(sim, path, split):
    """The reader of static pages knows nothing of designs, and is tested against Chromium."""
    pages_at(sim, path, split)
    for id in range(16):
        markup = sim.page(id, "html")
        for view in ("axtree", "compact"):
            assert sim.page(id, view) == observe(markup, view)


@pytest.mark.parametrize(
    ("path", "forms"),
    [
        ("/", ["navigation 'Site'", "DisclosureTriangle 'Site'", r"\A(?!.*navigation)"]),
        ("/", ["link 'New order'", "button '(Start an order|Order <|New order)", "Start an order"]),
        ("/", ["banner.*main", "main.*banner", "Home.*Help", "Help.*Home"]),
        ("/", ["'Bay'.*'Note'", "'Note'.*'Bay'", "'Bay:'\n\t+StaticText 'North'"]),
        ("/", ["We keep crates", "Crates kept here"]),
        (
            "/crate/1",
            ["rowheader", r"\A(?!.*rowheader)", "listitem '',?\n[^\n]*heading", "article"],
        ),
        (
            "/order",
            ["combobox 'Bay'", "radio 'North', checked='true'", "DisclosureTriangle 'Speed'"],
        ),
        ("/order", ["name='who'.*name='wrap'", "name='wrap'.*name='who'"]),
    ],
)
def test_training_meets_each_form(sim, path, forms):
    pages = pages_at(sim, path)
    pages = [
        page + sim.page(id).replace('"', "'") * ("name=" in forms[0])
        for id, page in enumerate(pages)
    ]
    assert [f for f in forms if not any(re.search(f, page, re.DOTALL) for page in pages)] == []


def test_what_carries_meaning_is_in_every_design(sim):
    for page in pages_at(sim, "/"):
        assert "region 'Closed on Sundays'" in page
        assert re.search(r"contentinfo ''\n.*link 'Privacy'\n.*link 'Terms'", page)
        assert "'Help'" in page or "expanded=False" in page
    assert all(re.search("Depot'\n.*Crates'\n.*This one'", p) for p in pages_at(sim, "/crate/1"))
    assert all(page.count("textbox 'Full name'") <= 1 for page in pages_at(sim, "/order"))
    assert not any("combobox 'Full name'" in page for page in pages_at(sim, "/order"))


@pytest.mark.parametrize("split", ["test", "unseen"])
def test_held_out_splits_have_wordings_and_layouts_of_their_own(sim, split):
    training = [page for path in ("/", "/order") for page in pages_at(sim, path)]
    held_out = [page for path in ("/", "/order") for page in pages_at(sim, path, split)]
    for own in ("A home for crates", "What's needed?", "Book it", "Heft"):
        assert any(own in page for page in held_out) and not any(own in page for page in training)
    assert {IDS.sub("", p) for p in training}.isdisjoint(IDS.sub("", p) for p in held_out)


@pytest.mark.parametrize("split", ["train", "test"])
def test_the_expert_solves_every_design_and_does_what_it_does_on_plain_pages(sim, depot, split):
    plain = Simulator(depot, SIZE, threads=1, variety=False)
    starts = [each.reset(range(SIZE), split=split) for each in (sim, plain)]
    assert [goal.split('"')[-1] for goal in starts[0].goals] == [
        goal.split('"')[-1] for goal in starts[1].goals
    ]
    (designed, _), (usual, _) = finish(sim, starts[0]), finish(plain, starts[1])
    assert designed.success.all() and usual.success.all()
    assert (designed.steps >= usual.steps).all() and (designed.steps > usual.steps).any()


def test_opening_a_fold_does_not_use_up_the_tasks_steps(sim):
    step = sim.reset(range(SIZE), task="weigh")
    is_folded = np.array(["DisclosureTriangle 'Site'" in page for page in step.observations])
    step = sim.step(["click('Site')" if each else "noop()" for each in is_folded])
    for _ in range(3):
        step = sim.step(["noop()"] * SIZE) if not step.done.all() else step
    assert is_folded.any() and step.steps.tolist() == (2 + is_folded).tolist()


def test_a_goal_quotes_the_label_as_the_page_has_it(sim):
    step = sim.reset(range(SIZE), task="order")
    labels = [goal.split('"')[1] for goal in step.goals]
    assert set(labels) == {"New order", "Start an order", "Order <crates> & more"}
    shown = np.array(["expanded=False" not in page for page in step.observations])
    after = sim.step([f"click({label!r})" for label in labels])
    assert [url.endswith("/order") for url in after.urls] == shown.tolist()


def test_a_goal_that_names_a_page_keeps_its_title(make_pack):
    files = {
        "site.yaml": "format: 2\nvariety: true\nhosts: [site.example]\nroutes: {/: home.html}\n",
        "pages/home.html": "<title>Profile | Site</title><a href='/?a'>Profile</a>",
        "tasks.yaml": "go:\n  goal: Open the \"Profile\" page.\n  success: url != '/'",
    }
    step = Simulator(make_pack(files), 16).reset(range(16))
    assert set(step.goals) == {'Open the "Profile" page.'}
    assert all(page.endswith(" 'Profile'") for page in step.observations)


def test_selecting_in_radios_says_what_to_do(sim):
    has_radios = ["group 'Bay'" in page for page in pages_at(sim, "/order")]
    id = has_radios.index(True)
    group = id_of(sim.page(id, "axtree"), "group 'Bay'")
    assert "the choice in it" in sim.step([f"select_option('{group}', 'East')"], [id]).errors[0]


def test_offered_selectors_and_descriptions_follow_the_design(sim):
    pages = pages_at(sim, "/order")
    for id in range(12):
        for action in sim.available_actions(id):
            assert f"[{action.element}] {action.description}".replace('"', "'") in pages[id]
        link = sim.available_actions(id)[0]
        sim.fork(id, [SIZE - 1])
        replies = [f"click({link.selector!r})", f"click('{link.element}')"]
        first, second = sim.step(replies, [id, SIZE - 1]).observations
        assert first == second


def test_an_update_in_place_numbers_new_elements_from_the_last(sim):
    pages = pages_at(sim, "/")
    assert len({id_of(page, "main") for page in pages}) > 30
    counts = [len(re.findall("<[a-z]", sim.page(id))) for id in range(SIZE)]
    after = sim.step(["click('button.tell')"] * SIZE).observations
    for before, page, count in zip(pages, after, counts, strict=True):
        assert f"[{count}] paragraph ''\n\t\t\tStaticText 'That is all.'" in page
        assert id_of(page, "main") == id_of(before, "main")


def test_a_frames_ids_move_as_its_pages_do(sim):
    for page, framed in zip(pages_at(sim, "/"), pages_at(sim, "/framed"), strict=True):
        assert f"[a{id_of(page, 'main')}] main" in framed


def test_without_variety_the_pages_are_those_of_a_pack_with_no_designs(depot, make_pack):
    files = {str(f.relative_to(depot)): f.read_text() for f in depot.rglob("*") if f.is_file()}
    files["site.yaml"] = files["site.yaml"].replace("variety: true\n", "")
    folder = make_pack(files, "depot")
    sims = Simulator(depot, 8, variety=False), Simulator(folder, 8)
    steps = [each.reset(range(8)) for each in sims]
    while not steps[0].done.all():
        assert steps[0].observations == steps[1].observations and steps[0].goals == steps[1].goals
        assert sims[0].page(0) == sims[1].page(0)
        steps = [each.step(each.expert()) for each in sims]

    asked = Simulator(folder, 8, variety=True)
    start = asked.reset(range(8))
    assert start.observations == Simulator(depot, 8).reset(range(8)).observations
    assert sims[1].restore(asked.snapshot()).observations == start.observations
    assert pickle.loads(pickle.dumps(asked)).look().observations == start.observations


def test_a_restored_episode_keeps_its_own_pages(sim, depot):
    plain = Simulator(depot, 1, variety=False)
    page = plain.reset([3]).observations[0]
    assert sim.restore(plain.snapshot(), [0]).observations[0] == page
    assert sim.reset([3], ids=[0]).observations[0] != page


@pytest.mark.parametrize(
    ("file", "text", "problem"),
    [
        ("wordings.yaml", "\nHom: [Start]", "wordings.yaml:2: no link.*'Hom'; did you mean 'Home'"),
        ("wordings.yaml", "Home: [a, b, c, d, e, f, g, h]", "wordings.yaml:1: "),
        ("pages/home.html", "<p s-design='a'>A</p><p s-design='b'>B</p>", "nothing to choose"),
    ],
)
def test_an_authors_mistake_is_named(make_pack, file, text, problem):
    site = "format: 2\nvariety: true\nhosts: [site.example]\nroutes: {/: home.html}\n"
    with pytest.raises(PackError, match=problem):
        Simulator(make_pack({"site.yaml": site, "pages/home.html": "<h1>Home</h1>", file: text}), 1)


@pytest.mark.parametrize("options", [{"variety": 1}, {"clutter": 1.5}, {"glitches": float("nan")}])
def test_a_bad_option_is_refused(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        Simulator("login", 1, **options)
