"""Reading each recorded step: as what HTML does anyway, as a change, as a move, or as a post."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote_plus

from simdom.recreate.evidence.addresses import Address, Hosts
from simdom.recreate.evidence.fetches import Writes, address_of_write
from simdom.recreate.evidence.forms import kind_of, read_forms
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import TARGET, Page, Shell
from simdom.recreate.evidence.secrets import Secrets
from simdom.recreate.evidence.shells import copied
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.sources import Exchange, Recording, Step
from simdom.recreate.widgets.differences import is_covered, is_hidden, paired
from simdom.recreate.widgets.learning import Act, Learner, Stay
from simdom.recreate.widgets.marks import SEARCHES, SENDS
from simdom.recreate.widgets.model import Event
from simdom.recreate.widgets.placing import Placing
from simdom.recreate.widgets.sending import can_send, is_field, make_forms, reach
from simdom.recreate.widgets.spots import Layout

MOST_ROUNDS = 3
_START_TAG = re.compile(r"<[A-Za-z][^\s>]*")

Read = Callable[[str, str], Node]  # a snapshot and its URL, to its body


class Sent(NamedTuple):
    """A script's post, and the page that its step ended on."""

    request: Visit
    ends: Visit | None
    twin: tuple[Node, str] | None  # the control on that page, and its mark


@dataclass
class Round:
    """One pass over the steps. `lost` counts those that the pack cannot repeat."""

    learner: Learner
    sent: list[Sent] = field(default_factory=list)
    lost: int = 0


class Behaviour:
    """Marks the pages of `loads` with what their scripts did, and adds the posts that they sent."""

    def __init__(
        self, recording: Recording, loads: list[Visit], hosts: Hosts, secrets: Secrets, read: Read
    ) -> None:
        self._hosts, self._secrets, self._read = hosts, secrets, read
        self._writes = Writes(recording.exchanges)
        self._requests: dict[Step | None, list[Exchange]] = defaultdict(list)
        self._loads: dict[Step | None, list[Visit]] = defaultdict(list)
        self._trees: dict[tuple[str, int], Node] = {}
        for exchange in recording.exchanges:
            self._requests[exchange.step].append(exchange)
        for visit in loads:
            self._loads[visit.exchange.step].append(visit)
        apart: set[object] = set()
        for _ in range(MOST_ROUNDS):
            self._round = Round(Learner(set(apart)))
            self._go_through(recording.steps)
            if self._round.learner.disputed <= apart:
                break
            apart |= self._round.learner.disputed
        self.learner, self.lost = self._round.learner, self._round.lost

    def apply(self, loads: list[Visit], styled: set[str]) -> list[Visit]:
        """Gives the loads with the posts among them."""
        sent = {each.ends: each for each in self._round.sent if each.ends}
        refused = {v for v, each in sent.items() if each.request.exchange.status >= 400}
        for each in (sent[visit] for visit in refused):
            if each.twin:
                each.twin[0].attributes[SENDS] = each.twin[1]
        for page, visit in {visit.page: visit for visit in loads[::-1] if visit.page}.items():
            hidden = cache(partial(self._hidden, page, visit.exchange.step))
            Placing(self.learner, page, visit.address, styled, hidden).place()
        result, firsts = [], {self._loads[v.exchange.step][0]: each for v, each in sent.items()}
        for visit in loads:
            result += [firsts[visit].request] if visit in firsts else []
            if visit in refused:
                sent[visit].request.page, sent[visit].request.to = visit.page, ""
            else:
                result.append(visit)
        return result

    def _hidden(self, page: Page, step: Step | None) -> set[Node] | None:
        if not (step and step.after):
            return None
        pairs = paired(page.body, self._tree(step.after, step.address)).items()
        return {own for seen, own in pairs if is_hidden(seen) or is_covered(seen)}

    def _go_through(self, steps: list[Step]) -> None:
        stay, source = None, None
        for step in steps:
            there = self._hosts.address(step.address)
            pages = (v for v in self._loads[step][::-1] if v.page and v.address == there)
            ends = next(pages, None)
            if step.before and stay and source:
                if self._hosts.address(step.url) != stay.address:
                    stay = None
                elif not self._take(step, stay, source, ends):
                    self._round.lost += 1
            if ends and ends.page:
                body = ends.page.body
                stay, source = Stay(ends.page, there, body, {n: n for n in body.walk()}), ends
            elif step.verb == "open" or self._loads[step]:
                stay = None

    def _tree(self, html: str, url: str, target: int = -1) -> Node:
        if (html, target) not in self._trees:
            tags = _START_TAG.finditer(html if 0 <= target < len(html) else "")
            tag = next(islice(tags, min(max(target, 0), len(html)), None), None)
            marked = f"{html[: tag.end()]} {TARGET}{html[tag.end() :]}" if tag else html
            self._trees[html, target] = self._read(marked, url)
        return self._trees[html, target]

    def _take(self, step: Step, stay: Stay, source: Visit, ends: Visit | None) -> bool:
        """Gives whether the pack will be able to do what the step did."""
        loads, write = self._loads[step], self._writes.among(self._requests[step])
        if loads and not write and self._is_plain_link(step, loads):
            return True
        before = self._tree(step.before, step.url, step.target)
        target = next((node for node in before.walk() if TARGET in node.attributes), before)
        stay.move_to(before)
        event, value = _event(step, target)
        if target is before and event:  # the page itself was clicked, or its element is lost
            return step.before == step.after
        if is_field(target) and step.verb != "press" and (own := stay.links.get(target)):
            stay.entered[own] = step.value if step.verb == "fill" else stay.entered.get(own, "")
        act = Act(
            event,
            None if step.is_password else value and self._secrets.scrub(value),
            before,
            target,
        )
        layout, there = Layout(before), self._hosts.address(step.address)
        moved = [v for v in loads if v.exchange.method != "GET"] or loads * (not write)
        moved = moved if any(v is ends or v.to for v in loads) else []
        post = write or next((v.exchange for v in moved if v.exchange.method != "GET"), None)
        if post and not write and _sends_natively(step, target, layout):
            moved[0].source, moved[0].openers = source, _openers(stay, target)
            return True
        if post and event and step.verb in ("click", "press") and can_send(target):
            return self._send(act, stay, layout, post, source, ends)
        if (moved or there != stay.address) and event:
            return self._move(step, act, stay, layout, there)
        if not step.after:
            return False
        after = self._tree(step.after, step.address)
        return self._round.learner.learn(stay, act._replace(after=after)) and not write

    def _is_plain_link(self, step: Step, loads: list[Visit]) -> bool:
        return bool(step.href) and any(v.address == self._hosts.address(step.href) for v in loads)

    def _entered(self, stay: Stay) -> dict[Node, str]:
        """The typed fields of the latest tree, with their text."""
        return {n: stay.entered[own] for n, own in stay.links.items() if stay.entered.get(own)}

    def _move(self, step: Step, act: Act, stay: Stay, layout: Layout, there: Address) -> bool:
        typed = {text: node for node, text in self._entered(stay).items()}
        asked = [(name, typed[text]) for name, text in there.parameters.items() if text in typed]
        form = next((node for node in layout.above(act.target) if node.tag == "form"), None)
        if form and _sends_natively(step, act.target, layout):
            is_named = all(box.get("name") == name for name, box in asked)
            names = {node.get("name") for node in form.walk()}
            is_own = there[:2] == stay.address[:2] and there.query and names >= {*there.parameters}
            if is_named and (asked or form.get("action") or is_own):
                return True
        if asked and asked[0][1].tag == "input" and kind_of(asked[0][1]) != "password":
            name, box = asked[0]
            rest = there.without([name])
            joint = "&" if rest.query else "?"
            address = f"{rest.href(stay.address.host)}{joint}{quote_plus(name)}="
            search = Act("fill", "", act.before, box, mark=(SEARCHES, f"0 {address}"))
            if self._round.learner.learn(stay, search) and act.target is box:
                return True
        return self._round.learner.learn(stay, act._replace(goes=there.href(stay.address.host)))

    def _send(
        self,
        act: Act,
        stay: Stay,
        layout: Layout,
        post: Exchange,
        source: Visit,
        ends: Visit | None,
    ) -> bool:
        """Its values are taken from the fields, since a script names them as it likes."""
        entered, posted = self._entered(stay), {value.strip() for _, value in post.form}
        fields = [node for node, text in entered.items() if text.strip() in posted or not posted]
        address = address_of_write(post, self._hosts)._replace(host=stay.address.host)
        mark = f"{reach(act.target, fields, layout)} {address.local}"
        openers = _openers(stay, act.target)
        if not self._round.learner.learn(stay, act._replace(value="", mark=(SENDS, mark))):
            return False
        if post.document:
            request = next(v for v in self._loads[post.step] if v.exchange is post)
            request.source, request.openers = source, openers
            return True
        pairs = _values(act, mark, entered)
        exchange = replace(post, method="POST", form=tuple(pairs), referer=source.exchange.url)
        request = Visit(address, exchange, to=ends.address.href() if ends else "")
        request.source, request.openers = source, openers
        twins = paired(act.before, ends.page.body).items() if ends and ends.page else ()
        twin = next(((new, mark) for new, old in twins if old is act.target), None)
        self._round.sent.append(Sent(request, ends, twin))
        return ends is not None


