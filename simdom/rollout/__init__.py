"""Runs of a policy through many episodes, which can be stopped at any moment and lose nothing."""

from simdom.rollout.execution.brakes import Brake
from simdom.rollout.exporting import export
from simdom.rollout.policy.chat import Hopeless, Prompt, TooLong, Turn
from simdom.rollout.policy.endpoint import Endpoint
from simdom.rollout.rejudging import Rejudged
from simdom.rollout.replaying import episode, replay
from simdom.rollout.reports.page import report
from simdom.rollout.rerun import Mismatch
from simdom.rollout.running import Controls, beat, decide, resume, run, status, stop
from simdom.rollout.stores.progress import Status
from simdom.rollout.stores.store import StoreError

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
    "TooLong",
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
