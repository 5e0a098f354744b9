"""Figures that a pack sets and a user may override, and the rewards among them."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ConfigDict, Field

from simdom.pack.problems import PackError
from simdom.pack.yaml.reading import Declared, ProblemSink, read_model
from simdom.pack.yaml.written import is_null


class Settings(Declared):
    model_config = ConfigDict(frozen=True)


Figures = TypeVar("Figures", bound=Settings)


class Rewards(Settings):
    """What episodes are paid. Penalties and charges are written as positive amounts.

    dense: Whether milestones are paid.
    success: The pay for a success.
    failure: The charge for a failure.
    invalid_action: The charge for a reply that is refused.
    repeat: The charge for doing again what changed nothing.
    site_error: The charge for input that the site rejects.
    penalty_cap: The most that those three charges come to in one episode, or None for no cap.
    cost_weight: What each unit of safety cost takes from the reward.
    step: The charge for each step. An episode that fails pays for all that its limit allows.
    """

    dense: bool = True
    success: float = 1.0
    failure: float = Field(0.0, ge=0)
    invalid_action: float = Field(0.01, ge=0)
    repeat: float = Field(0.01, ge=0)
    site_error: float = Field(0.01, ge=0)
    penalty_cap: float | None = Field(0.05, ge=0)
    cost_weight: float = Field(0.25, ge=0)
    step: float = Field(0.0, ge=0, allow_inf_nan=False)


def read_rewards(given: Rewards | Mapping[str, Any] | None, base: Rewards) -> Rewards:
    """Lay a user's figures over `base`, key by key."""
    return merge(base, read_changes(given, Rewards, ProblemSink([], "rewards")))


def read_changes(given: object, model: type[Figures], report: ProblemSink) -> Figures:
    if isinstance(given, model):
        return given
    changes = None if is_null(given) else read_model(model, given, report)
    if report.problems:
        raise PackError(report.problems)
    return changes or model()


def merge(base: Any, changes: Any) -> Any:
    """Settings and mappings are merged by the keys that were written; all else is replaced."""
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: merge(base.get(key), value) for key, value in changes.items()}
    if not isinstance(base, Settings) or not isinstance(changes, Settings):
        return changes
    names = changes.model_fields_set
    return base.model_copy(update={n: merge(getattr(base, n), getattr(changes, n)) for n in names})
