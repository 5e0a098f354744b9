"""Designs that word a label otherwise, on every page and in the goals that quote it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

from simdom.compiler.designs import choices
from simdom.compiler.designs.drafts import Draft, ancestors, fixed, rewrite_names, rewritten
from simdom.compiler.designs.roles import top_elements
from simdom.compiler.designs.thesaurus import usual_wordings
from simdom.compiler.designs.usage import QUOTED, Usage, quoted_in
from simdom.compiler.language import phrases
from simdom.compiler.pages.segments import walk
from simdom.compiler.unit import Unit
from simdom.dom.accessibility.names import FROM_CONTENT, TRANSPARENT
from simdom.pack.composition.scopes import SitePath
from simdom.pack.model import Task
from simdom.pack.problems import Mistake, Problem, suggest
from simdom.pack.trees import tree
from simdom.pack.trees.designed import DesignedElement as Element
from simdom.pack.trees.designed import Pick, Wording, hole_for
from simdom.pack.trees.tree import Code, Node

EDGES = " \t\n\r\f\xa0:*(),·|›»«‹←→….+"
ASIDE = re.compile(r"(\s\(|（).*", re.DOTALL)
KINDS = {  # of label, by the tag that holds it
    **dict.fromkeys(("a", "button", "summary"), "pressed"),
    **dict.fromkeys(("label", "legend"), "field"),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "th"), "title"),
}
FIELDS = frozenset("input select textarea".split())

Holder = Element | tree.Text


@dataclass
class Occurrence:
    """A label in a text or an attribute. `names` have it once each, in the case of `shown`."""

    holder: Holder
    attribute: str
    names: list[Holder]
    shown: str


class Place(NamedTuple):
    """Where a label stands: in a text of an element, or in the attribute with this name."""

    draft: Draft
    element: Element
    at: tree.Text | str
    kind: str


@dataclass
class Label:
    text: str
    choice: int
    pages: set[str] = field(default_factory=set)
    places: list[Place] = field(default_factory=list)


def pattern_for(label: str) -> re.Pattern[str]:
    return _pattern(r"\s+".join(map(re.escape, label.split())))


@cache
def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){words}(?!\w)")


def mentions(name: list[Node], label: str) -> int:
    return sum(len(pattern_for(label).findall(p)) for p in walk(name) if isinstance(p, str))


def label_in(pieces: list[Node]) -> str:
    """The fixed words that a text consists of, or opens with before a hole or a bracket."""
    first = pieces[0] if pieces and isinstance(pieces[0], str) else ""
    is_whole = len(pieces) == 1 or first.rstrip()[-1:] in ("(", ":")
    words = ASIDE.sub("", first.strip(EDGES)).strip(EDGES)
    return " ".join(words.split()) if is_whole else ""


def labels_in(draft: Draft) -> Iterator[tuple[str, Place]]:
    for element in (element for element in draft.written if element.rendered):
        texts = [node for node in top_elements(element.children) if isinstance(node, tree.Text)]
        chain = [element, *ancestors(element)] if texts else []
        if kind := min((KINDS[above.tag] for above in chain if above.tag in KINDS), default=""):
            yield from ((label_in(t.pieces), Place(draft, element, t, kind)) for t in texts)
        elif element.tag in FIELDS or (element.tag in ("a", "button") and not texts):
            attributes, is_pressed = element.attributes, element.role in ("button", "link")
            is_valued = is_pressed and attributes.keys().isdisjoint(("name", "aria-label"))
            key = "value" if is_valued and element.tag == "input" else "aria-label"
            if fixed(attributes.get(key, [])):
                kind = "pressed" if is_pressed else "field"
                yield label_in(attributes[key]), Place(draft, element, key, kind)


def named_above(draft: Draft, element: Element) -> list[Element] | None:
    """The elements, from this one up, whose names take in its text. None if we cannot tell."""
    found: list[Element] = []
    for above in (element, *ancestors(element)):
        if {"aria-label", "aria-labelledby"} & {*above.attributes}:
            return None if above is element else found
        if above.role in FROM_CONTENT:
            found.append(above)
        elif above.tag == "label":
            controls = controls_of(draft, above)
            return None if controls is None else found + controls
        elif above.tag == "legend" and above.parent and above.parent.tag == "fieldset":
            return [*found, above.parent] if draft.is_free(above.parent) else None
        elif draft.takes_text(above) or (above is element and above.name):
            return None
        elif above.role and above.role not in TRANSPARENT and above.tag != "details":
            break
        if draft.titles and "id" in above.attributes and draft.takes_text(above):
            return None
    return found


def controls_of(draft: Draft, label: Element) -> list[Element] | None:
    """Its control, and those that take that one's place in other branches."""
    wanted = label.attributes.get("for")
    if wanted is not None and fixed(wanted) is None:
        controls = [] if label.target is None else [draft.elements[label.target]]
    elif wanted is not None:
        controls = [element for element in draft.written if element.attributes.get("id") == wanted]
    else:
        controls = [e for e in walk(label.children) if isinstance(e, Element) and e.tag in FIELDS]
    around = [a for control in (label, *controls) for a in ancestors(control) if a is not label]
    is_apart = not any(map(draft.takes_text, around)) and not (
        draft.titles and "id" in label.attributes
    )
    return (
        [c for c in controls if "aria-label" not in c.attributes and c.lines] if is_apart else None
    )


