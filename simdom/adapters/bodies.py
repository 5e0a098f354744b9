"""What a client of the HTTP service sends."""

import json
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator

Name = Annotated[str, Field(max_length=200)]
TaskName = Annotated[str, Field(max_length=2000)]  # a chain's holds those of its templates
Turn = Annotated[StrictInt, Field(ge=0, lt=2**62)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TaskChoice(Body):
    target_state: Name | None = Field(None, description="One of the pack's start states.")
    split: Name = "train"
    tags: list[Name] | None = None
    difficulty: int | list[int] | None = None
    weights: dict[Name, float] | None = Field(None, description="By template, or by pack.")
    chain: StrictInt | None = Field(None, description="How many templates make one task.")

    def options(self) -> dict[str, Any]:
        """As `Simulator.reset` takes them."""
        given = self.model_dump(include={"task", "split", "tags", "difficulty", "weights", "chain"})
        return {"state": self.target_state, **given}


class Reset(TaskChoice):
    task: TaskName | None = Field(None, description="A template, or explore. By default, a draw.")
    seed: StrictInt | None = Field(None, description="By default, a random one.")
    episode: Name | None = Field(None, description="Reuse this id. By default, the cookie's.")
    available_actions: bool = True


class Action(BaseModel):
    """A raw `reply`, or else an action of the JSON dialect, which may have further keys."""

    model_config = ConfigDict(extra="allow")

    reply: Any = None
    action_type: Any = None
    element_selector: Any = None
    value: Any = None
    episode: Name | None = Field(None, description="By default, the cookie's.")
    turn: Turn | None = Field(None, description="From the last response; makes a retry safe.")
    available_actions: bool = False

    @property
    def is_raw(self) -> bool:
        return "reply" in self.model_fields_set

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.is_raw == ("action_type" in self.model_fields_set):
            raise ValueError("give either reply or action_type")
        return self

    def as_reply(self) -> Any:
        """`description` is dropped, so an entry of `available_actions` can be sent as it is."""
        if self.is_raw:
            return self.reply
        ours = {"episode", "turn", "available_actions", "description"}
        return json.dumps({key: v for key, v in self if key not in ours and v is not None})


class Closing(Body):
    episode: Name | None = None


class BatchReset(TaskChoice):
    seeds: list[StrictInt]
    task: TaskName | list[TaskName] | None = None
    episodes: list[Name] | None = Field(None, description="Reuse these ids.")


class Batch(Body):
    episodes: list[Name]


class BatchStep(Batch):
    replies: list[Any]
    turns: list[Turn] | None = None
