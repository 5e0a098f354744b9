"""Reading what an author wrote into models, with every mistake put at its line."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from simdom.pack.problems import Mistake, Problem, suggest
from simdom.pack.yaml.written import Items, Scalar, Section, Unreadable, Written, is_null

CUT_BY_COMMA = "a comma inside { } ends a value, so put the value before it in quotes"

_MAPPING = "`key: value` lines"
_WANTED = {
    "bool": "true or false",
    "date": "a date such as 2026-03-02",
    "dict": _MAPPING,
    "finite": "a finite number",
    "float": "a number such as 0.5",
    "int": "a whole number",
    "list": "a list, with `- ` before each item",
    "model": _MAPPING,
    "string": "text",
}

Read = TypeVar("Read", bound="Declared")


@dataclass
class ProblemSink:
    """Where mistakes go. `file` and `line` serve for a value that does not know its own place."""

    problems: list[Problem]
    file: str
    line: int = 0

    def add(self, about: object, cause: str, suggestion: str) -> None:
        place = about if isinstance(about, Written) else self
        self.problems.append(Problem(place.file, place.line, cause, suggestion))

    def explain(self, error: ValidationError, key: str = "this") -> None:
        for details in error.errors(include_url=False):
            about = details.get("ctx", {}).get("about", details["input"])
            self.add(about, *_reword(details, key))


class Declared(BaseModel):
    """A model that authors write. With a ProblemSink as context, it takes its short forms."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    short_keys: ClassVar[tuple[str, ...]] = ()  # keys that `expand` turns into fields
    derived: ClassVar[tuple[str, ...]] = ()  # fields that authors do not write
    sole_key: ClassVar[str] = ""  # the field that a lone scalar stands for

    @classmethod
    def expand(cls, given: dict[str, Any]) -> None:
        """Rewrite short forms in place, or raise `refuse(...)`."""

    @model_validator(mode="before")
    @classmethod
    def _read_short_forms(cls, value: Any, info: ValidationInfo) -> Any:
        if not isinstance(info.context, ProblemSink):
            return value
        given: dict[str, Any] = Section().at(value) if isinstance(value, Written) else {}
        if cls.sole_key and isinstance(value, str):
            value = {cls.sole_key: value}
        if not isinstance(value, Mapping):
            return value
        known = [key for key in (*cls.model_fields, *cls.short_keys) if key not in cls.derived]
        for key, item in value.items():
            if isinstance(key, Scalar) and key.alone and key not in known:
                raise refuse(key, f"{str(key)!r} is read as a key", CUT_BY_COMMA)
            if key not in known:
                # Reading on as if the key were right keeps one slip from causing others.
                free = [name for name in known if name not in value]
                meant = get_close_matches(str(key).lower(), free, n=1)
                advice = f"did you mean {meant[0]!r}?" if meant else suggest(str(key), known)
                info.context.add(key, f"there is no key {str(key)!r} here", advice)
                if not meant:
                    continue
                key = meant[0]
            if key in cls.model_fields and _has_thousands(item, cls.model_fields[key].annotation):
                cause = f"{str(item)!r} may be {float(item):g} or {item.replace('.', '')}"
                info.context.add(item, cause, "write a whole number with no point")
            if not is_null(item):
                given[key] = item
            elif key in cls.model_fields and "None" in str(cls.model_fields[key].annotation):
                given[key] = None
        cls.expand(given)
        return given


def _has_thousands(value: object, annotation: object) -> bool:
    """`1.000` would pass for the whole number 1, where its author may mean a thousand."""
    is_whole = re.search(r"\bint\b", str(annotation)) and "float" not in str(annotation)
    return bool(is_whole and isinstance(value, Scalar) and re.fullmatch(r"\d{1,3}\.000", value))


def read_model(model: type[Read], value: object, report: ProblemSink) -> Read | None:
    """Validate a value, or report why not."""
    try:
        return model.model_validate(value, context=report)
    except ValidationError as error:
        report.explain(error)
        return None


def refuse(about: object, cause: str, suggestion: str) -> PydanticCustomError:
    """The error that a validator raises to have a mistake reported in its own words."""
    context = {"mistake": Mistake(cause, suggestion), "about": about}
    return PydanticCustomError("mistake", "{mistake}", context)


def misfit(value: object, key: str, wanted: str) -> tuple[str, str]:
    """Say that a value has the wrong shape for its key."""
    if isinstance(value, Unreadable):
        return value.mistake.cause, value.mistake.suggestion
    if isinstance(value, Scalar) and value.alone:
        return "this key has no value", CUT_BY_COMMA
    if is_null(value):
        return f"{key} has no value", f"write {wanted}"
    if isinstance(value, Section) and wanted == "text":
        return f"{key} is read as a mapping", "put quotes round text that holds ': '"
    if isinstance(value, Section | Items):
        shape = "a mapping" if isinstance(value, Section) else "a list"
        return f"{key} cannot be {shape}", f"write {wanted}"
    return f"{key} cannot be {str(value)[:60]!r}", f"write {wanted}"


def _reword(details: ErrorDetails, key: str) -> tuple[str, str]:
    key = next((repr(str(step)) for step in reversed(details["loc"]) if isinstance(step, str)), key)
    kind, value, context = details["type"], details["input"], details.get("ctx", {})
    if kind == "mistake":
        return context["mistake"].cause, context["mistake"].suggestion
    if kind == "shape":
        return misfit(value, key, context["wanted"])
    if kind == "missing":
        return f"{key} is missing", "add it"
    if kind == "too_short":
        return f"{key} is empty", "give at least one"
    if kind == "literal_error":
        return misfit(value, key, context["expected"])
    otherwise = details["msg"].replace("Input should be", "a value")
    return misfit(value, key, _WANTED.get(kind.split("_")[0], otherwise))
