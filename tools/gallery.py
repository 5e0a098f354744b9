"""Write docs/packs.md from the shipped packs, and on request retake its screenshots."""

import argparse
import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import simdom
from simdom.pack.built import from_bytes

DOCS = Path(__file__).resolve().parents[1] / "docs"
SEEDS = 32  # of each template, for the range of expert steps
SAMPLE_DIFFICULTY = 3
LARGEST_PICTURE = 40_000  # bytes
WINDOW = {"width": 1280, "height": 720}
PICTURE_SCALE = 0.75
AFTER_A_PAINT = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"

# Where a home page would show too little: what `reset` is given, and what is searched for.
STARTS: dict[str, dict[str, Any]] = {
    "bank": {"state": "signed_in"},
    "widgets": {"task": "mixed_form"},
}
SEARCHES = {"research": "population"}
DISMISSAL = re.compile("^(Got it|Not now|Necessary only)$")  # of what covers a first visit

INTRODUCTION = """\
# Packs

simdom ships {packs} packs with {templates} task templates. All their names and data are invented.
`simdom packs PACK` lists one's templates, `simdom play PACK` lets you try them, and
`simdom serve PACK` serves it to [a browser](browser.md). `tools/gallery.py` writes this page.
The counts include the [hard tasks](hard-tasks.md).

Pages are page templates, each of which serves any number of URLs. Rows are those in the tables
before an episode's setup. A pack that joins others counts their pages and rows too. Expert steps
are the fewest and the most over {seeds} seeds of every template, with the step that stops.

| Pack | Templates | Pages | Rows | Expert steps |
|---|--:|--:|--:|--:|
"""
SECTION = """
## {name}

{description}

![A page of {name} in Chromium](packs/{name}.webp)

Hosts: {hosts}. A sample task, `{task}` with seed 0:

> {goal}
"""


class Facts(NamedTuple):
    name: str
    description: str
    hosts: str
    templates: int
    pages: int
    rows: int
    task: str
    goal: str


def as_markdown(text: str) -> str:
    """On one line, and with nothing that would be read as markup or as a formula."""
    return re.sub(r"[][\\`*_<>&|$~]", r"\\\g<0>", " ".join(text.split()))


def facts_of(name: str) -> Facts:
    """These take one reset and no step."""
    sim = simdom.Simulator(name, 1, variety=False)
    image = sim.sites[0].image
    pack = from_bytes(image.built)
    task = min(sim.tasks, key=lambda t: (t.held_out, abs(t.difficulty - SAMPLE_DIFFICULTY)))
    goal = sim.reset([0], task=task).goals[0].partition("\nRules:")[0]
    first, *others = (f"`{host}`" for host in image.allowed_hosts)
    return Facts(
        name=name,
        description=as_markdown(image.description),
        hosts=f"{first} and {len(others)} more" if len(others) > 6 else ", ".join([first, *others]),
        templates=len(sim.tasks),
        pages=len(pack.pages),
        rows=sum(map(len, pack.data.values())),
        task=task.partition("/")[2],
        goal=as_markdown(goal),
    )


def expert_steps(name: str) -> str:
    sim, lengths = simdom.Simulator(name, SEEDS, variety=False), set()
    for task in sim.tasks:
        step = sim.reset(range(SEEDS), task=task)
        while not step.done.all():
            step = sim.step(sim.expert())
        lengths |= set(step.steps.tolist())
    return f"{min(lengths)}–{max(lengths)}"


def page(steps: Mapping[str, str]) -> str:
    """`steps` has each pack's range of expert steps."""
    packs = [facts_of(name) for name in steps]
    total = sum(facts.templates for facts in packs)
    rows = (
        f"| [{f.name}](#{f.name}) | {f.templates} | {f.pages} | {f.rows:,} | {steps[f.name]} |\n"
        for f in packs
    )
    introduction = INTRODUCTION.format(packs=len(packs), templates=total, seeds=SEEDS)
    return "".join([introduction, *rows, *(SECTION.format(**f._asdict()) for f in packs)])


def set_the_scene(tab: Any, name: str) -> None:
    button = tab.get_by_role("button", name=DISMISSAL)
    if button.count():
        button.click()
        button.wait_for(state="hidden")
    if name in SEARCHES:
        tab.locator("input[name=q]").fill(SEARCHES[name])
        with tab.expect_navigation():
            tab.keyboard.press("Enter")


def picture_of(tab: Any) -> bytes:
    """WebP, at the best quality that is small enough."""
    tab.evaluate(AFTER_A_PAINT)
    session = tab.context.new_cdp_session(tab)
    clip = {"x": 0, "y": 0, **WINDOW, "scale": PICTURE_SCALE}
    for quality in range(90, 0, -15):
        options = {"format": "webp", "quality": quality, "clip": clip}
        picture = base64.b64decode(session.send("Page.captureScreenshot", options)["data"])
        if len(picture) <= LARGEST_PICTURE:
            break
    return picture


def take_screenshots(names: list[str]) -> None:
    from playwright.sync_api import sync_playwright

    from simdom.browser.chromium import LOOPBACK_ONLY, find_chromium
    from simdom.browser.server import serving
    from simdom.browser.visits import Visits

    (DOCS / "packs").mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=LOOPBACK_ONLY)
        tab = browser.new_page(viewport=WINDOW)
        for name in names:
            with serving(Visits(name, 1, variety=False)) as server:
                start = {"seed": 0, "task": "explore"} | STARTS.get(name, {})
                tab.goto(server.visits.begin(server.server_port, **start).start)
                set_the_scene(tab, name)
                (DOCS / f"packs/{name}.webp").write_bytes(picture_of(tab))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--screenshots",
        nargs="*",
        choices=simdom.packs(),
        metavar="PACK",
        help="retake those of these packs, or of all; needs Chromium and a CJK font",
    )
    retaken = parser.parse_args().screenshots
    if retaken is not None:
        take_screenshots(retaken or simdom.packs())
    steps = {name: expert_steps(name) for name in simdom.packs()}
    (DOCS / "packs.md").write_text(page(steps), "utf-8")


if __name__ == "__main__":
    main()
