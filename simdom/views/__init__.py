"""Observation formats. A view turns each node of a page's tree into pieces of text."""

from simdom.pack.problems import suggest

PROMPTS = {
    "axtree": (
        "You see the page as an accessibility tree, a node a line, indented under its parent. "
        "The number in brackets is the element's id."
    ),
    "compact": (
        "You see the page as its title, then its text in quotes and its controls in order. "
        "The number in brackets is the element's id, and one with no role word is a link."
    ),
    "html": "You see the page's HTML. It shows no ids, so address elements by name or selector.",
}
VIEWS = tuple(PROMPTS)


def check_view(view: str) -> None:
    if view not in VIEWS:
        raise ValueError(f"there is no view {view!r}; {suggest(str(view), VIEWS)}")
