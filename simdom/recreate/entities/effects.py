"""Which posts made, changed or removed a row, judged by the pages before and after them."""

import re

from simdom.recreate.entities.actions import Action, Effect, Group, pressed
from simdom.recreate.entities.families import Families, RowKey
from simdom.recreate.entities.mentions import Mentions, holds, telling_values
from simdom.recreate.entities.refusals import is_refused
from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Post, Visit

_REMOVES = re.compile(r"delete|remove|destroy|trash|discard|retire|\bdrop", re.IGNORECASE)
_EDITS = re.compile(r"edit|create", re.IGNORECASE)
_VERBS = {"insert": "add", "update": "edit", "delete": "delete"}


class Effects:
    """Splits each group's posts into actions. `absent` holds visits to rows that were not there.

    `singles` are the tables of forms that hold settings.
    """

    def __init__(
        self, timeline: Timeline, families: Families, groups: list[Group], tables: Names
    ) -> None:
        self._timeline, self._families, self._tables = timeline, families, tables
        self.mentions, self._names = Mentions(timeline, families), Names()
        self.singles: dict[Group, Table] = {}
        of_post = {post: group for group in groups for post in group.posts}
        posts = [post for post in timeline.posts if post in of_post and post.role == "change"]
        refused = {post for post in posts if is_refused(post, of_post[post], timeline)}
        self._made = self.mentions.made_rows([post for post in posts if post not in refused])
        makers = {of_post[post] for post in self._made}
        refused |= {
            post for post in posts if of_post[post] in makers and self._is_idle(post, of_post[post])
        }
        for post in posts:
            group = of_post[post]
            key = group.key_of(post)
            subject = (group.table, key) if group.table and key else None
            if post in refused:
                self._file(post, group, "refused", subject)
            else:
                effect, named = self._judge(post, group, subject)
                self._file(post, group, effect, named)
                self._note(post, effect, named, subject)
                ticked = post.fields.get(group.ticks, [])[1:]
                for other in [(group.table, key) for key in ticked] if group.table else ():
                    self._note(post, effect, other, other)
        self.absent = {visit for visit in timeline.visits if self._is_absent(visit)}

    def _is_idle(self, post: Post, group: Group) -> bool:
        """Whether a form that adds rows was sent empty, and added none."""
        assert post.form
        typed = [each for each in post.form.typed if each.kind != "file"]
        is_empty = bool(typed) and not any(post.value(each.name).strip() for each in typed[:1])
        return is_empty and not (group.table or post in self._made or telling_values(post))

    def _asks_first(self, post: Post) -> bool:
        """Whether it was answered with a page whose own form did the deed."""
        later = self._timeline.posts[post.id : post.id + 1]
        return post.visit is post.request and any(each.source is post.visit for each in later)

    def _is_absent(self, visit: Visit) -> bool:
        table, key = self._families.row_key(visit.address) or (None, "")
        row = table.rows.get(key) if table and visit.exchange.method == "GET" else None
        is_missing = bool(table and visit.exchange.status == 404)
        return is_missing or bool(row and not row.is_alive(visit.step) and not visit.causes)

    def _file(self, post: Post, group: Group, effect: Effect, named: RowKey | None) -> None:
        (table, key), button = named or (None, ""), pressed(post)
        choices = {name: post.value(name) for name in group.commands}
        for action in group.actions:
            if (action.button, action.effect, action.table, action.choices) == (
                button,
                effect,
                table,
                choices,
            ):
                break
        else:
            verb = _VERBS.get(effect)
            name = f"{verb} {table.variable}" if verb and table else f"{group.name} {effect}"
            name = self._names.new(name.removesuffix(" replay"))
            group.actions.append(action := Action(name, group, button, effect, table))
        action.keys[post], action.choices = key, choices

    def _note(
        self, post: Post, effect: Effect, named: RowKey | None, subject: RowKey | None
    ) -> None:
        """Adding something under a row may change that row too, if only its count."""
        made = [*self._made.get(post, ()), *[named] * (effect == "insert")]
        for table, key in filter(None, made):
            table.row(key).born, table.grows, table.is_written = post.id, True, True
        if changed := named if effect == "update" else subject if subject not in made else None:
            table, row = changed[0], changed[0].row(changed[1])
            table.is_written = True
            if effect == "delete":
                row.died, table.shrinks = post.id, True
            else:
                row.writes.append(post.id)

    def _judge(
        self, post: Post, group: Group, subject: RowKey | None
    ) -> tuple[Effect, RowKey | None]:
        made, values = self._made.get(post, []), telling_values(post)
        if not subject:  # a row may also have a second key, as a permanent link does
            made = sorted(made, key=lambda row: row[0] is not group.table)
        if subject and values and self._was_absent(post, subject):
            return "insert", subject
        if subject and self._removes(post, subject) and not self._asks_first(post):
            return "delete", subject
        if made and not (subject and self._edits(post, group, subject, made[0])):
            return "insert", made[0]
        if subject:
            return "update", subject
        if self._holds_settings(post, group):
            if group not in self.singles:
                self.singles[group] = Table.named(self._tables, f"{group.name} setting")
                self.singles[group].is_single = True
            return "update", (self.singles[group], "")
        return "replay", None

    def _removes(self, post: Post, subject: RowKey) -> bool:
        assert post.form
        buttons = post.form.buttons if len(post.form.buttons) == 1 else []
        hidden = [(f.name, post.value(f.name)) for f in post.form.of_kind("hidden")]
        said = [post.request.address.local, pressed(post), *(b.words() for b in buttons)]
        said += [post.value(each.name) for each in post.form.of_kind("select")] * (
            not post.form.typed
        )
        said += [pair for pair in hidden if "/" not in pair[1]] + [b.get("value") for b in buttons]
        return bool(_REMOVES.search(str(said))) and self.mentions.is_gone(subject, post)

    def _edits(self, post: Post, group: Group, subject: RowKey, made: RowKey) -> bool:
        """Whether the form opens with what its row holds, so that a new row is a by-product."""
        assert post.form
        filled = [f.name for f in post.form.typed if any(map(str.isalpha, post.opened[f.name][0]))]
        if made[0] is subject[0]:  # a new name gave it a new key, unless the old one is still there
            return bool(filled) and self.mentions.is_gone(subject, post)
        forms = {key: form for form, key in group.forms.items()}.values()
        is_own = any(
            len({f.fields[name].values[0] for f in forms if name in f.fields}) >= min(len(forms), 2)
            for name in filled
        )
        is_back = self.mentions.lands_on(post) == subject
        return (is_own and self.mentions.lands_on(post) != made) or (
            is_back and not post.form.typed
        )

    def _holds_settings(self, post: Post, group: Group) -> bool:
        """Whether the form, opened again, holds what was sent."""
        values = telling_values(post)
        later = (v.page for v in self._timeline.visits if v.page and v.step >= post.id)
        forms = (f for page in later for f in self._timeline.forms[page] if f in group.forms)
        is_own = any(holds(each.values[0], values) for form in forms for each in form.typed)
        return group in self.singles or is_own

    def _was_absent(self, post: Post, subject: RowKey) -> bool:
        """Whether its page was not found, or its editor opened empty, as a new wiki page's does."""
        assert post.form and post.source
        if subject[1] in subject[0].rows or subject[1].isdigit() or post in self._made:
            return subject in self._made.get(post, ())
        earlier = (v for v in self._timeline.visits[: post.source.id] if v.exchange.status == 404)
        if any(self._families.row_key(visit.address) == subject for visit in earlier):
            return True
        areas = post.form.of_kind("textarea")
        is_editor = _EDITS.search(post.source.address.local.replace(subject[1], ""))
        return bool(is_editor and areas and all(f.values == [""] for f in areas))
