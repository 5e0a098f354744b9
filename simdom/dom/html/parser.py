"""HTML to nodes. html5lib builds the tree; this adds `template` and today's rules for `select`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import html5lib
from html5lib._tokenizer import HTMLTokenizer
from html5lib.constants import namespaces, tokenTypes

from simdom.dom.html.builder import Builder, finish
from simdom.dom.html.limits import Excess
from simdom.dom.html.nodes import Element, Node

Token = dict[str, Any]
_START, _END, _COMMENT = tokenTypes["StartTag"], tokenTypes["EndTag"], tokenTypes["Comment"]
_MAX_NESTING = 64
_PREFORMATTED = ("listing", "pre", "textarea")
_CONTEXTS = {
    **dict.fromkeys(("caption", "colgroup", "tbody", "tfoot", "thead"), "table"),
    **{"col": "colgroup", "tr": "tbody", "td": "tr", "th": "tr"},
}
_MODES = {
    **dict.fromkeys(("tbody", "tfoot", "thead"), "inTableBody"),
    **{"td": "inCell", "th": "inCell", "tr": "inRow", "table": "inTable"},
    **{"caption": "inCaption", "colgroup": "inColumnGroup", "frameset": "inFrameset"},
}


@dataclass
class Parsed:
    nodes: list[Node]
    doctype: str = ""
    quirks: bool = False


def parse_document(text: str, containers: tuple[str, ...] = ("template",)) -> Parsed:
    """`nodes` holds the html element. `containers` are the tags that parse as `template` does."""
    source = _Source(text, containers)
    parser = _Parser(source, None, ())
    parser.run()
    return Parsed(finish(parser.tree.document), parser.tree.doctype, parser.compatMode == "quirks")


def parse_fragment(text: str, containers: tuple[str, ...] = ("template",)) -> Parsed:
    """Parse as a template's content, which may be rows, cells or options."""
    return Parsed(_content(_Source(text, containers), ("",)))


class _Source:
    """One stream of tokens, each with its line, that a parser and those nested in it share."""

    def __init__(self, text: str, containers: tuple[str, ...]) -> None:
        self.tokenizer = HTMLTokenizer(text)
        self.containers = containers
        self.tokens = self._with_lines()

    def _with_lines(self) -> Iterator[Token]:
        line = 1
        for token in self.tokenizer:
            if token["type"] != tokenTypes["ParseError"]:
                token["line"] = line
                yield token
                line = self.tokenizer.stream.position()[0]


def _content(source: _Source, inside: tuple[str, ...]) -> list[Node]:
    """Read up to the end tag of the innermost container."""
    outer = source.tokenizer.parser
    parser = _Parser(source, "div", inside)
    parser.run()
    source.tokenizer.parser = outer
    return finish(parser.tree.openElements[0])


class _Feed:
    """What html5lib takes for its tokenizer."""

    def __init__(self, tokenizer: Any, tokens: Iterator[Token]) -> None:
        vars(self).update(tokenizer=tokenizer, tokens=tokens)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.tokenizer, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.tokenizer, name, value)

    def __iter__(self) -> Iterator[Token]:
        return self.tokens


