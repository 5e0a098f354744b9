"""A task as one piece of work or several in a row, and the parts that all tasks share."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from simdom.recreate.tasks.ways import Rule, all_of
from simdom.recreate.tasks.wording import capitalised

Task = dict[str, Any]
Named = tuple[str, Task]
VARIES = "varies"  # the session variable that lets a task's setup change the site's data


@dataclass
class Job:
    """Each of `wordings` has no capital and no full stop. `adds` counts new rows by table."""

    tag: str
    wordings: list[str]
    done: str
    rules: list[Rule]
    milestones: list[dict[str, str]]
    draw: dict[str, str] = field(default_factory=dict)
    require: str = ""
    may_change: list[str] = field(default_factory=list)
    adds: Counter[str] = field(default_factory=Counter)
    has_form: bool = False


def task_of(jobs: list[Job], draw: dict[str, str], require: str = "", setup: str = "") -> Task:
    """`draw` and `require` are for the rows that the jobs are about."""
    goals = []
    for number in range(max(len(job.wordings) for job in jobs)):
        first, *later = (job.wordings[number % len(job.wordings)] for job in jobs)
        sentences = [capitalised(first), *(f"Then {words}" for words in later)]
        sentences += ["Leave the other fields as they are"] * any(job.has_form for job in jobs)
        goals.append("".join(f"{sentence}. " for sentence in sentences).strip())
    adds = sum((job.adds for job in jobs), Counter[str]())
    counts = [f"len({table}.added) == {count}" for table, count in adds.items()]
    rules = [
        rule | {"when": all_of(f"not ({job.done})", rule.get("when", ""))} if jobs[1:] else rule
        for job in jobs
        for rule in job.rules
    ]
    milestones = jobs[0].milestones + [{"reached": job.done} for job in jobs if jobs[1:]]
    changed = [*(code for job in jobs for code in job.may_change), *(f"{t}.added" for t in adds)]
    return {
        "tags": [*dict.fromkeys(job.tag for job in jobs), *["multi_step"] * (len(jobs) > 1)],
        "difficulty": min(2 + len(jobs) + bool(setup), 5),
        "draw": draw | {name: code for job in jobs for name, code in job.draw.items()},
        "require": all_of(require, *(job.require for job in jobs)),
        "setup": setup,
        "goal": goals,
        "milestones": milestones,
        "success": all_of(*(job.done for job in jobs), *counts),
        "may_change": list(dict.fromkeys(changed)),
        "expert": rules,
    }


def varied(statements: list[str]) -> str:
    """Setup that changes the site's data, unless the episode is to be as the recording was."""
    return "\n    ".join([f"if {VARIES}:", *statements]) if statements else ""
