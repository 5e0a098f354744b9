from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from simdom.cli import options, runs

EPISODES = 100


def _weight(given: str) -> tuple[str, float]:
    name, _, number = given.rpartition("=")
    with suppress(ValueError):
        if name:
            return name, float(number)
    raise ValueError(f"give a weight as shop=3, not {given!r}")


def command(
    context: typer.Context,
    packs: Annotated[list[str], typer.Argument(help="Shipped names, pack folders or built packs.")],
    policy: Annotated[str, Option(help=runs.POLICY_HELP)],
    store: Annotated[str, Option(help=runs.STORE_HELP)],
    episodes: Annotated[int | None, Option(help=f"By default, {EPISODES} groups.")] = None,
    group: Annotated[int, Option(help="Episodes that share a task and a seed.")] = 1,
    seed: Annotated[int, Option(help="The first group's; the next count on.")] = 0,
    task: Annotated[list[str] | None, Option(help="Only this template. May be repeated.")] = None,
    tags: Annotated[list[str] | None, Option("--tag", help="Only templates with this tag.")] = None,
    chain: options.Chain = None,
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
    split: options.Split = "train",
    state: options.State = None,
    view: options.View = "axtree",
    dialect: options.Dialect = "auto",
    guardrails: Annotated[Path | None, Option(help="A YAML file, laid over the packs'.")] = None,
    max_steps: Annotated[int | None, Option(help="By default, each task's own.")] = None,
    max_chars: options.MaxChars = None,
    variety: options.Variety = None,
    clutter: options.Clutter = 0,
    glitches: options.Glitches = 0,
    model: runs.Model = None,
    tools: runs.Tools = False,
    slips: Annotated[
        float, Option(help="The expert's chance, at each step, of a random click to recover from.")
    ] = 0,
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
    is_expert = policy == "expert"
    start = partial(
        run, packs, runs.chosen_policy(policy, model, tools and not is_expert, sampling),
        EPISODES * group if episodes is None and instances is None else episodes, store,
        group=group, seed=seed, task=task, tags=tags, instances=instances, split=split, state=state,
        chain=chain, weights=dict(map(_weight, weights or ())), hold_out=hold_out or [],
        prompt=prompt | ({"system": system.read_text("utf-8")} if system else {}),
        view=view, dialect=dialect, guardrails=guardrails, max_steps=max_steps, max_chars=max_chars,
        variety=variety, clutter=clutter, glitches=glitches,
        slips=slips, tools=tools and is_expert,
    )  # fmt: skip
    runs.drive(context, lambda controls: start(controls=controls))
