"""From the marks in finished templates to directives, and to the transitions that drive them."""

import re
from collections import Counter
from dataclasses import replace
from html import unescape
from itertools import dropwhile
from typing import Any

from simdom.recreate.evidence.forms import CONTROLS
from simdom.recreate.evidence.nodes import Node, Source, directed, quoted
from simdom.recreate.output.routes import literal, phrase
from simdom.recreate.widgets.differences import FLAGS, STATES
from simdom.recreate.widgets.marks import (
    CONTROL,
    GOES,
    INNER_LINK,
    MODAL,
    ROW,
    TEXT,
    UNSHOWN,
    Effect,
    add_style,
    add_word,
    effects_of,
    is_added,
    is_mark,
)
from simdom.recreate.widgets.model import Change, Reaction
from simdom.recreate.widgets.outcomes import showing

_EVENTS = {"click": "click", "tick": "change", "select": "change", "fill": "input"}
_HOLE = re.compile(r"\{\{ (.*?) \}\}")


class Wiring:
    """`wire` each template, and then ask for the `transitions`."""

    def __init__(self, reactions: dict[str, Reaction], escapes: dict[Change, set[Change]]) -> None:
        self._reactions, self._escapes = reactions, dict(escapes)
        self._changes = {r.opens.name: r.opens for r in reactions.values() if r.opens}
        self._controls: dict[str, None] = {}
        self._used: set[str] = set()
        self._expanding: set[str] = set()  # changes that make some control say it is expanded

    def wire(self, body: Node) -> Node:
        if not self._reactions:
            return body
        self._rows: Counter[str] = Counter()
        body = self._with_links_freed(body, False)
        return body.holding([new for child in body.children for new in self._wired(child, (), ())])

    def _with_links_freed(self, node: Node, is_taken: bool) -> Node:
        """An element that takes clicks takes those on its links too, unless they have their own."""
        reactions = map(self._reactions.__getitem__, node.get(CONTROL).split())
        takes = any(reaction.event == "click" for reaction in reactions)
        children = [
            self._with_links_freed(c, is_taken or takes) if c.tag else c for c in node.children
        ]
        href = node.get("href")
        is_link = node.tag == "a" and href.startswith(("/", "{{", "http")) and not node.get(GOES)
        if is_link and is_taken and not takes:
            self._reactions.setdefault(INNER_LINK, Reaction(INNER_LINK, "click", goes=""))
            new = node.holding([*children, Node("a", {GOES: INNER_LINK, "href": href})])
            add_word(new, CONTROL, INNER_LINK)
            return new
        is_same = all(new is old for new, old in zip(children, node.children, strict=True))
        return node if is_same else node.holding(children)

    def _wired(self, node: Node, loops: tuple[str, ...], rows: tuple[str, ...]) -> list[Node]:
        if not node.tag:
            return [node]
        if GOES in node.attributes:
            return []
        loops += (node.get("s-for").partition(" in ")[0],) * ("s-for" in node.attributes)
        lets = []
        if variable := node.get(ROW):
            self._rows[variable] += 1
            ids = "".join(f" {{{loop}.id}}" for loop in loops)
            lets.append(f'{variable} = {"f" * bool(ids)}"{self._rows[variable]}{ids}"')
            rows += (variable,)
        new = node.holding([n for child in node.children for n in self._wired(child, loops, rows)])
        if not any(map(is_mark, node.attributes)):
            return [new]
        new.attributes = {name: v for name, v in node.attributes.items() if not is_mark(name)}
        own_lets = self._listen(node, new, rows)
        effects = [e if e.row in rows else e._replace(row="") for e in effects_of(node)]
        self._used.update(effect.change for effect in effects)
        for effect in (effect for effect in effects if effect.kind == "set"):
            _set(new, effect)
            if (
                effect[-2:] == ("aria-expanded", "true")
                and effect.change in node.get(CONTROL).split()
            ):
                self._expanding.add(effect.change)
        if MODAL in node.attributes or any(
            e.value == "modal" for e in effects if e.kind == "reveal"
        ):
            new.attributes |= {"open": "", "s-modal": ""}
            for change in (self._changes[e.change] for e in effects if e.kind in ("add", "reveal")):
                self._escapes.setdefault(change, {change})
        outer = {
            name: new.attributes.pop(name) for name in ("s-for", "s-if") if name in new.attributes
        }
        if TEXT in node.attributes:
            new.tag = "template"
        shown = _shown(_with_lets(new, own_lets), [e for e in effects if e.kind != "set"])
        if lets:
            shown = [directed("s-let", "; ".join(lets), shown)]
        for name, code in reversed(outer.items()):
            shown = [directed(name, code, shown)]
        return shown

    def _listen(self, node: Node, new: Node, rows: tuple[str, ...]) -> list[str]:
        """Name its reactions, and give the lets that they read."""
        lets, names = [], []
        for reaction in map(self._reactions.__getitem__, node.get(CONTROL).split()):
            if reaction.goes == "":
                links = (n for n in (*node.children, *node.walk()) if n.get(GOES) == reaction.name)
                if not (link := next(links, None)):
                    continue
                lets.append(f"to_{reaction.name} = {_code(link.get('href'))}")
            elif reaction.row and reaction.row not in rows:
                lets.append(f'{reaction.row} = ""')
            names.append(reaction.name)
        if names:
            new.attributes[CONTROL] = " ".join(names)
            self._controls[new.attributes[CONTROL]] = None
        return list(dict.fromkeys(lets))

    def transitions(self) -> list[dict[str, Any]]:
        declared = []
        for names in self._controls:
            reactions = [self._reactions[name] for name in names.split()]
            for event in dict.fromkeys(_EVENTS[reaction.event] for reaction in reactions):
                own = [reaction for reaction in reactions if _EVENTS[reaction.event] == event]
                declared.append({event: f'[{CONTROL}="{names}"]', **_as_cases(self._cases(own))})
        closable = sorted(self._escapes, key=lambda change: -len(change.beneath))
        cases = [
            {"when": _is_open(change.name), "do": f"shut({self._names(self._escapes[change])})"}
            for change in closable
            if change.name in self._used
        ]
        return declared + [{"press": "body", "keys": ["Escape"], **_as_cases(cases)}] * bool(cases)

    def _names(self, closed: set[Change]) -> str:
        """With all that close with them."""
        while inner := {c for c in self._changes.values() if c.parent in closed} - closed:
            closed = closed | inner
        return f"[{', '.join(map(literal, sorted({c.name for c in closed} & self._used)))}]"

    def _cases(self, reactions: list[Reaction]) -> list[dict[str, str]]:
        """A field's reactions exclude each other, and end when it holds something else."""
        is_click = reactions[0].event == "click"
        own = set() if is_click else {r.opens for r in reactions if r.opens}
        cases = []
        for change in {r.opens for r in reactions if is_click} - {r.when for r in reactions}:
            if change and change.name in self._expanding:  # the second click was not seen
                opener = self._reactions[change.name]
                reactions = [*reactions, replace(opener, when=change, closes={change}, opens=None)]
        for reaction in sorted(reactions[::-1], key=lambda r: (not r.when, r.value is None)):
            case = {"when": _condition(reaction)}
            if reaction.goes is not None:
                case["goto"] = phrase(reaction.goes) or f"{{{{ to_{reaction.name} }}}}"
            else:
                case["do"] = self._statements(reaction, own)
            cases.append({name: code for name, code in case.items() if code})
            if "when" not in cases[-1]:
                return cases
        row = next((reaction.row for reaction in reactions if reaction.opens), "")
        ending = f"shut_in({self._names(own)}, {row})" if row else f"shut({self._names(own)})"
        return cases + [{"do": ending}] * bool(own)

    def _statements(self, reaction: Reaction, own: set[Change]) -> str:
        closed, change = set(reaction.closes), reaction.opens
        if change:
            menus = {c for c in self._changes.values() if c.is_menu and reaction.event == "click"}
            closed |= (change.rivals | menus | own) - change.beneath
            closed = closed - {change} if reaction.event == "tick" else closed | {change}
        lines = [f"shut({names})"] if (names := self._names(closed)) != "[]" or not change else []
        if change:
            lines.append(f"opened.append(({literal(change.name)}, {reaction.row or literal('')}))")
        return "\n".join(lines)


