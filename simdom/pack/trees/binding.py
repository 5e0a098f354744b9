"""The transition table: which elements of which pages each transition is on."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from simdom.pack.model import Transition
from simdom.pack.pages import Selectable, elements
from simdom.pack.problems import Mistake, Problem, suggest
from simdom.pack.trees.tree import Element, Page

_FIELDS = ("input", "select", "textarea")


class Binder:
    """`files` names every source in pages/. `complete` says that no page failed to build."""

    def __init__(
        self,
        pages: Mapping[str, Page],
        files: Collection[str],
        complete: bool,
        problems: list[Problem],
    ) -> None:
        self.elements = {file: elements(page) for file, page in pages.items()}
        self.selectables = {file: Selectable(page) for file, page in pages.items()}
        self.written_in = {file: {e.file for e in found} for file, found in self.elements.items()}
        self.files = files
        self.complete = complete
        self.problems = problems

    def bind(self, own: list[Transition], borrowed: list[Transition]) -> list[Transition]:
        """Keep those that are on some element. A part's gives way to the pack's on its event."""
        bound = [transition for transition in own if self._bind_own(transition)]
        taken = {
            (transition.event, file, index)
            for transition in bound
            for file, indexes in transition.elements.items()
            for index in indexes
        }
        for transition in borrowed:
            for file, matches in self._match(transition, _places(transition)).items():
                indexes = [
                    e.index for e in matches if (transition.event, file, e.index) not in taken
                ]
                if indexes:
                    transition.elements[file] = indexes
        return bound + [transition for transition in borrowed if transition.elements]

    def _bind_own(self, transition: Transition) -> bool:
        unknown = [page for page in transition.page if page.text not in self.files]
        for page in unknown:
            self.problems.append(no_such_page(page.text, self.files).at(page.file, page.line))
        if unknown:
            return False
        try:
            matches = self._match(transition, _places(transition))
            if not matches and (self.complete or self._is_built(transition)):
                raise self._explain_no_match(transition)
            for found in matches.values():
                for element in found:
                    _check_event(transition, element)
        except Mistake as mistake:
            self.problems.append(mistake.at(transition.selector.file, transition.selector.line))
            return False
        transition.elements = {file: [e.index for e in found] for file, found in matches.items()}
        return bool(matches)

    def _is_built(self, transition: Transition) -> bool:
        built = set().union(*self.written_in.values())
        return bool(transition.page) and _places(transition) <= built

    def _match(self, transition: Transition, places: set[str]) -> dict[str, list[Element]]:
        matches = {}
        for file, selectable in self.selectables.items():
            if places and not places & self.written_in[file]:
                continue
            try:
                indexes = selectable.select(transition.selector.text)
            except ValueError as error:
                raise Mistake(str(error), "write one such as `form.add button`") from None
            found = (self.elements[file][index] for index in indexes)
            if within := [element for element in found if not places or element.file in places]:
                matches[file] = within
        return matches

    def _explain_no_match(self, transition: Transition) -> Mistake:
        selector, places = transition.selector.text, _places(transition)
        where = " or ".join(sorted(places)) or "any page"
        cause = f"{selector!r} matches nothing written in {where}"
        if elsewhere := self._match(transition, set()):
            file = next(iter(elsewhere.values()))[0].file
            return Mistake(cause, f"it matches in {file}, so name that as the `page`")
        candidates = [
            element
            for found in self.elements.values()
            for element in found
            if not places or element.file in places
        ]
        if not candidates:
            return Mistake(cause, f"no route shows {where}, or it has no elements of its own")
        names = {name for element in candidates for name in _names(element)}
        for word in re.findall(r"[#.]?[\w-]+", re.sub(r"\[.*?\]|:[\w-]+(\(.*?\))?", " ", selector)):
            if word not in names and (near := get_close_matches(word, sorted(names), n=1)):
                return Mistake(cause, f"did you mean {selector.replace(word, near[0], 1)!r}?")
        return Mistake(cause, "check it against the page's tags, ids and classes")


def no_such_page(name: str, files: Collection[str]) -> Mistake:
    pages = [file for file in files if not file.endswith(".css")]
    advice = suggest(name, pages) if pages else "add it"
    return Mistake(f"there is no {name!r} in pages/", advice)


def _places(transition: Transition) -> set[str]:
    return {page.text for page in transition.page}


def _names(element: Element) -> list[str]:
    """The element's tag, id and classes, as a selector writes them."""
    return [element.tag] + [
        sign + word
        for sign, attribute in (("#", "id"), (".", "class"))
        for piece in element.attributes.get(attribute, ())
        if isinstance(piece, str)
        for word in piece.split()
    ]


def _check_event(transition: Transition, element: Element) -> None:
    match transition.event:
        case "submit" if element.tag != "form":
            advice = "select the form, or use click"
        case "input" | "change" if element.tag not in _FIELDS:
            advice = "select an input, select or textarea"
        case "focus" if element.rendered and not (element.focusable or element.disabled):
            advice = "select a link or a control, or give it a tabindex"
        case _:
            return
    found = f"the <{element.tag}> at pages/{element.file}:{element.line}"
    raise Mistake(f"{found} never has a {transition.event} event", advice)
