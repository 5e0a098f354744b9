"""Functions in files of their own."""

import pytest

import simdom

SITE = "format: {}\nhosts: [a.example]\nuse: [plurals]\nroutes: {{/: home.html}}\n"
TWO = "def two() -> int:\n    return 2\n"


def pack_of(make_pack, files, shown="two()", format=2):
    page = f"<title>Home</title><p>{{{{ {shown} }}}}</p>"
    return make_pack({"site.yaml": SITE.format(format), "pages/home.html": page} | files)


def test_the_file_and_the_folder_are_both_read(make_pack, player):
    files = {"functions.py": TWO, "functions/more.py": "def six() -> int:\n    return 3 * two()\n"}
    assert "6 cups" in player(pack_of(make_pack, files, "counted(six(), 'cup')")).observations


def test_a_packs_function_replaces_a_parts(make_pack, player):
    files = {"functions.py": "def counted(n: int, noun: text) -> text:\n    return 'some'\n"}
    assert "'some'" in player(pack_of(make_pack, files, "counted(2, 'cup')")).observations


def test_format_1_leaves_a_python_file_alone(make_pack, player):
    pack = pack_of(make_pack, {"functions.py": "import csv\n"}, "counted(2, 'cup')", format=1)
    assert "2 cups" in player(pack).observations


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO + "\nimport os\n", "functions.py:4: only `def` can stand"),
        (TWO + TWO, "functions.py:3: two is defined twice"),
        (TWO.replace("2", "too"), "functions.py:2: there is no 'too'"),
        (TWO.encode() + b"# \xff", "functions.py:3: the byte 0xff"),
    ],
)
def test_a_mistake_has_its_line(make_pack, text, message):
    with pytest.raises(simdom.PackError, match=message):
        simdom.Simulator(pack_of(make_pack, {"functions.py": text}), 1)
