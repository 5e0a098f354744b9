"""Looking in on a run from outside, and giving it orders."""

from collections.abc import Iterable

from simdom.rollout.execution.brakes import BEAT
from simdom.rollout.stores.journal import RowKind
from simdom.rollout.stores.opening import open_store
from simdom.rollout.stores.progress import OPEN_TO, WAITING, Status, survey
from simdom.rollout.stores.store import Address, Order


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
    if episodes is None:  # resuming mends most failures, so they are given up only by number
        states = [state for state in states if state != RowKind.FAILED]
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
