"""The recorded stylesheets: with their imports in place, and cut down to the recorded pages."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

import ada_url
import tinycss2

from simdom.dom.css.stylesheet import read_sheet
from simdom.recreate.evidence.names import Names
from simdom.recreate.sources import Exchange

# The properties that can change a line of an observation, short of what marks a table as data.
TELLING = (
    *("display", "visibility", "content-visibility", "float", "position"),
    *("text-transform", "white-space", "list-style-type", "content"),
)
MOST_IMPORTS = 200
INSERTED, _INSERTED_RULE = "styles/inserted.css", "/**/"  # `simdom record` starts each so
_UNNAMED = 'list-style-type: " "'  # a marker that is a picture has no name
_STEM = re.compile("(?:[a-z_-]{1,16}(?![a-zA-Z0-9]))?")  # never a hash or a token
_GROUPS = ("media", "supports", "layer")
_KEY = re.compile(r"[.#](?:[\w-]|\\[0-9a-fA-F]{1,6} ?|\\.|[^\x00-\x7f])+")
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6}) ?|(.))")
_ATTRIBUTE = re.compile(r"\[\s*([\w:-]+)")
_BRACKETS = re.compile(r"\[[^\]]*\]|\([^()]*\)")
_URL = re.compile(r"""url\((?:"[^"]*"|[^)]*)\)""", re.IGNORECASE)
_PICTURED = re.compile(rf"list-style(?:-image)?\s*:[^;{{}}()]*{_URL.pattern}[\w ]*", re.IGNORECASE)


def _unescaped(key: str) -> str:
    return _ESCAPE.sub(lambda found: found[2] or chr(min(int(found[1], 16), 0xD7FF)), key).lower()


def _keys(selector: str) -> set[str]:
    return set(map(_unescaped, _KEY.findall(selector)))


def _outside_brackets(selectors: str) -> list[str]:
    while (shorter := _BRACKETS.sub("", selectors)) != selectors:
        selectors = shorter
    return re.split(r"(?<!\\),", selectors)


