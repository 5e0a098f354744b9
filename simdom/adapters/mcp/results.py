"""A tool's result, in the sections of Markdown that Playwright MCP gives."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simdom.adapters.mcp.chrome import OpenTab
from simdom.adapters.mcp.snapshots import role_and_name

CHOOSER = "- [File chooser]: can be handled by browser_file_upload"
_TITLES = "Error,Result,Ran Playwright code,Open tabs,Page,Modal state,Snapshot,Events".split(",")


@dataclass
class Sections:
    error: list[str] = field(default_factory=list)
    result: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    tabs: list[str] = field(default_factory=list)
    page: list[str] = field(default_factory=list)
    modal: list[str] = field(default_factory=list)
    snapshot: list[str] = field(default_factory=list)
    events: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        sections = vars(self) | {"code": self.code and ["```js", *self.code, "```"]}
        titled = zip(_TITLES, sections.values(), strict=True)
        return "\n".join(line for title, own in titled if own for line in (f"### {title}", *own))


def tab_lines(tabs: list[OpenTab]) -> list[str]:
    return [
        f"- {index}:{' (current)' * tab.is_active} [{tab.title}]({tab.url})"
        for index, tab in enumerate(tabs)
    ]


def page_lines(tabs: list[OpenTab]) -> dict[str, list[str]]:
    """The sections `tabs` and `page`."""
    tab = next(tab for tab in tabs if tab.is_active)
    page = [f"- Page URL: {tab.url}", *[f"- Page Title: {tab.title}"] * bool(tab.title)]
    return {"tabs": tab_lines(tabs) * (len(tabs) > 1), "page": page}


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return _literal(value[0]) if len(value) == 1 else f"[{', '.join(map(_literal, value))}]"
    return "'" + json.dumps(value)[1:-1].replace('\\"', '"').replace("'", "\\'") + "'"


def _locator(target: str, page: str) -> str:
    """By role and name, where Playwright takes whatever tells the element from all others."""
    if not (found := role_and_name(page, target)):
        return f"page.locator({_literal(target)})"
    role, name = found
    return f"page.getByRole({_literal(role)}{f', {{ name: {_literal(name)} }}' * bool(name)})"


def _set(entry: Mapping[str, str]) -> str:
    if entry["type"] in ("checkbox", "radio"):
        return "check()" if entry["value"] == "true" else "uncheck()"
    return (
        f"{'selectOption' if entry['type'] == 'combobox' else 'fill'}({_literal(entry['value'])})"
    )


def code_of(name: str, given: Mapping[str, Any], page: str) -> list[str]:
    """The Playwright code that would do it. `page` is the snapshot from before."""
    on, calls = _locator(given["target"], page) if "target" in given else "", []
    match name.removeprefix("browser_"):
        case "click":
            calls = [f"{on}.{'dbl' * bool(given.get('doubleClick'))}click()"]
        case "hover":
            calls = [f"{on}.hover()"]
        case "type":
            method = "pressSequentially" if given.get("slowly") else "fill"
            calls = [f"{on}.{method}({_literal(given['text'])})"]
            calls += [f"{on}.press('Enter')"] * bool(given.get("submit"))
        case "select_option":
            calls = [f"{on}.selectOption({_literal(given['values'])})"]
        case "fill_form":
            calls = [f"{_locator(each['target'], page)}.{_set(each)}" for each in given["fields"]]
        case "press_key":
            calls = [f"page.keyboard.press({_literal(given['key'])})"]
        case "navigate" | "tabs" if given.get("url"):
            calls = [f"page.goto({_literal(given['url'])})"]
        case "navigate_back":
            calls = ["page.goBack()"]
        case "file_upload" if given.get("paths"):
            calls = [f"fileChooser.setFiles({json.dumps(given['paths'])})"]
    return [f"await {call};" for call in calls]
