"""How fast simdom runs on this machine: `python -m simdom.bench`.

An interface is a module here that defines `measure(plan)`, which yields rows of figures, and a line
in INTERFACES. `workload` gives it recorded replies to play, so that no policy is timed.
"""

INTERFACES = (
    "simulator",
    "parser",
    "guardrails",
    "episode",
    "gym",
    "http",
    "mcp",
    "openenv",
    "trl",
    "rollout",
    "start",
)
