"""What simdom needs to know of a harness."""

from collections.abc import Mapping
from typing import Any, NamedTuple

Observation = Mapping[str, Any]  # BrowserGym's


class Shown(NamedTuple):
    text: str
    bids: Mapping[str, str] | None = None  # by the view's ids, unless those are BrowserGym's


class Harness:
    """`env` is a BrowserEnv, whose `page` is Playwright's, and `observation` is its latest."""

    name = ""  # of its venv, for which SIMDOM_<NAME>_PYTHON can stand
    installs: tuple[tuple[str, ...], ...] = ()  # pip's arguments, for each run after BrowserGym's
    reads_layout = True  # if so, it is compared in a window as tall as the page

    def __init__(self, view: str) -> None:
        self.view = view

    @property
    def variable(self) -> str:
        return f"SIMDOM_{self.name.upper()}_PYTHON"

    def oracle(self, env: Any, observation: Observation) -> str:
        """The real program's text, less only what the view is documented to leave out."""
        raise NotImplementedError

    def comparable(self, text: str) -> str:
        """Either side's text, with whatever is arbitrary in it set aside."""
        return text

    def id_text(self, element: int) -> str:
        """An id that the parser has read, as the view writes it."""
        from simdom.engine.state.element_ids import ElementId

        return str(ElementId(element))

    def shown(self, env: Any, observation: Observation) -> Shown:
        """What `AsSimdom` shows."""
        return Shown(self.oracle(env, observation))
