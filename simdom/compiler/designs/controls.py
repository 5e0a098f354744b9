"""Designs with controls of their own: radios or a menu for a select, and folded navigation."""

import re
from functools import cache

from simdom.compiler.designs.drafts import (
    Draft,
    ancestors,
    branches_of,
    clone,
    fixed,
    inside,
    is_blank,
    move,
    near,
    rewrite_names,
    rewritten,
)
from simdom.compiler.designs.orders import is_sequence
from simdom.compiler.designs.roles import top_elements
from simdom.compiler.designs.styles import BY_PARENT, by_name
from simdom.compiler.pages.behaviour import kind_of
from simdom.compiler.pages.segments import walk
from simdom.engine.browser.elements import ElementKind
from simdom.pack.pages import build_page, elements
from simdom.pack.trees import tree
from simdom.pack.trees.designed import DesignedElement as Element
from simdom.pack.trees.designed import Wording
from simdom.pack.trees.tree import Node

NAME = "\ue000"  # stands for the name of the control that is being made
RADIOS = f"<fieldset><legend>{NAME}</legend></fieldset>"
RADIO = f"<label><input type=radio><span>{NAME}</span></label>"
MENU = f"<div role=menu aria-label={NAME}></div>"
MENU_ITEM = RADIO.replace("radio", "radio role=menuitemradio")
FOLD = f"<details><summary>{NAME}</summary></details>"
NEW_TAGS = ("fieldset", "legend", "label", "input", "span", "div", "details", "summary")
NEW_ATTRIBUTES = ("type", "role", "name", "value", "checked", "open", "required", "aria-label")
SELECT_ATTRIBUTES = {"id", "name", "class", "required", "aria-label", "autocomplete"}
MOST_OPTIONS, FEWEST_FOLDED = 12, 3
SHOWS_NO_CELL = re.compile(r"[^.\[]*|(len|sum)\(.*\)", re.DOTALL)


@cache
def model_of(markup: str) -> tree.Element:
    """The markup's element, with the lines that a browser gives it."""
    page = build_page("", {"": f"<!DOCTYPE html><body>{markup}".encode()}, [])
    assert page
    return elements(page)[3]


def made(draft: Draft, markup: str, name: list[Node], beside: Element, depth: int) -> Element:
    """A new element whose own line is at `depth`."""

    def named(piece: Node) -> list[Node]:
        return name if piece == NAME else [piece]

    (element,) = nodes = draft.copy([model_of(markup)], beside)
    move(nodes, depth - 1, beside.lines[0].order)
    for node in walk(nodes):
        assert isinstance(node, Element | tree.Text)
        rewrite_names(node, named)
        if isinstance(node, tree.Text):
            node.pieces = rewritten(node.pieces, named)
        else:
            node.file, node.line = beside.file, beside.line
            node.attributes = {key: rewritten(text, named) for key, text in node.attributes.items()}
    assert isinstance(element, Element)
    return element


def adopt(parent: Element, nodes: list[Node]) -> None:
    parent.children += nodes
    for node in top_elements(nodes):
        if isinstance(node, Element):
            node.parent = parent


def folded(draft: Draft, name: list[Node], beside: Element, content: list[Node]) -> list[Node]:
    own = beside.lines[0]
    fold = made(draft, FOLD, name, beside, own.depth)
    fold.is_fold = True
    move(content, 1, own.order)
    adopt(fold, content)
    return [fold]


def can_add_beside(draft: Draft, element: Element) -> bool:
    """Whether a browser would leave new blocks there, and show them as it does anywhere."""
    chain, styles = list(ancestors(element)), draft.styles
    if (
        not draft.is_free(element)
        or element.lines[0].flow != "lines"
        or "hidden" in element.switches
    ):
        return False
    if any(above.tag in ("p", "pre", "a") for above in chain) or styles.cases([*chain]):
        return False
    added = (*NEW_TAGS, *(f"[{name}" for name in NEW_ATTRIBUTES))
    if styles.depend(by_name(*NEW_TAGS, *NEW_ATTRIBUTES), chain, added, drastic=True):
        return False
    return not styles.depend(BY_PARENT, near(chain[0]), added, drastic=True)


def can_hide(draft: Draft, element: Element) -> bool:
    """Whether no task could need to see it, since an expert opens a fold only to act in it."""
    texts = (node for node in walk([element]) if isinstance(node, tree.Text))
    holes = (p for text in texts for p in text.pieces if isinstance(p, tree.Hole))
    if not all(isinstance(h, Wording) or SHOWS_NO_CELL.fullmatch(h.code.text) for h in holes):
        return False
    found = list(inside([element]))
    return "seen" not in draft.uses(found) and not any(e.shows or e.covers for e in found)


def text_of(option: Element) -> list[Node] | None:
    """Its label, if that is one run of text."""
    match option.children:
        case [tree.Text()] if not {"label", "disabled", "hidden"} & {*option.attributes}:
            is_plain = option.switches.keys() <= {"selected"} and not option.shows
            return option.name if is_plain and option.name else None
    return None


