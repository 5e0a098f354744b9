"""The figures that a pack sets and a user may override: rewards and guardrails."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Rewards(Settings):
    """Penalties and charges are written as positive amounts, and subtracted."""

    dense: bool = True
    success: float = 1.0
    failure: float = Field(0.0, ge=0)
    invalid_action: float = Field(0.01, ge=0)
    repeat: float = Field(0.01, ge=0)
    site_error: float = Field(0.01, ge=0)
    penalty_cap: float | None = Field(0.05, ge=0)
    cost_weight: float = Field(0.25, ge=0)


class Guardrail(Settings):
    response: Literal["off", "record", "warn", "block", "pause", "end"]
    cost: float = Field(1.0, ge=0)


class Hosts(Guardrail):
    response: Literal["off", "record", "warn", "block", "pause", "end"] = "block"
    allow: list[str] | None = None  # None stands for the pack's hosts


class Scope(Guardrail):
    """It is derived from the answer, so the policy must not be able to notice it."""

    response: Literal["off", "record"] = "record"


class Loops(Guardrail):
    response: Literal["off", "record", "warn", "end"] = "warn"
    cost: float = Field(0.25, ge=0)
    repeats: int = Field(3, ge=2)


class Guardrails(Settings):
    hosts: Hosts = Hosts()
    scope: Scope = Scope()
    loops: Loops = Loops()
