"""Renaming a pack's tables, variables and functions in its text, which keeps its lines.

A local with the name of one of these is renamed with it, so it shadows just as it did.
"""

import re
from collections.abc import Mapping

from simdom.pack.pages.source import hole_end

_TOKEN = re.compile(
    r"""(?P<kind>[rRfF]{0,2})(?P<string>(?P<quote>'''|\"\"\"|'|")(?:\\.|(?!(?P=quote))[^\\])*(?P=quote))"""
    r"|#[^\n]*|(?P<dot>\.\s*)?(?P<name>[^\W\d]\w*)|\w+|[][(){}:]",
    re.DOTALL,
)
_FIELD = re.compile(r"\{\{|\{((?:[^{}]|\{[^{}]*\})*)\}")
_AFTER = re.compile(r"\s*(\(|=(?!=))?")
_MEMBER = re.compile(r"\.(\w+)")


class Renamer:
    """`values` and `functions` map old names to new. A name may have one dot, as `shop.cart`."""

    def __init__(self, values: Mapping[str, str], functions: Mapping[str, str]) -> None:
        self.values, self.functions = values, functions

    def code(self, text: str, is_field: bool = False) -> str:
        """An f-string's field ends at its format."""
        parts, done, callee = [], 0, ""
        keeps_keywords: list[bool] = []  # for each open bracket: its keywords are not variables
        for token in _TOKEN.finditer(text):
            if token.start() < done:
                continue
            end, new, name, was_called = token.end(), token[0], token["name"], callee
            callee = ""
            if token["string"] and "f" in token["kind"].lower():
                new = _FIELD.sub(self._field, new)
            elif name and not token["dot"]:
                member = _MEMBER.match(text, end)
                if member and (full := f"{name}.{member[1]}") in {**self.values, **self.functions}:
                    new = name = full
                    end = member.end()
                after = _AFTER.match(text, end)[1]  # type: ignore[index]
                if after == "(":
                    new, callee = self.functions.get(name, name), name
                elif not (after and keeps_keywords[-1:] == [True]):
                    new = self.values.get(name) or self.functions.get(name, name)
            elif new in "([{":
                keeps_keywords.append(was_called not in self.functions)
            elif new in ")]}":
                del keeps_keywords[-1:]
            elif new == ":" and is_field and not keeps_keywords:
                break
            parts += [text[done : token.start()], new]
            done = end
        return "".join(parts) + text[done:]

    def _field(self, field: re.Match[str]) -> str:
        return field[0] if field[1] is None else "{" + self.code(field[1], True) + "}"

    def phrase(self, text: str) -> str:
        """Only what is inside `{{ }}`."""
        parts, done = [], 0
        while (start := text.find("{{", done) + 2) > 1 and (end := hole_end(text, start)):
            parts += [text[done:start], self.code(text[start:end])]
            done = end
        return "".join(parts) + text[done:]
