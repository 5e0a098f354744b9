import subprocess
import sys

import pytest

from simdom import Simulator, observe
from simdom.cli import COMMANDS

HOSTILE = "<title>[bold]T[/bold]</title><p>\x1b[2J\x1b]0;x\x07 \u202e :smile: [/red]</p>"


def test_help_lists_every_command_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "simdom", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(name in done.stdout for name in COMMANDS)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "numba", "pyarrow", "pydantic", "lxml", "html5lib"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play"], "name a pack"),
        (["play", "shp"], "did you mean 'shop'"),
        (["play", "login", "--task", "login"], "did you mean 'log_in'"),
        (["play", "login", "--view", "text"], "there is no view"),
        (["play", "login", "--max-chars", "5"], "max_chars must be"),
        (["play", "--replay", "absent.json"], "absent.json: No such file"),
        (["observe", "absent.html"], "absent.html: No such file"),
        (["build", "login", "-o", "absent/login.simdom"], "No such file"),
        (["packs", "\x1b[2J"], r"\x1b[2J: there is no such pack"),
    ],
)
def test_a_mistake_is_a_plain_message_and_status_2(cli, arguments, message):
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "") and message in err and "Traceback" not in err


def test_debugging_shows_the_error_itself(cli, monkeypatch):
    monkeypatch.setenv("SIMDOM_DEBUG", "1")
    with pytest.raises(ValueError, match="no such pack"):
        cli("play", "shp")


def test_build_writes_a_pack_that_plays(cli, ledger, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("build", ledger).status == cli("build", ledger, "-o", "other").status == 0
    assert (tmp_path / "other").read_bytes() == (tmp_path / "ledger.simdom").read_bytes()
    assert Simulator("ledger.simdom", 1).tasks == Simulator(ledger, 1).tasks


def test_build_shows_every_mistake_and_writes_nothing(cli, make_pack, tmp_path):
    files = {
        "pages/home.html": "<h1>Home</h1>\n<p>{{ titel }}</p>",
        "transitions.yaml": "- {click: button.absent, goto: /}",
    }
    status, _, err = cli("build", make_pack(files), "-o", tmp_path)
    assert status == 2 and "pages/home.html:2: " in err and "transitions.yaml:1: " in err
    assert not [*tmp_path.iterdir()]


def test_packs_lists_packs_and_then_tasks(cli, ledger):
    assert "A forum's sign-in page." in cli("packs").out
    rows = [line.split() for line in cli("packs", ledger).out.splitlines()]
    assert ["States:", "noted"] in rows and ["note", "3", "40", "change", "yes"] in rows


def test_observe_reads_a_file_or_standard_input(cli, tmp_path):
    page = "<title>Thé</title><a href=/>Home</a>"
    (tmp_path / "page.html").write_text(page, "utf-8-sig")
    assert cli("observe", tmp_path / "page.html").out == observe(page) + "\n"
    piped = cli("observe", "-", "--view", "compact", typed="\ufeff" + page)
    assert piped.out == observe(page, "compact") + "\n"


@pytest.mark.parametrize("view", ["axtree", "html"])
def test_page_text_is_neither_markup_nor_escapes(cli, make_pack, view):
    pack = make_pack({"pages/home.html": HOSTILE + "<button>[red]Go</button>"})
    for _, out, _ in (
        cli("observe", "-", "--view", view, typed="\ufeff" + HOSTILE),
        cli("play", pack, "--view", view, typed=":actions\n\x1b[1A\n"),
    ):
        assert "[bold]T[/bold]" in out and ":smile: [/red]" in out
        assert not {*out} & {"\x1b", "\x07", "\u202e"}
    assert "button '[red]Go'" in out
