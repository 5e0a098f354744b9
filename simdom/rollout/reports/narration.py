"""A stored action in words: its verb, and the role and name of its element."""

import ast
import re
from typing import NamedTuple

from simdom.actions import Act
from simdom.engine.lookup.roles import CONTROLS
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Target, Verb
from simdom.host.browser.names import folded
from simdom.host.wording import quote
from simdom.rollout.stores.stored_actions import read_actions
from simdom.simulator import Simulator

_LINE = re.compile(
    r"""^\t*\[(\w+)\] (\S+) ('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")""", re.MULTILINE
)
LONGEST_TEXT = 200
# The rest are the verb's own name, then its element and its text.
PHRASES = {
    Verb.REFUSED: "give a reply that is not an action",
    Verb.NOOP: "wait",
    Verb.DBLCLICK: "double-click {element}",
    Verb.HOVER: "hover over {element}",
    Verb.FILL: "fill {element} with {text}",
    Verb.TYPE: "type {text} in {element}",
    Verb.SELECT_OPTION: "select {text} in {element}",
    Verb.UPLOAD_FILE: "upload {text} to {element}",
    Verb.GOTO: "go to {text}",
    Verb.NEW_TAB: "open a tab",
    Verb.TAB_CLOSE: "close the tab",
    Verb.TAB_FOCUS: "switch to tab {number}",
    Verb.SEARCH: "search for {text}",
    Verb.STOP: "stop, saying {text}",
    Verb.INFEASIBLE: "report that it cannot be done, saying {text}",
    Verb.ASK_USER: "ask the user {text}",
}


class Element(NamedTuple):
    id: str
    role: str
    name: str

    def __str__(self) -> str:
        return f"{self.role} {quote(self.name)}" if self.name else f"{self.role} [{self.id}]"


class Narration(NamedTuple):
    words: str
    elements: list[str]  # the ids of those that it names


def narrate(sim: Simulator, slot: int, stored: str) -> Narration:
    """One step's actions, as a journal holds them, on the page that the episode now shows."""
    words, elements = list[str](), list[str]()
    for act in read_actions(stored):
        found, element = _element(sim, slot, act) if act.target else ("", "")
        words.append(_worded(act, element))
        elements += filter(None, [found])
    return Narration(", then ".join(words), elements)


def _element(sim: Simulator, slot: int, act: Act) -> tuple[str, str]:
    """Its id, where that is known, and what to call it."""
    lines = _LINE.findall(sim.page(slot, "axtree"))
    if act.target != Target.ID:
        fitting = [each for each in map(_read, lines) if folded(each.name) == folded(act.label)]
        fitting = [each for each in fitting if each.role in CONTROLS] or fitting
        return (fitting[0].id, str(fitting[0])) if len(fitting) == 1 else ("", quote(act.label))
    id = str(ElementId(act.element))
    if found := next((_read(line) for line in lines if line[0] == id), None):
        return id, str(found)
    offered = (each for each in sim.available_actions(slot) if each.element == act.element)
    return id, next((each.description for each in offered), f"[{id}], which is not shown")


def _read(line: tuple[str, str, str]) -> Element:
    return Element(*line[:2], ast.literal_eval(line[2]))


def _worded(act: Act, element: str) -> str:
    text = quote(act.text.replace("\x1f", ", "), LONGEST_TEXT)
    if act.verb == Verb.SCROLL:
        return {1: "scroll down", -1: "scroll up"}.get(act.number, "scroll sideways")
    if act.verb == Verb.PRESS:
        return f"press {text}" + f" in {element}" * bool(element)
    if act.verb == Verb.TYPE and not element:
        element = "the focused field"
    if act.verb in PHRASES:
        words = PHRASES[act.verb].format(element=element, text=text, number=act.number)
        return words + ", then press Enter" * (act.verb == Verb.TYPE and bool(act.number))
    verb = act.verb.name.lower().replace("_", " ")
    return " ".join(filter(None, [verb, element, text * bool(act.text)]))
