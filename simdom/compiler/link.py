"""A whole pack to its image."""

from typing import Any

import numpy as np

from simdom.compiler.arrays import (
    blank_episode,
    drawn,
    node_records,
    pcs,
    table_records,
)
from simdom.compiler.assembly import Label, records
from simdom.compiler.data import letters, numerals
from simdom.compiler.declarations import declare_tables, declare_variables
from simdom.compiler.designs import choices
from simdom.compiler.designs.pages import with_designs
from simdom.compiler.extras.grafting import Extras
from simdom.compiler.image import Image, TaskInfo
from simdom.compiler.language import functions, phrases, statements
from simdom.compiler.language.coder import SETS_UP, Coder
from simdom.compiler.pages.dom import Doms
from simdom.compiler.pages.draw_ops import reserve_cells
from simdom.compiler.pages.routes import Pages, compile_routes
from simdom.compiler.pages.transitions import codes_in, compile_transitions
from simdom.compiler.tasks import probes
from simdom.compiler.tasks.answers import printed_values
from simdom.compiler.tasks.checks import never_shown, watched_selectors
from simdom.compiler.tasks.guardrails import GuardCompiler
from simdom.compiler.tasks.hazards import bait_nodes, has_bait
from simdom.compiler.tasks.permits import permit_harmless
from simdom.compiler.tasks.templates import TaskCompiler, explore_task
from simdom.compiler.unit import Unit
from simdom.engine.state import image
from simdom.engine.state.values import NONE
from simdom.pack.built import not_valid
from simdom.pack.guardrails import Guardrails
from simdom.pack.model import Pack
from simdom.pack.problems import Mistake, PackError, Problem
from simdom.pack.trees.tree import Code
from simdom.system.locks import deep_stack
from simdom.views.catalog import CATALOG, STANDING, view_named

LARGEST_ID_GAP = 400  # between the rows that a setup adds, from format 2 on
DEEPEST_STACK = 8000  # Python frames, for a page nested as deep as a browser allows
SITE_TEXTS = {
    "blank_url": "about:blank",
    "self_target": "_self",
    "parent_target": "_parent",
    "top_target": "_top",
    "done": "Done.",
    "impossible": "The site does not allow this.",
    "enter": "Enter",
    "newline": "\n",
    "separator": "\x1f",
}


def setup_program(unit: Unit, codes: list[Code | None], keeps_variables: bool) -> Label | int:
    c = Coder(unit, allowed=SETS_UP)
    c.keeps_variables = keeps_variables
    if draws_design := keeps_variables and unit.pack.site.variety:
        choices.draw(c)
    for code in codes:
        statements.run_block(c, code)
    c.give()
    return c.finish() if draws_design or any(codes) else 0


def url_program(unit: Unit, code: Code | None) -> Label | int:
    if not code:
        return 0
    c = Coder(unit)
    with unit.reporting(code):
        c.give(phrases.compile_url(c, code))
    return c.finish()


def compile_tasks(
    pages: Pages, milestones: list[dict], task_probes: dict[str, Any]
) -> tuple[list[dict[str, Any]], list[TaskInfo]]:
    """Tasks share the words of their variables, since an episode has only one."""
    unit, first = pages.unit, len(pages.unit.blank)
    guards = GuardCompiler()
    explore, (own_rules, secrets, *_) = explore_task(pages, guards)
    tasks, infos = [explore], [TaskInfo("explore", own_rules=own_rules, secrets=secrets)]
    most = len(unit.blank)
    del unit.blank[first:]
    for name, task in unit.pack.tasks.items():
        compiler = TaskCompiler(pages, task, milestones)
        tasks.append(compiler.compile(guards))
        task_probes[name] = probes.task_probes(compiler.scope, task, compiler.milestone_names)
        task_probes[name] |= compiler.chain_probes
        fields = tuple(task.tags), task.difficulty, task.weight, task.held_out, task.max_steps
        infos.append(
            TaskInfo(name, *fields, compiler.answer_type, *compiler.guard_names, *compiler.origins)
        )
        most = max(most, len(unit.blank))
        del unit.blank[first:]
    unit.blank += [NONE] * (most - first)
    unit.problems += guards.problems()
    return tasks, infos


