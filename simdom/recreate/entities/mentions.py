"""Where rows are named and where sent values show, which tells what each post made or removed."""

import re
from collections import defaultdict
from collections.abc import Iterator

from simdom.recreate.entities.families import Families, RowKey
from simdom.recreate.entities.formats import slugged
from simdom.recreate.entities.keys import NUMBERED
from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Post, Visit
from simdom.recreate.widgets.marks import GOES, is_added

SHORTEST_TELLING = 3
MOST_LOOKS = 6  # pages that name a new row, in which to look for what made it
_ITEMS = ("a", "li", "tr", "dt", "article", "div", "p", "form", "section")


def telling_values(post: Post) -> list[str]:
    """What was typed into a form that did not already hold it, a line at a time."""
    assert post.form
    new = [post.value(f.name) for f in post.form.typed if post.changes(f.name)]
    old = {line for values in post.opened.values() for text in values for line in text.split("\n")}
    lines = (
        line for text in new for line in text.split("\n") if "\n" not in text or line not in old
    )
    plain = (" ".join(line.strip(" =#*").split()) for line in lines)
    return [text for text in plain if len(text) >= SHORTEST_TELLING]


def holds(text: str, values: list[str]) -> bool:
    """In any case, since a site may print a name in capitals."""
    text, starts = text.lower(), (value[:60].lower() for value in values)
    return any(start in text and re.search(rf"(?<!\w){re.escape(start)}", text) for start in starts)


def number_of(key: str) -> int | None:
    found = NUMBERED.fullmatch(key.rpartition("/")[2])
    return int(found[2]) if found else None


class Mentions:
    """`visits` has, for each row, those that name it."""

    def __init__(self, timeline: Timeline, families: Families) -> None:
        self._timeline, self._families = timeline, families
        self.visits: dict[RowKey, list[Visit]] = defaultdict(list)
        named: dict[Page, set[RowKey]] = {}
        for visit in (v for v in timeline.visits if v.page and v.exchange.status < 400):
            assert visit.page
            if visit.page not in named:
                named[visit.page] = set(self._named_in(visit.page.body, visit.page.host))
            own = families.row_key(visit.address)
            for row in named[visit.page] | ({own} if own else set()):
                self.visits[row].append(visit)

    def _named_in(self, node: Node, host: str) -> Iterator[RowKey]:
        """But for what scripts add, which may have been seen at another time."""
        pending = [node]
        while pending:
            node = pending.pop()
            if node.tag in ("a", "form") and (named := self._families.named_by(node, host)):
                yield named
            pending += [
                c for c in node.children[::-1] if c.tag and (c.get(GOES) or not is_added(c))
            ]

    def lands_on(self, post: Post) -> RowKey | None:
        return self._families.row_key(linked(post.lands, ""))

    def made_rows(self, posts: list[Post]) -> dict[Post, list[RowKey]]:
        """The rows that nothing named before these posts, each post's own row first."""
        highest: dict[tuple[Table, str], int] = defaultdict(int)
        for (table, key), visits in self.visits.items():
            if not visits[0].step:
                place = table, key.rpartition("/")[0]
                highest[place] = max(highest[place], number_of(key) or 0)
        values = {post: telling_values(post) for post in posts}
        landed = {there: post for post in posts[::-1] if (there := self.lands_on(post))}
        found: dict[Post, list[tuple[int, int, RowKey]]] = defaultdict(list)
        for row in dict.fromkeys([*self.visits, *landed]):
            visits, number = self.visits.get(row, []), number_of(row[1])
            step = visits[0].step if visits else landed[row].id
            if not step or (number and number <= highest[row[0], row[1].rpartition("/")[0]]):
                continue
            earlier = {post: values[post] for post in posts[::-1] if post.id <= step}
            if (
                row in landed
                and landed[row].id <= step
                and landed[row].id == max(p.id for p in earlier)
            ):
                found[landed[row]].append((0, 0, row))
            elif (maker := self._maker(row, visits, earlier)) and (
                number or maker[1] > MOST_LOOKS or self._was_looked_for(visits[0])
            ):
                found[maker[0]].append((1, -maker[1] - MOST_LOOKS * bool(number), row))
            elif number and earlier and self._was_looked_for(visits[0]):
                found[next(iter(earlier))].append((2, 0, row))
        ranked = {post: sorted(rows, key=lambda each: each[:2]) for post, rows in found.items()}
        return {post: [row for *_, row in rows] for post, rows in ranked.items()}

    def _was_looked_for(self, visit: Visit) -> bool:
        """Whether it answers a post, or its page had been seen before anything was written."""
        place = self._families.row_key(visit.address) or visit.address[:2]
        early = (v.address for v in self._timeline.visits if v.page and not v.step)
        return bool(visit.landing) or any(
            (self._families.row_key(a) or a[:2]) == place for a in early
        )

    def _maker(
        self, row: RowKey, visits: list[Visit], values: dict[Post, list[str]]
    ) -> tuple[Post, int] | None:
        """The post whose values stand nearest to the row's links, and how often they do."""
        for post, own in values.items():
            if slugged(row[1].rpartition("/")[2]) in map(slugged, own):
                return post, MOST_LOOKS * 2
        wordy = {
            p: [v for v in own if any(map(str.isalpha, v))] or own for p, own in values.items()
        }
        makers = []
        for visit in visits[:MOST_LOOKS]:
            assert visit.page
            is_own = self._families.row_key(visit.address) == row
            texts = [visit.page.title] * is_own + list(self._around(visit.page, row))
            makers += [next((p for t in texts for p in wordy if holds(t, wordy[p])), None)]
        first = next(filter(None, makers), None)
        return (first, makers.count(first)) if first else None

    def _around(self, page: Page, row: RowKey) -> Iterator[str]:
        """The words of the items that name this row and no other of its table, smallest first."""
        items = []
        pending = [page.body]
        while pending:
            node = pending.pop()
            named = {each for each in self._named_in(node, page.host) if each[0] is row[0]}
            if row in named:
                pending += [child for child in node.children if child.tag]
                items += [node.words()] * (len(named) == 1 and node.tag in _ITEMS)
        return iter(sorted(items, key=len))

    def is_gone(self, row: RowKey, post: Post) -> bool:
        """Whether no page names it afterwards, or one that did no longer does."""
        plain = self._timeline.plain
        later = {visit for visit in self.visits.get(row, ()) if visit.step >= post.id}
        if any(self._families.row_key(visit.address) == row for visit in later):
            return False
        named = {plain(v.address) for v in self.visits.get(row, ()) if v.step < post.id}
        again = (v for v in self._timeline.visits if v.page and v.step >= post.id)
        return not later or any(v not in later and plain(v.address) in named for v in again)
