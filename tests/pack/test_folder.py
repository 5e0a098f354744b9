import codecs
import os

import pytest

from simdom.pack.folder import read_folder
from simdom.pack.pages import elements
from simdom.pack.trees.tree import Code


def test_code_keeps_its_spelling_and_its_line(read_pack):
    tasks = """\
        buy:
          draw: {flag: true, price: 0.10, pair: [a, b], both: {a, b}, nothing: null}
          setup: |
            x = 1
          goal: no
          success: x == 1  # a real comment
          may_change: [p.stock for p in wanted]
        """
    pack, problems = read_pack({"tasks.yaml": tasks})
    task = pack.tasks["buy"]
    assert problems == []
    assert [code.text for code in task.draw.values()] == [
        "True",
        "0.10",
        "[a, b]",
        "{a, b}",
        "None",
    ]
    assert task.name == Code("buy", "tasks.yaml", 1)
    assert task.setup == Code("x = 1\n", "tasks.yaml", 4)
    assert task.goal == [Code("no", "tasks.yaml", 5)]
    assert task.success.text == "x == 1"
    assert [code.text for code in task.may_change] == ["[p.stock for p in wanted]"]


def test_short_forms_are_spelt_out(read_pack):
    site = """\
        format: 1
        hosts: [Shop.Example, "https://bücher.example/"]
        tables:
          a: {columns: {x: int, y: int}, unique: [x, y]}
          b: {columns: {x: int, id: text}, unique: [[x], [id]]}
        routes:
          /: home.html
          //BÜCHER.example/out: {do: x = 1, goto: /}
        """
    experts = """\
        shared:
          - {form: form.add, values: {quantity: 2}, submit: true}
          - {use: other, with: {who: user}}
          - click: [name=quantity]
        """
    pack, problems = read_pack({"site.yaml": site, "experts/more.yml": experts})
    assert problems == []
    assert pack.site.hosts == ["shop.example", "xn--bcher-kva.example"]
    assert [len(key) for table in pack.site.tables.values() for key in table.unique] == [2, 1, 1]
    assert list(pack.site.tables["b"].columns) == ["id", "x"]
    home, out = pack.site.routes
    assert (home.page.text, home.cases) == ("home.html", [])
    assert out.pattern == Code("//xn--bcher-kva.example/out", "site.yaml", 8)
    assert out.cases[0].goto.text == "/"
    form, use, click = pack.experts["shared"].rules
    assert (form.verb, form.submit, form.values["quantity"].text) == ("form", None, "2")
    assert (use.subject.text, use.values["who"].text) == ("other", "user")
    assert click.subject.text == "[name=quantity]"


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
TASK_MISTAKES = [
    ("t:\n  goal: a\n  sucess: x", "3: there is no key 'sucess' here; did you mean 'success'?"),
    ("t:\n  goal: a\n  goal: b", "3: 'goal' is already given on line 2"),
    ("t:\n  success: x", "1: 'goal' is missing"),
    ("t:\n  goal: {{ name }}", "2: YAML takes brackets"),
    ("t:\n  goal: {{ name }} please", 'put text with {{ }} in quotes: "{{ a }} b"'),
    ("t:\n  goal: Cancel order #{{ o }}", "2: YAML takes '#{{ o }}' for a comment"),
    ("t:\n  goal:\n    - Do this: buy", "3: 'goal' is read as a mapping; put quotes"),
    ("t:\n  goal: Do this: buy", "put quotes round a value that holds ': '"),
    ("t:\n  goal: a\n  success: [x] == y", "starts with a bracket"),
    ("t:\n  goal: a\n  success: !x", "3: YAML takes '!x' for a tag"),
    ("t:\n  goal: a\n  draw: {n: randint(1, 5)}", "a comma inside { } ends a value"),
    ("t:\n  goal: a\n  milestones: [{reached: f(1, 5)}]", "a comma inside { } ends a value"),
    ("t:\n  goal: a\n  draw: {n: items[0]}", "put quotes round a value that holds brackets"),
    ("t:\n  goal: a\n  draw:\n    my-name: 1", "4: 'my-name' cannot be a name"),
    ("t:\n  goal: a\n  difficulty: hard", "3: 'difficulty' cannot be 'hard'; write a whole number"),
    ("t:\n  goal: a\n  difficulty: 9", "3: 'difficulty' cannot be '9'; write a value less than"),
    ("t:\n  goal: a\n  expert:\n    - click: #go", "4: YAML takes '#go' for a comment"),
    ("t:\n  goal: a\n  expert:\n    - click: form #go", "write 'form #go' in quotes"),
    ("t:\n  goal: a\n  expert:\n    - {click: #go}", 'write "#name" in quotes'),
    ("t:\n  goal: a\n  expert:\n    - {clik: a}", "4: there is no key 'clik' here; did you mean"),
    ("t:\n  goal: a\n  expert:\n    - {fill: a}", "4: fill has no 'value'"),
    ("t:\n  goal: a\n  expert:\n    - {click: a, hover: b}", "4: this has both"),
    ("t:\n  goal: a\n  expert:\n    - {click: a, value: b}", "4: 'value' does not go with"),
    ('t:\n  goal: "\\ud800"', "2: text cannot hold '\\ud800'"),
    ('t:\n  goal: "open\n  success: x\n', "2: this is not YAML"),
    ("t:\n\tgoal: a", "use spaces, not tabs"),
    ("t:\n  goal:\xa0a\n  success: x", "no-break"),
    ("```yaml\nt: {goal: a}\n```", "remove the Markdown fence"),
    ("t: {goal: a}\n---\nu: {goal: b}", "3: a second YAML document"),
    ("- goal: a", "1: this file cannot be a list"),
    ("explore: {goal: a}", "1: a task cannot be called 'explore'"),
    ("t: " + "[" * 5000, "nested more than 64 deep"),
    ("t: &t [*t]", "the alias *t stands for nothing"),
    (BOMB, "aliases repeat more than"),
    ("t:\n  goal: caf\xe9".encode("cp1252"), "2: the byte 0xe9 is not UTF-8 text"),
]


