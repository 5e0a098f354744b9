"""Attributes by which a rendered element is traced to its place in a template, and selected."""

import ast
import re
from collections import Counter
from html import unescape
from typing import NamedTuple

from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import Node, Source
from simdom.recreate.output.codes import literal
from simdom.recreate.output.routes import Route
from simdom.recreate.widgets.marks import CONTROL

MARK, ROW, PAGE = "data-mark", "data-mark-row", "data-mark-page"
_CONTROLS = ("a", "button", "input", "select", "textarea", "summary", "form", "dialog")
_BRANCHES = ("s-if", "s-elif", "s-else")
_HOLE = re.compile(r"\{\{ (.*?) \}\}")


class Marked(NamedTuple):
    """`variable` names the row of the innermost loop round the node, if there is one."""

    node: Node
    variable: str


class Printed(NamedTuple):
    """An expression that a template prints, which reads one row and nothing else."""

    variable: str
    code: str

    def of(self, row: str) -> str:
        return re.sub(rf"(?<![\w.\"']){self.variable}(?=\.)", row, self.code)

    @property
    def column(self) -> str:
        """The one column that it reads, or ""."""
        columns = set(re.findall(rf"(?<![\w.\"']){self.variable}\.(\w+)", self.code))
        return columns.pop() if len(columns) == 1 and columns != {"id"} else ""


class Marks:
    """Equal parts of different pages get equal marks, so that they can still share a file.

    `tables` gives each table's name by the variable for its rows.
    """

    def __init__(self, tables: dict[str, str]) -> None:
        self.tables = tables
        self.marked: list[Marked] = []
        self._numbers: dict[int, int] = {}
        self._names: dict[int, str] = {}
        self._taken = Names()

    def for_survey(self, route: Route, body: Node) -> Node:
        """With every mark, each loop's rows, and the row that the page is about."""
        new = self._copy(body, "", "", Counter(), None)[0]
        bound = (let.partition(" = ")[0] for let in route.lets)
        outside = _outside_loops(body)
        for name in (n for n in bound if n in self.tables and re.search(rf"\b{n}\.", outside)):
            said = Source(f"{self.tables[name]} {{{{ {name} }}}} {{{{ shown }}}} {{{{ key }}}}")
            new.children.append(Node("i", {"hidden": "", PAGE: said}))
        return new

    def for_pack(self, body: Node, used: str) -> Node:
        """With only the marks whose selectors are in `used`."""
        kept = {n: name for n, name in self._names.items() if f"[{MARK}={name}]" in used}
        return self._copy(body, "", "", Counter(), kept)[0] if kept else body

    def selector(self, number: int, hint: str) -> str:
        if number not in self._names:
            self._names[number] = self._taken.new(" ".join(hint.split()[:3]), "part")
        return f"[{MARK}={self._names[number]}]"

    def text_code(self, number: int) -> str:
        """The expression for an element's whole text or a field's value, unless that is fixed."""
        node = self.marked[number].node
        texts = [each.text for each in node.walk() if each.text.strip()]
        if "s-shows" in node.attributes:
            texts = [Source(f"{{{{ {node.get('s-shows')} }}}}")]
        elif node.tag == "input":
            texts = [node.get("value")]
        elif any(
            "s-for" in each.attributes or "s-let" in each.attributes
            for each in list(node.walk())[1:]
        ):
            return ""
        if len(texts) != 1 or not isinstance(texts[0], Source):
            return ""
        pieces = _HOLE.split(texts[0].strip())
        codes = [p if n % 2 else literal(unescape(p)) for n, p in enumerate(pieces) if p]
        return " + ".join(f"({c})" if " if " in c and len(codes) > 1 else c for c in codes)

    def printed(self, number: int) -> Printed | None:
        names = _variables(code := self.text_code(number))
        is_own = len(names) == 1 and names <= self.tables.keys()
        return Printed(names.pop(), code) if is_own else None

    def _copy(
        self,
        node: Node,
        variable: str,
        starts: str,
        counts: Counter[int],
        kept: dict[int, str] | None,
    ) -> tuple[Node, int]:
        """`starts` is "loop" or "branch" where a template round it has such a directive."""
        if not node.tag:
            return node, hash(node.text)
        if (item := node.get("s-for").partition(" in ")[0]) in self.tables:
            variable, starts = item, "loop"
        elif not starts and any(name in node.attributes for name in _BRANCHES):
            starts = "branch"
        passed = starts * (node.tag == "template")
        inner = [self._copy(child, variable, passed, counts, kept) for child in node.children]
        digest = hash((node.tag, variable, *node.attributes.items(), *(d for _, d in inner)))
        new = node.holding([child for child, _ in inner])
        is_control = node.tag in _CONTROLS or CONTROL in node.attributes
        prints = "s-shows" in node.attributes
        prints |= any(isinstance(child.text, Source) for child in node.children)
        if node.tag in ("template", "option") or not (starts or is_control or prints):
            return new, digest
        counts[digest] += 1
        number = self._numbers.setdefault(hash((digest, counts[digest])), len(self.marked))
        self.marked += [Marked(node, variable)] * (number == len(self.marked))
        if kept is None:
            new.attributes[MARK] = str(number)
            if starts == "loop":
                new.attributes[ROW] = Source(f"{self.tables[variable]} {{{{ {variable} }}}}")
        elif number in kept:
            new.attributes[MARK] = kept[number]
        return new, digest


def _variables(code: str) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(code, mode="eval")))
    except SyntaxError:
        return set()
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return {node.id for node in nodes if isinstance(node, ast.Name) and node not in called}


def _outside_loops(node: Node) -> str:
    """The expressions that are in no loop."""
    own = (text for name, text in node.attributes.items() if name[:2] == "s-" or "{{" in text)
    inner = () if "s-for" in node.attributes else map(_outside_loops, node.children)
    return " ".join([node.text * isinstance(node.text, Source), *own, *inner])
