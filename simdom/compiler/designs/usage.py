"""What a pack's tasks and transitions rely on in its pages, which no design may take away."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from simdom.compiler.language import source
from simdom.compiler.pages.transitions import codes_in
from simdom.compiler.unit import Unit
from simdom.pack.model import Pack
from simdom.pack.pages import Selectable
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code

QUOTED = re.compile(r"""“([^“”]+)”|"([^"]+)"|‘([^‘’]+)’|(?<!\w)'([^']+)'(?!\w)""")
ANYWHERE = ("goto", "back", "ask", "propose", "use")


def quoted_in(text: str) -> Iterator[str]:
    return (" ".join(found[found.lastindex or 0].split()) for found in QUOTED.finditer(text))


def _asked_about(unit: Unit, code: Code) -> Iterator[tuple[str, str]]:
    with suppress(Mistake):  # reported where it is compiled
        for node in ast.walk(source.expression(unit, code)):
            match node:
                case ast.Call(ast.Name("seen" | "visible" as use), [ast.Constant(str(text)), *_]):
                    yield text, use


class Usage:
    """A use is an event, an expert's verb, `seen` or `visible`.

    It is also `first`, where an expert takes the first element that matches.
    """

    def __init__(self, unit: Unit) -> None:
        pack = self.pack = unit.pack
        self.selectors: dict[str, set[str]] = {}
        experts = [task.expert for task in pack.tasks.values()]
        for rules in (*experts, *(shared.rules for shared in pack.experts.values())):
            for rule in (rule for rule in rules if rule.verb not in ANYWHERE):
                self._add(rule.subject.text, rule.verb, *["first"] * (not rule.where))
                self._add(rule.submit.text, "click", "first") if rule.submit else None
        codes = list(codes_in([pack.tasks, pack.experts, pack.guardrails]))
        for code in codes:
            if "seen(" in code.text or "visible(" in code.text:
                for selector, use in _asked_about(unit, code):
                    self._add(selector, use)
        cases = [transition.cases for transition in pack.transitions]
        codes += codes_in([pack.site.functions, pack.site.routes, cases])
        self.fields = {name for c in codes for name in re.findall(r"fields\W+([\w-]+)", c.text)}
        goals = [goal for task in pack.tasks.values() for goal in task.goal]
        self.goals = " ".join(goal.text for goal in goals).casefold()
        self._in_a_goal: dict[str, bool] = {}
        others = set(codes) - set(goals)
        self.literals = {text for code in others for text in quoted_in(code.text)}

    def _add(self, selector: str, *uses: str) -> None:
        self.selectors.setdefault(selector, set()).update(uses)

    def is_in_a_goal(self, words: str) -> bool:
        if words not in self._in_a_goal:
            pattern = rf"(?<!\w){re.escape(words.casefold())}(?!\w)"
            self._in_a_goal[words] = bool(re.search(pattern, self.goals))
        return self._in_a_goal[words]


class PageUsage:
    """By the indexes of the plain page's elements."""

    def __init__(self, usage: Usage, pack: Pack, file: str, selectable: Selectable) -> None:
        self.uses: dict[int, set[str]] = {}
        self.rivals: list[set[int]] = []  # an expert takes the first of each
        for transition in pack.transitions:
            for index in transition.elements.get(file, ()):
                self.uses.setdefault(index, set()).add(transition.event)
        for selector, uses in usage.selectors.items():
            try:
                found = selectable.select(selector)
            except ValueError:
                continue  # reported where it is compiled
            for index in found:
                self.uses.setdefault(index, set()).update(uses - {"first"})
            if "first" in uses and len(found) > 1:
                self.rivals.append(set(found))
