"""The parameters of the rules in experts.yaml."""

import pytest

import simdom

FILES = {
    "site.yaml": "format: 2\nhosts: [a.example]\nsession: {got: int}\nroutes: {/: home.html}",
    "pages/home.html": '<title>Home</title><button s-for="n in range(5)">{{ n }}</button>',
    "transitions.yaml": "- {click: button, do: got = n}",
}
TASK = """
    press:
      draw: {wanted: "randint(1, 4)", word: "'four'"}
      goal: Press {{ wanted }}.
      success: got == wanted
      expert: [%s]
"""


def pack_of(make_pack, takes, where, rule):
    experts = f"push:\n  takes: {takes}\n  rules:\n    - click: button\n      where: {where}\n"
    return make_pack(FILES | {"experts.yaml": experts, "tasks.yaml": TASK % rule})


@pytest.mark.parametrize(
    ("takes", "where", "rule"),
    [
        ("{number: int}", "n == number", "{use: push, with: {number: wanted}}"),
        ("{wanted: int}", "n == wanted and seen('button', wanted > 0)", "{use: push}"),
    ],
    ids=["given", "from the task"],
)
def test_a_parameter_reaches_the_rules(make_pack, player, takes, where, rule):
    assert player(pack_of(make_pack, takes, where, rule), task="press").finish().success


@pytest.mark.parametrize(
    ("takes", "rule", "message"),
    [
        ("{number: int}", "{use: push}", "tasks.yaml:6: push takes 'number', which is not given"),
        ("{wanted: int}", "{use: push, with: {wantd: 1}}", "take 'wantd'; did you mean 'wanted'"),
        ("{wanted: int}", "{use: push, with: {wanted: word}}", "int is needed here, not text"),
        ("{wanted: text}", "{use: push}", "push takes wanted as text, not int"),
        ("{wanted: itn}", "{use: push}", "experts.yaml:2: there is no type or table 'itn'"),
        ("{wanted: int = 1}", "{use: push}", "the parameter wanted has a default"),
        ("{}", "{use: push}", "experts.yaml:5: these rules do not take 'wanted'"),
    ],
)
def test_mistakes_are_named(make_pack, takes, rule, message):
    with pytest.raises(simdom.PackError, match=message):
        simdom.Simulator(pack_of(make_pack, takes, "n == wanted", rule), 1)
