"""What was inferred, what is only replayed, and what to record next."""

from collections import Counter
from dataclasses import dataclass, field

from simdom.recreate.entities.actions import MARK, UNRECORDED
from simdom.recreate.entities.kinds import path_of, search_parameters
from simdom.recreate.entities.site import Site
from simdom.recreate.grading.grade import NO_TASKS, Grade

MOST_LISTED = 12
FEWEST_TASKS, FEWEST_CLICKS = 3, 10  # for a live site's pack to be usable, and to be judged dead
_EFFECTS = {"insert": "adds to", "update": "changes a row of", "delete": "removes a row of"}


@dataclass
class LiveGrade:
    """From walks on the live site that the pack did not learn from.

    Of the random `clicks` and the other `actions` that changed the live page, some are dead: the
    pack did not show that change. Where it has a page, it has `shown` of the live `lines`.
    """

    rounds: int
    clicks: int
    dead_clicks: int
    actions: int
    dead_actions: int
    lines: int
    shown: int

    def __str__(self) -> str:
        if not self.clicks + self.actions:
            return "It was not compared with the live site; see --minutes."
        return (
            f"After {_count(self.rounds, 'round')}, on new walks, {self.dead_clicks} of "
            f"{self.clicks} random clicks are dead ({self.dead_clicks / max(self.clicks, 1):.0%}), "
            f"and {self.dead_actions} of {self.actions} other actions: the live page changed, and "
            f"the pack's did not. Where it has a page, it shows "
            f"{self.shown / max(self.lines, 1):.0%} of the live lines."
        )


@dataclass
class RecreationReport:
    """Each list holds sentences. `dead` of the `controls` that were clicked did nothing.

    With any `failures` the pack is not fit for use. `controls` is None if it was not graded.
    """

    pages: int = 0
    posts: int = 0
    controls: int | None = None
    dead: int | None = None
    failures: list[str] = field(default_factory=list)
    inferred: list[str] = field(default_factory=list)
    replayed: list[str] = field(default_factory=list)
    to_record: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tasks: list[str] = field(default_factory=list)
    dropped: dict[str, str] = field(default_factory=dict)  # tasks, with why they failed live
    live: LiveGrade | None = None

    def judge_live(self, grade: LiveGrade, failed: dict[str, str]) -> None:
        """`failed` gives the tasks that did not succeed on the live site, each with why."""
        self.live, self.dropped = grade, failed
        self.tasks = [task for task in self.tasks if task not in failed]
        if len(self.tasks) < FEWEST_TASKS and NO_TASKS not in self.failures:
            self.failures.append(
                f"it has only {_count(len(self.tasks), 'task')}" if self.tasks else NO_TASKS
            )
        if 2 * grade.dead_clicks > grade.clicks >= FEWEST_CLICKS:
            self.failures.append("most clicks are dead")

    def judge(self, grade: Grade | None) -> None:
        if grade:
            self.controls, self.dead, self.failures = grade.controls, grade.dead, grade.failures
            self.tasks = [name for name in self.tasks if name not in grade.dropped]
            if names := ", ".join(name for name, _ in Counter(grade.examples).most_common(6)):
                self.to_record.insert(0, f"the dead controls, such as {names}")

    @property
    def verdict(self) -> str:
        said = [f"The pack is not usable: {'; '.join(self.failures)}."] * bool(self.failures)
        said += [str(self.live)] * bool(self.live)
        if self.controls is None:
            said.append(
                "The pack was not checked." if self.live else "The pack was not built or checked."
            )
        elif self.controls and self.dead is not None and not (self.live and self.live.clicks):
            said.append(
                f"{self.dead / self.controls:.0%} of its controls are dead: {self.dead:,} of "
                f"{self.controls:,} clicks did nothing, or led to a page that was not recorded."
            )
        return " ".join(said) or "The pack has no control to click."

    def __str__(self) -> str:
        lines = [f"Read {_count(self.pages, 'page')} and {_count(self.posts, 'form post')}."]
        reasons = dict.fromkeys(self.dropped.values())
        sections = {
            "Inferred": self.inferred,
            "Only replayed": self.replayed,
            "Tasks": [", ".join(self.tasks)] * bool(self.tasks),
            "Tasks left out": [
                f"{', '.join(t for t in self.dropped if self.dropped[t] == why)}: {why}"
                for why in reasons
            ],
            "Record next": self.to_record,
            "Notes": self.notes,
        }
        for heading, items in sections.items():
            lines += ["", f"{heading}:", *(f"  - {item}" for item in items)] if items else []
        return "\n".join([*lines, "", self.verdict])


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _some(items: list[str]) -> list[str]:
    rest = len(items) - MOST_LISTED
    return items[:MOST_LISTED] + [f"and {rest:,} more"] * (rest > 0)


