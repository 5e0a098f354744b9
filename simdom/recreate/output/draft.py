"""A whole pack's files, from what is known of a site."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from simdom.pack.problems import PackError
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.nodes import Node, as_text
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.output import runtime
from simdom.recreate.output.datafiles import Records, as_yaml, columns_of, data_file, records_of
from simdom.recreate.output.guide import guide
from simdom.recreate.output.layouts import Files
from simdom.recreate.output.outside import OutsideLinks
from simdom.recreate.output.routes import UNASKED, Route, Router, phrase
from simdom.recreate.output.transitions import Transitions, account_rows, written_fields
from simdom.recreate.widgets.wiring import Wiring, unwired

CONTROLS_FILE = "transitions/controls.yaml"
MOST_GUARDED = 8_000  # routes; beyond them site.yaml has no room to turn unrecorded queries away


@dataclass
class Additions:
    """What tasks bring to a pack. `mark` gives a page's body with what they select by."""

    mark: Callable[[Route, Node], Node] = lambda _, body: body
    files: dict[str, str] = field(default_factory=dict)
    tables: dict[str, Records] = field(default_factory=dict)  # of texts
    functions: list[str] = field(default_factory=list)
    session: dict[str, str] = field(default_factory=dict)
    declared: dict[str, Any] = field(default_factory=dict)  # further keys of site.yaml


