"""The figures that a pack sets and a user may override: rewards and guardrails."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar

from pydantic import ConfigDict, Field

from simdom.pack.fields import Several
from simdom.pack.files import read_file
from simdom.pack.hosts import Host
from simdom.pack.problems import Mistake, PackError
from simdom.pack.reading import Declared, Report, read_model
from simdom.pack.written import is_null


class Settings(Declared):
    model_config = ConfigDict(frozen=True)


Figures = TypeVar("Figures", bound=Settings)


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
    sole_key: ClassVar = "response"

    response: Literal["off", "record", "warn", "block", "pause", "end"]
    cost: float = Field(1.0, ge=0)


class Hosts(Guardrail):
    response: Literal["off", "record", "warn", "block", "pause", "end"] = "block"
    allow: Several[Host] | None = None  # None stands for the pack's hosts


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


def read_guardrails(
    given: Guardrails | Mapping[str, Any] | str | os.PathLike[str] | None, base: Guardrails
) -> Guardrails:
    """Lay a user's mapping or YAML file over `base`, key by key. A Guardrails replaces it."""
    if not isinstance(given, str | os.PathLike):
        return _overlay(given, base, Report([], "guardrails"))
    from simdom.pack.yamlfile import LARGEST, read_yaml

    report = Report([], os.fspath(given), 1)
    try:
        data = read_file(Path(given).expanduser(), "the file", LARGEST)
    except Mistake as mistake:
        raise PackError([mistake.at(report.file, 0)]) from None
    return _overlay(read_yaml(data, report.file, report.problems), base, report)


def read_rewards(given: Rewards | Mapping[str, Any] | None, base: Rewards) -> Rewards:
    """Lay a user's mapping over `base`, key by key. A Rewards replaces it."""
    return _overlay(given, base, Report([], "rewards"))


def _overlay(given: object, base: Figures, report: Report) -> Figures:
    if isinstance(given, type(base)):
        return given
    changes = None if is_null(given) else read_model(type(base), given, report)
    if report.problems:
        raise PackError(report.problems)
    return base if changes is None else _merge(base, changes)


def _merge(base: Figures, changes: Figures) -> Figures:
    update = {name: getattr(changes, name) for name in changes.model_fields_set}
    for name, value in update.items():
        if isinstance(value, Settings):
            update[name] = _merge(getattr(base, name), value)
    return base.model_copy(update=update)