def span_of(select: Element) -> tuple[Element, Element] | None:
    """The first and last of the siblings that are a select and its label."""
    if select.parent and select.parent.tag == "label":
        label = select.parent
        return (
            (label, label)
            if len(list(inside(label.children))) == len([*inside([select])])
            else None
        )
    if "aria-label" in select.attributes:
        return select, select
    siblings = [node for node in select.siblings if not is_blank(node)]
    before = [a for a, b in zip(siblings, siblings[1:], strict=False) if b is select]
    match before:
        case [Element(tag="label", children=[tree.Text()]) as label] if (
            label.target == select.index
        ):
            return label, select
    return None


def can_replace(draft: Draft, select: Element, first: Element, last: Element) -> bool:
    options, names = top_elements(select.children), select.attributes.get("name", [])
    keys = {fixed(names), fixed(select.attributes.get("id", []))}
    if (
        select.switches
        or select.disabled
        or select.shows
        or select.attributes.keys() - SELECT_ATTRIBUTES
    ):
        return False
    if not fixed(names) or select.form is None or not keys.isdisjoint(draft.pack_usage.fields):
        return False
    namesakes = [
        e for e in draft.written if e.form == select.form and e.attributes.get("name") == names
    ]
    if len(namesakes) > 1 or draft.elements[select.form].loop is not select.loop:
        return False
    if not all(isinstance(o, Element) and o.tag == "option" and text_of(o) for o in options):
        return False
    others = [element for element in inside([first, last]) if element is not select]
    if draft.uses(others) or draft.uses([select]) - {
        "select",
        "visible",
        "seen",
        "change",
        "input",
    }:
        return False
    is_simple = all(isinstance(piece, str | tree.Hole) for piece in select.name) and select.name
    is_whole = draft.is_copyable([first] if first is last else [first, last])
    is_shown = first.lines and not first.switches and not first.shows
    return bool(is_simple and is_whole and is_shown) and can_add_beside(draft, first)


def placeholder_of(select: Element) -> Element | None:
    """The first option of a required select, if it only asks for a choice."""
    first = next(node for node in select.children if not is_blank(node))
    is_empty = isinstance(first, Element) and first.attributes.get("value") == []
    return first if is_empty and "required" in select.attributes else None  # type: ignore[return-value]


def radios(draft: Draft, select: Element, first: Element, outer: str, inner: str) -> Element:
    depth, placeholder = first.lines[0].depth, placeholder_of(select)
    group = made(draft, outer, select.name, first, depth)
    group.settles = not placeholder

    def choices_for(nodes: list[Node]) -> list[Node]:
        result: list[Node] = []
        for node in nodes:
            if isinstance(node, Element) and node is not placeholder:
                result.append(choice_for(node))
            elif not isinstance(node, Element | tree.Text):
                parts = branches_of(node)
                result.append(clone(node, **{p: choices_for(getattr(node, p)) for p in parts}))
        return result

    def choice_for(option: Element) -> Element:
        label = made(draft, inner, option.name, first, depth + 1)
        radio = next(inside(label.children))
        radio.origin, radio.form = select.origin, select.form
        radio.target = radio.scope = group.index
        radio.attributes |= {
            "name": select.attributes["name"],
            "value": option.attributes.get("value", option.name),
            **({"required": []} if "required" in select.attributes else {}),
            **({"checked": []} if "selected" in option.attributes else {}),
        }
        radio.switches = {"checked": option.switches["selected"]} if option.switches else {}
        return label

    adopt(group, choices_for(select.children))
    return group


def vary_selects(draft: Draft) -> None:
    for select in draft.written:
        if select.tag != "select" or select.role != "combobox" or not (span := span_of(select)):
            continue
        loops = [node for node in walk(select.children) if isinstance(node, tree.Loop)]
        count = len(top_elements(select.children))
        if len(loops) > 1 or not 0 < count <= MOST_OPTIONS or not can_replace(draft, select, *span):
            continue
        if loops and not any(loops[0] is node for node in select.children):
            continue  # its head may read a name that is not bound yet
        others: list[list[Node]] = [[radios(draft, select, span[0], RADIOS, RADIO)]]
        if can_hide(draft, select) and not placeholder_of(select):
            menu = radios(draft, select, span[0], MENU, MENU_ITEM)
            others.append(folded(draft, select.name, span[0], [menu]))
        guards = [f"len([0 for {loop.head.text}]) <= {MOST_OPTIONS}" for loop in loops]
        draft.offer(*span, others, *guards)


def fold_navigation(draft: Draft) -> None:
    """One menu in each file, since its copy costs as much to build as the menu itself."""

    def worth(menu: Element) -> int:
        return sum(element.origin in draft.usage.uses for element in inside([menu]))

    files = set[str]()
    for menu in sorted(
        (e for e in draft.written if e.role == "navigation"), key=worth, reverse=True
    ):
        kinds = [kind_of(element) for element in inside([menu])]
        is_links = set(kinds) <= {ElementKind.OTHER, ElementKind.LINK}
        if menu.file in files or menu.loop or is_sequence(menu) or not is_links:
            continue
        name = fixed(menu.name)
        if (
            name is None
            or kinds.count(ElementKind.LINK) < FEWEST_FOLDED
            or not can_hide(draft, menu)
        ):
            continue
        if can_add_beside(draft, menu) and draft.is_copyable([menu]):
            files.add(menu.file)
            draft.offer(
                menu, menu, [folded(draft, [name or "Menu"], menu, draft.copy([menu], menu))]
            )
