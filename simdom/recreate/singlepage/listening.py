"""The transitions of every route's controls."""

from collections.abc import Callable
from typing import Any

from simdom.recreate.entities.actions import MARK as FORM
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.forms import CONTROLS
from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.output.transitions import REFUSAL
from simdom.recreate.singlepage.cases import address_code, assignments, decided
from simdom.recreate.singlepage.cells import statements
from simdom.recreate.singlepage.markup import Markup
from simdom.recreate.singlepage.model import ITEM, Act, Event, Part, Place
from simdom.recreate.singlepage.moves import Move
from simdom.recreate.singlepage.screens import Screen
from simdom.recreate.singlepage.tables import Table
from simdom.recreate.singlepage.using import entry_name, is_switch, is_typed, label_of, radio_group
from simdom.recreate.widgets.marks import CONTROL

SENDER = "data-sends"  # on a button, the name of the form that it sends

Case = dict[str, str]
_EVENTS: tuple[Event, ...] = ("click", "submit", "enter", "input", "change")


def credentials(act: Act) -> dict[str, tuple[Part, str]]:
    """The name and the password that a sign-in sent, each with its field."""
    typed = [
        (field.part, value) for field, value in act.after.sent.items() if is_typed(field.part.model)
    ]
    found = {
        "password" if part.model.get("type") == "password" else "name": (part, v)
        for part, v in typed[::-1]
    }
    return dict(sorted(found.items()))


class Listening:
    """`listen` to each route's markup, and then read `declarations`.

    `kept` gives the columns that a table has in the pack.
    """

    def __init__(
        self, screens: dict[Place, Screen], kept: Callable[[Table], set[str]], is_alone: bool
    ) -> None:
        self._screens, self._kept, self._is_alone = screens, kept, is_alone
        self._names, self._known = Names(), dict[str, str]()
        self.declarations: list[dict[str, Any]] = []
        self._escapes: list[Case] = []

    def listen(self, markup: Markup, root: Part) -> None:
        screen, clicked = markup.screen, set[Part]()
        for part, node in sorted(markup.nodes.items(), key=lambda pair: len(pair[0].above())):
            events = {event: self._cases(markup, part, event) for event in _EVENTS}
            is_inside = not clicked.isdisjoint(part.above())
            clicked |= {part} if events["click"] else set()
            if (is_inside or part.tag != "a") and all("when" in case for case in events["click"]):
                if linked(part.model.get("href"), "") and part.tag in ("a", "span"):
                    events["click"].append(
                        {"goto": f"{{{{ {markup.screen.said(part, 'href')} }}}}"}
                    )
                elif is_inside and _stands_apart(part, clicked) and node.get("type") != "submit":
                    events["click"].append({})
            if events := {event: cases for event, cases in events.items() if cases}:
                sender = markup.senders.get(part)
                said = f"{sender.words()[:20]} form" if sender else part.name or label_of(part)
                node.attributes[CONTROL] = self._declare(part, said, events)
                if sender:
                    sender.attributes[SENDER] = node.get(CONTROL)
                node.attributes |= {FORM: node.get(CONTROL)} if "submit" in events else {}
        for case in self._cases(markup, root, "escape"):
            self._escapes.append(
                case | {"when": f"shown == {quoted(screen.place.name)} and {case['when']}"}
            )

    def finish(self) -> list[dict[str, Any]]:
        escape = {"press": "body", "keys": ["Escape"], "cases": self._escapes}
        return self.declarations + [escape] * bool(self._escapes)

    def _declare(self, part: Part, said: str, events: dict[Event, list[Case]]) -> str:
        """Controls that do the same on several routes share a name."""
        if (key := f"{id(part)} {events}") not in self._known:
            self._known[key] = name = self._names.new(said, "control")
            for event, cases in events.items():
                selector = f"[{CONTROL}={name}]"
                head: dict[str, Any] = (
                    {"press": selector, "keys": ["Enter"]}
                    if event == "enter"
                    else {event: selector}
                )
                stays = {"in_place": True} if event == "submit" else {}
                own = [case if "goto" in case else {**case, **stays} for case in cases]
                self.declarations.append({**head, **(own[0] if len(own) == 1 else {"cases": own})})
        return self._known[key]

    def _cases(self, markup: Markup, part: Part, event: Event) -> list[Case]:
        moves, entering = (
            markup.screen.moves.get((part, event)),
            _entering(part, event, markup.screen),
        )
        if event == "click" and is_switch(part.model) and part.name:
            flipped = f'"false" if {markup.switch_entry(part)} == "true" else "true"'
            entering = [f"enter({entry_name(part)}, {flipped})"]
        cases = []
        for when, move in decided(moves, markup.screen) if moves else ():
            case = {"when": when} | self._does(markup, move, entering)
            cases.append({name: code for name, code in case.items() if code})
            if move.act and move.act.signs_in:
                cases[-1:] = _checked(cases[-1], move.act, entering)
        if all("when" in case for case in cases) and (
            entering or (event == "submit" and markup.nodes[part].tag == "form")
        ):
            cases.append({"do": "\n".join(entering)} if entering else {})
        return cases

    def _does(self, markup: Markup, move: Move, entering: list[str]) -> Case:
        screen, lines = markup.screen, list(entering)
        bound = {table for table, _ in screen.place.keys.values()}
        tables = dict.fromkeys(part.table for part in move.control.above() if part.table)
        lines += [f"{t.subject} = {t.variable}" for t in tables if t not in bound or move.lands]
        if move.chooses:
            texts = (part for part in screen.parts(move.control) if not part.tag)
            label = next((markup.screen.said(part, "") for part in texts), '""')
            lines.append(f"enter({entry_name(move.chooses)}, {label})")
        lines += ["sent = entered"] * bool(move.writes or move.lands)
        for effect in move.effects:
            lines += statements(effect, self._kept(effect.row.table), screen.ticked)
        lines += [*assignments(move, screen), *move.does]
        if move.lands:
            there = self._screens[move.lands.place]
            there.landings += [move.lands] * (move.lands not in there.landings)
            lines.append(f"landing = {there.landings.index(move.lands) + 1}")
        goes = address_code(move, self._is_alone) if move.lands else move.goes
        return {"do": "\n".join(lines), "goto": goes}


