"""Every view, in the order in which an image holds them: the host's own, then the policy's."""

from simdom.views.axtree import AxTree
from simdom.views.compact import Compact
from simdom.views.markup import Html, Names, Outline, Served
from simdom.views.pieces import View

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
