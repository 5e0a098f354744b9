"""Linked stylesheets, put into the page so that showing it needs no fetch."""

import posixpath
import re
from collections.abc import Mapping
from difflib import get_close_matches

from simdom.dom.html.encoding import decode
from simdom.dom.html.nodes import Element, Text
from simdom.dom.marks import has_marks, words
from simdom.pack.pages.source import Source
from simdom.pack.problems import suggest

_ELSEWHERE = re.compile(r"//|[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_END_TAG = re.compile("</(?=style)", re.IGNORECASE)


def inline_stylesheet(element: Element, source: Source, files: Mapping[str, bytes]) -> None:
    """Turn a link to one of the pack's stylesheets into a style element.

    A page saved from the web links to files that were never saved. So a missing file is a mistake
    only in a template, or where it looks like a misspelling.
    """
    relations, address = words(element.token("rel")), element.get("href").strip()
    if not element.is_html("link") or "stylesheet" not in relations or "alternate" in relations:
        return
    line = source.line(element.line)
    if has_marks(address):
        cause = "a stylesheet is read once, at build time, so its address cannot hold `{{ }}`"
        source.report(line, cause, "name one file")
        return
    if _ELSEWHERE.match(address):
        return
    path = re.split("[?#]", address)[0]
    beside = posixpath.join(posixpath.dirname(source.name), path)
    choices = [posixpath.normpath(choice) for choice in (beside, path.lstrip("/"))]
    if name := next((c for c in choices if c.endswith(".css") and c in files), None):
        element.tag = "style"
        element.attributes = {"media": element.get("media")} if element.get("media") else {}
        css = decode(files[name].decode("utf-8", "replace"))
        element.children = [Text(_END_TAG.sub(r"<\\/", css))]
        return
    sheets = [name for name in files if name.endswith(".css")]
    if source.is_template or get_close_matches(choices[1], sheets, cutoff=0.85):
        way_out = suggest(choices[1], sheets, "add the file, or remove the link")
        source.report(line, f"there is no pages/{choices[1]}", way_out)
