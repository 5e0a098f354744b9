"""The page as an lxml tree: selectors, an element's text, and the actions on offer."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import cssselect
from lxml import etree

from simdom.engine.verbs import Target
from simdom.host.names import Named, read_names
from simdom.host.wording import listing, quote

LONGEST_SELECTOR = 2000
MOST_SEARCHES = 8  # combinators that search; fewer inside a function, where their costs multiply
STABLE = ("id", "name", "data-testid", "aria-label", "href", "for", "type", "class")
CLICKED = ("submit", "button", "reset", "image", "checkbox", "radio", "file")
INLINE = frozenset("a abbr b bdi code em i label mark s small span strong sub sup time u".split())
_IDENTIFIER = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")


class AvailableAction(NamedTuple):
    verb: str
    element: int
    selector: str
    description: str


def parse(outline: str) -> Any:
    return etree.fromstring(outline.encode(), etree.XMLParser(recover=True, huge_tree=True))


def is_shown(element: Any) -> bool:
    return "_shown" in element.attrib


@lru_cache(maxsize=4096)
def compiled(selector: str) -> str | None:
    """A selector as XPath. None if it is not one, or could take too long."""
    bare = re.sub(r"\s*([>,])\s*", r"\1", _STRING.sub("", selector[:LONGEST_SELECTOR]).strip())
    searches = len(re.findall(r"\s*[~+]\s*|\s+|:has", bare))
    most = 2 if re.search(r"(?i):(has|not|is|where|matches)\(", bare) else MOST_SEARCHES
    try:
        too_much = (
            len(selector) > LONGEST_SELECTOR or searches > most or "\\" in re.sub(r"\\\W", "", bare)
        )
        return None if too_much else cssselect.HTMLTranslator().css_to_xpath(selector)
    except (cssselect.SelectorError, RecursionError, ValueError):
        return None


def shown_text(element: Any) -> Iterator[str]:
    for event, inner in etree.iterwalk(element, events=("start", "end")):
        yield "" if inner.tag in INLINE else " "
        if event == "start" and is_shown(inner):
            is_field = inner.tag == "input" and inner.get("type") not in (
                "password",
                "checkbox",
                "radio",
            )
            yield inner.get("value", "") if is_field else inner.text or ""
        elif event == "end" and inner is not element and is_shown(inner.getparent()):
            yield inner.tail or ""


def text_of(element: Any) -> str:
    return " ".join("".join(shown_text(element)).split())


def extract(element: int, outline: str) -> str:
    return "".join(map(text_of, parse(outline).xpath("//*[@_id=$id]", id=str(element))))


def select(outline: str, target: int, label: str) -> int | str | None:
    """By selector or else by visible text: an id, a refusal, or None if nothing fits."""
    root, found = parse(outline), []
    path = compiled(label) if target in (Target.SELECTOR, Target.ANY) else None
    try:
        found = [e for e in root.xpath(path) if is_shown(e) and e.get("_id")] if path else []
    except (etree.XPathError, ValueError):
        path = None
    if not found and target == Target.SELECTOR:
        problem = (
            "matches nothing that is visible" if path else "is not a CSS selector that can be used"
        )
        return f"{quote(label)} {problem}. Use another selector, or an id."
    if not found and (text := " ".join(label.split()).casefold()):
        leaves = (e for e in root.iter() if is_shown(e) and e.get("_id") and e.text)
        found = [e for e in leaves if " ".join(e.text.split()).casefold() == text]
    if len(found) > 1:
        choices = listing([f"[{e.get('_id')}] {e.tag}" for e in found])
        return f"{quote(label)} matches {choices}. Use the id of the one you mean."
    return int(found[0].get("_id")) if found else None


def _test(element: Any, name: str) -> str:
    value = element.get(name)
    if name == "id" and _IDENTIFIER.fullmatch(value):
        return f"#{value}"
    escaped = re.sub(r'["\\]', r"\\\g<0>", value)
    return f"[{name}={value}]" if _IDENTIFIER.fullmatch(value) else f'[{name}="{escaped}"]'


def _candidates(element: Any) -> list[str]:
    usable = [
        n for n in STABLE if 0 < len(element.get(n, "")) < 200 and element.get(n).isprintable()
    ]
    tests = [_test(element, name) for name in usable]
    if (
        "name" in usable
        and element.get("type") in CLICKED
        and element.get("value", "\0").isprintable()
    ):
        tests.insert(usable.index("name") + 1, _test(element, "name") + _test(element, "value"))
    return [test if test.startswith("#") else element.tag + test for test in tests] + [element.tag]


def _selector(element: Any, unique: dict[Any, str]) -> str:
    steps = []
    while element not in unique:
        earlier = sum(1 for _ in element.itersiblings(element.tag, preceding=True))
        steps.append(f"{element.tag}:nth-of-type({earlier + 1})")
        element = element.getparent()
    return " > ".join([unique[element], *reversed(steps)])


def _verbs(element: Any) -> list[str]:
    tag, kind, events = element.tag, element.get("type", "").lower(), element.get("_on", "").split()
    verbs = [event for event in ("click", "dblclick", "hover", "press") if event in events]
    if tag == "select":
        verbs.append("select_option")
    elif tag == "textarea" or (tag == "input" and kind not in CLICKED):
        verbs.append("click" if "readonly" in element.attrib else "fill")
    elif tag in ("button", "input", "summary") or (
        tag in ("a", "area") and "href" in element.attrib
    ):
        verbs.append("click")
    return list(dict.fromkeys(reversed(verbs)))


def available_actions(outline: str, names: str) -> list[AvailableAction]:
    root, named = parse(outline), {line.id: line for line in read_names(names)}
    candidates = {element: _candidates(element) for element in root.iter()}
    counts = Counter(selector for selectors in candidates.values() for selector in selectors)
    unique = {root: ":root"}
    for element, selectors in candidates.items():
        if best := next((selector for selector in selectors if counts[selector] == 1), None):
            unique[element] = best
    covers = root.xpath("//*[@_covers and @_shown]")
    on_top = {inner for cover in covers for inner in cover.iter()}
    actions = []
    for element in candidates:
        if (
            not is_shown(element)
            or not element.get("_id")
            or {"_disabled", "disabled"} & {*element.attrib}
        ):
            continue
        for verb in _verbs(element):
            if not covers or element in on_top or verb in ("fill", "select_option", "press"):
                number = int(element.get("_id"))
                line = named.get(number) or Named(number, element.tag, text_of(element))
                description = f"{line.role} {quote(line.name, 200)}"
                actions.append(
                    AvailableAction(verb, number, _selector(element, unique), description)
                )
    return actions
