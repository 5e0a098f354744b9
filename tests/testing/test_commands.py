"""`simdom new` and `simdom check`."""

import codecs
import json

import pytest


def test_a_new_pack_passes_a_strict_check(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "simdom check ./shop" in cli("new", "shop").out
    status, out, _ = cli("check", "./shop", "--strict", "--seeds", 8)
    assert status == 0 and "shop/height_of" in out and "faults: 0, warnings: 0" in out
    assert [path.name for path in tmp_path.iterdir()] == ["shop"]
    for file in (tmp_path / "shop").glob("*.yaml"):
        assert (file.parent / file.read_text("utf-8").splitlines()[0].partition("=")[2]).is_file()


def test_new_overwrites_nothing_but_the_schemas(cli, tmp_path):
    (tmp_path / "site.yaml").write_text("mine")
    status, _, err = cli("new", tmp_path)
    assert status == 2 and "is not empty" in err
    assert cli("new", tmp_path, "--schemas-only").status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [".schemas", "site.yaml"]
    assert (tmp_path / "site.yaml").read_text() == "mine"


def test_a_fault_gives_status_1_and_json_whose_replay_plays(cli, planted, tmp_path):
    folder = planted(("transitions.yaml", "+= r.quantity", "+= 1 // (r.id - r.id)"))
    options = "--task", "cancel", "--seeds", 4, "--json", "--replays", tmp_path / "replays"
    status, out, _ = cli("check", folder, *options)
    report = json.loads(out)
    first = report["faults"][0]
    assert (status, first["kind"], first["place"]) == (1, "site_fault", "transitions.yaml:16")
    assert first["advice"] and report["templates"][0]["instances"] == 32
    played = cli("play", "--replay", tmp_path / "replays/1-site_fault.json").out
    assert "Fault in the pack: transitions.yaml:16: division by zero" in played


def test_only_strict_fails_on_a_warning(cli):
    assert cli("check", "login", "--seeds", 4).status == 0
    assert cli("check", "login", "--seeds", 4, "--strict").status == 1


def test_a_mistake_in_an_invariant_is_found_when_building(cli, planted):
    folder = planted(("site.yaml", "p.stock >= 0", "p.stok >= 0"))
    assert "site.yaml:21: plants has no column 'stok'" in cli("build", folder).err
    status, out, _ = cli("check", folder, "--json")
    (fault,) = json.loads(out)["faults"]
    assert (status, fault["kind"], fault["place"]) == (1, "does_not_build", "site.yaml:21")


@pytest.mark.parametrize(
    "arguments", [["nowhere"], ["login", "--task", "log_out"], ["login", "--seeds", 0]]
)
def test_a_wrong_argument_gives_status_2(cli, arguments):
    status, out, err = cli("check", *arguments)
    assert (status, out) == (2, "") and err


def test_a_pack_saved_on_windows_from_excel_gives_the_same_report(cli, planted):
    folder = planted()
    clean = cli("check", folder, "--json", "--seeds", 2)
    table = folder / "data/plants.csv"
    header, *rows = table.read_text("utf-8").replace(",", ";").splitlines()
    table.write_text("\n".join(["Spring list;;", ";;", header.title(), *rows, ";;", ""]), "utf-8")
    for file in folder.rglob("*.*"):
        file.write_bytes(codecs.BOM_UTF8 + file.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("check", folder, "--json", "--seeds", 2) == clean
