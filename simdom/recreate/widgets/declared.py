"""Menus that nobody opened, but whose markup says which control shows which hidden element."""

import re
from collections.abc import Callable, Iterator

from simdom.recreate.evidence.nodes import Node
from simdom.recreate.widgets.spots import Layout

_OPENS = re.compile(r"(?<![\w-])dropdown(-toggle)?(?![\w-])")
_MENU = re.compile(r"(?<![\w-])(dropdown-)?(menu|listbox)(?![\w-])")


def declared_menus(
    layout: Layout, hidden: Callable[[], set[Node] | None]
) -> Iterator[tuple[Node, Node]]:
    """Each control that says it opens something, with the hidden element that it must mean."""
    by_id = {node.get("id"): node for node in layout.children if node.get("id")}
    for node in layout.children:
        is_shut = node.get("aria-expanded") == "false"
        if not (is_shut or _OPENS.search(node.get("class"))) or node not in layout.parents:
            continue
        siblings = layout.children[layout.parents[node]]
        following = [each for each in siblings[siblings.index(node) + 1 :] if each.tag][:1]
        near = filter(is_menu, (*layout.children[node], *following))
        menu = by_id.get(node.get("aria-controls")) or next(near, None)
        has_toggle = menu in layout.children[node] and any(
            "aria-expanded" in each.attributes or "dropdown-toggle" in each.get("class")
            for each in layout.children[node]
        )
        if menu and not has_toggle and menu in (hidden() or ()) and node not in (hidden() or ()):
            yield node, menu


def is_menu(node: Node) -> bool:
    return bool(_MENU.search(f"{node.get('class')} {node.get('role')}"))
