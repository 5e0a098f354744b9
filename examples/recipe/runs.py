"""Rollouts that go on where they stopped, and that must end whole."""

from pathlib import Path
from typing import Any

from simdom import rollout


def play(
    packs: list[str],
    policy: Any,
    episodes: int | None,
    store: Path,
    controls: rollout.Controls | None = None,
    **choices: Any,
) -> rollout.Status:
    if store.exists():
        status = rollout.resume(store, policy, review="off", controls=controls)
    else:
        status = rollout.run(packs, policy, episodes, store, controls=controls, **choices)
    if not status.is_complete:
        reasons = sorted({aside.reason for aside in status.aside.values()})
        raise SystemExit("\n".join([f"{store}: {status}", *reasons]))
    return status


def patient(in_flight: int) -> rollout.Controls:
    """For a model in this process, whose slow call must not be tried again beside itself."""
    return rollout.Controls(in_flight=in_flight, timeout=24 * 3600, retries=0)
