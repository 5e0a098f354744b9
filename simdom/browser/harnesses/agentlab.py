"""AgentLab, for `agentlab` and for `axtree` with marks."""

import re
from typing import Any

from simdom.browser.harnesses.base import Harness, Observation
from simdom.views import marks_of

_INLINE_BOX = re.compile(r"\n\t*InlineTextBox .*")


class AgentLab(Harness):
    name = "agentlab"
    installs = (  # its own list has several GB that its agents never import
        ("--no-deps", "agentlab==0.4.2", "browsergym-experiments==0.14.3"),
        ("anthropic", "dataclasses-json", "litellm", "openai<2", "pandas", "pyyaml", "tiktoken"),
    )

    def oracle(self, env: Any, observation: Observation) -> str:
        from agentlab.agents import dynamic_prompting as prompting

        for unread in ("flatten_dom_to_str", "prune_html", "overlay_som"):
            setattr(prompting, unread, lambda *_, **__: None)
        marks = marks_of(self.view)
        flags = prompting.ObsFlags(
            extract_clickable_tag="clickable" in marks, extract_visible_tag="visible" in marks
        )
        text = prompting.make_obs_preprocessor(flags)(self._chosen(observation))["axtree_txt"]
        return _INLINE_BOX.sub("", text)

    def _chosen(self, observation: Observation) -> dict[str, Any]:
        """BrowserGym has no switch for `url`, so it is taken out of the tree."""
        if "url" in marks_of(self.view):
            return dict(observation)
        nodes = [
            node | {"properties": [p for p in node.get("properties", ()) if p["name"] != "url"]}
            for node in observation["axtree_object"]["nodes"]
        ]
        return {**observation, "axtree_object": {"nodes": nodes}}
