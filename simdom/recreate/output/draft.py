"""A whole pack's files, from what is known of a site."""

from dataclasses import replace
from typing import Any

from simdom.pack.problems import PackError
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.nodes import Node, as_text
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.output import runtime
from simdom.recreate.output.datafiles import Records, as_yaml, columns_of, data_file, records_of
from simdom.recreate.output.layouts import Files
from simdom.recreate.output.moment import deletions, last_change, last_records
from simdom.recreate.output.routes import UNASKED, Route, Router, phrase
from simdom.recreate.output.transitions import Transitions, account_rows, written_fields
from simdom.recreate.tasks import writing as errands
from simdom.recreate.widgets.wiring import Wiring, unwired

CONTROLS_FILE = "transitions/controls.yaml"
MOST_GUARDED = 8_000  # routes; beyond them site.yaml has no room to turn unrecorded queries away


class Draft:
    """With `needed`, only those of the replayed pages are kept whole, which spares a trial time.

    `from_start` gives the data as the recording found it, and not as it left it.
    """

    def __init__(
        self,
        site: Site,
        copies: set[Visit],
        tasks: dict[str, Any],
        signing: list[Any],
        from_start: bool,
        needed: set[Visit | None] | None = None,
    ) -> None:
        self.site, self.files = site, dict[str, str]()
        self._step = 0 if from_start else last_change(site)
        router = Router(site, copies, site.names)
        self.routes: list[Route] = router.routes
        for route in self.routes:
            if needed is not None and not route.kinds and needed.isdisjoint(route.replayed):
                route.branches = [replace(b, body=Node("body"), sheets=()) for b in route.branches]
        learner = site.timeline.behaviour.learner
        self._has_scripts = bool(learner.reactions)
        wiring = Wiring(learner.reactions, learner.escapes)
        for route in self.routes:
            wire = unwired if route.pattern in site.unwired else wiring.wire
            route.branches = [replace(b, body=wire(b.body)) for b in route.branches]
        self._reactions = wiring.transitions()
        pages = Files(self.routes)
        self.users = {f"pages/{name}": routes for name, routes in pages.users.items()}
        branches = [branch for route in self.routes for branch in route.branches]
        has_forms = any(form.is_post for forms in site.timeline.forms.values() for form in forms)
        transitions = Transitions(site, written_fields([b.body for b in branches if has_forms]))
        start = site.start.href(site.timeline.hosts.names[0])
        self.files |= {f"pages/{name}": text for name, text in pages.files.items()}
        self.files["pages/not_recorded.html"] = runtime.NOT_RECORDED_PAGE.format(
            title=runtime.NOT_RECORDED_TITLE,
            start=as_text(site.start.href() if len(site.timeline.hosts.names) > 1 else start, True),
        )
        used = {sheet for branch in branches for sheet in branch.sheets}
        self.files |= {f"pages/{name}": site.timeline.sheets[name] for name in sorted(used)}
        self.files["guardrails.yaml"] = as_yaml({"hosts": {"allow": site.timeline.hosts.names}})
        if transitions.declarations:
            self.files["transitions.yaml"] = as_yaml(transitions.declarations)
        if self._reactions:
            self.files[CONTROLS_FILE] = as_yaml(self._reactions)
        if tasks:
            self.files["tasks.yaml"] = as_yaml(tasks)
        if tasks and signing:
            self.files["experts.yaml"] = as_yaml({"sign_in": signing})
        self.files["site.yaml"] = as_yaml(self._declaration(start, router.rows, transitions))

    def unwire(self, error: PackError) -> bool:
        """Have later drafts leave scripts out of the routes at fault, and say if there are any."""
        blamed = (route for problem in error.problems for route in self.users.get(problem.file, ()))
        if any(problem.file == CONTROLS_FILE for problem in error.problems):
            blamed = (route for route in self.routes)
        patterns = {route.pattern for route in blamed if self._has_scripts} - self.site.unwired
        self.site.unwired |= patterns
        return bool(patterns)

    def _table(self, name: str, columns: dict[str, str], records: Records) -> dict[str, Any]:
        if not records:
            return {"columns": columns}
        file, text = data_file(name, columns, records)
        self.files[file] = text
        return {"file": file, "columns": columns}

    def _declaration(self, start: str, visits: Records, transitions: Transitions) -> dict[str, Any]:
        site = self.site
        routes: dict[str, Any] = {route.pattern: route.declaration() for route in self.routes}
        if len(routes) > MOST_GUARDED:
            routes |= {
                r.pattern: r.file for r in self.routes if r.branches and r.cases == [UNASKED]
            }
        used = "\n".join(
            [
                str(routes).replace("\\n", " "),
                *(t for n, t in self.files.items() if _has_code(n, t)),
            ]
        )
        tables = {}
        for table in site.tables:
            records = (
                last_records(site, table) if self._step else records_of(table, table.first_rows)
            )
            tables[table.name] = self._table(table.name, columns_of(table), records)
            if table.search:
                tables[table.name]["search"] = [column.name for column in table.search]
        if accounts := account_rows(site):
            tables["accounts"] = self._table(
                "accounts", dict.fromkeys(accounts[0], "text"), accounts
            )
        session, page = dict[str, str](), {}
        if visits or site.tables or transitions.declarations or site.timeline.posts:
            tables["visits"] = self._table(
                "visits", runtime.VISITS, sorted(visits, key=lambda v: v["id"])
            )
            tables["posts"] = self._table("posts", runtime.POSTS, list(transitions.rows.values()))
            session, page = dict(runtime.SESSION), runtime.PAGE
            session["account"] += " = 1" * site.sessions.first_account
            session["step"] += f" = {self._step}" * bool(self._step)
        page = page | runtime.OPENED if self._has_scripts else page
        own = site.functions + [errands.FUNCTION] * ("made_up(" in used)
        declaration = {
            "format": 1,
            "description": f"Recreated from a recording of {site.start.host}.",
            "hosts": site.timeline.hosts.names,
            "start": phrase(start),
            "not_found": "not_recorded.html",
            **{"routes": routes, "tables": tables, "session": session, "page": page},
            "functions": runtime.functions(used, site.timeline.passengers, own),
            "setup": deletions(site) * bool(self._step),
        }
        return {name: value for name, value in declaration.items() if value}


def _has_code(name: str, text: str) -> bool:
    return name.endswith(".yaml") or (name.endswith(".html") and ("{{" in text or " s-if" in text))
