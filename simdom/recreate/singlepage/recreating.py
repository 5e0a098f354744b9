"""From a recording of a single-page application to its pack's folder, with its tasks."""

from pathlib import Path
from typing import NamedTuple

from simdom.engine.verbs import Verb
from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.surveying import Surveyed
from simdom.recreate.grading.grade import Tour
from simdom.recreate.grading.report import RecreationReport
from simdom.recreate.output.draft import Additions
from simdom.recreate.output.folder import write_pack
from simdom.recreate.singlepage.application import Application
from simdom.recreate.singlepage.drafting import Drafting
from simdom.recreate.singlepage.reporting import report_on
from simdom.recreate.singlepage.signing import Signing
from simdom.recreate.sources import Recording
from simdom.recreate.tasks.finding import find_tasks
from simdom.recreate.tasks.profiles import Profile
from simdom.recreate.tasks.screens import Addresses
from simdom.simulator import Simulator
from simdom.testing.moves import reply


class Made(NamedTuple):
    report: RecreationReport
    tour: Tour


def recreate_from_json(
    recording: Recording, surveyed: Surveyed, folder: Path, from_start: bool, scratch: Path | None
) -> Made | None:
    """None if its pages are not built from JSON, or if that gives no pack, as a note then says.

    Tasks are found in `scratch`, if there is one.
    """
    try:
        application = Application(recording, surveyed)
        if not application.is_built_from_json:
            return None
        application.learn()
        draft = Drafting(application, from_start)
        player = _Player(Signing(application, draft))
        found = find_tasks(_profile(application, draft, player), scratch) if scratch else None
        additions, tasks = found or (Additions(), [])
        write_pack(folder, draft.files_with(additions))
        if not found:
            player.start(folder, 1)
    except Exception as error:  # its pages can still be recreated as any site's are
        cause = str(error).partition("\n")[0][:200]
        recording.notes.append(f"its JSON could not be used ({type(error).__name__}: {cause})")
        return None
    report = report_on(application, draft.tables)
    report.tasks = tasks
    arrivals = (scene for screen in application.screens.values() for scene in screen.arrivals[:3])
    addresses = [scene.address for scene in arrivals if not scene.is_guest]
    return Made(report, Tour(player.start, player.sign_in, addresses, recording.steps))


class _Player:
    """Plays episode 0."""

    def __init__(self, signing: Signing) -> None:
        self.signing = signing

    def start(self, folder: Path, size: int) -> Simulator:
        rules = {"loops": False}
        self._sim = Simulator(folder, size, guardrails=rules, max_steps=1_000_000, threads=1)
        self._sim.reset([0], task="explore", ids=[0])
        return self._sim

    def sign_in(self) -> None:
        if door := self.signing.door:
            self._sim.step([reply(Verb.GOTO, text=door)], ids=[0])
        for text in self.signing.replies:
            self._sim.step([text], ids=[0])

    def signed_in(self, folder: Path, size: int) -> Simulator:
        self.start(folder, size)
        self.sign_in()
        return self._sim


def _profile(application: Application, draft: Drafting, player: _Player) -> Profile:
    def row_key(address: Address | None) -> tuple[str, str] | None:
        rows = list(application.places.locate(address)[1].values()) if address else []
        return (rows[-1].table.name, rows[-1].key) if rows else None

    return Profile(
        draft.files_with,
        player.signed_in,
        Addresses(application.surveyed.hosts.names, set(), row_key),
        {table.variable: table.name for table in draft.tables},
        {name: {r["id"]: r for r in records} for name, records in draft.records.items()},
        {table.name for table in draft.tables if table.key_field},
        draft.examples(),
        lambda _: player.signing.for_tasks(),
    )
