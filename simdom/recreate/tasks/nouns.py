"""What a site calls one of the things in a list."""

import re
from collections.abc import Iterable

from simdom.recreate.tasks.wording import added_noun, as_noun, is_plural, mentions

_NAMING = re.compile(r"(?i)name|title|subject|summary|description|text|label|key|date|what")


def noun_for(variable: str, titles: tuple[str, ...], controls: Iterable[str], heading: str) -> str:
    """From the pack's variable for a row, the page's titles, the names of its own controls, and the
    heading over the items' names. It is "" if they do not say.
    """
    word = re.sub(r"(_row)?(_\d+)?$", "", variable)
    own = word if word in ("page", "entry") else as_noun(word)
    adding = list(filter(None, map(added_noun, names := list(controls))))
    candidates = [
        *(noun for noun in [own, *adding] if noun and mentions(" ".join(titles), noun)),
        *(as_noun(title) for title in titles[:2] if is_plural(title)),
        own * bool(own and mentions(" ".join(names), own)),
        as_noun(heading) * (not _NAMING.search(heading)),
        *adding[: len(set(adding)) == 1 and bool(variable)],
        own * (own.isalpha() and word != "entry" and not word.endswith("item")),
    ]
    return next(filter(None, candidates), "")