def unwired(node: Node) -> Node:
    """The template as it is at rest, with no marks and nothing that a script adds."""
    kept = (child for child in node.children if not is_added(child))
    new = node.holding(list(map(unwired, kept)))
    new.attributes = {name: value for name, value in node.attributes.items() if not is_mark(name)}
    return new


def _as_cases(cases: list[dict[str, str]]) -> dict[str, Any]:
    return {"cases": cases} if len(cases) > 1 else cases[0] if cases else {}


def _is_open(change: str, row: str = "") -> str:
    return f"({literal(change)}, {row}) in opened" if row else f"is_open({literal(change)})"


def _condition(reaction: Reaction) -> str:
    if reaction.event == "click":
        return _is_open(reaction.when.name, reaction.row) if reaction.when else ""
    if reaction.event == "tick":
        return "checked" if reaction.value else "not checked"
    return 'value != ""' if reaction.value is None else f"value == {literal(reaction.value)}"


def _code(value: str) -> str:
    """An attribute's value, which may be source with holes, as an expression."""
    if not isinstance(value, Source):
        return quoted(value)
    if value.startswith("{{ ") and value.endswith(" }}") and " }}" not in value[:-3]:
        return f"({value[3:-3]})"
    pieces = _HOLE.split(value)
    codes = (f"str({p})" if n % 2 else quoted(unescape(p)) for n, p in enumerate(pieces) if p)
    return " + ".join(codes) or '""'


