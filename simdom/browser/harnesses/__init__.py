"""The real programs whose text a view equals. Each is imported only in its own venv."""

from simdom.browser.harnesses.agentlab import AgentLab
from simdom.browser.harnesses.aria import Aria
from simdom.browser.harnesses.base import Harness
from simdom.browser.harnesses.browsergym import BrowserGym
from simdom.browser.harnesses.webarena import WebArena
from simdom.views import check_view, family_of

HARNESSES: dict[str, type[Harness]] = {
    "axtree": BrowserGym,
    "compact": BrowserGym,
    "agentlab": AgentLab,
    "aria": Aria,
    "webarena": WebArena,
}


def harness_for(view: str) -> Harness:
    check_view(view)
    if family_of(view) not in HARNESSES:
        raise ValueError(f"a real page has the views {', '.join(HARNESSES)}, not {view!r}")
    return HARNESSES[family_of(view)](view)
