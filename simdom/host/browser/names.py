"""Finding an element by its accessible name, with or without a word for its role."""

import ast
import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Target, Verb
from simdom.host.wording import listing, quote

PICKERS = ("Date", "InputTime", "DateTime", "slider")
FIELDS = ("textbox", "searchbox", "spinbutton", "combobox", *PICKERS)
SELECTS = ("combobox", "listbox")
TICKS = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
INPUTS = (*FIELDS, *SELECTS, *TICKS)
BUTTONS = ("button", "DisclosureTriangle")
CONTROLS = (*INPUTS, *BUTTONS, "link", "tab", "menuitem", "option", "treeitem")
OTHER_ROLES = ("heading", "image", "cell", "dialog", "table", "form")
WORDS_FOR = {
    BUTTONS: "button, 按钮, 按鈕, ボタン",
    ("link",): "链接, 連結, リンク",
    INPUTS: "field, input, input field, input box, box, 输入框, 輸入框, 框, 入力欄",
    FIELDS: "textbox, text box, text field, textarea, text area, search box, 文本框, 搜索框",
    SELECTS: "select, dropdown, drop-down, menu, 下拉框, 下拉菜单, 下拉列表, 选择框",
    ("checkbox",): "check box, 复选框, 勾选框",
    ("radio",): "radio button, 单选框, 单选按钮",
    ("option", "radio"): "option, 选项",
    ("tab",): "标签页",
    ("heading",): "标题",
    ("image",): "图片",
}
ROLE_WORDS: dict[str, tuple[str, ...]] = {
    **{role.lower(): (role,) for role in (*CONTROLS, *OTHER_ROLES)},
    **{word: roles for roles, words in WORDS_FOR.items() for word in words.split(", ")},
}
SUITED: dict[int, tuple[str, ...]] = {
    **dict.fromkeys((Verb.FILL, Verb.CLEAR, Verb.TYPE), FIELDS),
    **dict.fromkeys((Verb.CHECK, Verb.UNCHECK), TICKS),
    Verb.SELECT_OPTION: SELECTS,
}
LONGEST_NAME = 1000
MOST_COMPARED = 20
QUOTES = "'\"`‘’“”「」『』【】 "
DECORATION = " :*"


class Named(NamedTuple):
    id: int
    role: str
    name: str

    def __str__(self) -> str:
        return f"[{self.id}] {self.role} {quote(self.name)}"


Option = tuple[list[Named], tuple[str, ...] | None]  # a reading's elements, and its roles


def read_line(line: str) -> Named:
    number, role, name = line.split("\t")
    return Named(
        ElementId.read(number), role, ast.literal_eval(name) if "\\" in name else name[1:-1]
    )


def read_names(names: str) -> list[Named]:
    """Every line of the names view."""
    return [read_line(line) for line in names.split("\n") if line]


@lru_cache(maxsize=4096)
def readings(label: str, with_roles: bool) -> list[tuple[str, tuple[str, ...] | None]]:
    """The names that a label may mean, each with the roles that it allows."""
    label = " ".join(label.split())
    found: list[tuple[str, tuple[str, ...] | None]] = [(label, None), (label.strip(QUOTES), None)]
    plain = re.sub("(?i)^the ", "", label)
    found += [(plain.strip(QUOTES), None)] if with_roles else []
    for word in sorted(ROLE_WORDS, key=len, reverse=True) if with_roles else ():
        gap = "[ '\"`‘’“”:]" if word.isascii() else "."
        if re.search(f"(?i)(?<={gap}){word}$", plain):
            found.append((plain[: -len(word)].strip(QUOTES), ROLE_WORDS[word]))
        if re.match(f"(?i){word}(?={gap})", plain):
            found.append((plain[len(word) :].strip(QUOTES + ":"), ROLE_WORDS[word]))
    return [reading for reading in dict.fromkeys(found) if reading[0]]


def exactly(names: str, name: str) -> Iterator[Named]:
    ending, position = f"\t{name!r}\n", 0
    while (position := names.find(ending, position)) >= 0:
        end = position + len(ending) - 1
        yield read_line(names[names.rfind("\n", 0, position) + 1 : end])
        position = end


def choose(found: list[Named], label: str) -> int | str:
    if len(found) == 1:
        return found[0].id
    return (
        f"{quote(label)} could be {listing(list(map(str, found)))}. Use the id of the one you mean."
    )


def folded(name: str) -> str:
    """A name without its case, its kinds of space and quote, or the marks that end a label."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(plain.split()).strip(DECORATION)


def first_fit(options: list[Option], roles: tuple[str, ...]) -> list[Named]:
    """The elements of the first reading that has any. `roles` apply where it names none."""
    for found, own_roles in options:
        allowed = own_roles or roles
        if fitting := [named for named in found if not allowed or named.role in allowed]:
            return fitting
    return []


def find(names: str, verb: int, target: int, label: str) -> int | str | None:
    """An id, a refusal if several elements fit, or None if none does.

    An element that suits the verb beats one that does not, and then an exact name beats a near one.
    """
    if len(label) > LONGEST_NAME:
        return None
    meant = readings(label, target != Target.TEXT)
    suited = () if verb == Verb.EXTRACT else SUITED.get(verb, CONTROLS)
    exact = [(list(exactly(names + "\n", name)), roles) for name, roles in meant]
    if found := first_fit(exact, suited):
        return choose(found, label)
    by_name: dict[str, list[Named]] = {}
    for named in read_names(names):
        by_name.setdefault(folded(named.name), []).append(named)
    near = [(by_name.get(folded(name), []), roles) for name, roles in meant if folded(name)]
    found = first_fit(near, suited) or first_fit(exact, ()) or first_fit(near, ())
    return choose(found, label) if found else None


def not_found(names: str, label: str) -> str:
    known = {named.name: named for named in read_names(names) if named.role in CONTROLS}
    sought = label[:100]
    pairs = {sought[i : i + 2] for i in range(len(sought))}
    # Comparing two names is slow, so only those that share the most pairs of letters are compared.
    likely = nlargest(MOST_COMPARED, known, lambda n: sum(p in n for p in pairs) / (len(n) + 20))
    near = [str(known[n]) for n in get_close_matches(sought, [n for n in likely if len(n) < 200])]
    advice = f"Did you mean {' or '.join(near)}?" if near else "Use an id from the observation."
    return f"Nothing on this page is named {quote(label)}. {advice}"


def type_ahead(labels: list[str | None], text: str) -> int | None:
    """The option that typing picks: the one with that label, or else the first that starts so."""
    lower, text = [label and label.casefold() for label in labels], text.strip().casefold()
    starting = (i for i, label in enumerate(lower) if label and label.startswith(text))
    return lower.index(text) if text in lower else next(starting, None)
