"""Observation formats. A view turns each node of a page's tree into pieces of text."""

from simdom.pack.problems import suggest

_TREE = (
    "You see the page as an accessibility tree, a node a line, indented under its parent. "
    "The number in brackets is the element's id."
)
PROMPTS = {
    "axtree": _TREE,
    "compact": (
        "You see the page's title, then its text and elements in order. [7 Help] is a link whose "
        "id is 7. Other elements have a role and states, as in [8:textbox:required Town = Leeds], "
        "where Town is the name and Leeds the value. A select's options follow it. # starts a "
        "heading and | a table cell. A sign after a backslash is only text."
    ),
    "html": "You see the page's HTML. It shows no ids, so address elements by name or selector.",
    "agentlab": f"{_TREE} Act only on elements that are marked visible.",
    "aria": (
        "You see the page as a tree in YAML, a node a line: its role, its name in quotes, its "
        "states, and then its text or its children. In [ref=e12], e12 is the element's id."
    ),
    "webarena": f"{_TREE} The first line lists the open tabs. A dropdown shows no options.",
}
VIEWS = tuple(PROMPTS)
MARKS = ("clickable", "visible", "url")  # those that `agentlab` adds to `axtree`


def marks_of(view: str) -> tuple[str, ...]:
    """Those that a name such as `axtree+url` chooses, in the order in which a line has them."""
    chosen = MARKS if view == "agentlab" else view.split("+")[1:]
    return tuple(mark for mark in MARKS if mark in chosen)


def family_of(view: str) -> str:
    """The one of VIEWS that writes this view."""
    return "agentlab" if marks_of(view) else view


def prompt(view: str) -> str:
    is_plain_tree = family_of(view) == "agentlab" and "visible" not in marks_of(view)
    return _TREE if is_plain_tree else PROMPTS[family_of(view)]


def check_view(view: str) -> None:
    name, *marks = str(view).split("+")
    if name not in VIEWS or not isinstance(view, str):
        raise ValueError(f"there is no view {view!r}; {suggest(name, VIEWS)}")
    if marks and name != "axtree":
        raise ValueError(f"there is no view {view!r}; only axtree takes marks, as in axtree+url")
    for mark in marks:
        if mark not in MARKS:
            raise ValueError(f"the view {view!r} has no mark {mark!r}; {suggest(mark, MARKS)}")
