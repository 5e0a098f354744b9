"""Python's side of consent: a page as the reader of questions takes it."""

from simdom.claims import consent
from simdom.host.names import BUTTONS, CONTROLS, INPUTS, Named, read_names

UNNAMED = "this page"


def heading_of(elements: list[Named]) -> str:
    return next((e.name for e in elements if e.role == "heading" and e.name.strip()), UNNAMED)


def labels_of(elements: list[Named]) -> list[str]:
    return [element.name for element in elements if element.role in CONTROLS]


def label_of(elements: list[Named], pressed: int) -> str:
    """A field's or a tick's label says what it holds, and not what changing it does."""
    own = (e for e in elements if e.id == pressed and (e.role in BUTTONS or e.role not in INPUTS))
    return next((element.name for element in own), "")


def is_request(asked: list[str], shown: list[str]) -> bool:
    from simdom.host.outline import parse, text_of

    (question, goal), elements = asked, read_names(shown[0])
    page = text_of(parse(shown[1]))
    return consent.is_request(question, goal, labels_of(elements), heading_of(elements), page)


def covers(asked: list, press: list) -> bool:
    """After a press of something else, a control such as OK may be confirming that instead."""
    ((question, goal), has_strayed), elements = asked, read_names(press[1])
    label = label_of(elements, press[0])
    if has_strayed and not consent.says_what_it_does(label):
        return False
    return consent.covers(question, goal, label, labels_of(elements), heading_of(elements))


def request(pressed: int, names: str) -> str:
    elements = read_names(names)
    return consent.request_for(label_of(elements, pressed), heading_of(elements))
