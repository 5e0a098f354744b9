"""A built pack that was edited, and given a true checksum."""

from functools import partial

import pyarrow as pa
import pytest

from simdom import PackError, Simulator
from simdom.pack import built
from simdom.pack.data.arrow import unpacked_size, write_table
from simdom.pack.pages import elements
from simdom.pack.trees import tree
from simdom.pack.trees.flat import Room

CODE = tree.Code("other.html", "pages/home.html", 1)
PART = tree.Line(0, 1, "button", when={"part 99999999999": True})


@pytest.mark.parametrize(
    ("field", "value", "flaw"),
    [
        ("depth", -9, "depth is out of range"),
        ("lines", [tree.Line(0, 2**40, "button")], "depth is out of range"),
        ("lines", [PART], "part is unknown"),
        ("index", 0, "out of order"),
        ("target", -1, "element that it lacks"),
        ("children", [tree.Recur(CODE)], "recurs outside itself"),
        ("children", [tree.Live(0)], "out of place"),
        ("attributes", {"id": [tree.Text([])]}, "out of place"),
        ("switches", {"disabled": tree.Code("url", "pages/home.html", 2**40)}, "OverflowError"),
    ],
)
def test_a_tree_that_no_page_gives_is_refused(read_pack, field, value, flaw):
    pack, _ = read_pack({"pages/home.html": "<button>Go</button>"})
    setattr(elements(pack.pages["home.html"])[-1], field, value)
    with pytest.raises(PackError, match=f"^built pack: .*not valid.*{flaw}"):
        Simulator(built.to_bytes(pack), 1)


def test_a_tables_size_is_known_before_it_is_unpacked():
    table = pa.table({"id": range(50_000), "tags": [["tea", "cup"]] * 50_000})
    assert unpacked_size(write_table(table)) == pytest.approx(table.nbytes, rel=0.01)


@pytest.mark.parametrize(
    ("name", "small", "flaw"),
    [
        ("LARGEST_DATA", 7, "data unpacks to over"),
        ("Room", partial(Room, size=50), "pages unpack to over"),
        ("Room", partial(Room, records=5), "pages have over"),
    ],
)
def test_what_a_built_pack_unpacks_to_is_bounded(root, monkeypatch, name, small, flaw):
    monkeypatch.setattr(built, name, small)
    with pytest.raises(PackError, match=flaw):
        built.from_bytes((root / "tests/fixtures/ledger-0.1.built").read_bytes())
