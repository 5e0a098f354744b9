"""Changing every piece of an author's text in part of a pack."""

from collections.abc import Callable
from typing import Any

from simdom.pack.trees.tree import Code


def rewrite_codes(root: object, change: Callable[[str, Code], Code]) -> None:
    """In place. `change` is also given the name of the field that holds the text."""
    waiting: list[tuple[str, Any]] = [("", root)]
    done = set()
    while waiting:
        field, holder = waiting.pop()
        is_collection = isinstance(holder, list | dict)
        holder = holder if is_collection else getattr(holder, "__dict__", {})
        if not holder or id(holder) in done:
            continue
        done.add(id(holder))
        for key, value in enumerate(holder) if isinstance(holder, list) else holder.items():
            name = field if is_collection else str(key)
            if isinstance(value, Code):
                holder[key] = change(name, value)
            elif not isinstance(value, str | int):
                waiting.append((name, value))
