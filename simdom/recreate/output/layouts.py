"""Routes' pages as files, with what they share in layouts and partials."""

from collections import Counter, defaultdict
from itertools import takewhile

from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import Node, Source, directed, spell
from simdom.recreate.evidence.pages import Shell
from simdom.recreate.evidence.shells import document
from simdom.recreate.output.routes import Branch, Route, literal

SMALLEST_PARTIAL = 12  # nodes
LONGEST_FILE, SHORTEST_SECTION = 400, 60  # nodes; a longer template is cut into sections
LARGEST_HEADER = 80
LARGEST_SPLIT = 150_000  # a page much larger may include nothing
_FRAMES = ("div", "main", "section", "article", "center")
_PARTIALS = ("header", "nav", "footer", "aside", "div", "section", "ul", "ol", "table", "form")
_SECTIONS = (*_PARTIALS, "main", "article", "fieldset", "dialog", "details", "dl")
_CHOOSING = ("s-for", "s-key", "s-if", "s-elif", "s-else")
_UNBROKEN = ("p", "a", "svg", "math", "pre", "select", "table", "tbody", "thead", "tfoot", "tr")


class Files:
    """`files` maps names within pages/ to source, and `routes` maps each to those that use it."""

    def __init__(self, routes: list[Route]) -> None:
        self.files: dict[str, str] = {}
        self.users: dict[str, list[Route]] = defaultdict(list)
        self._digests: dict[Node, tuple[int, int]] = {}
        self._slotted: dict[Node, bool] = {}
        self._counts: Counter[int] = Counter()
        self._partials: dict[int, str] = {}
        self._by_text: dict[str, str] = {}
        self._names = Names()
        groups: dict[tuple[Shell, int | None], list[Route]] = defaultdict(list)
        for route in routes:
            for branch in route.branches:
                self._digest(branch.body)
            if route.branches:
                shell = route.shell._replace(sheets=_shared_sheets(route))
                is_mixed = any(branch.sheets != shell.sheets for branch in route.branches)
                header = None if is_mixed else self._header(route.branches[0].body)
                groups[shell, header].append(route)
        frames = []
        for (_, header), group in groups.items():
            bodies = [branch.body for route in group for branch in route.branches]
            # What stands outside the branches would get the stylesheets of them all.
            is_apart = header is None or len(bodies) < 2
            frames.append(
                (bodies[0].holding([Node("slot")]), bodies) if is_apart else self._frame(bodies)
            )
        for frame, contents in frames:
            for node in (frame, *contents):
                self._count(node)
        for group, (frame, contents) in zip(groups.values(), frames, strict=True):
            self._write(group, frame, contents)

    def _digest(self, node: Node) -> tuple[int, int]:
        """A hash that is equal where the source is, and the count of nodes."""
        if not node.tag:
            return hash((node.text, node.spaced)), 1
        if node not in self._digests:
            inner = [self._digest(child) for child in node.children]
            own = (node.tag, node.spaced, node.padded, *node.attributes.items(), *inner)
            self._digests[node] = hash(own), 1 + sum(size for _, size in inner)
        return self._digests[node]

    def _header(self, node: Node) -> int:
        while node.children and (node.tag == "body" or self._digest(node)[1] > LARGEST_HEADER):
            node = node.children[0]
        return hash((node.tag, *node.attributes.items()))

    def _frame(self, nodes: list[Node]) -> tuple[Node, list[Node]]:
        """What the elements share, round a slot, and for each a holder of what goes in the slot."""
        lists = [node.children for node in nodes]
        start = self._shared_run(lists)
        end = self._shared_run([children[start:][::-1] for children in lists])
        middles = [children[start : len(children) - end] for children in lists]
        tags = {
            (m[0].tag, m[0].spaced, *m[0].attributes.items()) if len(m) == 1 else ()
            for m in middles
        }
        if len(tags) == 1 and tags != {()} and _can_frame(middles[0][0]):
            inner, contents = self._frame([middle[0] for middle in middles])
        else:
            inner, contents = Node("slot"), [Node("template", None, middle) for middle in middles]
        return nodes[0].holding(
            [*lists[0][:start], inner, *lists[0][len(lists[0]) - end :]]
        ), contents

    def _shared_run(self, lists: list[list[Node]]) -> int:
        places = zip(*lists, strict=False)
        is_shared = (nodes[0].tag and len(set(map(self._digest, nodes))) == 1 for nodes in places)
        return len(list(takewhile(bool, is_shared)))

    def _has_slot(self, node: Node) -> bool:
        if node not in self._slotted:
            self._slotted[node] = node.tag == "slot" or any(map(self._has_slot, node.children))
        return self._slotted[node]

    def _count(self, node: Node) -> None:
        for child in node.children if node.tag not in _UNBROKEN else ():
            if len(child.children) > 0:
                digest, size = self._digest(child)
                if size >= SMALLEST_PARTIAL:
                    self._counts[digest] += child.tag in _PARTIALS and not self._has_slot(child)
                    if self._counts[digest] < 2:
                        self._count(child)

    def _with_partials(self, node: Node, users: list[Route]) -> Node:
        if node.tag in _UNBROKEN or not SMALLEST_PARTIAL < self._digest(node)[1] < LARGEST_SPLIT:
            return node
        new = node.holding([self._partial(child, users) for child in node.children])
        for place, child in enumerate(new.children) if self._digest(new)[1] > LONGEST_FILE else ():
            is_long = child.tag in _SECTIONS and self._digest(child)[1] >= SHORTEST_SECTION
            if is_long and not self._has_slot(child) and _has_code(child):
                new.children[place] = self._including(self._file(child), child, users)
        return new.holding(new.children)

    def _partial(self, node: Node, users: list[Route]) -> Node:
        digest = self._digest(node)[0]
        if self._counts[digest] < 2:
            return self._with_partials(node, users)
        if digest not in self._partials:
            self._partials[digest] = self._file(self._with_partials(node, users))
        return self._including(self._partials[digest], node, users)

    def _file(self, node: Node) -> str:
        """Write a part, less the directives that choose or repeat it, and give its file's name."""
        given = (node.get(name) for name in ("data-form", "id", "aria-label", "class"))
        said = next((text for text in given if text and not isinstance(text, Source)), node.tag)
        inside = node.holding(node.children)
        inside.attributes = {n: text for n, text in node.attributes.items() if n not in _CHOOSING}
        inside.spaced = False
        if (text := spell([inside])) not in self._by_text:
            self._by_text[text] = name = f"parts/{self._names.new(said, 'part')}.html"
            self.files[name] = text
        return self._by_text[text]

    def _including(self, name: str, node: Node, users: list[Route]) -> Node:
        self.users[name] += users
        choosing = {n: code for n, code in node.attributes.items() if n in _CHOOSING}
        return Node("template", choosing | {"s-include": name}, spaced=node.spaced)

    def _write(self, group: list[Route], frame: Node, contents: list[Node]) -> None:
        name = f"layouts/{self._names.new('main' if not self.files else group[0].name)}.html"
        head = [Node("title", None, [Node("", text=Source("{{ title }}"))])]
        head += map(_link, _shared_sheets(group[0]))
        self.files[name] = document(group[0].shell, head, self._with_partials(frame, group)) + "\n"
        self.users[name] += group
        remaining = iter(contents)
        for route in group:
            parts = {
                b: self._with_partials(next(remaining), [route]).children for b in route.branches
            }
            for branch, nodes in parts.items() if len(parts) > 1 else ():
                if (
                    SHORTEST_SECTION
                    < self._digest(Node("template", None, nodes))[1]
                    < LARGEST_SPLIT
                ):
                    own = f"{route.name}/{branch.name}.html"
                    self.files[own] = spell(nodes)
                    parts[branch] = [self._including(own, Node(""), [route])]
            lets = "; ".join([*route.lets, f"title = {_title(route.branches)}"])
            page = Node("template", {"s-include": name, "s-let": lets}, _chosen(route, parts))
            self.files[route.file] = spell([page]) + "\n"
            self.users[route.file].append(route)


