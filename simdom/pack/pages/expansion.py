"""Directives, includes and slots, turned into one DOM with boundaries around each block."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, replace

from simdom.dom.html.limits import MOST_ELEMENTS, Excess
from simdom.dom.html.nodes import Block, Boundary, Comment, Element, Node, Text
from simdom.dom.html.parser import Parsed, parse_document, parse_fragment
from simdom.dom.marks import Marks, has_marks, is_blank
from simdom.pack.pages.attributes import read_attributes
from simdom.pack.pages.source import Source
from simdom.pack.pages.stylesheets import inline_stylesheet
from simdom.pack.problems import Problem, suggest
from simdom.pack.trees import tree

_NEED_VALUES = ("s-for", "s-key", "s-if", "s-elif", "s-let", "s-include", "s-shows", "s-design")
_DIRECTIVES = (*_NEED_VALUES, "s-else", "s-covers", "s-modal", "s-plain")
_DEEPEST_INCLUDE = 64
_LONGEST_CHAIN = 500  # of s-elif
_MOST_CHARACTERS = 64 << 20


@dataclass
class Origin:
    """Where an element was written, and the directives that stay with it."""

    file: str
    line: int
    covers: bool = False
    shows: tree.Code | None = None
    plain: bool = False


@dataclass
class _Frame:
    """A file being put in place. `content` is what its includer, `outer`, gave for its slots."""

    source: Source
    outer: _Frame | None = None
    content: list[Node] | None = None
    has_slot: bool = False

    def chain(self) -> list[_Frame]:
        return [self, *self.outer.chain()] if self.outer else [self]


@dataclass
class _Step:
    """An element as written, with its directives read."""

    element: Element
    codes: dict[str, tree.Code]


class Expander:
    def __init__(
        self, sources: Mapping[str, bytes], problems: list[Problem], verbatim: bool, copies: int
    ) -> None:
        """A file that includes itself is put in place `copies` times before it recurs."""
        self.marks = Marks()
        self.recursive_files: set[str] = set()
        self._copies = copies
        self.origins: dict[Element, Origin] = {}
        self.document = Parsed([])  # the file that holds the html element
        self._elements = self._characters = 0
        self._files = sources
        self._problems = problems
        self._verbatim = verbatim
        self._parsed: dict[str, tuple[Source, Parsed]] = {}

    @property
    def found_template(self) -> bool:
        """Whether any file used holes or directives, as a page saved from the web does not."""
        return any(source.is_template for source, _ in self._parsed.values())

    def page(self, name: str) -> list[Node]:
        """The html element, among the boundaries of the blocks that enclose it."""
        source, parsed = self._read(name, is_page=True)
        if source.is_document:
            self.document = parsed
        return self._siblings(parsed.nodes, _Frame(source))

    def _read(self, name: str, is_page: bool = False) -> tuple[Source, Parsed]:
        if name not in self._parsed:
            source = Source(name, self._files[name], self.marks, self._problems, self._verbatim)
            containers = ("template",) if self._verbatim else ("template", "slot")
            if not source.is_document:
                parsed = self._parsed[name] = source, parse_fragment(source.text, containers)
                source.is_document = is_page and not self._takes_layout(*parsed, {name})
            if source.is_document:
                self._parsed[name] = source, parse_document(source.text, containers)
        return self._parsed[name]

    def _takes_layout(self, source: Source, parsed: Parsed, seen: set[str]) -> bool:
        """Whether a file's top level includes, through any chain of files, a whole document."""
        stack = list(parsed.nodes)
        while stack and not self._verbatim:
            node = stack.pop()
            if isinstance(node, Element) and node.tag == "template":
                name = self._find(node.get("s-include").strip(), source)
                if "s-include" not in node.attributes:
                    stack += node.content
                elif name and name not in seen:
                    seen.add(name)
                    inner = self._read(name)
                    if inner[0].is_document or self._takes_layout(*inner, seen):
                        return True
        return False

    def _find(self, name: str, source: Source) -> str | None:
        """A name within pages/, or failing that, one beside the file that uses it."""
        beside = posixpath.join(posixpath.dirname(source.name), name)
        choices = map(posixpath.normpath, (name.lstrip("/"), beside))
        return next((choice for choice in choices if choice in self._files), None)

    def _count(self, nodes: list[Node]) -> None:
        """Includes and slots can double a page at each level, whatever it is that they repeat."""
        for node in nodes:
            if isinstance(node, Element):
                self._elements += 1
                self._characters += sum(map(len, [*node.attributes, *node.attributes.values()]))
            else:
                self._characters += len(node.data) if isinstance(node, Text) else len("<!---->")
        if self._elements > MOST_ELEMENTS or self._characters > _MOST_CHARACTERS:
            most = f"{MOST_ELEMENTS:,} elements or {_MOST_CHARACTERS >> 20} MB"
            raise Excess(f"the page has more than {most} with its includes in place")

    def _siblings(self, nodes: list[Node], frame: _Frame) -> list[Node]:
        self._count(nodes)
        result: list[Node] = []
        place = 0
        while place < len(nodes):
            node = nodes[place]
            place += 1
            if isinstance(node, Text):
                result.append(Text(node.data, node.line))
            elif isinstance(node, Element):
                chain = [self._step(node, frame)]
                if stray := {"s-elif", "s-else"} & chain[0].codes.keys():
                    self._report_stray(chain[0], stray.pop(), frame.source)
                while follower := _follower(chain[-1], nodes, place):
                    chain.append(self._step(follower[0], frame))
                    place = follower[1]
                if len(chain) > _LONGEST_CHAIN:
                    raise Excess(f"an s-if has more than {_LONGEST_CHAIN} branches")
                is_design = "s-design" in chain[0].codes
                result += (self._alternatives if is_design else self._chain)(chain, frame)
        return result

    def _step(self, element: Element, frame: _Frame) -> _Step:
        source, codes = frame.source, {}
        for name in () if self._verbatim else element.attributes:
            if not name.startswith("s-") or has_marks(name):
                continue
            code = source.code(element, name)
            if name not in _DIRECTIVES:
                source.report(code.line, f"{name} is not a directive", suggest(name, _DIRECTIVES))
                continue
            if has_marks(code.text):
                way_out = "name a file" if name == "s-include" else "leave out the braces"
                source.report(code.line, f"{name} cannot hold `{{{{ }}}}`", way_out)
                code = replace(code, text=self.marks.spell(code.text).strip("{}"))
            elif name in _NEED_VALUES and not code.text:
                source.report(code.line, f"{name} has no value", f'write {name}="..."')
            elif name == "s-else" and code.text:
                source.report(code.line, "s-else takes no condition", "use s-elif")
            codes[name] = code
        _check_together(element, codes, source)
        return _Step(element, codes)

    @staticmethod
    def _report_stray(step: _Step, name: str, source: Source) -> None:
        source.report(
            step.codes[name].line,
            f"{name} does not follow an element with s-if, s-elif or s-for",
            "put it right after one, with only white space between them",
        )

    def _chain(self, chain: list[_Step], frame: _Frame) -> list[Node]:
        """An element, and the s-elif and s-else elements that follow it."""
        step, codes = chain[0], chain[0].codes
        nodes = self._body(step, frame)
        rest = self._chain(chain[1:], frame) if chain[1:] else []
        if "s-let" in codes:
            nodes = enclose(Block("plain", tree.Let(codes["s-let"], [])), nodes)
        if "s-if" in codes:
            otherwise, rest = ([], rest) if "s-for" in codes else (rest, [])
            nodes = enclose(Block("branch", tree.Branch(codes["s-if"], [])), nodes, otherwise)
        if "s-for" in codes:
            otherwise, rest = ([], rest) if "s-elif" in codes else (rest, [])
            loop = tree.Loop(codes["s-for"], [], codes.get("s-key"))
            nodes = enclose(Block("loop", loop), nodes, otherwise)
        if "s-elif" in codes:
            nodes = enclose(Block("branch", tree.Branch(codes["s-elif"], [])), nodes, rest)
        return nodes

    def _alternatives(self, steps: list[_Step], frame: _Frame) -> list[Node]:
        """Siblings with one `s-design`, of which the episode's design shows one."""
        code, nodes = steps[0].codes["s-design"], list[Node]()
        if len(steps) == 1:
            advice = f'put the other layouts right after it, each with s-design="{code.text}"'
            frame.source.report(code.line, "s-design has nothing to choose between", advice)
        for number, step in reversed(list(enumerate(steps))):
            test = replace(code, text=f"_alternative({code.text!r}, {len(steps)}) == {number}")
            own, block = self._chain([step], frame), Block("branch", tree.Branch(test, []))
            nodes = enclose(block, own, nodes) if step is not steps[-1] else own
        return nodes

    def _body(self, step: _Step, frame: _Frame) -> list[Node]:
        written, source = step.element, frame.source
        if written.tag == "template" and "s-include" in step.codes:
            return self._include(step, frame)
        if written.tag == "template" and step.codes:
            return self._siblings(written.content, frame)
        if written.tag == "slot" and frame.outer:
            return self._slot(written, frame)
        attributes = {
            name: value
            for name, value in written.attributes.items()
            if self._verbatim or not name.startswith("s-")
        }
        element = Element(written.tag, attributes, namespace=written.namespace, line=written.line)
        element.modal = "s-modal" in step.codes and written.tag == "dialog"
        covers, shows = "s-covers" in step.codes, step.codes.get("s-shows")
        line, plain = source.line(written.line), "s-plain" in step.codes
        self.origins[element] = Origin(source.name, line, covers, shows, plain)
        read_attributes(element, source, self.marks)
        inside = written.content if written.tag == "slot" else written.children
        element.children = self._siblings(inside, frame)
        inline_stylesheet(element, source, self._files)
        return [element]

    def _include(self, step: _Step, frame: _Frame) -> list[Node]:
        code, content = step.codes["s-include"], step.element.content
        name = self._find(code.text, frame.source)
        if name is None:
            pages = [file for file in self._files if not file.endswith(".css")]
            frame.source.report(
                code.line, f"there is no pages/{code.text}", suggest(code.text, pages)
            )
            return self._siblings(content, frame)
        if len(frame.chain()) > _DEEPEST_INCLUDE:
            raise Excess(f"the page's includes are nested more than {_DEEPEST_INCLUDE} deep")
        given = not all(map(_is_padding, content))
        opened = [outer for outer in frame.chain() if outer.source.name == name]
        if opened and (given or len(opened) >= self._copies or opened[0].source.is_document):
            self.recursive_files.add(name)
            return self._recur(replace(code, text=name), opened[0], given, frame.source)
        source, parsed = self._read(name)
        if source.is_document:
            self.document = parsed
        inner = _Frame(source, frame, content if given else None)
        nodes = self._siblings(parsed.nodes, inner)
        if given and not inner.has_slot:
            cause = f"{name} has no slot for this template's content"
            frame.source.report(code.line, cause, f"put <slot></slot> in {name}")
        return enclose(Block("plain", tree.Include(name, [])), nodes)

    @staticmethod
    def _recur(code: tree.Code, target: _Frame, given: bool, source: Source) -> list[Node]:
        if target.outer is None or target.source.is_document:
            cause = f"{code.text} is the page or its layout, so it cannot be included again"
            source.report(code.line, cause, "move the part that repeats into a file of its own")
            return []
        if given:
            cause = "an include of a file that is already open cannot fill its slot"
            source.report(code.line, cause, "pass values with s-let instead")
        return enclose(Block("plain", tree.Recur(code)), [])

    def _slot(self, slot: Element, frame: _Frame) -> list[Node]:
        assert frame.outer
        frame.has_slot = True
        if "name" in slot.attributes:
            line = frame.source.line(slot.line)
            frame.source.report(line, "a slot cannot have a name", "pass values with s-let instead")
        if frame.content is None:
            return self._siblings(slot.content, frame)
        return enclose(Block("plain", tree.Slot([])), self._siblings(frame.content, frame.outer))


