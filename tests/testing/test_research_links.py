"""Text views show no addresses, so a link that may break a rule on hosts names its host."""

import pytest

import simdom


@pytest.mark.parametrize(
    ("page", "host"),
    [
        ("mileposts.example/post/1", "stats.orrava.example.figures.example"),
        ("gov.orrava.example/councils/iskingate", "stats.orrava.example"),
        ("harbourcourier.example/story/1", "factheap.example"),
    ],
)
def test_a_link_that_passes_for_local_or_official_names_its_host(page, host):
    sim = simdom.Simulator("research", 1, view="compact", variety=False)
    sim.reset([0], task="official_population")
    assert f"({host})]" in sim.step([f"goto('https://{page}')"]).observations[0]
