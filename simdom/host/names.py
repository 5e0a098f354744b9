"""Finding an element by its accessible name, with or without a word for its role."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from simdom.engine.verbs import Target, Verb
from simdom.host.wording import listing, quote

FIELDS = (
    "textbox",
    "searchbox",
    "spinbutton",
    "combobox",
    "Date",
    "InputTime",
    "DateTime",
    "slider",
)
SELECTS = ("combobox", "listbox")
TICKS = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
CONTROLS = (
    *FIELDS,
    *SELECTS,
    *TICKS,
    "button",
    "link",
    "tab",
    "menuitem",
    "option",
    "treeitem",
    "DisclosureTriangle",
)
ROLE_WORDS: dict[str, tuple[str, ...]] = {
    **{role.lower(): (role,) for role in (*CONTROLS, "heading", "image", "cell", "dialog", "table", "form")},
    **dict.fromkeys(("按钮", "按鈕", "ボタン", "button"), ("button", "DisclosureTriangle")),
    **dict.fromkeys(("链接", "連結", "リンク"), ("link",)),
    **dict.fromkeys(("field", "input", "input field", "input box", "box", "输入框", "輸入框", "框", "入力欄"), (*FIELDS, *SELECTS, *TICKS)),
    **dict.fromkeys(("text box", "text field", "textarea", "text area", "textbox", "文本框"), FIELDS),
    **dict.fromkeys(("search box", "搜索框"), FIELDS),
    **dict.fromkeys(("select", "dropdown", "drop-down", "menu", "下拉框", "下拉菜单", "选择框"), SELECTS),
    **dict.fromkeys(("check box", "复选框", "勾选框"), ("checkbox",)),
    **dict.fromkeys(("radio button", "单选框", "单选按钮"), ("radio",)),
    **{"选项": ("option", "radio"), "标签页": ("tab",), "标题": ("heading",), "图片": ("image",)},
}  # fmt: skip
SUITED: dict[int, tuple[str, ...]] = {
    **dict.fromkeys((Verb.FILL, Verb.CLEAR, Verb.TYPE), FIELDS),
    **dict.fromkeys((Verb.CHECK, Verb.UNCHECK), TICKS),
    Verb.SELECT_OPTION: SELECTS,
}
LONGEST_NAME = 1000
QUOTES = "'\"`‘’“”「」 "
DECORATION = " :：*"


class Named(NamedTuple):
    id: int
    role: str
    name: str

    def __str__(self) -> str:
        return f"[{self.id}] {self.role} {quote(self.name)}"


def read_line(line: str) -> Named:
    number, role, name = line.split("\t")
    return Named(int(number), role, ast.literal_eval(name) if "\\" in name else name[1:-1])


def read_names(names: str) -> list[Named]:
    """Every line of the names view."""
    return [read_line(line) for line in names.split("\n") if line]


@lru_cache(maxsize=4096)
def readings(label: str, with_roles: bool) -> list[tuple[str, tuple[str, ...] | None]]:
    """The names that a label may mean, each with the roles that it allows."""
    label = " ".join(label.split())
    found: list[tuple[str, tuple[str, ...] | None]] = [(label, None), (label.strip(QUOTES), None)]
    plain = re.sub("(?i)^the ", "", label)
    for word in sorted(ROLE_WORDS, key=len, reverse=True) if with_roles else ():
        gap = "[ '\"`’”]" if word.isascii() else "."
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


def find(names: str, verb: int, target: int, label: str) -> int | str | None:
    """An id, a refusal if several elements fit, or None if none does."""
    meant = (
        readings(label[:LONGEST_NAME], target != Target.TEXT) if len(label) <= LONGEST_NAME else []
    )
    suited = () if verb == Verb.EXTRACT else SUITED.get(verb, CONTROLS)

    def best(
        matching: list[tuple[list[Named], tuple[str, ...] | None]], wanted: tuple[str, ...]
    ) -> list[Named]:
        fitting = (
            [n for n in found if n.role in (roles or wanted or (n.role,))]
            for found, roles in matching
        )
        return next(filter(None, fitting), [])

    exact = [(list(exactly(names + "\n", name)), roles) for name, roles in meant]
    if found := best(exact, suited):
        return choose(found, label)
    everything = [(named.name.casefold().strip(DECORATION), named) for named in read_names(names)]
    loose = [
        (
            [
                named
                for folded, named in everything
                if folded == name.casefold().strip(DECORATION) != ""
            ],
            roles,
        )
        for name, roles in meant
    ]
    found = best(loose, suited) or best(exact, ()) or best(loose, ())
    return choose(found, label) if found else None


def not_found(names: str, label: str) -> str:
    known = {named.name: named for named in read_names(names) if named.role in CONTROLS}
    near = [
        str(known[name])
        for name in get_close_matches(label[:100], [n for n in known if len(n) < 200], 3)
    ]
    advice = f"Did you mean {' or '.join(near)}?" if near else "Use an id from the observation."
    return f"Nothing on this page is named {quote(label)}. {advice}"


def type_ahead(labels: list[str | None], text: str) -> int | None:
    """The option that typing picks: the one with that label, or else the first that starts so."""
    folded, text = [label and label.casefold() for label in labels], text.strip().casefold()
    starting = (i for i, label in enumerate(folded) if label and label.startswith(text))
    return folded.index(text) if text in folded else next(starting, None)
