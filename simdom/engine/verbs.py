"""An action as the engine takes it, whichever dialect or tool it came from."""

from enum import IntEnum

from simdom.engine.numba_support.spans import Record


class Verb(IntEnum):
    REFUSED = 0  # the reply could not be read; text is the message for the policy
    NOOP = 1
    CLICK = 2
    DBLCLICK = 3
    HOVER = 4
    FOCUS = 5
    CLEAR = 6
    FILL = 7  # text replaces the value
    TYPE = 8  # text is appended; number is 1 to press Enter afterwards
    SELECT_OPTION = 9  # text is the option, or several with U+001F between them
    PRESS = 10  # text is the keys, such as "Control+a"; with no target, on the focused element
    DRAG_AND_DROP = 11  # number is the id to drop on
    UPLOAD_FILE = 12  # text is the file's name; with no target, for the focused input
    SCROLL = 13  # number is the direction: 1 down, -1 up, 0 sideways
    GOTO = 14
    GO_BACK = 15
    GO_FORWARD = 16
    NEW_TAB = 17
    TAB_CLOSE = 18  # number is 0 for the active tab, or else 1 more than the tab
    TAB_FOCUS = 19  # number is the tab
    SEARCH = 20  # text goes into the page's search box, which is then submitted
    EXTRACT = 21
    STOP = 22  # text is the answer
    INFEASIBLE = 23  # text is the reason
    CHECK = 24
    UNCHECK = 25
    RELAY = 26  # from a served page, never from a reply: see relay.py
    ASK_USER = 27  # text is the question
    PROPOSE = 28  # text is links, with U+001F between them


class Target(IntEnum):
    NONE = 0
    ID = 1  # `element` is the id
    NAME = 2  # the label is an accessible name, with or without a role word
    SELECTOR = 3  # the label is a CSS selector
    ANY = 4  # the label is a name or, if nothing has that name, a selector
    TEXT = 5  # the label is visible text in any letter case, with no role word


class Action(Record):
    """Label and text are ranges of UTF-8 in a buffer that goes with the records."""

    verb: int
    target: int
    element: int
    number: int
    label_start: int
    label_end: int
    text_start: int
    text_end: int
