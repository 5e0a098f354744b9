"""docs/packs.md and `simdom packs` say what the shipped packs hold."""

import re
import runpy

import simdom


def lasting(page):
    """Without the experts' steps, which take whole episodes to count, and the goals' wording."""
    return re.sub(r"(?m)\| \d+–\d+ \|$|^> .+", "", page)


def test_the_gallery_is_up_to_date(root):
    gallery = runpy.run_path(str(root / "tools/gallery.py"))
    fresh = gallery["page"](dict.fromkeys(simdom.packs(), "0–0"))
    written = (root / "docs/packs.md").read_text("utf-8")
    assert lasting(written) == lasting(fresh), "run `python tools/gallery.py`"


def test_each_pack_has_a_small_screenshot(root):
    sizes = {file.stem: file.stat().st_size for file in root.glob("docs/packs/*.webp")}
    assert sorted(sizes) == simdom.packs() and max(sizes.values()) <= 40_000


def test_the_command_counts_each_packs_templates(cli):
    listed = dict(re.findall(r"(?m)^(\w+) +\d+ [\d, ]* (\d+)  [A-Z]", cli("packs").out))
    assert listed == {pack: str(len(simdom.Simulator(pack, 1).tasks)) for pack in simdom.packs()}
