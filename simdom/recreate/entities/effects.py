"""Which posts made, changed or removed a row, judged by the pages before and after them."""

import re
from collections import defaultdict

from simdom.recreate.entities.actions import Action, Effect, Group, pressed
from simdom.recreate.entities.families import Families
from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Post, Visit
from simdom.recreate.widgets.marks import GOES, is_added

SHORTEST_TELLING = 3
LOOK_AHEAD = 60  # pages in which what a post did may show
_REMOVES = re.compile(r"delete|remove|destroy|trash|discard", re.IGNORECASE)
_EDITS = re.compile(r"edit|create", re.IGNORECASE)
_COMPLAINS = re.compile(r"error|invalid|danger|warning", re.IGNORECASE)

RowKey = tuple[Table, str]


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
    return any(re.search(rf"(?<!\w){re.escape(value[:60])}", text) for value in values)


def _complaints(page: Page) -> int:
    return sum(bool(_COMPLAINS.search(node.get("class"))) for node in page.body.walk())


class Effects:
    """Splits each group's posts into actions. `absent` holds visits to rows that were yet to be."""

    def __init__(self, timeline: Timeline, families: Families, groups: list[Group]) -> None:
        self._timeline, self._families = timeline, families
        self._first: dict[RowKey, Visit] = {}
        self._last: dict[RowKey, Visit] = {}
        self._new_in: dict[Visit, list[RowKey]] = defaultdict(list)
        self._missing: dict[RowKey, Visit] = {}
        self.absent: set[Visit] = set()
        for visit in timeline.visits:
            if visit.page:
                self._note_mentions(visit, visit.page)
        names = Names()
        of_post = {post: group for group in groups for post in group.posts}
        self._made: set[RowKey] = set()
        for post in timeline.posts:
            if (group := of_post.get(post)) and post.role == "change":
                self._file(post, group, names)
        for visit in timeline.visits:
            named = families.row_key(visit.address)
            if named in self._made and named and visit.step < named[0].rows[named[1]].born:
                self.absent.add(visit)

    def _note_mentions(self, visit: Visit, page: Page) -> None:
        own = self._families.row_key(visit.address)
        if own and visit.exchange.status == 404:
            self._missing.setdefault(own, visit)
        stale = self._only_added(page)
        for named in filter(
            None, map(self._families.row_key, [visit.address, *self._timeline.targets(page)])
        ):
            if named not in stale:
                self._last[named] = visit
            if named not in self._first:
                self._first[named] = visit
                self._new_in[visit].append(named)

    def _only_added(self, page: Page) -> set[RowKey]:
        """The rows named only in what scripts add, which may have been seen at another time."""
        added = [node for node in page.body.walk() if is_added(node) and not node.get(GOES)]
        inside = {node for root in added for node in root.walk()}
        rest = Node(
            "body", None, [n.holding([]) for n in page.body.find("a", "form") if n not in inside]
        )
        named = {key for root in added for key in self._named_in(root, page.host)}
        return named and named - set(self._named_in(rest, page.host))

    def _file(self, post: Post, group: Group, names: Names) -> None:
        effect, named = self._judge(post, group)
        table, key = named or (None, "")
        button = pressed(post)
        for action in group.actions:
            if (action.button, action.effect, action.table) == (button, effect, table):
                break
        else:
            verb = {"insert": "add", "update": "edit", "delete": "delete"}.get(effect)
            name = f"{verb} {table.variable}" if verb and table else f"{group.name} {effect}"
            action = Action(names.new(name.removesuffix(" replay")), group, button, effect, table)
            group.actions.append(action)
        action.keys[post] = key
        if table and effect in ("insert", "update", "delete"):
            row, table.is_written = table.row(key), True
            if effect == "insert":
                row.born, table.grows = post.id, True
                self._made.add((table, key))
            elif effect == "delete":
                row.died, table.shrinks = post.id, True
            else:
                row.writes.append(post.id)

    def _later(self, post: Post) -> list[Visit]:
        assert post.source
        after = self._timeline.visits[post.source.id :]
        return [visit for visit in after[: LOOK_AHEAD * 2] if visit.page and visit.step >= post.id]

    def _judge(self, post: Post, group: Group) -> tuple[Effect, RowKey | None]:
        assert post.form and post.source
        key = group.key_of(post)
        subject = (group.table, key) if group.table and key else None
        values, later = telling_values(post), self._later(post)
        if self._is_refused(post, group, values):
            return "refused", subject
        shown = [visit for visit in later if visit.page and holds(visit.page.text, values)]
        if subject and shown and not subject[0].rows.get(key) and self._was_absent(post, subject):
            return "insert", subject
        on_its_page = any(self._families.row_key(visit.address) == subject for visit in shown)
        was_filled = any(post.changes(f.name) and any(post.opened[f.name]) for f in post.form.typed)
        if subject and was_filled and on_its_page and self._lands_on(post) == subject:
            return "update", subject
        if post.form.typed and (made := self._made_row(post, values, later, subject)):
            return "insert", made
        if not subject:
            return "replay", None
        said = f"{post.request.address.local} {pressed(post)} {post.fields}"
        is_gone = subject not in self._last or self._last[subject].step < post.id
        if not post.form.typed and is_gone and _REMOVES.search(said):
            return "delete", subject
        is_filled = any(f.values != [""] for f in post.form.typed) or any(
            "selected" in option.attributes
            for each in post.form.of_kind("select")
            for option in each.controls[0].children
        )
        is_here = self._families.row_key(post.source.address) == subject
        is_update = on_its_page or (is_here and is_filled and (shown or len(post.form.typed) > 1))
        is_update = is_update or (not values and self._alters(post, subject))
        return ("update" if is_update else "replay"), subject

    def _lands_on(self, post: Post) -> RowKey | None:
        return self._families.row_key(linked(post.lands, ""))

    def _named_in(self, node: Node, host: str) -> list[RowKey]:
        targets = (linked(n.get("href") or n.get("action"), host) for n in node.find("a", "form"))
        return list(filter(None, dict.fromkeys(map(self._families.row_key, targets))))

    def _alters(self, post: Post, subject: RowKey) -> bool:
        """Whether it came back to a page on which its row now looks different, as a toggle does."""
        before, after = post.source, post.visit
        if not before or not after or before.address[:2] != after.address[:2]:
            return False

        def looks(page: Page | None) -> list[tuple[str, str]]:
            assert page
            items = page.body.find("li", "tr", "article")
            own = [item for item in items if subject in self._named_in(item, page.host)]
            is_its_page = self._families.row_key(before.address) == subject
            nodes = (
                page.body.walk() if is_its_page else (n for item in own[:1] for n in item.walk())
            )
            return [(re.sub(r"\d", "", node.text), node.get("class")) for node in nodes]

        return bool(looks(after.page)) and looks(before.page) != looks(after.page)

    def _was_absent(self, post: Post, subject: RowKey) -> bool:
        """Whether its page was not found, or its editor opened empty, as a new wiki page's does."""
        assert post.form and post.source
        if subject in self._missing and self._missing[subject].step < post.id:
            return True
        areas = post.form.of_kind("textarea")
        is_editor = _EDITS.search(post.source.address.local.replace(subject[1], ""))
        return (
            bool(is_editor and areas and all(f.values == [""] for f in areas))
            and not subject[1].isdigit()
        )

    def _is_refused(self, post: Post, group: Group, values: list[str]) -> bool:
        """Whether the form came back, as it does with a mistake or a preview."""
        assert post.source and post.source.page
        if post.request.exchange.status >= 400:
            return True
        if not post.request.exchange.document:  # a script's form stays, and its status tells
            return False
        page = post.visit and post.visit.page
        again = [form for form in self._timeline.forms[page] if form in group.forms] if page else []
        if not page or not again:
            return False
        if _complaints(page) > _complaints(post.source.page):
            return True
        if post.request.to:
            return False
        is_sent_again = any(
            other.id > post.id and set(values) & {other.value(name) for name in other.fields}
            for other in group.posts
            if pressed(other) != pressed(post)
        )
        return is_sent_again or "preview" in str(pressed(post)).lower()

    def _made_row(
        self, post: Post, values: list[str], later: list[Visit], subject: RowKey | None
    ) -> RowKey | None:
        """A row that nothing named before the post, and that shows what the post sent."""
        there = self._lands_on(post)
        is_fresh = not there or there not in self._first or self._first[there].step >= post.id
        if there and there != subject and there not in self._made and is_fresh:
            if not (post.visit and post.visit.page) or holds(post.visit.page.text, values):
                return there
        for visit in later:
            assert visit.page
            fresh = {n for n in self._new_in[visit] if n != subject and n not in self._made}
            # The subject's own key in another address, as in a link to watch it, is no new row.
            fresh -= {named for named in fresh if subject and named[1] == subject[1]}
            if fresh and holds(visit.page.text, values):
                if found := self._beside(visit.page.body, visit.page.host, fresh, values):
                    return found
        return None

    def _beside(
        self, node: Node, host: str, fresh: set[RowKey], values: list[str]
    ) -> RowKey | None:
        """The row that a link names, in the smallest link or row that holds one of the values."""
        if not holds(node.words(), values):
            return None
        for child in node.children:
            if child.tag and (found := self._beside(child, host, fresh, values)):
                return found
        if node.tag not in ("a", "li", "tr", "dt", "article", "div", "p"):
            return None
        rows = self._named_in(node, host)
        is_one_row = rows and sum(table is rows[0][0] for table, _ in rows) == 1
        return rows[0] if is_one_row and rows[0] in fresh and node.tag != "body" else None
