"""The lists on a rendered page, and the values that it gives under a label."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from simdom.host.browser.outline import is_shown, text_of
from simdom.recreate.tasks.screens import Element, RowId, Screen, is_typed, own_row, value_of
from simdom.recreate.tasks.wording import as_label, is_name

FEWEST_ITEMS, MOST_ITEMS = 3, 200
_FRAME_TAGS = ("nav", "header", "footer", "aside", "select", "svg", "thead", "fieldset")
_FRAME_ROLES = ("navigation", "menu", "menubar", "tablist", "banner", "contentinfo", "toolbar")
_FRAME_CLASS = re.compile(r"(?i)nav|menu|breadcrumb|pagina|pager|\btabs|toolbar|footer|filter|toc")
_NAMING = re.compile(r"(?i)\b(user|file)?(name|title|subject|summary|headline)\b")
_LABELLING = re.compile(r"(?i)\b(label|key|term)\b")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

Slot = tuple[str, ...]  # where an element is in its item


@dataclass(eq=False)
class Entry:
    """One item of a list. `row` is that of the loop that made it, and `cells` are by heading."""

    elements: list[Element]
    row: RowId | None
    cells: dict[str, Element] = field(default_factory=dict)
    texts: dict[Slot, Element] = field(default_factory=dict)
    controls: dict[Slot, Element] = field(default_factory=dict)


def is_in_frame(element: Element) -> bool:
    """Whether it belongs to a site's menus rather than to what a page is about."""
    above = [element, *element.iterancestors()]
    return any(e.tag in _FRAME_TAGS or e.get("role") in _FRAME_ROLES for e in above) or any(
        _FRAME_CLASS.search(f"{e.get('class', '')} {e.get('id', '')}")
        for e in above[:2]
        if e.tag not in ("body", "main", "table")
    )


def find_lists(screen: Screen) -> Iterator[list[Entry]]:
    """Each has its `texts` and `controls` filled in. Lists inside an item are left out."""
    controls, taken = set(screen.controls), set[Element]()
    for holder in screen.elements:
        if holder in taken or holder.tag in ("tbody", "tr"):
            continue
        is_table = holder.tag == "table" or holder.get("role") in ("table", "grid")
        if not is_table and len(holder) < FEWEST_ITEMS:
            continue
        for entries in [_rows(holder)] if is_table else _siblings(holder):
            if not FEWEST_ITEMS <= len(entries) <= MOST_ITEMS:
                continue
            for entry in entries:
                for number, element in enumerate(entry.elements):
                    _note(entry, element, (str(number),), controls, False)
            if _is_list(screen, holder, entries):
                taken.update(e for entry in entries for top in entry.elements for e in top.iter())
                yield entries


def _is_list(screen: Screen, holder: Element, entries: list[Entry]) -> bool:
    """Rather than a menu, a form, or the sections of a page."""
    shapes = Counter(slot for entry in entries for slot in entry.texts)
    shared = [slot for slot, count in shapes.items() if count >= 0.8 * len(entries)]
    controls = [control for entry in entries for control in entry.controls.values()]
    is_looped = all(entry.row for entry in entries)
    fields = [c for c in controls if is_typed(c) or c.tag == "select"]
    if not shared or (len(fields) * 2 > len(entries) and not is_looped):
        return False
    if all(entry.cells for entry in entries):
        return True
    is_regular = sum(shapes[slot] for slot in shared) * 2 > shapes.total()
    if not is_regular or not all(entry.controls for entry in entries):
        return False
    rows = set(filter(None, map(screen.row_at, controls)))
    is_of_rows = len(rows) >= 0.8 * len(entries)
    if is_in_frame(holder):
        return is_looped and is_of_rows
    return is_looped or is_of_rows or len(shared) > 1


def _rows(table: Element) -> list[Entry]:
    def cells(row: Element) -> list[Element]:
        return [cell for cell in row if is_shown(cell)]

    def is_heading(cell: Element) -> bool:
        return cell.tag == "th" or cell.get("role") == "columnheader"

    rows = table.xpath("./*/tr | ./tr" if table.tag == "table" else ".//*[@role='row']")
    rows = [row for row in rows if is_shown(row) and row.getparent().tag != "tfoot"]
    heads = [r for r in rows if r.getparent().tag == "thead" or all(map(is_heading, cells(r)))]
    body = [row for row in rows if row not in heads]
    widths = Counter(len(cells(row)) for row in body if not row.xpath(".//table"))
    if not widths:
        return []
    width = max(widths, key=lambda n: (widths[n], n))
    head = next((cells(row) for row in heads if len(cells(row)) == width), [])
    labels = [as_label(text_of(cell)) for cell in head]
    entries = []
    for row in (row for row in body if len(cells(row)) == width):
        named = {label: cell for label, cell in zip(labels, cells(row), strict=False) if label}
        entries.append(Entry([row], own_row(row) or own_row(row.getparent()), named))
    return entries


