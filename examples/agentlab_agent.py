"""An AgentLab agent, unchanged, on the simulator. Install simdom beside agentlab."""

import ast
import re
from typing import Any

import simdom

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""


def observation(step: simdom.Step) -> dict[str, Any]:
    """What AgentLab's preprocessing would have given its agent."""
    tree = step.observations[0]
    focused = re.findall(r"(?m)^\t*\[(\w+)\] .*, focused", re.sub(QUOTED, "", tree))
    return {
        "goal_object": [{"type": "text", "text": step.goals[0]}],
        "chat_messages": [],
        "axtree_txt": tree,
        "pruned_html": "",
        "focused_element_bid": focused[-1] if focused else "",
        "last_action_error": step.errors[0],
        "open_pages_urls": [step.urls[0]],
        "open_pages_titles": [ast.literal_eval(re.findall(QUOTED, tree)[0])],
        "active_page_index": 0,
    }


def play(agent: Any, pack: str, task: str, seed: int) -> bool:
    """`agent` is such as `AGENT_4o.make_agent()`, with an action set that has `chat`."""
    sim = simdom.Simulator(pack, 1, view="agentlab", dialect="browsergym")
    step = sim.reset([seed], task=task)
    while not step.done[0]:
        action, _ = agent.get_action(observation(step))
        step = sim.step([action or ""])
    return bool(step.success[0])
