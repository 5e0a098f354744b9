"""Routes: which template or recorded copy answers an address, and when."""

from __future__ import annotations

import keyword
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from simdom.recreate.entities.actions import Group, command_of
from simdom.recreate.entities.families import KEY, Mask
from simdom.recreate.entities.keys import NUMBER_FIRST, NUMBER_LAST
from simdom.recreate.entities.kinds import ANY, PageKind, Path, path_of
from simdom.recreate.entities.parameters import pairs_of
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import PAGES
from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.names import RESERVED, Names
from simdom.recreate.evidence.nodes import Node, spell
from simdom.recreate.evidence.pages import Page, Shell
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.output.codes import literal
from simdom.recreate.output.runtime import NOT_RECORDED
from simdom.recreate.output.transitions import link_code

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
    kinds: list[PageKind]  # those with a template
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


def phrase(url: str) -> str:
    return f"{{{{ {literal(url)} }}}}" if "{" in url else url


def usual_shell(visits: list[Visit]) -> Shell:
    sizes: Counter[Shell] = Counter()
    for page in dict.fromkeys(visit.page for visit in visits if visit.page):
        sizes[page.shell] += page.size
    return sizes.most_common(1)[0][0] if sizes else Shell()


class Router:
    """`rows` fill the table `visits`."""

    def __init__(self, site: Site, taken: Names) -> None:
        self._site, self._taken = site, taken
        self.rows: list[dict[str, Any]] = []
        self.routes: list[Route] = []
        self._links: dict[Path, list[tuple[Mask, Group]]] = defaultdict(list)
        for group in (g for g in site.groups if g.is_link and any(a.statements for a in g.actions)):
            if found := site.families.locate(group.posts[0].request.address):
                self._links[found[0].mask[:2]].append((found[0].mask, group))
        self._done = {p.request for own in self._links.values() for _, g in own for p in g.posts}
        folded = {kind.path for kind in site.kinds if kind.template} | self._links.keys()
        kinds: dict[Path, list[PageKind]] = defaultdict(list)
        replayed: dict[Path, list[Visit]] = defaultdict(list)
        hints: dict[Path, str] = {}
        for kind in site.kinds:
            for visit in () if kind.template else filter(self._is_kept, kind.visits):
                path = kind.path if kind.path in folded else path_of(visit.address)
                replayed[path] += [visit] * (visit not in self._done)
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
            route.cases = [case for each in self._links[path] for case in self._link(route, *each)]
            self._fill(route)
            if is_remembered:
                _remember(route)
            self.routes.append(route)

    def _is_kept(self, visit: Visit) -> bool:
        is_walked = visit.step == self._site.moment and not visit.exchange.step
        return (
            is_walked
            or visit in self._site.current
            or bool(visit.landing or visit.causes or visit.to)
        )

    def _key(self, route: Route, mask: Mask) -> str:
        """An expression for the key that an address of this family holds."""
        if mask.parameter:
            return self._parameter(route, mask.parameter)
        parts = mask.parts
        codes = [_wildcard(parts, n) if parts[n] == KEY else literal(parts[n]) for n in mask.span]
        if mask.style in (NUMBER_FIRST, NUMBER_LAST):
            codes[-1] += f'.replace("_", "-").split("-")[{-(mask.style == NUMBER_LAST)}]'
        return ' + "/" + '.join(codes)

    def _link(self, route: Route, mask: Mask, group: Group) -> list[Case]:
        """A link that writes does so for any row."""
        site, request = self._site, group.posts[0].request
        said = command_of(request.address, site.families, site.timeline)
        key = self._key(route, mask)
        assert group.table
        when = _all(
            *(f"{literal(pair)} in pairs([])" for pair in said),
            f"{group.table.name}.get(key={key}) is not None",
        )
        case = {"when": when, "do": link_code(group, key), "goto": "{{ lands }}"}
        return [*self._gate([group.posts[0].source or request], when), case]

    def _pattern(self, path: Path) -> str:
        host, parts = path
        spelt = (
            f"{{{_wildcard(parts, place)}:text}}" if part == KEY else quote(part, "!$&'()*+,;=:@")
            for place, part in enumerate(parts)
        )
        local = "/" + "/".join(spelt)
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
        is_simple = (
            not (route.kinds or route.cases)
            and len(modes) == 1
            and not any(v.causes for v in visits)
        )
        is_simple = is_simple and all(visit.exchange.method == "GET" for visit in visits)
        if is_simple and len({(visit.to, self._spelling(visit.page)) for visit in visits}) == 1:
            self._fill_simple(route, visits[0], modes.pop())
            return
        if visits:
            self._add_replayed(route)
        for kind in sorted(route.kinds, key=lambda kind: (not kind.family, kind.is_absent)):
            self._add_template(route, kind)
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

    def _note(self, visit: Visit, address: Address, page: str, key: str, copy: str = "") -> None:
        plain = self._site.timeline.plain(address)
        self.rows.append(
            {
                **{
                    "id": visit.id,
                    "address": f"{page} {key} {plain.query}" * bool(copy or visit.to),
                },
                **{"page": page, "key": key, "asked": _pairs(plain) * (not copy)},
                **{"url": visit.address.local, "to": self._site.href(visit.to, visit.address.host)},
                **{"copy": copy, "title": visit.page.title if visit.page and copy else ""},
                **{"step": visit.step, "account": visit.account},
                "landing": visit.landing.id if visit.landing else 0,
                "causes": visit.causes.id if visit.causes else 0,
            }
        )

    def _add_replayed(self, route: Route) -> None:
        """Follow a recorded redirect, or turn the visitor away, or show the page."""
        visits, page, copies = route.replayed, f"{route.name}.html", dict[object, str]()
        is_wild = "{row_key" in route.pattern
        for visit in visits:
            if visit.page and (spelling := self._spelling(visit.page)) not in copies:
                copies[spelling] = f"recorded_{visit.id}"
                self._add_copy(route, visit.page, copies[spelling], "visits[visit].title")
            copy = copies[self._spelling(visit.page)] if visit.page else ""
            self._note(visit, visit.address, page, visit.address.path * is_wild, copy)
        found = f'''recorded("{page}", {"path" if is_wild else '""'}, query([]))'''
        is_back = any(visit.causes and visit.causes.goes_back for visit in visits)
        redirect = {
            "when": f"{found} is not None and {found}.to",
            "do": f"show({found})",
            "goto": "{{ came_from or visits[visit].to }}" if is_back else "{{ visits[visit].to }}",
        }
        shows = f"{found} is not None"
        answers = [visit.landing.id for visit in visits if visit.landing]
        if route.kinds and all(visit.exchange.method != "GET" for visit in visits):
            shows += f" and just in {answers}"
        route.cases += [redirect] * any(visit.to for visit in visits)
        if any(visit.page for visit in visits):
            route.cases += self._gate(visits, shows * bool(route.kinds))
            route.cases.append({"when": shows, "do": f"show({found})"})

    def _guard(self, kind: PageKind, key: str) -> str:
        """Whether an address is one of this kind's."""
        template, family = kind.template, kind.family
        assert template
        exists = f"{family.table.name}.get(key={key}) is not None" if family else ""
        if kind.is_answer:
            posts = [visit.landing.id for visit in kind.visits if visit.landing]
            return _all(f"just in {posts}", exists * template.needs_row)
        modes = [_all(*(_asks(name, value) for name, value in mode)) for mode in kind.modes]
        fits = f"({' or '.join(modes)})" if len(modes) > 1 else modes[0]
        own = {kind.search, family.mask.parameter if family else "", *template.understood}
        keys = {f.mask.parameter for f in self._site.families if f.mask[:2] == kind.path}
        own -= set() if family else keys
        own |= {name for mode in kind.modes for name, _ in mode}
        plain = [self._site.timeline.plain(kind.address(visit)) for visit in kind.visits]
        known = sorted({pair for to in plain for pair in _pairs(to.without(own))})
        rest = f"pairs({sorted(own - {''})})"
        fits = _all(fits, f"all(pair in {known} for pair in {rest})" if known else f"not {rest}")
        if not family:
            return fits
        if family.table not in self._site.tables:
            return _all(fits, key * bool(family.mask.parameter))
        if kind.is_absent:
            return _all(
                fits, key * bool(family.mask.parameter), exists.replace(" not None", " None")
            )
        is_alone = family.mask.parameter and not template.needs_row
        lacks = f'"{kind.name}" in {family.table.name}.get(key={key}).{PAGES}'
        there = key if is_alone else exists
        return _all(fits, there, lacks * bool(template.lacking))

    def _add_template(self, route: Route, kind: PageKind) -> None:
        site, template, family = self._site, kind.template, kind.family
        assert template
        body = site.chrome.for_both(template.body, kind.visits)
        route.branches.append(
            Branch(kind.name, body, template.title, usual_shell(kind.visits).sheets)
        )
        route.lets += [let for let in template.lets if let not in route.lets]
        is_alone = len(route.kinds) == 1 and not any(visit.page for visit in route.replayed)
        for name, code in template.lists.items():
            guarded = f'({code}) if shown == "{kind.name}" else []'
            route.lets.append(f"{name} = {code if is_alone else guarded}")
        key = self._key(route, family.mask) if family else ""
        does = [f"key = {key}"] * bool(family)
        does += [f"words = {self._parameter(route, kind.search)}"] if kind.search else []
        if template.views:
            does.append(f'visit = like("{kind.name}", {literal(kind.search)}).id')
            for visit in template.views.rows:
                named = site.families.row_key(kind.address(visit)) if family else None
                own = family.mask.parameter if family else ""
                address = kind.address(visit).without([own])
                self._note(visit, address, kind.name, named[1] if named else "")
        does.append(f'arrive("{kind.name}")')
        guard = self._guard(kind, key)
        route.cases += [*self._gate(kind.visits, guard), {"when": guard, "do": "\n".join(does)}]


def _wildcard(parts: tuple[str, ...], place: int) -> str:
    number = parts[: place + 1].count(KEY)
    return "row_key" + f"_{number}" * (number > 1)


def _pairs(address: Address) -> list[str]:
    return [f"{name}={value}" for name, value in pairs_of(address)]


def _asks(name: str, value: str) -> str:
    given = f"parameter({literal(name)})"
    return f'{given} != ""' if value == ANY else f"{given} == {literal(value)}"


def _remember(route: Route) -> None:
    """Note each page that it shows, for a link that signs in and then goes back there."""
    if route.branches and all("when" in case for case in route.cases):
        route.cases.append({})
    for case in (case for case in route.cases if "goto" not in case):
        case["do"] = f"{case.get('do', '')}\ncame_from = url".lstrip()


def _all(*conditions: str) -> str:
    return " and ".join(filter(None, conditions))
