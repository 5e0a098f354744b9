import pytest

import simdom
from simdom.pack.composition.renaming import Renamer
from simdom.testing import check

NOTES = """
    format: 1
    hosts: [{host}]
    tables:
      notes: {{columns: {{text: text, user: text}}, rows: [{{text: {first}, user: ''}}]}}
    session: {{user: text = "{user}", pen: text = "{user}"}}
    functions: |
      def signed(text: text, user: text = "") -> text:
          return f"{{text}} by {{user or 'nobody'}}"
    routes:
      /: {{page: home.html, query: {{user: text}}}}
      /note/{{note}}: note.html
"""
SITE = {
    "pages/home.html": """<title>Notes</title><p>Asked: {{ user }}</p>
        <a s-for="n in notes" href="/note/{{ n.id }}">Note {{ n.id }}</a>
        <form method="post"><input name="text" aria-label="Text"><button>Save</button></form>""",
    "pages/note.html": "<title>Note</title><p>{{ signed(note.text, user=user) }}</p>",
    "transitions.yaml": "- {submit: form, do: 'notes.insert(text=form.text, user=user)'}",
    "experts.yaml": """
        save: [{form: form, values: {text: words}, when: at('home.html')}]
        sign: [{form: form, values: {text: pen}}]
    """,
}
TASK = """
    copy:
      draw: {code: "randint(1000, 9999)"}
      setup: diary.notes[1].text = str(code)
      goal: Copy the diary's first note to the board.
      start: https://diary.example/
      success: "[n.text for n in board.notes.added] == [str(code)]"
      may_change: [board.notes.added]
      expert:
        - {click: a, when: 'host == "diary.example" and not seen(diary.notes[1].text)'}
        - {use: board.save, with: {words: str(code)}}
        - {goto: "https://board.example/"}
"""


def joined(make_pack, sites="[diary, board]", board_host="board.example", tasks=TASK):
    hosts = "[desk.example, annex.example]"
    files = {"site.yaml": f"format: 1\nhosts: {hosts}\nsites: {sites}\nroutes: {{/: home.html}}"}
    for name, host in (("diary", "diary.example"), ("board", board_host)):
        files |= {f"sites/{name}/{file}": text for file, text in SITE.items()}
        files[f"sites/{name}/site.yaml"] = NOTES.format(
            host=host, first=f"On the {name}", user=name
        )
    return make_pack(files | {"tasks.yaml": tasks})


def test_a_task_crosses_two_packs_that_use_the_same_names(make_pack, player):
    episode = player(joined(make_pack), task="copy").finish()
    assert (episode.success, episode.total, episode.urls) == (True, 1.0, "https://board.example/")
    assert "Note 2" in episode.observations


def test_each_site_keeps_its_own_data_variables_and_queries(make_pack, player):
    episode = player(joined(make_pack))
    for name in ("diary", "board"):
        episode.do(f"goto('https://{name}.example/note/1')")
        assert f"On the {name} by {name}" in episode.observations
    assert "Asked: me" in episode.do("goto('https://diary.example/?user=me')").observations
    assert "Not found" in episode.do("goto('https://desk.example/note/1')").observations


def test_its_own_routes_serve_each_of_its_own_hosts(make_pack, player):
    episode = player(joined(make_pack))
    home = episode.do("goto('https://desk.example/')").observations
    assert episode.do("goto('https://annex.example/')").observations == home


@pytest.mark.parametrize(
    ("rule", "written"),
    [("{use: board.sign}", "board"), ("{use: board.sign, with: {pen: \"'mine'\"}}", "mine")],
    ids=["as it is", "with an argument that shadows a variable"],
)
def test_a_sites_rule_passes_by_the_same_form_on_another_site(make_pack, player, rule, written):
    task = f"""
        sign:
          goal: Sign the board.
          start: https://diary.example/
          success: "[n.text for n in board.notes.added] == ['{written}']"
          may_change: [board.notes.added]
          expert: [{rule}, {{goto: "https://board.example/"}}]
    """
    assert player(joined(make_pack, tasks=task), task="sign").finish().success


def test_the_check_asks_for_no_visit_to_a_joined_site_or_to_each_host(make_pack):
    assert check(joined(make_pack, tasks=""), seeds=1).findings == []


def test_a_shipped_pack_shows_the_same_pages_when_joined(make_pack):
    site = "format: 2\nhosts: [desk.example]\nsites: [shop, login]\nroutes: {/: home.html}"
    both, alone = (simdom.Simulator(pack, 1) for pack in (make_pack({"site.yaml": site}), "shop"))
    walk = ["goto('https://shop.example/search?q=kettle')", "goto('/product/7')", "goto('/cart')"]
    for sim, state in ((both, "shop.full_cart"), (alone, "full_cart")):
        sim.reset([3], task="explore", state=state)
    for reply in walk:
        one, other = (sim.step([reply]).observations[0] for sim in (both, alone))
        assert one.split("contentinfo")[0] == other.split("contentinfo")[0]
    assert "Log in" in both.step(["goto('https://forum.example/login')"]).observations[0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sites": "[diary, bord]"}, "site.yaml:3: there is no site 'bord'; did you mean 'board'"),
        ({"sites": "[diary, ../board]"}, "there is no site '../board'"),
        ({"board_host": "diary.example"}, "two of the sites are on diary.example"),
    ],
)
def test_mistakes_are_named(make_pack, changes, message):
    with pytest.raises(simdom.PackError, match=message):
        simdom.Simulator(joined(make_pack, **changes), 1)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("t.insert(user=user, d=row.user)", "t.insert(user=U, d=row.user)"),
        ("f(user=user) == date(user)", "F(U=U) == date(U)"),
        (
            "'user' + f'user {user.name[:d]:%d} {{user}}'",
            "'user' + f'user {U.name[:D]:%d} {{user}}'",
        ),
        ("user = [user for user in s.t]  # user", "U = [U for U in T]  # user"),
    ],
)
def test_renaming_touches_only_names(before, after):
    names = {"user": "U", "d": "D", "date": "X", "s.t": "T"}
    assert Renamer(names, {"f": "F"}).code(before) == after
