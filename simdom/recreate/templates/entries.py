"""Finding the repeated items that name no row of their own, such as comments, and their tables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from simdom.recreate.entities.mentions import holds, telling_values
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Row, Table
from simdom.recreate.evidence.forms import CONTROLS
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.visits import Post
from simdom.recreate.templates.alignment import Run, Unit
from simdom.recreate.templates.runs import ROWS, Item, Items, Runs, is_hit, text_of, wording
from simdom.recreate.templates.slots import Place, Scope
from simdom.recreate.widgets.differences import timeless

FEWEST_CONSTANT = 4  # rows that make a loop though no page has more or fewer
_STARTS = (*ROWS, "div", "section", "p", "a", "h2", "h3", "h4", "h5", "figure", "form")
_DIGITS = re.compile(r"\d+")


class Entries:
    def __init__(self, site: Site, runs: Runs) -> None:
        self._site, self._runs = site, runs
        self._results: set[Node] = set()  # models that stand for results of any shape
        self._values = {
            post: telling_values(post)
            for post, action in site.actions.items()
            if action.effect != "refused"
        }
        self._notes = {  # what was typed into a form that adds to a row's page
            post.value(each.name).strip()
            for post in self._values
            for each in (post.form.of_kind("textarea") if post.form else ())
            if (column := site.actions[post].group.columns.get(each.name)) and not column.is_sticky
            if site.actions[post].effect == "update"
        } - {""}

    def _is_like(self, first: Unit, second: Unit) -> bool:
        if isinstance(first, Run) or isinstance(second, Run) or first.tag != second.tag:
            return False
        if first in self._results:
            return bool(second.find("a"))
        if first.tag not in (*ROWS, "dd"):
            ours, theirs = (set(node.get("class").split()) for node in (first, second))
            if (ours or theirs) and ours.isdisjoint(theirs):
                return False
        return self._runs.are_like(first, second)

    def _repeats(self, model: list[Unit] | Item, units: list[Unit], start: int) -> list[Item]:
        size, items = len(model), list[Item]()
        while len(item := units[start : start + size]) == size and all(
            map(self._is_like, model, item)
        ):
            items.append([node for node in item if isinstance(node, Node)])
            start += size
        return items

    def _candidates(self, units: list[Unit]) -> Iterator[list[Item]]:
        start = 0
        while start < len(units):
            first, found = units[start], list[Item]()
            if isinstance(first, Node) and first.tag in _STARTS:
                tries = (self._repeats(units[start : start + n], units, start) for n in (1, 2, 3))
                found = max(tries, key=_coverage)
                if len(found) < 2:
                    size = 1 + (first.tag == "dt")
                    found = self._repeats(units[start : start + size], units, start)[:1]
                    found *= first.tag in ROWS or self._is_note(first)
            if found:
                yield found
                start += len(found) * len(found[0]) - 1
            start += 1

    def _is_note(self, node: Node) -> bool:
        """Whether it is the only comment on its page: numbered, and with what was typed in it."""
        is_numbered = bool(self._notes and _DIGITS.search(node.get("id")))
        return is_numbered and any(each.text in self._notes for each in node.walk())

    def split(
        self, sequences: dict[Place, list[Unit]], scope: Scope, headed: bool
    ) -> dict[Place, list[Unit]]:
        """Each place's children, with a Run in place of each stretch of such items."""
        models: list[Item] = []
        seen: list[Items] = []
        for place, units in sequences.items():
            for items in self._candidates(units):
                fits = (
                    n
                    for n, m in enumerate(models)
                    if len(m) == len(items[0]) and all(map(self._is_like, m, items[0]))
                )
                if (number := next(fits, len(models))) == len(models):
                    models.append(items[0])
                    seen.append(defaultdict(list))
                seen[number][place] += items
        worthy = []
        for model, found in zip(models, seen, strict=True):
            if self._is_loop(found, scope, headed):
                worthy.append(model)
                if model[0].tag == "li" and are_results(found, scope):
                    self._results.add(model[0])
        worthy.sort(key=lambda model: (model[0] not in self._results, -len(model)))
        return {p: self._with_runs(units, worthy) for p, units in sequences.items()}

    def _with_runs(self, given: list[Unit], models: list[Item]) -> list[Unit]:
        units: list[Unit] = []
        start = 0
        while models and start < len(given):
            runs = (Run(-1 - n, None, self._repeats(m, given, start)) for n, m in enumerate(models))
            run = next((run for run in runs if run.items), None)
            if run and _is_heading(run.items[0][0]):
                run = None
            units.append(run or given[start])
            start += sum(map(len, run.items)) if run else 1
        return units if models else given

    def _is_loop(self, seen: Items, scope: Scope, headed: bool) -> bool:
        place, longest = max(seen.items(), key=lambda pair: len(pair[1]))
        first, on_row_page = longest[0][0], bool(scope.table)
        if any(node.get("role") == "alert" for node in first.walk()):  # a message, and no row
            return False
        if not scope.outer and self._grew_by_note(seen, scope):
            return True
        is_plain = first.tag not in ROWS and not first.get("class")
        if is_plain or _are_fields(longest) or _are_labelled(seen) or scope.outer:
            return False
        named = (self._runs.named(n, place.visit.address.host) for item in longest for n in item)
        if any(len(keys) > 2 for each in named for keys in each.values()):  # they hold lists
            return False
        is_several = len(longest) > 1
        is_log = on_row_page and first.tag in ROWS
        if (is_several or not on_row_page or self._is_added_to(seen)) and self._births(
            seen, is_log
        ):
            return True
        if are_results(seen, scope) and (is_several or first.find("a")):
            return True
        is_data = headed and first.tag == "tr" and len(longest) >= FEWEST_CONSTANT
        is_data = is_data and any(map(str.isalpha, text_of(longest[-1])))
        varies = len({len(items) for items in seen.values()}) > 1
        is_list = varies and len(longest) > 2 and not _is_menu(seen)
        return (is_list and not self.is_styled_by_place(first, place)) or (
            is_data and not on_row_page
        )

    def is_styled_by_place(self, item: Node, place: Place) -> bool:
        """A template is styled once, so its items cannot look as their neighbours decide."""
        assert place.visit.page
        names = "|".join(
            [rf"\b{item.tag}", *(rf"\.{re.escape(c)}" for c in item.get("class").split())]
        )
        placed = rf"[+~]\s*({names})|({names}):(not\(:)?(first|last|nth)"
        rule = re.compile(rf"({placed})(?![\w-]*\s+[\w.])[^{{,]*\{{[^}}]*(content:|display: ?none)")
        sheets = self._site.timeline.sheets
        return item.tag != "tr" and any(
            rule.search(sheets[n]) for n in place.visit.page.shell.sheets
        )

    def _grew_by_note(self, seen: Items, scope: Scope) -> bool:
        """Whether a row's page got one more of them, which holds a comment that was sent."""
        counts: dict[object, int] = {}
        for place in sorted(scope.places, key=lambda p: p.visit.id) if self._notes else ():
            items = seen.get(place, [])
            before, counts[place.row] = counts.get(place.row, len(items)), len(items)
            noted = [item for item in items if self._is_added_to({place: [item]})]
            if len(items) > before and noted and (before or self._is_note(noted[0][0])):
                return True
        return False

    def _is_added_to(self, seen: Items) -> bool:
        nodes = (node for items in seen.values() for top in items[0] for node in top.walk())
        return any(node.text in self._notes for node in nodes)

    def _births(
        self, seen: Items, is_sure: bool = False, is_list: bool = False
    ) -> dict[object, Post]:
        """The post that brought each item that was not there before it and shows what it sent.

        Where they are sure to be a list, an item that joins it between two looks needs to show
        nothing. Nor does one that a list has on a new row's page from the start.
        """
        born: dict[object, Post] = {}
        known: set[object] = set()
        last_look: dict[object, tuple[int, int]] = {}
        for place, items in sorted(seen.items(), key=lambda pair: pair[0].visit.id):
            since, length = last_look.get(place.row or place.address, (-1, 0))
            posts = [post for post in self._values if since < post.id <= place.visit.step][::-1]
            for identity, item in zip(_identities(items, place), items, strict=True):
                if posts and identity not in known:
                    fitting = [post for post in posts if self._shows(post, item, place)]
                    fitting.sort(key=lambda post: post in born.values())
                    if is_sure and since >= 0 and len(items) > length:
                        fitting.append(posts[0])
                    elif is_list and place.row and since < 0:
                        fitting += [post for post in posts if post.id == place.row.born]
                    born.update((identity, post) for post in fitting[:1])
                known.add(identity)
            last_look[place.row or place.address] = place.visit.step, len(items)
        return born

    def _shows(self, post: Post, item: Item, place: Place) -> bool:
        action, text = self._site.actions[post], text_of(item)
        if holds(text, self._values[post]):
            return True
        table, key = action.table, action.keys[post]
        if not table or place.is_about(table, key):
            return False
        named = (self._runs.named(node, place.visit.address.host).get(table) for node in item)
        return [key] in named

    def bind(self, seen: Items, scope: Scope, hint: str) -> tuple[Table, dict[Place, list[Row]]]:
        """A new table for a loop, and the row of each item."""
        table = Table.named(self._site.names, hint)
        is_results = all(scope.kind.words(place.visit) for place in seen)
        born = {} if scope.outer or is_results else self._births(seen, True, True)
        rows: dict[Place, list[Row]] = defaultdict(list)
        for place, items in seen.items():
            for identity in _identities(items, place):
                rows[place].append(row := table.row(identity))
                if identity in born:
                    row.born, table.grows = born[identity].id, True
        return table, rows


