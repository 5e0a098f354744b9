import dataclasses
import hashlib
import random
import shutil

import numpy as np
import pyarrow as pa
import pytest

from simdom.host.images import open_image
from simdom.pack.built import FORMAT, MAGIC, from_bytes, to_bytes
from simdom.pack.folder import read_folder
from simdom.pack.locate import locate, shipped
from simdom.pack.pages import elements
from simdom.pack.problems import PackError

HEADER = 44
TABLES = """\
    tables:
      t:
        columns: {name: text, other: t, flag: bool, tags: "set[t]"}
        rows: [{name: a, other: 1, tags: [1]}]
    """


@pytest.fixture
def pack(read_pack):
    pack, problems = read_pack({"transitions.yaml": "- {click: button}"}, site=TABLES)
    assert problems == []
    return pack


def test_every_pack_reads_without_problems_and_survives_building(any_pack):
    folder, problems = locate(any_pack), []
    pack = read_folder(folder, problems)
    assert (pack.site.name, problems) == (folder.name, [])
    assert from_bytes(to_bytes(pack)) == pack


@pytest.mark.parametrize("name", shipped())
def test_a_built_pack_compiles_to_the_image_of_its_folder(name):
    folder = open_image(name)
    built = open_image(folder.built)
    assert (built.settings, built.tasks) == (folder.settings, folder.tasks)
    for key, array in folder.arrays.items():
        assert np.array_equal(array, built.arrays[key]), key


def test_the_bytes_do_not_depend_on_where_the_folder_lies(write_pack, tmp_path):
    folder = write_pack(site=TABLES + "use: cookie_banner")
    moved = shutil.copytree(folder, tmp_path / "elsewhere" / folder.name)
    assert to_bytes(read_folder(folder, [])) == to_bytes(read_folder(moved, []))


def test_a_page_as_deep_as_a_browser_allows_survives(read_pack):
    pack, _ = read_pack({"pages/home.html": "<div>" * 509 + "<a href=/>deep</a>"})
    data = to_bytes(pack)
    again = from_bytes(data)
    assert to_bytes(again) == data
    assert elements(again.pages["home.html"])[-1].tag == "a"


def test_damaged_cut_newer_and_foreign_files_are_refused(pack):
    data = to_bytes(pack)
    for bad, message in [
        (b"", "not a built pack"),
        (b"format: 1\n" * 20, "not a built pack"),
        (data[:5], "cut short"),
        (data[:-1], "cut short"),
        (data[:-1] + bytes([data[-1] ^ 1]), "damaged"),
        (MAGIC + (FORMAT + 1).to_bytes(4, "little") + data[12:], "upgrade simdom"),
    ]:
        with pytest.raises(PackError, match=f"^shop.simdom: .*{message}"):
            from_bytes(bad, "shop.simdom")


@pytest.mark.parametrize(
    ("column", "values"),
    [
        ("other", pa.array([2])),
        ("other", pa.array([0])),
        ("other", pa.array([None], pa.int64())),
        ("flag", pa.array([2])),
        ("id", pa.array([2**62])),
        ("name", pa.array([1])),
        ("name", pa.array(["\0"], pa.large_string())),
        ("tags", pa.array([[5]], pa.large_list(pa.int64()))),
    ],
)
def test_data_that_breaks_its_declaration_is_refused(pack, column, values):
    table = pack.data["t"]
    changed = table.set_column(table.column_names.index(column), column, values)
    with pytest.raises(PackError, match=f"t.{column} is no"):
        from_bytes(to_bytes(dataclasses.replace(pack, data={"t": changed})))


def test_an_element_that_is_not_there_is_refused(pack):
    pack.transitions[0].elements["home.html"] = [999]
    with pytest.raises(PackError, match="element is missing"):
        from_bytes(to_bytes(pack))
    pack.transitions.clear()
    elements(pack.pages["home.html"])[-1].form = 999
    with pytest.raises(PackError, match="element that it lacks"):
        from_bytes(to_bytes(pack))


def test_an_edited_body_with_a_true_checksum_raises_nothing_else(pack):
    data, chance = to_bytes(pack), random.Random(0)
    for _ in range(1000):
        body = bytearray(data[HEADER:])
        body[chance.randrange(len(body))] = chance.randrange(256)
        try:
            from_bytes(data[:12] + hashlib.sha256(body).digest() + body)
        except PackError:
            pass