def _stands_apart(part: Part, clicked: set[Part]) -> bool:
    """Whether it is a control of its own, and not the face of the element round it."""
    outer = next(each for each in part.above() if each in clicked)
    is_alone = sum(each.tag in ("a", *CONTROLS) for each in outer.walk()) == 1
    is_row = bool(outer.parent and outer.parent.tag == ITEM)
    return part.tag in CONTROLS and (is_row or not is_alone)


def _entering(part: Part, event: Event, screen: Screen) -> list[str]:
    node = part.model
    if event == "input" and is_typed(node) or (event == "change" and part.tag == "select"):
        return [f"enter({entry_name(part)}, value)"]
    if event != "change" or part.tag != "input" or node.get("type") not in ("checkbox", "radio"):
        return []
    if node.get("type") == "radio":
        return [f"enter({entry_name(radio_group(part))}, value)"]
    lines = [f'enter({entry_name(part)}, "true" if checked else "false")']
    if (
        part.table
        and (variable := part.variables.get("checked"))
        and not variable.follows_cell
        and variable in screen.assigned
    ):
        return [f"put_in_row({quoted(variable.name)}, {part.table.variable}.key, int(checked))"]
    return lines


def _checked(case: Case, act: Act, entering: list[str]) -> list[Case]:
    given = {name: f'entry({entry_name(part)}, "")' for name, (part, _) in credentials(act).items()}
    wanted = ", ".join(f"{name}={code}" for name, code in given.items())
    admission = case | {
        "when": f"accounts.get({wanted}) is not None",
        "do": f"account = 1\n{case['do']}",
    }
    return [admission, {"do": "\n".join([*entering, f"complain({quoted(REFUSAL)})"])}]
