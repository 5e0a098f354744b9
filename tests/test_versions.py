"""The shipped packs' versions, and the tool that records them."""

import json
import runpy
import shutil
import subprocess
import sys

import pytest

import simdom
from simdom import Simulator, rollout
from simdom.pack import versions
from simdom.pack.files import Files
from simdom.pack.folder import read_folder
from simdom.pack.locate import locate
from simdom.simulation import snapshots
from simdom.testing.findings import replay_of
from simdom.testing.runs import Start

HOST = "format: {}\nhosts: [a.example]\nroutes: {{/: home.html}}\n"


@pytest.fixture(scope="module")
def tool(root):
    return runpy.run_path(str(root / "tools/versions.py"))


@pytest.mark.parametrize("pack", simdom.packs())
def test_a_pack_changes_only_with_its_version(tool, pack):
    if change := tool["unrecorded_change"](pack):
        pytest.fail(change, pytrace=False)


def test_earlier_versions_keep_each_file_that_has_changed_and_no_other(tool):
    needed = tool["unshared"]()
    kept = {path.name for path in versions.KEPT.iterdir() if versions.holds(path, path.name)}
    wrong = [needed.get(name, f"the unused copy {name}") for name in sorted(kept ^ needed.keys())]
    assert not wrong, f"Run `{tool['COMMAND']}`, which keeps files as earlier versions had them."


def test_the_library_of_format_1_is_never_edited():
    files = Files(versions.FORMAT_1_LIBRARY).paths
    digest = versions.file_id(
        repr([(name, path.read_bytes()) for name, path in files.items()]).encode()
    )
    assert digest == "28dc0c6c1718c172", "Undo the edit, and make it in simdom/pack/parts."


@pytest.mark.parametrize("pack", ["login", "mail", "shop"])
def test_a_first_version_plays_as_it_did_in_its_release(tool, pack):
    assert tool["episodes_digest"](f"{pack}@1") == tool["recorded"](pack, 1)["episodes"]


def test_a_name_may_give_a_version():
    today = versions.current_version("shop")
    assert locate(f"shop@{today}") == locate("shop") != locate("shop@1")
    assert Simulator(["shop@1", "login"], 1).versions == {"shop": 1, "login": 1}
    assert f"['shop@{today}']" in repr(Simulator("shop", 1))
    for name in ("shop@0", "shop@99", "shop@", "shop@one"):
        with pytest.raises(simdom.PackError, match="give shop@1 or shop@2"):
            locate(name)