class Styles:
    """A key is a tag, a `.class` or an `#id`, in lower case."""

    def __init__(self, exchanges: Iterable[Exchange]) -> None:
        self._recorded: Mapping[str, Exchange] = {
            e.url: e for e in exchanges if e.body is not None and e.status < 300 and not e.document
        }
        self._by_path = {url.partition("?")[0]: e for url, e in self._recorded.items()}
        self._names = Names(["inserted"])
        self._inserted: dict[str, None] = {}
        self._files: dict[str, str] = {}  # by their text
        self._linked: dict[str, str | None] = {}
        self._imports_left = 0
        self.missing: set[str] = set()
        self.telling: set[str] = set()  # keys that decide how an element shows
        self.generating: set[str] = set()  # keys that give an element a text of its own
        self.attributes: set[str] = set()  # those that any selector tests
        self.keeping_spaces = {"pre", "textarea", "listing", "xmp", "plaintext"}

    def linked(self, href: str, base: str) -> str | None:
        """The file for a stylesheet's link, if it was recorded."""
        try:
            url = ada_url.join_url(base, href).partition("#")[0]
        except ValueError:
            return None
        if url not in self._linked:
            self._imports_left = MOST_IMPORTS
            css, name = self._fetch(url, ()), posixpath.basename(urlsplit(url).path)
            self._linked[url] = self._add(css, "".join(_STEM.findall(name)[:1])) if css else None
        return self._linked[url]

    def inline(self, css: str, base: str) -> str:
        """The rules that scripts inserted on any page share one file, which `close` makes."""
        if css.startswith(_INSERTED_RULE):
            self._inserted |= dict.fromkeys(css.split(_INSERTED_RULE))
            return INSERTED
        self._imports_left = MOST_IMPORTS
        return self._add(self._with_imports(css, base, ()), "inline")

    def close(self) -> None:
        if self._inserted:
            self._note(css := _PICTURED.sub(_UNNAMED, "".join(self._inserted)))
            self._files[_INSERTED_RULE + css] = INSERTED

    def _fetch(self, url: str, importers: tuple[str, ...]) -> str:
        exchange = self._recorded.get(url) or self._by_path.get(url.partition("?")[0])
        self._imports_left -= 1
        if not exchange:
            self.missing.add(url)
        if not exchange or url in importers or self._imports_left < 0:
            return ""
        rules, _ = tinycss2.parse_stylesheet_bytes(
            exchange.body, exchange.charset, None, True, True
        )
        css = "\n".join(rule.serialize() for rule in rules if rule.type != "error")
        return self._with_imports(css, url, (*importers, url))

    def _with_imports(self, css: str, base: str, importers: tuple[str, ...]) -> str:
        if "@import" not in css.lower():
            return css
        return "\n".join(
            self._imported(rule.prelude, base, importers)
            if getattr(rule, "lower_at_keyword", "") == "import"
            else rule.serialize()
            for rule in tinycss2.parse_stylesheet(css, True, True)
            if rule.type != "error"
        )

    def _imported(self, prelude: list[Any], base: str, importers: tuple[str, ...]) -> str:
        tokens = [token for token in prelude if token.type not in ("whitespace", "error")]
        try:
            first = tokens.pop(0)
            href = first.arguments[0].value if first.type == "function" else first.value
            css = self._fetch(ada_url.join_url(base, str(href)), importers)
        except (ValueError, IndexError, AttributeError):
            return ""
        while tokens:
            token = tokens[0]
            name = getattr(token, "lower_name", getattr(token, "lower_value", ""))
            if name not in ("layer", "supports"):
                return f"@media {' '.join(t.serialize() for t in tokens)} {{\n{css}\n}}"
            inside = tinycss2.serialize(getattr(tokens.pop(0), "arguments", []))
            css = f"@{name} {f'({inside})' if name == 'supports' else inside} {{\n{css}\n}}"
        return css

    def _add(self, css: str, name: str) -> str:
        css = _PICTURED.sub(_UNNAMED, css)
        if css not in self._files:
            self._files[css] = f"styles/{self._names.new(name, 'style')}.css"
            self._note(css)
        return self._files[css]

    def _note(self, css: str) -> None:
        for rule in read_sheet(css).rules:
            values = rule.normal | rule.important
            self.attributes.update(map(str.lower, _ATTRIBUTE.findall(rule.selectors)))
            if not values.keys().isdisjoint(TELLING):
                self.telling |= _keys(rule.selectors)
            if values.get("content", "none") not in ("none", "normal", '""', "''"):
                self.generating |= _keys(rule.selectors)
            if values.get("white-space", "normal") not in ("normal", "nowrap"):
                for selector in _outside_brackets(rule.selectors):
                    subject = re.split(r"[\s>+~]", selector.strip())[-1]
                    self.keeping_spaces |= _keys(subject) or {subject.split(":")[0].lower()}

    def files(self, keys: set[str], scrub: Callable[[str], str]) -> dict[str, str]:
        """Each file's text, less the rules that need a key outside `keys`."""
        return {
            name: scrub(_pruned(tinycss2.parse_stylesheet(css, True, True), keys))
            for css, name in self._files.items()
        }


def _pruned(rules: list[Any], keys: set[str]) -> str:
    kept = []
    for rule in rules:
        prelude = " ".join(tinycss2.serialize(getattr(rule, "prelude", [])).split())
        if rule.type == "qualified-rule":
            if any(_keys(selector) <= keys for selector in _outside_brackets(prelude)):
                body = " ".join(_URL.sub("url()", tinycss2.serialize(rule.content)).split("\n"))
                kept.append(f"{prelude} {{ {re.sub(r'(?<=[;{]) +', ' ', body.strip())} }}\n")
        elif rule.type == "at-rule" and (keyword := rule.lower_at_keyword) in _GROUPS:
            if rule.content is None:
                kept.append(f"@{keyword} {prelude};\n")
            elif inside := _pruned(tinycss2.parse_rule_list(rule.content, True, True), keys):
                kept.append(f"@{keyword} {prelude} {{\n{inside}}}\n")
    return "".join(kept)
