"""Content and controls in few tokens: no indentation, no bare structure and no default states."""

from dataclasses import replace

from simdom.pack.tree import Element, Line, Property
from simdom.views.axtree import state
from simdom.views.pieces import Id, Piece, View, When, guarded, name_of

STRUCTURE = frozenset(
    """generic list listitem ListMarker paragraph LabelText Legend MenuListPopup strong emphasis
    group form article section sectionheader sectionfooter figure Figcaption DescriptionList term
    definition rowgroup separator image superscript subscript time code mark insertion blockquote
    Abbr LayoutTable LayoutTableRow caption""".split()
)
WORDS = {
    "RootWebArea": "page",
    "StaticText": "",
    "link": "",
    "cell": "|",
    "gridcell": "|",
    "LayoutTableCell": "|",
    "columnheader": "|",
    "rowheader": "|",
    "heading": "#",
    "DisclosureTriangle": "summary",
    "navigation": "nav",
    "contentinfo": "footer",
    "banner": "header",
    "complementary": "aside",
    "deletion": "struck out",
}
PASSIVE = frozenset(
    """RootWebArea heading cell LayoutTableCell columnheader rowheader row table navigation main
    banner contentinfo complementary region search alert status dialog deletion""".split()
)
STATES = ("value", "checked", "selected", "expanded", "pressed", "disabled", "required", "focused")
FIELDS = ("input", "textarea")


def short_state(shown: Property) -> When | None:
    if shown.name not in STATES or shown.value in (["false"], ["False"]):
        return None
    return state(replace(shown, value=None) if shown.value in (["true"], ["True"]) else shown, " ")


class Compact(View):
    def line(self, line: Line, element: Element | None) -> list[Piece]:
        if element and element.tag in FIELDS and line is not element.lines[0]:
            return []  # the parts of a field repeat its value
        passive = line.role in PASSIVE or line.role in STRUCTURE
        usable = element is not None and line.numbered and (element.focusable or not passive)
        if line.role in STRUCTURE and not usable and (not line.name or line.role == "ListMarker"):
            return []
        is_option = element is not None and element.tag == "option"
        words: list[list[Piece]] = [["[", Id(), "]"]] if usable and not is_option else []
        if word := WORDS.get(line.role, line.role) if not is_option else "":
            words.append([word])
        if line.name or usable or word in ("|", "#"):  # empty by data or by markup, alike
            words.append([name_of(line)])
        pieces: list[Piece] = [" " if is_option else "\n"]
        for number, part in enumerate(words):
            pieces += [" ", *part] if number else part
        if line.role != "RootWebArea":
            pieces += filter(None, map(short_state, line.properties))
        return guarded(line, pieces)