def test_an_earlier_version_is_mended_in_the_cache_or_made_without_one(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMDOM_CACHE", str(tmp_path))
    site = (locate("widgets@1") / "site.yaml").read_bytes()
    (locate("widgets@1") / "site.yaml").write_text("format: 1")
    assert (locate("widgets@1") / "site.yaml").read_bytes() == site
    monkeypatch.setenv("SIMDOM_CACHE", str(locate("widgets@1") / "site.yaml" / "cache"))
    assert (locate("widgets@1") / "site.yaml").read_bytes() == site


def test_format_1_has_the_parts_and_sites_of_its_release(make_pack):
    def read(format, more):
        problems = []
        pack = read_folder(make_pack({"site.yaml": HOST.format(format) + more}), problems)
        assert not problems
        return pack

    def functions(pack):
        return "".join(code.text for code in pack.site.functions)

    assert "def gives_code" not in functions(read(1, "use: [typed_text]"))
    assert "def gives_code" in functions(read(2, "use: [typed_text]"))
    for format, site in [(1, "widgets"), (2, "widgets@1")]:
        joined = functions(read(format, f"today: 2026-03-02\nsites: [{site}]"))
        assert "def some(" in joined and "gives_code" not in joined


def test_a_packs_own_part_comes_before_the_librarys(make_pack):
    own = "functions: |\n  def two() -> int:\n      return 2\n"
    files = {"site.yaml": HOST.format(2) + "use: [plurals]", "parts/plurals/site.yaml": own}
    (code,) = read_folder(make_pack(files), []).site.functions
    assert "def two" in code.text


def test_a_users_pack_is_never_replaced_by_a_shipped_one_of_its_name(make_pack):
    first = Simulator("mail@1", 1)
    first.reset([0])
    own = make_pack({"site.yaml": HOST.format(2) + "version: 2"}, "mail")
    with pytest.raises(ValueError, match="is of mail@1, and this simulator has mail@2"):
        Simulator(own, 1).restore(first.snapshot())


def test_an_earlier_version_gets_the_simulators_rewards_and_guardrails():
    options = {"rewards": {"success": 5}, "guardrails": {"hosts": {"cost": 3}}}
    first, sim = (Simulator(pack, 1, **options) for pack in ("mail@1", "mail"))
    first.reset([0], task="save_draft")
    sim.restore(first.snapshot())
    assert sim.step(["goto('https://elsewhere.example/')"]).costs[0] == 3
    while not (step := sim.step(sim.expert())).done[0]:
        pass
    assert step.outcomes[0] == 5 and sim.pack_of(0) == "mail@1"


def test_runs_exports_and_snapshots_name_the_version(root, tmp_path):
    folder = shutil.copytree(root / "sitepacks/login", tmp_path / "login")
    (folder / "site.yaml").write_text((folder / "site.yaml").read_text() + "version: 7\n")
    store, out, sim = tmp_path / "run.db", tmp_path / "out", Simulator(folder, 1)
    rollout.run(folder, "expert", 1, store)
    rollout.export(store, out)
    assert json.loads(out.read_text())["pack_version"] == 7
    rollout.export(store, out, "log")
    with pytest.raises(simdom.PackError, match="login@7: this simdom has no version"):
        rollout.replay(out)
    assert rollout.replay(out, [folder]) == rollout.replay(store)
    sim.reset([0])
    assert snapshots.from_bytes(sim.snapshot()).episodes[0].version == 7


def test_the_list_of_packs_gives_versions(cli):
    rows = {line.split()[0]: line.split() for line in cli("packs").out.splitlines() if line}
    assert rows["shop"][1:3] == [str(versions.current_version("shop")), "1"]
    assert cli("packs", "mail@1").out.startswith("mail@1: ")


@pytest.mark.parametrize(
    ("saved", "given", "played"),
    [
        ({"pack": "mail", "note": "From check."}, [], "mail@1"),
        ({"pack": "mail", "note": "From check."}, ["mail"], "mail@1"),
        ({"pack": "mail@1"}, ["mail@2"], "mail@2"),
        ({"pack": "mail"}, [], f"mail@{versions.current_version('mail')}"),
    ],
)
def test_a_replay_file_finds_its_version(cli, tmp_path, saved, given, played):
    (tmp_path / "a.json").write_text(json.dumps(saved | {"seed": 0, "replies": []}))
    assert played in cli("play", *given, "--replay", tmp_path / "a.json").out


def test_check_saves_a_replay_with_its_version():
    saved = [replay_of(pack, {}, Start("log_in", 0), [])["pack"] for pack in ("login", "mail@1")]
    assert saved == ["login@1", "mail@1"]


def test_the_tool_keeps_a_version_whole_when_a_shared_file_is_edited(root, need_program, tmp_path):
    """In a repository whose only pack is `login`."""

    def run(*command):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    def python(*arguments):
        return run(sys.executable, "-c", "import runpy, sys; " + arguments[0], *arguments[1:])

    def record():
        return python(
            "runpy.run_path(sys.argv.pop(), run_name='__main__')", root / "tools/versions.py"
        )

    shutil.copytree(
        root / "simdom", tmp_path / "simdom", ignore=shutil.ignore_patterns("__pycache__")
    )
    shelf = tmp_path / "simdom/sitepacks"
    login = shutil.copytree(root / "sitepacks/login", shelf / "login")
    shutil.copytree(versions.FORMAT_1_LIBRARY, shelf / "versions/parts")
    (shelf / "__init__.py").touch()
    shutil.copy(versions.manifest_of("login", 1), shelf / "versions")
    run(need_program("git"), "init")
    run("git", "add", shelf)

    page, site = login / "pages/layout.html", login / "site.yaml"
    page.write_text(page.read_text().replace("Lantern", "Candle"))
    refused = record()
    assert refused.returncode == 1 and "login@1 has changed (pages/layout.html)" in refused.stderr
    site.write_text(site.read_text() + "version: 2\n")
    assert record().stdout == "Recorded login@2.\n"
    assert len([*(shelf / "versions/files").iterdir()]) == 2
    first = python("from simdom.pack.locate import locate; print(locate('login@1'))").stdout.strip()
    assert "Lantern" in open(f"{first}/pages/layout.html").read()