def report_on(site: Site, setbacks: list[str]) -> RecreationReport:
    timeline = site.timeline
    report = RecreationReport(len(timeline.forms), sum(bool(post.form) for post in timeline.posts))
    _describe_pages(site, report)
    _describe_forms(site, report)
    _describe_scripts(site, report)
    report.replayed += setbacks
    report.to_record = _wanted(site)
    report.notes = list(timeline.notes)
    if site.sessions.accounts and any(password for _, password in site.sessions.accounts):
        report.notes.append("the names and passwords that sign in are in the table `accounts`")
    if timeline.secrets.ordinary_passwords:
        report.notes.append(
            "a recorded password is also an ordinary word of the site, so it was replaced only "
            "where it was typed"
        )
    report.notes = [timeline.secrets.scrub(note) for note in report.notes]
    return report


def _describe_pages(site: Site, report: RecreationReport) -> None:
    lines = []
    for kind in site.kinds:
        if template := kind.template:
            own = [f"shows a row of {kind.family.table.name}"] if kind.family else []
            own += [f"lists {name}" for name in dict.fromkeys(x.name for x in template.listed)]
            own += [f"searches {template.searched.name}"] if template.searched else []
            said = f", and {' and '.join(own)}" if own else ""
            lines.append(
                f"the template {kind.name} stands for {_count(len(kind.shown), 'visit')}{said}"
            )
    report.inferred += _some(lines)
    plain = {visit.page for kind in site.kinds if not kind.template for visit in kind.shown}
    if plain:
        report.replayed.append(f"{_count(len(plain), 'page')}, each as it was recorded")


def _describe_scripts(site: Site, report: RecreationReport) -> None:
    behaviour = site.timeline.behaviour
    if reactions := behaviour.learner.reactions.values():
        moves = sum(reaction.goes is not None for reaction in reactions)
        report.inferred.append(
            f"{_count(len(reactions) - moves, 'control')} that change part of a page, and {moves} "
            "that lead to another by script"
        )
    for pattern in sorted(site.unwired)[:MOST_LISTED]:
        report.replayed.append(f"{pattern} is without its scripts' behaviour, which did not build")
    if behaviour.lost:
        report.replayed.append(f"{_count(behaviour.lost, 'recorded action')} cannot be repeated")


def _describe_forms(site: Site, report: RecreationReport) -> None:
    if any(post.form and post.role == "sign_in" for post in site.timeline.posts):
        gated = sum(len(kind.shown) for kind in site.kinds if site.sessions.is_gated(kind.visits))
        report.inferred.append(f"sign-in checks the password, and opens {_count(gated, 'page')}")
    for action in (action for group in site.groups for action in group.actions):
        where = f"the form sent to {action.posts[0].request.address.path}"
        if action.statements:
            does = [f"adds to {table.name}" for table in action.lists]
            if action.table and action.effect in _EFFECTS:
                does.insert(0, f"{_EFFECTS[action.effect]} {action.table.name}")
            report.inferred.append(f"{where} {' and '.join(does)}")
        elif action.effect == "refused":
            report.replayed.append(f"{where} came back, as it does with a mistake or a preview")
        else:
            report.replayed.append(f"{where} gives the recorded answer, whatever is typed")


def _wanted(site: Site) -> list[str]:
    timeline = site.timeline
    visited = {timeline.plain(visit.address) for visit in timeline.loads}
    links: Counter[str] = Counter()
    forms: Counter[str] = Counter()
    examples: dict[object, str] = {}
    for page, address in {v.page: v.address for v in timeline.visits if v.page}.items():
        for target in map(timeline.plain, timeline.links[page]):
            if target.host in timeline.hosts.names and target not in visited:
                links[target.href(site.start.host)] += 1
                sort = site.families.locate(target)
                examples.setdefault(sort[0] if sort else target[:2], target.href(site.start.host))
        for form in timeline.forms[page]:
            if form.node.get(MARK) == UNRECORDED:
                forms[(form.target or address).path] += 1
    searched = {path_of(v.address) for kind in site.kinds for v in kind.visits if kind.words(v)}
    wanted = [f"send the form to {path}" for path, _ in forms.most_common()]
    wanted += [
        f"search at /{'/'.join(path[1])}, once with several results and once with none"
        for path in search_parameters(timeline)
        if path not in searched and path[0] in timeline.hosts.names
    ]
    roles = {post.role for post in timeline.posts if post.form}
    if "sign_in" in roles and "refused_sign_in" not in roles:
        wanted.append("sign in with a wrong password, for the site's own message")
    wanted = _some(wanted)
    if missing := sorted(timeline.styles.missing):
        names = ", ".join(timeline.hosts.address(url).path for url in missing[:3])
        wanted.append(
            f"{_count(len(missing), 'stylesheet')}, with the browser's cache off: {names}"
        )
    if links:
        names = ", ".join(sorted(examples.values(), key=lambda link: -links[link])[:6])
        wanted.append(f"{_count(len(links), 'linked page')}, such as {names}")
    return wanted
