"""A recorded page as a tree, with no script and no secret, and with links that work in a pack.

Lexbor builds the tree that html5lib would, some forty times as fast.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any, NamedTuple

import ada_url
from selectolax.lexbor import LexborHTMLParser

from simdom.dom.css.conditions import media_holds
from simdom.dom.html.encoding import decode
from simdom.dom.marks import SPACE, collapse
from simdom.recreate.evidence.addresses import Hosts
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.secrets import SCRUBBED, Secrets, is_token, looks_random
from simdom.recreate.evidence.styles import Styles
from simdom.recreate.sources import Exchange
from simdom.recreate.sources.recording import HTML
from simdom.recreate.widgets.marks import SEEN, is_mark
from simdom.views.markup import URL_ATTRIBUTES

TARGET = "data-simdom-target"  # on the element of a snapshot that a step acted on
DEEPEST = 200  # deeper elements give way to their text
_DROPPED = frozenset(
    "-comment script noscript template style link meta base noembed noframes".split()
)
_EDITABLE = ("", "true", "plaintext-only")
_RENAMED = {
    "xmp": "pre",
    "listing": "pre",
    "plaintext": "pre",
    "slot": "span",
    "frameset": "div",
    "frame": "iframe",
}
_UNUSED = re.compile(
    r"on|data-(?!testid$)|(srcset|sizes|nonce|integrity|ping|bid|srcdoc|d|points|xmlns.*"
    r"|browsergym.*|xlink:href|poster|background|cite|longdesc|data|loading|decoding)$"
)
_NAME = re.compile(r"(?!s-)[A-Za-z][\w:.-]*", re.ASCII)
_NOSCRIPT = re.compile(
    r"(<!--.*?-->|<(script|style|textarea)[\s>].*?</\2)|<noscript[\s>].*?(?:</noscript\s*>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_DOCTYPE = re.compile(r"(?:\s|<!--.*?-->|<\?[^>]*>)*+(<!doctype[^<>{]*>)", re.DOTALL | re.I)
_WAITING = re.compile(r"(loading|please wait)?[\s.…]*", re.IGNORECASE)
_REFRESH = re.compile(r"""\s*[01](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.I)
_INLINE_STYLE = re.compile(
    r"\s*(display|visibility|content-visibility|float|position|text-transform|white-space"
    r"|list-style|border|--)[^()]*",
    re.IGNORECASE,
)

Pairs = tuple[tuple[str, str], ...]


class Shell(NamedTuple):
    """What stands round a page's content, and decides with it what is visible."""

    doctype: str = "<!DOCTYPE html>"
    html: Pairs = ()
    body: Pairs = ()
    sheets: tuple[str, ...] = ()


@dataclass(eq=False)
class Page:
    shell: Shell
    title: str
    body: Node
    host: str = ""
    size: int = 0  # in elements

    @cached_property
    def text(self) -> str:
        return self.title + " " + self.body.words()

    @cached_property
    def is_blank(self) -> bool:
        """Whether it has nothing to read or to use, as a shell that waits for its script."""
        usable = self.body.find("a", "input", "button", "select", "textarea", "iframe")
        return not usable and bool(_WAITING.fullmatch(self.body.words()))

    @property
    def main(self) -> Node | None:
        return next((n for n in self.body.walk() if "main" in (n.tag, n.get("role"))), None)


def markup_of(exchange: Exchange) -> str | None:
    """None for what a browser would not show as text."""
    kind, body = exchange.media_type, exchange.body
    is_text = kind.startswith("text/") or kind.endswith("json")
    if body is None or not (is_text or kind in HTML):
        return None
    text = None
    with suppress(LookupError):
        text = body.decode(exchange.charset, "replace") if exchange.charset else None
    text = decode(body if text is None else text)
    if kind not in HTML:
        return f"<pre>\n{escape(text)}</pre>"
    return _NOSCRIPT.sub(r"\1", text) if "<noscript" in text.lower() else text


