"""Runs of a policy through many episodes, which can be stopped at any moment and lose nothing."""

from simdom.rollout.curriculum import Curriculum
from simdom.rollout.execution.brakes import Brake
from simdom.rollout.exporting import export
from simdom.rollout.operating import beat, decide, status, stop
from simdom.rollout.policy.chat import Prompt, Turn
from simdom.rollout.policy.endpoint import Endpoint
from simdom.rollout.policy.replies import Hopeless, Reply, TooLong
from simdom.rollout.rejudging import Rejudged
from simdom.rollout.replaying import episode, replay
from simdom.rollout.reports.page import report
from simdom.rollout.rerun import Mismatch
from simdom.rollout.running import Controls, resume, run
from simdom.rollout.stores.progress import Status
from simdom.rollout.stores.store import StoreError
from simdom.rollout.streaming import Batch, Group, Stopped, stream

__all__ = [
    "Batch",
    "Brake",
    "Controls",
    "Curriculum",
    "Endpoint",
    "Group",
    "Hopeless",
    "Mismatch",
    "Prompt",
    "Rejudged",
    "Reply",
    "Status",
    "Stopped",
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
    "stream",
]
