"""What a pack declares. The same models read its YAML and its built file."""

from __future__ import annotations

import dataclasses
import datetime
from typing import Any, ClassVar, Literal, get_args

import pyarrow as pa
from pydantic import (
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticUseDefault

from simdom.pack.guardrails import Guardrails
from simdom.pack.hosts import Host
from simdom.pack.settings import Rewards
from simdom.pack.trees.tree import Page
from simdom.pack.yaml import shorthands
from simdom.pack.yaml.fields import Expression, Name, Phrase, Separate, Several
from simdom.pack.yaml.reading import Declared, ProblemSink

FORMAT = 2  # the newest that is read
Event = Literal[
    "click", "dblclick", "submit", "input", "change", "hover", "leave", "focus", "press"
]
Verb = Literal[
    "click", "dblclick", "hover", "fill", "select", "check", "uncheck", "press", "form",
    "goto", "back", "use", "ask", "propose",
]  # fmt: skip
Declarations = dict[Separate[Name], Separate[Expression]]


class Essential(Declared):
    """Too much depends on it to leave it out, so a broken field takes its default instead."""

    @field_validator("*", mode="wrap")
    @classmethod
    def _default_if_broken(
        cls, value: Any, read: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        try:
            return read(value)
        except ValidationError as error:
            field = cls.model_fields[info.field_name or ""]
            if not isinstance(info.context, ProblemSink) or field.is_required():
                raise
            info.context.explain(error, repr(info.field_name))
            raise PydanticUseDefault from None


class Table(Essential):
    """`columns` maps a name to a declaration, `type` or `type = default`, and starts with `id`.

    `file`, `rows`, `dates` and `decimal` say how to read the data, and are cleared once it is read.
    """

    columns: Declarations
    search: Several[Phrase] = []
    unique: list[Several[Phrase]] = []
    undone: Expression | None = None  # of `row`: the site has taken it back
    file: Phrase | None = None
    rows: list[Any] = []
    dates: Literal["dmy", "mdy", "ymd"] | None = None
    decimal: Literal[".", ","] | None = None

    @classmethod
    def expand(cls, given: dict[str, Any]) -> None:
        shorthands.id_first(given)
        shorthands.one_key(given)


class Check(Declared):
    require: Expression
    message: Phrase
    field: Phrase | None = None


class Case(Declared):
    when: Expression | None = None
    checks: list[Check] = []
    do: Expression | None = None
    goto: Phrase | None = None
    in_place: bool = False


class Route(Declared):
    short_keys: ClassVar = tuple(Case.model_fields)

    pattern: Phrase
    page: Phrase | None = None
    query: dict[Name, Expression] = {}
    cases: list[Case] = []
    verbatim: bool = False

    @classmethod
    def expand(cls, given: dict[str, Any]) -> None:
        shorthands.one_case(given, cls.short_keys)
        shorthands.route(given)


class State(Declared):
    at: Phrase | None = None
    do: Expression | None = None


class JoinedSite(Declared):
    """One of `sites`, with the names that are in its scope."""

    hosts: list[str]
    values: list[str]  # its tables and variables
    functions: list[str]


class OtherWordings(Declared):
    """An entry of wordings.yaml. With no others, the label is always as it is written."""

    label: Phrase
    others: Several[Phrase] = Field([], max_length=7)


class Site(Essential):
    derived: ClassVar = ("joined", "joined_setups", "wordings")

    format: Literal[1, 2] = 1
    version: int = Field(1, ge=1, le=1_000_000)  # it moves when the pack's behaviour does
    name: str = ""
    description: str = ""
    hosts: Several[Host] = Field(["site.example"], min_length=1)
    outside: Several[Host] = []  # those of `hosts` that have pages but are not allowed
    today: datetime.date = datetime.date(2026, 3, 2)
    variety: bool = False  # whether seeds draw designs, where the simulator does not say
    wordings: list[OtherWordings] = []
    start: Phrase | None = None
    not_found: Phrase | None = None
    use: Several[Phrase] = []
    sites: Several[Phrase] = []
    joined: dict[str, JoinedSite] = {}  # by name, or as `a.b` for one that `a` joins in turn
    joined_setups: list[Expression] = []  # those of `sites`, which run first
    tables: dict[Separate[Name], Separate[Table]] = {}
    files: Several[Phrase] = []
    scratch: Several[Phrase] = []
    session: Declarations = {}
    history: Declarations = {}
    page: Declarations = {}
    functions: Several[Expression] = []
    routes: list[Separate[Route]] = []
    states: dict[str, Separate[State]] = {}
    setup: Expression | None = None
    invariants: dict[str, Separate[Expression]] = {}
    rewards: Rewards = Rewards()

    @classmethod
    def expand(cls, given: dict[str, Any]) -> None:
        shorthands.site(given)


class Transition(Declared):
    """`elements` is the transition table's row: the element indexes it is on, in each page."""

    short_keys: ClassVar = (*get_args(Event), *Case.model_fields)
    derived: ClassVar = ("event", "selector", "elements")

    event: Event
    selector: Phrase
    page: Several[Phrase] = []
    keys: Several[str] = []
    risk: Literal["read", "write", "irreversible"] | None = None
    form: dict[str, Expression] = {}
    cases: list[Case] = Field(min_length=1)
    elements: dict[str, list[int]] = {}

    @classmethod
    def expand(cls, given: dict[str, Any]) -> None:
        shorthands.one_case(given, tuple(Case.model_fields))
        shorthands.transition(given, get_args(Event))


class Milestone(Declared):
    sole_key: ClassVar = "reached"

    name: str = ""
    reached: Expression | None = None
    reward: float = Field(0.1, ge=0)
    milestones: list[Milestone] = []


class Rule(Declared):
    """`subject` is what follows the verb: a selector, a URL, or the name of shared rules."""

    short_keys: ClassVar = (*get_args(Verb), "with")
    derived: ClassVar = ("verb", "subject")

    verb: Verb
    subject: Phrase
    when: Expression | None = None
    where: Expression | None = None
    value: Expression | None = None
    key: str = "Enter"
    values: dict[str, Expression] = {}  # a form's fields, or the arguments of shared rules
    submit: Phrase | None = None

    @classmethod
    def expand(cls, given: dict[str, Any]) -> None:
        shorthands.rule(given, get_args(Verb))


class SharedRules(Declared):
    """Rules that experts `use`. Without `takes`, they see all of their user's variables."""

    takes: dict[Name, Expression] | None = None  # each parameter's type
    rules: list[Separate[Rule]]

    @model_validator(mode="before")
    @classmethod
    def _rules_alone(cls, value: Any) -> Any:
        return {"rules": value} if isinstance(value, list) else value


class User(Declared):
    """How the simulated user answers `ask_user`."""

    grants: Expression | None = None
    says: Phrase | None = None


class Task(Declared):
    name: Phrase
    tags: Several[str] = []
    difficulty: int = Field(1, ge=1, le=5)
    weight: float = Field(1.0, gt=0)
    held_out: bool = False
    max_steps: int = Field(40, ge=1, le=1_000_000)
    state: Phrase | None = None
    start: Phrase | None = None
    draw: dict[Name, Expression] = {}
    require: Expression | None = None
    target: Expression | None = None
    setup: Expression | None = None
    goal: Several[Phrase] = Field(min_length=1)
    evidence: Expression | None = None
    infeasible: Expression | None = None
    answer: Expression | None = None
    unit: Phrase | None = None
    success: Expression | None = None
    ends_when: Expression | None = None
    milestones: list[Milestone] = []
    may_change: Several[Expression] = []
    on_the_way: Several[Expression] = []  # what may change even when the task is infeasible
    expert: list[Rule] = []
    user: User = User()
    guardrails: Guardrails = Guardrails()

    @classmethod
    def expand(cls, given: dict[str, Any]) -> None:
        shorthands.task(given)


@dataclasses.dataclass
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
    experts: dict[str, SharedRules]
    guardrails: Guardrails
    data: dict[str, pa.Table]
    built_file: str = dataclasses.field(default="", compare=False)  # if it was read from one
