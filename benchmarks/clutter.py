"""The median page with clutter, beside the median of some real pages.

python benchmarks/clutter.py FOLDER [PACK ...] [--clutter 1] [--first-seed 0]

FOLDER holds real pages as NAME.html. Where NAME.axtree.txt has Chromium's own tree, that is read.
The packs' pages are those that the expert passes, and each pack counts as often as it has pages.
The exit status is 1 if a median of all packs is more than 20% from the real one.
"""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import median

import simdom

EPISODES = 128
TOLERANCE = 0.2
JUDGED = ("characters", "controls", "unnamed")
CONTROLS = frozenset(
    """button checkbox combobox link listbox menuitem radio searchbox slider spinbutton switch tab
    textbox""".split()
)
LINE = re.compile(r"""(?m)^\t*(?:\[\w+\] )?(\w+) (['"])(.*?)(?<!\\)\2""")


def figures(tree: str) -> dict[str, int]:
    lines = [(role, name.strip()) for role, _, name in LINE.findall(tree)]
    links = Counter(name for role, name in lines if role == "link" and name)
    return {
        "characters": len(tree),
        "lines": tree.count("\n") + 1,
        "controls": sum(role in CONTROLS for role, _ in lines),
        "unnamed": sum(role in CONTROLS and not name for role, name in lines),
        "images": sum(role == "image" for role, _ in lines),
        "repeated links": links.total() - len(links),
    }


def medians(trees: list[str]) -> dict[str, float]:
    counted = [figures(tree) for tree in trees]
    return {name: median(each[name] for each in counted) for name in counted[0]}


def real_tree(page: Path) -> str:
    recorded = page.with_suffix(".axtree.txt")
    if recorded.exists():
        return recorded.read_text("utf-8")
    return simdom.observe(page.read_bytes(), "axtree")


def expert_pages(pack: str, clutter: float, first_seed: int) -> list[str]:
    sim = simdom.Simulator(pack, EPISODES, clutter=clutter)
    step, pages = sim.reset(range(first_seed, first_seed + EPISODES)), []
    while len(live := step.ids[~step.done]):
        pages += (page for page, done in zip(step.observations, step.done, strict=True) if not done)
        step = sim.step(sim.expert(live), live)
    return pages


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("packs", nargs="*", default=simdom.packs())
    parser.add_argument("--clutter", type=float, default=1.0)
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()
    if not (files := sorted(given.folder.glob("*.html"))):
        parser.error(f"{given.folder} holds no .html file")
    real, pages = medians([real_tree(file) for file in files]), []
    print("", "pages", *real, sep="\t")
    print("real", len(files), *real.values(), sep="\t")
    for pack in given.packs:
        pages += (own := expert_pages(pack, given.clutter, given.first_seed))
        print(pack, len(own), *medians(own).values(), sep="\t", flush=True)
    ours = medians(pages)
    shares = {name: ours[name] / max(real[name], 1) for name in real}
    print("all", len(pages), *ours.values(), sep="\t")
    print("of real", "", *(f"{share:.0%}" for share in shares.values()), sep="\t")
    return any(abs(shares[name] - 1) > TOLERANCE for name in JUDGED)


if __name__ == "__main__":
    sys.exit(main())
