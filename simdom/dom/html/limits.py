"""How large a page may be."""

MOST_ELEMENTS = 200_000
MOST_OPEN = 4096  # elements, as written; each tag that is read may search through them all
DEEPEST_RULE = 32  # in a stylesheet
LONGEST_SELECTORS = 200_000  # characters in one rule's, once its nesting is spelled out


class Excess(ValueError):
    """A page is past a limit. The message says which."""
