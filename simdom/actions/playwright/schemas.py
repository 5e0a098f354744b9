"""Playwright MCP 1.66's default tools, by its names and schemas, in its order."""

from typing import Any, NamedTuple

from simdom.engine.verbs import Verb

Schema = dict[str, Any]


class Tool(NamedTuple):
    name: str
    summary: str
    schema: Schema
    verb: Verb | None = None  # the usual one; None for a tool that is refused, as `summary` says
    taught: bool = False  # whether a simulator's own prompt and tools offer it


def _object(*required: str, **properties: Schema) -> Schema:
    needs = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}


def _text(description: str = "", **more: Any) -> Schema:
    return {"type": "string", **more} | ({"description": description} if description else {})


def _one_of(words: str, description: str = "", **more: Any) -> Schema:
    return _text(description, enum=words.split(), **more)


def _list(items: Schema, description: str = "") -> Schema:
    return _text(description, type="array", items=items)


def _flag(description: str = "", **more: Any) -> Schema:
    return _text(description, type="boolean", **more)


def _number(description: str = "") -> Schema:
    return _text(description, type="number")


def _or_null(words: str) -> Schema:
    return {"anyOf": [_one_of(words), {"type": "null"}]}


_ELEMENT = {
    "element": _text("What the element is, in words."),
    "target": _text(
        "Its ref in the snapshot, such as e12, or a CSS selector that only it matches."
    ),
}
_FILE = {"filename": _text()}
_FIELD = _object(
    "target", "name", "type", "value", **_ELEMENT,
    name=_text("What the field is called."),
    type=_one_of("textbox checkbox radio combobox slider"),
    value=_text("The text; true or false for a checkbox or radio; an option's label."),
)  # fmt: skip
_NO_SCRIPTS = "Not available: no script runs in this browser. Use browser_snapshot and the refs."
_NO_TRAFFIC = "Not available: this browser keeps no log. Use browser_snapshot to read the page."
_NO_DRAGGING = "Not available: nothing can be dragged or dropped here. Use the page's controls."
_NO_EFFECT = "It changes nothing here, since pages have no layout."

TOOLS = (
    Tool("browser_close", "Close the browser. The task ends only with your message to the user.",
         _object(), Verb.NOOP),
    Tool("browser_resize", f"Resize the window. {_NO_EFFECT}",
         _object("width", "height", width=_number(), height=_number()), Verb.NOOP),
    Tool("browser_console_messages", _NO_TRAFFIC,
         _object("level", level=_one_of("error warning info debug", default="info"), all=_flag(),
                 **_FILE)),
    Tool("browser_handle_dialog",
         "Not available: the browser's own dialogs never open here. Click a page's dialog by ref.",
         _object("accept", accept=_flag(), promptText=_text())),
    Tool("browser_emulate_media", f"Set the media that CSS sees. {_NO_EFFECT}",
         _object(colorScheme=_or_null("light dark"), reducedMotion=_or_null("reduce no-preference"),
                 forcedColors=_or_null("active none"), contrast=_or_null("more no-preference"),
                 media=_or_null("screen print")), Verb.NOOP),
    Tool("browser_evaluate", _NO_SCRIPTS,
         _object("function", **_ELEMENT, function=_text(), **_FILE,
                 format=_one_of("json string default"))),
    Tool("browser_file_upload", "Give a file to the file input that you have just clicked.",
         _object(paths=_list(_text(), "The file, alone in a list. Leave it out to give none.")),
         Verb.UPLOAD_FILE),
    Tool("browser_drop", _NO_DRAGGING,
         _object("target", **_ELEMENT, paths=_list(_text()),
                 data=_text(type="object", propertyNames=_text(), additionalProperties=_text()))),
    Tool("browser_find", "Give the snapshot's lines that hold a text or match a pattern.",
         _object(text=_text("In any letter case."), regex=_text("As /pattern/i, it ignores case."),
                 maxResults=_number(), **_FILE), Verb.NOOP),
    Tool("browser_fill_form", "Set several fields, in order.",
         _object("fields", fields=_list(_FIELD, "Each has a target, name, type and value.")),
         Verb.FILL, True),
    Tool("browser_press_key", "Press a key on the focused element.",
         _object("key", key=_text("Such as Enter, ArrowDown or Control+a.")), Verb.PRESS, True),
    Tool("browser_type", "Replace the text of a field.",
         _object("target", "text", **_ELEMENT, text=_text("The field's new text."),
                 submit=_flag("Press Enter afterwards."),
                 slowly=_flag("Add to the field's text, as keys would.")), Verb.FILL, True),
    Tool("browser_navigate", "Open a URL.",
         _object("url", url=_text("A whole URL.")), Verb.GOTO, True),
    Tool("browser_navigate_back", "Go to the previous page.", _object(), Verb.GO_BACK, True),
    Tool("browser_network_requests", _NO_TRAFFIC,
         _object("static", static=_flag(default=False), filter=_text(), all=_flag(), **_FILE)),
    Tool("browser_network_request", _NO_TRAFFIC,
         _object("index", index=_text(type="integer", minimum=1, maximum=2**53 - 1),
                 part=_one_of("request-headers request-body response-headers response-body"),
                 **_FILE)),
    Tool("browser_run_code_unsafe", _NO_SCRIPTS, _object(code=_text(), **_FILE)),
    Tool("browser_take_screenshot",
         "Not available: this browser draws no pictures. Use browser_snapshot to read the page.",
         _object("scale", **_ELEMENT, type=_one_of("png jpeg webp"), **_FILE, fullPage=_flag(),
                 scale=_one_of("css device", default="css"), omitBackground=_flag())),
    Tool("browser_snapshot", "Show the page as a tree, with the refs that other tools take.",
         _object(target=_text("Show only the element with this ref."), **_FILE,
                 depth=_number("Show only this many levels."), boxes=_flag()), Verb.NOOP, True),
    Tool("browser_click", "Click an element.",
         _object("target", **_ELEMENT, doubleClick=_flag("Click twice."),
                 button=_one_of("left right middle", "Only left works here."),
                 modifiers=_list(_one_of("Alt Control ControlOrMeta Meta Shift"),
                                 "None works here.")), Verb.CLICK, True),
    Tool("browser_drag", _NO_DRAGGING,
         _object("startTarget", "endTarget", startElement=_text(), startTarget=_text(),
                 endElement=_text(), endTarget=_text())),
    Tool("browser_hover", "Move the pointer over an element.",
         _object("target", **_ELEMENT), Verb.HOVER, True),
    Tool("browser_select_option", "Choose options of a select.",
         _object("target", "values", **_ELEMENT, values=_list(_text(), "Their labels or values.")),
         Verb.SELECT_OPTION, True),
    Tool("browser_tabs", "List the tabs, or open, close or select one. A link may open one behind.",
         _object("action", action=_one_of("list new close select"),
                 index=_number("The first tab is 0. Leave it out to close this one."),
                 url=_text("For a new tab."), isolatedContext=_text("Not available here.")),
         Verb.TAB_FOCUS, True),
    Tool("browser_wait_for", "Wait for some seconds, or for a text to come or go.",
         _object(time=_number("In seconds."), text=_text(), textGone=_text()), Verb.NOOP, True),
)  # fmt: skip

# No model is offered it. An operator or a trainer passes on a model's message with it.
MESSAGE = Tool("send_msg_to_user", "", _object("text", text=_text()), Verb.STOP)
BY_NAME = {tool.name: tool for tool in (*TOOLS, MESSAGE)}
