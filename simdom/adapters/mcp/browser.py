"""simdom's own actions as tools, each of which takes an episode's handle."""

from collections.abc import Mapping
from typing import Any, TextIO

from mcp.types import CallToolResult, Tool

from simdom.actions import tools
from simdom.adapters.leases import Leases, Unknown
from simdom.adapters.mcp.base import EpisodeServer, query_of, result
from simdom.adapters.pool import Full
from simdom.adapters.seen import turn_text

START, LOOK = "start_task", "look"
_HANDLE = {"episode": {"type": "string", "description": f"The episode that {START} gave."}}


def _tool(name: str, description: str, properties: dict[str, Any], required: list[str]) -> Tool:
    schema = {"type": "object", "properties": properties, "required": required}
    return Tool(name=name, description=description, input_schema=schema)


def _in_episode(name: str, description: str, parameters: dict[str, Any]) -> Tool:
    required = [*_HANDLE, *parameters["required"]]
    return _tool(name, description, _HANDLE | parameters["properties"], required)


class BrowserServer(EpisodeServer):
    def __init__(
        self, leases: Leases, fixed: Mapping[str, Any] | None = None, log: TextIO | None = None
    ) -> None:
        if leases.pool.simulator.dialect == "playwright":
            raise ValueError("serve the playwright dialect with PlaywrightServer")
        super().__init__(
            leases, fixed, log, f"Call {START} for your goal. {leases.pool.tool_prompt}"
        )
        nothing: dict[str, Any] = {"properties": {}, "required": []}
        self.tools = [
            _tool(START, "Open the browser, and get an episode, a goal and a page.", {}, []),
            _in_episode(LOOK, "Show the goal and the page again. It is not a step.", nothing),
            *(_in_episode(**tool) for tool in leases.pool.simulator.tools),
        ]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Any = None
    ) -> CallToolResult:
        """A refused action is no error of the tool's: some frameworks would end the run."""
        try:
            if name == START:
                return result(self._start(arguments, query_of(context)))
            return result(self._answer(name, dict(arguments)))
        except (ValueError, Unknown, Full) as error:
            return result(str(error), True)

    def _answer(self, name: str, arguments: dict[str, Any]) -> str:
        if not isinstance(handle := arguments.pop("episode", None), str):
            raise ValueError(f"give the `episode` that {START} gave")
        if name == LOOK:
            return turn_text(self._leases.look([handle]).step, with_goal=True)
        reply = tools.reply(name, arguments)
        self._record(handle, step := self._leases.step([handle], [reply]).step, reply)
        return turn_text(step)

    def _start(self, arguments: dict[str, Any], query: Mapping[str, str]) -> str:
        if any(arguments.get(name) is not None for name in ("task", "seed")):
            raise ValueError(f"the operator chooses the task and seed; call {START} with nothing")
        (handle,), step, _ = self._begin(query)
        self._record(handle, step, None)
        return f"Episode: {handle}\n{turn_text(step, with_goal=True)}"
