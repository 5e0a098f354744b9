"""The first columns of a table: those that its forms write, with the values that they sent."""

from collections.abc import Iterator

from simdom.recreate.entities.actions import Action
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Column, Row, Table
from simdom.recreate.evidence.forms import Field

_UNSTORED = ("password", "file")


def writing_actions(site: Site) -> list[Action]:
    """Inserts first, so that their fields give the columns their names."""
    actions = [a for g in site.groups for a in g.actions if a.effect in ("insert", "update")]
    return sorted(actions, key=lambda action: action.effect)


def stored_fields(action: Action) -> list[Field]:
    return [f for f in action.group.fields.values() if f.is_shown and f.kind not in _UNSTORED]


def as_stored(column: Column, values: list[str]) -> str:
    """A choice is kept as its label, which is what pages show."""
    if options := column.options:
        return ", ".join(options[value] for value in values if value in options)
    return values[0] if values else ""


def column_of(table: Table, name: str) -> Column | None:
    return next((c for c in table.columns if any(each.name == name for each in c.fields)), None)


def seed_columns(site: Site) -> None:
    for action in writing_actions(site):
        table = action.table
        assert table
        opened = list(_opened(site, action)) if action.effect == "update" else []
        for each in stored_fields(action):
            shown = [own[each.name].values for _, _, own in opened if each.name in own]
            column = column_of(table, each.name) or _twin(action, each)
            if not column:
                column = table.add_column(each.name.removeprefix("field_").rpartition("[")[2])
                column.writers = set()
            copies = (form.fields.get(each.name) for form in action.group.forms)
            column.fields += [copy for copy in copies if copy and (copy.options or copy is each)]
            assert column.writers is not None
            column.writers.update(
                p.id for p in action.posts if p.form and each.name in p.form.fields
            )
            column.is_sticky |= any(as_stored(column, values) for values in shown)
    for action in writing_actions(site):
        _fill(site, action)


def _opened(site: Site, action: Action) -> Iterator[tuple[Row, int, dict[str, Field]]]:
    """Each time that the form was opened on a row."""
    assert action.table
    for visit in site.timeline.visits:
        is_load = visit.page and visit.exchange.method == "GET"
        for form in site.timeline.forms[visit.page] if visit.page and is_load else ():
            key = action.group.forms.get(form)
            if key and action.table.row(key).is_alive(visit.step):
                yield action.table.row(key), visit.step, form.fields


def _twin(action: Action, each: Field) -> Column | None:
    """The column that another form writes under another name."""
    assert action.table
    names = action.group.fields.keys()
    others = [c for c in action.table.columns if all(f.name not in names for f in c.fields)]
    return next((c for c in others if c.fields[0].label == each.label), None)


def _fill(site: Site, action: Action) -> None:
    table = action.table
    assert table
    columns = {each.name: column_of(table, each.name) for each in stored_fields(action)}
    for name, column in columns.items():
        assert column
        for post, key in action.keys.items():
            if post.form and name in post.form.fields:
                row = table.row(key)
                column.cells[row, column.version(row, post.id)] = as_stored(
                    column, post.fields.get(name, [])
                ).strip()
    for row, step, fields in _opened(site, action) if action.effect == "update" else ():
        for name, column in columns.items():
            if column and name in fields:
                column.cells.setdefault(
                    (row, column.version(row, step)), as_stored(column, fields[name].values)
                )
