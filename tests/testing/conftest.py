import shutil

import pytest

from simdom.cli.new import STARTER


@pytest.fixture
def planted(tmp_path):
    """`planted(("tasks.yaml", old, new), ...)` is the starter pack with these edits."""

    def plant(*edits):
        folder = shutil.copytree(STARTER, tmp_path / "nursery")
        for file, old, new in edits:
            text = (folder / file).read_text("utf-8") if (folder / file).exists() else ""
            assert old in text
            (folder / file).write_text(text.replace(old, new, 1) if old else text + new, "utf-8")
        return folder

    return plant
