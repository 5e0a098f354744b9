import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simdom.cli import options
from simdom.cli.terminal import say, show_table

if TYPE_CHECKING:
    from simdom import Simulator, Step

HELP = """Type an action as a model would, or one of these:
  :actions  what the page offers     :hint    the expert's next reply
  :expert   let the expert move      :prompt  every action, as a model is taught them
  :help     this text                :quit    leave"""


def command(
    pack: Annotated[
        str | None, typer.Argument(help="A shipped pack's name, a pack folder or a built pack.")
    ] = None,
    task: options.Task = None,
    seed: Annotated[int, typer.Option(help="Equal seeds give equal episodes.")] = 0,
    split: options.Split = "train",
    state: options.State = None,
    chain: options.Chain = None,
    view: options.View = "axtree",
    dialect: options.Dialect = "auto",
    max_chars: options.MaxChars = None,
    variety: options.Variety = None,
    clutter: options.Clutter = 0,
    glitches: options.Glitches = 0,
    replay: Annotated[
        Path | None, typer.Option(help="Show the episode in this JSON file, with its own options.")
    ] = None,
) -> None:
    """Play an episode in the terminal."""
    from simdom import Simulator
    from simdom.cli.replays import Replay, read_replay

    episode = Replay(task=task, seed=seed, split=split, state=state, chain=chain, replies=[])
    episode = read_replay(replay) if replay else episode
    packs = episode.packs(pack)
    if not packs:
        raise ValueError("name a pack to play; `simdom packs` lists those that are shipped")
    chosen: dict[str, Any] = {"view": view, "dialect": dialect, "max_chars": max_chars}
    chosen |= {"variety": variety, "clutter": clutter, "glitches": glitches}
    sim = Simulator(packs, 1, **chosen | episode.options)
    step = sim.reset(
        [episode.seed], **episode.model_dump(include={"task", "split", "state", "chain"})
    )
    say(f"{step.tasks[0]}, seed {episode.seed}, on {sim.pack_of(0)}")
    show(step)
    total = 0.0
    for reply in episode.replies if replay else typed_replies(sim):
        if replay or not sys.stdin.isatty():
            say(f"> {reply!r}" if not isinstance(reply, str) or "\n" in reply else f"> {reply}")
        step = sim.step([reply])
        if step.paused[0] and not replay:
            step = sim.decide([0], typer.confirm("A guardrail paused this action. Allow it?"))
        total += step.rewards[0]
        show(step)
        if step.done[0]:
            break
    if step.done[0] and not step.success[0]:
        say(f"\n{sim.explain(0)}\n")
    verdict = "Success" if step.success[0] else "No success"
    ending = f"{verdict} ({step.end_reasons[0]})" if step.done[0] else "Unfinished"
    say(f"{ending}. Steps: {step.steps[0]}. Return: {total:.2f}.", bold=True)


def show(step: "Step") -> None:
    from simdom import Violation

    say(f"\n{step.urls[0]}", bold=True)
    say(step.observations[0].expandtabs(2) + "\n")
    notes = {
        "Goal": step.goals[0],
        "Error": step.errors[0],
        "Message": step.messages[0],
        "Fault in the pack": step.faults[0],
        "Violations": ", ".join(str(v.name).lower() for v in Violation(int(step.violations[0]))),
        "Reward": f"{step.rewards[0]:+.2f}" if step.rewards[0] else "",
    }
    for label, text in notes.items():
        if text:
            say(f"{label}: {text}", bold=True)


def typed_replies(sim: "Simulator") -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` editing and history)

    say(HELP)
    while True:
        try:
            line = input("> " if sys.stdin.isatty() else "").strip()
        except EOFError:
            return
        match line:
            case ":quit" | ":q":
                return
            case ":expert":
                yield sim.expert()[0]
            case ":hint":
                say(sim.expert()[0])
            case ":prompt":
                say(sim.prompt)
            case ":actions":
                show_table(("verb", "id", "selector", "description"), sim.available_actions(0))
            case _ if not line or line.startswith(":"):
                say(HELP)
            case _:
                yield line
