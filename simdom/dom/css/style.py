"""The part of an element's computed style that can change its accessibility tree."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Style:
    display: str = "inline"
    visible: bool = True
    out_of_flow: bool = False
    skips_content: bool = False  # `content-visibility: hidden`
    alternative: str | None = None  # the text after the slash in `content`
    values: dict[str, Any] = field(default_factory=dict)  # by longhand, inherited ones included

    @property
    def is_inline(self) -> bool:
        return self.display.startswith(("inline", "ruby"))
