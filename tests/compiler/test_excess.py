import pytest

from simdom import Simulator

LOOPING = "format: 1\nhosts: [site.example]\nroutes:\n  /: {goto: /}\n  /home: home.html"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"site.yaml": LOOPING}, "^site.yaml:4: too many redirects"),
        ({"pages/home.html": "{{ " + "-" * 20_000 + "1 }}"}, "^pages/home.html:1: .*too deep"),
    ],
    ids=["redirects", "signs"],
)
def test_a_refusal_names_the_place_and_the_cause(make_pack, files, message):
    with pytest.raises(ValueError, match=message):
        Simulator(make_pack(files), 1).reset([0])
