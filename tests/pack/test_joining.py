import ast

import pytest

import simdom
from simdom.pack.built import from_bytes
from simdom.pack.composition.scopes import Scopes
from simdom.pack.model import JoinedSite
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
    both, alone = (
        simdom.Simulator(pack, 1, variety=False)
        for pack in (make_pack({"site.yaml": site}), "shop")
    )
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
    ("file", "written", "meant"),
    [
        ("sites/s/a", "t.insert(user=user, d=r.user)", "s__t.insert(user=s__user, d=r.user)"),
        ("sites/s/a", "f(user=user) == date(date)", "s__f(s__user=s__user) == date(s__date)"),
        ("sites/s/a", "'user' + f'user {user.name:%d}'", "'user' + f'user {s__user.name:%d}'"),
        ("sites/s/a", "[user for user in inner.t]", "[s__user for s__user in s__inner__t]"),
        ("sites/s/sites/inner/a", "t and at('a.html')", "s__inner__t and at('s/inner/a.html')"),
        ("a", "s.user = s.f(user=user, n=s.other)", "s__user = s__f(s__user=user, n=s.other)"),
    ],
)
def test_a_name_is_looked_up_in_the_scope_of_its_file(file, written, meant):
    sites = {
        "s": JoinedSite(hosts=[], values=["user", "date", "t"], functions=["f"]),
        "s.inner": JoinedSite(hosts=[], values=["t"], functions=[]),
    }
    Scopes(sites).resolve(tree := ast.parse(written), file)
    assert ast.unparse(tree) == meant


def test_a_joined_pack_keeps_its_text_and_its_scopes_when_built(make_pack, player, cli, tmp_path):
    assert cli("build", joined(make_pack), "-o", tmp_path / "both.simdom").status == 0
    (code, _) = from_bytes((tmp_path / "both.simdom").read_bytes()).site.functions
    assert code.text.startswith("def signed(text: text, user: text")
    assert player(tmp_path / "both.simdom", task="copy").finish().success


def test_a_site_may_join_others_in_turn(make_pack, player):
    inner = joined(make_pack, tasks="")
    files = {f"sites/desk/{f.relative_to(inner)}": f.read_text() for f in inner.rglob("*.*")}
    site = "format: 2\nhosts: [outer.example]\nsites: [desk]\nroutes: {/: home.html}"
    episode = player(make_pack(files | {"site.yaml": site}))
    assert (
        "On the board by board" in episode.do("goto('https://board.example/note/1')").observations
    )


def test_a_joined_pack_that_release_0_1_built_still_plays(root, player):
    built = root / "tests/fixtures/joined-0.1.built"
    assert player(built, task="copy").finish().success
    assert "Asked: me" in player(built).do("goto('https://diary.example/?user=me')").observations
