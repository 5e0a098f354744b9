"""A copy of a page's tree that designs are worked into, and what they ask about it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from simdom.compiler.designs import choices
from simdom.compiler.designs.styles import Styles
from simdom.compiler.designs.usage import PageUsage, Usage
from simdom.compiler.pages.segments import walk
from simdom.dom.accessibility.names import FROM_CONTENT
from simdom.dom.places import Flow, Place
from simdom.pack.pages import Selectable, elements
from simdom.pack.trees import tree
from simdom.pack.trees.designed import DesignedElement as Element
from simdom.pack.trees.designed import clone
from simdom.pack.trees.tree import Line, Node

Change = Callable[[Node], list[Node]]

_NAMING_TAGS = frozenset("label legend caption figcaption summary select textarea svg".split())
_NAMING_ROLES = FROM_CONTENT | {"textbox", "searchbox", "combobox", "listbox", "grid", "treegrid"}


def branches_of(node: Node) -> list[str]:
    """The names of its lists of nodes."""
    return [part for part in ("children", "otherwise") if hasattr(node, part)]


def fixed(pieces: Sequence[Node]) -> str | None:
    """The text, or None if it has holes."""
    return "".join(map(str, pieces)) if all(isinstance(p, str) for p in pieces) else None


def is_blank(node: Node) -> bool:
    return isinstance(node, tree.Text) and (fixed(node.pieces) or "x").isspace()


def ancestors(element: Element) -> Iterator[Element]:
    while element.parent:
        yield (element := element.parent)


def inside(nodes: list[Node]) -> Iterator[Element]:
    """Every element among these nodes and in them."""
    return (node for node in walk(nodes) if isinstance(node, Element))


def near(element: Element) -> Iterator[Element]:
    yield from ancestors(element)
    yield from inside([element])


def salt_of(element: Element) -> tuple[str, int, str]:
    """What is the same for an element on every page that includes it."""
    return element.file, element.line, element.tag


def rewritten(pieces: list[Node], change: Change) -> list[Node]:
    """A name with each of its leaves changed."""
    result: list[Node] = []
    for piece in pieces:
        inner = {
            part: rewritten(getattr(piece, part), change)
            for part in ("children", "otherwise")
            if getattr(piece, part, None)
        }
        result += change(clone(piece, **inner) if inner else piece)
    return result


def rewritten_line(line: Line, change: Change) -> Line:
    def apply(pieces: list[Node] | None) -> list[Node] | None:
        return pieces and rewritten(pieces, change)

    states = [clone(s, value=apply(s.value), needs=apply(s.needs)) for s in line.properties]
    texts = {part: apply(getattr(line, part)) for part in ("name", "echo", "unless_in")}
    return clone(line, properties=states, **texts)


def rewrite_names(node: Element | tree.Text, change: Change) -> None:
    node.lines = [rewritten_line(line, change) for line in node.lines]
    if isinstance(node, Element):
        node.name = rewritten(node.name, change)


def _controls_read(node: Element | tree.Text) -> set[int]:
    texts = [
        pieces
        for line in node.lines
        for pieces in (line.name, line.unless_in, *(state.value for state in line.properties))
        if pieces and not (len(pieces) == 1 and isinstance(pieces[0], str))
    ]
    return {piece.element for text in texts for piece in walk(text) if isinstance(piece, tree.Live)}


def relink(nodes: list[Node], numbers: dict[int, int]) -> None:
    """Give new numbers to the elements that these nodes refer to."""

    def change(piece: Node) -> list[Node]:
        if isinstance(piece, tree.Live):
            return [clone(piece, element=numbers.get(piece.element, piece.element))]
        return [piece]

    for node in walk(nodes):
        if isinstance(node, Element | tree.Text) and _controls_read(node):
            rewrite_names(node, change)
        for name in ("target", "form", "scope") if isinstance(node, Element) else ():
            if (old := getattr(node, name)) in numbers:
                setattr(node, name, numbers[old])


def lines_in(nodes: list[Node]) -> Iterator[Line]:
    """In the order of the markup."""
    for node in nodes:
        yield from getattr(node, "lines", ())
        yield from lines_in([*getattr(node, "children", ()), *getattr(node, "otherwise", ())])
        yield from getattr(node, "closing", ())


def inner_flow(flow: Flow, role: str) -> Flow:
    return Place(flow).inside(role, False).flow


def is_own(line: Line, element: Element) -> bool:
    """Whether it is the element's own line or that of its end, and not one inside it."""
    return line.part == "end" or (line.numbered and line is element.lines[0])


def move(
    nodes: list[Node], levels: int, order: int, old: Flow = "lines", new: Flow = "lines"
) -> None:
    """Put copied nodes deeper, and from one flow into another. Their lines keep markup's order."""

    def moved(line: Line, old: Flow, new: Flow) -> Line:
        flow = new if line.flow == old else line.flow
        return clone(line, depth=line.depth + levels, order=order, flow=flow)

    for node in nodes:
        flows = old, new
        if isinstance(node, Element):
            flows = inner_flow(old, node.role), inner_flow(new, node.role)
            node.closing, node.lines = (
                [moved(line, *((old, new) if is_own(line, node) else flows)) for line in lines]
                for lines in (node.closing, node.lines)
            )
            node.depth += levels
        elif isinstance(node, tree.Text):
            node.lines = [moved(line, old, new) for line in node.lines]
        for part in ("children", "otherwise"):
            move(getattr(node, part, []), levels, order, *flows)


