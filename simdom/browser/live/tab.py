"""The live side of a comparison: looking at the newest tab, and acting in it."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from playwright.sync_api import CDPSession, Error, Frame, Locator, Page

from simdom.actions import Act
from simdom.browser.live.lines import Nodes, PageLines, live_lines_of
from simdom.browser.live.looking import CONTROLS, Move
from simdom.browser.live.session import Session
from simdom.engine.verbs import Verb

READY = 3000  # milliseconds for an element to become usable
DEEPEST = 4  # levels inside a control at which its name is sought
DESCRIBE = Path(__file__).with_name("marks.js").read_text(encoding="utf-8")
TREE = "Accessibility.getFullAXTree"
MARK = """function (mark) {
  (this.setAttribute ? this : this.parentElement).setAttribute('data-simdom', mark) }"""
ACTIONS: dict[int, Callable[[Locator, str], object]] = {
    Verb.CLICK: lambda element, _: element.click(),
    Verb.DBLCLICK: lambda element, _: element.dblclick(),
    Verb.CHECK: lambda element, _: element.check(),
    Verb.UNCHECK: lambda element, _: element.uncheck(),
    Verb.HOVER: lambda element, _: element.hover(timeout=READY),
    Verb.FOCUS: lambda element, _: element.focus(timeout=READY),
    Verb.CLEAR: lambda element, _: element.clear(timeout=READY),
    Verb.FILL: lambda element, text: element.fill(text, timeout=READY),
    Verb.PRESS: lambda element, keys: element.press(keys),
    Verb.SELECT_OPTION: lambda element, text: element.select_option(
        text.split("\x1f"), timeout=READY
    ),
}


class LiveTab:
    def __init__(self, session: Session) -> None:
        self.session, self._marks = session, count()
        self._controls: dict[Page, CDPSession] = {}

    @property
    def page(self) -> Page:
        return (self.session.context.pages or [self.session.new_page()])[-1]

    @property
    def _control(self) -> CDPSession:
        if (page := self.page) not in self._controls:
            self._controls[page] = self.session.context.new_cdp_session(page)
        return self._controls[page]

    def look(self) -> PageLines:
        answers = self.session.settle(page := self.page)
        if not (answers if self.page is page else self.session.settle(self.page)):
            raise Error("a page stopped answering")
        return self.seen()

    def seen(self) -> PageLines:
        """Of a page that has settled."""
        for frame in self._frames():
            with suppress(Error):
                frame.evaluate(DESCRIBE)
        return live_lines_of(self.page.url, self._control.send(TREE)["nodes"], self._inside)

    def _frames(self) -> list[Frame]:
        """One that was never allowed to load has no URL, and would never answer."""
        return [frame for frame in self.page.frames if frame.url]

    def _inside(self, element: int) -> Nodes:
        """Nothing for a frame from another site, which is in another process."""
        try:
            node = self._control.send("DOM.describeNode", {"backendNodeId": element})["node"]
            return list(self._control.send(TREE, {"frameId": node["frameId"]})["nodes"])
        except (Error, KeyError):
            return []

    def nodes_of(self, move: Move) -> list[int]:
        """The element of an explorer's move, and then all that is inside it."""
        code = f"{CONTROLS}?.reach({json.dumps(move)})"
        found = self._control.send("Runtime.evaluate", {"expression": code})["result"]
        if found.get("subtype") != "node":
            return []
        asked = {"objectId": found["objectId"], "depth": DEEPEST}
        nodes, waiting = [], [self._control.send("DOM.describeNode", asked)["node"]]
        while waiting:
            nodes.append((node := waiting.pop())["backendNodeId"])
            waiting += node.get("children", [])[::-1]
        return nodes

    def goto(self, url: str) -> None:
        for other in self.session.context.pages[1:]:
            other.close()
        self.page.goto(url, wait_until="commit")

    def do(self, act: Act, node: int | None, password: str | None = None) -> None:
        """`password` is typed in place of whatever the act has for a password field."""
        if node is None:
            is_back = act.verb == Verb.GO_BACK
            self.page.go_back() if is_back else self.page.locator(":root").press(act.text)
            return
        control, mark = self._control, str(next(self._marks))
        target = control.send("DOM.resolveNode", {"backendNodeId": node})["object"]["objectId"]
        call = {"objectId": target, "functionDeclaration": MARK, "arguments": [{"value": mark}]}
        control.send("Runtime.callFunctionOn", call)
        places = [frame.locator(f"[data-simdom='{mark}']") for frame in self._frames()]
        element, text = next((place for place in places if place.count()), places[0]), act.text
        if act.verb in (Verb.CLICK, Verb.DBLCLICK, Verb.CHECK, Verb.UNCHECK):
            element.click(trial=True, timeout=READY)  # the real one may have to wait for the rate
        elif password and act.verb == Verb.FILL:
            with suppress(Error):
                text = password if element.evaluate("e => e.type === 'password'") else text
        ACTIONS[act.verb](element, text)
