"""The stage that gives a pack its tasks: survey it, propose templates, and keep those that work."""

from pathlib import Path

from simdom.engine.state.image import MAX_TABLES
from simdom.engine.verbs import Verb
from simdom.pack.problems import PackError
from simdom.recreate.output.draft import Additions
from simdom.recreate.output.folder import write_pack
from simdom.recreate.output.routes import phrase
from simdom.recreate.tasks import values
from simdom.recreate.tasks.choosing import choose_tasks
from simdom.recreate.tasks.files import AS_RECORDED, EXPERTS, TASKS, entries_at, task_files
from simdom.recreate.tasks.jobs import VARIES, Task
from simdom.recreate.tasks.marks import Marks
from simdom.recreate.tasks.profiles import Profile
from simdom.recreate.tasks.screens import START, Visitor
from simdom.recreate.tasks.survey import Survey
from simdom.recreate.tasks.ways import Ways
from simdom.simulation.episodes import NoInstance
from simdom.simulator import Simulator
from simdom.testing.moves import reply

SEEDS, MOST_TASKS, MOST_BUILDS = 24, 40, 4


def find_tasks(profile: Profile, scratch: Path) -> tuple[Additions, list[str]]:
    """Also gives their names. Raises PackError if the pack does not build without them."""
    finder = Finder(profile, scratch)
    tasks = finder.proved(finder.proposed())
    return finder.additions(tasks), list(tasks)


class Finder:
    def __init__(self, profile: Profile, scratch: Path) -> None:
        self._profile, self._scratch = profile, scratch
        self._marks = Marks(profile.variables)
        self._ways = Ways(self._survey())

    def _survey(self) -> Survey:
        profile, tables = self._profile, self._profile.tables
        write_pack(self._scratch, profile.files_with(Additions(self._marks.for_survey)))
        sim = profile.start(self._scratch, 2)
        url = sim.look([START]).urls[0]
        sim.step([reply(Verb.GOTO, text=url)], ids=[START])  # without a greeting
        keys = {(n, id): row["key"] for n in profile.keyed for id, row in tables[n].items()}
        visitor = Visitor(sim, profile.addresses, keys)
        self._account = visitor.inside.changes([START])[0].session.get("account", 0)
        return Survey(visitor, self._marks, tables)

    def proposed(self) -> dict[str, Task]:
        """All but `sign_in` start signed in, on the page that signing in leads to."""
        ways, profile = self._ways, self._profile
        if ways.survey.home.screen.is_dead:
            return {}
        tasks = choose_tasks(ways, profile.examples)
        ways.shared["sign_in"], signing = profile.signing(self._marks)
        for task in tasks.values():
            task["expert"] = [*task["expert"], {"use": "start_again"}]
            task["start"] = phrase(ways.address(ways.survey.home)) * bool(self._account)
            if self._account:
                task["setup"] = f"account = {self._account}\n{task.get('setup', '')}".strip()
            if self._account and ways.shared["sign_in"]:
                task["expert"].insert(0, {"use": "sign_in", "when": "not account"})
        return ({"sign_in": signing} if signing and self._account else {}) | tasks

    def additions(self, tasks: dict[str, Task]) -> Additions:
        files = task_files(tasks, self._ways.shared)
        used = "\n".join(files.values())
        own = (things for things in self._ways.survey.things if things.is_own)
        tables = {t.table: [*t.records.values()] for t in own if t.table in used}
        more = Additions(lambda _, body: self._marks.for_pack(body, used), files)
        more.tables = dict(list(tables.items())[: MAX_TABLES - len(self._profile.tables) - 3])
        more.functions = values.functions(used)
        if tasks:
            more.session = {VARIES: "bool = True"}
            more.declared = {"use": ["typed_text"] * ("gives_" in used)}
            more.declared["states"] = {AS_RECORDED: {"do": f"{VARIES} = False"}}
        return more

    def proved(self, tasks: dict[str, Task]) -> dict[str, Task]:
        """Those that build, and that their experts solve."""
        for _ in range(MOST_BUILDS * bool(tasks)):
            files = self._profile.files_with(self.additions(tasks))
            write_pack(self._scratch, files)
            try:
                sim = Simulator(self._scratch, SEEDS, threads=1)
            except PackError as error:
                tasks = _without_mistakes(tasks, files, error)
            else:
                return dict(
                    [pair for pair in tasks.items() if _is_solved(sim, pair[0])][:MOST_TASKS]
                )
        return {}


def _without_mistakes(
    tasks: dict[str, Task], files: dict[str, str], error: PackError
) -> dict[str, Task]:
    wrong = {
        file: entries_at(files.get(file, ""), (p.line for p in error.problems if p.file == file))
        for file in (TASKS, EXPERTS)
    }
    return {
        name: task
        for name, task in tasks.items()
        if name not in wrong[TASKS]
        and all(r.get("use") not in wrong[EXPERTS] for r in task["expert"])
    }


def _is_solved(sim: Simulator, task: str) -> bool:
    """On every seed, and with no violation or penalty."""
    try:
        step = sim.reset(range(SEEDS), task=task)
    except (NoInstance, ValueError):
        return False
    while not step.done.all():
        step = sim.step(sim.expert())
        if step.violations.any() or step.penalties.any() or any(step.faults):
            return False
    return bool(step.success.all())
