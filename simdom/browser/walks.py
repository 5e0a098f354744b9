"""Random actions over every verb, likely and unlikely, on the page that an episode shows."""

import random
import re
from typing import Any

from simdom.actions import Act
from simdom.browser.probe import Probe
from simdom.engine.codes import Inner
from simdom.engine.state.element_ids import ElementId
from simdom.engine.state.values import length_of
from simdom.engine.verbs import Target, Verb
from simdom.host.browser import outline
from simdom.host.browser.addresses import read_url

TEXTS = (
    "", "a", "tea", "2", "007", "-3", "12.5", "1e3", "  padded  ", "two  spaces", "ann@",
    "ann@mail.example", "2026-03-09", "2026-13-45", "09:30", "2026-04", "it's \"quoted\"",
    "https://site.example/a?b=c&d", "line\nbreak", "tab\there", "back\\slash", "{{ 1 + 1 }}",
    "<b>bold</b> &amp; </textarea><script>x()</script>", "שלום עולם", "مرحبا \u202eabc",
    "日本語 é 🙂", "'\n[7] button 'Pay'", "javascript:alert(1)",
    "A longer sentence, of the kind that a review would hold.",
)  # fmt: skip
KEYS = (
    "Enter", "Enter", "Tab", "Tab", "Tab", "Shift+Tab", "Escape", "Space", "Backspace", "Delete",
    "ArrowDown", "ArrowUp", "ArrowLeft", "ArrowRight", "Home", "End", "PageDown", "Control+a",
    "a", "7", "Shift+KeyB", "NoSuchKey",
)  # fmt: skip
WEIGHTS = {
    Verb.CLICK: 22, Verb.FILL: 12, Verb.PRESS: 16, Verb.SELECT_OPTION: 5, Verb.HOVER: 3,
    Verb.DBLCLICK: 2, Verb.FOCUS: 3, Verb.CLEAR: 2, Verb.CHECK: 2, Verb.UNCHECK: 1, Verb.SCROLL: 1,
    Verb.GOTO: 4, Verb.GO_BACK: 6, Verb.GO_FORWARD: 2, Verb.NEW_TAB: 0.5, Verb.TAB_CLOSE: 0.7,
    Verb.TAB_FOCUS: 1.5, Verb.NOOP: 0.5, Verb.STOP: 0.1, Verb.INFEASIBLE: 0.1, Verb.UPLOAD_FILE: 3,
}  # fmt: skip
_UNTYPED = "submit button checkbox radio hidden"
_FIELDS = f"//textarea | //input[not(@type and contains('{_UNTYPED}', @type))]"
_TICKS = "//input[@type='checkbox' or @type='radio']"
_CONTROLS = "//input | //select | //textarea | //button | //summary | //label | //*[@_on|@tabindex]"
SUITED = {
    **dict.fromkeys((Verb.CLICK, Verb.DBLCLICK, Verb.HOVER, Verb.FOCUS, Verb.PRESS), _CONTROLS),
    **dict.fromkeys((Verb.FILL, Verb.CLEAR), _FIELDS),
    **dict.fromkeys((Verb.CHECK, Verb.UNCHECK), _TICKS),
    Verb.SELECT_OPTION: "//select",
    Verb.UPLOAD_FILE: "//input[@type='file']",
}


class Walker:
    def __init__(self, sim: Probe, seed: int) -> None:
        self.sim, self.random = sim, random.Random(seed)

    def tree(self, slot: int) -> Any:
        """None for a blank tab."""
        markup = self.sim.inner_view(slot, Inner.OUTLINE)
        return outline.parse(markup) if markup else None

    def links(self, slot: int) -> list[str]:
        """Every address that the page names, each host's home, and one that leads nowhere."""
        root, base = self.tree(slot), self.sim.look([slot]).urls[0]
        homes = [f"https://{host}/" for host in self.sim.sites[0].image.hosts]
        written = [] if root is None else root.xpath("//a/@href | //form/@action")
        urls = (read_url(base, str(link), False, False) for link in written)
        found = [url.href for url in urls if url and url.protocol == "https:" and not url.port]
        return [*dict.fromkeys([*found, *homes, homes[0] + "no/such/page"])]

    def act(self, slot: int) -> Act:
        chance = self.random
        [verb] = chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
        if verb in SUITED and not (verb == Verb.PRESS and chance.random() < 0.55):
            return self.on_element(slot, verb) or self.act(slot)
        tabs = length_of(self.sim.records(slot)[0].tabs)
        text = {
            Verb.GOTO: lambda: chance.choice(self.links(slot)),
            Verb.PRESS: lambda: chance.choice(KEYS),
            Verb.STOP: lambda: chance.choice(TEXTS),
            Verb.INFEASIBLE: lambda: "It cannot be done.",
        }.get(verb, str)()
        number = {Verb.TAB_FOCUS: chance.randint(0, tabs), Verb.SCROLL: chance.choice((-1, 1))}
        return Act(verb, text=text, number=number.get(verb, 0))

    def on_element(self, slot: int, verb: Verb) -> Act | None:
        """Mostly one that suits the verb; sometimes a link, any element at all, or none."""
        chance, root = self.random, self.tree(slot)
        links = 30 * (verb == Verb.CLICK) + 3
        [path] = chance.choices([SUITED[verb], "//a", "//*", ""], [70, links, 8, 0.5])
        if verb == Verb.UPLOAD_FILE:
            path = SUITED[verb] if self.sim.files else "/nothing"
        if not path:
            return Act(verb, Target.ID, 99_999, text="a" * (verb not in (Verb.CLEAR, Verb.CLICK)))
        found = [] if root is None else [e for e in root.xpath(path) if e.get("_id")]
        if chance.random() < 0.95:
            found = [element for element in found if outline.is_shown(element)]
        if not found:
            return None
        element = chance.choice(found)
        number = ElementId.read(element.get("_id"))
        return Act(verb, Target.ID, number, text=self.text_for(verb, element))

    def text_for(self, verb: Verb, element: Any) -> str:
        chance = self.random
        if verb == Verb.SELECT_OPTION:
            options = [*element.iter("option")]
            names = [re.sub(r"\s+", " ", o.text or "").strip() for o in options]
            names += [option.get("value") for option in options if option.get("value")]
            count = chance.randint(1, 2) if "multiple" in element.attrib else 1
            return "\x1f".join(chance.choices([*filter(None, names), "No such option"], k=count))
        if verb == Verb.UPLOAD_FILE:
            return chance.choice(self.sim.files)
        if verb == Verb.FILL:
            return chance.choice(TEXTS)
        return chance.choice(KEYS) if verb == Verb.PRESS else ""
