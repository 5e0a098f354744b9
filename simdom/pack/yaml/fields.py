"""The kinds of field in a pack's models, and how each is read from YAML."""

import keyword
from typing import Annotated, Any, TypeVar

from pydantic import (
    BeforeValidator,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import PydanticCustomError, PydanticOmit

from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code
from simdom.pack.yaml.reading import ProblemSink, refuse
from simdom.pack.yaml.written import Items, Scalar, Section, Written

_PYTHON_WORDS = {"true": "True", "false": "False", "null": "None", "~": "None"}

Item = TypeVar("Item")


def _phrase(value: Any) -> Any:
    if not isinstance(value, Written):
        return value
    if isinstance(value, Items) and value.source:
        return Code(value.source, value.file, value.line)
    if not isinstance(value, Scalar) or value.null:
        raise PydanticCustomError("shape", "text is wanted", {"wanted": "text"})
    try:
        return Code(value.whole(), value.file, value.line)
    except Mistake as mistake:
        raise refuse(value, mistake.cause, mistake.suggestion) from None


def _prose(value: Any) -> Any:
    return _phrase(value).text if isinstance(value, Scalar) and value.comment else value


def _expression(value: Any) -> Any:
    if isinstance(value, Section) and value.source.startswith("{"):
        return Code(value.source, value.file, value.line)
    if isinstance(value, Scalar) and value.plain and value:
        if value.lower() in _PYTHON_WORDS:
            return Code(_PYTHON_WORDS[value.lower()], value.file, value.line)
        if value.count('"') % 2 == value.count("'") % 2 == 0:  # Python sees a comment there too
            return Code(str(value), value.file, value.line)
    return _phrase(value)


def _name(value: Any) -> Any:
    if isinstance(value, Scalar) and value.alone:
        return value  # the missing value gives the better message
    if isinstance(value, str) and (not value.isidentifier() or keyword.iskeyword(value)):
        advice = "use letters, digits and _, and no word that Python reserves"
        raise refuse(value, f"{str(value)!r} cannot be a name in an expression", advice)
    return value


def _several(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _omit_if_broken(value: Any, read: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    try:
        return read(value)
    except ValidationError as error:
        if not isinstance(info.context, ProblemSink):
            raise
        info.context.explain(error)
        raise PydanticOmit from None


Phrase = Annotated[Code, BeforeValidator(_phrase)]  # a selector, URL, name or template
Expression = Annotated[Code, BeforeValidator(_expression)]  # also statements and declarations
Prose = Annotated[str, BeforeValidator(_prose)]  # words for the policy, which may hold a #
Name = Annotated[str, BeforeValidator(_name)]
Several = Annotated[list[Item], BeforeValidator(_several)]  # one item needs no brackets
Separate = Annotated[Item, WrapValidator(_omit_if_broken)]  # a broken one spares its neighbours
