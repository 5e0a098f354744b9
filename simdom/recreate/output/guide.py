"""A pack's AGENTS.md: how to finish any pack, and what is where in this one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.resources import files as resources
from typing import Any

FILE = "AGENTS.md"
MOST_LISTED, MOST_COLUMNS = 40, 14
_MEANINGS = {
    "accounts": "The names and passwords that sign in",
    "visits": "The recorded page loads, by which a route finds the copy or the wording to show",
    "posts": "The recorded form posts, and where each led",
    "account": "The id of the row of `accounts` that is signed in, or 0",
    "sent": "The fields of the last form that was sent",
    "just": "The id of the post that was just made, until a page has shown its message",
    "landed": "The id of the post that led to this page, or 0",
    "faults": "The fields of the last form that were refused",
    "chosen": "The keys of the rows that were ticked, for a form that acts on several",
    "lands": "Where the form that is being sent will lead",
    "written": "The key of the row that the last form wrote",
    "shown": "Which of a route's branches shows. The route's `cases` set it.",
    "key": "The `key` of the row that the page is about",
    "words": "What was searched for",
    "opened": "The open menus and dialogs, each with its row. `is_open` reads it, `shut` closes.",
    "entered": "What was typed or chosen on this page. `entry` reads it, and `enter` sets it.",
    "in_rows": "Variables that each row has for itself. See `in_row` and `put_in_row`.",
    "varies": "Whether a task's `setup` may change the data. The state `as_recorded` turns it off.",
}


def guide(declaration: Mapping[str, Any], files: Mapping[str, str]) -> dict[str, str]:
    """`declaration` is what site.yaml holds."""
    text = resources(__package__).joinpath("guide.md").read_text(encoding="utf-8")
    sections = (
        _table(("Page", "Its routes"), _pages(declaration)),
        _table(("Table", "Holds"), _tables(declaration)),
        _table(("Variable", "Holds"), _variables(declaration)),
        _table(("File", "Holds"), _other_files(files)),
    )
    return {FILE: text.replace("INVENTORY", "\n\n".join(filter(None, sections)))}


def _code(text: str) -> str:
    """What came from the site can end neither its span nor its cell, and holds no sentence."""
    return "`" + re.sub(r"[^\w/{}:.@%~-]", "_", text[:80]) + "`"


def _table(headings: tuple[str, str], rows: Iterator[tuple[str, str]]) -> str:
    lines = [f"| {first} | {second} |" for first, second in rows]
    if (more := len(lines) - MOST_LISTED) > 0:
        lines[MOST_LISTED:] = [f"| And {more} more | See `site.yaml` |"]
    return "\n".join([f"| {' | '.join(headings)} |", "|---|---|", *lines]) if lines else ""


def _pages(declaration: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    patterns: dict[str, list[str]] = defaultdict(list)
    for pattern, route in declaration.get("routes", {}).items():
        if page := route if isinstance(route, str) else route.get("page"):
            patterns[page].append(pattern)
    for page, own in sorted(patterns.items(), key=lambda pair: "{" not in pair[1][0]):
        yield _code(f"pages/{page}"), ", ".join(map(_code, own[:3]))


def _tables(declaration: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    tables = declaration.get("tables", {})
    for name in sorted(tables, key=lambda name: "key" not in tables[name]["columns"]):
        columns = list(tables[name]["columns"])
        said = ", ".join(map(_code, columns[:MOST_COLUMNS])) + ", ..." * bool(
            columns[MOST_COLUMNS:]
        )
        if name.startswith("recorded_"):
            said = "What a list showed. Only tasks read it."
        yield _code(name), _MEANINGS.get(name, said)


def _variables(declaration: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for lifetime in ("session", "page"):
        for name in (name for name in declaration.get(lifetime, {}) if name in _MEANINGS):
            yield f"{_code(name)} ({lifetime})", _MEANINGS[name]


def _other_files(files: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    meanings = {
        "pages/layouts/": "The documents that pages stand in",
        "pages/parts/": "What several pages share, and the sections of long ones",
        "transitions.yaml": "What each form does. A page marks its forms with `data-form`.",
        "transitions/controls.yaml": "What scripts do. A page marks controls with `data-control`.",
        "tasks.yaml": "Task templates",
        "experts.yaml": "The ways through the site that their experts share",
    }
    for start, meaning in meanings.items():
        if any(name.startswith(start) for name in files):
            yield _code(start), meaning