def are_results(seen: Items, scope: Scope) -> bool:
    """Whether these hold the words of a search, or change with nothing but those words."""
    asked = [place for place in scope.places if scope.kind.words(place.visit)]
    if scope.outer or not asked:
        return False
    hits = [is_hit(item, place, scope) for place in asked for item in seen.get(place, ())]
    answers = {tuple(map(wording, seen.get(place, ()))) for place in asked}
    plain = {tuple(map(wording, seen.get(p, ()))) for p in scope.places if p not in asked}
    if len(answers) > 1 or (plain and not plain & answers):
        return sum(hits) * 2 >= len(hits) or not plain >= answers
    return sum(hits) * 2 > len(hits) and len({scope.kind.words(p.visit) for p in asked}) == 1


def _is_heading(node: Node) -> bool:
    return node.tag == "tr" and not node.find("td")


def _is_menu(seen: Items) -> bool:
    """Whether every page has nearly the same items, but for the counts in them."""
    longest = max(seen.values(), key=len)
    said = wording if len(set(map(wording, longest))) == len(longest) else text_of
    is_pager = sum(not wording(item) for item in longest) * 2 >= len(longest)
    return is_pager or len({said(i) for items in seen.values() for i in items}) <= len(longest) + 2


def _coverage(items: list[Item]) -> int:
    """Each `li` is an item of its own, however its neighbours alternate."""
    is_split = not items or (len(items[0]) > 1 and items[0][0].tag == "li")
    return 0 if is_split else (len(items) - 1) * len(items[0])


def _identities(items: list[Item], place: Place) -> list[object]:
    """Equal for the same item on each look, and distinct for twins on one page."""
    counts: dict[object, Iterator[int]] = defaultdict(count)
    texts = (timeless(text_of(item)) for item in items)
    return [(place.row, text, next(counts[text])) for text in texts]


def _are_fields(items: list[Item]) -> bool:
    names = [
        {_DIGITS.sub("", c.get("name")) for node in item for c in node.find(*CONTROLS)}
        for item in items
    ]
    return (
        any(each != names[0] for each in names)
        and any(names)
        and len(set(map(frozenset, names))) * 2 > len(items)
    )


def _are_labelled(seen: Items) -> bool:
    """Whether they are the lines of a record: each has a label that other pages have too."""
    contents: dict[str, set[str]] = defaultdict(set)
    for items in seen.values():
        labels = [
            next((n.text for top in item for n in top.walk() if n.text), "") for item in items
        ]
        if len(set(labels)) < len(labels) or not all(wording([Node("", text=x)]) for x in labels):
            return False
        for label, item in zip(labels, items, strict=True):
            contents[label].add(timeless(text_of(item)))
    return sum(len(texts) > 1 for texts in contents.values()) * 2 > len(contents)
