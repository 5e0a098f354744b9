"""The attributes that carry a script's behaviour on a page's elements, until its template is made.

They are constants, so the rows of a list that behave alike still fold into one loop.
"""

import json
from typing import Literal, NamedTuple

from simdom.recreate.evidence.nodes import Node

SEEN = "data-simdom"  # what the browser said of an element in a snapshot: hidden, or modal
EFFECTS = "data-simdom-effects"
ROW = "data-simdom-row"  # the variable that tells this row from the others
TEXT = "data-simdom-text"  # on an element that only carries a text's effects
GOES = "data-simdom-goes"  # on a hidden link, which holds the address that a reaction goes to
SENDS = "data-simdom-sends"  # the address to which a script posts its fields
SEARCHES = "data-simdom-searches"  # an address that ends with this field's parameter
MODAL = "data-simdom-modal"
CONTROL = "data-control"  # the names of its reactions, for transitions to select it by
INNER_LINK = "inner_link"  # the reaction of every link that stands in another
UNSHOWN = "display:none!important"


class Effect(NamedTuple):
    """What becomes of an element while a change is open. With `row`, only in the row it is open in.

    What is revealed is hidden at rest, and what is restored is hidden by another change.
    For `set`, a `value` of None takes the attribute away.
    """

    kind: Literal["add", "reveal", "restore", "hide", "set"]
    change: str
    row: str = ""
    attribute: str = ""
    value: str | None = None


def is_mark(name: str) -> bool:
    """A recorded page must not bring marks of its own."""
    return name == CONTROL or name.startswith(SEEN)


def is_added(node: Node) -> bool:
    """Whether it is not on the page at rest, and only a script puts it there."""
    return UNSHOWN in node.get("style")


def effects_of(node: Node) -> list[Effect]:
    return [Effect(*each) for each in json.loads(node.get(EFFECTS) or "[]")]


def affect(node: Node, effect: Effect) -> None:
    if not node.tag:
        node.children, node.tag, node.text = [Node("", text=node.text)], "span", ""
        node.attributes = {TEXT: ""}
    if effect not in (effects := effects_of(node)):
        node.attributes[EFFECTS] = json.dumps([*effects, effect])


def add_word(node: Node, name: str, word: str) -> None:
    node.attributes[name] = " ".join(dict.fromkeys([*node.get(name).split(), word]))


def add_style(node: Node, css: str) -> None:
    node.attributes["style"] = f"{node.get('style')};{css}".lstrip(";")
