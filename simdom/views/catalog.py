"""Every view. An image holds those of CATALOG in order, and then those of harnesses."""

from collections.abc import Callable

from simdom.views import family_of, marks_of
from simdom.views.agentlab import AgentLab
from simdom.views.aria import Aria
from simdom.views.axtree import AxTree
from simdom.views.compact import Compact
from simdom.views.markup import Html, Names, Outline, Served
from simdom.views.pieces import View
from simdom.views.webarena import WebArena

CATALOG: dict[str, View] = {
    "names": Names(),
    "outline": Outline(),
    "served": Served(),
    "axtree": AxTree(),
    "compact": Compact(),
    "html": Html(),
}

# Guardrails read these in the middle of a step. The others are compiled when one is asked for.
STANDING = ("names", "outline", "axtree")

# Each of these may add to a page's program, so it is only in an image of its own.
HARNESS_VIEWS: dict[str, Callable[..., View]] = {
    "agentlab": AgentLab,
    "aria": Aria,
    "webarena": WebArena,
}


def view_named(name: str) -> View:
    """A harness's view is made anew, so it may keep what it learns of the pages that it writes."""
    return CATALOG.get(name) or HARNESS_VIEWS[family_of(name)](*marks_of(name))


def harness_views(*names: str) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if name not in CATALOG)
