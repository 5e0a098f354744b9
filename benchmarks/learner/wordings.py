"""MiniWoB++'s files, and the check that the pack has none of its wordings."""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from learner.outcomes import PACK
from simdom import Simulator

DRAWS = 200


def miniwob_folder() -> Path:
    """Found without importing the package, which would load Selenium."""
    package = find_spec("miniwob")
    if not (package and package.origin):
        raise ModuleNotFoundError("miniwob is not installed", name="miniwob")
    return Path(package.origin).parent


def patterns_in(source: str) -> Iterator[str]:
    """MiniWoB++ reads its goals with `_add(task, pattern, ...)` and `re.match(pattern, ...)`."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            place = {"_add": 1, "re.match": 0}.get(ast.unparse(call.func))
            if place is not None and isinstance(pattern := call.args[place], ast.Constant):
                yield str(pattern.value)


def is_wording(pattern: str) -> bool:
    """One fixed word, as in `Select (.*)`, is only vocabulary."""
    return len(re.findall(r"[A-Za-z]{2,}", re.sub(r"\(\.[*+]\??\)", " ", pattern))) > 1


def shared_wordings(patterns: Iterable[str], draws: int = DRAWS) -> dict[str, str]:
    """For each pattern that a goal of the pack fits in any letter case, one such goal."""
    sim, goals = Simulator(PACK, draws), set[str]()
    for task in sim.tasks:
        goals.update(goal.partition("\n")[0] for goal in sim.reset(range(draws), task=task).goals)
    ordered = sorted(goals)
    return {
        pattern: goal
        for pattern in patterns
        if (goal := next(filter(re.compile(pattern, re.IGNORECASE).fullmatch, ordered), None))
    }


def check() -> None:
    source = (miniwob_folder() / "fields.py").read_text("utf-8")
    patterns = sorted(filter(is_wording, set(patterns_in(source))))
    if shared := shared_wordings(patterns):
        raise SystemExit(f"{PACK} has goals in MiniWoB++'s words: {json.dumps(shared, indent=2)}")
    print(f"No goal drawn from {PACK} fits any of MiniWoB++'s {len(patterns)} patterns.")
