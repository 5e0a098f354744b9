"""What a policy may see of a step. No adapter shows it anything else."""

from typing import NamedTuple

from simdom.engine.state.machine import Text
from simdom.step import Step, Texts

ENDED = "The episode has ended, and takes no more actions."


class Seen(NamedTuple):
    goal: str
    url: str
    observation: str
    error: str
    message: str

    @classmethod
    def of(cls, step: Step) -> "Seen":
        """From a step of one episode."""
        text = step._columns.text
        return cls(*[text(0, column) for column in _COLUMNS])

    def text(self, with_goal: bool = False) -> str:
        """As one turn of a chat."""
        lines = [
            f"Goal: {self.goal}\n" if with_goal and self.goal else "",
            f"URL: {self.url}",
            f"Error: {self.error}" if self.error else "",
            self.message,
            self.observation,
        ]
        return "\n".join(filter(None, lines))


_COLUMNS = [int(Text[name.upper()]) for name in Seen._fields]


def seen_texts(step: Step) -> dict[str, Texts]:
    return {name: getattr(step, f"{name}s") for name in Seen._fields}


def seen_columns(step: Step) -> dict[str, list[str]]:
    return {name: list(texts) for name, texts in seen_texts(step).items()}


def turn_text(step: Step, with_goal: bool = False) -> str:
    """For a policy that has no other way to learn that its episode has ended."""
    return ENDED if step._columns.result(0).end else Seen.of(step).text(with_goal)
