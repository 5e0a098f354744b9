"""Filling in a form so that the site accepts it, and telling when it did not."""

import re
from collections import Counter
from collections.abc import Collection
from enum import Enum

from simdom.browser.live.hands import Hands
from simdom.browser.live.looking import Control, Look, letters
from simdom.browser.live.risky import is_risky_label, sets_language
from simdom.browser.live.values import Values

MOST_FIELDS, MOST_PICKS, MOST_TICKS = (
    12,
    4,
    2,
)  # that are changed in one form, beyond those that it needs
_ACCOUNT = re.compile(r"user|login|mail|name|account", re.IGNORECASE)
_ADDRESS = re.compile(r"\b(slug|identifier|id|key|path|login|user ?name)\b")


class Sending(Enum):
    """What a form is sent with. The value is added to the cost of trying it."""

    FULL = 0.0  # every field changed
    PLAIN = 1.0  # the first field, and those that it needs
    BLANK = 1.5  # the first field emptied, for the site's complaint
    TICKED = 2.5  # as FULL, with other options, and boxes ticked


def is_own(field: Control, account: Collection[str]) -> bool:
    """Whether it holds the name with which the script signed in."""
    return field.is_typed and field.value in account and bool(_ACCOUNT.search(field.key))


def fields_of(fellows: list[Control]) -> list[Control]:
    """Less those without a name in a form that names them, which only help with another."""
    fields = [each for each in fellows if each.is_field and each.is_enabled]
    if any(each.name and each.method == "post" for each in fields):
        fields = [each for each in fields if each.name or each.picks or each.tag != "input"]
    return [each for each in fields if each.type != "password" and not sets_language(each.key)]


def _longest_list(controls: list[Control]) -> list[Control]:
    """The options among what a field opened are those of which there are most."""
    counts = Counter(each.structure for each in controls if not each.label.isdigit())
    return [each for each in controls if counts and each.structure == counts.most_common(1)[0][0]]


class Form:
    """One sending of the form that `button` is in. `account` is what the script signed in with."""

    def __init__(
        self, look: Look, button: Control, values: Values, account: Collection[str]
    ) -> None:
        self._look, self._button, self._values, self._account = look, button, values, account
        self._fields = fields_of(look.fellows(button))
        if any(is_own(field, account) for field in self._fields):
            self._fields = [f for f in self._fields if f.is_typed and not is_own(f, account)]
        self._given: dict[str, str] = {}

    def fill(self, hands: Hands, sending: Sending, is_careful: bool) -> None:
        """With care, each text field is first clicked, in case it opens a list."""
        self._is_careful = is_careful
        typed = [f for f in self._fields if f.is_typed and not (f.picks or self._is_address(f))]
        words = (f for f in typed if self._values.kind_of(f) in ("", "text"))
        first = next(words, next(iter(typed), None))
        if sending == Sending.BLANK:
            first = next((f for f in typed if f.is_required), first)
            if first and (first.value or first.waits or first.complaint):
                hands.make(first.move("fill", " " * (first.type == "text" and not first.value)))
        wanted = [f for f in self._fields if not f.is_tick and self._is_wanted(f, first, sending)]
        spare = [f for f in wanted if not self._is_needed(f)][MOST_FIELDS:]
        spare += [f for f in wanted if f.picks and not self._is_needed(f)][MOST_PICKS:]
        for field in [*(f for f in wanted if f not in spare), *self._ticks(sending)]:
            if value := self._enter(hands, field):
                self._given[field.key] = value

    def _is_address(self, field: Control) -> bool:
        """To change it would move the row's page."""
        return bool(field.value and _ADDRESS.search(field.key))

    def _is_needed(self, field: Control) -> bool:
        is_asked = field.is_required or "*" in field.label or field.key in self._values.needed
        return is_asked and not field.value

    def _is_wanted(self, field: Control, first: Control | None, sending: Sending) -> bool:
        if sending == Sending.BLANK:
            return bool(field.complaint) and field is not first  # or the browser would not send it
        if self._is_needed(field) or (field is first and field.key not in self._values.shunned):
            return True
        is_free = field.key not in self._values.shunned and not self._is_address(field)
        return is_free and (sending != Sending.PLAIN or not first)

    def _ticks(self, sending: Sending) -> list[Control]:
        """A choice that is open is made, and a form for a table's rows is given one."""
        ticks = [f for f in self._fields if f.is_tick and f.row not in self._account]
        chosen = {f.name for f in ticks if f.is_checked}
        radios = {f.name: f for f in ticks if f.type == "radio" and not f.is_checked}
        boxes = [f for f in ticks if f.type == "checkbox" and not is_risky_label(f.label)]
        rows = [f for f in boxes if f.row and sum(f.structure == o.structure for o in boxes) > 1]
        wanted = [
            f for name, f in radios.items() if name not in chosen or sending == Sending.TICKED
        ]
        wanted += [f for f in boxes if f.key in self._values.needed or f.is_required]
        if rows and not any(f.is_typed for f in self._fields):
            return wanted + rows[-1:] * (sending != Sending.BLANK)
        is_ticked = sending == Sending.TICKED or all(f.is_tick for f in self._fields)
        return wanted + [f for f in boxes if f not in wanted][: MOST_TICKS * is_ticked]

    def _enter(self, hands: Hands, field: Control) -> str:
        """Gives what it then holds, or nothing if it was left as it was."""
        if field.is_tick:
            return "on" * hands.make(field.move("click"))
        if field.picks or (
            self._is_careful and field.tag == "input" and field.type in ("text", "search")
        ):
            return self._pick(hands, field)
        if field.is_typed:
            value = self._values.new(field)
            return value * hands.make(field.move("fill", value))
        if not (options := list(field.options)):
            return ""
        value = options[self._values.turn() % len(options)]
        return value * hands.make(field.move("select", value))

    def _pick(self, hands: Hands, field: Control) -> str:
        before = hands.look()
        if not hands.make(field.move("click")) and field.is_typed:  # another list lies over it
            hands.make(field.move("fill", field.value))
        new = [each for each in hands.look().new_since(before) if each.label and not each.is_field]
        options = [each for each in new if each.role == "option"] or _longest_list(new)
        options = [each for each in options if each.label != field.value][:5]
        if not options:
            value = self._values.new(field) * field.is_typed
            return value and value * hands.make(field.move("fill", value))
        option = options[self._values.turn() % len(options)]
        is_made = hands.make(option.move("click"))
        if any(each.role == "option" for each in hands.look().shown):  # it takes several
            hands.make(field.move("press", "Escape"))
        return option.label * is_made

    def learn_why_refused(self, after: Look) -> bool:
        """Gives whether the page complains of any field, so that another try may do better."""
        errors = " ".join(error for error in after.errors if error not in self._look.errors)
        now = {each.key: each for each in after.shown if each.is_field}
        blamed = False
        for field in self._fields:
            label = letters(field.label)
            named = errors * bool(label and f" {label} " in f" {letters(errors)} ")
            own = now[field.key].complaint if field.key in now else ""
            if complaint := own if own and own != field.complaint else named * (field.key in now):
                self._values.learn(
                    field, complaint.replace(field.label, ""), field.key in self._given
                )
                blamed = True
        return blamed

    def is_still_open(self, after: Look) -> bool:
        """Whether the form is there, with what was typed."""
        typed = {self._given.get(field.key) for field in self._fields if field.is_typed}
        return any(each.is_typed and each.value in typed for each in after.shown)
