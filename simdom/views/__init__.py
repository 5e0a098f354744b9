"""Observation formats. A view turns each node of a page's tree into pieces of text."""

from simdom.pack.problems import suggest

PROMPTS = {
    "axtree": (
        "You see the page as an accessibility tree, a node a line, indented under its parent. "
        "The number in brackets is the element's id."
    ),
    "compact": (
        "You see the page's title, then its text and elements in order. [7 Help] is a link whose "
        "id is 7. Other elements have a role and states, as in [8:textbox:required Town = Leeds], "
        "where Town is the name and Leeds the value. A select's options follow it. # starts a "
        "heading and | a table cell. A sign after a backslash is only text."
    ),
    "html": "You see the page's HTML. It shows no ids, so address elements by name or selector.",
}
VIEWS = tuple(PROMPTS)


def check_view(view: str) -> None:
    if view not in VIEWS:
        raise ValueError(f"there is no view {view!r}; {suggest(str(view), VIEWS)}")