def link(unit: Unit, extras: bool = False) -> Image:
    pack, site = unit.pack, unit.pack.site
    declare_tables(unit)
    if len(unit.tables) < len(site.tables):
        raise PackError(unit.problems)
    if site.variety:
        choices.declare(unit)
    layout: dict[str, Any] = declare_variables(unit)
    functions.declare_all(unit)
    layout["setup"] = setup_program(unit, [*site.joined_setups, site.setup], True)
    layout["start"] = url_program(unit, site.start or Code("/", "site.yaml", 1))
    layout["task_variables"] = len(unit.blank)
    states = [
        (setup_program(unit, [s.do], False), url_program(unit, s.at)) for s in site.states.values()
    ]
    pages = Pages(
        unit,
        watched_selectors(
            unit, list(codes_in([pack.tasks, pack.experts, pack.guardrails, unit.given]))
        ),
    )
    if site.variety:
        unit.pack, selections = with_designs(unit)
        pages.selectables.update(selections)
    pages.extras = Extras(pages, pack) if extras else None
    compile_routes(pages)
    page_segments = len(pages.segments)
    layout["recovery"] = pages.extras.finish() if pages.extras else 0
    compile_transitions(pages)
    permit_harmless(Coder(unit))  # so that a mistake in an `undone` is reported before any use
    milestones: list[dict] = []
    for_check = probes.site_probes(pages)
    for_check["page_segments"] = page_segments
    layout["template_variables"] = len(unit.blank)
    tasks, infos = compile_tasks(pages, milestones, for_check["tasks"])
    for function in unit.functions.values():
        functions.define(unit, function)
    if unit.problems:
        raise PackError(unit.problems)
    doms = Doms(unit.heap)
    for page in pages.layouts:
        for segment in page.own_segments:
            reserve_cells(unit, segment, [mark for marks in segment.seen for mark in marks])
            doms.add(segment, page.nodes)
    if unseeable := never_shown(unit):
        raise PackError(unseeable)
    code, operands, places = unit.assembly.link()
    layout |= {name: unit.heap.text(text) for name, text in SITE_TEXTS.items()}
    for task in tasks:
        task |= {k: unit.heap.words(pcs(v)) for k, v in task.items() if isinstance(v, list)}
    layout["files"] = unit.heap.value([name.text for name in site.files])
    layout["tags"] = doms.tags()
    layout["bait"] = unit.heap.words(bait_nodes(pages))
    layout["id_gap"] = LARGEST_ID_GAP if site.format > 1 else 1
    layout["table_states"] = len(unit.blank)
    layout["blank"] = unit.heap.words(blank_episode(unit))
    layout["states"] = unit.heap.words(pc for state in states for pc in pcs(state))
    layout["memo_words"] = (1 << 22) + 64 * sum(len(table.data) for table in unit.tables.values())
    arrays = {
        **dict(zip(("nodes", "handlers", "segments"), node_records(unit, pages), strict=True)),
        **dict(zip(("tables", "columns"), table_records(unit), strict=True)),
        **doms.arrays(),
        "site": records(image.Site, [layout]),
        "code": code,
        "operands": operands,
        "indexes": records(image.Index, unit.indexes),
        "routes": records(image.Route, pages.routes),
        "tasks": records(image.Task, tasks),
        "milestones": records(image.Milestone, milestones),
        "letters": letters(),
        "numerals": numerals(),
        "registers": np.array(unit.assembly.registers, np.int64),
    }
    files = sorted({file for file, _ in places})
    numbers = {file: number for number, file in enumerate(files)}
    arrays["places"] = np.array([(numbers[file], line) for file, line in places], np.int32)
    arrays |= drawn(unit, pages)  # last, so that the views move nothing else in the heap
    arrays["heap"] = unit.heap.array()
    settings: dict[str, Any] = {
        "uploads": {"files": [name.text for name in site.files]},
        "rewards": site.rewards.model_dump(exclude_unset=True),
        "guardrails": pack.guardrails.model_dump(exclude_unset=True),
        "variety": site.variety,
        "extras": extras,
        "all_views": len(unit.views) == len(unit.bound),
        "harness_views": [*unit.bound][len(CATALOG) :],
        "sites": sorted({path.rpartition(".")[2] for path in site.joined}),
        "has_bait": has_bait(pack),
        "printed_values": printed_values(pack),
        "task_guardrails": {
            name: layer
            for name, task in pack.tasks.items()
            if (layer := task.guardrails.model_dump(exclude_unset=True))
        },
    }
    allowed = [host for host in site.hosts if host not in site.outside]
    facts = (
        site.name,
        site.description,
        site.hosts,
        allowed,
        list(site.states),
        infos,
        files,
        settings,
    )
    for part in (*pages.segments, pages, unit):
        vars(part).clear()  # they form cycles, and finding those would add a tenth to the time
    return Image(*facts, arrays, probes.linked(for_check), site.format, site.version)


def compile_pack(
    pack: Pack | None,
    problems: list[Problem],
    given: Guardrails | None = None,
    extras: bool = False,
    all_views: bool = False,
    harness_views: tuple[str, ...] = (),
) -> Image:
    """Raises PackError with `problems`, if there are any, and all that are found here."""
    if pack is None:
        raise PackError(problems)
    try:
        with deep_stack(DEEPEST_STACK):
            unit = Unit(pack, problems, given)
            unit.bound |= {name: view_named(name) for name in harness_views}
            unit.views = unit.bound if all_views else (*STANDING, *harness_views)
            return link(unit, extras)
    except PackError:
        raise
    except Mistake as mistake:  # one of the pack as a whole, such as its size
        raise PackError([*problems, mistake.at(pack.built_file or "site.yaml", 0)]) from None
    except Exception as error:
        if not pack.built_file:
            raise
        # It compiled when it was built, so it has been edited into something that no folder gives.
        raise not_valid(pack.built_file, f"{type(error).__name__}: {error}") from error
