"""All that has been worked out about a recorded site."""

from collections import Counter, defaultdict

from simdom.recreate.entities.actions import Group, group_forms
from simdom.recreate.entities.effects import Effects
from simdom.recreate.entities.families import Families
from simdom.recreate.entities.kinds import Kind, Path, sort_visits
from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.chrome import Chrome
from simdom.recreate.evidence.names import RESERVED, Names
from simdom.recreate.evidence.pages import Page, Shell
from simdom.recreate.evidence.sessions import Sessions
from simdom.recreate.evidence.shells import Wardrobe
from simdom.recreate.evidence.timeline import Timeline


class Site:
    """`read` starts again from the timeline, so that a failed inference leaves nothing behind.

    With `from_start`, episodes start before the recorded writes.
    """

    def __init__(self, timeline: Timeline, from_start: bool) -> None:
        self.timeline, self.from_start = timeline, from_start
        self.sessions = Sessions(timeline)
        self.wardrobe = Wardrobe(timeline.sheets)
        self.start = timeline.visits[0].address
        at: dict[Path, set[Page]] = defaultdict(set)
        for visit in timeline.visits:
            if visit.page:
                at[visit.address.host, visit.address.parts].add(visit.page)
        self.versions = Counter({page: len(pages) for pages in at.values() for page in pages})
        self.mixed: set[Path] = set()  # paths whose pages one template could not stand for
        self.unwired: set[str] = set()  # routes that did not build with their scripts' behaviour
        self.read()
        self.chrome = Chrome(timeline)

    def read(self) -> None:
        self.names = Names([*RESERVED, "row_key", "row_title"])
        self.families = Families(self.timeline, self.names)
        self.groups: list[Group] = group_forms(self.timeline, self.families)
        self.form_rows = {
            form.node: (group.table, key)
            for group in self.groups
            for form, key in group.forms.items()
            if group.table and key
        }
        absent = Effects(self.timeline, self.families, self.groups).absent
        self.kinds: list[Kind] = sort_visits(
            self.timeline, self.families, self.groups, absent, self.mixed
        )
        self.shells: dict[Path, Shell] = {}
        self.tables: list[Table] = []
        self.functions: list[str] = []

    def href(self, url: str, host: str) -> str:
        """An absolute URL of the pack, as a page on `host` would write it."""
        address, (_, sign, fragment) = linked(url, ""), url.partition("#")
        return address.href(host) + sign + fragment if address else ""
