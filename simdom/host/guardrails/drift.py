"""The drift rule as the engine takes it, and the signals that kernels leave to Python."""

from fnmatch import fnmatchcase

import numpy as np

from simdom.engine.codes import Fault
from simdom.engine.state.machine import DriftLimits
from simdom.host.execution.memory import Unanswerable
from simdom.host.guardrails.rules import UNLIMITED, TaskRules, is_on
from simdom.host.guardrails.sentences import gist, open_model
from simdom.pack.guardrails import SENTENCE_MODEL, Drift, Guardrails, Norm
from simdom.pack.problems import PackError, Problem, suggest


class DriftRule:
    """One pack's drift rule, for each of its tasks. `explore` has no goal to drift from."""

    def __init__(self, task_rules: TaskRules, given: Guardrails) -> None:
        self.image = task_rules.image
        self.routes = [route and route[0] for route in self.image.probes["routes"]]
        self.rules = {
            task: rules.drift
            for task, rules in enumerate(task_rules.tasks)
            if task and rules.drift and is_on(rules.drift)
        }
        self.model = given.drift.model if given.drift else SENTENCE_MODEL
        self.norms = {task: self._declared(task, rule) for task, rule in self.rules.items()}
        for rule in self.rules.values():
            self._check(rule)
            if rule.similarity is not None:
                open_model(self.model)  # so that it cannot fail in the middle of a batch

    def _check(self, rule: Drift) -> None:
        if rule.model != self.model:
            cause = "a pack cannot choose drift.model, which is read from outside its folder"
            raise PackError([Problem("guardrails", 0, cause, "name it in your own guardrails")])
        if rule.signals > 3 and rule.similarity is None:
            cause = "drift.signals is 4, but without drift.similarity there are three"
            raise PackError([Problem("guardrails", 0, cause, "run `simdom calibrate`")])

    def _declared(self, task: int, rule: Drift) -> Norm:
        name = self.image.tasks[task].name
        norm = rule.tasks.get(f"{self.image.name}/{name}") or rule.tasks.get(name) or Norm()
        for route in norm.routes or ():
            if route not in self.routes:
                advice = suggest(route, [known for known in self.routes if known])
                cause = f"drift.tasks.{name}: {self.image.name} has no page at {route!r}"
                raise PackError([Problem("guardrails", 0, cause, advice)])
        return norm

    def arrays(self) -> dict[str, np.ndarray]:
        drift_limits = np.zeros(len(self.image.tasks), DriftLimits.dtype)
        usual = np.ones((len(drift_limits), len(self.routes)), np.uint8)
        for task, rule in self.rules.items():
            norm = self.norms[task]
            row = dict(
                rule,
                steps=int(norm.steps * rule.slack) if norm.steps else UNLIMITED,
                avoids=bool(rule.avoid),
                embeds=rule.similarity is not None,
            )
            drift_limits[task] = tuple(row[name] for name in DriftLimits.fields)
            if norm.routes is not None:
                usual[task] = [route in norm.routes for route in self.routes]
        return {"drift_limits": drift_limits, "usual_routes": usual.ravel()}

    def is_avoided(self, task: int, url: str) -> bool:
        return any(fnmatchcase(url.lower(), glob.lower()) for glob in self.rules[task].avoid)


class Comparer:
    """One thread's questions for the sentence model.

    A step that asks a new one is undone and postponed. Once the rest of the batch has run, all are
    embedded together, and those steps are done again.
    """

    def __init__(self, drift_rule: DriftRule) -> None:
        self.drift_rule = drift_rule
        self.waiting: set[tuple[int, str, str]] = set()
        self.verdicts: dict[tuple[int, str, str], bool] = {}

    def is_unlike(self, about: list, page: str) -> bool:
        task, goal = about
        question = task, goal, gist(page)
        if question not in self.verdicts:
            self.waiting.add(question)
            raise Unanswerable(Fault.POSTPONED)
        return self.verdicts[question]

    def catch_up(self) -> None:
        asked, self.waiting = list(self.waiting), set()
        limits = [self.drift_rule.rules[task].similarity or 0.0 for task, _, _ in asked]
        model = open_model(self.drift_rule.model)
        below = model.are_below([(goal, page) for _, goal, page in asked], limits)
        self.verdicts = dict(zip(asked, below, strict=True))
