"""Recorded posts, grouped by form and button, and what each group does to a table."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from simdom.recreate.entities.families import KEY, Families, RowKey
from simdom.recreate.entities.parameters import COMMAND, IDENTIFIER, is_viewing, pairs_of
from simdom.recreate.entities.tables import Column, Table
from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.forms import Field, Form
from simdom.recreate.evidence.likeness import overlap
from simdom.recreate.evidence.names import Names, slug
from simdom.recreate.evidence.nodes import Node, Source
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.secrets import SCRUBBED
from simdom.recreate.evidence.sessions import is_sign_in
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Post

MARK, ROW_FIELD, BUTTON_FIELD, UNRECORDED = "data-form", "_row", "_button", "unrecorded"

Effect = Literal["insert", "update", "delete", "append", "refused", "replay"]
Fault = Literal["blank", "taken", "number", "email", "date"]


@dataclass(eq=False)
class Group:
    """One form, wherever it appears. `table` has the rows that its copies are about.

    A link that writes stands as a form with no fields. `faults` say when a field is refused.
    `ticks` is the field with the keys of all the rows to act on, where the form is for several.
    """

    name: str
    first: Form
    forms: dict[Form, str] = field(default_factory=dict)  # each with its row's key
    table: Table | None = None
    posts: list[Post] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    ticks: str = ""
    faults: dict[str, set[Fault]] = field(default_factory=dict)
    columns: dict[str, Column] = field(default_factory=dict)  # where each field's value is kept

    @property
    def is_link(self) -> bool:
        return bool(self.posts[0].request.causes)

    @property
    def commands(self) -> list[str]:
        """The selects that say what to do with the ticked rows."""
        return [
            each.name
            for each in self.first.of_kind("select")
            if self.ticks and COMMAND.match(each.name)
        ]

    def key_of(self, post: Post) -> str:
        if self.ticks:
            return post.value(self.ticks)
        return self.forms.get(post.form, "") if post.form else ""

    @property
    def selector(self) -> str:
        return f"form[{MARK}={self.name}]"

    @property
    def fields(self) -> dict[str, Field]:
        return {name: each for form in self.forms for name, each in form.fields.items()}


@dataclass(eq=False)
class Action:
    """`button` is a field's name and value. `keys` has the row that each post wrote."""

    name: str
    group: Group
    button: tuple[str, str] | None
    effect: Effect
    table: Table | None = None
    keys: dict[Post, str] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)  # in its group's commands
    conditions: list[str] = field(default_factory=list)
    statements: list[str] = field(default_factory=list)  # none, where it is only replayed
    redirect: list[str] = field(default_factory=list)  # those that point `lands` at its row
    lists: list[Table] = field(default_factory=list)  # others that it adds an item to
    columns: dict[str, Column] = field(default_factory=dict)  # where each field's value goes
    reads: set[str] = field(default_factory=set)  # the fields that they need
    blamed: dict[Post, set[str]] = field(default_factory=dict)  # the fields of each refusal

    @property
    def posts(self) -> list[Post]:
        return list(self.keys)


def pressed(post: Post) -> tuple[str, str] | None:
    assert post.form and post.source
    for each in post.form.of_kind("submit"):
        if each.name in post.fields or f"{each.name}.x" in post.fields:
            return each.name, post.value(each.name)
    own = [b for b in post.form.buttons if b.get("name") == BUTTON_FIELD]
    host = post.source.address.host
    sent = [b for b in own if linked(b.get("formaction"), host) == post.request.address]
    return (BUTTON_FIELD, sent[0].get("value")) if sent else None


def command_of(address: Address, families: Families, timeline: Timeline) -> list[str]:
    """The parameters of a post's address that say what to do, and not to which row."""
    found = families.locate(address)
    others = {found[0].mask.parameter if found else "", *timeline.passengers}
    return sorted(
        f"{name}={value}"
        for name, value in pairs_of(address)
        if COMMAND.fullmatch(name) or not (IDENTIFIER.fullmatch(name) or is_viewing(name))
        if name not in others and value != SCRUBBED
    )


def group_forms(timeline: Timeline, families: Families) -> list[Group]:
    """Find each recorded form on every page, and mark it so that a transition can."""
    places = {visit.page: visit.address for visit in timeline.visits[::-1] if visit.page}
    names, groups = Names([UNRECORDED]), defaultdict[object, list[Group]](list)

    def identity(form: Form, address: Address) -> object:
        target = form.target or address
        found, said = families.locate(target), command_of(target, families, timeline)
        if form.typed or not form.target or form.target == address:
            said = [pair for pair in said if COMMAND.fullmatch(pair.partition("=")[0])]
        commands = [f.values for f in form.of_kind("hidden") if COMMAND.fullmatch(f.name)]
        return found[0] if found else target[:2], str(said), str(commands)

    def find(form: Form, address: Address) -> Group | None:
        near = groups.get(identity(form, address), [])
        fits = [(overlap(_field_names(form), _field_names(group.first)), group) for group in near]
        best = max(fits, key=lambda fit: fit[0], default=None)
        return best[1] if best and best[0] >= 0.6 else None

    for post in timeline.posts:
        _stand_in_for_link(post, timeline, families)
        if post.form and post.source:
            if not (group := find(post.form, post.source.address)):
                group = Group(names.new(_name_for(post, families), "form"), post.form)
                groups[identity(post.form, post.source.address)].append(group)
            group.posts.append(post)
            if post.request.causes and (named := families.row_key(post.request.address)):
                group.table, group.forms[post.form] = named
    for page, address in places.items():
        for form in timeline.forms[page]:
            _name_buttons(form)
            if not form.is_post:
                continue
            group = find(form, address)
            form.node.attributes[MARK] = group.name if group else UNRECORDED
            if group:
                table, key = _row_of(form, page, address, families) or (None, "")
                group.forms[form], group.table = key, group.table or table
    found = sorted((g for near in groups.values() for g in near), key=lambda g: g.posts[0].id)
    for group in found:
        _find_ticks(group, found, families)
        _equip(group)
    return found