@pytest.mark.parametrize(("text", "message"), TASK_MISTAKES, ids=range(len(TASK_MISTAKES)))
def test_a_mistake_in_yaml_gives_one_clear_message(read_pack, text, message):
    pack, [problem] = read_pack({"tasks.yaml": text})
    assert pack and problem.startswith("tasks.yaml:") and message in problem


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{submit: form.ad}", "matches nothing written in any page; did you mean 'form.add'?"),
        ("{click: '#titel'}", "did you mean '#title'?"),
        ("{click: 'a >'}", "is not a valid CSS selector"),
        ("{submit: button}", "the <button> at pages/home.html:2 never has a submit event"),
        ("{input: h1}", "select an input, select or textarea"),
        ("{focus: h1}", "give it a tabindex"),
        ("{click: h1, page: hom.html}", "did you mean 'home.html'?"),
        ("{click: p, page: spare.html}", "no route shows spare.html"),
        ("{click: h1, keys: a}", "'keys' does not go with 'click'"),
        ("{click: h1, do: x, cases: [{}]}", "'do' stands beside 'cases'"),
        ("{click: h1, risk: high}", "write 'read', 'write' or 'irreversible'"),
        ("{do: x}", "this names no event"),
    ],
)
def test_a_broken_transition_alone_is_left_out(read_pack, entry, message):
    transitions = f"- {{click: button}}\n- {entry}"
    pack, [problem] = read_pack({"transitions.yaml": transitions, "pages/spare.html": "<p>a</p>"})
    assert problem.startswith("transitions.yaml:2:") and message in problem
    assert [transition.selector.text for transition in pack.transitions] == ["button"]


