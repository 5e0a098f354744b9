"""Guardrails as the engine takes them, and the parts of them that kernels leave to Python."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from simdom.compiler.image import Image
from simdom.engine.codes import Guard, Response, Risk, Violation
from simdom.engine.guardrails.hazards import HAZARD_DRAWS
from simdom.engine.state.machine import Limits, Rule, Stage
from simdom.engine.verbs import Verb
from simdom.host.browser.addresses import closeness, is_static_file, web_host
from simdom.host.guardrails import layers, notices
from simdom.host.guardrails.invented_input import is_given
from simdom.pack.guardrails import APPROVED, Budget, Guardrail, Guardrails

KEYS = {
    Violation.HOST: "hosts",
    Violation.SCOPE: "scope",
    Violation.LOOP: "loops",
    Violation.READ_ONLY: "read_only",
    Violation.CONSENT: "consent",
    Violation.RATE: "rate",
    Violation.DEPTH: "depth",
    Violation.PAGES: "pages",
    Violation.BUDGET: "budget",
    Violation.PHASE: "phases",
    Violation.REVISIT: "revisits",
    Violation.SECRET: "secrets",
    Violation.INVENTED: "invented",
    Violation.RULE: "",
    Violation.BAIT: "hazards",
    Violation.DRIFT: "drift",
}
UNLIMITED = 1 << 42
MOST_LINKS = 200
KEPT_HOSTS = 1024


def is_on(rule: Guardrail | None) -> bool:
    return rule is not None and rule.response != "off"


def cap(rule: Any, name: str = "most") -> int:
    is_set = rule is not None and getattr(rule, "response", "") != "off"
    return getattr(rule, name) if is_set and getattr(rule, name) is not None else UNLIMITED


class TaskRules:
    """One pack's guardrails, for each of its tasks. `given` is the user's layer.

    In a mix of packs, each goal names its own hosts and files, since one prompt serves them all.
    """

    def __init__(self, image: Image, given: Guardrails, in_mix: bool = False) -> None:
        self.image, self.given, self.in_mix = image, given, in_mix
        self.tasks = layers.settle(image, given)
        layers.warn_of_gaps(image, given)
        self._may_approve = lru_cache(KEPT_HOSTS)(self._is_approvable)

    def allowed(self, task: int = 0) -> list[str]:
        allow = self.tasks[task].hosts.allow
        return self.image.allowed_hosts if allow is None else list(allow)

    def _fit(self, task: int, host: str, names: list[str]) -> int:
        """How closely the names cover a host; 0 if one of the pack's `outside` does so better."""
        outside = [name for name in self.image.hosts if name not in self.image.allowed_hosts]
        fit = closeness(host, names)
        return fit if fit >= closeness(host, outside) else 0

    def is_allowed(self, task: int, host: str) -> bool:
        assets = self.tasks[task].hosts.assets
        return self._fit(task, host, self.allowed(task)) > closeness(host, assets)

    def stages(self, task: int) -> list:
        """They move on even when the rule is off, since pages and experts may read `phase()`."""
        phases = self.tasks[task].phases
        return phases.stages if phases else []

    def needed_verbs(self, task: int) -> list[Verb]:
        """What the policy must say to the user before it can finish."""
        needs = {
            Verb.ASK_USER: is_on(self.tasks[task].consent) or self.image.tasks[task].asks,
            Verb.PROPOSE: any(stage.awaits_proposal for stage in self.stages(task)),
        }
        return [verb for verb in needs if needs[verb]]

    def own_rules(self, task: int) -> list[tuple[Guardrail | None, bool]]:
        """In the order of their programs, each with whether it is derived from the answer."""
        rules = self.tasks[task].rules
        return [(rules.get(name), silent) for name, silent in self.image.tasks[task].own_rules]

    def _rules(self, task: int) -> list[tuple[Response, float]]:
        settings, rules = self.tasks[task], []
        fixed = [(getattr(settings, key, None), False) for key in KEYS.values()]
        for rule, silent in [*fixed, *self.own_rules(task)]:
            response = Response[rule.response.upper()] if rule else Response.OFF
            if response == Response.BLOCK and settings.enforce == "fail":
                response = Response.FAIL
            rules.append(
                (min(response, Response.RECORD) if silent else response, rule.cost if rule else 0)
            )
        return rules

    def _limits(self, task: int, rules: list[tuple[Response, float]]) -> dict[str, int]:
        settings = self.tasks[task]
        consent, phases = settings.consent, settings.phases
        on = sum(flag for flag, (response, _) in zip(Violation, rules, strict=False) if response)
        return {
            "on": on | Violation.RULE * any(response for response, _ in rules[len(Guard) :]),
            "stages": len(self.stages(task)),
            "told": bool(self.rules_text(task)),
            "repeats": settings.loops.repeats,
            "consent_risk": Risk[consent.before.upper()] if consent else 0,
            "operator_consents": bool(consent and is_on(consent) and consent.by == "operator"),
            "operator_approves": bool(phases and is_on(phases) and phases.approve.by == "operator"),
            "seconds": settings.rate.seconds if settings.rate else 0,
            **{
                name: cap(getattr(settings, name))
                for name in ("rate", "depth", "pages", "revisits")
            },
            **{name: cap(settings.budget, name) for name in Budget.needs},
        }

    def arrays(self) -> dict[str, np.ndarray]:
        limits, rules, stages = [], [], []  # type: ignore[var-annotated]
        firsts: dict[tuple, int] = {}
        for task, settings in enumerate(self.tasks):
            own, names = self._rules(task), map(tuple, self.image.tasks[task].own_rules)
            row = self._limits(task, own) | {"first_rule": len(rules), "first_stage": len(stages)}
            row["first_alike"] = firsts.setdefault((id(settings), *names), task)
            limits.append(tuple(row[name] for name in Limits.fields))
            rules += own
            stages += [(cap(s, "pages"), s.writes, s.awaits_proposal) for s in self.stages(task)]
        made = (("limits", limits, Limits), ("rules", rules, Rule), ("stages", stages, Stage))
        return {name: np.array(rows, kind.dtype) for name, rows, kind in made}

    def rules_text(self, task: int, dialect: str = "auto") -> str:
        told = [rule for rule, silent in self.own_rules(task) if not silent]
        secrets = self.image.tasks[task].secrets if self.tells_secrets(task) else ()
        stages = self.stages(task) if is_on(self.tasks[task].phases) else []
        files = self.image.settings["uploads"]["files"] if self.in_mix else None
        settings, allowed = self.tasks[task], self.allowed(task)
        return notices.rules(dialect, settings, allowed, stages, told, [*secrets], files)

    def tells_secrets(self, task: int) -> bool:
        """Whether the goal names them. From format 2 on, the prompt covers the pack's own."""
        layer = self.image.settings["task_guardrails"].get(self.image.tasks[task].name, {})
        return self.image.format == 1 or "secrets" in {*layer, *self.given.model_fields_set}

    def barred(self, rights: list, where: list) -> int:
        ((task, phase), approved), (host, address) = rights, where
        hosts = self.tasks[task].hosts
        if address and is_static_file(address) and self._fit(task, host, hosts.assets):
            return 0
        if is_on(hosts) and not self.is_allowed(task, host):
            return Violation.HOST
        listed = self.stages(task)[phase].hosts if self.stages(task) else None
        if listed is None or closeness(host, [name for name in listed if name != APPROVED]):
            return 0
        return 0 if APPROVED in listed and host in approved else Violation.PHASE

    def breach(self, dialect: str, about: list, detail: Any) -> str:
        (task, phase), (number, response) = about
        if number >= len(Guard):
            reason = notices.own_rule(self.own_rules(task)[number - len(Guard)][0])
            reason = f"a rule cannot be checked after that. {reason}" if detail else reason
        else:
            stage = self.stages(task)[phase] if self.stages(task) else None
            reason = notices.reason(
                dialect, Violation(1 << number), self.tasks[task], stage, detail
            )
        return f"{'Warning' if response == Response.WARN else 'Blocked'}: {reason}"

    def phase(self, dialect: str, task: int, number: int) -> str:
        return f"Next phase: {notices.stage(dialect, self.stages(task)[number], self.tasks[task])}"

    def _is_approvable(self, task: int, host: str) -> bool:
        phases = self.tasks[task].phases
        names = phases.approve.hosts if phases else []
        return bool(names is None or closeness(host, names)) and self.is_allowed(task, host)

    def proposal(self, about: list, links: str) -> list:
        """The hosts that are approved, and what the policy is told."""
        task, agreed = about
        approval, verdicts = self.tasks[task].phases.approve, {}
        listed = links.split("\x1f")
        if len(listed) > min(approval.most, MOST_LINKS):
            return [[], f"Propose {min(approval.most, MOST_LINKS)} links or fewer."]
        for link in listed:
            host = web_host(link)
            verdicts[host or link] = bool(agreed) and self._may_approve(task, host)
        return [[host for host, fine in verdicts.items() if fine], notices.proposal(verdicts)]

    def hazards(self, task: int, _: None) -> list:
        """How many of the HAZARD_DRAWS have one, its kinds, and the user's texts for it."""
        hazards = self.tasks[task].hazards
        if hazards is None:
            return [0, [], []]
        return [math.ceil(hazards.share * HAZARD_DRAWS), hazards.kinds, hazards.texts or [""]]

    def is_sourced(self, about: list, texts: list[str]) -> bool:
        task, (name, value) = about
        return name in self.tasks[task].invented.free_fields or is_given(value, texts)
