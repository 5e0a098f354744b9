"""Record real applications, recreate them, and compare the packs with the live sites in Chromium.

    python benchmarks/recreate.py WORK [APP ...] [--verbose]

It needs the `browser` extra, Chromium, and Debian's python3-doc, dokuwiki, mediawiki, php-cli,
php-sqlite3, redmine-sqlite and ruby-webrick. The other applications go into a venv in WORK. What
the live sites showed is kept there too, so that a second run only recreates and compares.
"""

import argparse
import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Page, sync_playwright
from recreate_apps import APPS, PASSWORD, USER, running
from recreate_walks import NOWHERE, WALKS, Move, Trial, moves_of

from simdom import Simulator
from simdom.browser.chromium import LOOPBACK_ONLY, find_chromium
from simdom.browser.live.lines import live_sight, simulated_lines
from simdom.browser.live.record import Plan, Recorder
from simdom.engine.verbs import Verb
from simdom.recreate.pipeline import recreate
from simdom.testing import check
from simdom.testing.controls import Controls
from simdom.testing.inside import Inside
from simdom.testing.moves import reply

LEAST_SHARE = 0.9  # of a page's live lines, for a trial to pass
CLOCK = re.compile(r"\d+ (second|minute|hour)s? ago|\d+:\d\d")  # the trials run later than the walk
CONTROL = """text => [...document.querySelectorAll("a[href], button, input[type=submit]")].find(
    e => e.checkVisibility() && (e.textContent.trim().replace(/\\s+/g, " ") || e.value) === text)"""
QUIET = """wait => new Promise(done => {
    let timer = setTimeout(done, wait);
    const again = () => { clearTimeout(timer); timer = setTimeout(done, wait); };
    new MutationObserver(again).observe(document, {subtree: true, childList: true});
    setTimeout(done, 20 * wait);
})"""

Lines = list[str]


def live(page: Page, moves: list[Move]) -> Iterator[Lines]:
    """The lines after each move that loads a page."""
    session = page.context.new_cdp_session(page)
    for verb, target, text in moves:
        field = page.locator(f'[name="{target}"]:visible').first
        if verb == "set":
            is_select = field.evaluate("e => e.tagName === 'SELECT'")
            field.select_option(label=text) if is_select else field.fill(text)
            continue
        with page.expect_navigation():
            if verb == "goto":
                page.goto(urljoin(page.url, target))
            elif verb == "enter":
                field.press("Enter")
            else:
                page.wait_for_function(CONTROL, arg=target).as_element().click()
        page.mouse.move(0, 0)
        page.evaluate(QUIET, 1500 if "search.html" in page.url else 150)
        yield live_sight(
            "", session.send("Accessibility.getFullAXTree")["nodes"], lambda _: []
        ).lines


def simulated(pack: Path, moves: list[Move]) -> Iterator[Lines]:
    sim = Simulator(pack, 1, guardrails={"loops": False}, max_steps=10_000)
    step = sim.reset([0], task="explore")
    for verb, target, text in moves:
        controls = Controls.of(Inside(sim).outline(0)).values()
        if verb in ("set", "enter"):
            found = [c for c in controls if c.attributes.get("name") == target]
        else:
            found = [c for c in controls if (c.text or c.attributes.get("value")) == target]
        if verb == "goto":
            action = reply(Verb.GOTO, text=urljoin(step.urls[0], target))
        elif not found:
            action = reply(Verb.NOOP)
        elif verb == "set":
            action = reply(
                Verb.FILL if found[0].is_field else Verb.SELECT_OPTION, found[0].id, text
            )
        else:
            action = (
                reply(Verb.PRESS, found[0].id, "Enter")
                if verb == "enter"
                else reply(Verb.CLICK, found[0].id)
            )
        step = sim.step([action])
        if verb != "set":
            yield simulated_lines(step.observations[0])


def seen_live(name: str, work: Path, label: str, moves: list[Move]) -> list[Lines]:
    """The walk also leaves a recording, walk.har."""
    kept = work / name / f"{label}.json"
    if kept.exists():
        return json.loads(kept.read_text())
    pages: list[Lines] = []
    with running(name, work) as origin:
        url = origin.replace("//", f"//{USER}:{PASSWORD}@" if name == "trac" else "//")
        if label == "walk":
            plan = Plan(url + APPS[name].start, crawl=False)
            plan.script = lambda page: pages.extend(live(page, moves))
            Recorder(plan, lambda _: None).record(kept.with_suffix(".har"))
        else:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=find_chromium(), args=LOOPBACK_ONLY
                )
                page = browser.new_page(http_credentials={"username": USER, "password": PASSWORD})
                page.goto(origin + APPS[name].start)
                pages += live(page, moves)
    kept.write_text(json.dumps(pages))
    return pages


