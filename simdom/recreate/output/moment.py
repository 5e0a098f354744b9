"""The site's data as the recording left it, so that every page shows one moment."""

from typing import Any

from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import IS_NEW, OWNER, PAGES, Column, Row, Table
from simdom.recreate.output.datafiles import Records, records_of


def last_change(site: Site) -> int:
    return max((post.id for post in site.timeline.posts if post.role == "change"), default=0)


def last_records(site: Site, table: Table) -> Records:
    """A row that the recording made is as its form would make it. See `deletions` for the rest."""
    keys = {p.id: key for g in site.groups for a in g.actions for p, key in a.keys.items()}
    kinds = [k.name for k in site.kinds if k.family and k.family.table is table and k.template]

    def cell(column: Column, row: Row) -> Any:
        made = {IS_NEW: True, OWNER: keys.get(row.born, ""), PAGES: kinds} if row.born else {}
        return made.get(column.name, column.last(row))

    return records_of(table, [r for r in table.rows.values() if not (r.born and r.died)], cell)


def deletions(site: Site) -> str:
    """Recorded lists refer to the rows that were deleted, so those go only as an episode starts."""
    dead = ((t, r) for t in site.tables for r in t.first_rows if r.died)
    return "".join(f"{table.name}.delete({table.name}[{row.id}])\n" for table, row in dead)