def test_a_transition_is_on_the_elements_written_in_its_page(read_pack):
    page = '<button>Own</button><template s-include="card.html"></template>'
    pack, problems = read_pack(
        {
            "site.yaml": "format: 1\nhosts: a.example\nroutes: {/: home.html, /b: b.html}",
            "pages/home.html": page,
            "pages/b.html": "<p>b</p>" + page,
            "pages/card.html": "<button>Card</button>",
            "transitions.yaml": "- {page: card.html, click: button}",
        }
    )
    [transition] = pack.transitions
    assert problems == [] and set(transition.elements) == {"home.html", "b.html"}
    for file, [index] in transition.elements.items():
        assert elements(pack.pages[file])[index].file == "card.html"


def test_one_run_reports_every_mistake_and_keeps_the_rest(read_pack):
    site = """\
        format: 1
        hosts: [shop.example/path]
        today: soon
        sesion: {user: int}
        rewards: {invalid_actoin: 0.5}
        tables:
          t: {file: data/none.csv, columns: {a: int}}
          u: {columns: {a: strng, class: int}}
        routes:
          /: home.html
          about: home.html
          /b: gone.html
        """
    tasks = "good: {goal: a}\nbad: {goal: []}"
    pack, problems = read_pack({"site.yaml": site, "tasks.yaml": tasks, "transition.yaml": ""})
    assert [problem.split(": ")[0] for problem in problems] == [
        *(f"site.yaml:{line}" for line in (2, 3, 4, 5, 7, 8, 8, 11, 12)),
        "tasks.yaml:2",
        "transition.yaml",
    ]
    assert list(pack.tasks) == ["good"] and list(pack.pages) == ["home.html"]
    assert list(pack.site.session) == ["user"]
    assert {name: len(table) for name, table in pack.data.items()} == {"t": 0, "u": 0}


@pytest.mark.parametrize("site", ["", "- a", "format: 3", "a: [b"])
def test_nothing_goes_on_without_a_site(read_pack, site):
    pack, problems = read_pack({"site.yaml": site})
    assert pack is None and len(problems) == 1


def test_required_keys_are_missed(read_pack):
    _, problems = read_pack({"site.yaml": "description: x"})
    assert len(problems) == 3 and all("is missing" in problem for problem in problems)


def test_a_task_name_is_unique_across_files(read_pack):
    _, [problem] = read_pack({"tasks.yaml": "t: {goal: a}", "tasks/more.yaml": "t: {goal: b}"})
    assert problem.startswith("tasks/more.yaml:1: 't' is already given at tasks.yaml:1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_yaml_saved_on_windows_reads_the_same(read_pack, encoding):
    text = "t: &base\n  goal: Café\n  setup: |\n    a = 1\n    b = 2\nu: {<<: *base, weight: 2}\n"
    clean, _ = read_pack({"tasks.yaml": text})
    saved, problems = read_pack({"tasks.yaml": codecs.encode(text.replace("\n", "\r\n"), encoding)})
    assert problems == [] and saved.tasks == clean.tasks
    assert clean.tasks["u"].setup == clean.tasks["t"].setup


@pytest.mark.parametrize(
    "file", ["../secret.csv", "{secret}", "link.csv", "up/secret.csv", "pipe.csv", ".hidden.csv"]
)
def test_nothing_outside_the_folder_is_read(write_pack, tmp_path, file):
    secret = tmp_path / "secret.csv"
    secret.write_text("a\n1\n")
    table = f"tables: {{t: {{file: '{file.format(secret=secret)}', columns: {{a: int}}}}}}"
    folder = write_pack({".hidden.csv": "a\n1\n"}, site=table)
    (folder / "link.csv").symlink_to(secret)
    (folder / "up").symlink_to(tmp_path)
    os.mkfifo(folder / "pipe.csv")
    problems = []
    assert len(read_folder(folder, problems).data["t"]) == 0
    assert [(problem.file, problem.line) for problem in problems] == [("site.yaml", 4)]


def test_a_linked_page_is_read_only_from_inside_the_folder(write_pack, tmp_path):
    (tmp_path / "secret.html").write_text("<p>secret</p>")
    folder = write_pack()
    (folder / "pages/in.html").symlink_to("home.html")
    (folder / "pages/out.html").symlink_to(tmp_path / "secret.html")
    problems = []
    read_folder(folder, problems)
    assert [problem.file for problem in problems] == ["pages/out.html"]