class Draft:
    """With `needed`, only those of the replayed pages are kept whole, which spares a trial time."""

    def __init__(self, site: Site, needed: set[Visit | None] | None = None) -> None:
        self.site = site
        self._router = Router(site, site.names)
        self.routes: list[Route] = self._router.routes
        learner = site.timeline.behaviour.learner
        self._has_scripts = bool(learner.reactions)
        wiring = Wiring(learner.reactions, learner.escapes)
        for route in map(partial(_spared, needed=needed), self.routes):
            wire = unwired if route.pattern in site.unwired else wiring.wire
            route.branches = [replace(b, body=wire(b.body)) for b in route.branches]
        self._reactions = [t for t in wiring.transitions() if _selector(t) not in site.unwired]
        bodies = [branch.body for route in self.routes for branch in route.branches]
        has_forms = any(form.is_post for forms in site.timeline.forms.values() for form in forms)
        self._transitions = Transitions(site, written_fields(bodies * has_forms))
        self.users: dict[str, list[Route]] = {}  # of each page file, in the last files made
        self.records = {table.name: records_of(table, site.moment) for table in site.tables}
        self.has_session = bool(
            self._router.rows
            or site.tables
            or self._transitions.declarations
            or site.timeline.posts
        )

    @property
    def files(self) -> dict[str, str]:
        return self.files_with(Additions())

    def files_with(self, more: Additions) -> dict[str, str]:
        site, hosts = self.site, self.site.timeline.hosts.names
        routes = [replace(route) for route in self.routes]
        links = OutsideLinks(hosts, self.records.values())
        for route in routes:
            bodies = (links.kept_inside(more.mark(route, b.body)) for b in route.branches)
            route.branches = [
                replace(b, body=body) for b, body in zip(route.branches, bodies, strict=True)
            ]
        pages = Files(routes)
        self.users = {f"pages/{name}": own for name, own in pages.users.items()}
        self._files = files = {f"pages/{name}": text for name, text in pages.files.items()}
        start = site.start.href(hosts[0])
        first_page = as_text(site.start.href() if len(hosts) > 1 else start, True)
        files["pages/not_recorded.html"] = runtime.NOT_RECORDED_PAGE.format(
            title=runtime.NOT_RECORDED_TITLE, start=first_page
        )
        files |= links.files(first_page)
        used = {sheet for route in routes for branch in route.branches for sheet in branch.sheets}
        files |= {f"pages/{name}": site.timeline.sheets[name] for name in sorted(used)}
        files["guardrails.yaml"] = as_yaml({"hosts": {"allow": hosts}})
        if self._transitions.declarations:
            files["transitions.yaml"] = as_yaml(self._transitions.declarations)
        if self._reactions:
            files[CONTROLS_FILE] = as_yaml(self._reactions)
        files |= more.files
        declaration = self._declaration(start, more, links)
        return files | {"site.yaml": as_yaml(declaration)} | guide(declaration, files)

    def unwire(self, error: PackError) -> bool:
        """Have later drafts leave out the scripts at fault, and say if there are any.

        They are those of a route whose page has a mistake, or those of one control.
        """
        blamed = (route for problem in error.problems for route in self.users.get(problem.file, ()))
        patterns = {route.pattern for route in blamed if self._has_scripts}
        lines = self._files.get(CONTROLS_FILE, "").split("\n")
        for problem in (each for each in error.problems if each.file == CONTROLS_FILE):
            number = sum(line.startswith("- ") for line in lines[: problem.line])
            patterns.update(map(_selector, self._reactions[number - 1 : number] or self._reactions))
        patterns -= self.site.unwired
        self.site.unwired |= patterns
        return bool(patterns)

    def _table(self, name: str, columns: dict[str, str], records: Records) -> dict[str, Any]:
        if not records:
            return {"columns": columns}
        file, text = data_file(name, columns, records)
        self._files[file] = text
        return {"file": file, "columns": columns}

    def _declaration(self, start: str, more: Additions, links: OutsideLinks) -> dict[str, Any]:
        site, visits, transitions = self.site, self._router.rows, self._transitions
        routes: dict[str, Any] = {route.pattern: route.declaration() for route in self.routes}
        if len(routes) > MOST_GUARDED:
            routes |= {
                r.pattern: r.file for r in self.routes if r.branches and r.cases == [UNASKED]
            }
        used = "\n".join(
            [
                str(routes).replace("\\n", " "),
                *(t for n, t in self._files.items() if _has_code(n, t)),
            ]
        )
        tables = {}
        for table in site.tables:
            records = self.records[table.name]
            tables[table.name] = self._table(table.name, columns_of(table), records)
            if table.search:
                tables[table.name]["search"] = [column.name for column in table.search]
        if accounts := account_rows(site):
            tables["accounts"] = self._table(
                "accounts", dict.fromkeys(accounts[0], "text"), accounts
            )
        for name, records in more.tables.items():
            columns = {column: "text" for column in records[0] if column != "id"}
            tables[name] = self._table(name, columns, records)
        session, page = dict[str, str](), {}
        if self.has_session:
            tables["visits"] = self._table(
                "visits", runtime.VISITS, sorted(visits, key=lambda v: v["id"])
            )
            tables["posts"] = self._table("posts", runtime.POSTS, list(transitions.rows.values()))
            session, page = dict(runtime.SESSION), runtime.PAGE
            session["account"] += " = 1" * site.sessions.first_account
            session["step"] += f" = {site.moment}" * bool(site.moment)
        page = page | runtime.OPENED if self._has_scripts else page
        own = site.functions + more.functions + links.functions
        declaration = {
            "format": 2,
            "description": f"Recreated from a recording of {site.start.host}.",
            "hosts": site.timeline.hosts.names,
            "start": phrase(start),
            "not_found": "not_recorded.html",
            **more.declared,
            **{"routes": routes | links.routes, "tables": tables},
            **{"session": session | more.session, "page": page},
            "functions": runtime.functions(used, site.timeline.passengers, own),
        }
        return {name: value for name, value in declaration.items() if value}


def _selector(transition: dict[str, Any]) -> str:
    return str(next(iter(transition.values())))


def _spared(route: Route, needed: set[Visit | None] | None) -> Route:
    """Empty its copies, unless one of them is needed."""
    if needed is not None and not route.kinds and needed.isdisjoint(route.replayed):
        route.branches = [replace(b, body=Node("body"), sheets=()) for b in route.branches]
    return route


def _has_code(name: str, text: str) -> bool:
    return name.endswith(".yaml") or (name.endswith(".html") and ("{{" in text or " s-if" in text))
