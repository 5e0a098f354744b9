"""The shipped packs' data is what tools/pack_data writes."""

import subprocess
import sys

import pyarrow.parquet as pq

WRITTEN_BY_HAND = {
    "tracker/data/help.csv",
    "widgets/data/vocabulary.csv",
    "wiki/data/help.csv",
    "wiki/data/riddles.csv",
}


def contents(path):
    """A Parquet file's bytes also hold the version of its writer."""
    return pq.read_table(path) if path.suffix == ".parquet" else path.read_bytes()


def test_the_generator_gives_the_shipped_data(root, tmp_path):
    command = [sys.executable, root / "tools/pack_data", "--out", tmp_path]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    shipped, made = (
        {path.relative_to(folder).as_posix(): path for path in folder.glob("*/data/*")}
        for folder in (root / "sitepacks", tmp_path)
    )
    assert made.keys() == shipped.keys() - WRITTEN_BY_HAND
    assert [name for name in made if contents(made[name]) != contents(shipped[name])] == []
