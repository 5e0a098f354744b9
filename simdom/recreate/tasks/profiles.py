"""What finding tasks needs to know of a draft, whichever stage made it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.grading.trial import Trial
from simdom.recreate.output.draft import Additions, Draft
from simdom.recreate.tasks.jobs import Task
from simdom.recreate.tasks.marks import Marks
from simdom.recreate.tasks.screens import Addresses
from simdom.recreate.tasks.sending import Examples
from simdom.recreate.tasks.signing import signing_in
from simdom.recreate.tasks.things import Records
from simdom.recreate.tasks.ways import Rule
from simdom.simulator import Simulator

SURVEYED, LARGEST_SURVEYED = 35_000, 4_000  # elements of replayed pages: in all, and in one


class Profile(NamedTuple):
    """`files_with` may leave out pages that no task needs. `tables` are as episodes find them.

    `start` builds a folder for so many episodes, and signs the first in.
    """

    files_with: Callable[[Additions], dict[str, str]]
    start: Callable[[Path, int], Simulator]
    addresses: Addresses
    variables: dict[str, str]  # each table's name, by the variable for its rows
    tables: dict[str, Records]
    keyed: set[str]
    examples: Examples
    signing: Callable[[Marks], tuple[list[Rule], Task | None]]


def profile_of(draft: Draft) -> Profile:
    site = draft.site

    def start(folder: Path, size: int) -> Simulator:
        trial = Trial(site)
        trial.start(folder, size)
        if not site.sessions.first_account:
            trial.sign_in()
        return trial.sim

    def row_key(address: Address | None) -> tuple[str, str] | None:
        named = site.families.row_key(address)
        return (named[0].name, named[1]) if named else None

    gone = {(t.name, r.id) for t in site.tables for r in t.rows.values() if r.died}
    tables = {
        name: {r["id"]: r for r in records if site.from_start or (name, r["id"]) not in gone}
        for name, records in draft.records.items()
    }
    return Profile(
        draft.files_with,
        start,
        Addresses(site.timeline.hosts.names, site.timeline.passengers, row_key),
        {table.variable: table.name for table in site.tables},
        tables,
        {table.name for table in site.tables if table.keyed},
        _accepted_values(site),
        partial(signing_in, site),
    )


def _accepted_values(site: Site) -> Examples:
    found: dict[str, dict[str, str]] = {}
    for group in site.groups:
        own = found.setdefault(group.name, {})
        for post in (p for a in group.actions if a.effect != "refused" for p in a.posts):
            for name in (name for name in post.opened if post.changes(name) and post.value(name)):
                own.setdefault(name, post.value(name))
    return found


def near_pages(site: Site) -> set[Visit | None]:
    """As many as can be built quickly, the fewest links from the start or from a form first."""
    timeline = site.timeline
    at: dict[object, list[Visit]] = {}
    for visit in timeline.visits:
        at.setdefault(timeline.plain(visit.address), []).append(visit)
    ends = (visit for post in timeline.posts for visit in (post.source, post.visit))
    near: set[Visit | None] = {*timeline.visits[:2], *ends}
    waiting, pages, room = deque(v for v in timeline.visits if v in near), set(), SURVEYED
    while waiting and room > 0:
        page = waiting.popleft().page
        if page and page not in pages:
            pages.add(page)
            linked = (v for to in timeline.links[page] for v in at.pop(timeline.plain(to), ()))
            for visit in linked:
                if room > 0 and (not visit.page or visit.page.size <= LARGEST_SURVEYED):
                    room -= visit.page.size if visit.page and visit not in near else 0
                    near.add(visit)
                    waiting.append(visit)
    unlinked = (v for own in at.values() for v in own if v.page and v.page.size <= LARGEST_SURVEYED)
    for visit in unlinked:  # which scripts may lead to
        room -= visit.page.size if visit.page else 0
        near.update([visit] * (room > 0))
    return near
