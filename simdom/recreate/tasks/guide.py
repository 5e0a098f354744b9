"""What the tasks of a recreated site share: naming a row, getting to it, and signing in."""

import re
from collections import Counter
from typing import Any, NamedTuple

from simdom.recreate.entities.families import split_at_key
from simdom.recreate.entities.kinds import Kind
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Column, Row, Table
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.output.routes import Route, phrase
from simdom.recreate.tasks.ways import Rule, Ways

MOST_ROWS = 200
AWAY = "faithful = False"  # the data is no longer the recording's, so no recorded copy may show

Task = dict[str, Any]


class Way(NamedTuple):
    """An expert's rules, and the pages that they lead to. It may only have to arrive there."""

    rules: list[Rule]
    pages: list[Visit]
    only_arrives: bool = False


def noun(table: Table) -> str:
    return re.sub(r"(_row)?(_\d+)?$", "", table.variable).replace("_", " ")


def called(table: Table, name: str) -> str:
    """For a goal. `name` is an expression."""
    return f'the {noun(table)} "{{{{ {name} }}}}"'


def is_on(kind: Kind) -> str:
    return f'shown == "{kind.name}" and key == wanted.key'


def drawable(table: Table, label: Column, rows: list[Row]) -> str:
    """A draw among those of the rows whose names are their own and last, or "" for none."""
    said = ({label.first(row), label.last(row)} for row in table.rows.values())
    names = Counter(str(name).casefold() for own_names in said for name in own_names)
    stable = (r for r in rows if label.first(r) and not r.died and label.first(r) == label.last(r))
    own = sorted(row.id for row in stable if names[label.first(row).casefold()] == 1)
    some = f"[{table.name}[n] for n in {own[:MOST_ROWS]}]"
    return f"choice({table.name if len(own) == len(table.rows) else some})" * bool(own)


class Guide:
    """`pages` are the visits whose content some expert needs."""

    def __init__(self, site: Site, routes: list[Route]) -> None:
        self.site, self.ways = site, Ways(site, routes)
        self._said, self.signing = self.ways.sign_in()
        self.kind_of = {visit: kind for kind in site.kinds for visit in kind.visits}
        self.lists = [(k, each) for k in site.kinds if k.template for each in k.template.listed]
        self.pages: set[Visit] = set()

    def finish(self, task: Task, way: Way, needs_account: bool = False) -> Task:
        """Add the way to the expert, and signing in where a page on it needs that."""
        sessions = self.site.sessions
        self.pages.update(hop.source for visit in way.pages for hop in self.ways.to(visit))
        self.pages.update(() if way.only_arrives else way.pages)
        task["expert"] = [*task.get("expert", ()), *way.rules]
        kinds = {self.kind_of[visit] for visit in way.pages}
        needs_account |= any(sessions.is_gated(kind.visits) for kind in kinds)
        if needs_account and self.signing and not sessions.first_account:
            task["goal"] = [f"{self._said} {goal}" for goal in task["goal"]]
            task["milestones"].insert(0, {"name": "signed_in", "reached": "account > 0"})
            if "success" in task:
                task["success"] = f"account > 0 and {task['success']}"
            task["expert"].insert(0, {"use": "sign_in"})
        return task

    def label(self, table: Table) -> Column | None:
        labels = (each.label for _, each in self.lists if each.table is table and each.label)
        return next((column for column in labels if column.spare is None), None)

    def list_page(self, kind: Kind) -> Visit | None:
        plain = (v for v in kind.shown if not kind.words(v) and v.exchange.method == "GET")
        return min(plain, key=lambda visit: len(visit.address.query), default=None)

    def to_page(self, visit: Visit) -> Way:
        return Way(self.ways.rules(visit), [visit])

    def to_row(self, example: Visit) -> Way:
        """To the page that is for the row `wanted` what `example` is for its own."""
        ways, named = self.ways, self.site.families.row_key(example.address)
        assert named
        start, end = split_at_key(ways.href(example.address), named[1]) or ("", "")
        going = {"goto": f"{phrase(start)}{{{{ wanted.key }}}}{phrase(end)}"}
        lists = [(k, each) for k, each in self.lists if each.table is named[0] and each.link]
        for kind, each in sorted(lists, key=lambda pair: -len(pair[1].rows)):
            if page := self.list_page(kind):
                where = f"{each.variable} == wanted"
                click = {"click": each.link, "when": ways.at(page), "where": where}
                return Way([click, *ways.rules(page)[:-1], going], [page, example])
        return Way([going], [example])
