"""The `url` that Chromium gives a line of the accessibility tree."""

from simdom.pack.trees.tree import Element, Line
from simdom.views.markup import input_type
from simdom.views.pieces import Url


def url_of(line: Line, element: Element | None) -> Url | None:
    if line.role == "RootWebArea":
        return Url()
    if not element or not element.lines or not line.numbered:
        return None
    if element.tag in ("a", "area") and "href" in element.attributes:
        return Url("href")
    is_image = element.tag == "img" or (element.tag, input_type(element)) == ("input", "image")
    return Url("src") if is_image and element.attributes.get("src") else None
