"""Selects whose options are the rows of a table, and so change with it."""

from collections import defaultdict

from simdom.recreate.entities.families import Families, RowKey
from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.forms import Field, option_value
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.timeline import Timeline


def find_option_rows(timeline: Timeline, families: Families) -> dict[Node, RowKey]:
    """The row of each such option. Its value is the row's key, and its label a link's text."""
    names: dict[RowKey, set[str]] = defaultdict(set)
    for page in timeline.links:
        for link in page.body.find("a"):
            if (named := families.named_by(link, page.host)) and named[0].changes:
                names[named].add(link.words())
    tables = list(dict.fromkeys(table for table, _ in names))
    selects: dict[tuple[object, str], list[Field]] = defaultdict(list)
    for form in (form for forms in timeline.forms.values() for form in forms):
        for each in form.of_kind("select", "multiple"):
            selects[tuple(form.fields), each.name].append(each)
    rows: dict[Node, RowKey] = {}
    for copies in selects.values():
        offered = {pair for each in copies for pair in each.options.items() if pair[0]}
        if table := next((t for t in tables if _are_rows(offered, t, names)), None):
            options = (option for each in copies for option in each.controls[0].find("option"))
            own = ((option, (table, option_value(option))) for option in options)
            rows |= {option: row for option, row in own if row in names}
    return rows


def _are_rows(offered: set[tuple[str, str]], table: Table, names: dict[RowKey, set[str]]) -> bool:
    right = sum(label.strip() in names.get((table, value), ()) for value, label in offered)
    return right > 0 and right * 3 >= len(offered) * 2
