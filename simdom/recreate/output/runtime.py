"""The variables and functions with which a recreated pack finds its place in the recording."""

import re

from simdom.recreate.entities import formats
from simdom.recreate.templates import highlights

NOT_RECORDED = "/was/not/recorded"  # a route has two wildcards at most, so none of them takes it
NOT_RECORDED_TITLE = "Not recorded"
NOT_RECORDED_PAGE = """\
<!DOCTYPE html>
<title>{title}</title>
<h1>{title}</h1>
<p>This is a copy of a site, made from a recording. What you asked for was not recorded.</p>
<p><a href="{start}">Go to the first page</a></p>
"""

SESSION = {
    "account": "int",
    "step": "int",
    "cursor": "int",
    "last_post": "int",
    "just": "int",
    "faults": "list[text]",
    "chosen": "list[text]",
    "sent": "list[tuple[text, text]]",
    "written": "text",
    "came_from": "text",
}
PAGE = {
    "visit": "int",
    "shown": "text",
    "landed": "int",
    "key": "text",
    "words": "text",
    "lands": f'text = "{NOT_RECORDED}"',
}
OPENED = {"opened": "list[tuple[text, text]]"}  # what scripts have changed, each with its row
VISITS = {
    **dict.fromkeys(("address", "page", "key", "url", "to", "copy", "title"), "text"),
    "asked": "list[text]",
    **dict.fromkeys(("step", "account", "landing", "causes"), "int"),
}
POSTS = {
    **{"action": "text", "values": "list[text]", "fixed": "int", "key": "text", "lands": "text"},
    **{"step": "int", "account": "int", "is_change": "bool", "faults": "list[text]"},
}

