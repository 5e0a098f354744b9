"""Starting a run, and going on with one."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simdom import __version__
from simdom.rollout.curriculum import Curriculum
from simdom.rollout.execution import cluster
from simdom.rollout.execution.brakes import Brake, Flags, Source, Watcher, interrupts
from simdom.rollout.execution.driver import Driver
from simdom.rollout.execution.lane import REVIEWS, Setup
from simdom.rollout.execution.schedule import Pace, Schedule
from simdom.rollout.execution.starting import Starter
from simdom.rollout.planning import check_same, new_plan
from simdom.rollout.policy import loading
from simdom.rollout.policy.budget import read_tokenizer
from simdom.rollout.policy.calls import Patience
from simdom.rollout.policy.chat import Prompt
from simdom.rollout.policy.loading import Policy
from simdom.rollout.policy.slips import ROOMY_STEPS
from simdom.rollout.stores.opening import open_store
from simdom.rollout.stores.plan import Plan
from simdom.rollout.stores.progress import Status, survey
from simdom.rollout.stores.redis_store import Channel
from simdom.rollout.stores.store import Address, Store, StoreError, is_redis
from simdom.simulation.arguments import Pack, whole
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
    pace: Pace | None = None  # `stream` sets it

    def __post_init__(self) -> None:
        for name, least in {"in_flight": 1, "retries": 0, "threads": 1, "workers": 1}.items():
            if getattr(self, name) is not None:
                whole(name, getattr(self, name), least)
        for name in ("timeout", "backoff", "heartbeat"):
            if getattr(self, name) is not None and not getattr(self, name) > 0:
                raise ValueError(f"{name} must be a number of seconds above 0")
        if self.workers and not self.ray:
            raise ValueError("workers are Ray's; give its address too")


def _rehearse(plan: Plan, packs: list[bytes], policy: Policy) -> None:
    """Raise now, before a store is made, what would stop the run at once."""
    sim = plan.simulator(packs, 1, threads=1)
    Starter(plan, sim).rehearse()
    if policy == "random" and sim.dialect == "webshop":
        raise ValueError(f"the {policy} policy cannot speak the webshop dialect")
    plan.chat(sim)


def run(
    packs: Pack | Iterable[Pack],
    policy: Policy,
    episodes: int | None,
    store: Address,
    *,
    group: int = 1,
    seed: int | Sequence[int] = 0,
    task: str | Sequence[str] | None = None,
    tags: str | Iterable[str] | None = None,
    difficulty: int | Iterable[int] | None = None,
    weights: Mapping[str, float] | None = None,
    chain: int | None = None,
    split: str = "train",
    state: str | None = None,
    instances: int | None = None,
    curriculum: Curriculum | None = None,
    slips: float = 0.0,
    tools: bool = False,
    prompt: Prompt | Mapping[str, Any] | None = None,
    controls: Controls | None = None,
    **options: Any,
) -> Status:
    """Play episodes into a new store, until they are done or a brake is pulled.

    Each `group` of them shares a task and a seed. The seeds count on from `seed`, or are those
    of a list. With `instances`, the groups are that many of each template's fixed instances. With
    either list, `episodes` may be None. The other choices are `reset`'s, and `options` are the
    Simulator's. `slips` and `tools` shape the expert's demonstrations.
    """
    if (slips or tools) and policy != "expert":
        raise ValueError("`slips` and `tools` are the expert's; an Endpoint takes its own `tools`")
    if slips and options.get("max_steps") is None:
        options["max_steps"] = ROOMY_STEPS
    if curriculum and curriculum.clutter:
        if options.get("clutter"):
            raise ValueError("the curriculum chooses among its amounts of `clutter`; give no other")
        options["clutter"] = max(curriculum.clutter)
    sim = Simulator(packs, 1, threads=1, **options)
    controls, resolved = controls or Controls(), loading.resolve(policy)
    plan = new_plan(
        sim, options, instances, policy=loading.described(policy), episodes=episodes, group=group,
        seed=seed, tasks=task, tags=tags, difficulty=difficulty, weights=weights, chain=chain,
        split=split, state=state, curriculum=curriculum, slips=slips, tools=tools,
        prompt=prompt or Prompt(),
    )  # fmt: skip
    built = [site.image.built for site in sim.sites]
    _rehearse(plan, built, resolved)
    with ExitStack() as stack:
        prepared = _prepare(stack, store, plan, controls)
        opened = stack.enter_context(open_store(store, may_be_new=True))
        opened.claim()
        if opened.header() is None:
            opened.create(plan.model_dump_json(), built)
        elif controls.pace:
            check_same(plan, opened.plan, opened.name)
            _check_tools(resolved, opened.plan)
        else:
            raise ValueError(f"{opened.name} holds a run; `simdom resume` goes on with it")
        return _drive(opened, resolved, "off", controls, *prepared)


def _check_tools(policy: Policy, plan: Plan) -> None:
    if loading.has_tools(loading.described(policy)) != loading.has_tools(plan.policy):
        raise ValueError("a run cannot change between tool calls and text")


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
        _check_tools(policy, plan)
        _rehearse(plan, opened.packs(), policy)
        return _drive(opened, policy, review, controls, *_prepare(stack, store, plan, controls))


def _prepare(
    stack: ExitStack, address: Address, plan: Plan, controls: Controls
) -> tuple[list[tuple[str, Source]], int, str]:
    """The brakes beside the store's own, the number of cores on the cluster, and the tokenizer."""
    tokenizer = read_tokenizer(plan.prompt.tokenizer)
    sources: list[tuple[str, Source]] = []
    if controls.flag or not is_redis(address):
        flag = Path(controls.flag or f"{os.fspath(address)}.stop").expanduser()
        sources.append((f"the flag file {flag}", Flags(flag)))
    if controls.channel:
        channel = stack.enter_context(closing(Channel(controls.channel)))
        channel.listen()
        sources.append((f"a message on {channel.brake}", channel.signals))
    cores = stack.enter_context(cluster.connected(controls.ray)) if controls.ray else 1
    return sources, cores, tokenizer


