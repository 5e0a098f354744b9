from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from simdom.cli import options, runs

EPISODES = 100
FOR_CURRICULUM = "For a curriculum, repeat it."


def _weight(given: str) -> tuple[str, float]:
    name, _, number = given.rpartition("=")
    with suppress(ValueError):
        if name:
            return name, float(number)
    raise ValueError(f"give a weight as shop=3, not {given!r}")


def _levels(every: int | None, chains: list[int], clutter: list[float]) -> dict[str, Any]:
    """One value holds for the whole run, and several are a curriculum's to choose among."""
    from simdom.rollout import Curriculum

    choices: dict[str, Any] = {"chains": chains, "clutter": clutter}
    several = {name: values for name, values in choices.items() if len(values) > 1}
    if several and every is None:
        raise ValueError("several values of --chain or --clutter need --curriculum")
    return {
        "chain": chains[0] if len(chains) == 1 else None,
        "clutter": clutter[0] if len(clutter) == 1 else 0,
        "curriculum": None if every is None else Curriculum(every=every, **several),
    }


def command(
    context: typer.Context,
    packs: Annotated[list[str], typer.Argument(help="Shipped names, pack folders or built packs.")],
    policy: Annotated[str, Option(help=runs.POLICY_HELP)],
    store: Annotated[str, Option(help=runs.STORE_HELP)],
    episodes: Annotated[int | None, Option(help=f"By default, {EPISODES} groups.")] = None,
    group: Annotated[int, Option(help="Episodes that share a task and a seed.")] = 1,
    seed: Annotated[
        list[int] | None,
        Option(help="The first group's, 0; the next count on. If repeated, only these seeds."),
    ] = None,
    task: Annotated[list[str] | None, Option(help="Only this template. May be repeated.")] = None,
    tags: Annotated[list[str] | None, Option("--tag", help="Only templates with this tag.")] = None,
    difficulty: Annotated[
        list[int] | None, Option(help="Only templates of this difficulty. May be repeated.")
    ] = None,
    chain: Annotated[
        list[int] | None,
        Option(min=1, max=10, help=f"How many templates make one task. {FOR_CURRICULUM}"),
    ] = None,
    weights: Annotated[
        list[str] | None,
        Option("--weight", metavar="NAME=N", help="Of a pack or a template. May be repeated."),
    ] = None,
    hold_out: Annotated[
        list[str] | None, Option(help="Keep this pack for the unseen split. May be repeated.")
    ] = None,
    instances: Annotated[
        int | None, Option(help="Play this many of each template's fixed instances.")
    ] = None,
    curriculum: Annotated[
        int | None,
        Option(
            min=1,
            metavar="GROUPS",
            help="After each so many, draw more of what has mixed outcomes.",
        ),
    ] = None,
    split: options.Split = "train",
    state: options.State = None,
    view: options.View = "axtree",
    dialect: options.Dialect = "auto",
    guardrails: Annotated[Path | None, Option(help="A YAML file, laid over the packs'.")] = None,
    max_steps: Annotated[int | None, Option(help="By default, each task's own.")] = None,
    max_chars: options.MaxChars = None,
    max_actions: Annotated[int, Option(help="How many actions a reply may hold.")] = 1,
    rewards: Annotated[
        list[str] | None,
        Option("--reward", metavar="NAME=N", help="A figure, as step=0.001. May be repeated."),
    ] = None,
    variety: options.Variety = None,
    clutter: Annotated[
        list[float] | None,
        Option(min=0, max=1, help=f"How much of a real page's clutter. {FOR_CURRICULUM}"),
    ] = None,
    glitches: options.Glitches = 0,
    model: runs.Model = None,
    tools: runs.Tools = False,
    slips: Annotated[
        float, Option(help="The expert's chance, at each step, of a random click to recover from.")
    ] = 0,
    token_ids: runs.TokenIds = False,
    sampling: runs.Sampling = None,
    system: Annotated[
        Path | None, Option(help="A file with the system prompt. $default is simdom's own.")
    ] = None,
    turns: Annotated[int | None, Option(help="Earlier turns kept. By default, all.")] = None,
    pages: Annotated[int, Option(help="Earlier turns that keep their page.")] = 0,
    tokens: Annotated[int | None, Option(help="A prompt's budget; old turns go first.")] = None,
    tokenizer: Annotated[
        str | None, Option(help="For --tokens: a tokenizer.json, or a model on the hub.")
    ] = None,
    repeat_goal: Annotated[
        bool, Option("--repeat-goal", help="End each prompt with the goal.")
    ] = False,
    in_flight: runs.InFlight = None,
    timeout: runs.Timeout = 300,
    retries: runs.Retries = 4,
    threads: runs.Threads = None,
    ray: runs.Ray = None,
    workers: runs.Workers = None,
    flag: runs.Flag = None,
    channel: runs.Channel = None,
    heartbeat: runs.Heartbeat = None,
    wait: runs.Wait = False,
) -> None:
    """Run a policy through episodes, into a store. Ctrl-C stops it, and loses nothing."""
    from functools import partial

    from simdom.rollout import run

    prompt = {"turns": turns, "pages": pages, "tokens": tokens, "tokenizer": tokenizer}
    prompt["repeat_goal"] = repeat_goal
    is_expert, seeds = policy == "expert", seed or [0]
    is_listed = instances is not None or len(seeds) > 1
    start = partial(
        run, packs, runs.chosen_policy(policy, model, tools and not is_expert, token_ids, sampling),
        EPISODES * group if episodes is None and not is_listed else episodes, store,
        group=group, seed=seeds if len(seeds) > 1 else seeds[0], task=task, tags=tags,
        difficulty=difficulty, instances=instances, split=split, state=state,
        weights=dict(map(_weight, weights or ())), hold_out=hold_out or [],
        prompt=prompt | ({"system": system.read_text("utf-8")} if system else {}),
        view=view, dialect=dialect, guardrails=guardrails, max_steps=max_steps, max_chars=max_chars,
        max_actions=max_actions, rewards=runs.settings("--reward", rewards, "step=0.001") or None,
        variety=variety, glitches=glitches, **_levels(curriculum, chain or [], clutter or []),
        slips=slips, tools=tools and is_expert,
    )  # fmt: skip
    runs.drive(context, lambda controls: start(controls=controls))
