import pytest

from simdom.recreate.output.folder import write_pack

FILES = {"site.yaml": "format: 1\n", "pages/old/home.html": "<p>One"}


def test_an_unedited_pack_is_replaced_and_hidden_files_stay(tmp_path):
    write_pack(tmp_path, FILES)
    (tmp_path / ".git").mkdir()
    write_pack(tmp_path, {"site.yaml": "format: 1\n", "pages/new.html": "<p>Two"})
    names = {path.name for path in tmp_path.rglob("*")}
    assert names == {".git", ".recreated.json", "site.yaml", "pages", "new.html"}


@pytest.mark.parametrize(
    "edit",
    [
        lambda folder: (folder / "site.yaml").write_text("format: 1  # mine\n"),
        lambda folder: (folder / "tasks.yaml").write_text("mine: {}\n"),
        lambda folder: (folder / "pages/old/home.html").unlink(),
        lambda folder: (folder / "data").symlink_to(folder.parent),
        lambda folder: (folder / ".recreated.json").unlink(),
    ],
)
def test_an_edited_pack_is_left_alone(tmp_path, edit):
    write_pack(tmp_path, FILES)
    edit(tmp_path)
    with pytest.raises(ValueError, match="name a new folder"):
        write_pack(tmp_path, {"pages/new.html": ""})
    assert not (tmp_path / "pages/new.html").exists()
