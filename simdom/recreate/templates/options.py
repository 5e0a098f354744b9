"""Which option is chosen, in a select whose options are the rows of a table."""

from simdom.recreate.entities.parameters import asked
from simdom.recreate.entities.site import Site
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.slots import Scope, Slot


def explain_options(site: Site, scope: Scope) -> None:
    """Also notes, on each column that such a select writes, the table that it refers to."""
    table, name, page = scope.table, scope.select, scope.chain[-1]
    label = next((s for s in scope.slots if s.role == "text" and len(s.pattern or ()) == 1), None)
    shown = label.columns[0] if label and label.columns else None
    assert table
    controls = {control for place in scope.places for control in place.nodes}
    for column in (c for each in site.tables for c in each.columns if c.options):
        offered = (option for f in column.fields for option in f.controls[0].children)
        if shown in table.columns and shown and not controls.isdisjoint(offered):
            column.refers = table, shown
    for slot in (slot for slot in scope.slots if slot.attribute == "selected"):
        code = _chosen(site, scope, slot, label)
        refusals = [
            post.id
            for post, action in site.actions.items()
            if action.effect == "refused" and post.visit in page.kind.shown and name in post.opened
            if post.visit is post.request
        ]
        typed = f'{scope.variable}.key in typed({literal(name)}).split(",")'
        slot.say(f"{typed} if landed in {refusals} else {code}" if refusals else code)


def _chosen(site: Site, scope: Scope, slot: Slot, label: Slot | None) -> str:
    """By the row that the form edits, by the address, by the page's own row, or always the same."""
    own, name = scope.variable, scope.select
    for outer in (each for each in scope.readable[1:] if each.table and label and label.pattern):
        assert outer.table and label
        for column in (c for c in outer.table.columns if c.is_sticky):
            if any(each.name == name for each in column.fields):
                cell = f"{outer.variable}.{column.member}"
                return f'", " + {label.code} + ", " in ", " + {cell} + ", "'
    loads = (place for place, is_on in slot.values.items() if is_on and not place.visit.landing)
    chosen = [(place, place.row.key) for place in loads if place.row]
    if not chosen:
        return "False"
    for parameter in asked(chosen[0][0].address):
        given = [asked(place.address).get(parameter) for place, _ in chosen]
        if all(value in (None, key) for value, (_, key) in zip(given, chosen, strict=True)):
            usual = [key for value, (_, key) in zip(given, chosen, strict=True) if value is None]
            return (
                f"{own}.key == (parameter({literal(parameter)}) or {literal(''.join(usual[:1]))})"
            )
    if all(site.families.row_key(place.address) == (scope.table, key) for place, key in chosen):
        return f"{own}.key == key"
    first = chosen[0][0].visit
    return f"{own}.key in {[key for place, key in chosen if place.visit is first]}"
