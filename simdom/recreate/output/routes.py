"""Routes: which template or recorded copy answers an address, and when."""

from __future__ import annotations

import keyword
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from simdom.recreate.entities.families import FREE, KEY
from simdom.recreate.entities.kinds import Kind, Path, path_of
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import PAGES
from simdom.recreate.evidence.names import RESERVED, Names
from simdom.recreate.evidence.nodes import Node, spell
from simdom.recreate.evidence.pages import Page, Shell
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.output.runtime import NOT_RECORDED

Case = dict[str, str]
UNASKED = {"when": "query([])", "goto": NOT_RECORDED}


@dataclass(eq=False)
class Branch:
    """One thing that a route may show: while `shown` is its name. `title` is an expression."""

    name: str
    body: Node
    title: str
    sheets: tuple[str, ...]


@dataclass(eq=False)
class Route:
    name: str
    pattern: str
    shell: Shell
    kinds: list[Kind]  # those with a template
    replayed: list[Visit]
    branches: list[Branch] = field(default_factory=list)
    lets: list[str] = field(default_factory=list)
    query: dict[str, str] = field(default_factory=dict)
    cases: list[Case] = field(default_factory=list)

    @property
    def file(self) -> str:
        return f"{self.name}.html"

    def declaration(self) -> dict[str, Any]:
        parts = {"page": self.file * bool(self.branches), "query": self.query, "cases": self.cases}
        return {name: value for name, value in parts.items() if value}


def literal(text: str) -> str:
    """As an expression, in double quotes where it can be."""
    written = repr(text)
    return f'"{written[1:-1]}"' if '"' not in text and "'" not in text else written


def phrase(url: str) -> str:
    return f"{{{{ {literal(url)} }}}}" if "{" in url else url


def usual_shell(visits: list[Visit]) -> Shell:
    sizes: Counter[Shell] = Counter()
    for page in dict.fromkeys(visit.page for visit in visits if visit.page):
        sizes[page.shell] += page.size
    return sizes.most_common(1)[0][0] if sizes else Shell()


