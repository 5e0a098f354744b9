"""What a pack declares. The same models read its YAML and its built file."""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from typing import Literal

import pyarrow as pa
from pydantic import BaseModel, ConfigDict, Field

from simdom.pack.settings import Guardrails, Rewards
from simdom.pack.tree import Code, Page

Event = Literal["click", "dblclick", "submit", "input", "change", "hover", "focus", "press"]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Table(Model):
    """`columns` maps a name to a declaration, `type` or `type = default`, and starts with `id`."""

    columns: dict[str, Code]
    search: list[Code] = []
    unique: list[list[Code]] = []


class Check(Model):
    require: Code
    message: Code
    field: Code | None = None


class Case(Model):
    when: Code | None = None
    checks: list[Check] = []
    do: Code | None = None
    goto: Code | None = None
    in_place: bool = False


class Route(Model):
    pattern: Code
    page: Code | None = None
    query: dict[str, Code] = {}
    cases: list[Case] = []


class State(Model):
    at: Code | None = None
    do: Code | None = None


class Site(Model):
    format: Literal[1]
    name: str
    description: str = ""
    hosts: list[str] = Field(min_length=1)
    today: datetime.date = datetime.date(2026, 3, 2)
    start: Code | None = None
    not_found: Code | None = None
    tables: dict[str, Table] = {}
    scratch: list[Code] = []
    session: dict[str, Code] = {}
    history: dict[str, Code] = {}
    page: dict[str, Code] = {}
    functions: list[Code] = []
    routes: list[Route]
    states: dict[str, State] = {}
    setup: Code | None = None
    invariants: dict[str, Code] = {}
    rewards: Rewards = Rewards()


class Transition(Model):
    """`elements` is the transition table's row: the element indexes it is on, in each page."""

    event: Event
    selector: Code
    keys: list[str] = []
    risk: Literal["read", "write", "irreversible"] | None = None
    form: dict[str, Code] = {}
    cases: list[Case]
    elements: dict[str, list[int]] = {}


class Milestone(Model):
    name: str = ""
    reached: Code | None = None
    reward: float = Field(0.1, ge=0)
    milestones: list[Milestone] = []


class Rule(Model):
    """`subject` is what follows the verb: a selector, a URL, or the name of shared rules."""

    verb: Literal[
        "click", "dblclick", "hover", "fill", "select", "check", "uncheck", "press", "form",
        "goto", "back", "use",
    ]  # fmt: skip
    subject: Code
    when: Code | None = None
    where: Code | None = None
    value: Code | None = None
    key: str = "Enter"
    values: dict[str, Code] = {}  # a form's fields, or the arguments of shared rules
    submit: Code | None = None


class Task(Model):
    name: Code
    tags: list[str] = []
    difficulty: int = Field(1, ge=1, le=5)
    weight: float = Field(1.0, gt=0)
    held_out: bool = False
    max_steps: int = Field(40, ge=1)
    state: Code | None = None
    start: Code | None = None
    draw: dict[str, Code] = {}
    require: Code | None = None
    target: Code | None = None
    setup: Code | None = None
    goal: list[Code] = Field(min_length=1)
    evidence: Code | None = None
    infeasible: Code | None = None
    answer: Code | None = None
    success: Code | None = None
    ends_when: Code | None = None
    milestones: list[Milestone] = []
    may_change: list[Code] = []
    expert: list[Rule] = []


@dataclass
class Pack:
    """A built pack.

    `data` has a table for each of `site.tables`, with its columns in order. Text is large_string,
    float is float64, and the rest are int64: bool as 0 or 1, money in cents, a date as its
    ordinal, and a reference as the position of its row, counted from 1. A list or set is a
    large_list of these. None is null.
    """

    site: Site
    pages: dict[str, Page]  # by file name within pages/, for each route and `not_found`
    transitions: list[Transition]
    tasks: dict[str, Task]
    experts: dict[str, list[Rule]]
    guardrails: Guardrails
    data: dict[str, pa.Table]
