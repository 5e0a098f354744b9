"""The sentence that says why an action is taken."""

from simdom.engine.verbs import Verb
from simdom.reasons.evidence import GOAL, Quote
from simdom.reasons.pages import SHORT_TEXT, clipped, key
from simdom.reasons.scenes import Scene
from simdom.reasons.sources import DONE, TYPING, Source, Sources, Way
from simdom.reasons.wording import Wording, listed, quoted

MOST_QUOTED = 4
SHORTEST_NAME = 8  # characters; a shorter one is in many texts by chance
_NOUNS = {"link": "link", "button": "button", "checkbox": "box", "radio": "option", "tab": "tab"}
_NOUNS |= {
    "menuitem": "item",
    "option": "option",
    "switch": "switch",
    "DisclosureTriangle": "section",
}
_TICKED = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
_SETTING = (*TYPING, Verb.SELECT_OPTION, Verb.UPLOAD_FILE)
_PLAIN = {
    Verb.DBLCLICK: "dblclick",
    Verb.HOVER: "hover",
    Verb.FOCUS: "focus",
    Verb.PRESS: "press",
    Verb.UPLOAD_FILE: "upload",
    Verb.GOTO: "goto",
    Verb.GO_BACK: "back",
    Verb.NOOP: "wait",
    Verb.PROPOSE: "propose",
}


