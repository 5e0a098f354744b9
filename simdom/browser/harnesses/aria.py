"""Playwright's own snapshot, for `aria`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from simdom.browser.addresses import NOWHERE
from simdom.browser.harnesses.base import Harness, Observation, Shown
from simdom.views.aria_lines import KEY

REQUIREMENT = "playwright==1.66.1"
_STAND_IN = re.compile(rf"(?m)^( *- /url: ){re.escape(NOWHERE[1:])}")  # shortened on a home page
_BID = "element => element.closest('[bid]')?.getAttribute('bid') ?? ''"


class _Bids(Mapping[str, str]):
    """Only Playwright knows a ref's element, so each is looked up when it is used."""

    def __init__(self, page: Any, refs: list[str]) -> None:
        self._page, self._refs = page, refs

    def __contains__(self, ref: object) -> bool:
        return ref in self._refs and bool(self[str(ref)])

    def __getitem__(self, ref: str) -> str:
        found = self._page.locator(f"aria-ref={ref}")
        return str(found.evaluate(_BID)) if found.count() else ""

    def __iter__(self) -> Iterator[str]:
        return iter(self._refs)

    def __len__(self) -> int:
        return len(self._refs)


class Aria(Harness):
    name, reads_layout = "aria", False
    installs = ((REQUIREMENT,),)

    def oracle(self, env: Any, observation: Observation) -> str:
        return _STAND_IN.sub(rf"\1{NOWHERE}", env.page.aria_snapshot(mode="ai"))

    def comparable(self, text: str) -> str:
        return KEY.sub(r"\g<before>", text)

    def shown(self, env: Any, observation: Observation) -> Shown:
        text = self.oracle(env, observation)
        return Shown(text, _Bids(env.page, [key["ref"] for key in KEY.finditer(text)]))

    def id_text(self, element: int) -> str:
        from simdom.engine.state.element_ids import ref_of

        return ref_of(element)