def missing(wanted: Lines, got: Lines) -> Lines:
    return list((Counter(wanted) - Counter(got)).elements())


def faults(trial: Trial, pages: list[tuple[Lines, Lines]], around: set[str]) -> list[str]:
    """Why it does not show what the live site shows: too few lines, a value, or a result.

    `around` has the lines of a search that finds nothing, on either side.
    """
    loads = [move.verb for move in trial.moves if move.verb != "set"]
    first = min(n for n, verb in enumerate(loads) if verb in ("send", "enter"))
    found = []
    for pair in pages[first:]:
        wanted, got = ([CLOCK.sub("", line) for line in lines] for lines in pair)
        lost, extra = missing(wanted, got), missing(got, wanted)
        if len(lost) > (1 - LEAST_SHARE) * len(wanted):
            found.append(f"{len(lost)} of {len(wanted)} lines are missing: {lost[:8]}")
        texts = ("\n".join(lines) for lines in (wanted, got))
        for shown in zip(
            *([m.text.split("\n")[-1] in t for m in trial.moves] for t in texts),
            trial.moves,
            strict=True,
        ):
            found += [f"{shown[2].text!r} does not show"] * (shown[0] and not shown[1])
        results = [line for line in lost + extra if line.startswith("link") and line not in around]
        if trial.sort == "search" and results:
            found.append(f"{len(results)} links differ: {results[:8]}")
    return found


def measure(name: str, work: Path, is_verbose: bool) -> None:
    walk, trials = WALKS[name]
    recorded, fresh = (
        seen_live(name, work, "walk", walk),
        seen_live(name, work, "trials", moves_of(trials)),
    )
    pack, start = work / name / "pack", time.process_time()
    report = recreate(
        [work / name / "walk.har"], pack, keep_passwords=True, from_start=True, grades=False
    )
    seconds = time.process_time() - start
    shown = list(zip(recorded, simulated(pack, walk), strict=True))
    lost, extra = [missing(*pair) for pair in shown], [missing(got, live) for live, got in shown]
    share = 1 - sum(map(len, lost)) / sum(map(len, recorded))
    worst = min(1 - len(some) / len(lines) for some, lines in zip(lost, recorded, strict=True))
    pairs = iter(zip(fresh, simulated(pack, moves_of(trials)), strict=True))
    seen = [(t, [next(pairs) for move in t.moves if move.verb != "set"]) for t in trials]
    nothing = next(
        pages[-1] for t, pages in seen if t.sort == "search" and t.moves[-2].text == NOWHERE
    )
    verdicts = [(trial, faults(trial, pages, {*nothing[0], *nothing[1]})) for trial, pages in seen]
    passed, tried = (
        Counter(t.sort for t, why in verdicts if not why),
        Counter(t.sort for t in trials),
    )
    print(
        f"{name}: {report.pages} pages in {seconds:.0f} CPU s; the walk shows {share:.1%} of the "
        f"live lines (the worst page {worst:.1%}) and adds "
        f"{sum(map(len, extra)) / sum(map(len, recorded)):.1%}; fresh values pass "
        f"{passed.total()} of {tried.total()}: "
        + ", ".join(f"{sort} {passed[sort]}/{n}" for sort, n in tried.items()),
        flush=True,
    )
    if is_verbose:
        print(
            report,
            "",
            *(f"walk, page {n}: {some[:6]}" for n, some in enumerate(lost) if some),
            sep="\n",
        )
        for trial, why in verdicts:
            print(
                *(f"{trial.sort} {[m.text for m in trial.moves if m.text]}: {w}\n" for w in why),
                end="",
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("work", type=Path)
    parser.add_argument("apps", nargs="*", default=list(WALKS), help=", ".join(WALKS))
    parser.add_argument("--verbose", action="store_true", help="list the differences")
    parser.add_argument("--check", action="store_true", help="also run simdom check on each pack")
    given = parser.parse_args()
    work = given.work.resolve()
    work.mkdir(exist_ok=True)
    for name in given.apps:
        measure(name, work, given.verbose)
        if given.check:
            found = check(work / name / "pack")
            wrong = [finding for finding in found.findings if finding.is_fault]
            print(f"{name}: {len(found.templates)} tasks, {len(wrong)} faults", *wrong, sep="\n")


if __name__ == "__main__":
    main()
