"""AgentLab, for `agentlab` and for `axtree` with marks."""

import os
import re
from typing import Any

from simdom.browser.harnesses.base import Harness, Observation, Shown
from simdom.views import marks_of

_INLINE_BOX = re.compile(r"\n\t*InlineTextBox .*")


def _is_on_page(box: list[float] | None) -> bool:
    """Not so for what is pushed off to the left, to be heard and not seen."""
    return box is not None and box[0] + box[2] >= 0


class AgentLab(Harness):
    name = "agentlab"
    installs = (  # its own list has several GB that its agents never import
        ("--no-deps", "agentlab==0.4.2", "browsergym-experiments==0.14.3"),
        ("anthropic", "dataclasses-json", "litellm", "openai<2", "pandas", "pyyaml", "tiktoken"),
    )

    def oracle(self, env: Any, observation: Observation) -> str:
        os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"  # or importing it would fetch prices
        from agentlab.agents import dynamic_prompting as prompting

        for unread in ("flatten_dom_to_str", "prune_html", "overlay_som"):
            setattr(prompting, unread, lambda *_, **__: None)
        marks = marks_of(self.view)
        flags = prompting.ObsFlags(
            extract_clickable_tag="clickable" in marks, extract_visible_tag="visible" in marks
        )
        text = prompting.make_obs_preprocessor(flags)(self._chosen(observation))["axtree_txt"]
        return _INLINE_BOX.sub("", text)

    def shown(self, env: Any, observation: Observation) -> Shown:
        """It needs only BrowserGym. As in simdom, whatever has a box is `visible`."""
        from browsergym.utils.obs import flatten_axtree_to_str

        marks = marks_of(self.view)
        extras = {
            bid: own | {"visibility": max(own["visibility"] or 0, _is_on_page(own["bbox"]))}
            for bid, own in observation["extra_element_properties"].items()
        }
        text = flatten_axtree_to_str(
            self._chosen(observation)["axtree_object"],
            extras,
            with_visible="visible" in marks,
            with_clickable="clickable" in marks,
        )
        return Shown(_INLINE_BOX.sub("", text))

    def _chosen(self, observation: Observation) -> dict[str, Any]:
        """BrowserGym has no switch for `url`, so it is taken out of the tree."""
        if "url" in marks_of(self.view):
            return dict(observation)
        nodes = [
            node | {"properties": [p for p in node.get("properties", ()) if p["name"] != "url"]}
            for node in observation["axtree_object"]["nodes"]
        ]
        return {**observation, "axtree_object": {"nodes": nodes}}
