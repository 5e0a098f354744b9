"""Signs that a GET changed the site's data, although it should not."""

from simdom.browser.live.looking import Look
from simdom.browser.live.traffic import SCRIPTED, Entry
from simdom.recreate.sources.messages import REDIRECTS

FEWEST_LABELS = 3  # of a site's menus, for a change of language to be told


def came_back_changed(before: Look, after: Look, sent: list[Entry], earlier: list[Entry]) -> bool:
    """Whether a request of a new sort was redirected to the page that it came from, now changed.

    A redirect from an address above the page, as from / to /home, is only a way to it.
    """
    first = next((entry for entry in sent if entry.is_tab), None)
    if not first or first.status not in REDIRECTS or after.url != before.url:
        return False
    is_way = before.url.startswith(first.url) or any(e.url == first.url for e in earlier)
    return not is_way and after.lines != before.lines


def fetched_anew(before: Look, after: Look, sent: list[Entry], earlier: list[Entry]) -> bool:
    """Whether a script changed the page's text by asking for something new, and by nothing else."""
    asked = {entry.url for entry in sent if entry.kind in SCRIPTED and entry.status}
    is_new = bool(asked - {entry.url for entry in earlier})
    is_same_page = all(
        getattr(after, n) == getattr(before, n) for n in ("url", "stored", "session")
    )
    return is_new and is_same_page and after.lines != before.lines


def stayed_changed(before: Look, after: Look, again: Look) -> bool:
    """Whether the page, loaded again, is as the script left it and no longer as it was."""
    added, removed = {*after.lines} - {*before.lines}, {*before.lines} - {*after.lines}
    return again.lines == after.lines or bool(added & {*again.lines} and removed - {*again.lines})


def was_sent_to_changed(known: Look, after: Look, sent: list[Entry]) -> bool:
    """Whether a link was redirected to a page that had been seen, and found it changed."""
    first = next((entry for entry in sent if entry.is_tab), None)
    is_sent_on = first and first.status in REDIRECTS and first.method == "GET"
    return bool(
        is_sent_on
        and first
        and not after.url.startswith(first.url)
        and {*after.lines} != {*known.lines}
    )


def is_reworded(before: Look, after: Look) -> bool:
    """Whether the site's menus are built as they were, and most of their words are others."""
    old, new = ([c for c in look.shown if c.in_chrome and c.label] for look in (before, after))
    if len(new) < FEWEST_LABELS or not {c.structure for c in new} <= {c.structure for c in old}:
        return False
    places = {c.href: c.label for c in old if c.href}
    pairs = [places[c.href] != c.label for c in new if c.href in places]
    return len(pairs) >= FEWEST_LABELS and 2 * sum(pairs) >= len(pairs)
