"""Task templates as a pack's files, and taking some of them out again."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from simdom.recreate.output.datafiles import as_yaml
from simdom.recreate.output.folder import read_pack, write_pack

TASKS, EXPERTS = "tasks.yaml", "experts.yaml"
AS_RECORDED = "as_recorded"  # the state in which no task's setup changes the site's data
_KEYS = """tags difficulty start draw require target setup goal milestones evidence answer success
may_change expert""".split()
_ENTRY = re.compile(r"^(?=\w+:)", re.MULTILINE)


def task_files(tasks: dict[str, dict[str, Any]], shared: dict[str, Any]) -> dict[str, str]:
    """With only the shared rules that they use."""
    ordered = {name: {k: task[k] for k in _KEYS if task.get(k)} for name, task in tasks.items()}
    used = {rule.get("use") for task in tasks.values() for rule in task["expert"]}
    parts = {TASKS: ordered, EXPERTS: {name: own for name, own in shared.items() if name in used}}
    return {
        file: "\n".join(
            as_yaml({name: own}, inline_from=3 if file == TASKS else 2)
            for name, own in entries.items()
        )
        for file, entries in parts.items()
        if entries
    }


def entries_at(text: str, lines: Iterable[int]) -> set[str]:
    """The names of the top-level entries that hold these lines."""
    above = ("\n".join(text.split("\n")[:line]) for line in lines)
    return {_ENTRY.split(part)[-1].partition(":")[0] for part in above}


def drop_tasks(folder: Path, names: Collection[str]) -> None:
    """From a recreated pack, which still counts as unedited afterwards."""
    files = read_pack(folder)
    entries = _ENTRY.split(files.pop(TASKS, ""))
    kept = "".join(entry for entry in entries if entry.partition(":")[0] not in names)
    write_pack(folder, files | ({TASKS: kept} if kept else {}))
