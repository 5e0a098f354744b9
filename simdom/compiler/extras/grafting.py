"""Putting clutter and late content into each page's layout, and adding the pages of both."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial

from simdom.compiler.assembly import Label
from simdom.compiler.extras import glitches, markup
from simdom.compiler.extras.clutter import Clutter
from simdom.compiler.extras.markup import Zone
from simdom.compiler.extras.partials import FILE, Subroutines, lay_out_fragment, on_click, page_of
from simdom.compiler.extras.survey import fixed_text
from simdom.compiler.extras.vocabulary import vocabulary_for
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.expressions import compile_test
from simdom.compiler.language.type_rules import ANY, INT, TEXT
from simdom.compiler.pages.behaviour import kind_of
from simdom.compiler.pages.layouts import Filler, Layout
from simdom.compiler.pages.routes import Pages
from simdom.compiler.unit import Value, Variable, tab_word
from simdom.engine.browser.elements import ElementKind
from simdom.engine.codes import Outcome
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import EMPTY_TEXT, NONE
from simdom.engine.verbs import Verb
from simdom.pack import model
from simdom.pack.pages import elements
from simdom.pack.trees import tree
from simdom.pack.trees.designed import Shuffle

TAB_WORDS = {
    "_clutter_frame": ("inside", INT),
    "_glitch_kind": ("glitch", INT),
    "_clutter_entry": ("entry", INT),  # of the history; a later one is larger
    "_glitch_form": ("form_url", TEXT),
    "_glitch_late": ("late", INT),
}


def code(text: str) -> tree.Code:
    return tree.Code(text, FILE, 1)


def holder(nodes: list[tree.Node], tag: str, reacting: Collection[int] = ()) -> tree.Element | None:
    """The first such element that is always on show, and is in none that has a line or reacts.

    So a design never changes its depth, and no click inside it reaches the site's own elements.
    """
    for node in nodes:
        if isinstance(node, tree.Branch | tree.Loop) and not isinstance(node, Shuffle):
            continue
        if isinstance(node, tree.Element):
            reacts = node.focusable or node.index in reacting or kind_of(node) != ElementKind.OTHER
            hides = not node.rendered or node.covers or "hidden" in node.switches
            stands_out = reacts or (node.tag != tag and any(n.numbered for n in node.lines))
            if hides or (stands_out and node.tag not in ("html", "body")):
                continue
            if node.tag == tag:
                return node
        if found := holder(getattr(node, "children", []), tag, reacting):
            return found
    return None


class Extras:
    """Make it before the routes are compiled, and `finish` it after them.

    `plain` is the pack without its designs.
    """

    def __init__(self, pages: Pages, plain: model.Pack) -> None:
        self.pages, self.unit, self.plain = pages, pages.unit, plain
        self.words, self.subroutines = vocabulary_for(plain), Subroutines(pages)
        self.clutter = Clutter(pages, plain, self.words, self.subroutines)
        self.has_clutter = code(self.clutter.is_shown())
        for name, (field, kind) in TAB_WORDS.items():
            self.unit.variables[name] = Variable(tab_word(field), kind, writable=False)
        self.glitch_page = page_of(glitches.glitch_page(self.words))
        self.destination = page_of(markup.destination_page(self.words))
        pattern = code(self.clutter.places.prefix + "{_n:int}")
        self.route = model.Route.model_construct(pattern=pattern, page=code(FILE))
        self.unit.pack.site.routes.append(self.route)
        self.hosts: dict[Layout, str | None] = {}

    def fillers(
        self, page: tree.Page, host: str | None, events: dict[int, list[str]]
    ) -> tuple[dict[int, Filler], bool]:
        """What lays out the children of some elements of a page, and whether those may be late."""
        if page is self.glitch_page:
            events |= {e.index: ["click"] for e in elements(page) if e.tag == "button"}
            return {}, False
        plain, body = self.plain.pages.get(page.file), holder(page.root, "body")
        if not body or not (plain or page is self.destination):
            return {}, False
        # The plain page decides, so that an episode is the same in an image without designs.
        has_main, is_late = self.judge(plain) if plain else (True, False)
        content = (has_main and holder(body.children, "main")) or body
        fill = partial(self.fill, host=host, body=body, content=content, is_late=is_late)
        return {body.index: fill, content.index: fill}, is_late

    def judge(self, page: tree.Page) -> tuple[bool, bool]:
        """Whether its `main` can hold clutter, and whether its content may be late."""
        reacting = {i for each in self.plain.transitions for i in each.elements.get(page.file, ())}
        main = holder(page.root, "main", reacting)
        content = main or holder(page.root, "body")
        return bool(main), bool(content and glitches.may_be_late(page, content))

    @contextmanager
    def between_segments(self, layout: Layout, test: tree.Code) -> Iterator[None]:
        past = Label()
        layout.end_segment()
        with layout.c.having(names={}):
            compile_test(layout.c, test, past)
            yield
        layout.c.mark(past)
        layout.begin_segment()

    def fill(
        self, layout: Layout, element: tree.Element, *, host: str | None, body: tree.Element,
        content: tree.Element, is_late: bool,
    ) -> None:  # fmt: skip
        c, page, depth = layout.c, layout.page, element.depth
        self.hosts[layout] = host
        zones = [Zone.TOP, Zone.BOTTOM] * (element is body)
        zones[1:1] = [Zone.BEFORE_CONTENT, Zone.AFTER_CONTENT] * (element is content)
        with self.between_segments(layout, self.has_clutter):
            if element is body:
                self.clutter.begin_page(c, page)
            for zone in zones[: len(zones) // 2]:
                self.clutter.show(c, zone, page, host, depth)
        if element is content and is_late:
            with self.between_segments(layout, code("_glitch_late and not _clutter_frame")):
                self.subroutines.call(c, self.placeholder, depth)
            layout.flow(tree.Branch(code("not _glitch_late or _clutter_frame"), element.children))
        else:
            layout.children(element.children)
        with self.between_segments(layout, self.has_clutter):
            for zone in zones[len(zones) // 2 :]:
                self.clutter.show(c, zone, page, host, depth)

    def placeholder(self, c: Coder, depth: int) -> None:
        lay_out_fragment(self.pages, c, glitches.placeholder(self.words), depth)

    def finish(self) -> Label:
        """Gives the program of the expert's moves on these pages."""
        for layout, host in self.hosts.items():
            self.clutter.nodes[host] += layout.nodes
        own = [node for each in self.pages.layouts if each.page.file == FILE for node in each.nodes]
        self.subroutines.compile()
        by_class: dict[str, list[int]] = {}
        for node in own:
            element = node.element
            name = fixed_text(element.attributes.get("class", [])) or element.tag
            by_class.setdefault(name, []).append(node.number)
            if element.tag == "button":
                resume = Coder(self.unit)
                resume.give(Outcome.RESUME)
                on_click(node, resume)
        return self.recovery(by_class)

    def recovery(self, nodes: dict[str, list[int]]) -> Label:
        """Wait for late content. Read what became of a request, and go on. Go back from clutter."""
        c, arrived, informed, came_forward = Coder(self.unit), Label(), Label(), Label()

        def shown(name: str) -> Value:
            return c.op(Op.MATCH, ANY, NONE, self.unit.heap.words(nodes[name]))

        def act(name: str, verb: Verb = Verb.CLICK) -> None:
            place, absent = shown(name), Label()
            c.emit(Op.JUMP_SAME, place.register, c.word(NONE).register, absent)
            c.give(c.pack([verb, place if verb == Verb.CLICK else NONE, EMPTY_TEXT]))
            c.mark(absent)

        compile_test(c, code("_glitch_late"), arrived)
        c.give(c.pack([Verb.NOOP, NONE, EMPTY_TEXT]))
        c.mark(arrived)
        c.emit(Op.JUMP_OTHER, shown("status").register, c.word(NONE).register, informed)
        act("summary")
        c.mark(informed)
        act("onward")
        # The link is one request from any depth. But a rule that went back to here must go on.
        compile_test(c, code("_clutter_entry < _clutter_origin_entry"), came_forward)
        act("back", Verb.GO_BACK)
        c.mark(came_forward)
        act("back")
        c.give(NONE)
        return c.finish()