def enclose(block: Block, nodes: list[Node], otherwise: list[Node] | None = None) -> list[Node]:
    rest = [Boundary(block, "otherwise"), *otherwise] if otherwise else []
    return [Boundary(block, "open"), *nodes, *rest, Boundary(block, "close")]


def _is_padding(node: Node) -> bool:
    return isinstance(node, Comment) or (isinstance(node, Text) and is_blank(node.data))


def _follower(step: _Step, nodes: list[Node], place: int) -> tuple[Element, int] | None:
    """The element that continues a chain of s-if or of s-design, and the place after it."""
    if not {"s-if", "s-elif", "s-for", "s-design"} & step.codes.keys():
        return None
    design = step.codes.get("s-design")
    for after in range(place, len(nodes)):
        node = nodes[after]
        if isinstance(node, Element) and (
            node.get("s-design").strip() == design.text
            if design
            else node.has("s-elif") or node.has("s-else")
        ):
            return node, after + 1
        if not _is_padding(node):
            break
    return None


def _check_together(element: Element, codes: dict[str, tree.Code], source: Source) -> None:
    def report(name: str, cause: str, suggestion: str) -> None:
        source.report(codes[name].line, cause, suggestion)

    if "s-key" in codes and "s-for" not in codes:
        report("s-key", "s-key has no s-for", "put it on the element that repeats")
    if "s-include" in codes and element.tag != "template":
        report("s-include", f"s-include is on <{element.tag}>", "put it on a <template>")
    if "s-modal" in codes and element.tag != "dialog":
        report("s-modal", f"s-modal is on <{element.tag}>", "use a <dialog>, or s-covers")
    for name in ("s-shows", "s-covers", "s-plain"):
        if name in codes and element.tag == "template":
            report(name, f"{name} is on a template, which leaves no element", "move it inside")
    if "s-elif" in codes and ("s-if" in codes or "s-else" in codes):
        report("s-elif", "s-elif shares its element with s-if or s-else", "keep one of them")
    if "s-design" in codes and {"s-elif", "s-else"} & codes.keys():
        report("s-design", "s-design shares its element with s-elif or s-else", "put it inside")
    for name in ("s-for", "s-if", "s-design"):
        if name in codes and element.is_html("html", "head", "body"):
            report(name, f"a page always has one <{element.tag}>", f"move {name} inside it")
