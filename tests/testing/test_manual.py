"""The pages on writing and checking a pack say what is so."""

import re

from simdom.testing import check
from simdom.testing.findings import KINDS

FILE = re.compile(r"^```\w+\n(?:#|<!--) (\S+\.\w+)(?: -->)?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def test_the_pack_that_the_guide_writes_passes(root, make_pack):
    files = dict(FILE.findall((root / "docs/writing-a-pack.md").read_text("utf-8")))
    report = check(make_pack(files), seeds=16)
    assert report.findings == []
    assert [row.name for row in report.templates] == ["site/rate_of", "site/book"]


def test_the_manual_explains_every_kind_and_its_tests_pass(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, names = (root / "docs/checking.md").read_text("utf-8"), {}
    assert [kind for kind in KINDS if f"`{kind}`" not in page] == []
    for code in re.findall(r"^```python\n(.*?)^```$", page, re.MULTILINE | re.DOTALL):
        exec(code, names)
    names["TestMyPack"]().test_check("coverage", tmp_path)
    names["test_success_needs_the_password"]()
