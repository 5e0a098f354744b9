"""BrowserGym alone, for `axtree` and `compact`."""

from typing import Any

from simdom.browser.harnesses.base import Harness, Observation


class BrowserGym(Harness):
    name, variable, reads_layout = "browsergym", "BROWSERGYM_PYTHON", False

    def oracle(self, env: Any, observation: Observation) -> str:
        from simdom.browser.trees import TEXTS

        return TEXTS[self.view](observation)
