"""Starting a run, going on with one, and giving orders to one."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from simdom import __version__
from simdom.pack.problems import first_problem
from simdom.rollout.execution import cluster
from simdom.rollout.execution.brakes import BEAT, Brake, Flags, Source, Watcher, interrupts
from simdom.rollout.execution.driver import Driver
from simdom.rollout.execution.lane import REVIEWS, Setup
from simdom.rollout.policy import loading
from simdom.rollout.policy.calls import Patience
from simdom.rollout.policy.chat import Prompt, load_tokenizer
from simdom.rollout.policy.loading import Policy
from simdom.rollout.policy.slips import ROOMY_STEPS
from simdom.rollout.stores.journal import RowKind
from simdom.rollout.stores.opening import open_store
from simdom.rollout.stores.plan import Plan
from simdom.rollout.stores.progress import OPEN_TO, WAITING, Status, survey
from simdom.rollout.stores.redis_store import Channel
from simdom.rollout.stores.store import Address, Order, Store, StoreError, is_redis
from simdom.simulation.arguments import Pack, whole
from simdom.simulation.catalog import TaskName
from simdom.simulator import Simulator

SCRIPTED_IN_FLIGHT, CALLS_IN_FLIGHT = 4096, 256


@dataclass(frozen=True, kw_only=True)
class Controls:
    """How a run is driven. None of it changes an episode, so a resumed run may have others."""

    in_flight: int | None = None  # over all workers
    timeout: float = Patience().timeout
    retries: int = Patience().retries
    backoff: float = Patience().backoff
    threads: int | None = None
    ray: str | None = None  # a cluster's address
    workers: int | None = None  # on Ray; by default, one a core
    flag: str | os.PathLike[str] | None = None  # by default, a SQLite store's name with `.stop`
    channel: str | None = None  # a Redis URL, to be stopped through where the store is not there
    heartbeat: float | None = None  # seconds without one that pull the brake
    wait: bool = False  # for an operator, when only episodes that need one are left
    brake: Brake | None = None
    progress: Callable[[Status], None] | None = None

    def __post_init__(self) -> None:
        for name, least in {"in_flight": 1, "retries": 0, "threads": 1, "workers": 1}.items():
            if getattr(self, name) is not None:
                whole(name, getattr(self, name), least)
        for name in ("timeout", "backoff", "heartbeat"):
            if getattr(self, name) is not None and not getattr(self, name) > 0:
                raise ValueError(f"{name} must be a number of seconds above 0")
        if self.workers and not self.ray:
            raise ValueError("workers are Ray's; give its address too")


def _listed(names: str | Iterable[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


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


def _rehearse(sim: Simulator, plan: Plan, policy: Policy) -> None:
    """Raise now, before a store is made, what would stop the run at once."""
    for group in range(1 if (plan.chain or 1) > 1 else max(len(set(plan.tasks)), 1)):
        plan.begin(sim, np.array([group * plan.group]), np.array([0]))
    if isinstance(policy, str) and sim.dialect == "webshop":
        raise ValueError(f"the {policy} policy cannot speak the webshop dialect")
    plan.chat(sim)
    if plan.prompt.tokenizer:
        load_tokenizer(plan.prompt.tokenizer)


def run(
    packs: Pack | Iterable[Pack],
    policy: Policy,
    episodes: int | None,
    store: Address,
    *,
    group: int = 1,
    seed: int = 0,
    task: str | Sequence[str] | None = None,
    tags: str | Iterable[str] | None = None,
    weights: Mapping[str, float] | None = None,
    chain: int | None = None,
    split: str = "train",
    state: str | None = None,
    instances: int | None = None,
    slips: float = 0.0,
    tools: bool = False,
    prompt: Prompt | Mapping[str, Any] | None = None,
    controls: Controls | None = None,
    **options: Any,
) -> Status:
    """Play episodes into a new store, until they are done or a brake is pulled.

    Each `group` of them shares a task and a seed. With `instances`, the groups are that many of
    each template's fixed instances, and `episodes` may be None. `options` are the Simulator's.
    `slips` and `tools` shape the expert's demonstrations.
    """
    if (slips or tools) and policy != "expert":
        raise ValueError("`slips` and `tools` are the expert's; an Endpoint takes its own `tools`")
    if slips and options.get("max_steps") is None:
        options["max_steps"] = ROOMY_STEPS
    sim = Simulator(packs, 1, threads=1, **options)
    controls, resolved = controls or Controls(), loading.resolve(policy)
    fields: dict[str, Any] = {"tasks": _listed(task), "tags": _listed(tags), "episodes": episodes}
    if instances is not None and weights:
        raise ValueError("instances are fixed, so they take no weights")
    if instances is not None:
        listed = sim.instances(split, instances, 1 if chain is None else chain)
        fields = _instances(sim, split, listed, whole("group", group, 1), **fields)
    fields |= {"weights": dict(weights or {}), "chain": chain, "slips": slips, "tools": tools}
    try:
        plan = Plan(
            packs=[site.image.name for site in sim.sites],
            versions=sim.versions,
            options=_storable(options),
            policy=loading.described(policy),
            prompt=prompt or Prompt(),  # type: ignore[arg-type]
            **{"group": group, "seed": seed, "split": split, "state": state} | fields,
        )
    except ValidationError as error:
        raise ValueError(first_problem(error)) from None
    _rehearse(sim, plan, resolved)
    with ExitStack() as stack:
        sources, cores = _prepare(stack, store, controls)
        opened = stack.enter_context(open_store(store, may_be_new=True))
        opened.claim()
        if opened.header() is not None:
            raise ValueError(f"{opened.name} holds a run; `simdom resume` goes on with it")
        opened.create(plan.model_dump_json(), [site.image.built for site in sim.sites])
        return _drive(opened, resolved, "off", controls, sources, cores)


def _instances(
    sim: Simulator, split: str, listed: list, group: int, tasks: list, tags: list, episodes: Any
) -> dict[str, Any]:
    """Templates take turns, so that a run that is stopped early has some of each."""
    names = {sim.tasks[name] for name in tasks} or set(sim.tasks)

    def fits(name: TaskName) -> bool:
        return all(part in names and {*tags} <= {*part.tags} for part in name.parts or [name])

    if not (chosen := sorted((seed, name) for name, seed in listed if fits(name))):
        raise ValueError(f"no instance fits in the {split} split; choose other tasks or tags")
    seeds, templates = zip(*chosen, strict=True)
    episodes = len(chosen) * group if episodes is None else episodes
    return {"seeds": seeds, "tasks": list(map(str, templates)), "episodes": episodes}


def resume(
    store: Address,
    policy: Policy | None = None,
    *,
    review: str = "rules",
    controls: Controls | None = None,
) -> Status:
    """Go on with a run, on the packs that it began with. Failures of the policy are tried again.

    The first action of each episode that had begun is reviewed. `rules` holds it for an operator
    if it would break a rule that does not itself stop it; `all` holds each one, and `off` none.

    Episodes that an earlier release finished keep its verdicts, and this one judges the rest.
    """
    if review not in REVIEWS:
        raise ValueError(f"there is no review {review!r}; choose one of {', '.join(REVIEWS)}")
    controls = controls or Controls()
    with ExitStack() as stack:
        opened = stack.enter_context(open_store(store))
        plan = opened.plan
        if opened.is_read_only and (progress := survey(opened)[0]).is_complete:
            return progress
        opened.claim()
        policy = loading.recalled(plan.policy) if policy is None else loading.resolve(policy)
        if loading.has_tools(loading.described(policy)) != loading.has_tools(plan.policy):
            raise ValueError("a run cannot change between tool calls and text")
        _rehearse(plan.simulator(opened.packs(), 1), plan, policy)
        return _drive(opened, policy, review, controls, *_prepare(stack, store, controls))


def _prepare(
    stack: ExitStack, address: Address, controls: Controls
) -> tuple[list[tuple[str, Source]], int]:
    """The brakes beside the store's own, and the number of cores on the cluster."""
    sources: list[tuple[str, Source]] = []
    if controls.flag or not is_redis(address):
        flag = Path(controls.flag or f"{os.fspath(address)}.stop").expanduser()
        sources.append((f"the flag file {flag}", Flags(flag)))
    if controls.channel:
        channel = stack.enter_context(closing(Channel(controls.channel)))
        channel.listen()
        sources.append((f"a message on {channel.brake}", channel.signals))
    return sources, stack.enter_context(cluster.connected(controls.ray)) if controls.ray else 1


