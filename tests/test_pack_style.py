"""The shipped packs, the library's parts and the starter pack read alike."""

import re

import pytest

import simdom
from simdom.pack.files import LIBRARY

LONGEST_LINE = 120
OUTCOMES = {"lookup", "change", "create", "buy"}


@pytest.fixture(scope="module")
def sources(root):
    """`login` is left out, as it is still its released version."""
    packs = [root / "sitepacks" / name for name in simdom.packs() if name != "login"]
    folders = [*packs, LIBRARY, root / "simdom/cli/starter", root / "tools/pack_data"]
    files = (file for folder in folders for file in folder.rglob("*"))
    kinds = (".yaml", ".html", ".css", ".py")
    return {file: file.read_text("utf-8") for file in files if file.suffix in kinds}


def test_no_line_is_very_long(sources):
    lines = ((file, line) for file, text in sources.items() for line in text.splitlines())
    assert {file for file, line in lines if len(line) > LONGEST_LINE} == set()


def test_functions_have_a_file_of_their_own(sources):
    assert [file for file, text in sources.items() if re.search("(?m)^functions:", text)] == []


def test_every_site_with_accounts_uses_the_sign_in_part(sources):
    sites = {file: text for file, text in sources.items() if file.name == "site.yaml"}
    using = {file for file, text in sites.items() if re.search(r"(?m)^use:.*\bsign_in\b", text)}
    assert using == {file for file, text in sites.items() if "\n  users:" in text}


def test_the_tags_are_those_that_the_reference_lists(root):
    reference = (root / "docs/pack-reference.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\|(.*)\|(.*)\|$", reference.split("### Tags")[1].split("###")[0])
    listed = {tag for a, b in rows for tag in re.findall(r"`(\w+)`", a if a[1] == "`" else b)}
    used = set()
    for pack in simdom.packs():
        for task in simdom.Simulator(pack, 1).tasks:
            assert pack in ("login", "widgets") or OUTCOMES & set(task.tags), task
            used.update(task.tags)
    assert used == listed
