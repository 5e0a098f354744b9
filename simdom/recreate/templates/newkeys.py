"""The key that a new row gets."""

from simdom.recreate.entities.actions import Action
from simdom.recreate.entities.formats import AS_IT_IS, SLUG
from simdom.recreate.entities.keys import NUMBERED
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Row, Table
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.codes import SUBJECT, field_code, literal
from simdom.recreate.templates.slots import Term, expression


def new_key(site: Site, action: Action, table: Table, rows: dict[Post, Row]) -> tuple[str, bool]:
    """An expression, and whether it is made of what was typed, and so may be taken already."""
    post, row = next(iter(rows.items()))
    above, slash, own = row.key.rpartition("/")
    start = literal(above + slash)
    subject = action.group.key_of(post)
    if above and subject and (above + slash).startswith(subject + "/"):
        start = f"{SUBJECT} + {literal((above + slash).removeprefix(subject))}"
    lasts = {each: row.key.rpartition("/")[2] for each, row in rows.items()}
    for field in post.form.typed if post.form else ():
        is_name = field.kind != "number" and not own.isdigit()
        for form in (AS_IT_IS, SLUG) if is_name else ():
            if all(
                form.show(each.value(field.name).strip()) == last for each, last in lasts.items()
            ):
                action.reads.add(field.name)
                form = SLUG if _are_slugs(table, post.value(field.name)) else form
                return f"{start} + " * bool(above) + form.code.format(
                    f"{field_code(field.name)}.strip()"
                ), True
    if not (found := NUMBERED.fullmatch(own)):
        return f'f"{{max([0] + [r.id for r in {table.name}]) + 1:032d}}"', False
    start = f"{start} + {literal(found[1])}" if above else literal(found[1])
    least = (
        1
        if above
        else min(
            int(m[2]) for r in table.rows.values() if r.born and (m := NUMBERED.fullmatch(r.key))
        )
    )
    number = f"next_number([r.key for r in {table.name}], {start}, {len(found[3])}, {least})"
    pieces = (Term(start, str) if start != '""' else "", Term(number, str, is_count=True), found[3])
    return expression(tuple(filter(None, pieces))), False


def _are_slugs(table: Table, typed: str) -> bool:
    """One lower-case word does not show whether keys are slugs, but other rows' keys do."""
    lasts = (row.key.rpartition("/")[2] for row in table.rows.values())
    return SLUG.show(typed) == typed.strip() and all(SLUG.show(last) == last for last in lasts)
