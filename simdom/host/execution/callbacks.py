"""Python's answers to what kernels ask."""

from collections.abc import Callable
from functools import partial
from typing import Any

from simdom.claims.chat import LINK
from simdom.compiler.image import Image
from simdom.compiler.language import patterns
from simdom.dom.accessibility import moments
from simdom.dom.urls import resolved
from simdom.engine.codes import Question
from simdom.host import advice, chain_goals
from simdom.host.browser import addresses, keys, keystrokes, names, selectors, validity
from simdom.host.browser.typed_moments import value_of
from simdom.host.guardrails import consent, keywords, notices, secrets
from simdom.host.guardrails.drift import Comparer, DriftRule
from simdom.host.guardrails.rules import TaskRules
from simdom.host.messages import MessageReader
from simdom.host.pack_functions import LIBRARY

STRICT_URLS = ("browsergym", "webarena", "playwright")


class Callbacks:
    """One thread's. Each answer is a function of its question and of the options given here."""

    def __init__(
        self,
        image: Image,
        task_rules: TaskRules,
        drift_rule: DriftRule,
        reader: MessageReader,
        dialect: str,
    ) -> None:
        self.image, self.dialect, self.comparer = image, dialect, Comparer(drift_rule)
        self.counts = [0] * len(Question)  # how often each has been asked
        self.probed: dict[int, Any] = {}  # by row: what the programs of the current job gave
        self.answers: dict[int, Callable[[Any, Any], Any]] = {
            Question.PYTHON: lambda name, arguments: LIBRARY[name](*arguments),
            Question.WORDS: partial(advice.template, dialect),
            Question.URL: self.url,
            Question.SITE: self.site,
            Question.ABSOLUTE: resolved,
            Question.KEY: partial(keys.read_keys, dialect),
            Question.VALIDITY: validity.complaint,
            Question.SANITISE: validity.sanitise,
            Question.FLOAT32: lambda text, _: validity.float32(text),
            Question.DECODE: addresses.decode,
            Question.MESSAGE: reader.judge,
            Question.PLAIN_REQUEST: consent.plain_request,
            Question.IS_REQUEST: consent.is_request,
            Question.COVERS: consent.covers,
            Question.REQUEST: consent.request,
            Question.HOLDS_SECRET: secrets.holds_secret,
            Question.TYPE_AHEAD: names.type_ahead,
            Question.TYPED_VALUE: value_of,
            Question.SCROLL_LINK: advice.scroll_direction,
            Question.LINKS: lambda text, _: "\x1f".join(LINK.findall(text)),
            Question.BARRED: task_rules.barred,
            Question.BREACH: partial(task_rules.breach, dialect),
            Question.RULES: lambda task, _: task_rules.rules_text(task, dialect),
            Question.PHASE: partial(task_rules.phase, dialect),
            Question.PROPOSAL: task_rules.proposal,
            Question.USER: notices.user,
            Question.HAZARDS: task_rules.hazards,
            Question.SOURCED: task_rules.is_sourced,
            Question.CHAIN_GOAL: chain_goals.worded,
            Question.EDIT: keystrokes.edit,
            Question.NEXT_OPTION: keystrokes.next_option,
            Question.LAST_PART: keystrokes.last_part,
            Question.MOMENT_PART: lambda text, form: moments.part_of(text, moments.FORMS[form]),
            Question.AS_SENT: lambda text, _: validity.as_sent(text),
            Question.KEYWORDS: keywords.spellings,
            Question.AVOIDED: drift_rule.is_avoided,
            Question.UNLIKE: self.comparer.is_unlike,
            **names.ANSWERS,
            Question.CLASSES: lambda pattern, _: patterns.classes(pattern),
            Question.MATCHES: patterns.verdict,
            Question.SELECTOR: selectors.compile_selector,
            Question.PROBED: lambda row, value: self.probed.__setitem__(row, value),
        }

    def url(self, where: list, target: str) -> Any:
        base, typed = where
        url = addresses.read_url(base, target, typed, self.dialect not in STRICT_URLS)
        return url and addresses.locate(url, typed, self.image.hosts)

    def site(self, where: list, start: str) -> list | None:
        """As `url`, if this start of a URL is a site's root and nothing more."""
        location = self.url(where, start) if addresses.ROOT.fullmatch(start) else None
        if not isinstance(location, list):
            return None
        url, origin, *_ = location
        return location if url.startswith(("http:", "https:")) and url[origin:] == "/" else None
