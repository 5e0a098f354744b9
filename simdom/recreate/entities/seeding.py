"""The first columns of a table: those that its forms write, with the values that they sent."""

import re
from collections.abc import Iterator

from simdom.recreate.entities.actions import Action, Group
from simdom.recreate.entities.refusals import find_faults
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Column, Row, Table
from simdom.recreate.evidence.forms import Field
from simdom.recreate.evidence.names import slug

_UNSTORED = ("password", "file")
_OF_OTHER_ROW = re.compile(r"\d.*\d|-\d+-|\[\d+\]\[|__prefix__")


def stored_fields(group: Group) -> list[Field]:
    fields = (f for f in group.fields.values() if f.is_shown and f.kind not in _UNSTORED)
    own = (each for each in fields if each.name not in (group.ticks, *group.commands))
    return [each for each in own if not _OF_OTHER_ROW.search(each.name)]


def as_stored(column: Column, values: list[str]) -> str:
    """A choice is kept as its label, which is what pages show."""
    if options := column.options:
        return ", ".join(options[value] for value in values if value in options)
    return values[0] if values else ""


def seed_columns(site: Site) -> None:
    """Inserts go first, so that their fields give the columns their names."""
    actions = [a for g in site.groups for a in g.actions if a.effect in ("insert", "update")]
    actions.sort(key=lambda action: action.effect)
    for action in actions:
        _add_columns(site, action)
    for action in actions:
        _fill(site, action)
    for group in site.groups:
        find_faults(group)


def _add_columns(site: Site, action: Action) -> None:
    table, group = action.table, action.group
    assert table
    opened = list(_opened(site, action))
    for each in stored_fields(group):
        is_sticky = _is_sticky(action, each, opened)
        column = group.columns.get(each.name)
        column = column if column in table.columns else _twin(action, each, is_sticky)
        if not column:
            column = table.add_column(_column_name(each, table))
            column.writers, column.label = set(), each.label
        if column is not group.columns.get(each.name):
            copies = (form.fields.get(each.name) for form in group.forms)
            sorts = {tuple(copy.options): copy for copy in copies if copy and copy.options}
            column.fields += [each, *sorts.values()]
        group.columns[each.name] = action.columns[each.name] = column
        assert column.writers is not None
        column.writers.update(p.id for p in action.posts if p.form and each.name in p.form.fields)
        column.is_sticky |= is_sticky


def _is_sticky(
    action: Action, each: Field, opened: list[tuple[Row, int, dict[str, Field]]]
) -> bool:
    """Whether an edit's form opens with what its row holds in this field."""
    seen = [(row, step, own[each.name].values) for row, step, own in opened if each.name in own]
    shown = {tuple(values) for _, _, values in seen}
    if len(shown) != 1:
        return bool(shown)
    assert action.table
    edits = (
        (p, key) for p, key in action.keys.items() if each.name in p.opened and p.changes(each.name)
    )
    if any(row.key == key and step >= post.id for post, key in edits for row, step, _ in seen):
        return False
    is_known = any(other.name == each.name for c in action.table.columns for other in c.fields)
    is_lone = len({row for row, _, _ in seen}) == 1 and any(shown.pop())
    return is_known or (_is_set(each) if each.options else is_lone)


def _is_set(each: Field) -> bool:
    """Whether the page chose one of its options, and not the browser."""
    return any({"selected", "checked"} & {*n.attributes} for c in each.controls for n in c.walk())


def _column_name(each: Field, table: Table) -> str:
    name = slug(each.name.removesuffix("[]").rpartition("[")[2], "text")
    for start in ("field_", f"{table.variable}_"):
        name = name.removeprefix(start)
    return name.removesuffix("_ids").removesuffix("_id") if each.options else name


def _opened(site: Site, action: Action) -> Iterator[tuple[Row, int, dict[str, Field]]]:
    """Each time that an edit's form was opened on a row."""
    table = action.table
    assert table
    for visit in site.timeline.visits if action.effect == "update" else ():
        is_load = visit.page and visit.exchange.method == "GET"
        for form in site.timeline.forms[visit.page] if visit.page and is_load else ():
            key = action.group.forms.get(form)
            if (key or (key == "" and table.is_single)) and table.row(key).is_alive(visit.step):
                yield table.row(key), visit.step, form.fields


def _twin(action: Action, each: Field, is_sticky: bool) -> Column | None:
    """The column that another form writes, under this name or with this label."""
    assert action.table
    free = [c for c in action.table.columns if c not in action.group.columns.values()]
    named = [c for c in free if any(other.name == each.name for other in c.fields)]
    labelled = [column for column in free if column.label == each.label]
    both = [column for column in named if column in labelled]
    is_own = is_sticky or action.effect == "insert" or each.options
    return next(iter((both + named + labelled) * bool(is_own)), None)


def _fill(site: Site, action: Action) -> None:
    assert action.table
    for name, column in action.columns.items():
        for post, key in action.keys.items():
            if post.form and name in post.form.fields:
                value = as_stored(column, post.fields.get(name, [])).strip()
                column.note(action.table.row(key), post.id, value)
    for row, step, fields in _opened(site, action):
        for name, column in action.columns.items():
            if name in fields and column.is_sticky:  # the site may have tidied what was sent
                value = as_stored(column, fields[name].values).strip()
                column.cells[row, column.version(row, step)] = value
