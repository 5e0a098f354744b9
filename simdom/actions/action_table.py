"""The table of actions. The parser, the writer, the prompts and the docs are all made from it."""

from dataclasses import dataclass
from enum import IntEnum

from simdom.actions.playwright import schemas
from simdom.engine.verbs import Verb

DIALECTS = ("auto", "browsergym", "webarena", "webshop", "json", "playwright")
CHATS = ("browsergym", "playwright")  # where a message to the user may be a question


class Syntax(IntEnum):
    """Each is one bit."""

    CALL = 1  # click('12')
    BRACKETS = 2  # click [12]
    OBJECT = 4  # {"action_type": "click", "element": 12}


class Slot(IntEnum):
    """What a parameter takes, and so which field of the action it sets."""

    ELEMENT = 0
    VISIBLE_TEXT = 1
    TEXT = 2
    TEXTS = 3  # a string or a list of them
    ANSWER = 4  # a text, where N/A means that the task cannot be done
    TAB = 5
    OTHER_ELEMENT = 6
    DIRECTION = 7
    DELTA_Y = 8
    ENTER = 9
    BUTTON = 10
    MODIFIERS = 11
    UNUSED_NUMBER = 12
    UNUSED = 13


@dataclass(frozen=True)
class Parameter:
    keyword: str
    slot: Slot
    required: bool = True


@dataclass(frozen=True)
class Form:
    """One way to say a verb."""

    origin: str  # the dialect that it comes from; `auto` reads the forms of all but playwright
    name: str
    verb: Verb
    parameters: tuple[Parameter, ...]
    summary: str
    taught: bool = True  # whether prompts and refusals offer it
    number: int = 0  # the action's number where no argument sets it
    is_stock: bool = True  # or else its harness has it only when asked to, and does not teach it

    @property
    def syntax(self) -> Syntax:
        return Syntax.BRACKETS if self.origin in ("webarena", "webshop") else Syntax.CALL


_BID = Parameter("bid", Slot.ELEMENT)
_ID = Parameter("id", Slot.ELEMENT)
_VALUE = Parameter("value", Slot.TEXT)
_TEXT = Parameter("text", Slot.TEXT)
_KEY = Parameter("key", Slot.TEXT)
_KEYS = Parameter("key_comb", Slot.TEXT)
_URL = Parameter("url", Slot.TEXT)
_QUERY = Parameter("query", Slot.TEXT)
_REASON = Parameter("reason", Slot.TEXT)
_TAB = Parameter("index", Slot.TAB)
_DIRECTION = Parameter("direction", Slot.DIRECTION)
_ENTER = Parameter("press_enter_after", Slot.ENTER, False)
_CLICK = (
    _BID,
    Parameter("button", Slot.BUTTON, False),
    Parameter("modifiers", Slot.MODIFIERS, False),
)
_FILL = _BID, _VALUE, Parameter("enable_autocomplete_menu", Slot.UNUSED, False)
_SELECT = _BID, Parameter("options", Slot.TEXTS)
_DRAG = Parameter("from_bid", Slot.ELEMENT), Parameter("to_bid", Slot.OTHER_ELEMENT)
_UPLOAD = _BID, Parameter("file", Slot.TEXTS)
_DELTAS = Parameter("delta_x", Slot.UNUSED_NUMBER), Parameter("delta_y", Slot.DELTA_Y)
_WAIT = Parameter("wait_ms", Slot.UNUSED_NUMBER, False)
_ANSWER = Parameter("answer", Slot.ANSWER, False)
_STOP = "End the task, with the answer if it asks for one, or with N/A if it cannot be done."


def _from_tool(tool: schemas.Tool) -> Form:
    """Python binds its arguments, by its schema. Those of a tool that does nothing are not read."""
    is_read = tool.taught or tool.verb not in (None, Verb.NOOP)
    keys, required = tool.schema["properties"] if is_read else (), tool.schema.get("required", ())
    parameters = tuple(Parameter(key, Slot.UNUSED, key in required) for key in keys)
    verb = tool.verb or Verb.REFUSED
    return Form("playwright", tool.name, verb, parameters, tool.summary, tool.taught)


