"""What differs, to the eye, between two snapshots of one page."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal, NamedTuple

from simdom.recreate.evidence.nodes import Node
from simdom.recreate.widgets.marks import SEEN

FLAGS = ("disabled", "checked", "selected", "required", "readonly")
STATES = ("aria-expanded", "aria-selected", "aria-checked", "aria-pressed", "aria-invalid")
WORDED = ("value", "aria-label", "placeholder", "alt", "href")
ENTERED = ("value", "checked", "selected")
FEWEST_ROWS = 3
MOST_SMALL = 6  # differences inside an element, beyond which it may count as another element
_USABLE = ("a", "button", "input", "select", "textarea", "iframe")
_WHOLE = ("option", "textarea", "svg")  # no element can stand round a text in these
_CLOCK = re.compile(r"(\d+|an?|a few) ?(seconds?|minutes?|secs?|mins?|m?s)\b|\d+:\d\d(:\d\d)?")
_DIGITS = re.compile(r"\d+")


class Difference(NamedTuple):
    """`old` is a node of the first tree and `new` one of the second.

    To `cover` is to hide from assistive technology, as a page is behind a dialog. What is added
    goes `first` or `last` in `old`, or `after` it.
    """

    kind: Literal["hide", "cover", "reveal", "set", "first", "last", "after"]
    old: Node
    new: Node | None = None
    attribute: str = ""

    @property
    def adds(self) -> bool:
        return self.kind in ("first", "last", "after")


def is_hidden(node: Node) -> bool:
    """A tooltip follows the pointer, and is no effect of a click. Some menus take its role."""
    if node.get("role") == "tooltip" and node.get(SEEN) != "hidden":
        return not any(each.tag in (*_USABLE, "li") for each in node.walk())
    return node.get(SEEN) == "hidden"


def is_covered(node: Node) -> bool:
    return node.get("aria-hidden") == "true" or "inert" in node.attributes


def shown_nodes(node: Node) -> Iterator[Node]:
    if not is_hidden(node):
        yield node
        for child in node.children:
            yield from shown_nodes(child)


def timeless(text: str) -> str:
    return _CLOCK.sub("", text)


@lru_cache(maxsize=1 << 16)
def _content(node: Node) -> int:
    said = timeless(node.text or node.get("aria-label"))
    return hash((node.tag, said, *map(_content, node.children)))


def _sort(node: Node) -> object:
    return node.tag, *map(node.get, ("role", "type", "name"))


def _identity(node: Node) -> object:
    return _sort(node), _DIGITS.sub("", node.get("id")), *node.get("class").split()[:1]


_KEYS: tuple[Callable[[Node], object], ...] = (lambda n: (_sort(n), _content(n)), _identity, _sort)


def _matched(old: list[Node], new: list[Node], level: int = 0) -> dict[Node, Node]:
    """For siblings of the second tree, those of the first: by content, and then by looser keys."""
    if level == len(_KEYS) or not old or not new:
        return {}
    ours, theirs = (list(map(_KEYS[level], nodes)) for nodes in (old, new))
    if ours == theirs:
        return dict(zip(new, old, strict=True))
    found: dict[Node, Node] = {}
    for verdict, i, j, k, m in SequenceMatcher(None, ours, theirs, False).get_opcodes():
        if verdict == "equal":
            found.update(zip(new[k:m], old[i:j], strict=True))
        else:
            found |= _matched(old[i:j], new[k:m], level + 1)
    return found


def paired(old: Node, new: Node) -> dict[Node, Node]:
    """For each node of the second tree that the first has too, that node."""
    pairs, pending = {new: old}, [(old, new)]
    while pending:
        first, second = pending.pop()
        pairs |= (found := _matched(first.children, second.children))
        pending += [(was, now) for now, was in found.items() if now.children]
    return pairs


class Comparison:
    """`is_entered` says which of the first tree's fields were typed in or ticked by the visitor.

    `kept` are the second tree's nodes that hold the control, which never count as replaced.
    """

    def __init__(
        self, old: Node, new: Node, is_entered: Callable[[Node], bool], kept: set[Node]
    ) -> None:
        self._is_entered, self._kept = is_entered, kept
        self.pairs = paired(old, new)
        found = self._inside(old, new)
        self.differences = [each for each in found if each.kind == "set" or _is_telling(each)]

    @property
    def size(self) -> float:
        """A page that a dialog covers is nothing like one that it does not."""
        if any(each.kind == "reveal" and not is_hidden(each.old) for each in self.differences):
            return float("inf")
        added = (d.new for d in self.differences if d.adds and d.new)
        return len(self.differences) + sum(1 for node in added for _ in shown_nodes(node))

    def _between(self, old: Node, new: Node) -> list[Difference] | None:
        """None where the new node is better taken as a whole."""
        if not old.tag:
            return [] if timeless(old.text) == timeless(new.text) else None
        if is_hidden(new):
            return [] if is_hidden(old) else [Difference("hide", old)]
        if is_covered(new):
            is_gone = is_hidden(old) or is_covered(old)
            return [] if is_gone else [Difference("cover", old), *self._inside(old, new)]
        is_entered = self._is_entered(old)
        names = (
            name for name in (*FLAGS, *STATES, *WORDED) if not (is_entered and name in ENTERED)
        )
        own = [Difference("set", old, new, name) for name in names if _differs(old, new, name)]
        if is_entered and old.tag in ("select", "textarea"):
            return own
        inside = self._inside(old, new)
        added = sum(len(each.new.words()) for each in inside if each.adds and each.new)
        if is_hidden(old) or is_covered(old):
            return (
                None
                if added and is_hidden(old)
                else [Difference("reveal", old, new), *own, *inside]
            )
        is_other = len(inside) > MOST_SMALL and 2 * added > len(new.words())
        is_other = is_other or _swaps_rows(old, new, inside)
        if (is_other and new not in self._kept) or (inside and old.tag in _WHOLE):
            return None
        return own + inside

    def _inside(self, old: Node, new: Node) -> list[Difference]:
        found, last = list[Difference](), None
        staying = {child: was for child in new.children if (was := self.pairs.get(child))}
        for place, child in enumerate(new.children):
            was = staying.get(child)
            if was and (between := self._between(was, child)) is not None:
                found += between
            elif was:
                found += [Difference("hide", was)] * (not is_hidden(was))
                found.append(Difference("after", was, child))
            elif not is_hidden(child):
                is_last = staying.keys().isdisjoint(new.children[place:])
                where: Literal["first", "last", "after"] = "after" if last else "first"
                found.append(
                    Difference("last", old, child)
                    if is_last
                    else Difference(where, last or old, child)
                )
            last = was or last
        remaining = set(staying.values())
        gone = (was for was in old.children if was not in remaining and not is_hidden(was))
        return found + [Difference("hide", was) for was in gone]


def _swaps_rows(old: Node, new: Node, inside: list[Difference]) -> bool:
    """Whether a list lost rows and gained others. Hidden copies among its rows would spoil it."""
    sorts = Counter(_identity(child) for child in old.children if child.tag)
    rows = {child for child in new.children if sorts[_identity(child)] >= FEWEST_ROWS}
    hides = any(each.kind == "hide" and each.old in old.children for each in inside)
    return hides and any(each.adds and each.new in rows for each in inside)


def _is_telling(difference: Difference) -> bool:
    """Whether it concerns anything to read or to use, and not just a ripple or a backdrop."""
    root = difference.new or difference.old
    return (root.tag != "svg" or not is_covered(root)) and any(
        node.text or node.tag in _USABLE or node.get("aria-label") or node.get("alt")
        for node in shown_nodes(root)
    )


def _differs(old: Node, new: Node, name: str) -> bool:
    if name in FLAGS:
        return (name in old.attributes) != (name in new.attributes)
    is_same = old.get(name) == new.get(name) or {old.get(name), new.get(name)} == {"", "false"}
    return not is_same and (name != "value" or new.tag == "input" and new.get("type") != "hidden")
