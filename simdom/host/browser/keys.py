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
_ANY_CASE_IN_WEBARENA = (
    *"Backspace Meta Tab Delete Escape End Enter Home Insert PageDown PageUp".split(),
    *"ArrowDown ArrowRight ArrowUp".split(),
    *(f"F{n}" for n in range(1, 13)),
)
# The other spellings that each harness takes, in lower case. simdom's own dialects take LOOSE.
SPELLINGS = {
    "browsergym": {},
    "playwright": {},
    "webarena": {name.lower(): name for name in _ANY_CASE_IN_WEBARENA},
}


def _names(combination: str, spellings: dict[str, str]) -> list[str]:
    parts = re.split(r"(?<=.)\+(?=.)", combination[:100], flags=re.DOTALL)
    return [spellings.get(part.lower(), part) for part in parts]


def spell_keys(combination: str, dialect: str = "auto") -> str:
    """As Playwright needs it."""
    return "+".join(_names(combination, SPELLINGS.get(dialect, LOOSE)))


def read_keys(dialect: str, combination: str, is_old: bool) -> list | None:
    """The fields of a `Keystroke`, or None for keys that do not exist.

    A step that release 0.1 stored `is_old`, and that read WebArena's keys loosely.
    """
    spellings = LOOSE if is_old and dialect == "webarena" else SPELLINGS.get(dialect, LOOSE)
    *held, name = _names(combination, spellings)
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
