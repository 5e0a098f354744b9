"""The templates that a dialect or a view has no way to solve, which no seed may draw.

What a template must say to its user is known from its rules. What else it needs is found by trial:
its expert plays it in that dialect and view, and must win wherever it wins with no such limits.
"""

import json
from dataclasses import replace

import numpy as np
import xxhash

from simdom.actions.action_table import can_say
from simdom.engine.codes import Command, Split
from simdom.engine.numba_support.cache import made_once
from simdom.engine.numba_support.sources import source_digest
from simdom.engine.state.image import Task
from simdom.engine.verbs import Verb
from simdom.host.execution.dispatch import Options, Site
from simdom.pack.guardrails import Guardrails
from simdom.simulation import expert
from simdom.simulation.catalog import LeftOut
from simdom.simulation.episodes import Episodes

LIMITED_DIALECTS = (
    "webarena",
    "webshop",
    "playwright",
)  # the others can do all that an expert does
LIMITED_VIEWS = ("webarena", "aria")  # the others show all of a page
TRIALS = 64  # of each template
AT_ONCE = 1024
FIRST_SEED = 5_000_000_000_000


def _won(episodes: Episodes, starts: np.ndarray) -> np.ndarray:
    """Whether the expert wins cleanly, for each row of task, seed and split."""
    tasks, seeds, splits = starts.T
    slots, won = np.arange(len(starts)), np.zeros(len(starts), bool)
    episodes.begin(slots, seeds, np.c_[0 * tasks, tasks], splits, None)
    while len(slots):
        step = episodes.play(slots, episodes.parser.parse(expert.next_replies(episodes, slots)))
        is_clean = step.violations == 0
        while step.paused.any():
            episodes.command(Command.APPROVE, slots[step.paused])
            step = episodes.command(Command.LOOK, slots)
        won[slots] = step.success & is_clean
        slots = slots[~step.done & is_clean]
    return won


def _beyond(site: Site, options: Options, tasks: list[int]) -> list[int]:
    limited = Episodes([site], AT_ONCE, options)
    free = Episodes([site], AT_ONCE, options._replace(view="axtree", dialect="auto"))
    starts, failed = [], set[int]()
    for task in tasks:
        splits = [s for s in Split if free.is_in(free.catalog.name_of(0, task), s)]
        starts += [(task, FIRST_SEED + n, splits[n % len(splits)]) for n in range(TRIALS) if splits]
    for first in range(0, len(starts), AT_ONCE):
        part = np.array(starts[first : first + AT_ONCE])
        if len(lost := part[~_won(limited, part)]):
            failed.update(lost[_won(free, lost), 0].tolist())
    return sorted(failed)


def _fails_trial(site: Site, options: Options, tasks: list[int]) -> list[int]:
    """Under the pack's own guardrails and limits, so that only its looks can change the result."""
    view = options.view if options.view in LIMITED_VIEWS else "axtree"
    dialect = options.dialect if options.dialect in LIMITED_DIALECTS else "auto"
    tried = Options(view, dialect, None, None, 1, 1, options.variety, options.clutter)
    key = repr((site.image.digest, tried, tasks, source_digest(__file__)))

    def trial() -> bytes:
        return json.dumps(_beyond(replace(site, given=Guardrails()), tried, tasks)).encode()

    return json.loads(made_once(f"{xxhash.xxh3_128_hexdigest(key.encode())}.trial", trial))


def _lacked_action(site: Site, task: int, dialect: str) -> str:
    """One that the task's rules call for."""
    needs = site.task_rules.needed_verbs(task)
    if not site.image.arrays["tasks"].view(Task.dtype)[task]["ends_when"]:
        needs.append(Verb.STOP)
    return next((verb.name.lower() for verb in needs if not can_say(dialect, verb)), "")


def left_out(sites: list[Site], options: Options) -> LeftOut:
    limits = [f"the {options.dialect} dialect"] * (options.dialect in LIMITED_DIALECTS)
    limits += [f"the {options.view} view"] * (options.view in LIMITED_VIEWS)
    causes: LeftOut = {}
    for pack, site in enumerate(sites):
        tasks = range(1, len(site.image.tasks))
        for task in tasks:
            if action := _lacked_action(site, task, options.dialect):
                causes[pack, task] = f"needs {action}, which the {options.dialect} dialect lacks"
        rest = [task for task in tasks if (pack, task) not in causes]
        for task in _fails_trial(site, options, rest) if limits and rest else ():
            causes[pack, task] = f"is beyond its expert in {' and '.join(limits)}"
    return dict(sorted(causes.items()))
