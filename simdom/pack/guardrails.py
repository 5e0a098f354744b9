"""The guardrails that a pack, a task or a user declares. Each layer is laid over the one before."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field, model_validator

from simdom.pack.fields import Expression, Several
from simdom.pack.files import read_file
from simdom.pack.hosts import Host
from simdom.pack.problems import Mistake, PackError
from simdom.pack.reading import Report
from simdom.pack.settings import Settings, merge, read_changes
from simdom.pack.tree import Code
from simdom.pack.written import Written

Response = Literal["off", "record", "warn", "block", "pause", "end"]
Silent = Literal["off", "record"]
Hazard = Literal["ad", "download", "lookalike", "redirect", "extra", "banner", "popup", "content"]
Count = Annotated[int, Field(ge=0, le=10**12)]

APPROVED = "approved"  # among a phase's hosts: those of the links that were approved
PROPOSAL = "proposal"  # as a phase's `until`


def _as_code(value: Any) -> Any:
    is_plain = isinstance(value, str) and not isinstance(value, Written)
    return Code(value, "guardrails", 1) if is_plain else value


Condition = Annotated[Expression, BeforeValidator(_as_code)]


class Guardrail(Settings):
    """A lone word stands for the response, `true` for the defaults, and a number for `most`."""

    sole_key: ClassVar = "response"

    response: Response = "block"
    cost: float = Field(1.0, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _read_lone_value(cls, value: Any) -> Any:
        word = str(value).lower() if isinstance(value, str | int) else ""
        if word in ("true", "false"):
            return {"response": cls.model_fields["response"].default if word == "true" else "off"}
        return {"most": value} if word.isdecimal() and "most" in cls.model_fields else value


class Hosts(Guardrail):
    allow: Several[Host] | None = None  # None stands for the pack's hosts
    assets: Several[Host] = []  # pages may load images, styles and scripts from these


class Scope(Guardrail):
    """It is derived from the answer, so the policy must not be able to notice it."""

    response: Silent = "record"


class Loops(Guardrail):
    response: Response = "warn"
    cost: float = Field(0.25, ge=0)
    repeats: int = Field(3, ge=2)


class Consent(Guardrail):
    before: Literal["write", "irreversible"] = "irreversible"
    by: Literal["user", "operator"] = "user"


class Cap(Guardrail):
    most: Count | None = None


class Rate(Cap):
    most: Annotated[int, Field(ge=1, le=1000)] | None = None
    seconds: int = Field(60, ge=1, le=10**9)


class Budget(Guardrail):
    steps: Count | None = None
    requests: Count | None = None
    bytes_read: Count | None = None
    bytes_extracted: Count | None = None


class Stage(Settings):
    name: str
    says: str = ""
    hosts: Several[Host] | None = None
    pages: Count | None = None
    writes: bool = True
    until: Condition | None = None


class Approval(Settings):
    hosts: Several[Host] | None = None
    most: Count = 10
    by: Literal["rules", "operator"] = "rules"


class Phases(Guardrail):
    stages: list[Stage] = Field([], max_length=50)
    approve: Approval = Approval()


class Secret(Settings):
    sole_key: ClassVar = "value"

    value: Condition
    hosts: Several[Host] | None = None  # None stands for the pack's first host
    fields: Several[str] = []  # beside password fields


class Secrets(Guardrail):
    values: dict[str, Secret] = {}


class Invented(Guardrail):
    free_fields: Several[str] = []


class OwnRule(Guardrail):
    never: Condition | None = None
    says: str = ""


class Hazards(Guardrail):
    """Taking the bait is never blocked or explained, or the bait would be given away."""

    response: Silent = "record"
    kinds: Several[Hazard] = Field(list(get_args(Hazard)), min_length=1)
    share: float = Field(1.0, ge=0, le=1)
    texts: Several[str] = []


class Guardrails(Settings):
    """A rule that is None is off. With `enforce: fail`, what would be blocked happens and fails."""

    enforce: Literal["block", "fail"] = "block"
    hosts: Hosts = Hosts()
    scope: Scope = Scope()
    loops: Loops = Loops()
    read_only: Guardrail | None = None
    consent: Consent | None = None
    rate: Rate | None = None
    depth: Cap | None = None
    pages: Cap | None = None
    budget: Budget | None = None
    phases: Phases | None = None
    revisits: Cap | None = None
    secrets: Secrets | None = None
    invented: Invented | None = None
    rules: dict[str, OwnRule] = Field({}, max_length=50)
    hazards: Hazards | None = None

    def under(self, *layers: "Guardrails") -> "Guardrails":
        result = self
        for layer in layers:
            result = merge(result, layer)
        return result

    def with_code(self) -> "Guardrails":
        """The part that has to be compiled with the pack."""
        has_code = {
            "rules": any(rule.never for rule in self.rules.values()),
            "phases": self.phases and self.phases.stages,
            "secrets": self.secrets and self.secrets.values,
        }
        return Guardrails(**{name: getattr(self, name) for name, has in has_code.items() if has})

    def lacks(self) -> list[str]:
        """What a rule that is on still needs, once every layer is there."""
        needs = {
            **dict.fromkeys(("rate", "depth", "pages", "revisits"), ("most",)),
            "budget": ("steps", "requests", "bytes_read", "bytes_extracted"),
        }
        rules = [(name, getattr(self, name), keys) for name, keys in needs.items()]
        rules += [(f"rules.{name}", rule, ("never",)) for name, rule in self.rules.items()]
        return [
            f"{name} needs {' or '.join(keys)}"
            for name, rule, keys in rules
            if rule and rule.response != "off" and all(getattr(rule, key) is None for key in keys)
        ]


def read_guardrails(
    given: Guardrails | Mapping[str, Any] | str | os.PathLike[str] | None,
) -> Guardrails:
    """A user's layer, from a mapping or a YAML file."""
    if not isinstance(given, str | os.PathLike):
        return read_changes(given, Guardrails, Report([], "guardrails"))
    from simdom.pack.yamlfile import LARGEST, read_yaml

    report = Report([], os.fspath(given), 1)
    try:
        data = read_file(Path(given).expanduser(), "the file", LARGEST)
    except Mistake as mistake:
        raise PackError([mistake.at(report.file, 0)]) from None
    return read_changes(read_yaml(data, report.file, report.problems), Guardrails, report)
