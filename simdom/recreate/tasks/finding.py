"""The stage that gives a pack its tasks: survey it, propose templates, and keep those that work."""

from collections import deque
from pathlib import Path

from simdom.engine.image import MAX_TABLES
from simdom.engine.verbs import Verb
from simdom.episodes import NoInstance
from simdom.pack.problems import PackError
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.grading.trial import Trial
from simdom.recreate.output.draft import Additions, Draft
from simdom.recreate.output.folder import write_pack
from simdom.recreate.output.routes import phrase
from simdom.recreate.tasks import values
from simdom.recreate.tasks.choosing import choose_tasks
from simdom.recreate.tasks.files import AS_RECORDED, EXPERTS, TASKS, entries_at, task_files
from simdom.recreate.tasks.jobs import VARIES, Task
from simdom.recreate.tasks.marks import Marks
from simdom.recreate.tasks.screens import START, Visitor
from simdom.recreate.tasks.sending import Examples
from simdom.recreate.tasks.signing import signing_in
from simdom.recreate.tasks.survey import Survey
from simdom.recreate.tasks.ways import Ways
from simdom.simulator import Simulator
from simdom.testing.moves import reply

SEEDS, MOST_TASKS, MOST_BUILDS = 24, 40, 4
SURVEYED, LARGEST_SURVEYED = 60_000, 4_000  # elements of replayed pages: in all, and in one


def find_tasks(draft: Draft, scratch: Path) -> tuple[Additions, list[str]]:
    """Also gives their names. Raises PackError if the pack does not build without them."""
    finder = Finder(draft, scratch)
    tasks = finder.proved(finder.proposed())
    return finder.additions(tasks), list(tasks)


class Finder:
    def __init__(self, draft: Draft, scratch: Path) -> None:
        self._draft, self._site, self._scratch = draft, draft.site, scratch
        self._needed = _near_pages(draft.site)
        self._marks = Marks({table.variable: table.name for table in draft.site.tables})
        self._ways = Ways(self._survey())

    def _survey(self) -> Survey:
        draft, site = self._draft, self._site
        away = {"faithful": "bool = False"} if draft.has_session else {}
        marked = Additions(self._marks.for_survey, session=away)
        write_pack(self._scratch, draft.files_with(marked, self._needed))
        trial = Trial(site)
        trial.start(self._scratch, 2)
        if not site.sessions.first_account:
            trial.sign_in()
            url = trial.sim.look([START]).urls[0]
            trial.sim.step([reply(Verb.GOTO, text=url)], ids=[START])  # without its greeting
        gone = {(t.name, r.id) for t in site.tables for r in t.rows.values() if r.died}
        tables = {
            name: {r["id"]: r for r in records if site.from_start or (name, r["id"]) not in gone}
            for name, records in draft.records.items()
        }
        keyed = (table.name for table in site.tables if table.keyed)
        keys = {(name, id): row["key"] for name in keyed for id, row in tables[name].items()}
        visitor = Visitor(trial.sim, site, keys)
        self._account = visitor.inside.changes([START])[0].session.get("account", 0)
        return Survey(visitor, self._marks, tables)

    def proposed(self) -> dict[str, Task]:
        """All but `sign_in` start signed in, on the page that signing in leads to."""
        ways, site = self._ways, self._site
        if ways.survey.home.screen.is_dead:
            return {}
        tasks = choose_tasks(ways, _accepted_values(site))
        ways.shared["sign_in"], signing = signing_in(site, self._marks)
        for task in tasks.values():
            task["expert"] = [*task["expert"], {"use": "start_again"}]
            task["start"] = phrase(ways.address(ways.survey.home)) * bool(self._account)
            if self._draft.has_session:
                task["setup"] = f"begin()\n{task.get('setup', '')}".strip()
            if self._account and ways.shared["sign_in"]:
                task["expert"].insert(0, {"use": "sign_in", "when": "not account"})
        return ({"sign_in": signing} if signing and self._account else {}) | tasks

    def additions(self, tasks: dict[str, Task]) -> Additions:
        files = task_files(tasks, self._ways.shared)
        used = "\n".join(files.values())
        own = (things for things in self._ways.survey.things if things.is_own)
        tables = {t.table: [*t.records.values()] for t in own if t.table in used}
        begin = f"def begin():\n    account = {self._account}\n    faithful = False\n"
        more = Additions(lambda _, body: self._marks.for_pack(body, used), files)
        more.tables = dict(list(tables.items())[: MAX_TABLES - len(self._site.tables) - 3])
        more.functions = [begin] * ("begin()" in used) + values.functions(used)
        if tasks:
            more.session = {VARIES: "bool = True"}
            more.declared = {"use": ["typed_text"] * ("gives_" in used)}
            more.declared["states"] = {AS_RECORDED: {"do": f"{VARIES} = False"}}
        return more

    def proved(self, tasks: dict[str, Task]) -> dict[str, Task]:
        """Those that build, and that their experts solve."""
        for _ in range(MOST_BUILDS * bool(tasks)):
            files = self._draft.files_with(self.additions(tasks), self._needed)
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


def _accepted_values(site: Site) -> Examples:
    found: dict[str, dict[str, str]] = {}
    for group in site.groups:
        own = found.setdefault(group.name, {})
        for post in (p for a in group.actions if a.effect != "refused" for p in a.posts):
            for name in (name for name in post.opened if post.changes(name) and post.value(name)):
                own.setdefault(name, post.value(name))
    return found


def _near_pages(site: Site) -> set[Visit | None]:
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