def _two_judges(plan: Plan, progress: Status) -> str:
    kept = progress.finished - progress.judged_by[__version__]
    return (
        f"This run goes on with {', '.join(plan.labels)}, as it began. The {kept:,} verdicts of an "
        f"earlier simdom stand, and simdom {__version__} judges the other episodes. Exports tell "
        "them apart by `judged_by`, and `simdom replay` lists where the two differ."
    )


def _drive(
    store: Store,
    policy: Policy,
    review: str,
    controls: Controls,
    sources: list,
    cores: int,
    tokenizer: str,
) -> Status:
    schedule = Schedule(store.plan, controls.pace)
    progress, work = survey(store, reader=schedule.absorb)
    schedule.check_start(store.name)
    if not progress.is_complete and progress.judged_by.keys() - {__version__}:
        warnings.warn(_two_judges(store.plan, progress), stacklevel=3)
    work, parts = work._replace(review=review), controls.workers or cores
    usual = SCRIPTED_IN_FLIGHT if isinstance(policy, str) else CALLS_IN_FLIGHT
    in_flight = min(controls.in_flight or usual * parts, progress.episodes - progress.finished) or 1
    parts = min(parts, in_flight)
    size = in_flight // parts
    patience = Patience(controls.timeout, controls.retries, controls.backoff)
    threads = controls.threads or (1 if controls.ray else None)
    setup = Setup(store.plan, store.packs(), policy, size, patience, threads, tokenizer)
    brake = controls.brake or Brake()
    driver = Driver(store, progress, schedule, setup, brake, bool(controls.ray))
    sources = [*sources, ("a stop sent to the store", store.signals)]
    try:
        with interrupts(brake), Watcher(brake, sources, controls.heartbeat, driver.relay):
            driver.drive(work, parts, controls.wait, controls.progress or (lambda status: None))
    except StoreError as error:
        advice = "Mend that, and `simdom resume` goes on from what was saved."
        raise StoreError(f"The run has stopped, because {error}\n{advice}") from None
    return progress
