"""Roles in groups, and as bits, so that a set of them is one word."""

from collections.abc import Iterable

PICKERS = ("Date", "InputTime", "DateTime", "slider")
FIELDS = ("textbox", "searchbox", "spinbutton", "combobox", *PICKERS)
SELECTS = ("combobox", "listbox")
TICKS = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
INPUTS = (*FIELDS, *SELECTS, *TICKS)
BUTTONS = ("button", "DisclosureTriangle")
CONTROLS = (*INPUTS, *BUTTONS, "link", "tab", "menuitem", "option", "treeitem")
NAMEABLE = (*CONTROLS, "heading", "image", "cell", "dialog", "table", "form")
_BITS = {role: 2 << number for number, role in enumerate(NAMEABLE)}


def role_bits(roles: Iterable[str]) -> int:
    """The roles that a policy has no word for share the lowest bit."""
    return sum({_BITS.get(role, 1) for role in roles})


FIELD_BITS, SELECT_BITS, TICK_BITS, CONTROL_BITS = map(
    role_bits, (FIELDS, SELECTS, TICKS, CONTROLS)
)
ANY_ROLE = role_bits([*NAMEABLE, ""])
