"""Playwright's own snapshot, for `aria`."""

import re
from typing import Any

from simdom.browser.harnesses.base import Harness, Observation, Shown

REQUIREMENT = "playwright==1.66.1"
# Only a line's own ref, and not one that its name or text imitates.
_REF = re.compile(
    r"""^( *- '?[a-z]+(?: "(?:[^"\\\n]|\\.)*")?(?: \[(?!ref=)[\w=-]+\])* \[ref=)(\w+)""",
    re.MULTILINE,
)
_BID = "element => element.closest('[bid]')?.getAttribute('bid') ?? ''"


class Aria(Harness):
    name, reads_layout = "aria", False
    installs = ((REQUIREMENT,),)

    def oracle(self, env: Any, observation: Observation) -> str:
        return str(env.page.aria_snapshot(mode="ai"))

    def comparable(self, text: str) -> str:
        return _REF.sub(r"\1", text)

    def shown(self, env: Any, observation: Observation) -> Shown:
        return Shown(self.oracle(env, observation))