class Router:
    """`copies` are the visits that a template gives way to. `rows` fill the table `visits`."""

    def __init__(self, site: Site, copies: set[Visit], taken: Names) -> None:
        self._site, self._copies, self._taken = site, copies, taken
        self.rows: list[dict[str, Any]] = []
        self.routes: list[Route] = []
        folded = {kind.path for kind in site.kinds if kind.template}
        kinds: dict[Path, list[Kind]] = defaultdict(list)
        replayed: dict[Path, list[Visit]] = defaultdict(list)
        hints: dict[Path, str] = {}
        for kind in site.kinds:
            for visit in () if kind.template else kind.visits:
                path = kind.path if kind.path in folded else path_of(visit.address)
                replayed[path].append(visit)
                hints.setdefault(path, " ".join(visit.address.parts) if kind.family else kind.name)
            if kind.template:
                kinds[kind.path].append(kind)
                hints[kind.path] = kinds[kind.path][0].name
        names = Names(["not_recorded"])
        is_remembered = any(post.goes_back and not post.form for post in site.timeline.posts)
        for path, hint in hints.items():
            shown = [visit for kind in kinds[path] for visit in kind.shown]
            shell = site.shells[path] if shown else usual_shell(replayed[path])
            route = Route(names.new(hint), self._pattern(path), shell, kinds[path], replayed[path])
            self._fill(route)
            if is_remembered:
                _remember(route)
            self.routes.append(route)

    def _pattern(self, path: Path) -> str:
        host, parts = path
        spelt = {KEY: "{row_key:text}", FREE: "{row_title:text}"}
        local = "/" + "/".join(spelt.get(part) or quote(part, "!$&'()*+,;=:@") for part in parts)
        is_named = len(self._site.timeline.hosts.names) > 1 or local.startswith("//")
        return f"//{host}{local}" if is_named else local

    def _parameter(self, route: Route, name: str) -> str:
        is_free = name not in RESERVED and name not in self._taken and not keyword.iskeyword(name)
        if not (name.isascii() and name.isidentifier() and name[0] != "_" and is_free):
            return f"parameter({literal(name)})"
        route.query[name] = "text"
        return name

    def _fill(self, route: Route) -> None:
        visits = route.replayed
        modes = {self._site.timeline.plain(visit.address).query for visit in visits}
        is_simple = not route.kinds and len(modes) == 1 and not any(v.causes for v in visits)
        is_simple = is_simple and all(visit.exchange.method == "GET" for visit in visits)
        if is_simple and len({(visit.to, self._spelling(visit.page)) for visit in visits}) == 1:
            self._fill_simple(route, visits[0], modes.pop())
            return
        for kind in sorted(route.kinds, key=lambda kind: (not kind.is_answer, not kind.search)):
            self._add_template(route, kind)
        if visits:
            self._add_replayed(route)
        route.cases.append({"goto": NOT_RECORDED})
        route.cases.sort(key=lambda case: "just in" not in case.get("when", ""))

    def _spelling(self, page: Page | None) -> object:
        is_only = page is None or self._site.versions[page] == 1
        return page if is_only or not page else (page.shell, page.title, spell([page.body]))

    def _gate(self, visits: list[Visit], guard: str = "") -> list[Case]:
        sessions = self._site.sessions
        if not sessions.door or not sessions.is_gated(visits):
            return []
        door = sessions.door.href(visits[0].address.host)
        back = f"{'&' if '?' in door else '?'}{quote(sessions.return_parameter)}={{{{ url }}}}"
        goto = door + back if sessions.return_parameter and "{" not in door else phrase(door)
        return [{"when": _all("not account", guard), "goto": goto}]

    def _fill_simple(self, route: Route, visit: Visit, mode: str) -> None:
        route.cases = self._gate(route.replayed)
        route.cases.append(UNASKED | ({"when": f"query([]) != {literal(mode)}"} if mode else {}))
        if visit.page:
            self._add_copy(route, visit.page, "", literal(visit.page.title))
        else:
            route.cases.append({"goto": phrase(self._site.href(visit.to, visit.address.host))})

    def _add_copy(self, route: Route, page: Page, name: str, title: str) -> None:
        body = self._site.wardrobe.body(page, route.shell)
        body = self._site.chrome.for_both(body, route.replayed)
        route.branches.append(Branch(name, body, title, page.shell.sheets))

    def _note(
        self,
        route: Route,
        visit: Visit,
        page: str,
        key: str,
        asked: str,
        copies: dict[object, str] | None,
    ) -> None:
        """Add a visit's row, and with `copies`, a branch for its page unless one has it."""
        copy = ""
        if copies is not None and visit.page:
            if (spelling := self._spelling(visit.page)) not in copies:
                copies[spelling] = f"recorded_{visit.id}"
                self._add_copy(route, visit.page, copies[spelling], "visits[visit].title")
            copy = copies[spelling]
        self.rows.append(
            {
                **{"id": visit.id, "address": f"{page} {key} {asked}", "page": page, "key": key},
                **{"url": visit.address.local, "to": self._site.href(visit.to, visit.address.host)},
                **{"copy": copy, "title": visit.page.title if visit.page and copy else ""},
                **{"step": visit.step, "account": visit.account},
                "landing": visit.landing.id if visit.landing else 0,
                "causes": visit.causes.id if visit.causes else 0,
            }
        )

    def _cases(
        self, visits: list[Visit], guard: str, found: str, does: list[str], shows: str
    ) -> list[Case]:
        """Follow a recorded redirect, or turn the visitor away, or show the page."""
        redirect = {
            "when": _all(guard, f"{found} is not None and {found}.to"),
            "do": f'show({found}, "")',
            "goto": "{{ visits[visit].to }}",
        }
        if any(visit.causes and visit.causes.goes_back for visit in visits):
            redirect["goto"] = "{{ came_from or visits[visit].to }}"
        page = {"when": _all(guard, shows), "do": "\n".join(does)}
        cases = [redirect] * any(visit.to for visit in visits) + self._gate(visits, guard)
        return [*cases, {name: code for name, code in page.items() if code}]

    def _add_replayed(self, route: Route) -> None:
        site, by_key, copies = self._site, "{row_key" in route.pattern, dict[object, str]()
        page = f"{route.name}.html"
        for visit in route.replayed:
            key = (site.families.locate(visit.address) or (None, ""))[1] * by_key
            self._note(route, visit, page, key, site.timeline.plain(visit.address).query, copies)
        key_code = "row_key" if by_key else '""'
        found = f'recorded("{page}", {key_code}, query([]))'
        does = [f'show({found}, "")']
        route.cases += self._cases(route.replayed, "", found, does, f"{found} is not None")

    def _add_template(self, route: Route, kind: Kind) -> None:
        site, template, family = self._site, kind.template, kind.family
        assert template
        sheets = usual_shell(kind.visits).sheets
        body = site.chrome.for_both(template.body, kind.visits)
        route.branches.append(Branch(kind.name, body, template.title, sheets))
        route.lets += [let for let in template.lets if let not in route.lets]
        is_alone = len(route.kinds) == 1 and not route.replayed
        for name, code in template.lists.items():
            guarded = f'({code}) if shown == "{kind.name}" else []'
            route.lets.append(f"{name} = {code if is_alone else guarded}")
        words = self._parameter(route, kind.search) if template.searched else ""
        own = [name for name in (family and family.mask.parameter, words and kind.search) if name]
        query = f"query([{', '.join(map(literal, own))}])"
        key, guard, shows = '""', "", ""
        if family:
            parameter, table = family.mask.parameter, family.table.name
            key = self._parameter(route, parameter) if parameter else "row_key"
            guard = f"{query} == {literal(kind.mode)}" if kind.mode else f"not {query}"
            shows = f"{table}.get(key={key}) is {'' if kind.is_absent else 'not '}None"
            if template.lacking:
                shows += f' and "{kind.name}" in {table}.get(key={key}).{PAGES}'
            guard = _all(guard, key * bool(parameter), shows * kind.is_absent)
            shows *= not kind.is_absent
        if kind.is_answer:
            posts = [visit.landing.id for visit in kind.visits if visit.landing]
            guard = f"just in {posts}"
            shows = shows.partition(" and ")[0] if family and family.table.is_written else shows
        asked = '""' if family or kind.is_answer else query
        asked = f'"?" + {words} if {words} else {asked}' if words else asked
        does = [f"key = {key}"] * bool(family) + [f"words = {words}"] * bool(words)
        copied = self._copies.intersection(kind.visits)
        is_pure = not (
            template.views or copied or any(v.to or v.landing or v.causes for v in kind.visits)
        )
        if family and is_pure:
            does += [f'shown = "{kind.name}"']
            route.cases += self._cases(kind.visits, guard, "", does, shows)
            return
        copies: dict[object, str] = {}
        for visit in kind.visits:
            row = (site.families.locate(visit.address) or (None, ""))[1] if family else ""
            mode = site.timeline.plain(visit.address).without(own).query
            mode = (
                f"?{kind.words(visit)}"
                if words and kind.words(visit)
                else mode * (not family and not kind.is_answer)
            )
            self._note(route, visit, kind.name, row, mode, copies if visit in copied else None)
        found = f'recorded("{kind.name}", {key}, {asked})'
        example = min(
            kind.shown,
            key=lambda v: (bool(v.landing), -v.page.size if v.page and kind.words(v) else 0),
        ).id
        like = f'like("{kind.name}", {key}, {asked}, {example})'
        if not family and not kind.is_answer:
            shows = f"{words} or {found} is not None" if words else f"{found} is not None"
            shows = f"({shows})" if guard else shows
        does.append(f'show({like if family or words else found}, "{kind.name}")')
        route.cases += self._cases(kind.visits, guard, found, does, shows)


def _remember(route: Route) -> None:
    """Note each page that it shows, for a link that signs in and then goes back there."""
    if route.branches and all("when" in case for case in route.cases):
        route.cases.append({})
    for case in (case for case in route.cases if "goto" not in case):
        case["do"] = f"{case.get('do', '')}\ncame_from = url".lstrip()


def _all(*conditions: str) -> str:
    return " and ".join(filter(None, conditions))