def _siblings(holder: Element) -> list[list[Entry]]:
    groups: dict[object, dict[object, Entry]] = defaultdict(dict)
    for child in filter(is_shown, holder):
        row = own_row(child)
        sort = row[0] if row else (child.tag, *child.get("class", "").split()[:1])
        groups[sort].setdefault(row or child, Entry([], row)).elements.append(child)
    return [list(group.values()) for group in groups.values()]


def _note(
    entry: Entry, element: Element, slot: Slot, controls: set[Element], in_text: bool
) -> None:
    if element in controls:
        entry.controls[slot] = element
    own = [element.text, *(child.tail for child in element)]
    if any(text and text.strip() for text in own) and not in_text:
        entry.texts[slot], in_text = element, True
    counts: Counter[str] = Counter()
    for child in filter(is_shown, element):
        counts[child.tag] += 1
        _note(entry, child, (*slot, f"{child.tag}{counts[child.tag]}"), controls, in_text)


def naming_slot(entries: list[Entry]) -> Slot | None:
    """Where each item has the words that people would call it by."""

    def merit(slot: Slot) -> tuple[bool, ...]:
        elements = [entry.texts[slot] for entry in entries if slot in entry.texts]
        names = {text for text in map(text_of, elements) if is_name(text)}
        above = [elements[0], *elements[0].iterancestors()][: len(slot)]
        entry = next(entry for entry in entries if slot in entry.texts)
        heading = next((label for label, cell in entry.cells.items() if cell in above), "")
        hints = " ".join([heading, *(e.get("class", "").replace("_", " ") for e in above[:3])])
        is_numbered = len({re.sub(r"\d+", "", name) for name in names}) == 1
        return (
            len(names) >= max(0.5 * len(entries), FEWEST_ITEMS - 1),
            not is_numbered,
            len(names) >= 0.85 * len(entries),
            bool(_NAMING.search(hints)) or any(e.tag in _HEADINGS for e in above),
            any(e.tag == "a" for e in above),
        )

    merits = {slot: merit(slot) for slot in dict.fromkeys(s for e in entries for s in e.texts)}
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and merits[best][0] else None


def holder_of_text(element: Element) -> Element:
    """The innermost element that holds all of its text."""
    while "s-shows" not in element.attrib and element.tag not in ("select", "textarea"):
        inner = [child for child in element if is_shown(child) and value_of(child)]
        fields = [child for child in inner if child.tag == "select" or is_typed(child)]
        own = [element.text, *(child.tail for child in element)]
        if len(fields or inner) != 1 or (not fields and any(t and t.strip() for t in own)):
            break
        [element] = fields or inner
    return element


def labelled(screen: Screen, skipped: set[Element]) -> dict[str, Element]:
    """What the page gives beside a label, as in a form, a `dl` or a table of two columns."""
    found: dict[str, list[Element]] = defaultdict(list)
    for element in screen.elements:
        if element.tag == "select" or is_typed(element):
            pair = field_label(screen, element), element
        elif _is_label(element) and (beside := _next_shown(element)) is not None:
            pair = text_of(element), holder_of_text(beside)
        else:
            continue
        label, value = as_label(pair[0]), pair[1]
        if label and value not in found[label] and not _is_label(value):
            if skipped.isdisjoint(element.iterancestors()) and not _is_in_footer(element):
                found[label].append(value)
    return {label: values[0] for label, values in found.items() if len(values) == 1}


def field_label(screen: Screen, control: Element) -> str:
    """A placeholder may be only an example, so a label that stands beside the field comes first."""
    name = screen.name(control)
    is_hint = name == " ".join(control.get("placeholder", "").split())
    own = as_label(name) * (name.lower() not in ("none", "null"))
    return (_label_beside(control) or own) if is_hint or not own else own


def _label_beside(control: Element) -> str:
    for element in [control, *control.iterancestors()][:4]:
        before = next((e for e in element.itersiblings(preceding=True) if is_shown(e)), None)
        if before is not None and (_is_label(before) or element.tag == "td"):
            return "" if before.xpath(".//input | .//select") else as_label(text_of(before))
    return ""


def _is_label(element: Element) -> bool:
    if element.tag == "th":
        return element.getparent().find("td") is not None
    ends = len(element) < 2 and "".join(element.itertext()).rstrip().endswith(":")
    return (
        element.tag in ("dt", "label") or ends or bool(_LABELLING.search(element.get("class", "")))
    )


def _is_in_footer(element: Element) -> bool:
    above = (f"{e.tag} {e.get('id')} {e.get('role')}" for e in element.iterancestors())
    return any("footer" in said or "contentinfo" in said for said in above)


def _next_shown(element: Element) -> Element | None:
    if element.tail and element.tail.strip():
        return None
    return next((each for each in element.itersiblings() if is_shown(each)), None)
