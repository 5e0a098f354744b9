"""What only a task's checks and experts can ask: what was seen, what shows, and what was so."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from simdom.compiler.assembly import Label, Step
from simdom.compiler.language import calls, expressions, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import truth
from simdom.compiler.language.type_rules import ANY, BOOL, INT, NOTHING
from simdom.compiler.pages.routes import Pages, by_scope
from simdom.compiler.pages.segments import Node
from simdom.compiler.unit import Reported, Unit, Value, Variable, tab_word
from simdom.engine.expressions.instructions import Moment, Op
from simdom.engine.state.image import WATCHED_MASK
from simdom.engine.state.values import NONE
from simdom.pack.problems import Mistake, Problem, suggest
from simdom.pack.trees.tree import Code

MOST_WATCHED = 30  # columns of one table


@dataclass
class TaskScope:
    pages: Pages
    watch: Coder  # the program that runs after each step, to set latches
    watch_steps: list[Step | Label] = field(default_factory=list)
    variables: dict[str, Variable | None] = field(default_factory=dict)
    latches: dict[str, Variable] = field(default_factory=dict)
    watched: int = 0


def scope_of(c: Coder, name: str) -> TaskScope:
    if not c.task:
        raise Mistake(f"{name}() cannot be used here", "it is for a task's checks and expert")
    c.does("volatile")
    return c.task


def matching(pages: Pages, selector: str) -> list[Node]:
    if nodes := pages.nodes_matching(selector):
        return nodes
    if any(
        route.page and route.page.text not in pages.unit.pack.pages
        for route in pages.unit.pack.site.routes
    ):
        raise Reported  # it may be for a page that has a mistake of its own
    known = {
        mark + word
        for node in pages.nodes
        for mark, name in ((".", "class"), ("#", "id"))
        for piece in node.element.attributes.get(name, ())
        for word in (piece.split() if isinstance(piece, str) else ())
    }
    advice = suggest(selector.split()[-1], known, "compare it with the page's markup")
    raise Mistake(f"{selector!r} matches nothing on any page", advice)


def each_element(
    c: Coder, selector: str, names: set[str], body: Callable[[Value, list[Node], Label], None]
) -> None:
    """Compile `body` for each visible match. It is given the place, and the label of the next.

    Elements that lack a variable which `body` needs are left out, if others have it.
    """
    assert c.task
    c.footprint.sees_page = True
    pages, failures, groups = c.task.pages, [], by_scope(matching(c.task.pages, selector), names)
    for own, nodes in groups:
        place, again, done = c.copy(c.word(NONE)), Label(), Label()
        try:
            with c.having(names=dict(c.names), steps=[], cells=None):
                c.mark(again)
                pick = c.word(c.unit.heap.words(sorted(node.number for node in nodes)))
                c.emit(Op.MATCH, place.register, place.register, pick.register)
                c.emit(Op.JUMP_SAME, place.register, c.word(NONE).register, done)
                c.names |= {name: pages.capture(c, place, nodes, name) for name in own}
                body(place, nodes, again)
                c.mark(done)
                steps = c.steps
            c.steps += steps
        except Mistake as mistake:
            failures.append((len(own), mistake))
    if len(failures) == len(groups):
        raise max(failures, key=lambda failure: failure[0])[1]


def any_element(c: Coder, selector: ast.expr, condition: ast.expr | None, on_screen: bool) -> Value:
    if not isinstance(selector, ast.Constant) or not isinstance(selector.value, str):
        raise Mistake(
            "a selector is written in quotes", "put what varies in the condition after it"
        )
    result, found = c.copy(c.constant(True)), Label()

    def test(place: Value, nodes: list[Node], again: Label) -> None:
        if on_screen:
            c.emit(Op.JUMP_UNLESS, c.op(Op.ON_SCREEN, BOOL, place).register, c=again)
        if condition:
            expressions.branch(c, condition, again, False)
        c.jump(found)

    each_element(c, selector.value, source.names_in(condition) if condition else set(), test)
    c.move(result.register, c.constant(False))
    c.mark(found)
    return Value(result.register, BOOL)


def latch(c: Coder, name: str, nodes: list[ast.expr], test: Callable[[Coder], Value]) -> Value:
    """Whether a test has held after any step."""
    scope, key = scope_of(c, name), name + "".join(map(ast.dump, nodes))
    if local := sorted({n for node in nodes for n in source.names_in(node)} & c.names.keys()):
        raise Mistake(
            f"{name}() cannot use {local[0]!r}", "use only the task's and the site's variables"
        )
    if key not in scope.latches:
        scope.latches[key] = variable = c.unit.add_variable(BOOL, NONE)
        watch, following = scope.watch, Label()
        with watch.having(origin=c.origin, place=c.place, steps=[], takes=c.takes):
            watch.emit(Op.RESUME_AT, c=following)
            watch.emit(Op.JUMP_IF, watch.load(variable).register, c=following)
            watch.emit(Op.STORE, variable.offset, test(watch).register)
            watch.mark(following)
            steps = watch.steps
        scope.watch_steps += steps
    return truth(c, replace(c.load(scope.latches[key]), type=ANY))


@calls.builtin
def ever(c: Coder, condition: ast.expr) -> Value:
    return latch(c, "ever", [condition], lambda watch: expressions.as_bool(watch, condition))


@calls.builtin
def visible(c: Coder, selector: ast.expr, condition: ast.expr | None = None) -> Value:
    scope_of(c, "visible")
    return any_element(c, selector, condition, False)


@calls.builtin
def seen(c: Coder, what: ast.expr, condition: ast.expr | None = None) -> Value:
    if isinstance(what, ast.Constant):
        nodes: list[ast.expr] = [what, condition] if condition else [what]
        return latch(c, "seen", nodes, lambda watch: any_element(watch, what, condition, True))
    row, tag = sought_cell(c, what, condition)
    return c.op(Op.SEEN, BOOL, row, tag)


def sought_cell(c: Coder, what: ast.expr, condition: ast.expr | None = None) -> tuple[Value, int]:
    """The row that `seen` is given, and the tag of its cell. Pages are told to watch for it."""
    scope, column = scope_of(c, "seen"), what.attr if isinstance(what, ast.Attribute) else None
    row = expressions.value(c, what.value if isinstance(what, ast.Attribute) else what)
    if row.type.kind != "row" or condition:
        raise Mistake(f"{row.type} cannot be seen", "give a row, a row's column, or a selector")
    table = c.unit.tables[row.type.table]
    if column and table.column(column).type.kind == "row":
        row = c.cell(row, table, table.column(column))
        table, column = c.unit.tables[row.type.table], None
    c.unit.sought.append((table.name, column, c.place))
    table.watched = table.watched or []
    if column and table.column(column) not in table.watched:
        table.watched.append(table.column(column))
    if len(table.watched) > MOST_WATCHED:
        raise Mistake(
            f"tasks watch too many columns of {table.name}", f"watch {MOST_WATCHED} or fewer"
        )
    scope.watched |= 1 << (table.number + 1 & WATCHED_MASK)
    number = table.watched.index(table.column(column)) + 1 if column else 0
    return row, (table.number + 1) << 8 | number


def never_shown(unit: Unit) -> list[Problem]:
    """Each use of `seen` that could never hold. Call it once the pages are drawn."""
    shown = unit.shown | {(table, None) for table, _ in unit.shown}
    cause = "no page shows {}, so it is never seen"
    advice = "put it in a page's {{ }}, or name it in an element's s-shows"
    return [
        Problem(
            *place,
            cause.format(f"{table}.{column}" if column else f"a cell of {table}"),
            advice,
        )
        for table, column, place in unit.sought
        if (table, column) not in shown
    ]


@calls.builtin
def at(c: Coder, page: ast.expr) -> Value:
    files, file = list(c.unit.pack.pages), expressions.value(c, page).literal
    if file not in files:
        if any(route.page and route.page.text == file for route in c.unit.pack.site.routes):
            raise Reported
        raise Mistake(f"no route shows the page {file!r}", suggest(str(file), files))
    now = c.load(Variable(tab_word("page"), INT))
    return expressions.expand(c, "now == page", now=now, page=c.word(files.index(file)))


@calls.builtin
def old(c: Coder, expression: ast.expr) -> Value:
    if isinstance(expression, ast.Name) and expression.id in c.unit.pack.site.session:
        cause = f"`old` goes back in the tables, and {expression.id} is a session variable"
        raise Mistake(cause, f"keep it in `setup`, as in at_first = {expression.id}")
    c.does("volatile")
    former = c.op(Op.MOMENT, ANY, Moment.START)
    with c.having(allowed=frozenset()):
        value = expressions.value(c, expression)
    c.op(Op.MOMENT, NOTHING, former)
    return value


def watched_selectors(unit: Unit, codes: list[Code]) -> list[str]:
    """The selectors given to `seen`, which layouts must know of beforehand."""
    selectors = set()
    for code in codes:
        try:
            nodes = list(ast.walk(source.expression(unit, code))) if "seen(" in code.text else []
        except Mistake:
            continue  # reported where it is compiled
        for node in nodes:
            match node:
                case ast.Call(
                    func=ast.Name(id="seen"), args=[ast.Constant(value=str(selector)), *_]
                ):
                    selectors.add(selector)
    return sorted(selectors)
