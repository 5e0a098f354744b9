"""The outline view as an lxml tree, for tools that read a whole page."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from simdom.views.markup import INLINE, UNREAD

_NOT_XML = re.compile(r"&#(?:[0-8]|1[124-9]|2\d|3[01]);|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse(outline: str) -> Any:
    xml = _NOT_XML.sub("\ufffd", outline).encode()
    root = etree.fromstring(xml, etree.XMLParser(recover=True, huge_tree=True))
    for element in root.iter() if b" xmlns=" in xml else ():  # it means nothing in HTML
        element.tag = element.tag.rpartition("}")[2]
    return root


def is_shown(element: Any) -> bool:
    return "_shown" in element.attrib


def is_addressable(element: Any) -> bool:
    return is_shown(element) and "_id" in element.attrib


def shown_text(element: Any) -> Iterator[str]:
    for event, inner in etree.iterwalk(element, events=("start", "end")):
        yield "" if inner.tag in INLINE else " "
        if event == "start" and is_shown(inner):
            is_field = inner.tag == "input" and inner.get("type", "").lower() not in UNREAD
            yield inner.get("value", "") if is_field else inner.text or ""
        elif event == "end" and inner is not element and is_shown(inner.getparent()):
            yield inner.tail or ""


def text_of(element: Any) -> str:
    return " ".join("".join(shown_text(element)).split())
