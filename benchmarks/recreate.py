"""Recreate real applications with no help, and play a user's scenarios in their packs.

    python benchmarks/recreate.py WORK [RECIPE...] [--minutes N] [--pack DIR] [--verify]

Each recipe is a folder in benchmarks/apps; by default, all are run.
The pack and its report are left in WORK.
"""

import argparse
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from apps.clicks import dead_clicks, live_clicks
from apps.launch import App
from apps.scenarios import live_faults, pack_faults

import simdom

RECIPES = sorted(facts.parent for facts in Path(__file__).parent.glob("apps/*/app.json"))
SCRIPT = """\
READS = {reads!r}


def walk(page):
    for step in {steps!r}:
        element = page.get_by_role(step["role"], name=step["name"], exact=True)
        act = getattr(element.nth(step.get("nth", 0)), step["verb"])
        act(step["value"]) if "value" in step else act()
"""


def recreated(app: App, minutes: float) -> Path:
    """As a user would, who gives only the way to sign in and the way to reset."""
    pack, script = app.folder / "pack", app.recipe / "sign_in.py"
    if not script.exists():
        given = {"reads": app.facts.get("reads", []), "steps": app.facts.get("sign_in", [])}
        (script := app.folder / "sign_in.py").write_text(SCRIPT.format(**given))
    shutil.rmtree(pack, ignore_errors=True)
    command = [sys.executable, "-m", "simdom", "recreate", "--live", app.url, "-o", pack]
    command += ["--script", script, "--write", "--reset", app.reset_command, "--keep-passwords"]
    command += ["--recording", app.folder / "site.har", "--force"]
    with app.running(), (app.folder / "report.txt").open("w") as report:
        began = time.time()
        done = subprocess.run(
            [*command, "--rate", "1000", "--minutes", str(minutes)], stdout=report, stderr=report
        )
    print(f"{app.recipe.name}: status {done.returncode} in {(time.time() - began) / 60:.1f} min")
    return pack


def measure(app: App, pack: Path) -> None:
    faults = dict(pack_faults(app, pack))
    clicks = live_clicks(app)
    dead, acting = dead_clicks(app, pack, clicks), sum(click.acts for click in clicks)
    for name, fault in faults.items():
        print(f"  {name}: {fault or 'ok'}")
    for click in dead:
        print(f"  dead: {click.handle} on {urlsplit(click.url).path}")
    templates = set(simdom.Simulator(str(pack), 1).tasks) - {"explore"}
    print(
        f"{app.recipe.name}: {list(faults.values()).count(None)} of {len(faults)} scenarios pass,"
        f" {len(dead)} of {acting} clicks are dead, {len(templates)} templates",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("work", type=Path)
    parser.add_argument("recipes", nargs="*", type=Path)
    parser.add_argument("--minutes", type=float, default=15, help="the limit for each")
    parser.add_argument("--pack", type=Path, help="measure this pack, and make none")
    parser.add_argument("--verify", action="store_true", help="play the scenarios live instead")
    given = parser.parse_args()
    for app in (App(given.work, recipe) for recipe in given.recipes or RECIPES):
        if given.verify:
            for name, fault in live_faults(app, []):
                print(f"{name}: {fault or 'ok'}", flush=True)
        else:
            measure(app, given.pack or recreated(app, given.minutes))


if __name__ == "__main__":
    main()