# Forms that share a name are tried in this order.
FORMS = (
    Form("webarena", "click", Verb.CLICK, (_ID,), "Click an element."),
    Form("webarena", "type", Verb.TYPE, (_ID, _TEXT, _ENTER),
         "Add text to a field, then press Enter unless the last argument is 0.", number=1),
    Form("webarena", "hover", Verb.HOVER, (_ID,), "Move the pointer over an element."),
    Form("webarena", "press", Verb.PRESS, (_KEYS,), "Press keys, such as Enter or Control+a."),
    Form("webarena", "scroll", Verb.SCROLL, (_DIRECTION,), "Scroll up or down."),
    Form("webarena", "goto", Verb.GOTO, (_URL,), "Open a URL."),
    Form("webarena", "go_back", Verb.GO_BACK, (), "Go to the previous page."),
    Form("webarena", "go_forward", Verb.GO_FORWARD, (), "Go to the next page."),
    Form("webarena", "new_tab", Verb.NEW_TAB, (), "Open an empty tab."),
    Form("webarena", "close_tab", Verb.TAB_CLOSE, (), "Close this tab."),
    Form("webarena", "tab_focus", Verb.TAB_FOCUS, (_TAB,), "Switch to a tab; the first is 0."),
    Form("webarena", "stop", Verb.STOP, (_ANSWER,), _STOP),

    Form("webshop", "search", Verb.SEARCH, (_QUERY,), "Search the site."),
    Form("webshop", "click", Verb.CLICK, (Parameter("text", Slot.VISIBLE_TEXT),),
         "Click what shows this text, in any letter case."),
    Form("webshop", "think", Verb.NOOP, (Parameter("thought", Slot.UNUSED, False),),
         "Think, and leave the page as it is."),

    Form("browsergym", "click", Verb.CLICK, _CLICK, "Click an element."),
    Form("browsergym", "dblclick", Verb.DBLCLICK, _CLICK, "Double-click an element."),
    Form("browsergym", "hover", Verb.HOVER, (_BID,), "Move the pointer over an element."),
    Form("browsergym", "focus", Verb.FOCUS, (_BID,), "Focus an element."),
    Form("browsergym", "fill", Verb.FILL, _FILL, "Replace the text of a field."),
    Form("browsergym", "clear", Verb.CLEAR, (_BID,), "Empty a field."),
    Form("auto", "check", Verb.CHECK, (_BID,), "Tick a checkbox or radio button."),
    Form("auto", "uncheck", Verb.UNCHECK, (_BID,), "Untick a checkbox."),
    Form("browsergym", "select_option", Verb.SELECT_OPTION, _SELECT,
         "Choose an option of a select, or a list of options."),
    Form("browsergym", "press", Verb.PRESS, (_BID, _KEYS),
         "Focus an element and press keys, such as Enter or Control+a."),
    Form("browsergym", "keyboard_press", Verb.PRESS, (_KEY,), "Press keys on the focused element.",
         is_stock=False),
    Form("browsergym", "drag_and_drop", Verb.DRAG_AND_DROP, _DRAG,
         "Drag one element onto another.", taught=False),
    Form("browsergym", "upload_file", Verb.UPLOAD_FILE, _UPLOAD,
         "Give a file to a file input.", taught=False),
    Form("browsergym", "scroll", Verb.SCROLL, _DELTAS,
         "Scroll down if delta_y is positive, and up if it is negative."),
    Form("browsergym", "goto", Verb.GOTO, (_URL,), "Open a URL."),
    Form("browsergym", "go_back", Verb.GO_BACK, (), "Go to the previous page."),
    Form("browsergym", "go_forward", Verb.GO_FORWARD, (), "Go to the next page."),
    Form("browsergym", "new_tab", Verb.NEW_TAB, (), "Open an empty tab."),
    Form("browsergym", "tab_close", Verb.TAB_CLOSE, (), "Close this tab."),
    Form("browsergym", "tab_focus", Verb.TAB_FOCUS, (_TAB,), "Switch to a tab; the first is 0."),
    Form("browsergym", "noop", Verb.NOOP, (_WAIT,), "Do nothing."),
    Form("browsergym", "send_msg_to_user", Verb.STOP, (_TEXT,),
         "End the task, with the answer if it asks for one."),
    Form("browsergym", "report_infeasible", Verb.INFEASIBLE, (_REASON,),
         "End a task that cannot be done."),

    Form("auto", "extract", Verb.EXTRACT, (_BID,), "Note the text of an element."),
    Form("auto", "ask_user", Verb.ASK_USER, (Parameter("question", Slot.TEXT),),
         "Ask the user a question, or for approval. The task goes on."),
    Form("auto", "propose", Verb.PROPOSE, (Parameter("links", Slot.TEXTS),),
         "Propose a list of links to read, where the rules ask for one."),
    Form("auto", "type", Verb.TYPE, (_BID, _VALUE, _ENTER),
         "Add text to a field, then press Enter if asked to.", taught=False),
    Form("auto", "search", Verb.SEARCH, (_QUERY,), "Search the site.", taught=False),
    Form("auto", "press", Verb.PRESS, (_KEY,), "Press keys on the focused element.", taught=False),
    Form("auto", "scroll", Verb.SCROLL, (_DIRECTION,), "Scroll up or down.", taught=False),
    Form("auto", "close_tab", Verb.TAB_CLOSE, (), "Close this tab.", taught=False),
    Form("auto", "stop", Verb.STOP, (_ANSWER,), _STOP, taught=False),

    *map(_from_tool, schemas.BY_NAME.values()),
)  # fmt: skip

