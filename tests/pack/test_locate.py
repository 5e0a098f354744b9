import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from simdom.pack.locate import fingerprint, locate, shipped
from simdom.pack.problems import PackError


def test_a_bare_name_is_shipped_and_a_path_is_a_path(write_pack, tmp_path, monkeypatch):
    write_pack().rename(tmp_path / "login")
    (tmp_path / "x.simdom").write_bytes(b"")
    monkeypatch.chdir(tmp_path)
    assert "login" in shipped() and locate("login") != tmp_path / "login"
    assert locate("./login") == locate(Path("login")) == tmp_path / "login"
    assert locate("x.simdom") == tmp_path / "x.simdom"


def test_an_unknown_pack_gets_a_suggestion(write_pack, tmp_path):
    write_pack()
    for name, message in [
        ("logn", "did you mean 'login'"),
        (tmp_path / "teashp", "did you mean 'teashop'"),
        (tmp_path, "has no site.yaml; .*teashop"),
        ("", "no such pack"),
    ]:
        with pytest.raises(PackError, match=message):
            locate(name)


def test_the_fingerprint_follows_what_could_be_read(write_pack, tmp_path):
    folder = write_pack()
    first = fingerprint(folder)
    write_pack({".notes": "x", "teashop.simdom": "x"})
    assert fingerprint(folder) == first
    assert fingerprint(shutil.copytree(folder, tmp_path / "a" / folder.name)) == first
    seen = {first, fingerprint(shutil.copytree(folder, tmp_path / "renamed"))}
    large = bytes(17 << 20)
    for files in [{"a.csv": ""}, {"a.csv": large + b"1"}, {"a.csv": large + b"2"}]:
        seen.add(fingerprint(write_pack(files)))
    seen.add(fingerprint(folder / "teashop.simdom"))
    assert len(seen) == 6


def test_locating_imports_nothing_heavy():
    heavy = "{'pydantic', 'pyarrow', 'html5lib', 'ruamel.yaml'}"
    check = f"import sys, simdom.pack.locate; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
