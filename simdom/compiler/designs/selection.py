"""From the elements of a plain page to those that stand for them in its designs."""

from dataclasses import dataclass, field

from simdom.pack.pages import Selectable


@dataclass
class Selection:
    """Selectors are matched against the page as it was written."""

    plain: Selectable
    standing_for: dict[int, list[int]] = field(default_factory=dict)

    def among(self, indexes: list[int]) -> list[int]:
        return sorted(new for index in indexes for new in self.standing_for[index])

    def select(self, selector: str) -> list[int]:
        return self.among(self.plain.select(selector))
