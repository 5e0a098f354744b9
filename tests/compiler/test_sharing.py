"""A function's result is shared only between calls that must agree. test_queries has the tables."""

import json

import pytest

import simdom


@pytest.mark.parametrize("varying", ["url_with(n=1)", "url", "word", "str(noise(1))"])
def test_a_function_is_not_shared_across_what_it_reads(make_pack, varying):
    site = {
        "format": 1,
        "hosts": ["site.example"],
        "session": {"word": "text"},
        "routes": {"/{given:text}": {"page": "home.html", "do": "word = given"}},
        "functions": f"def shown() -> text:\n    return ' '.join([{varying} for _ in range(2)])",
    }
    pack = make_pack({"site.yaml": json.dumps(site), "pages/home.html": "<p>{{ shown() }}"})
    sim = simdom.Simulator(pack, 2)
    sim.reset([0, 1])
    first, second = sim.step(["goto('/a')", "goto('/b')"]).observations
    assert first != second
