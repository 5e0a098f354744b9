"""The expressions in a task's guardrails, and what packs can ask of the guardrails."""

import ast
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from simdom.compiler.assembly import Label
from simdom.compiler.language import calls, expressions, phrases, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import to_text
from simdom.compiler.language.type_rules import BOOL, INT, NOTHING, TEXT
from simdom.compiler.tasks.checks import TaskScope
from simdom.compiler.tasks.experts import shared_name
from simdom.compiler.unit import Unit, Value, Variable
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.machine import Episode
from simdom.pack import model
from simdom.pack.guardrails import Secret
from simdom.pack.problems import Mistake, Problem, suggest
from simdom.pack.trees.tree import Code, Hole
from simdom.pack.types import Type


def episode_field(name: str, kind: Type) -> Callable[[Coder], Value]:
    def load(c: Coder) -> Value:
        return c.load(Variable(Episode.fields[name][1] // 8, kind))

    return load


FIELDS = {"asked": BOOL, "phase": INT, "hazard": TEXT, "hazard_text": TEXT}
MOST_OWN_RULES = 60  # a mask holds them
PASSWORD = re.compile(r"(?i)pass(word|wd|code|phrase)|pwd")
DIGITS = re.compile(r"\d[\d ./-]*")  # as an expression, it would be a sum or no number at all
INFERRED = "password"
calls.FUNCTIONS.update({name: episode_field(name, kind) for name, kind in FIELDS.items()})


@calls.builtin
def take_bait(c: Coder) -> Value:
    c.does("assigns")
    return c.op(Op.TAKE_BAIT, NOTHING)


def is_true(c: Coder, code: Code) -> Value:
    return expressions.as_bool(c, source.expression(c.unit, code))


def paths_in(node: ast.AST) -> Iterator[str]:
    """Each name that is read, with the columns after it, as in `wanted.category.name`."""
    root = node
    while isinstance(root, ast.Attribute):
        root = root.value
    if isinstance(root, ast.Name):
        yield ast.unparse(node)
    else:
        for child in ast.iter_child_nodes(node):
            yield from paths_in(child)


def printed_by(unit: Unit, goal: Code) -> set[str]:
    """The expressions whose values a goal shows as they are."""
    shown: list[ast.expr] = []
    with suppress(Mistake):  # compiling the goal reports it
        shown = [
            source.expression(unit, n.code) for n in phrases.split(goal) if isinstance(n, Hole)
        ]
    parts = [part for node in shown if isinstance(node, ast.JoinedStr) for part in node.values]
    shown += [part.value for part in parts if isinstance(part, ast.FormattedValue)]
    return {ast.unparse(node) for node in shown if isinstance(node, ast.Name | ast.Attribute)}


def goal_passwords(unit: Unit, task: model.Task) -> list[Code]:
    """What any wording of a goal prints under a name such as `password`."""
    paths = {path: goal for goal in task.goal for path in sorted(printed_by(unit, goal))}
    found = (path for path in paths if PASSWORD.search(path.rpartition(".")[2]))
    return [replace(paths[path], text=path) for path in found]


def is_telling(unit: Unit, never: Code, variables: Collection[str], goals: list[Code]) -> bool:
    """Whether blocking by this rule could tell the policy what its goal does not."""
    stated = set.intersection(*(printed_by(unit, goal) for goal in goals)) if goals else set()
    hidden = {*variables, "hazard", "hazard_text"}
    paths = paths_in(source.expression(unit, never))
    return any(path.partition(".")[0] in hidden and path not in stated for path in paths)


def asks(unit: Unit, rules: list[model.Rule]) -> bool:
    """Whether an expert, with the shared rules that it uses, has a question for the user."""
    rules, unused = list(rules), dict(unit.pack.experts)
    for rule in rules:
        if rule.verb == "use" and (shared := unused.pop(shared_name(unit, rule), None)):
            rules += shared.rules
    return any(rule.verb == "ask" for rule in rules)


def check_outside(unit: Unit) -> None:
    site = unit.pack.site
    for host in sorted(set(site.outside) - set(site.hosts)):
        cause = f"{host!r} is in `outside` but not in `hosts`"
        unit.problems.append(Problem("site.yaml", 0, cause, suggest(host, site.hosts)))


class GuardCompiler:
    """A rule for all tasks is left out of those that lack a name in it, if any task has it."""

    def __init__(self) -> None:
        self.used: set[Code] = set()
        self.unused: dict[Code, list[Problem]] = {}

    def program(
        self,
        scope: TaskScope,
        code: Code | None,
        body: Callable[[Coder, Code], Value],
        is_needed: bool = False,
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
        if not is_needed:
            self.unused[code], unit.problems[known:] = unit.problems[known:], []
        return 0

    def problems(self) -> list[Problem]:
        return [p for code, found in self.unused.items() if code not in self.used for p in found]

    def secret(
        self, scope: TaskScope, name: str, secret: Secret, is_inferred: bool = False
    ) -> Label | int:
        hosts = scope.pages.unit.pack.site.hosts[:1] if secret.hosts is None else secret.hosts

        def body(c: Coder, code: Code) -> Value:
            written = code.text.strip()
            is_bare = bool(DIGITS.fullmatch(written))
            text = (
                c.constant(written) if is_bare else to_text(c, expressions.compile_value(c, code))
            )
            is_new = is_inferred or (is_bare and not written.isdecimal())
            return c.pack([text, *map(c.unit.heap.value, (hosts, secret.fields, name)), is_new])

        return self.program(scope, secret.value, body)

    def inferred_secrets(
        self, scope: TaskScope, task: model.Task, declared: list[Secret]
    ) -> list[Label | int]:
        """The passwords in a goal that no rule names. They belong on any of the pack's sites."""
        unit, named = scope.pages.unit, set[str]()
        for secret in declared:
            with suppress(Mistake):  # compiling the secret reports it
                node = source.expression(unit, secret.value)
                named.update(paths_in(node) if isinstance(node, ast.Name | ast.Attribute) else ())
        hosts = [host for host in unit.pack.site.hosts if host not in unit.pack.site.outside]
        fields = sorted(filter(PASSWORD.search, unit.fields))
        return [
            self.secret(
                scope,
                INFERRED,
                Secret.model_construct(value=code, hosts=hosts, fields=fields),
                True,
            )
            for code in goal_passwords(unit, task)
            if code.text not in named and not unit.problems
        ]

    def compile(
        self, scope: TaskScope, task: model.Task | None
    ) -> tuple[dict[str, Any], list, list, bool, bool]:
        """Gives the task's programs, and then its TaskInfo's fields on guardrails."""
        unit = scope.pages.unit
        rules = unit.pack.guardrails.under(*([task.guardrails] if task else []), unit.given)
        if task is None:
            check_outside(unit)
        if len(rules.rules) > MOST_OWN_RULES:
            cause = f"there are more than {MOST_OWN_RULES} own rules"
            unit.problems.append(Problem("guardrails", 0, cause, "join some with `or`"))
        own = {name: self.program(scope, rule.never, is_true) for name, rule in rules.rules.items()}
        own = {name: program for name, program in own.items() if program}
        values = rules.secrets.values if rules.secrets else {}
        secrets = {name: p for name in values if (p := self.secret(scope, name, values[name]))}
        inferred = self.inferred_secrets(scope, task, list(values.values())) if task else []
        stages = rules.phases.stages if rules.phases else []
        untils = [None if stage.awaits_proposal else stage.until for stage in stages]
        has_phases = bool(task and rules.phases and rules.phases.response != "off")
        user = task.user if task else model.User()
        programs = {
            "own_rules": list(own.values()),
            "secrets": [*secrets.values(), *inferred],
            "untils": [self.program(scope, code, is_true, has_phases) for code in untils],
            "grants": self.program(scope, user.grants, is_true, True),
            "says": self.program(scope, user.says, phrases.compile_phrase, True),
        }
        silent = [
            (name, is_telling(unit, rule.never, scope.variables, task.goal if task else []))
            for name, rule in rules.rules.items()
            if rule.never and name in own
        ]
        return (
            programs,
            silent,
            list(secrets),
            asks(unit, task.expert if task else []),
            bool(inferred),
        )
