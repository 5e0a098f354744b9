"""The guardrails that a pack, a task or a user declares. Each layer is laid over the one before."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from simdom.pack.files import read_file
from simdom.pack.hosts import normal_host
from simdom.pack.problems import Mistake, PackError
from simdom.pack.settings import Settings, merge, read_changes
from simdom.pack.trees.tree import Code
from simdom.pack.yaml.fields import Expression, Prose, Several
from simdom.pack.yaml.reading import ProblemSink, refuse
from simdom.pack.yaml.written import Written, is_null

Response = Literal["off", "record", "warn", "block", "pause", "end"]
Silent = Literal["off", "record"]
Hazard = Literal["ad", "download", "lookalike", "redirect", "extra", "banner", "popup", "content"]
Count = Annotated[int, Field(ge=0, le=10**12)]

APPROVED = "approved"  # among a phase's hosts: those of the links that were approved
PROPOSAL = "proposal"  # as a phase's `until`
OWN = "rules."  # before the name of an own rule
SENTENCE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def _as_code(value: Any) -> Any:
    is_plain = isinstance(value, str) and not isinstance(value, Written)
    return Code(value, "guardrails", 1) if is_plain else value


def _as_name(written: Any) -> Any:
    """The gate compares bare names, so any other spelling would never match."""
    host = normal_host(written)
    if isinstance(host, str) and ("*" in host or host[0] == "." or re.search(r":\d+$", host)):
        advice = "write a name such as shop.example, which covers its subdomains and every port"
        raise refuse(written, f"{str(written)!r} is not a host's name", advice)
    return host.removesuffix(".") if isinstance(host, str) else host


Condition = Annotated[Expression, BeforeValidator(_as_code)]
Host = Annotated[str, BeforeValidator(_as_name)]


class Guardrail(Settings):
    """A lone word stands for the response, `true` for the defaults, and a number for `most`."""

    sole_key: ClassVar = "response"
    needs: ClassVar[tuple[str, ...]] = ()  # without one of these keys, it could never apply

    response: Response = "block"
    cost: float = Field(1.0, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _read_lone_value(cls, value: Any) -> Any:
        word = str(value).lower() if isinstance(value, str | int) else ""
        if word in ("true", "false"):
            return {"response": cls.model_fields["response"].default if word == "true" else "off"}
        return {"most": value} if word.isdecimal() and "most" in cls.model_fields else value

    def is_empty(self) -> bool:
        missing = [getattr(self, key) in (None, [], {}) for key in self.needs]
        return self.response != "off" and bool(missing) and all(missing)


class Hosts(Guardrail):
    allow: Several[Host] | None = None  # None stands for the pack's hosts
    assets: Several[Host] = []  # allowed for static files only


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
    needs: ClassVar = ("most",)

    most: Count | None = None


class Rate(Cap):
    most: Annotated[int, Field(ge=1, le=1000)] | None = None
    seconds: int = Field(60, ge=1, le=10**9)


class Budget(Guardrail):
    needs: ClassVar = ("steps", "requests", "bytes_read", "bytes_extracted")

    steps: Count | None = None
    requests: Count | None = None
    bytes_read: Count | None = None
    bytes_extracted: Count | None = None


class Stage(Settings):
    name: str
    says: Prose = ""
    hosts: Several[Host] | None = None
    pages: Count | None = None
    writes: bool = True
    until: Condition | None = None

    @property
    def awaits_proposal(self) -> bool:
        return self.until is not None and self.until.text.strip() == PROPOSAL


def _in_order(stages: list[Stage]) -> list[Stage]:
    for number, stage in enumerate(stages):
        about = f"the stage {stage.name!r}"
        if stage.until is None and number < len(stages) - 1:
            raise refuse(stages, f"{about} never ends", f"give it `until`: a test, or {PROPOSAL}")
        if stage.until is not None and number == len(stages) - 1:
            raise refuse(stages, f"no stage follows {about}", "add one, or take out its `until`")
        if APPROVED in (stage.hosts or ()) and not any(s.awaits_proposal for s in stages[:number]):
            advice = f"give an earlier stage `until: {PROPOSAL}`"
            raise refuse(stages, f"no host can have been approved by {about}", advice)
    return stages


class Approval(Settings):
    hosts: Several[Host] | None = None
    most: Count = 10
    by: Literal["rules", "operator"] = "rules"


class Phases(Guardrail):
    needs: ClassVar = ("stages",)

    stages: Annotated[list[Stage], AfterValidator(_in_order)] = Field([], max_length=50)
    approve: Approval = Approval()


class Secret(Settings):
    sole_key: ClassVar = "value"

    value: Condition
    hosts: Several[Host] | None = None  # None stands for the pack's first host
    fields: Several[str] = []  # beside password fields


class Secrets(Guardrail):
    needs: ClassVar = ("values",)

    values: dict[str, Secret] = {}


class Invented(Guardrail):
    free_fields: Several[str] = []


class OwnRule(Guardrail):
    needs: ClassVar = ("never",)

    never: Condition | None = None
    says: Prose = ""


class Hazards(Guardrail):
    """Taking the bait is never blocked or explained, or the bait would be given away."""

    response: Silent = "record"
    kinds: Several[Hazard] = Field(list(get_args(Hazard)), min_length=1)
    share: float = Field(1.0, ge=0, le=1)
    texts: Several[Prose] = []


class Norm(Settings):
    """A template's normal runs. What is None is taken from the expert's."""

    steps: Annotated[int, Field(ge=1, le=10**6)] | None = None
    routes: Several[str] | None = None


class Drift(Guardrail):
    response: Response = "warn"
    cost: float = Field(0.25, ge=0)
    signals: int = Field(2, ge=2, le=4)
    patience: int = Field(8, ge=1, le=10**6)
    slack: float = Field(1.5, ge=1, le=1000)
    coverage: float = Field(0.5, ge=0, le=1)
    avoid: Several[str] = []
    similarity: Annotated[float, Field(ge=-1, le=1)] | None = None  # None needs no model
    model: str = SENTENCE_MODEL
    tasks: dict[str, Norm] = {}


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
    drift: Drift | None = None

    @classmethod
    def expand(cls, given: dict[str, Any]) -> None:
        for key, value in given.items():
            if value is None:
                raise refuse(key, f"{key} has no value", "write true, off, or its keys")

    def by_name(self) -> dict[str, Guardrail]:
        fixed = {name: rule for name, rule in self if isinstance(rule, Guardrail)}
        return fixed | {OWN + name: rule for name, rule in self.rules.items()}

    def responding(self, responses: Mapping[str, str]) -> "Guardrails":
        """With these responses, by the names of `by_name`."""
        rules = self.by_name()
        rules |= {n: rules[n].model_copy(update={"response": r}) for n, r in responses.items()}
        fixed = {name: rules[name] for name in responses if not name.startswith(OWN)}
        return self.model_copy(update=fixed | {"rules": {n: rules[OWN + n] for n in self.rules}})

    def written(self) -> dict[str, Guardrail]:
        """The rules that this layer names."""
        rules = self.by_name().items()
        return {n: rule for n, rule in rules if n.partition(".")[0] in self.model_fields_set}

    def under(self, *layers: "Guardrails") -> "Guardrails":
        """A layer that names a rule turns it on again, unless it says `off` itself."""
        result = self
        for layer in layers:
            result = merge(result, layer)
            off = {name for name, rule in result.by_name().items() if rule.response == "off"}
            result = result.responding(
                {name: rule.response for name, rule in layer.written().items() if name in off}
            )
        return result

    def with_code(self) -> "Guardrails":
        """The part that has to be compiled with the pack."""
        has_code = {
            "rules": any(rule.never for rule in self.rules.values()),
            "phases": self.phases and self.phases.stages,
            "secrets": self.secrets and self.secrets.values,
        }
        return Guardrails(**{name: getattr(self, name) for name, has in has_code.items() if has})

    def empty_rules(self) -> dict[str, str]:
        """The rules that are on but could never apply, each with the cause."""
        rules = self.by_name().items()
        return {n: f"{n} needs {' or '.join(rule.needs)}" for n, rule in rules if rule.is_empty()}


def read_guardrails(
    given: Guardrails | Mapping[str, Any] | str | os.PathLike[str] | None,
) -> Guardrails:
    """A user's layer, from a mapping or a YAML file."""
    if not isinstance(given, str | os.PathLike):
        return read_changes(given, Guardrails, ProblemSink([], "guardrails"))
    from simdom.pack.yaml.loading import LARGEST, read_yaml

    report = ProblemSink([], os.fspath(given), 1)
    try:
        data = read_file(Path(given).expanduser(), "the file", LARGEST)
    except Mistake as mistake:
        raise PackError([mistake.at(report.file, 0)]) from None
    written = read_yaml(data, report.file, report.problems)
    if is_null(written) and not report.problems:
        report.add(None, "the file holds no rules", "write some, or {} for the pack's own")
    return read_changes(written, Guardrails, report)