def _has_code(node: Node) -> bool:
    """A copy's long text is best left in one piece."""
    return any(
        isinstance(each.text, Source) or any(name[:2] == "s-" for name in each.attributes)
        for each in node.walk()
    )


def _can_frame(node: Node) -> bool:
    return node.tag in _FRAMES and not any(name.startswith("s-") for name in node.attributes)


def _link(sheet: str) -> Node:
    return Node("link", {"rel": "stylesheet", "href": "/" + sheet})


def _shared_sheets(route: Route) -> tuple[str, ...]:
    places = zip(*(branch.sheets for branch in route.branches), strict=False)
    return tuple(names[0] for names in takewhile(lambda names: len(set(names)) == 1, places))


def _title(branches: list[Branch]) -> str:
    last = branches[-1].title
    others = [
        f"({b.title}) if shown == {literal(b.name)} else " for b in branches if b.title != last
    ]
    return "".join(others[:100]) + last


def _chosen(route: Route, parts: dict[Branch, list[Node]]) -> list[Node]:
    """Branches with stylesheets of their own stand in one chain, which keeps the sheets apart."""
    if len(parts) == 1:
        return parts[route.branches[0]]
    shared = len(_shared_sheets(route))
    by_sheets: dict[tuple[str, ...], list[Branch]] = defaultdict(list)
    for branch in parts:
        by_sheets[branch.sheets[shared:]].append(branch)
    chain: list[Node] = []
    for sheets, branches in by_sheets.items():
        nodes = [directed("s-if", f'shown == "{b.name}"', parts[b]) for b in branches]
        if len(by_sheets) == 1:
            return nodes
        test = {"s-elif" if chain else "s-if": f"shown in {[b.name for b in branches]}"}
        chain.append(Node("template", test, [*map(_link, sheets), *nodes]))
    return chain