def _values(act: Act, mark: str, entered: dict[Node, str]) -> list[tuple[str, str]]:
    """What the form that its control is given would have sent. No snapshot has a password."""
    body = copied(act.before)
    copies = dict(zip(act.before.walk(), body.walk(), strict=True))
    control, typed = copies[act.target], {copies[node]: text for node, text in entered.items()}
    control.attributes[SENDS] = mark
    node = make_forms(body)[control]
    form = next(each for each in read_forms(Page(Shell(), "", body)) if each.node is node)
    pairs = []
    for each in form.fields.values():
        if each.kind == "submit":
            pairs += [(each.name, control.get("value"))] * (control in each.controls)
        elif each.controls[0] in typed:
            pairs.append((each.name, typed[each.controls[0]]))
        else:
            pairs += [(each.name, value) for value in each.values]
    return pairs


def _event(step: Step, target: Node) -> tuple[Event | None, str | None]:
    """Enter in a field is taken with what was typed there, as one entry."""
    if step.verb == "press":
        return (None, None) if step.value == "Escape" else ("fill", target.get("value"))
    if step.verb == "click" and target.tag == "input" and kind_of(target) in ("checkbox", "radio"):
        return "tick", "" if "checked" in target.attributes else "on"
    events: dict[str, Event] = {"fill": "fill", "select": "select"}
    return (events[step.verb], step.value) if step.verb in events else ("click", None)


def _sends_natively(step: Step, target: Node, layout: Layout) -> bool:
    is_in_form = target.get("form") or any(node.tag == "form" for node in layout.above(target))
    is_button = target.tag in ("button", "input") and kind_of(target) == "submit"
    return bool(is_in_form) and (step.verb == "press" or is_button)


def _openers(stay: Stay, target: Node) -> list[tuple[str, int]]:
    """The clicks that brought a control, each with its own control's number among its like."""
    found, node = dict[str, int](), stay.links.get(target)
    while node and (opened := stay.owners.get(node)) and opened.reaction.name not in found:
        spot, node = opened.use.spot, opened.control
        found[opened.reaction.name] = spot.twins.index(spot.control)
    return list(found.items())[::-1]
