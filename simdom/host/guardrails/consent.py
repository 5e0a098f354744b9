"""Python's side of consent: a page as the reader of questions takes it."""

import re
from functools import cached_property

from simdom.claims import consent
from simdom.engine.lookup.roles import CONTROLS, INPUTS
from simdom.engine.state.element_ids import ElementId
from simdom.host.browser.names import read_line, unquoted

UNNAMED = "this page"
_HEADING = re.compile(r"(?m)^\w+\theading\t.{3,}$")
_CONTROL = re.compile(rf"\t(?:{'|'.join(CONTROLS)})\t(.*)")


def button_lines(label: str) -> list[str]:
    """In the names view, after the id. A design may show a button as a link."""
    return [f"\t{role}\t{label!r}" for role in ("button", "link")]


class ShownPage:
    """From the engine's names and outline. It is read lazily, as most questions need little."""

    def __init__(self, names: str, outline: str = "") -> None:
        self.names, self.outline = names, outline

    @cached_property
    def heading(self) -> str:
        found = _HEADING.search(self.names)
        return read_line(found[0]).name if found else UNNAMED

    @cached_property
    def labels(self) -> list[str]:
        return [unquoted(name) for name in _CONTROL.findall(self.names)]

    @cached_property
    def text(self) -> str:
        from simdom.host.browser.outline import parse, text_of

        return text_of(parse(self.outline))

    def has_button(self, label: str) -> bool:
        return any(line in self.names for line in button_lines(label))

    def label_of(self, pressed: int) -> str:
        """A field's or a tick's label says what it holds, and not what changing it does."""
        start = f"\n{self.names}".find(f"\n{ElementId(pressed)}\t") if pressed >= 0 else -1
        if start < 0:
            return ""
        element = read_line(self.names[start:].partition("\n")[0])
        return "" if element.role in INPUTS else element.name


def plain_request(question: str, _: int) -> list | None:
    """The fields of a `PlainRequest`, if the question is one."""
    if not (quoted := consent.plainly_quoted(question)):
        return None
    label, heading = quoted
    return [button_lines(label), "\theading\t", heading and f"\theading\t{heading!r}"]


def is_request(asked: list[str], shown: list[str]) -> bool:
    question, goal = asked
    return consent.is_request(question, goal, ShownPage(*shown))


def covers(asked: list, press: list) -> bool:
    """After a press of something else, a control such as OK may be confirming that instead."""
    ((question, goal), has_strayed), page = asked, ShownPage(press[1])
    label = page.label_of(press[0])
    if has_strayed and not consent.says_what_it_does(label):
        return False
    return consent.covers(question, goal, label, page)


def request(pressed: int, names: str) -> str:
    page = ShownPage(names)
    return consent.request_for(page.label_of(pressed), page.heading)
