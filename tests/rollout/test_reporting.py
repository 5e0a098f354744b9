from itertools import combinations

import lxml.html
import numpy as np
import pytest

from simdom import rollout
from simdom.rollout import Controls
from simdom.rollout.reports import figures
from simdom.rollout.stores.opening import open_store

RIGHT = ["fill('11', 'test_user')", "fill('13', '123456')", "click('14')"]
WINS = [[1, 1, 1, 1], [0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 1, 0], [1, 1, 1, 1]]


def uneven(turns):
    return [RIGHT[t.step] if WINS[t.episode // 4][t.episode % 4] else "stop [Done]" for t in turns]


def test_the_interval_is_wilsons():
    """The worked examples of Newcombe (1998)."""
    assert figures.wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert figures.wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_figures_of_groups(db):
    rollout.run("login", uneven, 20, db, group=4)
    with open_store(db) as store:
        found = figures.figures(figures.load(store), 4)
    for k in (1, 2, 4):
        counted = np.mean([any(tries) for group in WINS for tries in combinations(group, k)])
        assert found.pass_at[k] == pytest.approx(counted)
    assert (found.summary["success"], found.mixed, found.false_claims) == (0.55, 0.4, 0.45)
    assert found.interval[0] < figures.wilson(0.55, 20)[0]


def test_a_report_says_what_changed(db, tmp_path, cli):
    rollout.run("login", uneven, 20, tmp_path / "old.db", group=4)
    rollout.run("login", "expert", 16, db, group=4)
    assert cli("report", db, "--against", tmp_path / "old.db").status == 0
    page = lxml.html.parse(db.with_suffix(".html")).getroot()
    assert "The choices changed in 9. 9 now succeed, and 0 now fail." in page.text_content()
    rows = [[cell.text for cell in row] for row in page.iter("tr")]
    choices = "send_msg_to_user('Done')", RIGHT[0]
    assert ["4", "login/log_in", "1", *choices, "failure", "success"] in rows


def test_a_run_with_nothing_finished_has_a_report(db, tmp_path):
    brake = rollout.Brake()
    brake.pull()
    rollout.run("login", "expert", 3, db, controls=Controls(brake=brake))
    rollout.report(db, tmp_path / "out.html", against=db)
    assert "0 of 3 episodes finished" in (tmp_path / "out.html").read_text()
