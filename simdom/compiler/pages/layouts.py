"""A page's tree to its layout program, which evaluates it into instances of its segments."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from operator import methodcaller

from simdom.compiler.assembly import Label
from simdom.compiler.language import comprehensions, expressions, source, statements
from simdom.compiler.language.coder import Coder, Names
from simdom.compiler.language.type_rules import ANY, BOOL, INT
from simdom.compiler.pages import controls, designed, dom, includes
from simdom.compiler.pages.attributes import compile_attributes
from simdom.compiler.pages.behaviour import kind_of, traits_of
from simdom.compiler.pages.marks import (
    Binder,
    are_fixed,
    is_fixed_line,
    is_fixed_tag,
    shows_when_focused,
)
from simdom.compiler.pages.segments import Mark, Node, Segment, Shown, walk
from simdom.compiler.unit import Reported, Value
from simdom.engine.browser.elements import ElementKind, Show, Trait, Visibility
from simdom.engine.expressions.instructions import Op, Register
from simdom.engine.state.values import EMPTY_TEXT
from simdom.pack.pages import elements
from simdom.pack.trees import tree
from simdom.pack.trees.designed import DesignedElement, Padding, Shuffle, VariedLine
from simdom.views.catalog import CATALOG, STANDING
from simdom.views.markup import live_attribute, text_content
from simdom.views.pieces import Piece, View

ALERT_STATES = [
    tree.Property("live", ["assertive"], True),
    tree.Property("atomic"),
    tree.Property("relevant", ["additions"], True),
]
ALERT = tree.Line(0, 1, "alert", [tree.Live(-1)], properties=ALERT_STATES, when={"alert": True})
NO_TEXT_INSIDE = frozenset("head html table thead tbody tfoot tr select optgroup ul ol dl".split())


@dataclass(frozen=True)
class Around:
    """What an element takes from its place in the tree."""

    key: Value
    visibility: Value
    parent: tree.Element | None = None
    nodes: tuple[Node, ...] = ()  # the ancestors that react to anything
    numbered: Node | None = None  # the nearest ancestor that has an id
    in_search: bool = False
    outer_names: tuple[Names, ...] = ()


Filler = Callable[["Layout", tree.Element], None]


def settles(node: Node) -> bool:
    """Whether one of its options is chosen once they have all been laid out."""
    is_group = isinstance(node.element, DesignedElement) and node.element.settles
    return is_group or node.kind == ElementKind.SELECT


class Layout:
    """`events` are those on each element, and `watched` elements get a segment of their own.

    An element's filler lays out its children, with whatever it puts around them.
    """

    def __init__(
        self,
        c: Coder,
        page: tree.Page,
        segments: list[Segment],
        base: int,
        events: dict[int, list[str]],
        watched: set[int],
        fillers: dict[int, Filler] | None = None,
    ) -> None:
        self.c, self.page, self.segments, self.base = c, page, segments, base
        self.events, self.watched, self.fillers = events, watched, fillers or {}
        self.elements = elements(page)
        for view in c.unit.bound.values():
            view.prepare(page)
        self.nodes: list[Node] = []
        self.mirrors: set[int] = set()
        self.choices: set[int] = set()  # those of the design that it has loaded
        self.recursions: list[includes.Recursion] = []
        self.selects: list[Node] = []
        self.lets: list[tree.Code] = []
        self.after_text = True
        self.around = Around(c.word(0), c.word(0))
        first = len(segments)
        self.begin_segment()
        self.segment.new_slot(c.word(EMPTY_TEXT).register)  # for the browser's own alert
        self.children(page.root)
        self.end_segment()
        self.own_segments = segments[first:]
        for index in self.mirrors:
            self.nodes[index].traits |= Trait.MIRRORED

    def begin_segment(self) -> None:
        operands = [self.around.key.register, self.around.visibility.register]
        self.segment = Segment(len(self.segments), self.base + len(self.nodes), operands, 0)
        self.after_text = True

    def end_segment(self) -> None:
        c, segment = self.c, self.segment
        segment.end_node = self.base + len(self.nodes)
        if segment.is_used:
            segment.instance = c.register()
            self.segments.append(segment)
            c.emit(Op.SEGMENT, segment.instance, segment.number, segment.operands)
        for select in self.selects:
            c.op(Op.SETTLE, ANY, Value(select.segment.instance, ANY), select.number)
        self.selects.clear()

    def apart(self, compile_inside: Callable[[], object], **changes: object) -> None:
        """Compile something in segments of its own. The current one must have been ended."""
        former = self.around
        self.around = replace(former, **changes)  # type: ignore[arg-type]
        self.begin_segment()
        compile_inside()
        self.end_segment()
        self.around = former

    def add(
        self,
        pieces_of: Callable[[View], Iterable[Piece]],
        node: Node | None,
        order: int | None = None,
        is_fixed: bool = False,
    ) -> None:
        """Every view's pieces are bound, compiled or not, since that may add to the program.

        Those of something that `is_fixed` cannot, so they are passed over.
        """
        binder, segment, unit = Binder(self, node), self.segment, self.c.unit
        for name in unit.views if is_fixed else unit.bound:
            view = unit.bound[name]
            if marks := binder.bind(pieces_of(view)):
                may_vary = not is_fixed or name not in CATALOG  # a harness's may show more
                segment.add(name, order, marks)
                segment.is_used |= may_vary or name in STANDING
                if view.is_observation and may_vary:
                    segment.seen.append(marks)

    def add_lines(self, lines: list[tree.Line], node: Node | None) -> None:
        for line in lines:
            if isinstance(line, VariedLine):
                element = node.element if node else None
                designed.choice_slot(self, line.choice)
                self.add(
                    designed.varied_pieces(line, element), node, line.order, is_fixed_line(line)
                )
                continue
            pieces_of = methodcaller("line", line, node and node.element)
            self.add(pieces_of, node, line.order, is_fixed_line(line))

    def children(self, nodes: list[tree.Node]) -> None:
        for node in nodes:
            match node:
                case tree.Element():
                    self.element(node)
                case tree.Text():
                    self.text(node)
                case tree.Let(code, inside):
                    with self.c.having(names=dict(self.c.names)):
                        statements.let(self.c, code)
                        self.lets.append(code)
                        self.children(inside)
                        self.lets.pop()
                case tree.Slot(inside):
                    *rest, outer = former = self.around.outer_names or (self.c.names,)
                    self.around = replace(self.around, outer_names=tuple(rest))
                    with self.c.having(names=dict(outer)):
                        self.children(inside)
                    self.around = replace(self.around, outer_names=former)
                case tree.Include():
                    includes.include(self, node)
                case Padding():
                    designed.pad(self, node)
                case tree.Branch() | tree.Loop() | tree.Recur():
                    self.flow(node)

    def flow(self, node: tree.Branch | tree.Loop | tree.Recur) -> None:
        if isinstance(node, tree.Recur):
            includes.shift(self, includes.deepening(self, node))
        self.end_segment()
        if isinstance(node, Shuffle):
            designed.shuffle(self, node)
        elif isinstance(node, tree.Branch):
            self.branch(node)
        elif isinstance(node, tree.Loop):
            self.loop(node)
        else:
            with self.c.unit.reporting(node.file), self.c.within(node.file):
                includes.recur(self, includes.recursion(self, node), len(self.segments))
        self.begin_segment()
        if isinstance(node, tree.Recur):
            includes.shift(self, -includes.deepening(self, node))

    def branch(self, node: tree.Branch) -> None:
        c, otherwise, done = self.c, Label(), Label()
        with c.unit.reporting(node.test):
            expressions.compile_test(c, node.test, otherwise)
        self.apart(lambda: self.children(node.children))
        if node.otherwise:
            c.jump(done)
        c.mark(otherwise)
        self.apart(lambda: self.children(node.otherwise))
        c.mark(done)

    def loop(self, node: tree.Loop) -> None:
        c, done = self.c, Label()
        items, head = c.pack([], ANY), None
        with c.unit.reporting(node.head), c.within(node.head):
            head = source.loop_head(self.c.unit, node.head)
            items = comprehensions.iterable(c, expressions.value(c, head.iter))
        known = items.type != ANY
        empty = comprehensions.iterable(c, expressions.expand(c, "[]"))
        with (
            c.having(names=dict(c.names)),
            comprehensions.looping(c, items if known else empty) as (item, _, _),
        ):
            c.names |= dict.fromkeys(source.names_in(head.target) if head else ())
            with c.unit.reporting(node.head), c.within(node.head):
                if not known or not head:
                    raise Reported
                comprehensions.bind(c, head.target, item)
                item = expressions.compile_value(c, node.key) if node.key else item
            key = c.op(Op.KEY, ANY, self.around.key, item)
            self.apart(lambda: self.children(node.children), key=key)
        if node.otherwise:
            c.emit(Op.JUMP_IF, items.register, c=done)
            self.apart(lambda: self.children(node.otherwise))
            c.mark(done)

    def text(self, text: tree.Text) -> None:
        parent, after_text = self.around.parent, self.after_text
        is_blank = all(isinstance(piece, str) and piece.isspace() for piece in text.pieces)
        if not (is_blank and not self.segment.is_used and parent and parent.tag in NO_TEXT_INSIDE):
            holder = self.nodes[parent.index] if parent and parent.tag == "textarea" else None
            is_fixed = not holder and are_fixed(text.pieces)
            self.add(lambda view: view.text(text, parent, after_text), holder, None, is_fixed)
            dom.add_text(self, text_content(text, parent), holder)
            above = self.nodes[parent.index] if parent and shows_when_focused(parent) else None
            if (
                above
                and above.segment is self.segment
                and "aria-label" not in above.element.attributes
            ):
                self.add_lines(
                    [replace(line, when={"focused": False}) for line in text.lines], above
                )
            else:
                self.add_lines(text.lines, None)
            self.after_text = True

    def hidden_unless(self, shown: Value, flags: int = 0, off: int = Visibility.HIDDEN) -> Value:
        c = self.c
        extra = expressions.expand(
            c, "on if shown else off", shown=shown, on=c.word(flags), off=c.word(off)
        )
        return c.op(Op.BIT_OR, INT, self.around.visibility, extra)

    def element(self, element: tree.Element) -> None:
        if not controls.is_gated(self, element):
            self.place(element, None)
            return
        self.end_segment()
        c, opened = self.c, controls.live_value(self, element) if element.tag == "dialog" else None
        shown = opened or c.constant(True)
        if "hidden" in element.switches:
            hidden = controls.switch(self, element.switches["hidden"])
            shown = expressions.expand(
                c, "shown and not hidden", shown=replace(shown, type=BOOL), hidden=hidden
            )
        flags = Visibility.MODAL * element.modal | Visibility.COVER * element.covers
        plain = shown.literal and not flags
        visibility = self.around.visibility if plain else self.hidden_unless(shown, flags)
        self.apart(lambda: self.place(element, opened), visibility=visibility)
        self.begin_segment()

    def root_lines(self) -> None:
        self.add(lambda view: view.start(self.page), None)
        dom.add_text(self, ["\n"])
        self.add_lines([self.page.title, ALERT], None)

    def new_node(self, element: tree.Element, live: Value | None) -> Node:
        c, around, segment, kind = self.c, self.around, self.segment, kind_of(element)
        traits = traits_of(element, kind, around.in_search)
        node = Node(element, self.base + element.index, segment, dict(c.names), kind, traits)
        self.nodes.append(node)
        if isinstance(element, DesignedElement) and element.scope is not None:
            node.names = self.nodes[element.scope].names
        if element.id_kind == "number":
            node.ordinal, segment.ids = segment.ids, segment.ids + 1
        elif element.id_kind == "frame":
            node.live = segment.new_slot(c.word(0).register)  # for its frame's number
        node.parent = around.nodes[-1].number if around.nodes else -1
        holder = {ElementKind.OPTION: ElementKind.SELECT, ElementKind.FORM: ElementKind.DIALOG}.get(
            kind
        )
        holders = [other.number for other in around.nodes if other.kind == holder]
        node.target = (
            self.base + element.target if element.target is not None else [-1, *holders][-1]
        )
        if settles(node):
            node.live = segment.new_slot(c.word(EMPTY_TEXT).register)
            segment.new_slot(c.word(EMPTY_TEXT).register)
        elif live_attribute(element) or kind == ElementKind.TEXTAREA:
            live = live or controls.live_value(self, element)
            node.live, node.live_register, node.cells = (
                segment.new_slot(live.register),
                live.register,
                live.cells,
            )
        return node

    def place(self, element: tree.Element, live: Value | None) -> None:
        if element.index == 0:
            self.root_lines()
        c, around, node = self.c, self.around, self.new_node(element, live)
        switches = {
            name: controls.switch(self, code)
            for name, code in element.switches.items()
            if name != live_attribute(element)
        }
        node.switches = {
            name: node.segment.slot(value.register) for name, value in switches.items()
        }
        compile_attributes(c, node)
        events = self.events.get(element.index, [])
        self.add(lambda view: view.open(element, events), node, None, is_fixed_tag(node))
        dom.open_element(self, node, events)
        self.reveal(element)
        self.add_lines(element.lines, node)
        if element.index == 0 and any(inner.modal for inner in self.elements):
            self.segment.always = True
            self.end_segment()
            self.begin_segment()
        reacts = node.kind != ElementKind.OTHER or element.focusable or bool(events)
        self.around = replace(
            around,
            parent=element,
            nodes=(*around.nodes, node) if reacts else around.nodes,
            numbered=node if node.ordinal >= 0 else around.numbered,
            in_search=around.in_search or element.role == "search",
        )
        self.after_text = False
        if node.kind == ElementKind.DETAILS:
            self.details(node)
        elif element.id_kind == "frame":
            self.frame(node)
        elif element.index in self.fillers:
            self.fillers[element.index](self, element)
        else:
            self.children(element.children)
        self.around, self.after_text = around, False
        self.add_lines(element.closing, node if node.segment is self.segment else None)
        self.add(lambda view: view.close(element), None, None, is_fixed=True)
        dom.close_element(self)
        if settles(node):
            self.selects.append(node)

    def details(self, node: Node) -> None:
        """All but the summary is hidden while it is closed."""
        inside = node.element.children
        is_summary = [
            any(
                isinstance(n, tree.Element) and n.target == node.element.index
                for n in walk([child])
            )
            for child in inside
        ]
        after = is_summary.index(True) + 1 if True in is_summary else 0
        self.children(inside[:after])
        self.end_segment()
        is_fold = isinstance(node.element, DesignedElement) and node.element.is_fold
        off = Visibility.FOLDED if is_fold else Visibility.HIDDEN
        visibility = self.hidden_unless(Value(node.live_register, BOOL), off=off)
        self.apart(lambda: self.children(inside[after:]), visibility=visibility)
        self.begin_segment()

    def frame(self, node: Node) -> None:
        """Another route's layout runs here, on the registers that this one is using."""
        c, depth = self.c, node.element.depth
        includes.shift(self, depth)
        self.end_segment()
        c.emit(Op.FRAME, [Register.PATH, *c.bank[: c.used]], node.segment.instance, node.number)
        self.begin_segment()
        includes.shift(self, -depth)

    def reveal(self, element: tree.Element) -> None:
        if element.shows and element.rendered:
            with self.c.unit.reporting(element.shows), self.c.showing() as cells:
                expressions.compile_value(self.c, element.shows)
            order = element.lines[0].order if element.lines else None
            marks: list[Mark] = [Shown(Show.NOTHING, 0, tuple(cells))]
            self.segment.seen.append(marks)
            for name, view in self.c.unit.bound.items():
                self.segment.add(name, None if type(view).line is View.line else order, marks)
