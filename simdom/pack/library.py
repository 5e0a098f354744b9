"""The parts that `use:` puts under a pack. Whatever the pack defines itself comes first."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from simdom.pack.declarations import Declarations
from simdom.pack.files import LIBRARY, Files
from simdom.pack.model import Site
from simdom.pack.problems import Problem, suggest
from simdom.pack.tree import Code, Page


def open_parts(site: Site, problems: list[Problem]) -> list[Declarations]:
    """Give the parts that a site uses, having added their variables and routes to it."""
    known = sorted(entry.name for entry in LIBRARY.iterdir() if entry.is_dir())
    parts = []
    for name, code in {code.text: code for code in site.use}.items():
        if name in known:
            parts.append(Declarations(Files(LIBRARY / name, f"parts/{name}/"), problems))
            _merge(site, parts[-1].site_fragment())
        else:
            cause = f"the library has no part {name!r}"
            problems.append(Problem(code.file, code.line, cause, suggest(name, known)))
    return parts


def _merge(site: Site, part: Site) -> None:
    taken = {*site.session, *site.history, *site.page, *site.tables}
    for group in ("session", "history", "page", "tables"):
        offered = getattr(part, group).items()
        getattr(site, group).update((name, value) for name, value in offered if name not in taken)
    patterns = {route.pattern.text for route in site.routes}
    site.routes += [route for route in part.routes if route.pattern.text not in patterns]
    site.functions += part.functions


def credit_parts(page: Page, homes: Mapping[str, str]) -> None:
    """Give code from a part's partial the part's file, as `homes` maps them, for messages."""
    waiting: list[Any] = [page]
    while waiting:
        holder = waiting.pop()
        if not isinstance(holder, list | dict):
            holder = vars(holder)
        for key, value in enumerate(holder) if isinstance(holder, list) else holder.items():
            if isinstance(value, Code):
                if value.file in homes:
                    holder[key] = dataclasses.replace(value, file=homes[value.file])
            elif value and not isinstance(value, str | int):
                waiting.append(value)
