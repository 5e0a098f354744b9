"""Routes: their patterns, their parameters, and the pages that they lay out."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from simdom.compiler.assembly import Label
from simdom.compiler.declarations import initial_value
from simdom.compiler.designs.selection import Selection
from simdom.compiler.language import members, queries
from simdom.compiler.language.coder import CHANGES, Coder
from simdom.compiler.language.conversions import or_else
from simdom.compiler.language.expressions import expand
from simdom.compiler.language.type_rules import ANY, TEXT, list_of, required
from simdom.compiler.pages.cases import compile_cases
from simdom.compiler.pages.layouts import Filler, Layout
from simdom.compiler.pages.segments import Node, Segment
from simdom.compiler.unit import Unit, Value
from simdom.engine.browser.elements import Trait
from simdom.engine.codes import Outcome
from simdom.engine.expressions.instructions import Op, Register
from simdom.engine.state.values import NONE
from simdom.pack import model
from simdom.pack.composition.scopes import full_name
from simdom.pack.pages import Selectable, build_page
from simdom.pack.patterns import JOINT, PARAMETER, table_named_after
from simdom.pack.problems import Mistake, suggest
from simdom.pack.trees.tree import Code, Page
from simdom.pack.types import read_declaration

if TYPE_CHECKING:
    from simdom.compiler.extras.grafting import Extras

BUILT_IN_PAGES = (
    "",
    "<!DOCTYPE html><title>Not found</title><h1>Not found</h1><p>There is no page at this address.",
    "<!DOCTYPE html><title>{{ host }}</title><h1>This site cannot be reached</h1>",
)


@dataclass
class Pages:
    """Every route's page, laid out."""

    unit: Unit
    watched: list[str]  # the selectors that tasks ask to have seen
    routes: list[dict[str, Any]] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    selectables: dict[str, Selectable | Selection] = field(default_factory=dict)
    variable_numbers: dict[str, int] = field(default_factory=dict)
    extras: "Extras | None" = None

    def page_for(self, route: model.Route) -> Page | None:
        if self.extras and route is self.extras.route:
            return self.extras.destination
        return self.unit.pack.pages.get(route.page.text) if route.page else None

    def select(self, file: str, selector: str) -> list[int]:
        if file not in self.selectables:
            self.selectables[file] = Selectable(self.unit.pack.pages[file])
        try:
            return self.selectables[file].select(selector)
        except ValueError as error:
            raise Mistake(str(error), "check its brackets and quotes") from None

    def nodes_matching(self, selector: str) -> list[Node]:
        matches = {file: self.select(file, selector) for file in self.unit.pack.pages}
        return [
            layout.nodes[i] for layout in self.layouts for i in matches.get(layout.page.file, ())
        ]

    def capture(self, c: Coder, place: Value, nodes: list[Node], name: str) -> Value | None:
        """A variable as it stood at whichever of these elements `place` is."""
        number = self.variable_numbers.setdefault(name, len(self.variable_numbers))
        for node in nodes:
            if not (value := node.names[name]):
                return None
            node.captures[number] = node.segment.slot(value.register)
        return c.op(Op.CAPTURE, value.type, place, number)  # type: ignore[union-attr]


def by_scope(nodes: list[Node], names: set[str]) -> list[tuple[list[str], list[Node]]]:
    """Group elements by which of these names they have, and of what types."""
    groups: dict[tuple, list[Node]] = {}
    for node in nodes:
        scope = tuple(
            (n, (v := node.names[n]) and v.type) for n in sorted(names) if n in node.names
        )
        groups.setdefault(scope, []).append(node)
    return [([name for name, _ in scope], group) for scope, group in groups.items()]


def split_pattern(pattern: str) -> tuple[str | None, list[str]]:
    host, _, path = (
        pattern[2:].partition("/") if pattern.startswith("//") else (None, "", pattern[1:])
    )
    if "?" in path or "#" in path:
        raise Mistake("a route is a path alone", "declare its parameters under `query`")
    return host, path.split("/")


def full_pattern(unit: Unit, pattern: Code) -> str:
    """A joined site's pattern, with the full names of its parameters and their tables."""
    path, parts = unit.scopes.path_of(pattern.file), pattern.text.split("/")
    if not path:
        return pattern.text
    own = [name for name in unit.scopes.sites[path].values if full_name(path, name) in unit.tables]
    for index, part in enumerate(parts):
        if found := PARAMETER.fullmatch(part):
            name, source, column = found.groups()
            name, source = (
                unit.scopes.look_up(word, pattern.file)
                for word in (name, source or table_named_after(name, own) or "")
            )
            typed = ":".join(filter(None, [name, source]))
            parts[index] = f"{{{typed}.{column}}}" if column else f"{{{typed}}}"
    return "/".join(parts)


def table_for(unit: Unit, name: str) -> str:
    if table := table_named_after(name, unit.tables):
        return table
    tables = suggest(name, unit.tables, "")
    raise Mistake(
        f"no table is named after {{{name}}}",
        f"write {{{name}:int}}, {{{name}:text}} or {{{name}:table}}; {tables}",
    )


def path_parameter(
    c: Coder, index: int, name: str, source: str | None, column: str | None
) -> Value:
    parts = Value(Register.PATH, list_of(TEXT))
    if source == "path":
        return expand(c, "'/'.join(parts[index:])", parts=parts, index=c.word(index))
    text = c.op(Op.ITEM, TEXT, parts, index)
    kind, _ = read_declaration(source or table_for(c.unit, name), c.unit.tables)
    if not column:
        return members.read_text(c, text, kind)
    if kind.kind != "row":
        raise Mistake(f"{source} is not a table", suggest(source or "", c.unit.tables))
    table = c.unit.tables[kind.table]
    return queries.first_row(
        c, table, {column: members.read_text(c, text, table.column(column).type)}
    )