_VALUE_SLOTS = (Slot.TEXT, Slot.TEXTS, Slot.ANSWER, Slot.TAB, Slot.OTHER_ELEMENT, Slot.DIRECTION)


def check_dialect(dialect: str, view: str | None = None) -> None:
    if dialect not in DIALECTS:
        raise ValueError(f"there is no dialect {dialect!r}; choose one of {', '.join(DIALECTS)}")
    if dialect == "playwright" and view not in (None, "aria"):
        raise ValueError('the playwright dialect goes by refs, which only view="aria" shows')


def syntaxes(form: Form, dialect: str) -> int:
    """The mask of syntaxes in which a dialect reads a form."""
    if "playwright" in (dialect, form.origin):
        return (Syntax.CALL | Syntax.OBJECT) * (dialect == form.origin)
    if dialect == "auto":
        return sum(Syntax) if form.syntax == Syntax.CALL else form.syntax
    if dialect == "json":
        return Syntax.OBJECT if form.syntax == Syntax.CALL else 0
    return form.syntax if form.origin == dialect else 0


def own_forms(dialect: str) -> list[Form]:
    """The forms that a dialect teaches and writes."""
    check_dialect(dialect)
    origins = ("browsergym", "auto") if dialect in ("auto", "json") else (dialect,)
    return [form for form in FORMS if form.origin in origins]


def can_say(dialect: str, verb: Verb) -> bool:
    """In a chat, questions and proposals are messages."""
    is_message = dialect in CHATS and verb in (Verb.ASK_USER, Verb.PROPOSE)
    return is_message or any(form.verb == verb for form in own_forms(dialect))


def value_parameter(form: Form) -> Parameter | None:
    """The parameter that JSON calls `value`."""
    return next((p for p in form.parameters if p.slot in _VALUE_SLOTS), None)


def json_key(form: Form, parameter: Parameter) -> str:
    if parameter.slot == Slot.ELEMENT:
        return "element"
    return "value" if parameter == value_parameter(form) else parameter.keyword


def used_parameters(form: Form) -> list[Parameter]:
    """The parameters that must be given or that change the action."""
    return [p for p in form.parameters if p.required or p.slot in (Slot.ENTER, Slot.ANSWER)]