class Survey:
    """The first look at a page, for what has to be known of all before any is read."""

    def __init__(self, markup: str, url: str, styles: Styles, secrets: Secrets) -> None:
        self.markup, self.base, self.refresh = markup, url, ""
        document, sheets = LexborHTMLParser(markup), []
        if base := document.css_first("base[href]"):
            with suppress(ValueError):
                self.base = ada_url.join_url(url, base.attributes["href"] or "")
        for element in document.css("link[href], style, input, meta"):
            given = {name: value or "" for name, value in element.attributes.items()}
            kind, relations = given.get("type", "").lower(), given.get("rel", "").lower().split()
            if element.tag == "meta" or kind in ("hidden", "password"):
                value = given.get("value") or given.get("content", "")
                secrets.note_field(given.get("name") or given.get("id", ""), kind, value)
                if given.get("http-equiv", "").lower() == "refresh":
                    self._note_refresh(value)
            elif "disabled" in given or not media_holds(given.get("media", "")):
                continue
            elif element.tag == "style" and kind in ("", "text/css"):
                sheets.append(styles.inline(element.text(), self.base))
            elif "stylesheet" in relations and "alternate" not in relations:
                sheets.append(styles.linked(given.get("href", ""), self.base) or "")
        self.sheets = tuple(dict.fromkeys(filter(None, sheets[::-1])))[::-1]

    def _note_refresh(self, content: str) -> None:
        with suppress(ValueError):
            if found := _REFRESH.match(content):
                self.refresh = ada_url.join_url(self.base, found[1])