def _two_judges(plan: Plan, progress: Status) -> str:
    kept = progress.finished - progress.judged_by[__version__]
    return (
        f"This run goes on with {', '.join(plan.labels)}, as it began. The {kept:,} verdicts of an "
        f"earlier simdom stand, and simdom {__version__} judges the other episodes. Exports tell "
        "them apart by `judged_by`, and `simdom replay` lists where the two differ."
    )


def _drive(
    store: Store, policy: Policy, review: str, controls: Controls, sources: list, cores: int
) -> Status:
    progress, work = survey(store)
    if not progress.is_complete and progress.judged_by.keys() - {__version__}:
        warnings.warn(_two_judges(store.plan, progress), stacklevel=3)
    work, parts = work._replace(review=review), controls.workers or cores
    usual = SCRIPTED_IN_FLIGHT if isinstance(policy, str) else CALLS_IN_FLIGHT
    in_flight = min(controls.in_flight or usual * parts, progress.episodes - progress.finished) or 1
    parts = min(parts, in_flight)
    patience = Patience(controls.timeout, controls.retries, controls.backoff)
    threads = controls.threads or (1 if controls.ray else None)
    setup = Setup(store.plan, store.packs(), policy, in_flight // parts, patience, threads)
    brake = controls.brake or Brake()
    driver = Driver(store, progress, setup, brake, bool(controls.ray))
    sources = [*sources, ("a stop sent to the store", store.signals)]
    try:
        with interrupts(brake), Watcher(brake, sources, controls.heartbeat, driver.relay):
            driver.drive(work, parts, controls.wait, controls.progress or (lambda status: None))
    except StoreError as error:
        advice = "Mend that, and `simdom resume` goes on from what was saved."
        raise StoreError(f"The run has stopped, because {error}\n{advice}") from None
    return progress


def status(store: Address) -> Status:
    """Where a run stands, whether or not it is going on."""
    with open_store(store) as opened:
        progress = survey(opened)[0]
        progress.is_live = opened.is_live()
        return progress


def _signal(store: Address, word: str) -> bool:
    with open_store(store) as opened:
        if is_live := opened.is_live():
            opened.signal(word)
        return is_live


def stop(store: Address, hard: bool = False) -> bool:
    """Pull the brake of the run that is going on in a store. False if none is."""
    return _signal(store, "hard" if hard else "soft")


def beat(store: Address) -> bool:
    """Give a run its heartbeat. False if it is not going on."""
    return _signal(store, BEAT)


def decide(store: Address, decision: str, episodes: Iterable[int] | None = None) -> list[int]:
    """`approve`, `refuse`, `extend` or `drop`, for these episodes or else for all that it fits.

    A run that is going on carries it out at once, and any other when it is resumed.
    """
    progress = status(store)
    states = [state for state, allowed in OPEN_TO.items() if decision in allowed]
    if not states:
        raise ValueError(f"there is no decision {decision!r}; use approve, refuse, extend or drop")
    if progress.is_live:  # it may be applying its pending plans now
        states = [state for state in states if state in WAITING]
    fitting = progress.having(*states)
    chosen = fitting if episodes is None else sorted(set(map(int, episodes)))
    for episode in sorted({*chosen} - {*fitting}):
        raise ValueError(f"episode {episode} is not {' or '.join(states)}, so cannot {decision} it")
    with open_store(store) as opened:
        if chosen:
            opened.post(
                [Order(n, progress.aside[n].entry, RowKind(decision).value) for n in chosen]
            )
    return chosen