def _set(node: Node, effect: Effect) -> None:
    name, test = effect.attribute, _is_open(effect.change, effect.row)
    old = node.attributes.get(name)
    if name in (*FLAGS, *STATES):
        is_on = effect.value == "true" if name in STATES else effect.value is not None
        was = str(old == "true" if name in STATES else old is not None)
        if isinstance(old, Source):
            was = _code(old)
        code = f"{test} or {was}" if is_on else f"not {test} and {was}"
        code = code.removesuffix(" or False").removesuffix(" and True")
    elif name == "href" and old is None:
        return
    else:
        code = f"{quoted(effect.value or '')} if {test} else {_code(old or '')}"
    node.attributes[name] = Source(f"{{{{ {code} }}}}")


def _with_lets(node: Node, lets: list[str]) -> Node:
    if lets:
        node.attributes = {"s-let": "; ".join(lets)} | node.attributes
    return node


def _shown(node: Node, effects: list[Effect]) -> list[Node]:
    """The element under a test of the changes that show or hide it, of which the last decides."""
    effects = list(dropwhile(lambda effect: effect.kind == "restore", effects))
    if not effects:
        return [node]
    code = ""
    for effect in effects:
        test = _is_open(effect.change, effect.row)
        test, joint = (f"not {test}", "and") if effect.kind == "hide" else (test, "or")
        code = f"{test} {joint} ({code})" if code else test
    resting = node.holding(node.children)
    if style := node.attributes.pop("style", "").replace(UNSHOWN, "").strip(";"):
        node.attributes["style"] = style
    if effects[0].kind == "reveal":
        node.attributes.pop("hidden", None), node.attributes.pop("aria-hidden", None)
        add_style(node, showing(node))
        node.attributes.pop("inert", None)
        if not node.find("form") and any(each.get("name") for each in node.find(*CONTROLS)):
            # Its fields are sent with their form even while they are hidden.
            return [directed("s-if", code, [node]), directed("s-else", "", [resting])]
    return [directed("s-if", code, [node])]