def read_parameters(c: Coder, route: model.Route, missing: Label) -> None:
    parts = split_pattern(full_pattern(c.unit, route.pattern))[1]
    for index, part in enumerate(parts):
        with c.unit.reporting(route.pattern), c.within(route.pattern):
            if found := PARAMETER.fullmatch(part):
                c.names[found[1]] = None
                if found[2] == "path" and index < len(parts) - 1:
                    raise Mistake("a path parameter takes the rest of the URL", "put it last")
                value = path_parameter(c, index, *found.groups())
                c.emit(Op.JUMP_SAME, value.register, c.word(NONE).register, missing)
                c.names[found[1]] = Value(value.register, required(value.type))
            elif "{" in part:
                raise Mistake(f"{part!r} is not a parameter", "give {name} a part of its own")
    pairs = c.op(Op.QUERY, ANY) if route.query else c.word(0)
    for key, code in route.query.items():
        name = c.unit.scopes.look_up(key, code.file)
        c.names[name] = None
        with c.unit.reporting(code), c.within(code):
            kind, default = c.unit.declaration(code)
            # A pack that release 0.1 built has full names for its joined sites' keys.
            in_url = key.rpartition(JOINT)[2] if code.file.startswith("sites/") else key
            value = members.read_pairs(c, pairs, c.constant(in_url), kind)
            if value.type.optional and (default or not kind.optional):
                value = or_else(c, value, lambda: initial_value(c, kind, default))  # noqa: B023
            c.names[name] = Value(value.register, kind)


def lay_out(pages: Pages, route: model.Route, page: Page | None) -> dict[str, Any]:
    unit, base = pages.unit, len(pages.nodes)
    c, missing = Coder(unit, "layout"), Label()
    read_parameters(c, route, missing)
    events: dict[int, list[str]] = {}
    fillers: dict[int, Filler] = {}
    may_be_late = False
    if page:
        for transition in unit.pack.transitions:
            for index in transition.elements.get(page.file, ()):
                events.setdefault(index, []).append(transition.event)
        own = page.file in unit.pack.pages
        watched: set[int] = set()
        for selector in pages.watched * own:
            with suppress(Mistake):  # reported where it is compiled
                watched.update(pages.select(page.file, selector))
        if pages.extras:
            host = split_pattern(route.pattern.text)[0]
            fillers, may_be_late = pages.extras.fillers(page, host, events)
        with unit.reporting(Code("", f"pages/{page.file}", 1)):
            pages.layouts.append(Layout(c, page, pages.segments, base, events, watched, fillers))
            pages.nodes += pages.layouts[-1].nodes
        c.give(Outcome.PASS)
    c.mark(missing)
    c.give(Outcome.NOT_FOUND)
    files = list(unit.pack.pages)
    return {
        "layout": c.finish(),
        "page": files.index(page.file) if page and page.file in files else -1,
        "first_node": base,
        "end_node": len(pages.nodes),
        "leaves": any("leave" in names for names in events.values()),
        "may_be_late": may_be_late,
        "autofocus": any(node.traits & Trait.AUTOFOCUS for node in pages.nodes[base:]),
    }


def entering(unit: Unit, route: model.Route) -> Label:
    c, missing = Coder(unit, allowed=CHANGES), Label()
    c.place = route.pattern.file, route.pattern.line
    read_parameters(c, route, missing)
    compile_cases(c, route.cases, Outcome.PASS)
    c.mark(missing)
    c.give(Outcome.NOT_FOUND)
    return c.finish()


def compile_route(pages: Pages, route: model.Route) -> dict[str, Any]:
    unit = pages.unit
    host, parts = split_pattern(route.pattern.text)
    if host is not None and host not in unit.pack.site.hosts:
        raise Mistake(f"{host} is not one of the pack's hosts", suggest(host, unit.pack.site.hosts))
    last = PARAMETER.fullmatch(parts[-1])
    return {
        "host": unit.heap.value(host),
        "parts": unit.heap.value([None if "{" in part else unquote(part) for part in parts]),
        "rest": bool(last and last[2] == "path"),
        "enter": entering(unit, route) if route.cases else 0,
        **lay_out(pages, route, pages.page_for(route)),
    }


@cache
def built_in_page(number: int) -> Page | None:
    return build_page("", {"": BUILT_IN_PAGES[number].encode()}, [])


def precedence(route: model.Route) -> tuple[bool, int, bool]:
    pattern = route.pattern.text
    return ":path" in pattern, pattern.count("{"), not pattern.startswith("//")


def compile_routes(pages: Pages) -> None:
    site, built = pages.unit.pack.site, pages.unit.pack.pages
    own = [None, built.get(site.not_found.text) if site.not_found else None, None]
    bare = model.Route.model_construct(pattern=Code("/", "site.yaml", 1))
    for number, page in enumerate(own):
        pages.routes.append(lay_out(pages, bare, page or built_in_page(number)))
    pages.routes.append(lay_out(pages, bare, pages.extras.glitch_page if pages.extras else None))
    for route in sorted(site.routes, key=precedence):
        with pages.unit.reporting(route.pattern):
            pages.routes.append(compile_route(pages, route))