class Draft:
    """`elements` starts with the plain page's, and an element's `index` is its place there."""

    def __init__(self, page: tree.Page, usage: Usage) -> None:
        self.page, self.pack_usage, self.selectable = page, usage, Selectable(page)
        self.usage = PageUsage(usage, usage.pack, page.file, self.selectable)
        self.elements: list[Element] = []
        self.root = self._copied(page.root, None, None)
        self.written = [*self.elements]
        for element in self.written:
            element.origin = element.index
        self.styles = Styles(elements(page))
        self.referrers: dict[int, set[int]] = {}
        self.titles: set[str | None] = set()  # the ids in `aria-labelledby`; None for any
        for element in self.written:
            for index in {element.target, element.form, *_controls_read(element)}:
                if index is not None and index != element.index:
                    self.referrers.setdefault(index, set()).add(element.index)
            ids = fixed(element.attributes.get("aria-labelledby", []))
            self.titles.update([None] if ids is None else ids.split())
        self.has_owners = any("aria-owns" in element.attributes for element in self.written)

    def _copied(self, nodes: list[Node], parent: Element | None, loop: Node | None) -> list[Node]:
        result: list[Node] = []
        for node in nodes:
            new: Any
            if isinstance(node, tree.Element):
                new = clone(node, Element, parent=parent, siblings=result, loop=loop)
                new.index, new.picked = len(self.elements), dict(getattr(node, "picked", {}))
                new.plain = node.plain or bool(parent and parent.plain)
                self.elements.append(new)
                new.children = self._copied(node.children, new, loop)
            else:
                new = clone(node)
                around = new if isinstance(node, tree.Loop) else loop
                for part in branches_of(node):
                    setattr(new, part, self._copied(getattr(node, part), parent, around))
            result.append(new)
        return result

    def copy(self, nodes: list[Node], beside: Element) -> list[Node]:
        """A copy that refers to its own elements, for a place beside an element."""
        new = self._copied(nodes, beside.parent, beside.loop)
        olds = (node for node in walk(nodes) if isinstance(node, tree.Element))
        relink(new, {a.index: b.index for a, b in zip(olds, inside(new), strict=True)})
        return new

    def offer(
        self, first: Element, last: Element, others: list[list[Node]], guard: str = ""
    ) -> None:
        """Let the design choose between a run of siblings and other nodes for their place."""
        siblings, salt = first.siblings, salt_of(last)
        start, end = (next(n for n, s in enumerate(siblings) if s is e) for e in (first, last))
        nodes, choice = siblings[start : end + 1], choices.choice_for("markup", *salt)
        numbers = choices.spread(range(len(others) + 1), *salt)
        file = next((n.head.file for n in walk(nodes) if isinstance(n, tree.Loop)), "")
        for number, other in enumerate(others, 1):
            holds = [each == number for each in numbers]
            test = choices.test_for(choice, holds, file or f"pages/{last.file}", last.line)
            test = tree.Code(f"({test.text}) and {guard}", test.file, test.line) if guard else test
            for held in (other, nodes):
                for node in (node for node in held if isinstance(node, Element)):
                    node.siblings = held
            nodes = [tree.Branch(test, other, nodes)]
        siblings[start : end + 1] = nodes

    def text_choice(self, element: Element) -> int:
        is_own = f"/{self.page.file}".endswith(f"/{element.file}")
        return choices.OWN_TEXT if is_own else choices.INCLUDED_TEXT

    def uses(self, some: Iterable[Element]) -> set[str]:
        return {use for element in some for use in self.usage.uses.get(element.origin, ())}

    def takes_text(self, element: Element) -> bool:
        """Whether what is inside it goes into a name, which a change there could alter."""
        own_id = element.attributes.get("id")
        if own_id and self.titles and not self.titles.isdisjoint((None, fixed(own_id))):
            return True
        is_naming = element.tag in _NAMING_TAGS or element.role in _NAMING_ROLES
        return is_naming or (element.focusable and element.tag != "dialog")

    def is_free(self, element: Element) -> bool:
        """Whether it shows, may be redesigned, and is no part of a name."""
        if element.plain or not element.rendered or self.has_owners:
            return False
        return not any(map(self.takes_text, ancestors(element)))

    def is_movable(self, nodes: list[Node]) -> bool:
        """Whether their lines can stand at another depth."""
        return not any(
            isinstance(node, tree.Recur | tree.Slot)
            or (isinstance(node, Element) and (node.tag == "dialog" or node.id_kind == "frame"))
            for node in walk(nodes)
        )

    def is_copyable(self, nodes: list[Node]) -> bool:
        """Whether nothing outside refers to them, and their lines are in the markup's order."""
        found = list(inside(nodes))
        origins, orders = {e.origin for e in found}, [line.order for line in lines_in(nodes)]
        is_closed = all(self.referrers.get(origin, set()) <= origins for origin in origins)
        is_titled = any(
            self.titles and e.attributes.get("id") and self.takes_text(e) for e in found
        )
        is_kept = any(element.plain for element in found)
        is_simple = self.is_movable(nodes) and orders == sorted(orders)
        return is_closed and is_simple and not is_kept and not is_titled
