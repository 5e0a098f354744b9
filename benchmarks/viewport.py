"""How far a view is from its harness's text in the stock window of 1280 by 720.

    python benchmarks/viewport.py [--view webarena] PACK_OR_FOLDER...

It gives the share of lines that agree at the top of a page, for each height of simdom's window.
A pack's pages are those that its expert passes.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import simdom
from simdom.browser.harnesses import harness_for
from simdom.browser.process import browsergym_python, driving
from simdom.browser.saved_pages import URL, Agreement, pages_in
from simdom.dom.html.encoding import decode

HEIGHTS = (None, 2000, 4000, 6000, 8000)  # as `max_chars`
MOST_PAGES = 12  # of a pack


def pages_of(source: str) -> Iterator[str]:
    if files := pages_in(Path(source)):
        yield from (decode(file.read_bytes()) for file in files)
        return
    sim, seen = simdom.Simulator(source, 1, view="html", threads=1), set[str]()
    for seed in range(MOST_PAGES):
        step = sim.reset([seed])
        while not step.done[0] and len(seen) < MOST_PAGES:
            if (route := re.sub(r"\d+|\?.*", "", step.urls[0])) not in seen:
                seen.add(route)
                yield step.observations[0]
            step = sim.step(sim.expert())


def at_top(text: str, height: int | None, view: str) -> str:
    """AgentLab marks what is in its window, and WebArena shows nothing else."""
    end = len(text) if not height or len(text) <= height else text.rfind("\n", 0, height + 1)
    below = text[end:].replace(", visible", "") if view == "agentlab" else ""
    return harness_for(view).comparable(text[:end] + below)


def main(sources: list[str], view: str) -> None:
    print("source", "pages", "lines", *(height or "page" for height in HEIGHTS), sep="\t")
    with driving(browsergym_python(None, view=view), view=view) as call:
        call("window", is_tall=False)
        for source in sources:
            pairs = [
                (
                    simdom.observe(html, view, URL),
                    harness_for(view).comparable(call("saved", html=html, url=URL)[view]),
                )
                for html in pages_of(source)
            ]
            lines = sum(Agreement(*pair).lines for pair in pairs)
            cut = (
                [Agreement(at_top(ours, height, view), real) for ours, real in pairs]
                for height in HEIGHTS
            )
            shares = (sum(a.shared for a in each) / sum(a.lines for a in each) for each in cut)
            print(source, len(pairs), lines, *(f"{share:.1%}" for share in shares), sep="\t")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--view", choices=("agentlab", "webarena"), default="agentlab")
    main(**vars(parser.parse_args()))
