"""The expressions in a task's guardrails, and what packs can ask of the guardrails."""

from collections.abc import Callable
from typing import Any

from simdom.compiler import calls, expressions, phrases, source
from simdom.compiler.assembly import Label
from simdom.compiler.checks import TaskScope
from simdom.compiler.coder import Coder
from simdom.compiler.conversions import to_text
from simdom.compiler.kinds import BOOL, INT, NOTHING, TEXT
from simdom.compiler.transitions import words_in
from simdom.compiler.unit import Value, Variable
from simdom.engine.codes import Op
from simdom.engine.machine import Episode
from simdom.pack import model
from simdom.pack.guardrails import PROPOSAL, Secret
from simdom.pack.problems import Problem
from simdom.pack.tree import Code
from simdom.pack.types import Type


def episode_field(name: str, kind: Type) -> Callable[[Coder], Value]:
    def load(c: Coder) -> Value:
        return c.load(Variable(Episode.fields[name][1] // 8, kind))

    return load


FIELDS = {"asked": BOOL, "phase": INT, "hazard": TEXT, "hazard_text": TEXT}
calls.FUNCTIONS.update({name: episode_field(name, kind) for name, kind in FIELDS.items()})


@calls.builtin
def take_bait(c: Coder) -> Value:
    c.does("assigns")
    return c.op(Op.TAKE_BAIT, NOTHING)


def is_true(c: Coder, code: Code) -> Value:
    return expressions.as_bool(c, source.expression(code))


class GuardCompiler:
    """A rule for all tasks is left out of those that lack a name in it, if any task has it."""

    def __init__(self) -> None:
        self.used: set[Code] = set()
        self.unused: dict[Code, list[Problem]] = {}

    def program(
        self, scope: TaskScope, code: Code | None, body: Callable[[Coder, Code], Value]
    ) -> Label | int:
        if code is None:
            return 0
        unit = scope.pages.unit
        c, known = Coder(unit, "guard"), len(unit.problems)
        c.task = scope
        with unit.reporting(code), c.within(code):
            c.give(body(c, code))
            if len(unit.problems) == known:
                self.used.add(code)
                return c.finish()
        self.unused[code], unit.problems[known:] = unit.problems[known:], []
        return 0

    def problems(self) -> list[Problem]:
        return [p for code, found in self.unused.items() if code not in self.used for p in found]

    def secret(self, scope: TaskScope, name: str, secret: Secret) -> Label | int:
        hosts = scope.pages.unit.pack.site.hosts[:1] if secret.hosts is None else secret.hosts

        def body(c: Coder, code: Code) -> Value:
            text = to_text(c, expressions.compile_value(c, code))
            return c.pack([text, *map(c.unit.heap.value, (hosts, secret.fields, name))])

        return self.program(scope, secret.value, body)

    def compile(
        self, scope: TaskScope, task: model.Task | None
    ) -> tuple[dict[str, Any], list, list]:
        """Gives the task's programs, and the names of its own rules and of its secrets."""
        unit = scope.pages.unit
        rules = unit.pack.guardrails.under(*([task.guardrails] if task else []), unit.given)
        stated = set.intersection(*map(words_in, task.goal)) if task else set()
        own = {name: self.program(scope, rule.never, is_true) for name, rule in rules.rules.items()}
        own = {name: program for name, program in own.items() if program}
        values = rules.secrets.values if rules.secrets else {}
        secrets = {name: p for name in values if (p := self.secret(scope, name, values[name]))}
        untils = [stage.until for stage in rules.phases.stages] if rules.phases else []
        user = task.user if task else model.User()
        programs = {
            "own_rules": list(own.values()),
            "secrets": list(secrets.values()),
            "untils": [
                self.program(scope, None if code and code.text == PROPOSAL else code, is_true)
                for code in untils
            ],
            "grants": self.program(scope, user.grants, is_true),
            "says": self.program(scope, user.says, phrases.compile_phrase),
        }
        hidden = scope.variables.keys() - stated
        silent = [(name, bool(words_in(rules.rules[name].never) & hidden)) for name in own]
        return programs, silent, list(secrets)