class _Parser(html5lib.HTMLParser):
    phase: Any
    innerHTML: Any

    def __init__(self, source: _Source, context: str | None, inside: tuple[str, ...]) -> None:
        super().__init__(tree=Builder)
        self.source = source
        self.inside = inside
        self.innerHTMLMode = context is not None
        self.container = context
        self.context_is_open = context is not None
        self.scripting = True
        self.tokenizer = _Feed(source.tokenizer, self._tokens())
        source.tokenizer.parser = self

    def run(self) -> None:
        self.reset()
        while True:
            try:
                return self.mainLoop()
            except AssertionError:
                # html5lib asserts on a few misnested tables; carry on with the next token.
                if self.tokenizer.tokens.gi_frame is None:
                    return

    def parseError(self, *_: Any) -> None:
        pass

    def resetInsertionMode(self) -> None:
        above = [node.name for node in self.tree.openElements[:0:-1] if _is_html(node)]
        modes = (_MODES[name] for name in chain(above, [self.innerHTML]) if name in _MODES)
        self.phase = self.phases[next(modes, "inBody")]

    def _tokens(self) -> Iterator[Token]:
        drops_newline = False
        for token in self.source.tokens:
            self.tree.line = token["line"]
            kind = token["type"]
            if drops_newline and kind == tokenTypes["SpaceCharacters"]:
                token["data"] = token["data"].removeprefix("\n")
            drops_newline = kind == _START and token["name"] in _PREFORMATTED
            if kind != _START and kind != _END:
                if token["type"] != tokenTypes["SpaceCharacters"] or token["data"]:
                    yield token
            elif token["name"] in self.source.containers and not self._is_foreign(token):
                if kind == _START:
                    yield from self._container(token)
                elif token["name"] in self.inside[-1:]:
                    return
            elif kind == _END:
                if token["name"] != "select" or not self._close("select"):
                    yield token
            else:
                yield from self._start_tag(token)

    def _is_foreign(self, token: Token) -> bool:
        """A plain `template` in SVG is an SVG element, but a directive is a directive anywhere."""
        current = self.tree.openElements[-1:]
        if not current or _is_html(current[0]):
            return False
        if token["type"] == _END:
            return any(node.name == token["name"] for node in self.tree.openElements)
        return len(self.source.containers) == 1

    def _start_tag(self, token: Token) -> Iterator[Token]:
        name = token["name"]
        if self.context_is_open and name not in ("script", "style", "link", "meta"):
            self.context_is_open = False
            self.innerHTML = _CONTEXTS.get(name, "div")
            self.resetInsertionMode()
        if name in ("select", "input") and self._close("select") and name == "select":
            return
        if name in ("option", "optgroup", "hr") and self._find("select"):
            self._close("option")
            if name != "option":
                self._close("optgroup")
        in_body = self.phase in (self.phases["inBody"], self.phases["inCell"])
        if name in ("dialog", "search") and in_body and _is_html(self.tree.openElements[-1]):
            self.phases["inBody"].startTagCloseP(token)  # html5lib does not know these as blocks
            return
        yield token
        if name in _PREFORMATTED:  # html5lib would miss the first newline inside a table
            body = self.phases["inBody"]
            body.processSpaceCharacters = body.processSpaceCharactersNonPre
        if self.phase in (self.phases["inSelect"], self.phases["inSelectInTable"]):
            self.resetInsertionMode()

    def _find(self, name: str) -> int:
        """The place of the nearest open element called `name` in this table cell, or 0."""
        stack = self.tree.openElements
        for place in range(len(stack) - 1, 0, -1):
            if stack[place].name == name and _is_html(stack[place]):
                return place
            if stack[place].name in ("table", "td", "th", "object", "select"):
                break
        return 0

    def _close(self, name: str) -> bool:
        if place := self._find(name):
            if self.phase is self.phases["inTableText"]:
                self.phase.flushCharacters()
                self.phase = self.phase.originalPhase
            del self.tree.openElements[place:]
        return bool(place)

    def _container(self, token: Token) -> Iterator[Token]:
        """A comment goes wherever it stands, as a template does, so the element rides in one."""
        element = Element(token["name"], dict(token["data"]), line=token["line"])
        if any(self.phase is self.phases[name] for name in ("initial", "beforeHtml", "beforeHead")):
            yield {"type": _START, "name": "head", "data": {}, "selfClosing": False}
        if self.phase in (self.phases["afterBody"], self.phases["afterAfterBody"]):
            self.phase = self.phases["inBody"]
        if len(self.inside) < _MAX_NESTING:
            element.content = _content(self.source, (*self.inside, token["name"]))
        elif any(name.startswith("s-") for name in element.attributes):
            raise Excess(f"the page's templates are nested more than {_MAX_NESTING} deep")
        if self.phase is self.phases["afterHead"]:
            self.tree.insertComment({"data": element}, self.tree.headPointer)
        else:
            yield {"type": _COMMENT, "data": element}


def _is_html(node: Any) -> bool:
    return bool(node.namespace == namespaces["html"])
