"""Finding the repeated rows among an element's children, and the table rows that they show."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from simdom.recreate.entities.effects import holds, telling_values
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Row, Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.forms import CONTROLS
from simdom.recreate.evidence.likeness import overlap, shape
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.visits import Post
from simdom.recreate.templates.alignment import Run, Unit
from simdom.recreate.templates.slots import Place, Scope

FEWEST_CONSTANT = 4  # rows that make a loop though no page has more or fewer
_ROWS = ("li", "tr", "dt", "article")
_STARTS = (*_ROWS, "div", "section", "p", "a", "h2", "h3", "h4", "h5", "figure", "form")
_DIGITS, _NOT_LETTERS = re.compile(r"\d+"), re.compile(r"[\W\d]+")

Item = list[Node]
Items = dict[Place, list[Item]]


def text_of(item: Item) -> str:
    return " ".join(node.words() for node in item)


class Runs:
    """With `only_needed`, rows become a loop only where a write or a search can change them."""

    def __init__(self, site: Site, only_needed: bool) -> None:
        self._site, self._only_needed = site, only_needed
        self._shapes: dict[Node, frozenset[str]] = {}
        self._results: set[Node] = set()  # models that stand for results of any shape
        self._posts = {
            post: (action, telling_values(post))
            for group in site.groups
            for action in group.actions
            for post in action.posts
            if action.effect != "refused"
        }

    def keys(self, item: Item, place: Place) -> dict[Table, str]:
        """The row of each table of which the item names just one, in the order of its links."""
        found: dict[Table, set[str]] = defaultdict(set)
        for node in (link for top in item for link in top.find("a", "form")):
            address = linked(node.get("href") or node.get("action"), place.visit.address.host)
            named = self._site.families.row_key(address) or self._site.form_rows.get(node)
            if named and not (place.row and named[0].rows.get(named[1]) is place.row):
                found[named[0]].add(named[1])
        return {table: keys.pop() for table, keys in found.items() if len(keys) == 1}

    def _is_like(self, first: Node, second: Node) -> bool:
        if first.tag != second.tag or not first.tag:
            return False
        if first in self._results:
            return bool(second.find("a"))
        if first.tag not in (*_ROWS, "dd"):
            ours, theirs = (set(node.get("class").split()) for node in (first, second))
            if (ours or theirs) and ours.isdisjoint(theirs):
                return False
        for node in (first, second):
            if node not in self._shapes:
                self._shapes[node] = shape(node, 2)
        return overlap(self._shapes[first], self._shapes[second]) >= 0.4

    def _repeats(self, model: Item, nodes: list[Node], start: int) -> list[Item]:
        size, items = len(model), list[Item]()
        while len(item := nodes[start : start + size]) == size and all(
            map(self._is_like, model, item)
        ):
            items.append(item)
            start += size
        return items

    def _candidates(self, nodes: list[Node]) -> Iterator[list[Item]]:
        start = 0
        while start < len(nodes):
            found: list[Item] = []
            if nodes[start].tag in _STARTS:
                tries = (self._repeats(nodes[start : start + n], nodes, start) for n in (1, 2, 3))
                found = max(tries, key=_coverage)
            if len(found) < 2 and nodes[start].tag in _ROWS:
                is_pair = nodes[start].tag == "dt" and start + 1 < len(nodes)
                found = [nodes[start : start + 1 + is_pair]]
            if found and (len(found) > 1 or found[0][0].tag in _ROWS):
                yield found
                start += len(found) * len(found[0]) - 1
            start += 1

    def split(
        self, sequences: dict[Place, list[Node]], scope: Scope, headed: bool
    ) -> dict[Place, list[Unit]]:
        """Each place's children, with a Run in place of each stretch of rows."""
        models: list[Item] = []
        seen: list[Items] = []
        for place, nodes in sequences.items():
            for items in self._candidates(nodes):
                fits = (
                    n
                    for n, m in enumerate(models)
                    if self._repeats(m, items[0], 0) and len(m) == len(items[0])
                )
                if (number := next(fits, len(models))) == len(models):
                    models.append(items[0])
                    seen.append(defaultdict(list))
                seen[number][place] += items
        worthy = [
            m for m, items in zip(models, seen, strict=True) if self._is_loop(items, scope, headed)
        ]
        for model, found in zip(models, seen, strict=True):
            if model[0].tag == "li" and model in worthy and are_results(found, scope):
                self._results.add(model[0])
        worthy.sort(key=lambda model: (model[0] not in self._results, -len(model)))
        return {place: self._with_runs(nodes, worthy, place) for place, nodes in sequences.items()}

    def _with_runs(self, nodes: list[Node], models: list[Item], place: Place) -> list[Unit]:
        units: list[Unit] = []
        start = 0
        while models and start < len(nodes):
            runs = (
                Run(sort, self._repeats(model, nodes, start)) for sort, model in enumerate(models)
            )
            run = next((run for run in runs if run.items), None)
            if run and len(run.items) > 2 and models[run.sort][0] not in self._results:
                keyed = [bool(self.keys(item, place)) for item in run.items]
                if all(keyed[1:-1]) and not keyed[0]:
                    run = None
                elif all(keyed[:-1]) and not keyed[-1]:
                    units += [Run(run.sort, run.items[:-1]), *run.items[-1]]
                    start += sum(map(len, run.items))
                    continue
            units.append(run or nodes[start])
            start += sum(map(len, run.items)) if run else 1
        return units if models else list(nodes)

    def _is_loop(self, seen: Items, scope: Scope, headed: bool) -> bool:
        longest = max(seen.values(), key=len)
        first, on_row_page = longest[0][0], bool(scope.table)
        is_search = are_results(seen, scope)
        table = self._shared_table(seen)
        if table and (len(longest) > 1 or is_search):
            return not self._only_needed or table.is_written or is_search
        if any(node.get("role") == "alert" for node in first.walk()):  # a message, and no row
            return False
        is_plain = first.tag not in _ROWS and not first.get("class")
        if is_plain or _are_fields(longest) or _are_labelled(seen) or scope.outer:
            return False
        if (len(longest) > 1 or not on_row_page) and self._births(seen):
            return True
        varies = len({len(items) for items in seen.values()}) > 1
        if is_search and (len(longest) > 1 or first.find("a")):
            return True
        if self._only_needed or len(longest) < 2:
            return False
        is_data = headed and first.tag == "tr" and len(longest) >= FEWEST_CONSTANT
        is_data = is_data and any(map(str.isalpha, text_of(longest[-1])))
        return (varies and len(longest) > 2 and not _is_menu(seen)) or (is_data and not on_row_page)

    def _shared_table(self, seen: Items, least: float = 1.0) -> Table | None:
        """One of which nearly every item names a row, and each a row of its own."""
        counts: Counter[Table] = Counter()
        for place, items in seen.items():
            named = Counter(pair for item in items for pair in self.keys(item, place).items())
            counts.update(table for (table, _), n in named.items() if n == 1 or least < 1)
        total = sum(map(len, seen.values()))
        wanted = (
            total * least
            if total < 4 or least < 1
            else total - 2 * len(seen) * (total > 4 * len(seen))
        )
        return next((table for table, n in counts.most_common() if n >= wanted), None)

    def _births(self, seen: Items) -> dict[object, Post]:
        """The post that brought each item that was not there before it and shows what it sent."""
        born: dict[object, Post] = {}
        known: set[object] = set()
        last_look: dict[object, int] = {}
        for place, items in sorted(seen.items(), key=lambda pair: pair[0].visit.id):
            since, step = last_look.get(place.row, 0), place.visit.step
            posts = [p for p in self._posts if since < p.id <= step and p not in born.values()]
            for identity, item in reversed(
                list(zip(_identities(items, place), items, strict=True))
            ):
                fitting = (post for post in posts if self._shows(post, item, place))
                if identity not in known and (post := next(fitting, None)):
                    born[identity] = post
                    posts.remove(post)
                known.add(identity)
            last_look[place.row] = step
        return born

    def _shows(self, post: Post, item: Item, place: Place) -> bool:
        action, values = self._posts[post]
        if holds(text_of(item), values):
            return True
        is_about_it = action.table and self.keys(item, place).get(action.table) == action.keys[post]
        return bool(is_about_it and action.effect in ("replay", "update"))

    def bind(
        self, seen: Items, scope: Scope, hint: str, is_search: bool
    ) -> tuple[Table, dict[Place, list[tuple[Row, Item]]]]:
        """The table that a loop goes over, and the row of each item. A search may lose items."""
        table = self._shared_table(seen, 0.4 if is_search else 1.0)
        if table:
            keyed = {
                place: {key: item for item in items if (key := self.keys(item, place).get(table))}
                for place, items in seen.items()
            }
            is_whole = all(len(keyed[place]) == len(items) for place, items in seen.items())
            if is_search or (is_whole and not self._gathers(table, keyed)):
                return table, {
                    p: [(table.row(k), i) for k, i in rows.items()] for p, rows in keyed.items()
                }
        table = Table.named(self._site.names, hint)
        born = {} if scope.outer or is_search else self._births(seen)
        rows: dict[Place, list[tuple[Row, Item]]] = defaultdict(list)
        for place, items in seen.items():
            exact = _numbered([self._spelling(item) for item in items])
            for identity, spelling, item in zip(
                _identities(items, place), exact, items, strict=True
            ):
                row = table.row(identity if identity in born else spelling)
                if identity in born:
                    row.born, table.grows = born[identity].id, True
                rows[place].append((row, item))
        return table, rows

    @staticmethod
    def _spelling(item: Item) -> object:
        nodes = (node for top in item for node in top.walk())
        return tuple(
            (n.tag, n.text, *(v for k, v in n.attributes.items() if k != "class")) for n in nodes
        )

    def _gathers(self, table: Table, keyed: dict[Place, dict[str, Item]]) -> bool:
        """Whether rows join the list by being acted on, as those of a basket do."""
        for post, (action, _) in self._posts.items():
            key = action.keys[post]
            if action.table is table and action.effect in ("replay", "update"):
                after = {
                    p.visit.address
                    for p, rows in keyed.items()
                    if key in rows and p.visit.step >= post.id
                }
                before = [
                    rows
                    for p, rows in keyed.items()
                    if p.visit.step < post.id and p.visit.address in after
                ]
                is_short = all(len(rows) <= len(self._posts) for rows in keyed.values())
                if (
                    after
                    and not any(key in rows for rows in before)
                    and is_short
                    and not table.row(key).born
                ):
                    return bool(before) or action.effect == "replay"
        return False


