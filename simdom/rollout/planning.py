"""From the arguments of a run to its plan."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from simdom.pack.problems import first_problem
from simdom.rollout.stores.plan import Plan
from simdom.simulation.arguments import as_seeds, whole
from simdom.simulation.catalog import TaskName
from simdom.simulator import Simulator

MAY_DIFFER = {"format", "version", "flags", "policy"}  # when a run is resumed


def _listed(given: Any) -> list:
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    return [] if given is None else [given] if is_one else list(given)


def _storable(options: Mapping[str, Any]) -> dict[str, Any]:
    kept = dict(options)
    if not isinstance(kept.get("hold_out", ""), str):
        kept["hold_out"] = sorted(kept["hold_out"])
    if isinstance(path := kept.get("guardrails"), str | os.PathLike):
        kept["guardrails"] = Path(path).expanduser().read_text("utf-8-sig")
    for name in ("guardrails", "rewards"):
        if not isinstance(kept.get(name), str | Mapping | None):
            raise TypeError(f"a run stores its {name}, so give them as a mapping")
    return kept


def _instances(sim: Simulator, count: int, fields: dict[str, Any]) -> dict[str, Any]:
    """Templates take turns, so that a run that is stopped early has some of each."""
    for name in (name for name in ("weights", "curriculum", "seeds") if fields.get(name)):
        raise ValueError(f"instances are fixed, so they take no {name}")
    split, chain = fields["split"], fields["chain"]
    names = {sim.tasks[name] for name in fields["tasks"]} or set(sim.tasks)
    choice = sim.tasks.select(fields["tags"], fields["difficulty"], None, None)

    def fits(name: TaskName) -> bool:
        return all(part in names and choice.admits(part) for part in name.parts or [name])

    listed = sim.instances(split, count, 1 if chain is None else chain)
    if not (chosen := sorted((seed, name) for name, seed in listed if fits(name))):
        raise ValueError(f"no instance fits in the {split} split; choose other tasks or tags")
    seeds, templates = zip(*chosen, strict=True)
    return {"seeds": seeds, "tasks": list(map(str, templates)), "tags": [], "difficulty": None}


def new_plan(
    sim: Simulator, options: Mapping[str, Any], instances: int | None, **fields: Any
) -> Plan:
    """`fields` are the plan's, in any of the forms that `run` takes."""
    fields |= {name: _listed(fields[name]) for name in ("tasks", "tags")}
    fields["weights"] = dict(fields["weights"] or {})
    if fields["difficulty"] is not None:
        fields["difficulty"] = sorted(_listed(fields["difficulty"]))
    if np.ndim(fields["seed"]):
        fields["seeds"] = as_seeds(fields.pop("seed")).tolist()
        whole("the number of seeds", len(fields["seeds"]), 1)
    if instances is not None:
        fields |= _instances(sim, instances, fields)
    if fields["episodes"] is None and "seeds" in fields:
        fields["episodes"] = len(fields["seeds"]) * whole("group", fields["group"], 1)
    try:
        packs = [site.image.name for site in sim.sites]
        return Plan(packs=packs, versions=sim.versions, options=_storable(options), **fields)
    except ValidationError as error:
        raise ValueError(first_problem(error)) from None


def check_same(plan: Plan, stored: Plan, place: str) -> None:
    given, kept = (each.model_dump(mode="json", exclude=MAY_DIFFER) for each in (plan, stored))
    for name in (name for name in kept if given[name] != kept[name]):
        cause = f"{place} holds a run with {name} = {kept[name]!r:.200}"
        raise ValueError(f"{cause}; give the same, or name another store")
