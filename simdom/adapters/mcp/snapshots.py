"""What the reading tools give of a snapshot. Each raises ValueError with words for the model."""

import json
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any

import re2

from simdom.views.aria_lines import KEY

AROUND = 3  # lines on each side of a match
_PATTERN = re2.compile(r"(?s)/(.*)/([a-z]*)")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def role_and_name(page: str, ref: str) -> tuple[str, str] | None:
    if not (key := next((key for key in KEY.finditer(page) if key["ref"] == ref), None)):
        return None
    name = (key["name"] or '""').replace("''", "'") if key["quote"] else key["name"] or '""'
    return key["role"], json.loads(name, strict=False)


def _subtree(lines: list[str], ref: str) -> list[str]:
    for first, line in enumerate(lines):
        if (key := KEY.match(line)) and key["ref"] == ref:
            inside = takewhile(lambda inner: _indent(inner) > _indent(line), lines[first + 1 :])  # noqa: B023
            return [each[_indent(line) :] for each in (line, *inside)]
    raise ValueError(f"Ref {json.dumps(ref[:80])} is not in the snapshot. Give one that is.")


def _to_depth(lines: list[str], depth: int) -> Iterable[str]:
    """A node on the last level keeps its URL, and its text if it has nothing else."""
    for at, line in enumerate(lines):
        if _indent(line) == 2 * depth:
            inside = list(takewhile(lambda inner: _indent(inner) > 2 * depth, lines[at + 1 :]))
            kept = list(takewhile(lambda inner: inner.lstrip().startswith("- /"), inside))
            is_text = len(inside) == len(kept) + 1 and inside[-1].lstrip().startswith("- text: ")
            yield line.removesuffix(":" * (bool(inside) and not kept))
            yield from inside if is_text else kept
        elif _indent(line) < 2 * depth:
            yield line


def part_of(page: str, given: Mapping[str, Any]) -> str:
    if given.get("boxes"):
        raise ValueError("Pages have no layout here, so there are no boxes. Leave boxes out.")
    lines = _subtree(page.split("\n"), given["target"]) if given.get("target") else page.split("\n")
    depth = given.get("depth", 0)
    return "\n".join(_to_depth(lines, int(depth)) if 1 <= depth < len(lines) else lines)


def _searcher(given: Mapping[str, Any]) -> tuple[str, Any]:
    """The query as it is reported, and its pattern. RE2's, since a model's could take for ever."""
    text, written, options = given.get("text"), given.get("regex"), re2.Options()
    if bool(text) == bool(written):
        raise ValueError("Give either text or regex.")
    source, flags = (
        found.groups() if (found := _PATTERN.fullmatch(written or "")) else (written, "")
    )
    options.log_errors, options.case_sensitive = False, not (text or "i" in flags)
    try:
        pattern = re2.compile(re2.escape(text) if text else source, options)
    except re2.error:
        raise ValueError("That pattern cannot be used. Give a simpler one, or text.") from None
    return json.dumps(text, ensure_ascii=False) if text else f"/{source}/{flags}", pattern


def _ancestors(lines: list[str], at: int) -> list[int]:
    found, indent = [], _indent(lines[at])
    while indent and at:
        at -= 1
        if _indent(lines[at]) < indent:
            found.append(at)
            indent = _indent(lines[at])
    return found[::-1]


def find(page: str, given: Mapping[str, Any]) -> str:
    """Each match among its neighbours, under the lines that lead to them."""
    (query, pattern), lines = _searcher(given), page.split("\n")
    matches, most = [at for at, line in enumerate(lines) if pattern.search(line)], len(lines)
    if "maxResults" in given and not ((most := given["maxResults"]) >= 1 and most % 1 == 0):
        raise ValueError("maxResults must be a whole number from 1.")
    if not matches:
        return f"No matches found for {query}."
    shown, windows = matches[: int(most)], list[range]()
    for at in shown:
        joins = windows and at - AROUND <= windows[-1].stop
        first = windows.pop().start if joins else max(at - AROUND, 0)
        windows.append(range(first, min(at + AROUND + 1, len(lines))))
    paths = {each for at in shown for each in (*_ancestors(lines, at), at)}
    snippets = []
    for window in windows:
        places, snippet = [*_ancestors(lines, window.start), *window], []
        for before, at in zip([places[0], *places], places, strict=False):
            is_gap = at > before + 1 and paths.isdisjoint((at, before))
            snippet += [" " * _indent(lines[at]) + "..."] * is_gap + [lines[at]]
        snippets.append("\n".join(snippet))
    count = f"{len(matches)} match{'es' * (len(matches) > 1)}"
    cut = f" (showing first {len(shown)})" * (len(shown) < len(matches))
    return f"Found {count} for {query}{cut}:\n\n" + "\n\n----\n\n".join(snippets)


def awaited(page_text: str, given: Mapping[str, Any]) -> str:
    """The result of `browser_wait_for`, once a step has gone by."""
    if not (texts := {key: given[key] for key in ("text", "textGone") if given.get(key)}):
        return f"Waited for {given['time']} seconds"
    for key, text in texts.items():
        if (" ".join(text.lower().split()) in page_text.lower()) == (key == "text"):
            return f"Waited for {text}"
    raise ValueError("That did not happen in time. Use browser_snapshot to see the page.")
