"""Record the versions of the shipped packs, and keep the earlier ones whole.

    python tools/versions.py            after raising a pack's `version`
    python tools/versions.py --amend    also rewrite the record of today's versions

Amend only a version that no release has, or after an edit that changes no episode.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import xxhash
from ruamel.yaml import YAML

import simdom
from simdom.pack import versions
from simdom.pack.files import LIBRARY, Files
from simdom.pack.versions import KEPT, SHIPPED, current_version, file_id, label, manifest_of

COMMAND = "python tools/versions.py"
SEED = 0


def sources(name: str) -> dict[str, Path]:
    """Today's files of a pack, with those of the parts and sites that may change under it."""
    paths = Files(SHIPPED / name).paths
    site = YAML(typ="safe").load(paths["site.yaml"])
    if site["format"] == 1:
        return paths
    for part in listed(site, "use"):
        paths |= {f"parts/{part}/{f}": path for f, path in Files(LIBRARY / part).paths.items()}
    for guest in (guest for guest in listed(site, "sites") if "@" not in guest):
        paths |= {f"sites/{guest}/{file}": path for file, path in sources(guest).items()}
    return paths


def listed(site: dict[str, Any], key: str) -> list[str]:
    given = site.get(key, [])
    return [given] if isinstance(given, str) else given


def todays_files(name: str) -> dict[str, str]:
    return {file: file_id(path.read_bytes()) for file, path in sorted(sources(name).items())}


def episodes_digest(pack: str) -> str:
    """Of the goals, pages and rewards of the expert's run through each template.

    The files' ids miss a change that comes from the engine.
    """
    tasks = list(simdom.Simulator(pack, 1, threads=1).tasks)
    sim, digest = simdom.Simulator(pack, len(tasks), threads=1), xxhash.xxh3_64()
    step = sim.reset([SEED] * len(tasks), task=tasks)
    while True:
        for column in (step.goals, step.urls, step.observations, step.rewards.round(6).tolist()):
            digest.update(json.dumps(list(column)).encode())
        if not len(going := step.ids[~step.done & ~step.paused]):
            return digest.hexdigest()
        step = sim.step(sim.expert(going), going)


def recorded(name: str, version: int) -> dict[str, Any] | None:
    path = manifest_of(name, version)
    return json.loads(path.read_bytes()) if path.exists() else None


def unrecorded_change(name: str) -> str | None:
    """What to tell a maintainer, if today's pack is not the recorded one."""
    version = current_version(name)
    if not (manifest := recorded(name, version)):
        return f"{label(name, version)} is not recorded. Run `{COMMAND}`."
    changed = sorted({file for file, _ in todays_files(name).items() ^ manifest["files"].items()})
    if not changed and manifest["episodes"] == episodes_digest(name):
        return None
    what = ", ".join(changed[:5]) or "the expert's episodes, though no file of the pack"
    return (
        f"{label(name, version)} has changed ({what}). Set `version: {version + 1}` in its "
        f"site.yaml and run `{COMMAND}`. If no release has this version, or no episode can "
        f"differ, run `{COMMAND} --amend {name}` instead."
    )


def unshared() -> dict[str, str]:
    """The files that earlier versions need and today's packs lack: each id, with a place."""
    return {
        wanted: f"{file} of {label(name, version)}"
        for name, version, files in earlier_versions()
        for file, wanted in files.items()
        if not versions.holds(versions.todays_path(name, file), wanted)
    }


def earlier_versions() -> Iterator[tuple[str, int, dict[str, str]]]:
    for name in simdom.packs():
        for version in versions.shipped_versions(name)[:-1]:
            yield name, version, json.loads(manifest_of(name, version).read_bytes())["files"]


def keep_unshared() -> None:
    """Copy those files out of Git, and remove copies that are no longer needed."""
    needed = unshared()
    KEPT.mkdir(exist_ok=True)
    for wanted, place in needed.items():
        if not versions.holds(KEPT / wanted, wanted):
            found = subprocess.run(
                ["git", "-C", SHIPPED, "cat-file", "blob", wanted], stdout=subprocess.PIPE
            )
            if found.returncode:
                sys.exit(f"Git does not have {place}; fetch the commit that recorded it.")
            (KEPT / wanted).write_bytes(found.stdout)
    for path in KEPT.iterdir():
        if path.name not in needed:
            path.unlink()


def record(name: str) -> None:
    manifest = {"episodes": episodes_digest(name), "files": todays_files(name)}
    manifest_of(name, current_version(name)).write_text(json.dumps(manifest, indent=0) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("packs", nargs="*", metavar="PACK", help="by default, all")
    parser.add_argument("--amend", action="store_true")
    parser.add_argument(
        "--keep-only", action="store_true", help="record nothing, and build no pack"
    )
    given, changes = parser.parse_args(), []
    for name in sorted({*given.packs} - {*simdom.packs()}):
        parser.error(f"{name} is not a shipped pack")
    keep_unshared()
    for name in () if given.keep_only else given.packs or simdom.packs():
        if given.amend or not recorded(name, current_version(name)):
            record(name)
            print(f"Recorded {label(name, current_version(name))}.")
        elif change := unrecorded_change(name):
            changes.append(change)
    sys.exit("\n".join(changes) or None)


if __name__ == "__main__":
    main()
