"""Changing every piece of an author's text in part of a pack."""

from collections.abc import Callable
from typing import Any

from simdom.pack.trees.tree import Code


def rewrite_codes(root: object, change: Callable[[Code], Code]) -> None:
    """In place, and once in each holder."""
    waiting: list[Any] = [root]
    done = set()
    while waiting:
        holder = waiting.pop()
        holder = holder if isinstance(holder, list | dict) else getattr(holder, "__dict__", {})
        if not holder or id(holder) in done:
            continue
        done.add(id(holder))
        for key, value in enumerate(holder) if isinstance(holder, list) else holder.items():
            if isinstance(value, Code):
                holder[key] = change(value)
            elif not isinstance(value, str | int):
                waiting.append(value)
