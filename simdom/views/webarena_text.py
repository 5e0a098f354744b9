"""The `webarena` view's text from its marked lines, as `engine/drawing/pruning.py` makes it."""

import re
from collections import Counter

PRUNE = "\x01"  # starts the drawing, before the quoted title
OWN, TEXT, PART, HOLDER, PRUNED, DEEPER, SHALLOWER = "[+*?-><"  # as the engine's Mark has them
BLOCK_END = "$"  # only a template needs it
ID_SPAN, MOST_SPANS = 100_000, 9_999
LINES_COMPARED = 3

_LINE = re.compile(r"(\t*)(.)(\d*)(.*)", re.DOTALL)
_BLANK = re.compile(r"\] StaticText ' ?'")


def tab_line(quoted_title: str) -> str:
    title = re.sub(r"\\([\\'])|(?=\| Tab )", lambda found: found[1] or "\\", quoted_title[1:-1])
    return f"Tab 0 (current): {title}"


def _holds_anything(lines: list[tuple[str, ...]], number: int) -> bool:
    depth = len(lines[number][0])
    for inner in range(number + 1, len(lines)):
        tabs, mark, _, rest = lines[inner]
        if mark != SHALLOWER and len(tabs) <= depth:
            break
        if mark not in (PRUNED, HOLDER, SHALLOWER) and not _BLANK.fullmatch(rest):
            return True
    return False


def pruned(drawing: str) -> str:
    title, *drawn = drawing.removeprefix(PRUNE).split("\n")
    lines = [found.groups() for found in map(_LINE.fullmatch, drawn) if found]
    shown, without_ids, levels, extra = list[str](), list[str](), [0], 0
    uses: Counter[int] = Counter()
    for number, (tabs, mark, digits, rest) in enumerate(lines):
        depth = min(len(tabs), len(levels) - 1)
        if mark == TEXT:
            text = rest.removeprefix("] StaticText ")[1:-1]
            is_shown = bool(text) and text not in "\n".join(without_ids[-LINES_COMPARED:])
        else:
            is_shown = mark not in (PRUNED, SHALLOWER)
            is_shown = is_shown and (mark != HOLDER or _holds_anything(lines, number))
        if is_shown:
            element = int(digits or 0)
            count = max(uses[element], mark == PART)
            uses[element] = min(count + 1, MOST_SPANS)
            own = element + ID_SPAN * count * (mark in (TEXT, PART))
            shown.append("\t" * (levels[depth] + extra) + f"[{own}{rest}")
            without_ids.append(f"[\n{rest}")
        if mark in (DEEPER, SHALLOWER):
            extra = max(extra + (1 if is_shown else -1), 0)
        else:
            levels[depth + 1 :] = [levels[depth] + is_shown]
    return "\n".join([tab_line(title), "", *shown])