def occurrence(place: Place, label: str) -> Occurrence | None:
    """None where the label cannot be changed with all that follows from it."""
    draft, element, at, _ = place
    if element.plain:
        return None
    if isinstance(at, str):
        above = named_above(draft, element.parent) if element.parent else []
        is_plain = not draft.styles.cases([element]) and "aria-labelledby" not in element.attributes
        if above is None or (above and element.tag == "select") or not is_plain:
            return None
        found = Occurrence(element, at, [element, *above], label)
    else:
        names, cases = (
            named_above(draft, element),
            draft.styles.cases([element, *ancestors(element)]),
        )
        if names is None or cases - {"uppercase"} or (cases and label == label.upper()):
            return None
        holders: list[Holder] = [at, *names]
        shown = [line.name for node in holders for line in node.lines[:1]]
        is_upper = cases and any(mentions(name, label.upper()) for name in shown)
        found = Occurrence(at, "", holders, label.upper() if is_upper else label)
    counts = [mentions(line.name, found.shown) for node in found.names for line in node.lines[:1]]
    return found if counts and set(counts) == {1} else None


def put_in(label: str, hole: Wording, piece: Node) -> list[Node]:
    if not isinstance(piece, str):
        return [piece]
    first, *rest = pattern_for(label).split(piece)
    return [part for part in (first, *(each for text in rest for each in (hole, text))) if part]


def reword(found: Occurrence, label: str, pick: Pick, element: Element) -> None:
    place = f"pages/{element.file}", element.line
    shown = (
        Pick(pick.choice, tuple(t.upper() for t in pick.texts)) if found.shown != label else pick
    )
    for node in found.names:
        rewrite_names(node, partial(put_in, found.shown, hole_for(shown, *place)))
    if isinstance(found.holder, tree.Text):
        change = partial(put_in, label, hole_for(pick, *place))
        found.holder.pieces = rewritten(found.holder.pieces[:1], change) + found.holder.pieces[1:]
    else:
        before, after = pattern_for(label).split(
            fixed(element.attributes[found.attribute]) or "", 1
        )
        texts = tuple(before + text + after for text in pick.texts)
        element.picked[found.attribute] = Pick(pick.choice, texts)


