from pathlib import Path

import pytest

import simdom
from simdom.testing import check

FIXTURES = sorted(path.parent for path in (Path(__file__).parents[1] / "packs").glob("*/site.yaml"))
# Some of widgets' fields are labelled only by the text beside them, as on real pages.
WARNINGS = {"login": ["own_order"], "widgets": ["unnamed_control"] * 3}


@pytest.mark.parametrize("pack", [*simdom.packs(), *FIXTURES], ids=lambda pack: Path(pack).name)
def test_a_pack_passes_its_check(pack):
    report = check(pack, seeds=8)
    assert [finding.kind for finding in report.findings] == WARNINGS.get(pack, []), "\n".join(
        map(str, report.findings)
    )
    assert all(row.instances and row.expert_steps for row in report.templates)


@pytest.mark.parametrize("pack", [pack for pack in simdom.packs() if pack != "login"])
def test_about_one_draw_in_ten_is_infeasible(pack):
    sim = simdom.Simulator(pack, 1024)
    step = sim.reset(range(1024))
    while not step.done.all():
        step = sim.step(sim.expert())
    claims = list(step.end_reasons).count("infeasible")
    assert step.success.all() and 0.07 < claims / 1024 < 0.13
