"""Key combinations, by Playwright's names."""

import re

from simdom.engine.codes import Key

NAMED = {
    "Enter": (Key.ENTER, "\n"),
    " ": (Key.SPACE, " "),
    "Tab": (Key.TAB, ""),
    "Escape": (Key.ESCAPE, ""),
    "Backspace": (Key.BACKSPACE, ""),
    "Delete": (Key.DELETE, ""),
    "ArrowUp": (Key.UP, ""),
    "ArrowDown": (Key.DOWN, ""),
    "ArrowLeft": (Key.LEFT, ""),
    "ArrowRight": (Key.RIGHT, ""),
    "Home": (Key.HOME, ""),
    "End": (Key.END, ""),
    "PageUp": (Key.PAGE_UP, ""),
    "PageDown": (Key.PAGE_DOWN, ""),
}
MODIFIERS = ("Control", "ControlOrMeta", "Meta", "Alt", "Shift")
IDLE = (
    "Insert",
    "CapsLock",
    *(f"F{n}" for n in range(1, 13)),
)
SYNONYMS = {"Space": " ", "NumpadEnter": "Enter", "\n": "Enter"}
LOOSE = {
    **{name.lower(): name for name in (*NAMED, *MODIFIERS, *IDLE, "Space")},
    **{"ctrl": "Control", "cmd": "Meta", "command": "Meta", "esc": "Escape", "return": "Enter"},
    **{"del": "Delete", "up": "ArrowUp", "down": "ArrowDown", "option": "Alt"},
    **{"left": "ArrowLeft", "right": "ArrowRight"},
}


def _names(combination: str, lenient: bool) -> list[str]:
    parts = re.split(r"(?<=.)\+(?=.)", combination[:100], flags=re.DOTALL)
    return [LOOSE.get(part.lower(), part) if lenient else part for part in parts]


def spell_keys(combination: str) -> str:
    """As Playwright needs it."""
    return "+".join(_names(combination, True))


def read_keys(combination: str, lenient: bool) -> list | None:
    """The fields of a `Keystroke`, or None for keys that do not exist."""
    *held, name = _names(combination, lenient)
    name = SYNONYMS.get(name, name)
    if code := re.fullmatch("Key([A-Z])|Digit([0-9])", name):
        name = (code[1] or code[2]) if "Shift" in held else (code[1] or code[2]).lower()
    is_character = len(name) == 1 and " " <= name <= "~"
    if not set(held) <= set(MODIFIERS) or not (is_character or name in (*NAMED, *IDLE, *MODIFIERS)):
        return None
    if set(held) - {"Shift"} and name not in ("Enter", "Backspace", "Delete"):
        selects = name in ("a", "A") and "Alt" not in held
        return [Key.SELECT_ALL if selects else Key.OTHER, name, ""]
    key, text = NAMED.get(name) or (Key.CHARACTER if is_character else Key.OTHER, name)
    return [Key.BACK_TAB if key == Key.TAB and held else key, name, text]
