"""Runs of a policy through many episodes, which can be stopped at any moment and lose nothing."""

from simdom.rollout.brakes import Brake
from simdom.rollout.chat import Hopeless, Prompt, Turn
from simdom.rollout.endpoint import Endpoint
from simdom.rollout.exporting import export
from simdom.rollout.rejudging import Rejudged
from simdom.rollout.replaying import episode, replay
from simdom.rollout.reporting import report
from simdom.rollout.rerun import Mismatch
from simdom.rollout.running import Controls, beat, decide, resume, run, status, stop
from simdom.rollout.standing import Status
from simdom.rollout.store import StoreError

__all__ = [
    "Brake",
    "Controls",
    "Endpoint",
    "Hopeless",
    "Mismatch",
    "Prompt",
    "Rejudged",
    "Status",
    "StoreError",
    "Turn",
    "beat",
    "decide",
    "episode",
    "export",
    "replay",
    "report",
    "resume",
    "run",
    "status",
    "stop",
]
