"""The `url` that Chromium gives a line of the accessibility tree."""

from simdom.pack.trees.tree import Element, Line
from simdom.views.markup import input_type
from simdom.views.pieces import Url

LINKS = ("link", "doc-backlink", "doc-biblioref", "doc-glossref", "doc-noteref")


def url_of(line: Line, element: Element | None) -> Url | None:
    if line.role == "RootWebArea":
        return Url()
    if not element or not line.numbered:
        return None
    if element.tag in ("a", "area") and line.role in LINKS and "href" in element.attributes:
        return Url("href")
    is_image = (element.tag, line.role) == ("img", "image") or input_type(element) == "image"
    return (
        Url("src")
        if is_image and "".join(map(str, element.attributes.get("src", ()))).strip()
        else None
    )
