"""All that has been worked out about a recorded site."""

from collections import Counter, defaultdict

from simdom.recreate.entities.actions import Group, group_forms
from simdom.recreate.entities.choices import find_option_rows
from simdom.recreate.entities.effects import Effects
from simdom.recreate.entities.families import Families
from simdom.recreate.entities.kinds import PageKind, Path, Sorter
from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.chrome import Chrome
from simdom.recreate.evidence.likeness import Structures
from simdom.recreate.evidence.names import RESERVED, Names
from simdom.recreate.evidence.pages import Page, Shell
from simdom.recreate.evidence.sessions import Sessions
from simdom.recreate.evidence.shells import Wardrobe
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Visit

_OWN_NAMES = """row_key row_key_2 row_key_3 row_key_4 acted_on chosen made faults pairs carried
arrive sorting within bumped number_in next_number""".split()


class Site:
    """`read` starts again from the timeline, so that a failed inference leaves nothing behind.

    With `from_start`, episodes start before the recorded writes. `moment` is the step that they
    start at.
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
        changes = (post.id for post in timeline.posts if post.role == "change")
        self.moment = 0 if from_start else max(changes, default=0)
        self.structures = Structures(timeline.forms)
        self.unwired: set[str] = set()  # routes that did not build with their scripts' behaviour
        self.read()
        self.chrome = Chrome(timeline)

    def read(self) -> None:
        self.names = Names([*RESERVED, *_OWN_NAMES])
        self.families = Families(self.timeline, self.structures, self.names)
        self.groups: list[Group] = group_forms(self.timeline, self.families)
        self.form_rows = {
            form.node: (group.table, key)
            for group in self.groups
            for form, key in group.forms.items()
            if group.table and key and not group.ticks
        }
        effects = Effects(self.timeline, self.families, self.groups, self.names)
        sorter = Sorter(self.timeline, self.structures, self.families)
        self.kinds: list[PageKind] = sorter.sort(self.groups, effects.absent)
        self.mentions = effects.mentions
        self.option_rows = find_option_rows(self.timeline, self.families)
        self.singles = list(effects.singles.values())
        self.actions = {p: a for group in self.groups for a in group.actions for p in a.posts}
        self.current = self._current()
        self.shells: dict[Path, Shell] = {}
        self.tables: list[Table] = []
        self.functions: list[str] = []

    def _current(self) -> set[Visit]:
        """The visits that stand for their addresses: those nearest to the moment.

        So do those after a post whose effect is unknown, since replaying them is all that shows it.
        """
        understood = {post.id for post, action in self.actions.items() if action.effect != "replay"}
        best: dict[object, Visit] = {}
        for kind in self.kinds:
            for visit in sorted(kind.visits, key=self.distance):
                address = self.timeline.plain(kind.address(visit))
                table, key = self.families.row_key(address) or (None, "")
                row = table.rows.get(key) if table else None
                step = visit.step * (visit.step not in understood)
                version = row.version(visit.step) if row else 0
                best.setdefault((kind, address, visit.account, version, step), visit)
        return set(best.values())

    def distance(self, visit: Visit) -> tuple[int, bool, int, int]:
        """Least for the visit that best shows how a page stands as an episode starts."""
        away = abs(visit.step - self.moment)
        return away, bool(visit.landing), len(visit.address.query), visit.id

    def href(self, url: str, host: str) -> str:
        """An absolute URL of the pack, as a page on `host` would write it."""
        address, (_, sign, fragment) = linked(url, ""), url.partition("#")
        return address.href(host) + sign + fragment if address else ""
