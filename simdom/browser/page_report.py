"""What the script of a served page tells the server."""

from typing import Annotated

from pydantic import BaseModel, Field

from simdom.pack import model

Number = Annotated[int, Field(ge=0, lt=1 << 31)]
Id = Annotated[str, Field(pattern="^[a-z]{0,2}[0-9]{1,9}$", coerce_numbers_to_str=True)]


class PageReport(BaseModel):
    """What a page's script sends. `frame` is the name of the frame that it runs in, if any."""

    document: Number
    frame: str = ""
    opened: str = ""  # the URL that a frame's new document is for
    edits: list[tuple[Id, str | bool]] = []
    recall: Number | None = None  # the document that this one replaces, after Back or Forward
    restore: bool = False  # whether its controls come back too, and not only its variables
    step: bool = False  # whether one of the policy's steps has ended
    event: model.Event | None = None
    element: Id = "0"
    key: str = ""
    form: list[tuple[str, str]] = []