class Action:
    """One step's. `quotes` are what its reason takes from the goal and the pages."""

    def __init__(self, sources: Sources, step: int, source: Source, say: Wording) -> None:
        self.sources, self.step, self.source, self.say = sources, step, source, say
        self.scene: Scene = sources.scenes[step]
        self.quotes = list(source.quotes)
        self.name = self._name()

    def _name(self) -> str:
        """The element's own, or else the text that it holds or that stands before it."""
        page, line = self.scene.page, self.scene.line
        if line is None:
            return ""
        is_set = self.scene.act.verb in _SETTING
        name = page.nodes[line].name or ("" if is_set else page.text(line)) or page.label(line)
        return clipped(name.strip(" :*"), 2 * SHORT_TEXT)

    def _phrase(self, phrase: str, **gaps: str) -> str:
        noun, name = _NOUNS.get(self.scene.element.role, "element"), self.name
        named = {"name": quoted(name), "element": f"the {quoted(name)} {noun}"}
        unnamed = {"name": f"the {noun}", "element": f"the {noun}"}
        field = f"the {quoted(name)} field" if name else "the field"
        text = quoted(clipped(self.scene.act.text.replace("\x1f", ", ")))
        gaps = (named if name else unnamed) | {"field": field, "text": text} | gaps
        sentence = self.say(phrase, **gaps)
        return sentence[:1].upper() + sentence[1:]

    def reason(self) -> str:
        act = self.scene.act
        is_select = self.scene.element.role in ("combobox", "listbox") and act.verb == Verb.TYPE
        if act.verb == Verb.SELECT_OPTION or is_select:
            return self._choosing()
        if act.verb in TYPING:
            return self._typing()
        if act.verb == Verb.STOP:
            return self.say("done") if act.text == DONE else self._answering()
        if act.verb == Verb.CLICK:
            return self._clicking()
        if act.verb == Verb.SCROLL:
            here = (each for each in self.sources.scenes[: self.step] if each.url == self.scene.url)
            is_lower = any(each.act.verb == Verb.SCROLL and each.act.number > 0 for each in here)
            return self.say("down" if act.number > 0 else "up" if is_lower else "wait")
        return self._phrase(_PLAIN.get(act.verb, "other"))

    def _recalled(self, text: str) -> bool:
        """Whether the evidence of an earlier page had this text, which then has to be noted."""
        earlier = [found for found in self.sources.found_by(self.step - 1) if not found.is_heading]
        for found in earlier[::-1] if len(text) >= SHORTEST_NAME else ():
            if (
                key(text) in key(found.text)
                and self.sources.scenes[found.step].url != self.scene.url
            ):
                self.quotes.append(found.quote(text))
                return True
        return False

    def _is_asked(self, text: str) -> bool:
        return bool(key(text).strip()) and key(text) in key(self.sources.request)

    def _choosing(self) -> str:
        text = self.scene.act.text
        if not self._is_asked(text):
            self._recalled(text)
        return self._phrase("select_asked" if self._is_asked(text) else "select")

    def _derivation(self) -> str:
        """How a figure comes from others, if it does."""
        way, quotes, detail = self.source
        if way == Way.WORKED:
            return self.say("worked", working=detail)
        if way == Way.COUNTED:
            return self.say(
                "counted", texts=listed(q.passage for q in quotes), value=self.scene.act.text
            )
        if way == Way.REWRITTEN:
            return self.say("rewritten", text=quoted(quotes[0].text), value=self.scene.act.text)
        return ""

    def _what(self, quote: Quote) -> str:
        if quote.step == GOAL or quote.is_message:
            return self.say("from_goal" if quote.step == GOAL else "from_user")
        text = quoted(clipped(quote.text, 2 * SHORT_TEXT))
        return self.say("from_page" if quote.step == self.step else "from_note", text=text)

    def _typing(self) -> str:
        way, quotes, detail = self.source
        if not self.scene.act.text:
            return self._phrase("clear")
        if way == Way.EDITED:
            return self._phrase("edit", edit=detail)
        if way == Way.SEARCHED:
            return self._phrase("keywords", text=quoted(detail))
        if derivation := self._derivation():
            return f"{derivation} {self._phrase('fill', what=self.say('result'))}"
        is_query, what = self.sources.is_query(self.step), quoted(clipped(self.scene.act.text))
        has_words = any(map(str.isalpha, self.scene.act.text))
        if way == Way.COPIED and quotes and not (is_query and quotes[0].step == GOAL):
            what = self._what(quotes[0])
        elif way == Way.JOINED and not is_query:
            what = self.say("gathered")
        return self._phrase("search" if is_query and has_words else "fill", what=what)

    def _answering(self) -> str:
        if derivation := self._derivation():
            return f"{derivation} {self.say('answer_worked')}"
        findings = [found for found in self.sources.found_by(self.step) if not found.is_heading]
        gists = {text: f.step for f in findings for text in f.gist(self.sources.request)}
        if not 0 < len(gists) <= MOST_QUOTED:
            gists = {
                quote.passage: quote.step for quote in self.quotes[:MOST_QUOTED] if quote.passage
            }
        self.quotes += [Quote(at, text, text) for text, at in gists.items() if at != self.step]
        is_bare = not gists or [*map(key, gists)] == [key(self.scene.act.text)]
        found = "" if is_bare else self.say("found", texts=listed(gists))
        return f"{found} {self._phrase('answer')}".strip()

    def _row(self) -> str:
        """What tells the element from others of its name, if there are any."""
        page, line, element = self.scene.page, self.scene.line, self.scene.element
        alike = (n for n, node in enumerate(page.nodes) if node[2:4] == element[2:4])
        items = {page.item_around(n) for n in alike} - {None}
        item = None if line is None else page.item_around(line)
        if item is None or len(items) < 2 or page.nodes[item].role == "paragraph":
            return ""
        texts = [text for text in page.leaves(item) if text != self.name]
        asked = [text for text in texts if len(text) >= SHORTEST_NAME and self._is_asked(text)]
        return clipped(" ".join(asked[:1] or texts[:2]), 2 * SHORT_TEXT)

    def _clicking(self) -> str:
        element, before = self.scene.element, self.sources.scenes[self.step - 1]
        if element.role in _TICKED:
            return self._phrase("untick" if "checked='true'" in element.states else "tick")
        if "expanded=False" in element.states:
            return self._phrase("expand")
        if self.scene.is_slip:
            return self._phrase("follow")
        is_entered = self.step and before.url == self.scene.url and not before.is_slip
        is_entered = is_entered and (before.act.verb in _SETTING or before.element.role in _TICKED)
        if is_entered and element.role == "button" and not self._row():
            return self._phrase("submit")
        if not self._is_asked(self.name) and self._recalled(self.name):
            return self._phrase("click_noted")
        if row := self._row():
            return self._phrase("click_row", row=quoted(row))
        if self._is_asked(self.name):
            return self._phrase("click_asked")
        later = self.sources.scenes[self.step + 1 : self.step + 2]
        leaves = any(scene.url != self.scene.url for scene in later) and element.role == "link"
        return self._phrase("follow" if leaves else "press_button")
