"""All that is worked out about an application whose pages a script builds from JSON."""

from collections import Counter

from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.fetches import Writes
from simdom.recreate.evidence.names import RESERVED, Names
from simdom.recreate.evidence.surveying import Surveyed
from simdom.recreate.output.routes import phrase
from simdom.recreate.singlepage.cells import Filling
from simdom.recreate.singlepage.effects import Effects
from simdom.recreate.singlepage.forms import make_forms
from simdom.recreate.singlepage.guesses import Guesses
from simdom.recreate.singlepage.leaving import sign_outs, ways_back
from simdom.recreate.singlepage.lists import Lists
from simdom.recreate.singlepage.mentions import Mentions
from simdom.recreate.singlepage.merging import Merger
from simdom.recreate.singlepage.model import LOOP, Place
from simdom.recreate.singlepage.moves import find_moves
from simdom.recreate.singlepage.places import Places
from simdom.recreate.singlepage.queries import Listing
from simdom.recreate.singlepage.records import Records
from simdom.recreate.singlepage.scenes import Scenes, requests_by_step
from simdom.recreate.singlepage.screens import Screen
from simdom.recreate.singlepage.tables import Table
from simdom.recreate.singlepage.unsent import Unsent
from simdom.recreate.singlepage.using import Using, find_sign_ins, give_subjects
from simdom.recreate.singlepage.variables import make_variables
from simdom.recreate.singlepage.wording import Wordings
from simdom.recreate.sources import Recording
from simdom.recreate.sources.recording import HTML

OWN_NAMES = """entered entry sent_entry enter forget has_entries in_row in_any_row put_in_row
reset_rows in_rows landing holds_words place_in meets each notice""".split()


class Application:
    """It reads no further unless the recording `is_built_from_json`. Then `learn` does the rest."""

    def __init__(self, recording: Recording, surveyed: Surveyed) -> None:
        self.recording, self.surveyed = recording, surveyed
        self.names = Names([*RESERVED, *OWN_NAMES])
        moments = {step: number for number, step in enumerate(recording.steps)}
        answers = [
            (moments[e.step], e)
            for e in recording.exchanges
            if e.step
            and not e.document
            and e.status < 300
            and (e.body or b"").lstrip()[:1] in (b"{", b"[")
        ]
        is_write = Writes(recording.exchanges).is_write
        writes = [(moments[e.step], e) for e in recording.exchanges if e.step and is_write(e)]
        self._records = Records(answers, writes, surveyed.secrets.scrub)
        self.is_built_from_json = bool(answers) and self._read_pages(len({m for m, _ in answers}))

    def _read_pages(self, fetching: int) -> bool:
        """Most of its links are followed with no HTML from the server, or most pages show JSON."""
        steps, requests = self.recording.steps, requests_by_step(self.recording)
        going = [
            s for s in steps if s.before and s.url.partition("?")[0] != s.address.partition("?")[0]
        ]
        served = sum(
            any(e.referer and e.media_type in HTML and e.method == "GET" for e in requests[s])
            for s in going
        )
        is_scripted = 2 * served <= len(going)
        if not any(s.after for s in steps) or not (
            is_scripted or 2 * fetching > sum(not s.before for s in steps) + len(going)
        ):
            return False
        found = Scenes(self.recording, self.surveyed)
        self.scenes, self.acts = found.scenes, found.acts
        Lists(found.trees.values(), mentions := Mentions(self._records.tables))
        self.places = Places(self.scenes, mentions, Names(["not_recorded"]))
        self._trees = list(found.trees.values())
        listing = [p for p in self.places.places if p.keys or any(s.tree.tables for s in p.scenes)]
        posts = Counter(act.write.document for act in self.acts if act.write)
        is_fetched = 2 * fetching > len(going) > 2
        is_shown = bool(listing) or is_fetched
        is_shown = is_shown if is_scripted else 2 * len(listing) >= len(self.places.places)
        return is_shown and posts[True] <= posts[False] + 1

    def learn(self) -> None:
        scenes, acts = self.scenes, self.acts
        used = {table for tree in self._trees for table in tree.tables.values()}
        used |= {table for place in self.places.places for table, _ in place.keys.values()}
        tables = sorted(self._records.tables, key=lambda table: table not in used)
        self._records.name(tables, self.names)
        mentions = Mentions(tables)
        find_sign_ins(acts)
        self.root = Merger(scenes, mentions).root
        using = Using(scenes, self.root)
        self.buttons = make_forms(acts)
        give_subjects(scenes, tables)
        effects = Effects(acts, scenes, tables, self.surveyed.secrets.scrub)
        give_subjects(scenes, tables)
        self.tables = tables
        loops = (part for part in self.root.walk() if part.tag == LOOP)
        self.listings = {part: Listing(part, mentions, self.names) for part in loops}
        listings = list(self.listings.values())
        for listing in listings:
            listing.make_variables()
        Wordings(self.root, mentions, using.choosers)
        self.variables = make_variables(self.root, scenes, self.names)
        self.screens: dict[Place, Screen] = {p: Screen(p, listings) for p in self.places.places}
        moves = find_moves(acts, scenes)
        self.sign_in = next((act for act in acts if act.signs_in), None)
        self.door: Address | None = next((s.address for s in scenes if s.is_guest), None)
        tried = {move.control for move in moves}
        guesses = Guesses(moves, listings, using.choosers)
        cells = Filling(effects.ends, using.choosers, [t for t in tables if t in used])
        moves += [
            *guesses.moves,
            *Unsent(moves, guesses, cells, self.buttons, self._list_of).moves(scenes),
        ]
        moves += ways_back(scenes, tried, self.href)
        moves += sign_outs(self.root, tried, self.href(self.door)) if self.door else []
        for screen in self.screens.values():
            screen.take(moves, self.root)
        self.moves = moves

    def _list_of(self, table: Table) -> str:
        """The address of a page that lists it as it loads, or ""."""
        firsts = (screen.arrivals[0] for screen in self.screens.values() if not screen.place.keys)
        listing = (scene for scene in firsts if table in scene.tree.tables.values())
        return next((phrase(self.href(scene.address)) for scene in listing), "")

    @property
    def is_alone(self) -> bool:
        """Whether it has only one host."""
        return len(self.surveyed.hosts.names) == 1

    def href(self, address: Address) -> str:
        return address.href(address.host * self.is_alone)
