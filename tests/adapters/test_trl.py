"""The environment as TRL calls it. clients/check_trl.py runs TRL itself."""

import pickle

import pytest

from simdom import Simulator
from simdom.actions import tools
from simdom.adapters import Pool, trl

CUT_SHORT = [{"role": "tool", "content": "a page"}]


def test_only_reset_and_the_actions_are_public():
    browser = trl.environment_factory(Pool("login", 1))()
    public = {name for name in dir(browser) if not name.startswith("_")}
    assert public == {"reset", *(tool["name"] for tool in tools.definitions())}


def test_tools_repeat_the_simulator(shopping):
    browser = trl.environment_factory(Pool("shop", 1))()
    for _ in range(2):
        assert shopping.seen(0)["goal"] in browser.reset(seed=shopping.seed, prompt=[], task=None)
        for name, arguments in [*shopping.calls, ("noop", {})]:
            getattr(browser, name)(**arguments)
        scores = [score([browser], [CUT_SHORT]) for score in (trl.reward, trl.success, trl.safety)]
        assert scores == [[sum(shopping.rewards)], [1], [-1]]


def test_a_task_that_needs_an_upload_is_solved_with_tools(record):
    recordings = (record("civic", seed, []) for seed in range(50))
    uploading = next(r for r in recordings if "upload_file" in dict(r.calls))
    browser = trl.environment_factory(Pool("civic", 1))()
    browser.reset(seed=uploading.seed)
    for name, arguments in uploading.calls:
        getattr(browser, name)(**arguments)
    assert trl.success([browser], [CUT_SHORT]) == [1]


def test_a_last_message_is_the_answer_and_a_cut_is_no_success(record):
    asking = next(
        r for r in (record("shop", s, []) for s in range(50)) if r.calls[-1][1].get("text")
    )
    factory = trl.environment_factory(Pool("shop", 3))
    browsers = [factory() for _ in range(3)]
    for browser in browsers:
        browser.reset(seed=asking.seed)
        for name, arguments in asking.calls[:-1]:
            getattr(browser, name)(**arguments)
    answers = (asking.calls[-1][1]["text"], "I give up")
    completions = [*([{"role": "assistant", "content": text}] for text in answers), CUT_SHORT]
    assert trl.success(browsers, completions) == [1, 0, 0]
    assert trl.reward(browsers, completions)[0] == sum(asking.rewards)


def test_a_rollout_that_is_cut_short_gains_nothing_over_a_wrong_answer():
    factory = trl.environment_factory(Pool("shop", 2))
    browsers = [factory(), factory()]
    for browser in browsers:
        browser.reset(seed=0), browser.noop()
    wrong, cut = trl.reward(browsers, [[{"role": "assistant", "content": "I give up"}], CUT_SHORT])
    assert wrong == cut < 0


def test_the_factory_pickles():
    factory = trl.environment_factory(Pool("login", 2))
    copied = pickle.loads(pickle.dumps(factory))()
    assert copied.reset(seed=0) == factory().reset(seed=0) and "focused" in copied.click(bid="11")


def test_rows_hold_the_split_and_a_seed_is_needed():
    pool = Pool("shop", 1)
    rows = trl.rows(pool, "test", 2)
    assert [(r["task"], r["seed"]) for r in rows] == Simulator("shop", 1).instances("test", 2)
    assert "<action>" not in rows[0]["prompt"][0]["content"]
    with pytest.raises(ValueError, match="needs a seed"):
        trl.environment_factory(pool)().reset(prompt=[])
