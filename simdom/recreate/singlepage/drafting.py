"""A whole pack's files, from what is known of a single-page application."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any

import tinycss2

from simdom.recreate.evidence.nodes import Node, Source, as_text
from simdom.recreate.output import runtime
from simdom.recreate.output.datafiles import Records, as_yaml, data_file
from simdom.recreate.output.draft import CONTROLS_FILE, Additions
from simdom.recreate.output.guide import guide
from simdom.recreate.output.layouts import Files
from simdom.recreate.output.outside import OutsideLinks
from simdom.recreate.output.routes import Branch, Route, phrase
from simdom.recreate.singlepage import criteria
from simdom.recreate.singlepage.application import Application
from simdom.recreate.singlepage.cases import address_code
from simdom.recreate.singlepage.functions import FUNCTIONS, PAGE, SESSION
from simdom.recreate.singlepage.listening import SENDER, Listening, credentials
from simdom.recreate.singlepage.markup import Markup, without_hiding
from simdom.recreate.singlepage.model import Act
from simdom.recreate.singlepage.routing import given, pattern_of, route_cases
from simdom.recreate.singlepage.tables import Row, Table
from simdom.recreate.widgets.marks import CONTROL

SHEET = "styles/site.css"


class Drafting:
    """`files` are the pack's. With `from_start` its data is as the recording found it."""

    def __init__(self, application: Application, from_start: bool) -> None:
        self._application = app = application
        self._moment = -2 if from_start else app.scenes[-1].moment
        markups = [
            Markup(screen, app.root, app.listings, app.buttons) for screen in app.screens.values()
        ]
        self._code = "\n".join(
            [
                *map(_code_in, markups),
                *(address_code(m, True) for m in app.moves if m.lands and m.act),
            ]
        )
        self._code += "".join(
            f" {t.cell(n)}" for p in app.screens for t, n in p.keys.values() if n != t.key_field
        )
        self._code += "".join(
            f" {e.cells[n]}"
            for move in app.moves
            for e in move.effects
            for n in e.cells
            if e.row.table.cell(n) in self._code
        )
        listening = Listening(app.screens, self._columns_used, app.is_alone)
        for markup in markups:
            listening.listen(markup, app.root)
        self.transitions = listening.finish()
        self._code += str(self.transitions)
        self.routes = [self._route(markup) for markup in markups]
        self._code += str([(route.lets, route.cases) for route in self.routes]).replace("\\n", " ")
        self.tables = [
            t
            for t in app.tables
            if re.search(rf"\b({t.variable}\.|in {t.name}\b|{t.subject}\b)", self._code)
        ]
        self._markups = {markup.screen.place: markup for markup in markups}
        self.records = {table.name: self._records(table) for table in self.tables}
        self._css, self._other_routes = self._sheet(), self._redirects()

    @property
    def files(self) -> dict[str, str]:
        return self.files_with(Additions())

    def files_with(self, more: Additions) -> dict[str, str]:
        app = self._application
        start = app.href(app.surveyed.hosts.address(app.surveyed.loads[0].url))
        links, routes = OutsideLinks(app.surveyed.hosts.names, self.records.values()), []
        for route in self.routes:
            [branch] = route.branches
            body = links.kept_inside(more.mark(route, branch.body))
            routes.append(replace(route, branches=[replace(branch, body=body)]))
        self._files = files = {f"pages/{name}": text for name, text in Files(routes).files.items()}
        files[f"pages/{SHEET}"] = self._css
        files["pages/not_recorded.html"] = runtime.NOT_RECORDED_PAGE.format(
            title=runtime.NOT_RECORDED_TITLE, start=as_text(start, True)
        )
        files |= links.files(as_text(start, True)) | more.files
        files["guardrails.yaml"] = as_yaml({"hosts": {"allow": app.surveyed.hosts.names}})
        if self.transitions:
            files[CONTROLS_FILE] = self._controls
        declaration = self._declaration(start, more, links)
        return files | {"site.yaml": as_yaml(declaration)} | guide(declaration, files)

    def selector(self, act: Act) -> str:
        """For the element that an act was made on, or "" if that does nothing in the pack."""
        nodes = self._markups[act.before.place].nodes
        control, target = nodes.get(act.control), nodes.get(act.before.parts[act.target])
        if not (control and target and control.get(CONTROL)):
            return ""
        if target is control or target.get(CONTROL):
            return f"[{CONTROL}={target.get(CONTROL)}]"
        return f"[{SENDER}={control.get(CONTROL)}]"

    def examples(self) -> dict[str, dict[str, str]]:
        """By form and field, a value that the application accepted."""
        found: dict[str, dict[str, str]] = {}
        for act in (act for act in self._application.acts if act.effects):
            for markup in self._markups.values():
                nodes = markup.nodes
                own = (
                    found.setdefault(nodes[act.control].get(CONTROL), {})
                    if act.control in nodes
                    else {}
                )
                for field, value in act.after.sent.items():
                    if field.part in nodes and value.strip():
                        own.setdefault(nodes[field.part].get("name"), value)
        return found

    @cached_property
    def _controls(self) -> str:
        return as_yaml(self.transitions)

    def _columns_used(self, table: Table) -> set[str]:
        return set(re.findall(rf"\b(?:a_|each_|current_)?{table.variable}\.(\w+)", self._code)) - {
            "id"
        }

    def _route(self, markup: Markup) -> Route:
        app, screen = self._application, markup.screen
        place, door = screen.place, phrase(app.href(app.door)) if app.door else ""
        if any(scene.is_guest for scene in place.scenes):
            alert = Node(
                "p",
                {"s-for": "notice in flashes", "role": "alert"},
                [Node("", text=Source("{{ notice }}"))],
            )
            markup.body.children.append(alert)
        names = {node.get(CONTROL) for node in markup.nodes.values()}
        own = [
            each
            for each in self.transitions
            if re.sub(r".*=|\]", "", next(iter(each.values()))) in names
        ]
        code = _code_in(markup) + str(own)
        lets = dict.fromkeys(markup.lets)
        for listing in app.listings.values():
            if not listing.is_nested and re.search(
                rf"\b({listing.found}|{listing.listed}(_start|_end|_ticked)?)\b", code
            ):
                lets |= dict.fromkeys(markup.list_lets(listing))
        code += str(lets)
        subjects = [
            f"{t.variable} = {t.subject}"
            for t in app.tables
            if re.search(rf"\b{t.variable}\b", code)
        ]
        shell = Counter(scene.tree.shell for scene in screen.arrivals[:1]).most_common(1)[0][0]
        shell = shell._replace(sheets=(SHEET,), html=_plain(shell.html), body=_plain(shell.body))
        branch = Branch(place.name, markup.body, f"({markup.title})", (SHEET,))
        route = Route(place.name, pattern_of(place, app.is_alone), shell, [], [], [branch])
        route.lets, route.cases = [*subjects, *lets], route_cases(screen, door)
        query = screen.arrivals[0].address.query
        if (
            not place.keys
            and all(scene.address.query for scene in place.scenes)
            and "{" not in query
        ):
            settling = {"when": "url == path", "goto": f"{app.href(screen.arrivals[0].address)}"}
            route.cases.insert(-1, settling)
        return route

    def _redirects(self) -> dict[str, Any]:
        """The addresses that only ever led on to another."""
        app, found = self._application, dict[str, Any]()
        hosts = app.surveyed.hosts
        for load in (e for e in app.surveyed.loads if e.location and e.method == "GET"):
            assert load.location
            (place, rows), to = (
                app.places.locate(hosts.address(load.url)),
                hosts.address(load.location),
            )
            there, wanted = app.places.locate(to)
            if place.scenes or to.host not in hosts.names:
                continue
            if app.sign_in and there.scenes and all(scene.is_guest for scene in there.scenes):
                if pattern_of(place, app.is_alone) in found:
                    continue
                to = app.sign_in.after.address
            goes = app.href(to)
            goes = goes if "{" not in goes else goes.partition("?")[0]
            for parameter, (table, _) in place.keys.items():
                if (
                    table in wanted
                    and wanted[table] is rows.get(table)
                    and isinstance(parameter, int)
                ):
                    own = hosts.address(load.url).parts[parameter]
                    goes = re.sub(
                        rf"(?<=/){re.escape(own)}(?=[/?]|$)",
                        f"{{{{ {given(parameter)} }}}}",
                        goes,
                        count=1,
                    )
            found.setdefault(pattern_of(place, app.is_alone), {"goto": goes})
        return found

    def _sheet(self) -> str:
        """Each rule once, in the order in which it first applied."""
        app = self._application
        sheets, names = (
            app.surveyed.sheets(),
            (n for scene in app.scenes for n in scene.tree.shell.sheets),
        )
        rules = (
            r
            for name in dict.fromkeys(names)
            for r in tinycss2.parse_stylesheet(sheets[name], True, True)
        )
        return without_hiding(
            "\n".join(dict.fromkeys(r.serialize() for r in rules if r.type != "error"))
        )

    def _cells(self, row: Row) -> dict[str, Any]:
        table, cells = row.table, row.at(self._moment)
        return (
            {"key": row.key, "is_new": False}
            | {c: cells.get(n, "") for n, c in table.columns.items()}
            | row.own
        )

    def _columns(self, table: Table) -> dict[str, str]:
        wanted = self._columns_used(table) | {"key", "is_new"}
        model = self._cells(next(iter(table.rows.values())))
        return {name: _type_of(cell) for name, cell in model.items() if name in wanted}

    def _records(self, table: Table) -> Records:
        rows, columns = table.alive(self._moment), self._columns(table)
        cells = ({n: cell for n, cell in self._cells(row).items() if n in columns} for row in rows)
        return [{"id": number} | own for number, own in enumerate(cells, 1)]

    def _table(self, name: str, columns: dict[str, str], records: Records) -> dict[str, Any]:
        if not records:
            return {"columns": columns}
        file, self._files[file] = data_file(name, columns, records)
        return {"file": file, "columns": columns}

    def _declaration(self, start: str, more: Additions, links: OutsideLinks) -> dict[str, Any]:
        app = self._application
        tables = {
            t.name: self._table(t.name, self._columns(t), self.records[t.name]) for t in self.tables
        }
        for name, records in more.tables.items():
            columns = {column: "text" for column in records[0] if column != "id"}
            tables[name] = self._table(name, columns, records)
        if app.sign_in:
            row = {name: value for name, (_, value) in credentials(app.sign_in).items()}
            tables["accounts"] = {"rows": [row], "columns": dict.fromkeys(row, "text")}
        stored = (
            v for v in app.variables if any(screen.is_stored(v) for screen in app.screens.values())
        )
        code = "\n".join([self._code, *more.files.values()])
        declaration = {
            "format": 2,
            "description": f"Recreated from a recording of {app.scenes[0].address.host}.",
            "hosts": app.surveyed.hosts.names,
            "start": phrase(start),
            "not_found": "not_recorded.html",
            **more.declared,
            "routes": {route.pattern: route.declaration() for route in self.routes}
            | self._other_routes
            | links.routes,
            "tables": tables,
            "session": SESSION
            | more.session
            | {table.subject: f"{table.name} | None" for table in self.tables},
            "page": PAGE | {variable.name: "int" for variable in stored},
            "functions": runtime.functions(
                code,
                set(),
                [
                    FUNCTIONS,
                    *[criteria.FUNCTION] * ("meets(" in code),
                    *more.functions,
                    *links.functions,
                ],
            ),
            "setup": "\n".join(f"{t.subject} = {t.name}.get(1)" for t in self.tables),
        }
        return {name: value for name, value in declaration.items() if value}


def _type_of(cell: object) -> str:
    if isinstance(cell, list):
        return f"list[{_type_of(cell[0])}]"
    return "text" if isinstance(cell, str) else type(cell).__name__


def _plain(pairs: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    return tuple(pair for pair in pairs if pair[0] in ("lang", "dir", "class", "id"))


def _code_in(markup: Markup) -> str:
    """All the expressions of a page."""
    texts = [markup.title, *markup.lets]
    for node in markup.body.walk():
        given = (value for name, value in node.attributes.items() if name.startswith("s-"))
        sources = (
            each for each in (node.text, *node.attributes.values()) if isinstance(each, Source)
        )
        texts += [
            *given,
            *(code for each in sources for code in re.findall(r"\{\{ (.*?) \}\}", each)),
        ]
    return "\n".join(texts)