_FUNCTIONS = {
    "query": """
def query(without: list[text]) -> text:
    # The query in one order, less these parameters and those that never choose a page.
    if url == path:
        return ""
    ignored = without + PASSENGERS
    given = url[len(path) + 1:].split("&")
    return "&".join(sorted(p for p in given if p and decoded(p.split("=")[0]) not in ignored))
""",
    "here": """
def here() -> text:
    return f"{path}?{query([])}" if query([]) else path
""",
    "parameter": """
def parameter(name: text) -> text:
    # The values of one that is repeated are joined by commas.
    if url == path:
        return ""
    given = [p.split("=") for p in url[len(path) + 1:].split("&")]
    values = ["=".join(p[1:]) for p in given if decoded(p[0]) == name]
    return ",".join(decoded(each) for each in values if each)
""",
    "pairs": """
def pairs(without: list[text]) -> list[text]:
    # Each parameter that has a value, as name=value, less these and those that choose no page.
    given = query(without).split("&")
    return [decoded(p) for p in given if "=" in p and not p.endswith("=") or p.count("=") > 1]
""",
    "carried": """
def carried(address: text, names: list[text]) -> text:
    # With the values that these parameters have on this page.
    if url == path:
        return address
    kept = [p for p in url[len(path) + 1:].split("&") if decoded(p.split("=")[0]) in names]
    return address + ("&" if "?" in address else "?") + "&".join(kept) if kept else address
""",
    "decoded": r"""
def decoded(encoded: text) -> text:
    if "%" not in encoded:
        return encoded.replace("+", " ")
    pieces = encoded.replace("+", " ").split("%")
    result = pieces[0]
    for piece in pieces[1:]:
        high = "234567".find(piece[:1]) if len(piece) > 1 else -1
        low = "0123456789ABCDEF".find(piece[1:2].upper())
        letter = PRINTABLE[high * 16 + low:][:1] if high >= 0 and low >= 0 else ""
        result += letter + piece[2:] if letter else "%" + piece
    return result
""",
    "nearest": """
def nearest(found: list[visits]) -> visits | None:
    # The recorded visit whose moment is most like this one.
    if len(found) < 2:
        return found[0] if found else None
    return max(found, key=lambda v: (
        just > 0 and v.landing == just,
        (v.account > 0) == (account > 0), v.account == account,
        v.step <= step, -abs(v.step - step), v.key == key, v.url == url, v.landing == 0,
        v.id > cursor, -v.id if v.id > cursor else v.id,
    ))
""",
    "recorded": """
def recorded(page: text, row: text, asked: text) -> visits | None:
    address = f"{page} {row} {asked}"
    return nearest([v for v in visits if v.address == address])
""",
    "like": """
def like(page: text, search: text) -> visits:
    # The recorded visit to this template that is most like this one.
    found = [v for v in visits if v.page == page]
    if any(v.key == key for v in found):
        found = [v for v in found if v.key == key]
    given = pairs([])
    names = [p.split("=")[0] for p in given]
    return max(found, key=lambda v: (
        (v.account > 0) == (account > 0), just > 0 and v.landing == just,
        any(p.startswith(search + "=") for p in v.asked) == (words != ""),
        sum(3 if p in given else 1 if p.split("=")[0] in names else -2 for p in v.asked),
        v.landing == 0, v.step <= step, -abs(v.step - step), -v.id,
    ))
""",
    "arrive": """
def arrive(template: text):
    shown = template
    landed = just
    just = 0
""",
    "show": """
def show(v: visits):
    visit = v.id
    cursor = v.id
    if not v.to:
        arrive(v.copy)
    if v.causes:
        happen(posts[v.causes], True)
""",
    "happen": """
def happen(p: posts, advances: bool):
    just = p.id
    last_post = p.id
    lands = p.lands or url
    if p.account >= 0:
        account = p.account
    if p.is_change and advances:
        step = max(step, p.id)
""",
    "repeats": """
def repeats(action: text) -> bool:
    values = [value for _, value in sent]
    return any(p.values == values for p in posts if p.action == action)
""",
    "resembles": """
def resembles(action: text) -> bool:
    # Whether only what was typed differs from a recorded post.
    values = [value for _, value in sent]
    return any(p.values[:p.fixed] == values[:p.fixed] for p in posts if p.action == action)
""",
    "send": """
def send(action: text, replays: bool):
    # Take the recorded post that is most like `sent`.
    values = [value for _, value in sent]
    p = max([p for p in posts if p.action == action], key=lambda p: (
        sum(3 if name in faults else -1 for name in p.faults),
        replays and p.values[:p.fixed] == values[:p.fixed],
        len([1 for a, b in zip(p.values, values) if (a == "") == (b == "")]),
        len([1 for a, b in zip(p.values, values) if a == b]), p.id > last_post, -p.id,
    ))
    written = p.key
    happen(p, replays)
""",
    "is_open": """
def is_open(change: text) -> bool:
    return any(name == change for name, _ in opened)
""",
    "shut": """
def shut(changes: list[text]):
    opened = [each for each in opened if each[0] not in changes]
""",
    "shut_in": """
def shut_in(changes: list[text], row: text):
    opened = [each for each in opened if each[0] not in changes or each[1] != row]
""",
    "typed": """
def typed(name: text) -> text:
    return next((value for field, value in sent if field == name), "")
""",
    "is_safe": r"""
def is_safe(address: text) -> bool:
    return matches(r"/([^/\\\s][^\\\s]*)?", address)
""",
    "bumped": """
def bumped(whole: text, by: int) -> text:
    # With so much added to its first number.
    start = next((i for i in range(len(whole)) if whole[i].isdigit()), len(whole))
    end = next((i for i in range(start, len(whole)) if not whole[i].isdigit()), len(whole))
    return whole[:start] + str((int(whole[start:end]) or 0) + by) + whole[end:]
""",
    "next_number": """
def next_number(keys: list[text], start: text, end: int, least: int) -> int:
    # One more than the highest number between this start and so many letters at the end.
    numbers = [int(k[len(start):len(k) - end]) or 0 for k in keys if k.startswith(start)]
    return max([n + 1 for n in numbers] + [least])
""",
    "number_in": """
def number_in(whole: text) -> float:
    kept = [whole[i] for i in range(len(whole)) if whole[i] in "-.0123456789"]
    return float("".join(kept).rstrip(".-")) or 0.0
""",
    **formats.FUNCTIONS,
    **highlights.FUNCTIONS,
}
_PRINTABLE = "".join(map(chr, range(32, 127)))


def functions(used: str, passengers: set[str], own: list[str]) -> str:
    """The pack's own, and those above that anything in `used` calls."""
    needed: list[str] = []
    pending = [used, *own]
    while pending:
        called = set(re.findall(r"(?<![\w.])(\w+)\(", pending.pop())) & _FUNCTIONS.keys()
        pending += [_FUNCTIONS[name] for name in called if name not in needed]
        needed += called
    chosen = "\n".join(code.lstrip() for name, code in _FUNCTIONS.items() if name in needed)
    chosen = chosen.replace("PRINTABLE", repr(_PRINTABLE))
    return "\n".join([*own, chosen.replace("PASSENGERS", repr(sorted(passengers)))]).lstrip()
