"""From recorded steps to scenes, each with only what assistive technology was shown."""

import re
from collections import defaultdict
from collections.abc import Iterator

from simdom.recreate.evidence.fetches import Writes
from simdom.recreate.evidence.forms import CONTROLS
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import TARGET
from simdom.recreate.evidence.surveying import Surveyed
from simdom.recreate.singlepage.model import COVERED, Act, Scene, Tree
from simdom.recreate.singlepage.using import is_ticked
from simdom.recreate.sources import Exchange, Recording, Step
from simdom.recreate.widgets.differences import is_covered, is_hidden
from simdom.recreate.widgets.marks import SEEN

LARGEST_ICON = 12  # nodes; more under aria-hidden are a page behind a dialog
_START_TAG = re.compile(r"<[A-Za-z][^\s>]*")
_UNUSED = ("popover", "popovertarget", "commandfor", "command", "hidden", "autofocus", "formaction")
_NAMING = ("role", "aria-label", "title", "tabindex", "aria-labelledby")


def requests_by_step(recording: Recording) -> dict[Step | None, list[Exchange]]:
    requests: dict[Step | None, list[Exchange]] = defaultdict(list)
    for exchange in recording.exchanges:
        requests[exchange.step].append(exchange)
    return requests


class Scenes:
    """`scenes` and `acts` are in the order in which they were recorded."""

    def __init__(self, recording: Recording, surveyed: Surveyed) -> None:
        self._surveyed, self.trees = surveyed, dict[str, Tree]()
        self._targets: dict[str, set[int]] = defaultdict(set)
        self.scenes: list[Scene] = []
        self.acts: list[Act] = []
        for step in recording.steps:
            self._targets[step.before].add(step.target)
        requests, writes = requests_by_step(recording), Writes(recording.exchanges)
        last, source = None, ("", "")
        for moment, step in enumerate(recording.steps):
            last = last if step.before else None
            if step.before and (step.before, step.url) != source:
                last = self._add(step.before, step.url, moment - 1, last)
            before, source = last, (step.after, step.address)
            if not step.after:
                continue
            last = self._add(step.after, step.address, moment, before)
            last.is_loaded = not before or before.address != last.address
            if before and step.before:
                own = requests[step]
                posts = (e for e in own if e.method != "GET" and (e.document or writes.is_write(e)))
                target = before.tree.targets.get(step.target, before.tree.body)
                last.cause = Act(step, moment, before, last, target, next(posts, None))
                last.cause.value = surveyed.secrets.typed(step.value, step.is_password)
                self.acts.append(last.cause)

    def _add(self, markup: str, url: str, moment: int, previous: Scene | None) -> Scene:
        if markup not in self.trees:
            self.trees[markup] = self._read(markup, url)
        self.scenes.append(
            Scene(self.trees[markup], self._surveyed.hosts.address(url), moment, previous)
        )
        return self.scenes[-1]

    def _read(self, markup: str, url: str) -> Tree:
        wanted, numbers = self._targets[markup], iter(range(len(markup)))

        def marked(tag: re.Match[str]) -> str:
            number = next(numbers)
            return f'{tag[0]} {TARGET}="{number}"' if number in wanted else tag[0]

        page = self._surveyed.snapshot(_START_TAG.sub(marked, markup) if wanted else markup, url)
        tree = Tree(page.body, page.shell)
        _Pruning(tree, self._surveyed.styles.generating)
        page.body.attributes = {"title": page.title}
        return tree


class _Pruning:
    """`generating` are the classes that give an empty element a text."""

    def __init__(self, tree: Tree, generating: set[str]) -> None:
        self._generating = generating
        nodes = list(tree.body.walk())
        parents = {child: node for node in nodes for child in node.children}
        self._labels = {word for node in nodes for word in node.get("aria-labelledby").split()}
        self._modal = next((node for node in nodes[::-1] if node.get(SEEN) == "modal"), None)
        self._round_modal, node = set[Node](), parents.get(self._modal) if self._modal else None
        while node:
            self._round_modal.add(node)
            node = parents.get(node)
        targets = {int(n.get(TARGET)): n for n in nodes if n.get(TARGET).isdigit()}
        self._prune(tree.body)
        kept = set(tree.body.walk())
        for number, node in targets.items():
            while node not in kept:
                node = parents[node]
            tree.targets[number] = node

    def _prune(self, node: Node) -> None:
        kept = []
        for child in node.children:
            is_behind = node in self._round_modal and not (
                child in self._round_modal or child is self._modal
            )
            if not child.tag:
                kept += [child] * (not is_behind)
            elif is_hidden(child) or child.get("type") == "hidden":
                kept += self._labels_in(child)
            elif is_behind or (is_covered(child) and _is_substantial(child)):
                child.children, child.attributes[COVERED] = [], ""
                child.attributes.pop("aria-hidden", None), child.attributes.pop("inert", None)
                kept.append(child)
            elif is_covered(child):
                kept += self._labels_in(child)
            else:
                self._tidy(child)
                kept += [child] * self._shows(child)
        node.children = kept

    def _tidy(self, node: Node) -> None:
        if node.tag == "textarea":
            node.attributes["value"], node.children = node.words(), []
        elif node.tag == "svg":
            node.children = node.find("title", "text")
        elif node.tag == "input":
            node.attributes.setdefault("value", "on" * is_ticked(node))
        for name in (*_UNUSED, SEEN, "aria-hidden"):
            node.attributes.pop(name, None)
        self._prune(node)

    def _shows(self, node: Node) -> bool:
        if node.children or node.tag not in ("span", "div"):
            return True
        classes = {f".{word}" for word in node.get("class").lower().split()}
        return any(name in node.attributes for name in _NAMING) or bool(classes & self._generating)

    def _labels_in(self, node: Node) -> Iterator[Node]:
        """What is hidden may still name something that shows."""
        for each in node.walk():
            if each.get("id") in self._labels and each.words():
                attributes = {"id": each.get("id"), "hidden": ""}
                yield Node("span", attributes, [Node("", text=each.words())])


def _is_substantial(node: Node) -> bool:
    nodes = list(node.walk())
    return len(nodes) > LARGEST_ICON and any(n.tag in ("a", *CONTROLS) or n.text for n in nodes)
