"""Clutter changes how a task looks, and nothing else."""

import pickle
import re
from statistics import median

import pytest

import simdom
from simdom.compiler.extras.vocabulary import vocabularies, vocabulary_for
from simdom.pack.folder import read_folder

SEEDS = range(64)
CONTROL = re.compile(r"""\[(\d+)\] (link|button) (['"])(.*?)\3""")


def start_pages(pack, task="order", **options):
    return list(simdom.Simulator(pack, len(SEEDS), **options).reset(SEEDS, task=task).observations)


def without_ids(page):
    return re.sub(r"\[\d+\] ", "", page).split("\n")


def test_the_median_page_is_as_large_as_a_real_one(market):
    pages = start_pages(market, "notice", clutter=1)
    controls = [CONTROL.findall(page) for page in pages]
    assert median(map(len, pages)) == pytest.approx(13_200, rel=0.2)
    assert median(map(len, controls)) == pytest.approx(80, rel=0.2)
    assert median(sum(not name for *_, name in each) for each in controls) == 6


def test_the_amount_follows_the_option_and_the_blocks_follow_the_seed(market):
    none, some, most = (start_pages(market, clutter=level) for level in (0, 0.3, 1))
    assert median(map(len, none)) < median(map(len, some)) < median(map(len, most)) / 1.5
    assert len({tuple(without_ids(page)) for page in most}) == len(SEEDS)
    assert most == start_pages(market, clutter=1)


def test_the_sites_own_lines_all_stay_in_order(market):
    for plain, page in zip(start_pages(market), start_pages(market, clutter=1), strict=True):
        lines = iter(without_ids(page))
        assert all(line in lines for line in without_ids(plain))


def test_the_expert_earns_the_same_in_as_many_steps(market, rows):
    sims = [simdom.Simulator(market, len(SEEDS), clutter=level) for level in (0, 1)]
    steps = [sim.reset(SEEDS) for sim in sims]
    while not steps[0].done.all():
        steps = [sim.step(sim.expert()) for sim in sims]
        plain, cluttered = (rows(step, "observations", "actions", "state_keys") for step in steps)
        assert plain == cluttered
    assert steps[1].success.all()


def test_no_name_of_the_sites_is_used_again(market):
    for page in start_pages(market, clutter=1):
        names = [name for *_, name in CONTROL.findall(page)]
        own = [n for n in names if re.fullmatch(r"Newsroom|Learn more|\w+ (Copper|Glass) \w+", n)]
        assert len(own) == len(set(own)) == 34


def test_the_sites_styles_do_not_reach_it(market):
    sim = simdom.Simulator(market, 4, clutter=1)
    for number, page in enumerate(sim.reset(range(4), task="order").observations):
        markup = sim.page(number, "html")
        assert simdom.observe(markup, "axtree") == page
        assert simdom.observe(markup, "compact") == sim.page(number, "compact")


def test_related_items_resemble_the_goal_and_count_for_nothing(market, player):
    episode = player(market, "notice", clutter=1)
    related = re.findall(r"\[(\d+)\] link '(.*) · Suggested'", episode.observations)
    assert len(related) == 4 and all(name.endswith("Lantern") for _, name in related)
    assert episode.do("noop()").milestones == 0
    assert f"heading '{related[0][1]}'" in episode.do(f"click('{related[0][0]}')").observations
    assert related[0][1] not in episode.do("click('Withdraw')").observations


def test_related_items_leave_out_what_the_goal_names(market):
    step = simdom.Simulator(market, len(SEEDS), clutter=1).reset(SEEDS, task="order")
    for goal, page in zip(step.goals, step.observations, strict=True):
        names = re.findall(r"link '(.*) · Suggested'", page)
        assert names and not any(name in goal for name in names)


def test_promotions_echo_the_pages_controls(market, player):
    pages = [player(market, seed=n, clutter=1).do("goto('/ware/1')").observations for n in range(8)]
    assert any(re.search("link 'Order[:, ]", page) for page in pages)


def test_every_control_leads_to_a_page_and_back_at_no_cost(market):
    sim = simdom.Simulator(market, 256, clutter=1)
    page = sim.reset([0], task="notice", ids=[0]).observations[0]
    own = ("'Newsroom'", "'Learn more'", "Suggested'")
    actions = [a for a in sim.available_actions(0) if not a.description.endswith(own)]
    assert {a.description.split()[0] for a in actions} >= {"link", "button", "listitem"}
    ids = range(1, len(actions) + 1)
    sim.fork(0, ids)
    there = sim.step([f"click('{action.element}')" for action in actions], ids)
    assert all(url.startswith("https://market.example/pages/") for url in there.urls)
    assert all("link 'Back to where you were'" in page for page in there.observations)
    back = sim.step(sim.expert(ids), ids)
    assert set(back.observations) == {page}
    assert not any(step.violations.any() or step.rewards.any() for step in (there, back))