def are_results(seen: Items, scope: Scope) -> bool:
    """Whether these hold the words of a search, or change with nothing but those words."""
    searched = {p: words.lower().split() for p in seen if (words := scope.kind.words(p.visit))}
    if scope.outer or not searched:
        return False
    hits = [
        words[0][:5] in text_of(item).lower()
        for p, words in searched.items()
        for item in seen[p]
        if words
    ]
    lists: dict[object, set[object]] = defaultdict(set)
    for place, items in seen.items():
        lists[place.visit.account, place.visit.step].add(tuple(map(_wording, items)))
    asked = [place for place in scope.places if scope.kind.words(place.visit)]
    answers = {tuple(map(_wording, seen.get(place, ()))) for place in asked}
    is_fixed = len(answers) == 1 and len({scope.kind.words(place.visit) for place in asked}) > 1
    varies = not is_fixed and any(len(found) > 1 for found in lists.values())
    return sum(hits) * 2 > len(hits) or varies


def _wording(item: Item) -> str:
    """What stays the same of it while its times and counts move on."""
    return _NOT_LETTERS.sub("", text_of(item))


def _is_menu(seen: Items) -> bool:
    """Whether every page has nearly the same items, but for the counts in them."""
    longest = max(seen.values(), key=len)
    said = _wording if len(set(map(_wording, longest))) == len(longest) else text_of
    return len({said(item) for items in seen.values() for item in items}) <= len(longest) + 2


def _coverage(items: list[Item]) -> int:
    """Each `li` is an item of its own, however its neighbours alternate."""
    is_split = not items or (len(items[0]) > 1 and items[0][0].tag == "li")
    return 0 if is_split else (len(items) - 1) * len(items[0])


def _numbered(things: list[object]) -> list[object]:
    counts: dict[object, Iterator[int]] = defaultdict(count)
    return [(thing, next(counts[thing])) for thing in things]


def _identities(items: list[Item], place: Place) -> list[object]:
    return _numbered([(place.row, _wording(item)) for item in items])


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
        if len(set(labels)) < len(labels):
            return False
        for label, item in zip(labels, items, strict=True):
            contents[label].add(text_of(item))
    return sum(len(texts) > 1 for texts in contents.values()) * 2 > len(contents)
