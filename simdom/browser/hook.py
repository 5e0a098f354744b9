"""Any BrowserGym environment, seen and driven as a simdom episode is."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import gymnasium
from browsergym.core.action.utils import get_elem_by_bid
from playwright.sync_api import Error

from simdom import actions, views
from simdom.actions import Act
from simdom.actions.action_table import CHATS, check_dialect
from simdom.browser import trees
from simdom.browser.addresses import Addresses
from simdom.browser.calls import definitions
from simdom.browser.harnesses import harness_for
from simdom.browser.harnesses.base import Shown
from simdom.browser.tasks import in_chat
from simdom.engine.browser.perform import LONGEST_NOTE
from simdom.engine.codes import Phrase, Refusal
from simdom.engine.verbs import Target, Verb
from simdom.host import advice
from simdom.host.browser.addresses import read_url
from simdom.host.browser.keys import spell_keys
from simdom.host.browser.listed import find_listed
from simdom.host.browser.names import Named
from simdom.host.browser.typed_moments import value_of
from simdom.host.execution.callbacks import STRICT_URLS
from simdom.host.wording import listing, quote, template
from simdom.pack.trees.tree import Line
from simdom.simulation.prompting import role

SEARCH_BOX = "input[type=search], [role=searchbox], :is(search, [role=search]) input, input[name=q]"
MOMENT_TYPE = "e => /^(date|time|week|month)/.test(e.type) && e.type"
CALLS = {
    Verb.NOOP: "noop()",
    Verb.CLICK: "click({id})",
    Verb.DBLCLICK: "dblclick({id})",
    Verb.HOVER: "hover({id})",
    Verb.FOCUS: "focus({id})",
    Verb.CLEAR: "clear({id})",
    Verb.CHECK: "check({id})",
    Verb.UNCHECK: "uncheck({id})",
    Verb.FILL: "fill({id}, {text})",
    Verb.SEARCH: "fill({id}, {text})\nkeyboard_press('Enter')",
    Verb.SELECT_OPTION: "select_option({id}, {text}.split('\\x1f'))",
    Verb.UPLOAD_FILE: "upload_file({id}, {text})",
}
WRITTEN = (
    *(Verb.SCROLL, Verb.GO_BACK, Verb.GO_FORWARD, Verb.STOP, Verb.INFEASIBLE),
    *(Verb.NEW_TAB, Verb.TAB_CLOSE, Verb.TAB_FOCUS),
)


class Refused(Exception):
    """Its text is for the policy."""


class AsSimdom(gymnasium.Wrapper):
    """Takes raw replies, and gives a dict of `goal`, `url`, `observation`, `error` and `message`.

    BrowserGym's own observation is `info["browsergym"]`. A policy may upload only the files in
    the folder `uploads`, and go only to web addresses. No guardrail applies.
    """

    def __init__(
        self,
        env: gymnasium.Env,
        view: str = "axtree",
        dialect: str = "auto",
        uploads: str | os.PathLike[str] | None = None,
    ) -> None:
        super().__init__(env)
        check_dialect(dialect, view)
        self.view, self.dialect, self._harness = view, dialect, harness_for(view)
        self._shown = Shown("")
        self._goal = ""  # a served pack's, before it is worded for a chat
        self._parser = actions.Parser(dialect, view=view)
        found = sorted(Path(uploads).iterdir()) if uploads else []
        self._files = {path.name: path.resolve() for path in found if path.is_file()}
        browser: Any = env.unwrapped
        browser.action_mapping = None  # its own parser would run calls quoted in prose
        self._browser, text = browser, browser.observation_space["url"]
        self.observation_space = gymnasium.spaces.Dict(
            dict.fromkeys(("goal", "url", "observation", "error", "message"), text)
        )
        self._last: dict[str, Any] = {}
        self._addresses: Addresses | None = None

    @property
    def prompt(self) -> str:
        taught = actions.prompt(self.dialect, 1, list(self._files))
        return f"{role(self.dialect)}\n{views.prompt(self.view)}\n\n{taught}"

    def reset(self, **options: Any) -> tuple[dict[str, str], dict[str, Any]]:
        self._last, info = self.env.reset(**options)
        status = info.get("task_info", {}).get("simdom")
        port = status and urlsplit(status["start"]).port
        self._addresses = Addresses(status["visitor"], port) if port else None
        self._goal = status["goal"] if status else ""
        return self._observe("", ""), info | {"browsergym": self._last}

    def step(self, reply: str) -> tuple[dict[str, str], Any, bool, bool, dict[str, Any]]:
        act, *more = actions.unpack(self._parser.parse([reply]), 0)
        tabs, error, message = self._tabs(), "", ""
        try:
            if act.verb == Verb.EXTRACT:
                text = quote(self._text_of(self._find(act)), LONGEST_NOTE)
                code, message = "", template(Refusal.NOTED).format(text)
            elif act.verb in (Verb.ASK_USER, Verb.PROPOSE) and self._addresses:
                code, message = "", self._browser.task.say(act.verb.name.lower(), act.text)
            else:
                code = "\n".join(map(self._code, (act, *more)))
            if act.verb == Verb.STOP and self._addresses:  # or the task might read a question
                self._browser.task.last_words = {"verb": "stop", "text": act.text}
        except Refused as refusal:
            code, error = "", str(refusal)
        self._last, reward, ended, cut, info = self.env.step(f"{definitions()}\n{code}")
        if self.dialect == "playwright" and act.verb != Verb.NEW_TAB and self._tabs()[1] > tabs[1]:
            self._last, more_reward, ended, cut, info = self.env.step(
                f"{definitions()}\ntab_focus({tabs[0]})"
            )
            reward = float(reward) + float(more_reward)
        last_said = self._last["chat_messages"][-1]
        if act.verb == Verb.ASK_USER and code and last_said["role"] == "user":
            message = last_said["message"]
        if self._tabs() != tabs:
            message = self._tabs_message()
        error = error or self._last["last_action_error"].partition("\n")[0]
        ended = ended or act.verb in (Verb.STOP, Verb.INFEASIBLE)
        return self._observe(error, message), reward, ended, cut, info | {"browsergym": self._last}

    def _lines(self) -> dict[str, Line]:
        """Each id's first."""
        firsts: dict[str, Line] = {}
        for bid, line, _ in trees.lines(self._last):
            firsts.setdefault(bid, line)
        return {bid: line for bid, line in firsts.items() if bid}

    def _tabs(self) -> tuple[int, int]:
        return int(self._last["active_page_index"][0]), len(self._last["open_pages_urls"])

    def _public(self, url: str) -> str:
        return self._addresses.public(url) if self._addresses else url

    def _observe(self, error: str, message: str) -> dict[str, str]:
        self._shown = self._harness.shown(self._browser, self._last)
        text = self._shown.text
        goal = self._goal or self._last["goal"]
        if self.dialect == "browsergym":
            goal, message = in_chat(goal), in_chat(message)
        return {
            "goal": goal,
            "url": self._public(self._last["url"]),
            "observation": self._addresses.public_in(text) if self._addresses else text,
            "error": error,
            "message": message,
        }

    def _code(self, act: Act) -> str:
        """Python for BrowserGym to run. What the reply said is only ever a literal in it."""
        if act.verb == Verb.REFUSED:
            raise Refused(act.text)
        if act.verb == Verb.TAB_CLOSE and self.dialect == "playwright":
            return self._closing(act.number - 1 if act.number else self._tabs()[0])
        if act.verb in WRITTEN:
            return actions.write(act, "auto")
        if act.verb == Verb.ASK_USER and self.dialect in CHATS:
            return actions.write(act, "browsergym")
        if act.verb == Verb.GOTO:
            return f"goto({self._url(act.text)!r})"
        bid = self._select(SEARCH_BOX, "") if act.verb == Verb.SEARCH else self._find(act)
        if act.verb == Verb.UPLOAD_FILE and not bid:
            bid = self._select("input[type=file]:focus", template(Refusal.NO_CHOOSER))
        text = act.text
        if act.verb == Verb.PRESS:
            keys = spell_keys(text, self.dialect)
            return f"press({bid!r}, {keys!r})" if bid else f"keyboard_press({keys!r})"
        if act.verb == Verb.TYPE:
            if self._element(bid).evaluate("element => element.localName") == "select":
                return f"select_option({bid!r}, {text!r})"
            if kind := self._element(bid).evaluate(MOMENT_TYPE):
                return self._typed_moment(bid, kind, text, bool(act.number))
            typing = (
                f"click({bid!r})\nkeyboard_press('Control+End')\nkeyboard_insert_text({text!r})"
            )
            return typing + "\nkeyboard_press('Enter')" * bool(act.number)
        if act.verb == Verb.UPLOAD_FILE:
            if text not in self._files:
                files = listing([*map(quote, self._files)])
                raise Refused(template(Refusal.NO_FILE, files).format(quote(text), files))
            text = str(self._files[text])
        if act.verb not in CALLS:
            raise Refused(template(Refusal.UNSUPPORTED, act.verb))
        return CALLS[act.verb].format(id=repr(bid), text=repr(text))

    def _closing(self, index: int) -> str:
        """The tab that is then active is the one that Playwright MCP would leave so."""
        active, count = self._tabs()
        if index >= count:
            raise Refused(template(Refusal.NO_TAB).format(count - 1))
        after = max(min(active - (index < active), count - 2), 0)
        return f"tab_focus({index})\ntab_close()\ntab_focus({after})"

    def _typed_moment(self, bid: str, kind: str, text: str, enter: bool) -> str:
        value = value_of(kind, text) if self.dialect == "webarena" else text
        if value is None:
            raise Refused(advice.template(self.dialect, Refusal.MALFORMED, kind).format(bid))
        return f"fill({bid!r}, {value!r})" + "\nkeyboard_press('Enter')" * enter

    def _tabs_message(self) -> str:
        active, urls = self._tabs()[0], map(self._public, self._last["open_pages_urls"])
        tabs = (
            template(Phrase.ACTIVE_TAB if number == active else Phrase.SPACED).format(
                number, quote(url)
            )
            for number, url in enumerate(urls)
        )
        return template(Refusal.TABS).format(", ".join(tabs))

    def _url(self, typed: str) -> str:
        base = self._public(self._last["url"])
        url = read_url(base, typed, True, self.dialect not in STRICT_URLS)
        if not url or (url.protocol not in ("http:", "https:") and url.href != "about:blank"):
            raise Refused(template(Refusal.BAD_URL).format(quote(typed)))
        return (self._addresses and self._addresses.local(url.href)) or url.href

    def _find(self, act: Act) -> str:
        """The id of the action's element, or an empty one if it has none."""
        bids = self._shown.bids
        if act.target == Target.ID and bids is not None:
            if (shown := self._harness.id_text(act.element)) not in bids:
                raise Refused(template(Refusal.NO_ELEMENT).format(shown))
            return bids[shown]
        if act.target <= Target.ID:
            return str(act.element) if act.target else ""
        firsts = self._lines()
        if act.target == Target.ANY and act.label in (firsts if bids is None else bids):
            return bids[act.label] if bids else act.label
        numbers = {int(bid) if bid.isdecimal() else -n: bid for n, bid in enumerate(firsts, 1)}
        listed = [
            Named(number, firsts[bid].role, "".join(map(str, firsts[bid].name)))
            for number, bid in numbers.items()
        ]
        found = find_listed(listed, act.verb, act.target, act.label)
        if found.element is not None:
            return numbers[found.element]
        # BrowserGym's ids would mislead a policy whose view has others.
        refusal = found.refusal if bids is None else re.sub(r"\[-?\d+\] ", "", found.refusal)
        if found.is_ambiguous or act.target not in (Target.SELECTOR, Target.ANY):
            raise Refused(refusal)
        return self._select(act.label, refusal)

    def _select(self, selector: str, otherwise: str) -> str:
        script = """css => [...document.querySelectorAll(css)]
            .filter(found => found.checkVisibility()).map(found => found.getAttribute("bid"))"""
        try:
            found = [*filter(None, self._browser.page.evaluate(script, selector))]
        except Error:
            found = []
        if len(found) > 1 and otherwise:
            raise Refused(f"{quote(selector)} matches {len(found)} elements. Use an id.")
        if not found:
            raise Refused(otherwise or template(Refusal.NO_SEARCH_BOX))
        return found[0]

    def _element(self, bid: str) -> Any:
        try:
            return get_elem_by_bid(self._browser.page, bid)
        except ValueError:
            raise Refused(template(Refusal.NO_ELEMENT).format(bid)) from None

    def _text_of(self, bid: str) -> str:
        return " ".join(
            self._element(bid).evaluate("e => e.innerText || String(e.value ?? '')").split()
        )