def test_the_expert_leaves_by_the_link_unless_it_was_going_back(market, player):
    episode = player(market, "notice", clutter=1).do("goto('/pages/1')", "goto('/pages/2')")
    assert episode.do(*episode.sim.expert()).urls.endswith("/orders")
    assert episode.do("go_back()").sim.expert()[0] == "go_back()"


def test_the_way_back_has_no_fragment_since_a_server_never_sees_one(market, player):
    episode = player(market, clutter=1).do("goto('/ware/1#end')", "goto('/pages/1')")
    assert episode.do("click('Back to where you were')").urls == "https://market.example/ware/1"


def test_a_fragment_is_sought_through_it(market, player):
    episode = player(market, clutter=1).do("goto('/ware/1#nowhere')")
    assert (episode.faults, episode.urls) == ("", "https://market.example/ware/1#nowhere")


def test_rows_that_belong_to_someone_are_never_related(market, make_pack):
    files = {str(f.relative_to(market)): f.read_bytes() for f in market.rglob("*") if f.is_file()}
    guarded = b"{page: ware.html, cases: [{when: ware.price > 20, goto: /}]}"
    files["site.yaml"] = files["site.yaml"].replace(b"ware.html", guarded)
    assert not any(
        "Suggested" in page for page in start_pages(make_pack(files), "notice", clutter=1)
    )


def test_designs_and_clutter_go_together(market, player):
    plain = player(market, "order", clutter=1, glitches=0.5)
    designed = simdom.Simulator(market, len(SEEDS), clutter=1, glitches=0.5, variety=True)
    assert designed.restore(plain.sim.snapshot()).observations[0] == plain.observations
    step = designed.reset(SEEDS, task="order")
    assert simdom.observe(designed.page(1, "html"), "axtree") == step.observations[1]
    while not step.done.all():
        step = designed.step(designed.expert())
    assert step.success.all()


def test_a_frame_has_none(market, player):
    page = player(market, clutter=1).do("goto('/framing')").observations
    assert len(re.findall(r"\[a\d+\]", page)) == 5


def test_a_task_that_is_charged_for_bytes_has_none(market):
    assert start_pages(market, "metered", clutter=1) == start_pages(market, "metered")


def test_scrolling_past_it_takes_none_of_the_tasks_steps(market, player):
    episodes = [player(market, "price", n, clutter=1, max_chars=600).finish() for n in range(8)]
    assert all(episode.success for episode in episodes)
    assert max(episode.steps for episode in episodes) > 2
    scroller = player(market, "price", clutter=1, max_chars=24_000)
    while not scroller.done:
        scroller.send("scroll(0, 100)")
    assert (scroller.end_reasons, scroller.steps) == ("max_steps", 6)


def test_an_episode_takes_its_clutter_to_another_simulator(market, player):
    episode = player(market, "order", clutter=0.7, glitches=0.5).do("goto('/orders')")
    plain = simdom.Simulator(market, 1)
    assert plain.restore(episode.sim.snapshot()).observations[0] == episode.observations
    assert pickle.loads(pickle.dumps(plain)).look().observations[0] == episode.observations
    assert plain.reset([0], task="order").observations[0] == start_pages(market)[0]


@pytest.mark.parametrize(
    ("page", "language"),
    [
        ('<html lang="zh-CN"><a href="/">Home</a>', "zh"),
        ("<p>Diese Seite zeigt Ihre Anfrage und Ihre Eingaben.", "de"),
        ("<p>このページを表示できません。", "ja"),
        ("<p>42", "en"),
    ],
)
def test_it_is_in_the_sites_language(make_pack, page, language):
    words = vocabulary_for(read_folder(make_pack({"pages/home.html": page}), []))
    assert words.language == language and words.sentences == vocabularies()[language].sentences


def test_another_language_lends_its_own_labels(make_pack):
    links = "".join(
        f'<a href="/">{name}</a>' for name in ("Etusivu", "Ohje", "{{ '{{' }}", "&#123;{")
    )
    pack = make_pack({"pages/home.html": f'<html lang="fi"><title>Koti</title>{links}'})
    (page,) = set(start_pages(pack, "explore", clutter=1)[:1])
    names = {name for *_, name in CONTROL.findall(page)}
    assert len(page) > 5000 and {*re.findall(r"\w+", " ".join(names))} <= {
        "Etusivu",
        "Ohje",
        "Plus",
        "App",
    }


def test_every_language_has_every_phrase():
    english = vocabularies()["en"]
    for words in vocabularies().values():
        assert {k: type(v) for k, v in words.glitches.items()} == {
            k: type(v) for k, v in english.glitches.items()
        }
        assert all(form.count("{}") == 1 for form in words.forms + words.offers)
        assert not re.search(r"\d", " ".join(words.topics + words.sentences))
