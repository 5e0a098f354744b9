from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from simdom.cli import runs
from simdom.cli.terminal import say, show_table

if TYPE_CHECKING:
    from simdom.rollout import Status

WHICH = "N,N,...|all"


def _episodes(listed: str) -> list[int] | None:
    try:
        return None if listed == "all" else [int(number) for number in listed.split(",")]
    except ValueError:
        raise ValueError(f"give episodes as 3,17 or as all, not {listed!r}") from None


def _show_aside(status: "Status") -> None:
    rows = [
        (
            episode,
            aside.state,
            repr(aside.reply) if aside.reply else "",
            " ".join(aside.reason.split()),
        )
        for episode, aside in sorted(status.aside.items())
    ]
    if rows:
        show_table(("episode", "state", "reply", "why"), rows)


def command(
    context: typer.Context,
    store: runs.Store,
    inspect: Annotated[
        bool, Option("--inspect", help="List pending plans and what waits, and do not go on.")
    ] = False,
    drop: Annotated[
        str | None, Option(metavar=WHICH, help="Throw these plans away, and ask the policy again.")
    ] = None,
    approve: Annotated[str | None, Option(metavar=WHICH, help="Let these actions happen.")] = None,
    refuse: Annotated[
        str | None,
        Option(metavar=WHICH, help="Block a paused action; end a held or failed episode."),
    ] = None,
    extend: Annotated[
        str | None, Option(metavar=WHICH, help="Approve, and grant the budgets once more.")
    ] = None,
    review: Annotated[
        str, Option(help="The first actions to hold: those that would break `rules`, all, or off.")
    ] = "rules",
    policy: Annotated[
        str | None, Option(help=f"{runs.POLICY_HELP} A function must be given again.")
    ] = None,
    model: runs.Model = None,
    tools: runs.Tools = False,
    token_ids: runs.TokenIds = False,
    sampling: runs.Sampling = None,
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
    """Say where a run stands, take an operator's decisions, and go on with it."""
    from simdom import rollout

    chosen = runs.chosen_policy(policy or "", model, tools, token_ids, sampling) or None
    status = rollout.status(store)
    say(f"{status}.{' It is going on now.' * status.is_live}")
    given = {"drop": drop, "approve": approve, "refuse": refuse, "extend": extend}
    orders = {decision: _episodes(listed) for decision, listed in given.items() if listed}
    for decision in sorted(orders, key=lambda name: orders[name] is not None):  # the last one holds
        say(f"To {decision}: {len(rollout.decide(store, decision, orders[decision])):,}.")
    if inspect:
        _show_aside(status)
    elif not status.is_complete and not (status.is_live and orders):
        runs.drive(context, lambda c: rollout.resume(store, chosen, review=review, controls=c))
