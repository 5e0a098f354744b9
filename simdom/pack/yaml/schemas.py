"""JSON Schemas of a pack's YAML files as authors write them, for editors."""

from typing import Any, get_args

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from simdom.pack import model
from simdom.pack.guardrails import Guardrail, Guardrails
from simdom.pack.yaml.fields import Expression, Name, Phrase, Several

FILES: dict[str, Any] = {
    "site": model.Site,
    "transitions": list[model.Transition],
    "tasks": dict[str, model.Task],
    "experts": dict[str, list[model.Rule] | model.SharedRules],
    "guardrails": Guardrails,
}
SCALARS = ["string", "number", "boolean"]


def _reader(annotated: Any) -> Any:
    return annotated.__metadata__[0].func


def _one_of(keys: tuple[str, ...]) -> list[dict[str, Any]]:
    return [{"required": [key]} for key in keys]


class _AsWritten(GenerateJsonSchema):
    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        reader = schema["function"]["function"]
        if reader is _reader(Phrase):
            return {"type": [*SCALARS, "array"]}  # YAML reads `[name=q]` as a list
        if reader is _reader(Expression):
            return {"type": [*SCALARS, "array", "object"]}
        if reader is _reader(Name):
            return {"type": "string"}
        inner = super().function_before_schema(schema)
        return {"anyOf": [inner["items"], inner]} if reader is _reader(Several) else inner

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return {"type": SCALARS}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        found, declared = super().model_schema(schema), schema["cls"]
        found.pop("description", None)
        keys = found["properties"]
        self._add_short_forms(declared, found)
        implied = {model.Route: ("pattern",), model.Task: ("name",)}.get(declared, ())
        for name in (*declared.derived, *implied):
            del keys[name]
        required = [name for name in found.get("required", ()) if name in keys]
        found["required"] = [name for name in required if name != "cases"]
        for name in keys.keys() - {*required}:
            keys[name] = {"anyOf": [keys[name], {"type": "null"}]}
        sole = "page" if declared is model.Route else declared.sole_key
        lone = [keys[sole] | {"type": SCALARS}] if sole else []
        if issubclass(declared, Guardrail):
            lone.append({"type": ["boolean", "integer"] if "most" in keys else "boolean"})
        return {"anyOf": [*lone, found]} if lone else found

    def _add_short_forms(self, declared: Any, found: JsonSchemaValue) -> None:
        keys = found["properties"]
        if "cases" in keys:
            keys |= self.resolve_ref_schema(keys["cases"]["items"])["properties"]
        if declared is model.Transition:
            keys |= dict.fromkeys(get_args(model.Event), keys["selector"])
            found["oneOf"] = _one_of(get_args(model.Event))
        if declared is model.Rule:
            keys |= dict.fromkeys(get_args(model.Verb), keys["subject"]) | {"with": keys["values"]}
            found["oneOf"] = _one_of(get_args(model.Verb))
        if declared is model.Site:
            keys["routes"] = {
                "type": "object",
                "propertyNames": {"pattern": "^/"},
                "additionalProperties": keys["routes"]["items"],
            }
        if declared is model.Table:
            keys["unique"] = {"anyOf": [keys["unique"], {"type": "string"}]}


def schemas() -> dict[str, dict[str, Any]]:
    """By the name of the file, or of the folder of files, that each is for."""
    return {
        name: {"$schema": _AsWritten.schema_dialect}
        | TypeAdapter(holder).json_schema(schema_generator=_AsWritten)
        for name, holder in FILES.items()
    }