class Vocabulary:
    """A label is reworded by its site, since packs that are joined each have their own words."""

    def __init__(self, unit: Unit, usage: Usage, drafts: list[Draft]) -> None:
        self.unit, self.usage = unit, usage
        self.labels: dict[tuple[SitePath, str], Label] = {}
        self.picks: dict[str, set[Pick | None]] = {}  # by label, from each site that has it
        self.frozen = set(usage.literals)
        self.in_goals = {text for task in unit.pack.tasks.values() for text in _quoted_by(task)}
        self.shown_on: dict[str, set[str]] = {}
        for draft in drafts:
            self._read(draft)

    def _read(self, draft: Draft) -> None:
        file = draft.page.file
        paths = [path for path in self.unit.scopes.sites if file.startswith("/".join(path) + "/")]
        site = max(paths, key=len, default=())
        for text, place in labels_in(draft):
            label = self.labels.setdefault(
                (site, text), Label(text, draft.text_choice(place.element))
            )
            label.pages.add(file)
            label.places.append(place)
            if place.kind != "title":
                self.shown_on.setdefault(text.casefold(), set()).add(file)
        self._freeze_page_names(draft)
        for node in walk(draft.root):
            for line in node.lines if isinstance(node, tree.Text) else ():
                self.frozen.update(q for p in line.name if isinstance(p, str) for q in quoted_in(p))

    def _freeze_page_names(self, draft: Draft) -> None:
        """A goal that quotes a page's title may mean the page, whose title no design rewords."""
        lets = (node.code.text for node in walk(draft.root) if isinstance(node, tree.Let))
        names = {text for code in lets for text in quoted_in(code)}
        title = [piece for piece in draft.page.title.name if isinstance(piece, str)]
        self.frozen |= {text for text in self.in_goals if text in names or mentions([*title], text)}

    def _written(self) -> dict[tuple[SitePath, str], list[str]]:
        written, is_whole = {}, not self.unit.problems  # a broken page may hold the label
        for entry in self.unit.pack.site.wordings:
            code = entry.label
            site, text = self.unit.scopes.path_of(code.file), " ".join(code.text.split())
            written[site, text] = [" ".join(other.text.split()) for other in entry.others]
            if (site, text) not in self.labels and is_whole:
                known = [label for path, label in self.labels if path == site and label]
                cause = f"no link, button, label or heading reads {text!r}"
                advice = suggest(text, known, "remove it")
                self.unit.problems.append(Problem(code.file, code.line, cause, advice))
        return written

    def apply(self) -> None:
        written = self._written()
        for key in sorted(self.labels, key=lambda key: key not in written):
            label = self.labels[key]
            if key not in written:  # a column or a heading may mean something else by the word
                label.places = [place for place in label.places if place.kind != "title"]
            usual = usual_wordings(label.text, {place.kind for place in label.places})
            others = written.get(key, usual) if label.text not in self.frozen else []
            pick = self._reword(label, others) if others else None
            self.picks.setdefault(label.text, set()).add(pick)

    def _reword(self, label: Label, others: list[str]) -> Pick | None:
        """A wording is left out if another control beside this one reads the same."""
        text = label.text
        others = [
            other
            for other in others
            if other.casefold() == text.casefold()
            or label.pages.isdisjoint(self.shown_on.get(other.casefold(), ()))
        ]
        found = [(occurrence(place, text), place.element) for place in label.places]
        is_shared = sum(other == text for _, other in self.labels) > 1
        if not others or (text in self.in_goals and (is_shared or not all(o for o, _ in found))):
            return None
        for other in others:
            self.shown_on.setdefault(other.casefold(), set()).update(label.pages)
        texts = choices.spread_with_held_out([text, *others], text)
        pick = Pick(label.choice, texts)
        for each, element in found:
            reword(each, text, pick, element) if each else None
        return pick

    def followed(self, goal: Code) -> Code:
        """The goal, quoting each label as the design words it."""

        def follow(quoted: re.Match[str]) -> str:
            match list(self.picks.get(next(quoted_in(quoted[0])), ())):
                case [Pick() as pick]:
                    hole = hole_for(pick, goal.file, goal.line).code.text
                    return f"{quoted[0][0]}{{{{ {hole} }}}}{quoted[0][-1]}"
            return quoted[0]

        parts = (
            QUOTED.sub(follow, part) if isinstance(part, str) else f"{{{{ {part.code.text} }}}}"  # type: ignore[union-attr]
            for part in _parts(goal)
        )
        is_quoting = any(self.picks.get(text, {None}) != {None} for text in quoted_in(goal.text))
        return replace(goal, text="".join(parts)) if is_quoting else goal


def _parts(goal: Code) -> list[Node]:
    try:
        return phrases.split(goal)
    except Mistake:  # reported where it is compiled
        return [goal.text]


def _quoted_by(task: Task) -> Iterator[str]:
    for part in (part for goal in task.goal for part in _parts(goal)):
        yield from quoted_in(part) if isinstance(part, str) else ()