def _field_names(form: Form) -> frozenset[str]:
    return frozenset(["", *(re.sub(r"\d+", "", name) for name in form.fields if name != ROW_FIELD)])


def _stand_in_for_link(post: Post, timeline: Timeline, families: Families) -> None:
    request = post.request
    if request.causes and post.role == "change" and families.locate(request.address):
        earlier = (visit for visit in timeline.visits[: request.id][::-1] if visit.page)
        if source := next(earlier, None):
            post.form, post.source = Form(Node("form"), request.address, True), source


def _name_for(post: Post, families: Families) -> str:
    if post.role != "change":
        return post.role.removeprefix("refused_")
    found = families.locate(post.request.address)
    parts = [p for p in (found[0].mask if found else post.request.address).parts if p.strip(KEY)]
    parts = parts or [found[0].table.variable if found else ""]
    return " ".join(parts[-2:]).removesuffix(".php")


def _name_buttons(form: Form) -> None:
    """Give a stable selector to those with none, and a name to those that send it elsewhere."""
    for button in form.buttons:
        label = re.sub(r"\d+", "", button.words() or button.get("value"))
        if button.get("formaction") and not button.get("name") and button.tag == "button":
            button.attributes |= {"name": BUTTON_FIELD, "value": slug(label, "button")}
            own = form.fields.setdefault(BUTTON_FIELD, Field(BUTTON_FIELD, "submit", label))
            own.add(button, label)
        if not (button.get("id") or button.get("name")):
            button.attributes.setdefault("data-testid", slug(label, "submit"))


def _row_of(form: Form, page: Page, address: Address, families: Families) -> RowKey | None:
    """A hidden field may name a row more exactly than the address, as a line of an order."""
    hidden = {f.name.lower(): f.values[0] for f in form.of_kind("hidden") if f.name != ROW_FIELD}
    items = page.body.find("tr", "li", "article") if hidden and not form.typed else []
    for item in (item for item in items[::-1] if form.node in item.walk()):
        rows = (families.named_by(link, page.host) for link in item.find("a"))
        if named := next((row for row in rows if row and row[1] in hidden.values()), None):
            return named
    if named := families.row_key(form.target or address):
        return named
    here = families.row_key(address)
    if here and (here[1] in hidden.values() or (form.target and form.target[:2] == address[:2])):
        return here
    for family in families:
        stem = family.table.variable
        for name in (stem, f"{stem}_id", f"{stem}id", family.mask.parameter):
            if hidden.get(name) in family.keys:
                return family.table, hidden[name]
    return None


def _find_ticks(group: Group, groups: list[Group], families: Families) -> None:
    """A box in each row has that row's key. A form that confirms them has the keys hidden."""
    for post in (post for post in group.posts if post.form and post.source and post.source.page):
        assert post.form and post.source and post.source.page
        page, asking = post.source.page, post.source.landing
        for other in (g for g in groups if g.ticks and asking and asking in g.posts):
            names = (f.name for f in post.form.of_kind("hidden"))
            same = (
                n for n in names if asking and post.fields.get(n) == asking.fields.get(other.ticks)
            )
            if name := max(same, key=lambda name: name == other.ticks, default=""):
                group.ticks, group.table = name, other.table
        boxes = {box: f.name for f in post.form.of_kind("checkbox") for box in f.controls}
        for item in page.body.find("tr", "li") if len(boxes) > 1 or not post.form.typed else ():
            for box in [node for node in item.walk() if node in boxes][:1]:
                rows = (families.named_by(link, page.host) for link in item.find("a"))
                row = next((row for row in rows if row and row[1] == box.get("value")), None)
                if row and post.value(boxes[box]):
                    group.ticks, group.table = boxes[box], row[0]


def _equip(group: Group) -> None:
    """A hidden field tells the transition which row a form is about, wherever it stands."""
    says_nothing = all(post.role == "sign_in" for post in group.posts)
    for form, key in group.forms.items():
        form.node.children = [
            child
            for child in form.node.children
            if child.tag != "template" and child.get("name") != ROW_FIELD
        ]
        if group.table and not group.ticks:
            attributes = {"type": "hidden", "name": ROW_FIELD, "value": key}
            form.node.children.append(Node("input", attributes))
        if says_nothing and is_sign_in(form):
            alert = Node("p", {"role": "alert"}, [Node("", text=Source("{{ message }}"))])
            form.node.children.append(Node("template", {"s-for": "message in flashes"}, [alert]))