class Reader:
    """`keys` gathers the classes and ids of every page that it reads."""

    def __init__(self, hosts: Hosts, styles: Styles, secrets: Secrets) -> None:
        self._hosts, self._styles, self._secrets = hosts, styles, secrets
        self.keys: set[str] = set()
        self._kept: dict[str, bool] = {}
        self._classes: dict[str, bool] = {}

    def read(self, survey: Survey, url: str, is_snapshot: bool = False) -> Page:
        self._marks = (SEEN, TARGET) if is_snapshot else ()
        document = LexborHTMLParser(survey.markup)
        self._url, self._base, self._host = url, survey.base, self._hosts.address(url).host
        self._links: dict[str, str] = {}
        self._size, self._has_shadows = 0, "shadowrootmode" in survey.markup
        self._shadow_hosts: dict[Any, list[Any]] = {}  # the children of each, by its root's parser
        self._scrub = self._secrets.scrub if self._secrets.occur_in(document.html or "") else str
        inside = document.body or document.css_first("frameset")
        html = self._element(document.root, "html")
        body = self._element(inside, "body") if inside else Node("body")
        if inside:
            self._fill(body, inside, self._keeps_spaces(body) or self._keeps_spaces(html), 0)
        title = document.css_first("title:not(svg title)")
        doctype = _DOCTYPE.match(survey.markup)
        shell = Shell(
            self._secrets.scrub(collapse(doctype[1])) if doctype else "",
            self._telling(html),
            self._telling(body),
            survey.sheets,
        )
        name = self._scrub(collapse(title.text()).strip(SPACE)) if title else ""
        return Page(shell, name, body, self._host, self._size)

    def _telling(self, node: Node) -> Pairs:
        """Of the attributes of `html` or `body`, those that matter, so that pages share a shell."""
        telling = self._styles.telling
        given, node.attributes = node.attributes, {}
        words = (word for word in given.get("class", "").split() if f".{word.lower()}" in telling)
        given["class"] = " ".join(words)
        if "#" + given.get("id", "").lower() not in telling:
            given["id"] = ""
        return tuple(pair for pair in given.items() if pair[1] or pair[0] not in ("class", "id"))

    def _fill(self, parent: Node, source: Any, keeps_spaces: bool, depth: int) -> None:
        spaced, children = False, parent.children
        for child in self._shown_children(source):
            tag = child.tag or "-comment"
            if tag in _DROPPED or (tag == "title" and parent.tag != "svg"):
                continue
            if tag == "-text" or depth > DEEPEST:
                text = self._scrub(child.text_content if tag == "-text" else _deep_text(child))
                if keeps_spaces:
                    children.append(Node("", text=text))
                    continue
                spaced = spaced or text[:1] in SPACE
                if words := text.strip(SPACE):
                    children.append(Node("", text=collapse(words), spaced=spaced))
                    spaced = text[-1] in SPACE
                continue
            node = self._element(child, tag)
            node.spaced, spaced = spaced, False
            children.append(node)
            if tag != "iframe":
                self._fill(node, child, keeps_spaces or self._keeps_spaces(node), depth + 1)
            if node.attributes.get("contenteditable") in _EDITABLE:
                _make_textarea(node)
        parent.padded = spaced

    def _shown_children(self, source: Any) -> Iterable[Any]:
        """A shadow root stands in for an element's children, which show in its slots."""
        if not self._has_shadows:
            return source.iter(include_text=True)
        children = list(source.iter(include_text=True))
        if source.tag == "slot" and (host := self._shadow_hosts.get(source.parser)):
            name = source.attributes.get("name") or ""
            given = [
                c for c in host if (c.tag[0] != "-" and c.attributes.get("slot") or "") == name
            ]
            return given or children
        for child in children:
            if child.tag == "template" and "shadowrootmode" in child.attributes:
                inside = child.html.partition(">")[2].removesuffix("</template>")
                shadow = LexborHTMLParser(f"<body>{inside}")
                self._shadow_hosts[shadow] = children
                return self._shown_children(shadow.body)
        return children

    def _keeps_spaces(self, node: Node) -> bool:
        keys, given = self._styles.keeping_spaces, node.attributes
        if not given:
            return node.tag in keys
        classes = given.get("class", "")
        if classes not in self._classes:
            own = {"." + word for word in classes.lower().split()}
            self._classes[classes] = not keys.isdisjoint(own)
        if "id" in given and "#" + given["id"].lower() in keys:
            return True
        return self._classes[classes] or node.tag in keys or "white-space" in given.get("style", "")

    def _element(self, source: Any, tag: str) -> Node:
        self._size += 1
        attributes = {}
        for name, value in source.attributes.items():
            if name not in self._kept:
                is_used = not _UNUSED.match(name) or name in self._styles.attributes
                is_safe = bool(_NAME.fullmatch(name)) and not self._secrets.occur_in(name)
                is_safe = is_safe and not (name.startswith("on") or is_mark(name))
                self._kept[name] = bool(is_used and is_safe)
            if name not in self._marks and not self._kept[name]:
                continue
            if name in URL_ATTRIBUTES:
                attributes[name] = self._link(value or "")
            elif name != "style":
                attributes[name] = self._scrub(value or "")
            elif css := ";".join(filter(_INLINE_STYLE.fullmatch, (value or "").split(";"))):
                attributes[name] = self._scrub(css.strip())
        if "id" in attributes:
            self.keys.add("#" + attributes["id"].lower())
        if (classes := attributes.get("class")) and classes not in self._classes:
            self.keys.update("." + word for word in classes.lower().split())
        if tag == "input" and (value := attributes.get("value")):
            kind = attributes.get("type", "").lower()
            if kind == "password":
                del attributes["value"]
            elif kind == "hidden" and self._is_secret(attributes.get("name", ""), value):
                attributes["value"] = SCRUBBED
            elif kind == "hidden" and "?" in value:
                attributes["value"] = self._secrets.scrub_url(value)
        if tag == "option" and "label" in attributes:
            attributes.setdefault("value", self._scrub(collapse(source.text()).strip()))
        return Node(_RENAMED.get(tag, tag) if _NAME.fullmatch(tag) else "span", attributes)

    def _is_secret(self, name: str, value: str) -> bool:
        return is_token(name, value) or (looks_random(value) and value not in self._url)

    def _link(self, written: str) -> str:
        if written not in self._links:
            stays = written.strip()[:1] in ("", "#") and self._base == self._url
            self._links[written] = (
                self._scrub(written.strip())
                if stays
                else self._hosts.link(written, self._base, self._host)
            )
        return self._links[written]


def _make_textarea(editor: Node) -> None:
    """A policy sees an editor of rich text as it sees a textarea, and fills it in the same way."""
    has_lines = any(child.tag in ("p", "div") for child in editor.children)
    lines = filter(None, (child.words() for child in editor.children))
    text = ("\n" if has_lines else " ").join(lines)
    editor.tag, editor.children = "textarea", [Node("", text=text)] * bool(text)
    del editor.attributes["contenteditable"]


def _deep_text(element: Any) -> str:
    texts = (node for node in element.traverse(include_text=True) if node.tag == "-text")
    return "".join(node.text_content for node in texts if node.parent.tag not in _DROPPED)
