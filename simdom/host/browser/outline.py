"""The page as an lxml tree: selectors, an element's text, and the actions on offer."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree

from simdom.dom.css.matching import Unusable
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Target
from simdom.host.browser import selectors
from simdom.host.browser.names import Named, read_names
from simdom.host.wording import listing, quote

LONGEST_VALUE = 200  # of an attribute in a selector
STABLE = ("id", "name", "data-testid", "aria-label", "href", "for", "type", "class")
CLICKED = ("submit", "button", "reset", "image", "checkbox", "radio", "file")
UNREAD = ("password", "checkbox", "radio")  # inputs whose value is not on screen
INLINE = frozenset("a abbr b bdi code em i label mark s small span strong sub sup time u".split())
_IDENTIFIER = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_NOT_XML = re.compile(r"&#(?:[0-8]|1[124-9]|2\d|3[01]);|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class AvailableAction(NamedTuple):
    verb: str
    element: int
    selector: str
    description: str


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


def extract(element: int, outline: str) -> str:
    """The text that an element shows."""
    return "".join(map(text_of, parse(outline).xpath("//*[@_id=$id]", id=str(ElementId(element)))))


def _squashed(text: str | None) -> str:
    return "".join((text or "").split()).casefold()


def showing_text(root: Any, label: str) -> list[Any]:
    """The innermost elements whose whole text is the label; or else, those that open with it."""
    wanted = _squashed(label)
    texts: dict[Any, str] = {}
    for element in reversed(list(root.iter())):  # children first
        inner = "".join(texts[child] + _squashed(child.tail) for child in element)
        text = _squashed(element.text) + inner if is_shown(element) else ""
        texts[element] = text[: len(wanted) + 1]
    usable = list(filter(is_addressable, root.iter())) if wanted else []
    whole = {element for element in usable if texts[element] == wanted}
    innermost = [element for element in usable if element in whole and whole.isdisjoint(element)]
    return innermost or [element for element in usable if _squashed(element.text) == wanted != ""]


def _choice(element: Any) -> str:
    name = element.get("aria-label") or text_of(element)
    return f"[{element.get('_id')}] {element.tag} {quote(name, 40) if name else ''}".rstrip()


def select(outline: str, target: int, label: str) -> int | str | None:
    """By selector or else by visible text: an id, a refusal, or None if nothing fits."""
    root, found, problem = parse(outline), [], "matches nothing that is visible"
    if target in (Target.SELECTOR, Target.ANY):
        try:
            found = list(filter(is_addressable, selectors.matching(root, label)))
        except Unusable:
            problem = "is not a CSS selector that can be used"
    if not found and target == Target.SELECTOR:
        return f"{quote(label)} {problem}. Use another selector, or an id."
    found = found or showing_text(root, label)
    if len(found) > 1:
        choices = listing(list(map(_choice, found)))
        return f"{quote(label)} matches {choices}. Use the id of the one you mean."
    return ElementId.read(found[0].get("_id")) if found else None


def _test(element: Any, name: str) -> str:
    value = element.get(name)
    if name == "id" and _IDENTIFIER.fullmatch(value):
        return f"#{value}"
    escaped = re.sub(r'["\\]', r"\\\g<0>", value)
    return f"[{name}={value}]" if _IDENTIFIER.fullmatch(value) else f'[{name}="{escaped}"]'


def _candidates(element: Any) -> list[str]:
    """Selectors that match the element, the most stable first."""
    tests = {
        name: _test(element, name)
        for name in STABLE
        if 0 < len(value := element.get(name, "")) < LONGEST_VALUE and value.isprintable()
    }
    value, tag = element.get("value", "\0"), _tag(element)
    is_choice = element.get("type") in CLICKED and value.isprintable()
    if "name" in tests and is_choice and len(value) < LONGEST_VALUE:
        tests["value"] = tests["name"] + _test(element, "value")
    ordered = [tests[name] for name in STABLE[:2] + ("value",) + STABLE[2:] if name in tests]
    bare = f":root {tag}"  # a tag alone could be read as an element's name
    return [test if test.startswith("#") else tag + test for test in ordered] + [bare]


def _tag(element: Any) -> str:
    return element.tag.replace(".", "\\.")


def _selectors(root: Any) -> dict[Any, str]:
    """For each element, a selector that matches it alone."""
    candidates = {element: _candidates(element) for element in root.iter()}
    counts = Counter(selector for own in candidates.values() for selector in own)
    found = {root: ":root"}
    for parent in candidates:
        positions: Counter[str] = Counter()
        for element in parent:
            positions[element.tag] += 1
            path = f"{found[parent]} > {_tag(element)}:nth-of-type({positions[element.tag]})"
            found[element] = next((s for s in candidates[element] if counts[s] == 1), path)
    return found


def _verbs(element: Any) -> list[str]:
    tag, kind, events = element.tag, element.get("type", "").lower(), element.get("_on", "").split()
    verbs = [event for event in ("click", "dblclick", "hover", "press") if event in events]
    if tag == "select":
        verbs.append("select_option")
    elif tag == "input" and kind == "file":
        verbs.append("upload_file")
    elif tag == "textarea" or (tag == "input" and kind not in CLICKED):
        verbs.append("click" if "readonly" in element.attrib else "fill")
    elif tag in ("button", "input", "summary") or (
        tag in ("a", "area") and "href" in element.attrib
    ):
        verbs.append("click")
    return list(dict.fromkeys(reversed(verbs)))


def available_actions(outline: str, names: str) -> list[AvailableAction]:
    root, named = parse(outline), {line.id: line for line in read_names(names)}
    selector_of, covers = _selectors(root), root.xpath("//*[@_covers and @_shown]")
    on_top = {inner for cover in covers for inner in cover.iter()}
    actions = []
    for element in filter(is_addressable, root.iter()):
        if not {"_disabled", "disabled"}.isdisjoint(element.attrib):
            continue
        number = ElementId.read(element.get("_id"))
        for verb in _verbs(element):
            if not covers or element in on_top or verb in ("fill", "select_option", "press"):
                line = named.get(number) or Named(number, element.tag, text_of(element))
                description = f"{line.role} {quote(line.name, 200)}"
                actions.append(AvailableAction(verb, number, selector_of[element], description))
    return actions
