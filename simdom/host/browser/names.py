"""Accessible names: the words that a policy has for roles, and the names view read back."""

import ast
from collections.abc import Callable
from typing import Any, NamedTuple

from simdom.engine.codes import Question
from simdom.engine.expressions.casing import Casing, recase, recase_character
from simdom.engine.lookup.roles import BUTTONS, FIELDS, INPUTS, NAMEABLE, SELECTS, role_bits
from simdom.engine.state.element_ids import ElementId
from simdom.host.wording import quote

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
    **{role.lower(): (role,) for role in NAMEABLE},
    **{word: roles for roles, words in WORDS_FOR.items() for word in words.split(", ")},
}


class Named(NamedTuple):
    id: int
    role: str
    name: str

    def __str__(self) -> str:
        return f"[{self.id}] {self.role} {quote(self.name)}"


def unquoted(name: str) -> str:
    return ast.literal_eval(name) if "\\" in name else name[1:-1]


def read_line(line: str) -> Named:
    number, role, name = line.split("\t")
    return Named(ElementId.read(number), role, unquoted(name))


def read_names(names: str) -> list[Named]:
    """Every line of the names view."""
    return [read_line(line) for line in names.split("\n") if line]


def role_words() -> list[int | str]:
    """The fields of each `RoleWord`."""
    longest_first = sorted(ROLE_WORDS, key=len, reverse=True)
    return [field for word in longest_first for field in (role_bits(ROLE_WORDS[word]), word)]


def folded(name: str) -> str:
    """A name without its case, its kinds of space and quote, or the marks that end a label."""
    return " ".join(recase(name, Casing.NAME).split()).strip(" :*")


def type_ahead(labels: list[str | None], text: str) -> int | None:
    """The option that typing picks: the one with that label, or else the first that starts so."""
    lower, text = [label and label.casefold() for label in labels], text.strip().casefold()
    starting = (i for i, label in enumerate(lower) if label and label.startswith(text))
    return lower.index(text) if text in lower else next(starting, None)


ANSWERS: dict[int, Callable[[Any, Any], Any]] = {  # to what finding a name may ask
    Question.ROLE_WORDS: lambda *_: role_words(),
    Question.RECASE: recase,
    Question.RECASE_CHARACTER: recase_character,
}
