"""Each task's guardrails, from the pack's layer, its own and the user's. None is silently off."""

import warnings

from simdom.compiler.image import Image
from simdom.host.wording import listing
from simdom.pack.guardrails import Guardrails, Secrets
from simdom.pack.problems import PackError, Problem


def settle(image: Image, given: Guardrails) -> list[Guardrails]:
    """A rule for all tasks may leave its figures to them, and is off in those that give none."""
    own = Guardrails.model_validate(image.settings["guardrails"])
    layers = {
        name: Guardrails.model_validate(layer)
        for name, layer in image.settings["task_guardrails"].items()
    }
    usual = own.under(given)
    stacks = {name: own.under(layer, given) for name, layer in layers.items()}
    whole = {
        name
        for rules in stacks.values()
        for name, rule in rules.by_name().items()
        if rule.response != "off" and not rule.is_empty()
    }
    whole |= {"secrets"} if any(task.infers_secrets for task in image.tasks) else set()
    causes = [cause for name, cause in usual.empty_rules().items() if name not in whole]
    for task, rules in stacks.items():
        empty = rules.empty_rules()
        if any(info.name == task and info.infers_secrets for info in image.tasks):
            empty.pop("secrets", None)
        causes += [f"in {task}, {empty[name]}" for name in layers[task].written() if name in empty]
    if causes:
        raise PackError(Problem("guardrails", 0, cause, "give it, or `off`") for cause in causes)
    asked = (rules.hazards for rules in (usual, *stacks.values()))
    baited = any(rule and rule.response != "off" and rule.share != 0 for rule in asked)
    if baited and not image.settings["has_bait"]:
        cause = f"hazards are on, but {image.name} shows none"
        advice = "add `use: [hazards]` and include hazards.html, or turn them off"
        raise PackError([Problem("guardrails", 0, cause, advice)])
    plain = {infers: _finished(usual, infers) for infers in (False, True)}
    return [
        _finished(stacks[task.name], task.infers_secrets)
        if task.name in stacks
        else plain[task.infers_secrets]
        for task in image.tasks
    ]


def _finished(rules: Guardrails, infers_secrets: bool) -> Guardrails:
    """With empty rules off. The passwords in a goal are protected though no layer names them."""
    empty = rules.empty_rules().keys() - ({"secrets"} if infers_secrets else set())
    rules = rules.responding(dict.fromkeys(empty, "off"))
    is_implied = infers_secrets and rules.secrets is None
    return rules.model_copy(update={"secrets": Secrets()}) if is_implied else rules


def warn_of_gaps(image: Image, given: Guardrails) -> None:
    """Name the tasks in which a user's expression does less than it says."""
    tasks, gaps = image.tasks[1:], {}
    unfit = "is off in these tasks, where it does not compile"
    if given.secrets and given.secrets.response != "off":
        for name in given.secrets.values:
            gaps[f"the secret {name!r} {unfit}"] = [t for t in tasks if name not in t.secrets]
    for name, rule in given.rules.items():
        if rule.never and rule.response != "off":
            gaps[f"the rule {name!r} {unfit}"] = [t for t in tasks if name not in dict(t.own_rules)]
        if rule.never and rule.response not in ("off", "record"):
            quiet = f"the rule {name!r} is only recorded where it could tell the answer"
            gaps[quiet] = [task for task in tasks if dict(task.own_rules).get(name)]
    for gap, missed in gaps.items():
        if missed:
            names = listing([task.name for task in missed])
            warnings.warn(f"{image.name}: {gap}: {names}", stacklevel=2)
